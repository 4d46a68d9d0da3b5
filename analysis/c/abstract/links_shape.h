/* What is known of the heap at one point, with regard to the links and the end of one walk.
 *
 * A node is an address, and a slot is a place in memory that holds a pointer. A node is inner if it
 * is not the end. It reaches itself if it is inner, and then the slots of its links and all that
 * their contents reach. A hole is a slot at which that stops, since it may hold anything.
 *
 * A node is finite if every way from it comes to the end or to one of its holes, and closed if it
 * is finite with no holes. Each closed node has a rank. That of the end is 0. That of an inner node
 * is the least number that is above those of its links' contents, and not below its own of a moment
 * ago. So a rank never falls, and it rises only by a store of something that has a higher rank. */
#ifndef DWINDLE_C_ABSTRACT_LINKS_SHAPE_H
#define DWINDLE_C_ABSTRACT_LINKS_SHAPE_H

#include "c/abstract/links_walk.h"

/* Of nodes or of slots, by their numbers in one Shape. */
typedef uint64_t Set;

enum { SET_SIZE = 64 };

/* The first two nodes each stand for many: all that memory of unknown address may hold, and all
 * that was there when the function was called. */
enum { NODE_HEAP, NODE_PAST, FIRST_NODE };

typedef struct {
    bool is_finite;
    bool is_null; /* it is null, and that is the end; so all that is said of it is true */
    bool is_inner;
    bool is_member; /* it has the type of a node, so an access that names no field is to its link */
    bool is_given;  /* its memory comes from unseen code, so NODE_HEAP speaks of what it holds */
    bool is_object; /* it is the start of an object, and no link leads further into that */
    int object;     /* the address of the object that it points into, or POINTS_ANYWHERE */
    Set elsewhere;  /* the nodes that lie in other objects */
    Set ring;       /* those that lie on one cycle with it, itself included */
    /* Only of a finite node. */
    Set holes;
    Set spared; /* slots that it does not reach */
    Set avoids; /* nodes that it does not reach */
    Set apart;  /* nodes that reach none that it reaches */
    /* Only among closed nodes. */
    Set under;        /* those of a higher rank */
    Set not_over;     /* those of at least its rank */
    const Term *rank; /* NULL until it is asked for */
} Node;

typedef struct {
    int node; /* NO_INDEX if it is not known */
    int64_t offset;
} Pointer;

typedef struct {
    Pointer address;
    Pointer content;
    int field; /* as of an Access */
    int type_class;
    bool is_hole;
} Slot;

typedef struct {
    int variable;
    Pointer value;
} Binding;

/* Beside the fields that have a name: all of them; memory that is no field; no memory at all, as
 * for the address of a static object; and from there downwards, the static variables of the Code.
 */
enum { FIELD_ANY, FIELD_UNNAMED = -1, FIELD_OBJECTS = -2, FIELD_STATICS = -3 };

typedef struct {
    const Walk *walk;
    Arena *arena;
    ARRAY(Node) nodes;
    ARRAY(Slot) slots;
    ARRAY(Binding) bindings;
    Pointer sentinel;
    bool is_supplied;      /* it rests on `finite-data` */
    bool is_relinked;      /* the code may have written a link */
    bool has_closed_cycle; /* it may have linked a node to one that is known to lead to it */
    Ints spoilt;           /* the fields that may hold a node which is not closed */
    bool is_full;          /* there was no room for a node or a slot, so it means nothing */
    /* What has happened since it was copied. */
    bool has_raised_past;
    bool has_written_past;

    Inputs *ranks;     /* NULL, or where the inputs that stand for ranks go */
    Arena *rank_arena; /* of those and their terms */
} Shape;

static inline Set set_of(int number) {
    return (Set)1 << ((unsigned)number % SET_SIZE);
}

static inline bool set_has(Set self, int number) {
    return self & set_of(number);
}

/* links_shape.c: facts, and what follows from them. */

/* With no pointer known, and no link written. */
Shape shape_new(Arena *arena, const Walk *walk);
Shape shape_copy(Arena *arena, const Shape *self);

/* These add a node: one of which nothing is known; null; one of those that NODE_HEAP stands for; a
 * closed one that reaches only new nodes; and a new object, of any type if that is NULL, whose
 * links are holes. */
int shape_add_unknown(Shape *self);
int shape_add_null(Shape *self);
int shape_add_given(Shape *self);
int shape_add_closed(Shape *self);
int shape_add_object(Shape *self, int object, const Type *type);
/* Whether NODE_HEAP is closed, and can be assumed to stand for what the field holds. */
bool shape_is_given(const Shape *self, int field);
void shape_spoil(Shape *self, int field);

Binding *shape_binding(const Shape *self, int variable);
void shape_bind(Shape *self, int variable, Pointer value);
/* NO_INDEX if there is none. */
int shape_find_slot(const Shape *self, Pointer address);
/* The slot there, which is added if need be. */
int shape_slot(Shape *self, Pointer address, int field, int type_class);
/* Whether it is a link of the node that its address is counted from. */
bool shape_is_link(const Shape *self, int slot);

bool shape_is_closed(const Shape *self, int node);
bool shape_is_end(const Shape *self, Pointer pointer);
bool shape_avoids(const Shape *self, int node, int other);
bool shape_are_apart(const Shape *self, int a, int b);
bool shape_are_elsewhere(const Shape *self, int a, int b);
bool shape_is_not_over(const Shape *self, int node, int other);
bool shape_may_reach(const Shape *self, int node, int slot);
/* Whether no finite node reaches it. */
bool shape_is_unreached(const Shape *self, int node);

const Term *shape_rank(Shape *self, int node);
/* Says of the ranks that the child's is lower by `gap`, unless `excuse` holds. */
void shape_order_ranks(Shape *self, int child, int parent, int gap, const Term *excuse);
/* `child` is what a link of `parent` holds, and that link is no hole. Whether that says anything
 * new. */
bool shape_descend(Shape *self, int parent, int child);
/* Draws the conclusions from all slots. */
void shape_conclude(Shape *self);
void shape_learn_null(Shape *self, int node);

/* links_change.c: what stores and calls do. */

/* Its rank may have risen. */
void shape_raise(Shape *self, int node);
/* It may lead anywhere. */
void shape_lose(Shape *self, int node);
/* The object holds more than one node, or none. It is lost if nothing else reaches it. */
void shape_disown(Shape *self, int node);
void shape_forget_reach(Shape *self, int node);
void shape_lose_all(Shape *self);
/* Finite nodes stay so if they are closed, and nothing else is known of them. */
void shape_shuffle(Shape *self);
/* Unseen code may hand back what it has seen. So its links are assumed to be finite from here on,
 * unless the code has made a cycle. */
void shape_assume(Shape *self);
/* The node may now also reach what `other` does. */
void shape_extend(Shape *self, int node, int other);
/* Adds a node that is one of the two, which are finite. */
int shape_add_either(Shape *self, int a, int b);
/* The pointer is stored where it may be read as that field. */
void shape_publish(Shape *self, Pointer value, int field);
/* Whether a store to the one slot certainly leaves the other alone, by what nodes reach. */
bool shape_keeps_slots_apart(const Shape *self, int a, int b);
/* Stores into a slot that may be a link of some node. */
void shape_relink(Shape *self, int number, Pointer value);
/* Likewise, into some element of a link of the node that is an array. */
void shape_relink_element(Shape *self, int node, Pointer value);
/* With `is_alone`, the nodes that reach it are left to the caller of the function. */
void shape_free(Shape *self, int node, bool is_alone);

/* links_rings.c: these do nothing unless the walk's end `is_built`. */

/* Some link may be about to change. */
void shape_break_rings(Shape *self);
/* Stores into the slot if that is known to close a ring. */
bool shape_close_ring(Shape *self, int slot, Pointer value);
/* Draws conclusions from the slots. Whether that says anything new. */
bool shape_follow_rings(Shape *self);

/* Takes a node that links to itself for an end. That is lost again at the next store. */
void shape_close_loops(Shape *self);

/* links_join.c */

/* What holds in both, of the variables that both have. It may add nodes to them. */
Shape shape_join(Arena *arena, Shape *a, Shape *b);
/* Of a result of shape_join, and the join of that with another. */
bool shape_same(const Shape *a, const Shape *b);

#endif
