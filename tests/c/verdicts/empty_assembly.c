/* The text that follows a macro's definition is not that of its assembly. */
#define ASSEMBLY __asm__
#define BARRIER __asm__("")

int counter;

int main(void) {
    BARRIER;
    ASSEMBLY("incl counter(%%rip)" : : : "memory");
    while (counter) { // expect: not proved
    }
}
