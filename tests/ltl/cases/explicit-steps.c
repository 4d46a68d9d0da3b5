/* Only the calls and the final state are seen. */
// options: --assume steps-recur
//@ ltl invariant first: AP(n == 1); // proved: __VERIFIER_ltl_step
//@ ltl invariant hidden: []AP(n != 9); // proved
//@ ltl invariant next: X AP(n == 2); // proved
//@ ltl invariant final: <>[]AP(n == 3); // proved: keeps reaching
//@ ltl invariant final_is_seen: []AP(n != 3); // refuted
extern int __VERIFIER_nondet_int(void);
extern void __VERIFIER_ltl_step(void);

int n;

int main(void) {
    n = 9;
    n = 1;
    __VERIFIER_ltl_step();
    n = 9;
    while (__VERIFIER_nondet_int()) {
    }
    n = 2;
    __VERIFIER_ltl_step();
    n = 3;
}
