//@ ltl invariant recurs: []<>AP(on == 1);
//@ ltl invariant stays: <>[]AP(on == 1);
int on;

int main(void) {
    while (1)
        on = 1 - on;
}
