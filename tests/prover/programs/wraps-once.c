/* The count can wrap in the first round only, and the body has too many paths to copy each. */
int input(void);

int main(void) {
    unsigned left = input();
    int a = input(), b = input(), c = input(), d = input(), step;
    do {
        step = 1;
        if (a && input())
            step = 2;
        if (b && input())
            step = 3;
        if (c && input())
            step = 4;
        if (d && input())
            step = 5;
        left -= step > 0;
    } while (left > 0);
    return 0;
}
