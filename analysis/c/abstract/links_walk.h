/* Walks: which links the cycles of a graph follow, and for which end they test. */
#ifndef DWINDLE_C_ABSTRACT_LINKS_WALK_H
#define DWINDLE_C_ABSTRACT_LINKS_WALK_H

#include "c/abstract/flat.h"
#include "c/code/code.h"

/* A field of a node that holds a pointer to a node, or an array of such pointers. */
typedef struct {
    const Field *field;
    const Type *record; /* of the node */
    int64_t offset;     /* in bytes, from where a link to the node points */
    int number;         /* as the `field` of an Access */
    int type_class;
} Link;

typedef ARRAY(Link) LinkList;

/* A pointer as a base and a number of bytes. */
typedef struct {
    const Term *base; /* a variable, an input or a choice; NULL if there is not exactly one */
    int64_t offset;
    bool is_indexed; /* something that is no constant is added too */
} Displacement;

/* A test of a pointer for equality. */
typedef struct {
    const Term *pointer;
    const Term *other; /* NULL for the null pointer */
    bool is_equal;     /* where the formula holds; otherwise they differ there */
} Comparison;

typedef enum {
    END_NULL,
    END_SENTINEL, /* also the head of a ring */
    END_ITSELF,   /* a node that links to itself */
} EndKind;

typedef struct {
    EndKind kind;
    /* The sentinel is the variable plus the offset or, with a `read`, what memory holds there. */
    int variable;
    int64_t offset;
    const Input *read;
    bool is_built; /* it is not null, and the code is to be seen to close a cycle there */
} End;

typedef struct {
    LinkList links;
    End end;
    Ints members; /* the variables that go round */
    Ints tests;   /* the edges that test for the end */
    Ints checks;  /* those that only assert that it has not come, or else read through a link */
    /* NULL, or two of the links of which one may be the way back of the other. */
    const Link *forth;
    const Link *back;
} Walk;

typedef ARRAY(Walk) Walks;

/* The node whose rank a ghost is: the variable plus the offset, or what memory holds there. */
typedef struct RankedNode {
    const Walk *walk;
    int variable;
    Meaning holder;   /* of that variable */
    Meaning sentinel; /* of the variable of the walk's end */
    int64_t offset;
    bool is_content;
    const Input *read; /* NULL, or one of that content */
} RankedNode;

/* links_walk.c */
Walks walks_find(const Flat *flat);

/* links_terms.c */
Displacement displacement_of(const Flat *flat, const Inputs *inputs, const Term *pointer);
/* False if the formula is no such test. */
bool comparison_of(const Flat *flat, const Inputs *inputs, const Term *formula, Comparison *result);
/* Whether the choice is that between a new block and null. */
bool choice_is_allocation(const Flat *flat, const Term *choice);
/* Gives an edge that makes any other choice between pointers a copy for each case. */
void links_split_choices(Flat *flat);
/* What the variable or input points to; NULL if that is not known. */
const Type *pointee_of_base(const Flat *flat, const Inputs *inputs, const Term *base);
/* The field that the input reads a pointer from; NULL if it names none. */
const Field *field_of_read(const Input *read);
/* Whether an object of the type has a field with the name of one of the links. */
bool links_lie_in(LinkList links, const Type *type);
/* Whether the type is that of a node with one of them. */
bool links_belong_to(LinkList links, const Type *type);
/* The link that takes up that byte of a node, or NULL. */
const Link *link_at(LinkList links, int64_t offset);

/* links_ways.c */
typedef enum { WAYS_ONWARD, WAYS_UNCLEAR, WAYS_OPPOSITE } Ways;

/* Whether a walk along both links can be assumed to end, if one along either does. */
Ways ways_of(const Program *program, const Link *a, const Link *b);
/* Of all that `ways_of` learns from the bodies of functions, which may be any in the Code. */
uint64_t ways_hash(const Code *code);

#endif
