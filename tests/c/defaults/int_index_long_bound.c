/* The index wraps below the bound. */
long count(long n) { long s = 0; for (int i = 0; i < n; i++) s++; return s; } // expect: refuted (undefined overflow)
int main(void) { return count(3000000000L) == 0; }
