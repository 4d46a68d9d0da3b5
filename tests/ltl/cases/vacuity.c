//@ ltl invariant real: [](AP(n == 2) ==> <>AP(n == 0)); // proved
//@ ltl invariant unreachable: [](AP(n == 9) ==> <>AP(n == 1)); // proved: the property holds vacuously: its trigger `n == 9`
//@ ltl invariant as_or: [](!AP(n > 3) || AP(n == 1)); // proved: its trigger `n > 3`
//@ ltl invariant at_start: AP(n == 2) ==> []AP(n == 1); // proved: is never true at the start
//@ ltl invariant unfair: []<>AP(n == 9) ==> []AP(n == 1); // proved: is true of no run
//@ ltl invariant in_part: []AP(n < 4) && [](AP(n < 0) ==> X AP(n == 1)); // proved: a part of the property
int n;

int main(void) {
    for (;;) {
        n = 0;
        while (n < 3)
            n++;
    }
}
