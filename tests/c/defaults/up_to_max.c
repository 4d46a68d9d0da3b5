/* i <= INT_MAX is always true. */
#include <limits.h>
int main(void) {
    int last = INT_MAX;
    for (int i = last - 3; i <= last; i++) {} // expect: refuted (undefined overflow)
    return 0;
}
