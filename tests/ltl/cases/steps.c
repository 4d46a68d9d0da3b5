/* Each statement is a step, in callees too. Position 0 follows the first step of main. */
//@ ltl invariant first: AP(n == 1); // proved
//@ ltl invariant initial_value: <>AP(n == 7); // refuted: `n == 7` never holds
//@ ltl invariant second: X AP(n == 2); // proved
//@ ltl invariant not_yet: X AP(n == 3); // refuted: one step later `n == 3` is false at line 18
//@ ltl invariant in_callee: []AP(n != 3); // refuted: `n != 3` is false at line 12
//@ ltl invariant within_statement: []AP(a == b); // proved
//@ ltl invariant order: AP(n != 4) U AP(n == 5); // refuted: at line 13, before `n == 5`
int n = 7, a, b;

static void callee(void) {
    n = 3;
    n = 4;
}

int main(void) {
    n = 1;
    n = 2;
    callee();
    a = 1, b = 1;
    n = 5;
}
