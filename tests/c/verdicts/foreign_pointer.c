/* Another file may hand back the address of what this one exports. */
// options: --goal termination
int busy;
int *flag(void);
int main(void) { // expect: not proved
    *flag() = 1;
    while (busy) {
    }
}
