/* A state machine that gives up after a number of retries. */
int input(void);

int main(void) {
    int s = 0, n = input(), r = 0;
    while (s != 5) {
        switch (s) {
        case 0:
            s = 1;
            break;
        case 1:
            if (input())
                s = 2;
            else
                s = 3;
            break;
        case 2:
            r++;
            s = r < n ? 0 : 4;
            break;
        case 3:
            s = 2;
            break;
        default:
            s = 5;
        }
    }
    return 0;
}
