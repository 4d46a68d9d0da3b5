/* A pointer that a summary has found may lead into the program's own object. */
#include <string.h>
#include <time.h>

int last = 1;

//@ ltl invariant kept: []AP(last != 0); // expect: not proved
int main(void) {
    char text[] = {(char)(time(NULL) & 1 | 64), 'a', 'b', 0};
    memset(strchr(text, 'b'), 0, 1);
    last = text[2];
}
