/* An allocation may fail in any round, and not only in the first that is compared. */
#include <stdlib.h>

int phase, failed;

//@ ltl invariant early: !<>(AP(phase == 1) && <>(AP(phase == 0) && <>(AP(phase == 1) && <>(AP(phase == 0) && <>(AP(phase == 1) && <>(AP(phase == 0) && <>(AP(phase == 1) && <>AP(failed == 1)))))))); // expect: not proved
int main(void) {
    for (void *block; (block = malloc(1));) {
        free(block);
        phase = 1;
        phase = 0;
    }
    failed = 1;
}
