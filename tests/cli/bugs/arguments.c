#include <stdlib.h>

int main(int count, char **words) {
    for (int i = 1; i < count;) {
        if (words[i][0] != '-' || words[i][1] != 'x')
            i++;
#ifdef FIXED
        else
            exit(2);
#endif
    }
    return 1;
}
