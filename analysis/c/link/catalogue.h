/* What is known of a unit without decoding it: its symbols, and what names what. That decides which
 * parts of which units a file needs. It holds no Num and no Type, so any process may keep it. */
#ifndef DWINDLE_C_LINK_CATALOGUE_H
#define DWINDLE_C_LINK_CATALOGUE_H

#include "base/digest.h"
#include "c/code/code.h"

typedef enum { USE_NAME, USE_WRITE, USE_ADDRESS } UseKind;

typedef struct {
    int item;
    UseKind kind;
} Use;

/* A function, or a static variable with its first value. The functions come first, by their index,
 * and then the variables, by their slot. The initialiser's item stands for the atoms. */
typedef struct {
    int first_use;
    int use_count;
    int64_t size;  /* the instructions of a function, or the bytes of a variable */
    uint64_t text; /* a hash of a function's body */
    bool is_function;
    bool is_defined;
    bool is_opaque; /* a part of it is unsupported, and may name what `uses` lacks */
    bool is_exported;
    bool is_constant;
    bool is_standard;
    bool is_weak;
    bool has_aliases;
    bool has_clauses;
    bool has_precondition;
    bool bears_on_facts; /* it has a duty of one */
    bool has_loop;
    bool calls_pointer;
    bool is_handler;
    bool is_library_hook;
    bool is_structor;
    bool is_destructor;
    bool may_hide_structor; /* of the initialiser: skipped text that may be compiled has one */
    bool installs_handlers;
    bool starts_threads;
    bool sets_locale;
    bool suits_signals; /* by its type */
    bool suits_threads;
} Item;

/* A complete struct or union that has a name. */
typedef struct {
    Digest name;
    Digest shape;
    uint64_t facts; /* a hash of those that the unit is given about it, or 0 */
} Tag;

typedef ARRAY(Tag) Tags;

/* All zeroes but `is_broken` is that of a file that could not be read at all. */
typedef struct {
    bool is_broken; /* it has an error, so any part of it may be lost */
    Platform platform;
    Symbols symbols; /* `own` and `definition` are items */
    ARRAY(Item) items;
    ARRAY(Use) uses;
    Tags tags;
} Catalogue;

/* The Code has a `unit`, and is indexed. */
Catalogue catalogue_of(Arena *arena, const Code *code);

static inline int item_of_variable(const Code *code, int variable) {
    return code->functions.count + code->variables.items[variable].slot;
}

#endif
