#include "declared.h"

/* The names are those of the declaration. */
void scan(unsigned char step, unsigned size) {
    for (unsigned i = 0; i < step; i += size) { // expect: proved
    }
    for (unsigned i = 0; i < step; i += advance()) { // expect: proved
    }
}
