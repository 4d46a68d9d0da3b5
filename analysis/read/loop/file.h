/* Reads a loop file. Reading solves nothing and takes time linear in the text, so that it can
 * follow each keystroke. Numbers beyond 64 bits go to the store of math/num.h: a long-lived caller
 * reads inside a NumScope. */
#ifndef DWINDLE_READ_LOOP_FILE_H
#define DWINDLE_READ_LOOP_FILE_H

#include "base/diagnostic.h"
#include "model/loop.h"
#include "model/options.h"

#include <tree_sitter/api.h>

typedef enum { SECTION_VARS, SECTION_PVARS, SECTION_PATH, SECTION_DISABLED_PATH } SectionKind;

typedef struct {
    SectionKind kind;
    Span keyword;
    Span span;  /* from the keyword to the end of the last name or constraint */
    int number; /* of a path or disabled path, as in LoopPath; otherwise 0 */
} LoopSection;

/* One place where a name is written: in a declaration, any path or a `#@ rank` line. */
typedef struct {
    Span span;    /* with its primes */
    int variable; /* a position in Loop.names, or -1 if the name is not declared */
    bool is_declaration;
} LoopName;

/* A valid `#@ rank <a, b>` line. */
typedef struct {
    Span span;
    Affines components; /* over the unprimed variables */
} LoopCandidate;

typedef ARRAY(LoopCandidate) LoopCandidates;

/* Every array is in the order of the text. */
typedef struct {
    /* With an error among the diagnostics it lacks the bad lines, and must not be proved.
     * Names are UTF-8 and may hold any letter; each prime in them is an apostrophe. */
    Loop loop;
    Diagnostics diagnostics;
    ARRAY(LoopSection) sections;
    ARRAY(LoopName) names;
    ARRAY(Span) annotations; /* every `#@` comment, valid or not */
    Settings settings;       /* the valid `#@ NAME VALUE` lines, `#@ expect` among them */
    LoopCandidates candidates;
} LoopFile;

/* The syntax tree of `source`, which the caller deletes; NULL if the text is over a size limit.
 * `edited` is NULL, or the tree of an earlier text after ts_tree_edit. Every text has a tree
 * without ERROR nodes: the grammar has rules for what is missing or stray. */
TSTree *loop_file_parse(const Source *source, const TSTree *edited);
/* `tree` is what loop_file_parse gave for `source`. The result points into neither. */
LoopFile loop_file_from_tree(Arena *arena, const Source *source, const TSTree *tree);
/* Both steps at once. */
LoopFile loop_file_read(Arena *arena, const Source *source);

/* Whether the first thing after blanks and comments is `!vars`. */
bool loop_file_is_recognised(const Source *source);

/* A text to compare or hash: the names, the enabled paths with their numbers and constraints, and
 * the `#@` lines. Places, spacing and ordinary comments do not change it. */
const char *loop_file_meaning(Arena *arena, const LoopFile *self);

#endif
