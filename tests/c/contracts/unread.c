#define MIN(a, b) ((a) < (b) ? (a) : (b))
volatile int status;

/*@ predicate small(integer n) = n < 9; */

/*@ requires \forall integer i; 0 <= i < n ==> a[i] == 1; // note: `\forall` is not supported
    requires n > 0 && n < 9; */
void quantified(const unsigned char *a, unsigned n) {
    for (unsigned i = 0; i < n; i += a[i]) { // expect: unknown (unless contract), "forall"
    }
}

/*@ requires \valid(p) && *p == 1; */ // note: of `\valid`
void valid(const unsigned *p) {
    for (unsigned i = 0; i < 9; i += *p) { // expect: proved
    }
}

/*@ requires small(n); */ // note: such as `small` are not supported
void own_proof(unsigned n) {
    while (n) // expect: proved
        n--;
}

/*@ assigns \nothing;
    behavior some: // note: `behavior` is not supported
      assumes n > 5;
      ensures \result == 1;
    complete behaviors; */
unsigned cases(unsigned n);

void by_cases(unsigned n) {
    while (n) // expect: unknown (waits, unless contract)
        n -= cases(n);
}

/*@ requires small(n); // note: such as `small`
    ensures \result == 1; */
unsigned guarded(unsigned n);

void by_guarded(unsigned n) {
    while (n) // expect: unknown (unless contract)
        n -= guarded(n);
}

/*@ requires m > 0;           // warning: `m` is no parameter, global or constant
    requires 0 < n > 1;       // warning: cannot go on with this chain
    requires n & 1 == 0;      // warning: are brackets missing?
    requires n >;             // warning: something is missing after `>`
    requires n = 1;           // warning: `=` is not expected here
    requires \result > 0;     // warning: read only in `ensures`
    requires n < 1.5;         // note: `1.5` is no integer
    requires MIN(n, 2) > 0;   // note: is a macro with parameters
    requires status == 0;     // note: reads a volatile object
    assigns n + 1;            // warning: cannot be assigned
    ensure n > 0;             // warning: did you mean `ensures`?
    ensures \false;           // note: which nothing can meet
    check requires n > 0;     // note: `check` is not supported
    terminates n > 0;         // note: `terminates` is not supported
*/
int flawed(int n);

/*@ requires n > 0; */ // note: no declaration of a function
int variable;

#if 0 + 0
/*@ requires n > 0; */
#endif
void skipped(unsigned n) {
    for (unsigned i = 0; i < 9; i += n) { // expect: refuted (plain)
    }
}
