/* What a file's Code needs in order to be linked with others. Such Code has no entry and no models,
 * and nothing in it is settled that another file could overturn. c/link makes a program of it. */
#ifndef DWINDLE_C_CODE_UNIT_H
#define DWINDLE_C_CODE_UNIT_H

#include "model/caveat.h"

/* Of two definitions, the later kind wins. */
typedef enum {
    SYMBOL_REFERENCE,
    SYMBOL_PRIVATE, /* a static variable at file scope, which only an atom can name from outside */
    SYMBOL_WEAK,
    SYMBOL_INLINE,
    SYMBOL_TENTATIVE,
    SYMBOL_STRONG,
} SymbolKind;

/* What the symbol of a SYMBOL_PRIVATE has before the variable's name. */
#define PRIVATE_PREFIX "static "

typedef struct {
    const char *name; /* as the linker knows it */
    Span span;
    SymbolKind kind;
    bool is_function;
    /* Functions or variables: what the file's own code means by the name, and what the file defines
     * it as. They differ for a weak alias. `own` is NO_INDEX for any other alias. */
    int own;
    int definition;
    const char *model;   /* NULL, or the name under which the library may have a model of it */
    bool is_system;      /* a system header declares it */
    bool is_unsure;      /* in a catalogue: it is one of the `unsure_names`, and has no `own` */
    const Unless *doubt; /* NULL, or why the compiler may define the variable in another way */
} Symbol;

typedef ARRAY(Symbol) Symbols;

/* The instructions of the initialiser, from `start` to just before `end`, that set a variable. */
typedef struct {
    int variable;
    int start;
    int end;
} FirstValue;

/* A constructor or a destructor. */
typedef struct {
    int function;
    int priority;
    bool is_destructor;
} Structor;

typedef ARRAY(Structor) Structors;

typedef struct {
    Symbols symbols;
    ARRAY(FirstValue) first_values;
    Strings unsure_names;  /* what skipped text or assembly may define or change */
    Structors structors;   /* as they are defined */
    Ints line_starts;      /* of the text that its spans are in */
    Strings library_flags; /* for the models that go with it */
} Unit;

/* A function of the library that a program calls. */
typedef struct {
    const char *name;
    bool is_system; /* as of a Symbol */
} ModelWish;

typedef ARRAY(ModelWish) ModelWishes;

#endif
