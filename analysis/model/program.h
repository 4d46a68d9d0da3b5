/* The first abstraction of a C file's Code: a control-flow graph for each function, over integer
 * variables and a memory. Its functions and its first variables have the numbers of the Code's.
 *
 * A scalar whose address is never taken is a variable. Everything else is an object in memory,
 * and a variable holds its address. A pointer is a byte address, and null is 0. */
#ifndef DWINDLE_MODEL_PROGRAM_H
#define DWINDLE_MODEL_PROGRAM_H

#include "base/diagnostic.h"
#include "base/dictionary.h"
#include "model/system.h"

/* An integer or pointer type. */
typedef struct {
    int bits;
    bool is_signed;
    bool is_unbounded; /* its arithmetic never wraps, so values may leave its range */
    bool is_pointer;
    bool is_floating; /* its values are the codes of c/abstract/lower_floating.c */
} Scalar;

enum { FLOATING_CODE_BITS = 62 };

#define UNLIMITED_INTEGER ((Scalar){.bits = 128, .is_signed = true, .is_unbounded = true})

Num scalar_minimum(Scalar self);
Num scalar_maximum(Scalar self);
/* That `value` is in the type's range; for a pointer, only that it is not negative. */
const Term *scalar_contains(Arena *arena, Scalar self, const Term *value);
/* What is true of every value that a program can compute in this type. */
const Term *scalar_invariant(Arena *arena, Scalar self, const Term *value);

typedef struct {
    const char *name;
    int function; /* NO_INDEX if it has static storage */
    Scalar type;
    int type_class; /* as of an Access */
    bool is_temporary;
    bool is_address;
    /* These speak of the object, if the variable holds the address of one. */
    bool is_exported; /* other files can name it */
    bool is_external; /* another file defines it */
    bool is_constant; /* it keeps its first value */
    bool is_exposed;  /* somewhere its address is passed on, and not just used for an access */
    const Term *size; /* of that object, in bytes; NULL if unknown */

    bool is_global; /* it is declared at file scope */
    Meaning meaning;
    int stride; /* of a pointer or an array, the size of an element; 0 if there is none */
} ProgramVariable;

/* Where a scalar lies in memory. */
typedef struct {
    const Term *address;
    bool is_bit_field;
    int bit_offset;
    Scalar type;
    /* Two accesses never overlap if they differ in one of these and neither has 0 there. */
    int type_class;
    int field;
    /* NULL, or where that field begins, and its size in bytes; UNKNOWN_SIZE if it may go on. A
     * struct may be laid over an array of bytes, so `field` alone does not set an access to a byte
     * apart, unless these say that the byte is all of its field. */
    const Term *field_address;
    int field_size;
    const char *name;      /* as C writes it */
    const Term *condition; /* when the edge makes the access at all */
} Access;

/* The `field` of an access to a field of that name. Two fields of one name count as the same, so
 * the number does not depend on the rest of the file. */
int field_number(const char *name);
/* Whether it may be to a byte in an array that is a field, and holds an object of another type. */
bool access_may_be_storage(const Access *self);

typedef enum {
    INPUT_CHOICE,        /* any value that meets the constraint really occurs */
    INPUT_VOLATILE,      /* likewise, as what a read of a volatile or atomic object gives */
    INPUT_UNINITIALISED, /* likewise, as the value of a variable that has been given none */
    INPUT_APPROXIMATE,   /* the real value is one of those that meet the constraint */
    INPUT_READ,          /* what memory holds at `access` before the edge */
    INPUT_DISTANCE,      /* the pointer `value` less the pointer `origin` */
    INPUT_CAST,          /* `value`, turned from a pointer into an integer or back */
} InputKind;

/* Input i of an edge. Its terms may use the inputs up to i. */
typedef struct {
    InputKind kind;
    Scalar type;
    const char *name;       /* NULL, or what it stands for */
    const Reason *reason;   /* why it is approximate */
    const Term *constraint; /* some value always meets it */
    Access access;
    const Term *value;
    const Term *origin;     /* of other inputs, NULL or a value that it is computed from */
    const Term *exact_when; /* NULL, or when an approximate input is known to equal `value` */
    bool tests_equality;    /* of a distance, only whether it is 0 is used */
    bool may_trap;          /* unless `exact_when` holds, the program may stop here */
    bool is_exact_there;    /* where `exact_when` holds, it has no other value */
    /* NULL, or the C operator whose result an approximate input is, with its operands. */
    const char *operation;
    const Term *left;
    const Term *right;
    /* NULL, or a pointer to a string that is at least as long as this input. */
    const Term *string;
    /* NULL, or what is true of it and of characters that a summary has read. That costs cases, so
     * it is a constraint only where the file reads those characters too. */
    const Term *fact;
    const void *site; /* NULL, or with `offset` as in a Sighting */
    int64_t offset;
} Input;

typedef ARRAY(Input) Inputs;

typedef enum {
    STORE_VALUE,
    /* The rest write `length` bytes, or else the whole object that the address points into. */
    STORE_ZEROES,
    STORE_ARBITRARY, /* any contents really occur */
    STORE_UNKNOWN,   /* contents that are not modelled*/
} StoreKind;

/* What a store of unknown contents does to the string at its address. */
typedef enum {
    ENDING_LOST,
    ENDING_KEPT, /* it writes only zeroes */
    ENDING_MADE, /* where the condition of its access holds, it leaves a terminated string */
} StringEnding;

typedef struct {
    StoreKind kind;
    Access access;
    const Term *value;
    int length;           /* or UNKNOWN_SIZE */
    const Reason *reason; /* for STORE_UNKNOWN */
    StringEnding ending;
} Store;

typedef struct {
    const Term *value; /* 0 for what is no scalar */
    Scalar type;       /* no bits for what is no scalar */
    int length;        /* of what it points to, or UNKNOWN_SIZE */
    bool is_read_only; /* it points to `const` */
    bool is_deep;      /* it leads to further pointers */
    bool is_callback;  /* it points to a function */
} Argument;

typedef struct {
    int callee;          /* NO_INDEX for a call through `pointer` */
    const Term *pointer; /* compared with function_address */
    const char *signature;
    const bool *targets; /* for each function, whether it can be stored in that pointer */
    ARRAY(Argument) arguments;
    int result;   /* a variable, or NO_INDEX */
    bool is_step; /* entering the callee is one */
    const struct Instruction *site;
} Call;

/* Chooses its inputs and tests its guard, then makes all updates and stores at once.
 * An edge with a call has inputs for the arguments, and no guard, updates or stores. */
typedef struct {
    int from;
    int to;
    Inputs inputs;
    const Term *guard;
    Updates updates;
    ARRAY(Store) stores; /* a later one wins */
    Terms escapes;       /* pointers handed to code that may keep them */
    /* NULL, or a pointer to the block whose life it ends, after its stores. */
    const Term *freed;
    Call *call;
    const Term *fits;            /* as in Edge */
    const Reason *approximation; /* as in Edge, apart from what the inputs and stores cause */
    bool is_loop_test;  /* the guard is the condition of a loop statement, or its negation */
    bool is_assumption; /* a run is discarded if the guard does not hold */
    bool executes;      /* as in Edge */
    bool is_step;
    bool is_explicit_step; /* __VERIFIER_ltl_step() */
    Span span;
    Abroad abroad;
} ProgramEdge;

/* The first locations of every function. No edge enters the entry or leaves the other two, and
 * no call leaves the entry. */
enum { LOCATION_ENTRY, LOCATION_RETURN, LOCATION_PROGRAM_END, FIXED_LOCATION_COUNT };

typedef enum {
    FUNCTION_DEFINED,
    FUNCTION_EXTERNAL, /* it has no body */
    FUNCTION_LIBRARY,  /* it has no body and is standard, so its result is never an input */
    FUNCTION_ASSEMBLY, /* it stands for inline assembly */
    FUNCTION_OPAQUE,   /* it has a body that could not be translated, so it may do anything */
} FunctionKind;

typedef struct {
    const char *name;
    Span span; /* of its name, if it is defined in the file itself */
    FunctionKind kind;
    const char *signature;
    Reason problem; /* why it is opaque */
    bool is_address_taken;
    bool is_exported;
    bool ends_program; /* it has no body, and is declared not to return */
    Ints parameters;   /* variables; NO_INDEX for what is no scalar */
    int result;        /* a variable, or NO_INDEX */
    /* Code from a header has no spans. */
    ARRAY(Location) locations;
    ARRAY(ProgramEdge) edges;
} Function;

typedef enum { LOOP_STATEMENT, LOOP_GOTO, LOOP_RECURSION } LoopKind;

typedef struct {
    LoopKind kind;
    Span span; /* the keyword, the label or the recursive function's name */
    int function;
    Ints locations;  /* a run is in the loop while it is at one of these, or in a call from one */
    bool is_intact;  /* even if its function is opaque, its own code is right */
    bool is_endless; /* marked `//@ loop endless;` */
    const char *acceptance; /* NULL, or the reason in `//@ loop accept` */
    int head;               /* the instruction at which it starts; NO_INDEX if the Code lacks it */
    Ints scope;             /* the locals that its head can name, innermost last */
} ProgramLoop;

/* The C expression inside an AP(...), as a formula over static variables and `inputs`. */
typedef struct {
    const Term *formula; /* NULL if there is an error */
    Inputs inputs;
    const Term *value; /* NULL, or the expression as an integer, if that needs no input */
    /* "unknown-name", "side-effect", "atom-syntax" or "atom-unsupported" */
    const char *error_code;
    const char *error;
    Span error_span; /* within the atom's text; not set if it is about all of it */
} ProgramAtom;

/* A variable for what the Code lacks, such as the bytes that a stream has left. */
typedef struct {
    int variable;
    /* What a proof rests on if it ranks by the ghost; nothing if `subject` is NULL. */
    AssumptionKind assumption;
    const char *subject;
} ProgramGhost;

typedef struct {
    const struct Code *code;
    ARRAY(ProgramVariable) variables;
    ARRAY(ProgramGhost) ghosts;
    ARRAY(Function) functions;
    int initialiser;          /* the function that gives static variables their first values */
    int entry;                /* as in the Code */
    ARRAY(ProgramLoop) loops; /* those of the file itself, in the order of the text */
    ARRAY(ProgramAtom) atoms; /* one for each of the request */
    Rules rules;
    bool has_explicit_steps;
    bool casts_functions; /* a pointer may lead to a function of another signature than its own */
    bool passes_counts;   /* a va_list may hold a pointer that `%n` can store through */
    Assumptions assumptions;
    Strings global_names; /* the variables and enum constants of the file that an atom may name */
    Spans skipped;        /* what the preprocessor left out, as in `#if 0` */
    /* The compiler's errors have the code "c-error", or "missing-header". Report them through
     * program_diagnostics. */
    Diagnostics diagnostics;
    Dictionary bodies;   /* from a name to the int that program_find_function gives */
    struct Facts *facts; /* see c/abstract/facts.h */
} Program;

/* Whether the preprocessor left out the text that starts there. */
bool program_skips(const Program *self, Span span);

/* Fills `bodies`. */
void program_index(Arena *arena, Program *self);
/* The function of that name with a body, or NO_INDEX. */
int program_find_function(const Program *self, const char *name);

/* For each function, those that it calls. With `through_pointers`, also those that a call through
 * a pointer may enter. */
const Ints *program_callees(Arena *arena, const Program *self, bool through_pointers);
/* Whether a call through a pointer may enter the function. */
bool call_may_enter(const Call *self, const Program *program, int index);
/* For each function, whether `from` is it or leads to it over `callees`. */
const bool *program_reached_functions(Arena *arena, const Program *self, const Ints *callees,
                                      int from);
/* The same from any of several. */
const bool *program_reached_from(Arena *arena, const Program *self, const Ints *callees,
                                 Ints roots);
/* For each function, whether it leads back to itself. */
const bool *program_recursive_functions(Arena *arena, const Program *self, bool through_pointers);

struct Proof;

/* Adds what a proof about a System of the program takes from its ghosts. A ghost that no ranking
 * function has could be as large as one likes, and so bounds nothing. */
void program_assume_ghosts(Arena *arena, const Program *self, const System *system,
                           const struct Proof *proof, Assumptions *assumptions);

/* Calls `visit` with the address of each term of the edge that is not NULL. */
void program_edge_each_term(ProgramEdge *self, void (*visit)(void *context, const Term **term),
                            void *context);

#endif
