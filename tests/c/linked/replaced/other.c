__asm__(".text\nby_assembly: xorl %eax, %eax\nret\n.globl\tby_assembly");

static int zero(void) { return 0; }
static void *resolve(void) { return zero; }
int by_resolver(void) __attribute__((ifunc("resolve")));
