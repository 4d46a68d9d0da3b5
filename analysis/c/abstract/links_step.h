/* Takes one edge of a graph on a Shape. */
#ifndef DWINDLE_C_ABSTRACT_LINKS_STEP_H
#define DWINDLE_C_ABSTRACT_LINKS_STEP_H

#include "c/abstract/links_flow.h"

/* An edge that is being taken. */
typedef struct {
    Flow *flow;
    const FlatEdge *edge;
    Shape *shape;
    Pointer *inputs;
    bool is_blocked;     /* no run takes it */
    bool loses_exported; /* a store may have assigned the variables that other files can name */
    int null;            /* a node, or 0 */
    Terms bounds;        /* the ranks of the closed nodes that it tests for the end */
    Terms reads;         /* those of the closed nodes whose links it reads */
} Step;

static inline const Inputs *step_inputs(const Step *self) {
    return &self->edge->code.inputs;
}

static inline const ProgramVariable *step_about(const Step *self, int variable) {
    return &self->flow->flat->variables.items[variable].about;
}

static inline const Type *step_pointee(const Step *self, int variable) {
    return pointee_of_base(self->flow->flat, NULL, term_variable(self->shape->arena, variable));
}

static inline int step_field_of_static(const Step *self, int variable) {
    return FIELD_STATICS - step_about(self, variable)->meaning.variable;
}

static inline Node *step_node(const Step *self, int node) {
    return &self->shape->nodes.items[node];
}

/* links_step.c: changes the shape into that after the edge. */
Step step_take(Flow *flow, const FlatEdge *edge, Shape *shape);

/* links_value.c */

/* One of those that NODE_HEAP stands for, or else one of which nothing is known. */
Pointer step_new_node(Step *self, bool is_given);
/* Some other address in the object of the node. */
int step_node_within(Step *self, int node);
/* The pointer that unseen code returns. It may be any that it has seen. */
Pointer step_unseen_result(Step *self);
void step_bind(Step *self, int variable, Pointer value);
Pointer step_variable(Step *self, int variable);
/* The value of a pointer term before the edge. */
Pointer step_value(Step *self, const Term *term);
/* The address without its index; with no node if it has no base that is followed. */
Pointer step_base(Step *self, const Term *address);
bool step_is_indexed(const Step *self, const Input *read);
/* What the slot at that address holds, for a read like that one. */
Pointer step_content(Step *self, Pointer address, const Input *read);
/* Gives values to the pointers that the edge reads. */
void step_read(Step *self);
/* Gives contents to the slots that will be read. */
void step_fetch(Step *self);

/* links_test.c: learns from the guard, and orders the ranks of what has been read. */
void step_test(Step *self);

/* links_store.c */
void step_store(Step *step, const Store *store, Pointer address, Pointer value);
/* Only forgets the contents of the slots that it may change. */
void step_forget(Step *self, const Store *store);

/* links_calls.c: does what the call that the edge skips does to links, and returns its result. */
Pointer step_call(Step *self);

#endif
