//@ ltl invariant calm: []AP(state == 0); // expect: unknown, "broken-file"
int state;
void count(unsigned step);

int main(void) {
    count(1);
}
