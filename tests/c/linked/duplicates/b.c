int limit = 2; // error: `limit` is defined in `a.c` too
void reset(void) {} // error: `reset` is defined in `a.c` too
