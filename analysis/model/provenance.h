/* What the parts of a System stand for in the Code of a C file (c/code/code.h). Only executing a
 * counterexample follows these, and it trusts none of them. */
#ifndef DWINDLE_MODEL_PROVENANCE_H
#define DWINDLE_MODEL_PROVENANCE_H

#include "math/term.h"

enum { NO_INDEX = -1, UNKNOWN_SIZE = -1 };

struct Expr;
struct Instruction;
struct RankedNode;

/* The numbers that stand for pointers to code. */
static inline int64_t function_address(int function) {
    return (int64_t)function + 1;
}

static inline int64_t label_address(int label) {
    return (INT64_C(1) << 31) + label;
}

/* Where a step is, if that is in another file of a linked program; otherwise all zeroes. */
typedef struct {
    const char *function;
    const char *file;
    int line;
} Abroad;

static inline bool abroad_is_same(Abroad a, Abroad b) {
    return a.function == b.function && a.line == b.line;
}

/* One copy of a function in a System. */
typedef struct Activation {
    int function;
    const struct Activation *caller; /* NULL if the System never returns from it */
    const struct Instruction *call;  /* in the caller */
} Activation;

typedef enum {
    POINT_NONE, /* outside the Code, or within a call of the library */
    POINT_BEFORE_INSTRUCTION,
    POINT_END, /* the program has ended */
} PointKind;

/* Where a run is. */
typedef struct {
    PointKind kind;
    int instruction;
    const Activation *activation; /* NULL in a Program, whose functions have no copies */
} CodePoint;

typedef enum {
    MEANS_NOTHING,  /* the abstraction has made it up */
    MEANS_VARIABLE, /* the value of `variable` */
    MEANS_ADDRESS,  /* the address of `variable` */
    MEANS_MEMORY,   /* what memory holds where `lvalue`, among others, reads it */
    /* Ghosts, which no run can show. */
    MEANS_GHOST,      /* `variable` is its number in the Program's `ghosts` */
    MEANS_RANK,       /* at least the number of links from the node `ranked` to its end */
    MEANS_STRING_END, /* a distance from the pointer `variable` to a 0, or to outside its object */
} MeaningKind;

/* What a variable stands for. */
typedef struct {
    MeaningKind kind;
    int variable;
    const struct Expr *lvalue;
    const struct RankedNode *ranked;
} Meaning;

/* A value that an edge takes from the Code: an input, or what an lvalue holds. */
typedef struct {
    const void *site;  /* the Instruction or the Expr */
    int64_t offset;    /* in bits, where the site is an aggregate */
    const Term *value; /* over the state before the edge and its inputs; NULL if none is needed */
} Sighting;

typedef ARRAY(Sighting) Sightings;

#endif
