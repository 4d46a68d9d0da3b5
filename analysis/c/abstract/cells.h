/* What cells.c and cell_updates.c share. */
#ifndef DWINDLE_C_ABSTRACT_CELLS_H
#define DWINDLE_C_ABSTRACT_CELLS_H

#include "c/abstract/address.h"

enum { MOST_CELLS = 512 };

typedef struct {
    int variable;
    Extent extent;
    Ints address_variables;
    bool is_entangled;  /* other cells may hold the same memory, so they are not independent */
    const Reason *lost; /* the reason given when it is forgotten */
} Cell;

typedef struct {
    Flat *flat;
    Arena *arena;
    ARRAY(Cell) cells;
    ARRAY(Cell) exported;      /* variables that are no memory here, but may be in other files */
    const struct Expr *lvalue; /* of the read at hand */
    bool is_in_atom;
    bool is_creating;       /* the first pass finds the cells, and the second uses them */
    bool is_adding_sources; /* new cells are read by no code, and only hand their values on */
    bool bounds_cursors;    /* the goal moves a pointer in a field, and its accesses are valid */
    int *changed_by;        /* for each variable, the last edge that changed it, from 1 */
    const int *new_blocks;  /* for each location, the block that has just been allocated, or 0 */
    int most_cells;         /* with the sources */
    const Term **values;    /* for each variable, NULL; room for a substitution */
} Memory;

/* An edge whose inputs are being resolved. */
typedef struct {
    Inputs original;
    Updates updates;
    const Term **values; /* for each input that stands for a term, that term */
    const Term *validity;
} Reading;

bool memory_has_type(const Memory *self, const Cell *cell, Scalar type);
int64_t access_bits(const Access *access);
/* NULL if there is none. */
Cell *memory_find_cell(const Memory *self, const Extent *extent, Scalar type);
/* The cell's variable, which is new if need be and possible; otherwise NULL. */
const Term *memory_cell_at(Memory *self, const Extent *extent, Scalar type, const char *name);
/* Whether the extent may be a variable whose address another file has taken. */
bool memory_may_be_exported(Memory *self, const Extent *extent, const Cell *variable);

/* Replaces the reads among the inputs; while cells are being created, only in the result. */
Reading memory_resolve_inputs(Memory *self, Inputs *inputs, Updates updates);
const Term *memory_resolved(const Memory *self, const Reading *reading, const Term *term);
Extent memory_extent_at(Memory *self, const Reading *reading, const Access *access, int64_t bits);
/* If the plan says so, adds to the reading's validity. */
void memory_check_access(Memory *self, Reading *reading, const Access *access,
                         const Extent *extent);

/* cell_updates.c: adds the cells from which others get their values when an address changes. */
void memory_add_sources(Memory *self);
/* Replaces the reads and stores of each edge. */
void memory_rewrite_edges(Memory *self);

#endif
