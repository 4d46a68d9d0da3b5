/* Unseen code may write the global. */
// options: --goal termination
int done;
void step(void);
int main(void) { // expect: unknown (waits), "step()"
    while (!done) step();
    return 0;
}
