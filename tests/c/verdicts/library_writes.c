/* A library function without a model may write what has escaped, and what the library defines. */
// options: --goal termination
#include <errno.h>
#include <unistd.h>
int main(void) { // expect: not proved
    int *error = &errno;
    *error = 0;
    rmdir("");
    while (*error != 0) {
    }
}
