// Compiled, it hangs.
// options: --goal termination
void spin(void) { for (;;) {} }
void other(void) __asm__("spin");
int main(void) { other(); return 0; } // expect: refuted
