/* Which text of the user's files the real compiler may see otherwise than clang did, because a
 * condition tests a macro that is in doubt. System headers are taken to mean the same either way.
 */
#ifndef DWINDLE_C_READ_DIRECTIVES_H
#define DWINDLE_C_READ_DIRECTIVES_H

#include "c/read/reader.h"

/* A token. */
typedef struct {
    const char *text;
    int offset;
    bool is_name; /* a keyword too, since that may be a macro */
    bool is_keyword;
    bool starts_line;
    bool is_in_directive;
    bool is_skipped;
    bool is_border;         /* it starts a directive at which the doubt changes */
    const Unless *doubt;    /* NULL if the compiler keeps or skips it as clang does */
    struct Sheet *included; /* NULL, or what the directive that it starts includes */
} Word;

typedef ARRAY(Word) Words;

/* A file that is no system header. */
typedef struct Sheet {
    CXFile file;
    Words words;
} Sheet;

typedef struct {
    bool is_predefined;
    bool is_ever_defined; /* by what clang has read */
    bool is_settled;      /* so far, some text or flag has defined or undefined it */
    bool is_users;        /* that was no system header, and not clang itself */
    bool has_effect;      /* some definition is more than a hint to the compiler */
    const Unless *doubt;  /* about which definition it has */
    Words body;           /* of all its definitions, without their parameters */
    int visit;
} Macro;

typedef struct {
    Reader *reader;
    ARRAY(Sheet *) sheets;
    Dictionary macros;
    Strings defined; /* by the user's files and flags */
    /* NULL, or why any macro may have been defined by now. Its object and place are not set. */
    const Unless *opening;
    const Unless *general_doubt; /* about what needs no name to take effect, such as a pragma */
    bool has_pasting;
    int visit_count;
} Directives;

/* The unit has its preprocessing record, which is among the `cursors`. */
Directives directives_read(Reader *reader, Cursors cursors);
/* NULL for a system header. */
Sheet *directives_sheet(const Directives *self, CXFile file);
Macro *directives_macro(Directives *self, const char *name);
Place directives_place(const Directives *self, const Sheet *sheet, const Word *word);

/* condition.c */

/* The numbers that a condition may give, for clang or for the real compiler. */
typedef struct {
    int64_t low;
    int64_t high;
    const Unless *doubt; /* NULL if both get the same */
} Outcome;

/* Of `#if`; with `asks_definition`, of `#ifdef`. */
Outcome condition_outcome(Directives *self, const Sheet *sheet, Words words, bool asks_definition);
/* The build's doubt about a macro that the user has not settled, or NULL. */
const MacroDoubt *build_doubt_about(Directives *self, const char *name);

#endif
