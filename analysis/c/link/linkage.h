/* Which units make up the program of one file, and what each name in them stands for. */
#ifndef DWINDLE_C_LINK_LINKAGE_H
#define DWINDLE_C_LINK_LINKAGE_H

#include "base/dictionary.h"
#include "c/link/catalogue.h"

/* One build of one file. */
typedef struct {
    const char *name; /* of the file, as it is shown */
    int file;         /* the same for all builds of one file */
    const Catalogue *catalogue;
    const Code *code; /* NULL until the bytes are decoded */
    const char *bytes;
    int length;
    Ints targets; /* the programs or libraries that the build makes of it; none if that is not known
                   */
} Member;

/* The units that may be linked. The first is the subject, whose goals are to be decided. */
typedef struct {
    ARRAY(Member) members;
    bool is_one_program; /* the user says so; a compilation database may hold several */
    const char
        *other_language; /* NULL, or a source that may have constructors or a `main`, as in C++ */
    bool has_other_sources; /* that are no C */
} Project;

typedef enum { PRESENCE_NONE, PRESENCE_MAYBE, PRESENCE_SURE } Presence;

typedef struct {
    int member;
    const Symbol *symbol;
} Definition;

/* A name that the linker sees. */
typedef struct {
    const char *name;
    bool is_function;
    ARRAY(Definition) definitions;
    Ints unsure; /* the members whose skipped text may define it */
    /* From the references to it: */
    const char *model;
    bool is_system;
    bool is_standard;
    bool is_used;     /* by a member that may be present */
    bool is_required; /* one that is not weak */
} Name;

/* An item of a member, or else a name for which no definition is chosen. */
typedef struct {
    int member; /* NO_INDEX for a name */
    const Item *item;
    const Name *name;
    int target;          /* the node that a use of this one leads to */
    const Unless *gap;   /* NULL, or why its definition cannot be used, although there may be one */
    bool is_final;       /* it is weak, but nothing can replace it */
    bool is_replaceable; /* it stands for a weak alias */
} LinkNode;

typedef struct {
    Arena *arena;
    Project *project;
    Presence *presence; /* for each member */
    ARRAY(Name) names;
    int **name_of; /* for each member and each of its symbols */
    int main_name; /* or NO_INDEX */

    ARRAY(LinkNode) nodes;
    int *first_node;         /* for each member */
    int main;                /* a node, or NO_INDEX */
    Diagnostics diagnostics; /* about the subject */
} Linkage;

Linkage linkage_of(Arena *arena, Project *project);

/* members.c: sets `presence` from `names`. */
void linkage_choose_members(Linkage *self);

static inline const Catalogue *linkage_catalogue(const Linkage *self, int member) {
    return self->project->members.items[member].catalogue;
}

/* Where a use of the member's item leads. */
static inline int linkage_target(const Linkage *self, int member, int item) {
    return self->nodes.items[self->first_node[member] + item].target;
}

/* Decodes it, unless that is done. The bytes were checked when they were made. */
const Code *member_code(Arena *arena, Member *self);

#endif
