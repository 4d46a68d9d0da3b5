#include <stdio.h>

int step = 1;

int main(void) {
    printf("ready");
    for (int i = 0; i < 9; i += step) { // expect: not proved (unless handler), "`_write`"
    }
    for (int i = 0; i < 9; i++) { // expect: proved
    }
}
