/* A library function cannot name what the program defines. */
// options: --goal termination
#include <unistd.h>
int left = 3;
int main(void) { // expect: proved, not "changes only"
    for (; left > 0; left--)
        rmdir("");
}
