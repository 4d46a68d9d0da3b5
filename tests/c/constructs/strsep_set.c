// Compiled, it hangs; strsep wrote 0 to line[1].
// options: --goal termination
#include <string.h>
int main(void) { // expect: refuted
    char line[4] = {'k', '=', 'v', 0};
    char *rest = line;
    strsep(&rest, "=");
    while (line[1] == 0) {}
    return 0;
}
