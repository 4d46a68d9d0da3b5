/* A library function without a model may write the library's variables. */
// options: --goal termination
#include <time.h>
int main(void) { // expect: not proved
    daylight = 7;
    tzset();
    while (daylight != 7) {
    }
}
