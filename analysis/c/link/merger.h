/* The state of link_merge, and what its parts offer each other. */
#ifndef DWINDLE_C_LINK_MERGER_H
#define DWINDLE_C_LINK_MERGER_H

#include "c/link/merge.h"
#include "c/link/types.h"

enum { LIBRARY_MEMBER = -2 };

/* A unit from which parts are taken. */
typedef struct {
    struct Merger *merger;
    int member; /* or LIBRARY_MEMBER */
    const Code *code;
    Relocation relocation;
    int *variables;     /* for each of its own, 1 more than its index in the new Code; or 0 */
    int first_function; /* of the library: where its functions begin */
    const FirstValue **first_values; /* by slot */
    Map labels;
    bool has_bodies; /* in the new Code */
} Donor;

/* Where a function or a variable of the new Code is from. */
typedef struct {
    Donor *donor;        /* NULL if linking has made it */
    int index;           /* there */
    int node;            /* or NO_INDEX */
    const Unless *doubt; /* of a variable: NULL, or why it may not be what the Code says */
    Sway sway;
    bool is_doubted_at_home; /* the functions of its own file have that doubt already */
} Lineage;

typedef struct Merger {
    Arena *arena;
    const Linkage *linkage;
    const Slice *slice;
    Code code;
    TypeTable types;
    Donor **donors; /* for each member; NULL until it is needed */
    Donor *library;
    int *placed; /* for each node, 1 more than its index in the new Code; or 0 */
    ARRAY(Lineage) functions;
    ARRAY(Lineage) variables;
    int current; /* the function whose instructions are being moved */
    int label_count;
} Merger;

static inline const LinkNode *node_at(const Merger *self, int node) {
    return &self->linkage->nodes.items[node];
}

static inline const char *file_of(const Merger *self, int member) {
    return self->linkage->project->members.items[member].name;
}

/* donor.c */

Donor *merger_donor(Merger *self, int member);
Donor *merger_add_library(Merger *self, const Code *library);
/* The index in the new Code of what the unit means by its function or variable. It is added when it
 * is first asked for, a function without its body. */
int donor_function(Donor *self, int index);
int donor_variable(Donor *self, int index);
/* The same for the definition itself, even if the unit's code means another by its name. */
int donor_definition(Donor *self, int index);
int merger_add_function(Merger *self, CodeFunction function, Lineage lineage);
int merger_add_variable(Merger *self, CodeVariable variable, Lineage lineage);

/* first_values.c */

/* Instructions of a unit's initialiser, moved. Their jumps still count from that one's start. */
typedef struct {
    int member;
    int start;
    Instructions instructions;
} Stretch;

typedef ARRAY(Stretch) Stretches;

Stretch merger_move_first_value(Merger *self, Donor *donor, const FirstValue *value);
/* Those of all the project's variables that the new Code has, or comes to have by them. */
Stretches merger_move_first_values(Merger *self);
/* It also hands out the addresses that the rest of the program takes. */
void merger_build_initialiser(Merger *self, Stretches stretches);

/* startup.c */

/* Adds the constructors and destructors. Returns NULL, or why their order is open. */
const Unless *merger_place_structors(Merger *self, Structors *structors);

/* agreement.c */

/* Cuts the calls whose types are not those of the definition, and gives a doubt to all code that
 * has such a call, or names a variable with a doubt. */
void merger_add_doubts(Merger *self);

/* renaming.c */

/* Gives each definition of another file a name that nothing else has, as in `uart.c::reset`. */
void merger_rename(Merger *self);

#endif
