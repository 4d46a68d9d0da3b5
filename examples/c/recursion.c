/* A recursive function is a goal too: does each call of it return? */

unsigned gcd(unsigned a, unsigned b) { // expect: proved
    return b == 0 ? a : gcd(b, a % b);
}

long moves(int discs) { // expect: proved
    return discs <= 0 ? 0 : moves(discs - 1) + 1 + moves(discs - 1);
}

/* Halving a negative exponent by a shift stops at -1, short of the base case. */
unsigned power(unsigned base, int exponent) { // expect: refuted
    if (exponent == 0)
        return 1;
    unsigned rest = power(base * base, exponent >> 1);
    return exponent & 1 ? base * rest : rest;
}
