// options: --goal termination
// The body has too many paths to follow, but each run fails its check in the fourth round.
#include <stdlib.h>

_Bool __VERIFIER_nondet_bool(void);

#define VOTE(x) if (__VERIFIER_nondet_bool()) x = 1; else if (x) x = 2;
#define VOTES(x) VOTE(x##0) VOTE(x##1) VOTE(x##2) VOTE(x##3) VOTE(x##4) VOTE(x##5)
#define SUM(x) (x##0 + x##1 + x##2 + x##3 + x##4 + x##5)
#define DECLARE(x) int x##0, x##1, x##2, x##3, x##4, x##5;

DECLARE(a) DECLARE(b) DECLARE(c) DECLARE(d)

int main(void) { // expect: proved
    for (int round = 0;; round++) {
        VOTES(a) VOTES(b) VOTES(c) VOTES(d)
        if (round == 3 && SUM(a) + SUM(b) + SUM(c) + SUM(d) <= 48)
            abort();
    }
}
