int limit = 1; // error: `limit` is defined in `b.c` too
void reset(void) {} // error: `reset` is defined in `b.c` too
