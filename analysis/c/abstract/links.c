#include "c/abstract/flat.h"

void flat_measure_links(Flat *flat) {
    flat->links = NULL;
}

void flat_assume_links(const Flat *flat, Assumptions *assumptions) {
    if (flat->links)
        assumptions_add_kind(flat->arena, assumptions, ASSUMPTION_FINITE_LINKS);
}
