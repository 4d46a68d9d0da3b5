#include "vendor.h" // warning: 'vendor.h' file not found
typedef vendor_u8 small; // warning: unknown type name
#define LARGEST ((small)-1)
static int counter;
static int *pointers[] = {&counter, VENDOR_POINTER}; // warning: undeclared identifier

void untouched(int n) {
    while (n > 0) // expect: proved
        n--;
}
void untouched_and_endless(int n) {
    while (n > 0) { // expect: refuted
    }
}
void guessed_type(void) {
    for (small i = 0; i < 300; i++) { // expect: unknown, "-I"
    }
}
void guessed_in_a_macro(void) {
    for (int i = 0; i != LARGEST; i++) { // expect: unknown, "vendor.h"
    }
}
void beside_an_error(int n) {
    VENDOR->control = n; // warning: undeclared identifier
    while (n > 0) // expect: proved
        n--;
    while (n < 9) { // expect: unknown
        n++;
        n -= VENDOR->step; // warning: undeclared identifier
    }
}
void may_be_a_macro(int n) {
    while (n-- > 0) // expect: unknown
        VENDOR_RESET(n);
}
void calls_damaged_code(int n) {
    while (n-- > 0) // expect: unknown, "beside_an_error"
        beside_an_error(n);
}
void hides_a_name(int n) {
    {
        vendor_u8 n = 3; // warning: undeclared identifier
        while (n < 300) // expect: unknown
            n++;
    }
}
void address_in_dropped_code(int n, int **p) {
    *p = &n + VENDOR_OFFSET; // warning: undeclared identifier
    while (n > 0) { // expect: not proved
        n--;
        **p = 5;
    }
}
void address_in_dropped_initialiser(int *p) {
    while (counter > 0) { // expect: not proved
        counter--;
        *p = 5;
    }
}
