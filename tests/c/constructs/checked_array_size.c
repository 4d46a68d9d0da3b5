// Compiled, it exits 0.
// options: --goal termination
#define BUILD_BUG_ON_ZERO(e) ((int)(sizeof(struct { int:(-!!(e)); })))
#define COUNT(a) (sizeof(a) / sizeof((a)[0]) + BUILD_BUG_ON_ZERO(__builtin_types_compatible_p(__typeof__(a), __typeof__(&(a)[0]))))
int t[4];
int main(void) { for (unsigned i = 0; i < COUNT(t); i++) {} return 0; } // expect: proved
