/* What the parts of a reproducer share while they are written. */
#ifndef DWINDLE_REPORT_HARNESS_H
#define DWINDLE_REPORT_HARNESS_H

#include "base/map.h"
#include "c/run/witness.h"
#include "model/result.h"
#include "report/c_text.h"

/* The definitions that a reproducer has only if it uses them. */
typedef enum {
    AID_OBJECT,
    AID_SPARE,
    AID_SET,
    AID_NOTHING,
    AID_DEFINE,
    AID_TURN,
    AID_MAP,
    AID_ERRNO,
    AID_INPUT,
    AID_STREAM,
    AID_COUNT,
} Aid;

typedef struct {
    Arena *arena;
    const Code *code;
    const Witness *witness;
    const char *obstacle; /* the first */
    Strings caveats;
    bool uses[AID_COUNT];
    bool needs_zeroed_locals;
    Ints *givens_of; /* for 1 + a call's number, those that its stub sets; for 0, those of main */
    bool *is_shared; /* for each supply: a given of another call or of main points into it */
    const char **stubs; /* for each supply that is a function, its name once it has one */
    Text declarations;  /* for file scope */
    bool *is_mentioned; /* for each variable: by a function that the entry reaches */
    Map named_fields;   /* likewise */
} Harness;

/* An object that can be named, or what a pointer that can leads to. */
typedef struct {
    const char *text;
    const Type *type;
    bool is_pointer;
    bool is_const;
} Base;

/* harness.c */
Harness harness_new(Arena *arena, const Code *code, const Witness *witness);
void harness_refuse(Harness *self, const char *words);
void harness_warn(Harness *self, const char *words);
/* Returns `use`. */
const char *harness_using(Harness *self, Aid aid, const char *use);
void harness_add_aids(Harness *self, Text *text);
void harness_assign(Harness *self, Text *text, const char *place, bool is_const, const char *value);
bool harness_is_stream(const Type *type);
/* A pointer to a new object, stream or function that holds or does nothing. */
const char *harness_object(Harness *self, const Type *type);
/* Whether the word is one of those that spaces separate. */
bool harness_lists(const char *words, const char *word);

/* harness_places.c */
const char *place_moved(Arena *arena, const char *pointer, int64_t bytes);
Base place_viewed(Arena *arena, const char *pointer, const Type *type);
/* The outermost record through whose members the run has read the value, and the value's bit in
 * it; NULL if there is none that has a name. */
const Type *place_record(const Given *given, int64_t *bit);
/* The given's lvalue, `bytes` from the base, which becomes the one that it goes through; or NULL.
 */
const char *place_of(Arena *arena, Base *base, int64_t bytes, const Given *given);

/* harness_furnish.c: sets the pointers that no given does, in that supply or variable. */
void harness_furnish(Harness *self, Text *text, Base base, int supply, int variable);

/* harness_values.c: statements, indented once */
/* They set what the run starts with, and declare `*arguments` for its entry. */
const char *harness_start(Harness *harness, const CodeFunction *entry, Strings *arguments);
/* They do what that call of unseen code has done, in a stub with the parameters a1, a2, ... */
const char *harness_effects(Harness *harness, int call, const Type *signature);
/* Adds room for the variables that another file would define to the declarations. */
void harness_define_externs(Harness *self);

/* harness_input.c */
typedef enum {
    READER_NONE,
    READER_NATIVE, /* it works on a reproducer's streams as it is */
    READER_CHARACTER,
    READER_LINE,
    READER_ITEMS,
    READER_SCANNER,
    READER_OPENER,
    READER_DESCRIPTOR,
} ReaderKind;

ReaderKind harness_reader_kind(const CodeFunction *function);
/* The statement for a call of another model with inputs, such as `rand`; "" if it had none. */
const char *harness_answer(Harness *self, int call);
/* Adds the table of all that streams and descriptors give. */
void harness_add_input(Harness *self, Text *text);

/* harness_clocks.c: statements for the stub of a function that is a clock */
const char *harness_clock_start(Harness *self, const CodeFunction *clock);
/* For that call of the run, or with NO_INDEX for any other. */
const char *harness_clock_tick(Harness *self, const CodeFunction *clock, int call);
/* Notes the clocks that the run reads, and that can have no stub. */
void harness_doubt_clocks(Harness *self);

/* harness_stubs.c: defines each function that linking needs, or whose answers the run does. */
void harness_add_stubs(Harness *self, Text *text);

#endif
