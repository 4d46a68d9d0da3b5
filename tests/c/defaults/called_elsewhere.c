/* Unseen code may call it with a step of 0. */
void drain(int n, int step) { while (n > 0) n -= step; } // expect: unknown (unless other-callers)
void other_file(void);
int main(void) { drain(10, 1); other_file(); return 0; }
