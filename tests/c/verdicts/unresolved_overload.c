/* After an error, a name may stand for several functions. */
int __attribute__((overloadable)) either(int x);
int __attribute__((overloadable)) either(double x);

void *mistake(void) {
    return (void *)either; // warning: address of overloaded function
}
void spared(int n) {
    while (n > 0) // expect: proved
        n--;
}
