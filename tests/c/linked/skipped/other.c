extern unsigned step;
#if __GNUC__ > 8
unsigned pace(void) { return 0; }
__attribute__((constructor)) static void prepare(void) { step = 0; }
#endif
