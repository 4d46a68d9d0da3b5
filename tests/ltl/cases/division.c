//@ ltl invariant mean: []AP(sum / count > 0); // refuted: `x / 0` is 0
int sum, count;

int main(void) {
    count = 0;
    count = 2;
    sum = 7;
}
