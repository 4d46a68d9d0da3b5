/* Finds the Shape that holds at each location of a graph, for one walk. */
#ifndef DWINDLE_C_ABSTRACT_LINKS_FLOW_H
#define DWINDLE_C_ABSTRACT_LINKS_FLOW_H

#include "c/abstract/effects.h"
#include "c/abstract/links_shape.h"

/* For all walks of one graph, and again for the callers of each. It takes about a fifth of a
 * second. */
enum { LINKS_WORK = 3000000, LINKS_WORK_PER_UNIT = 30 };

/* What a stretch of code may have done. */
typedef struct {
    bool stores;
    bool writes_past; /* into a link that was there before */
    bool raises_past;
    bool closes_cycle; /* it links a node to one that is known to lead to it */
    bool calls_unseen;
    bool frees;
} Deeds;

/* How a function is called. */
typedef struct {
    int function;
    Set closed; /* the arguments that are */
    bool are_apart;
    bool is_supplied;
} Context;

/* What holds when it returns. */
typedef struct {
    Context context;
    Deeds deeds;
    bool relinks;
    bool loses_past; /* what was finite may no longer be */
    Ints spoilt;
    bool may_be_open;     /* the result may not be closed */
    bool may_be_own;      /* it may not come from unseen code */
    bool may_be_old;      /* it may reach a node that was there before */
    bool may_be_no_block; /* it may be other than null or a new object that nothing leads to */
    bool is_final;
} Summary;

/* What the graphs of one walk share. */
typedef struct {
    const Flat *flat; /* the goal's */
    const Walk *walk;
    Arena *arena;
    int64_t
        *work; /* what is left, in pairs of a node and a node or slot that have been looked at */
    bool may_assume;      /* `finite-data` */
    bool starts_supplied; /* and that holds of what the runs start with */
    /* Only the stores of pointers to nodes count, and all other code keeps links finite. That is
     * for finding the callers that are to be doubted, and proves nothing. */
    bool is_lax;
    const bool *may_relink; /* for each function, by the fields that it or a callee writes */
    bool callbacks_relink;  /* a function whose address is taken may */
    ARRAY(Summary) summaries;
    bool is_solving;
    Flat variables; /* has those of the program, which the graphs share */
    Flat **graphs;  /* for each function, NULL until it is wanted */
} Survey;

typedef struct {
    int64_t offset;
    const Input *read;
} Wanted;

typedef ARRAY(Wanted) WantedSlots;

typedef struct {
    Survey *survey;
    Flat *flat;
    Arena *arena;
    bool is_callee; /* the graph is that of one function, with its calls */
    Ints tracked;   /* the variables that are bound while they are live, most important first */
    int *position;  /* for each variable, its place among those, or NO_INDEX */
    WantedSlots *wanted; /* for each of those, the slots that are read through it */
    int words;
    Set *live;         /* for each location, a set of positions */
    bool *is_initial;  /* for each location, whether it belongs to the initialiser */
    bool *is_building; /* whether a link may be written from there before the end is tested for */
    Shape **at;        /* for each location; NULL if no run gets there */
    Deeds deeds;
    const bool *watched; /* NULL, or the functions that must be called with finite links */
    bool breaks_watch;
    bool passes_own; /* one of those is given a node that the code has made */
} Flow;

/* links_flow.c */

/* The graph's runs start at location 0. `kept` is NO_INDEX or a variable that is live everywhere.
 */
Flow flow_new(Arena *arena, Survey *survey, Flat *flat, bool is_callee, int kept);
/* Where the locals are new objects, and so are the statics unless the graph is a callee's. */
Shape flow_first_shape(const Flow *self, Arena *arena);
/* False if there are too many pointers to follow, or the work runs out. */
bool flow_solve(Flow *self, Shape first);
bool flow_is_live(const Flow *self, int location, int variable);
/* Whether a pointer to that may be one to a node, or to a link. NULL is any type. */
bool flow_may_be_node(const Flow *self, const Type *pointee);

/* links_calls.c */
Survey survey_new(Arena *arena, const Flat *flat, const Walk *walk, int64_t *work, bool may_assume);
/* Whether what is approximated for that reason is the work of unseen code alone. */
bool survey_is_unseen(const Survey *self, const Reason *reason);
Flat *survey_graph(Survey *self, int index);
Summary survey_summary(Survey *self, Context context);
/* As flow_solve, on the graph of the context's function. */
bool flow_follow_call(Flow *self, Context context);

/* links_callers.c */

/* For each function, whether it or a callee has a store that may be to one of the links. */
const bool *links_find_writers(Arena *arena, const Program *program, LinkList links);
/* NULL, or a function or variable of the file that may give the goal's function a cycle. With
 * `counts_own`, a node that it has made itself is enough. */
const char *links_find_suspect(const Flat *flat, const Walk *walk, bool counts_own);

/* links_statics.c: NULL, or a variable whose first value leads to a cycle, and that one of the
 * functions or their callees name. */
const char *links_find_first_cycle(Arena *arena, const Code *code, LinkList links,
                                   const bool *functions);

#endif
