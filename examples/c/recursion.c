/* A recursive function is a goal too: does each call of it return? */

unsigned gcd(unsigned a, unsigned b) { // expect: proved
    return b == 0 ? a : gcd(b, a % b);
}

long moves(int discs) { // expect: proved
    return discs <= 0 ? 0 : moves(discs - 1) + 1 + moves(discs - 1);
}

/* A negative argument passes the base case by. */
long factorial(int n) { // expect: refuted
    return n == 0 ? 1 : n * factorial(n - 1);
}
