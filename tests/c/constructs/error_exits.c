// Compiled, it exits 1.
// options: --goal termination
#include <error.h>
int main(void) { // expect: proved
    for (;;) error(1, 0, "stop");
}
