/* A function of the library that waits returns only by assumption. */
#include <unistd.h>

int main(void) {
    for (int i = 0; i < 3; i++) // expect: proved, "`pause` returns"
        pause();
    for (int i = 0; i < 3; i++) { // expect: proved, not "pause"
    }
}
