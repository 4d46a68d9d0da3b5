/* What calls that are not inlined do to links, and what the callers of the goal's function do.
 *
 * A summary is found by following the callee's own graph from its context. All summaries start out
 * as the best there is, and get worse until each holds if those of its calls do. That is induction
 * on the depth of the calls that return. */
#include "c/abstract/links_step.h"
#include "c/code/examined.h"

enum { MOST_SUMMARIES = 200 };

Survey survey_new(Arena *arena, const Flat *flat, const Walk *walk, int64_t *work,
                  bool may_assume) {
    const Program *program = flat->program;
    Survey self = {flat,
                   walk,
                   arena,
                   work,
                   may_assume,
                   .may_relink = links_find_writers(arena, program, walk->links),
                   .graphs = ARENA_NEW(arena, Flat *, program->functions.count)};
    for (int i = 0; i < program->functions.count; i++)
        self.callbacks_relink |= self.may_relink[i] && program->functions.items[i].is_address_taken;
    return self;
}

bool survey_is_unseen(const Survey *self, const Reason *reason) {
    ReasonKind kind = reason ? reason->kind : REASON_NONE;
    return kind == REASON_NO_BODY || kind == REASON_UNSEEN_WRITE ||
           ((kind == REASON_POINTER_CALL || kind == REASON_CALLBACK) && !self->callbacks_relink);
}

static void add_call(const Survey *self, const Flat *graph, FlatEdge *edge) {
    const Program *program = graph->program;
    const Call *call = edge->code.call;
    bool is_unknown =
        call_is_unknown(program, call) || function_may_be_replaced(program, call->callee);
    FunctionKind kind =
        call->callee == NO_INDEX ? FUNCTION_EXTERNAL : program->functions.items[call->callee].kind;
    bool has_body = kind == FUNCTION_DEFINED || kind == FUNCTION_OPAQUE;
    const Reason *reason = reason_new(self->arena,
                                      has_body     ? REASON_LARGE_CALLEE
                                      : is_unknown ? REASON_POINTER_CALL
                                                   : REASON_NO_BODY,
                                      NULL);
    if (!is_unknown && has_body)
        edge->skipped = call;
    ARRAY_PUSH(self->arena, &edge->code.stores,
               (Store){.kind = STORE_UNKNOWN, .length = UNKNOWN_SIZE, .reason = reason});
    for (int i = 0; i < graph->variables.count; i++) {
        const ProgramVariable *about = &graph->variables.items[i].about;
        if (about->type.is_pointer && !about->is_address && !about->is_constant &&
            (about->function == NO_INDEX || i == call->result))
            ARRAY_PUSH(self->arena, &edge->havocs,
                       (Havoc){i, reason,
                               i == call->result && !is_unknown && !has_body ? call->site : NULL});
    }
}

/* The function's edges over the program's variables, of which no pointer is followed. */
Flat *survey_graph(Survey *self, int index) {
    if (self->graphs[index])
        return self->graphs[index];
    const Program *program = self->flat->program;
    examined_note(index);
    Flat *graph = self->graphs[index] = ARENA_NEW(self->arena, Flat, 1);
    *graph = (Flat){self->arena, program, self->flat->plan, .takes_foreign_pointers = true};
    if (!self->variables.variables.count) {
        self->variables.arena = self->arena;
        ARRAY_EACH (variable, program->variables) {
            flat_add_variable(&self->variables, *variable);
            FlatVariable *added = &ARRAY_LAST(self->variables.variables);
            added->has_escaped = true;
            if (variable->type.is_pointer && !variable->is_address)
                added->target = POINTS_ANYWHERE;
        }
    }
    graph->variables = self->variables.variables;
    ARRAY_EACH (location, program->functions.items[index].locations)
        flat_add_location(graph, *location, 0);
    ARRAY_EACH (code, program->functions.items[index].edges) {
        FlatEdge edge = {.code = *code};
        ARRAY_UNSHARE(self->arena, edge.code.stores);
        if (code->call)
            add_call(self, graph, &edge);
        ARRAY_PUSH(self->arena, &graph->edges, edge);
    }
    links_split_choices(graph);
    return graph;
}

bool flow_follow_call(Flow *flow, Context context) {
    const Function *function = &flow->flat->program->functions.items[context.function];
    Shape shape = flow_first_shape(flow, flow->arena);
    shape.is_supplied = context.is_supplied;
    Set arguments = 0;
    for (int i = 0; i < function->parameters.count && i < SET_SIZE; i++) {
        int parameter = function->parameters.items[i];
        if (!set_has(context.closed, i) || parameter == NO_INDEX ||
            flow->position[parameter] == NO_INDEX)
            continue;
        int node = shape_add_given(&shape);
        shape.nodes.items[node].is_given = context.is_supplied;
        shape_bind(&shape, parameter, (Pointer){node, 0});
        arguments |= set_of(node);
    }
    for (int i = 0; context.are_apart && i < shape.nodes.count; i++)
        shape.nodes.items[i].apart |= set_has(arguments, i) ? arguments & ~set_of(i) : 0;
    return flow_solve(flow, shape);
}

static void worsen(bool *flag, bool is_so, bool *changes) {
    *changes |= is_so && !*flag;
    *flag |= is_so;
}

static void note_result(Summary *self, const Shape *last, const Binding *result, bool *changes) {
    int node = result && !result->value.offset ? result->value.node : NO_INDEX;
    bool is_closed = node != NO_INDEX && shape_is_closed(last, node);
    worsen(&self->may_be_open, !is_closed, changes);
    worsen(&self->may_be_own, !is_closed || !(last->nodes.items[node].is_given), changes);
    worsen(&self->may_be_old,
           !is_closed || !shape_are_apart(last, node, NODE_PAST) ||
               !shape_are_apart(last, node, NODE_HEAP),
           changes);
    worsen(&self->may_be_no_block,
           node == NO_INDEX || last->spoilt.count ||
               !(last->nodes.items[node].is_null || last->nodes.items[node].is_object) ||
               !shape_avoids(last, NODE_PAST, node) || !shape_avoids(last, NODE_HEAP, node),
           changes);
}

static Summary worst_summary(Arena *arena, Context context) {
    Summary worst = {context,
                     {.stores = true, .writes_past = true, .raises_past = true, .frees = true},
                     .relinks = true,
                     .loses_past = true,
                     .may_be_open = true,
                     .may_be_own = true,
                     .may_be_old = true,
                     .may_be_no_block = true};
    ARRAY_PUSH(arena, &worst.spoilt, FIELD_ANY);
    return worst;
}

/* Whether it has got worse. */
static bool revise(Survey *self, int number) {
    Arena *arena = arena_new();
    Context context = self->summaries.items[number].context;
    int result = self->flat->program->functions.items[context.function].result;
    Flow flow = flow_new(arena, self, survey_graph(self, context.function), true, result);
    bool is_solved = flow_follow_call(&flow, context);
    Summary *summary = &self->summaries.items[number];
    const Shape *last = flow.at[LOCATION_RETURN];
    bool changes = false;
    if (!is_solved) {
        *summary = worst_summary(self->arena, context);
        worsen(&summary->is_final, true, &changes);
    } else if (last) {
        worsen(&summary->deeds.stores, flow.deeds.stores, &changes);
        worsen(&summary->deeds.writes_past, flow.deeds.writes_past, &changes);
        worsen(&summary->deeds.raises_past, flow.deeds.raises_past, &changes);
        worsen(&summary->deeds.closes_cycle, flow.deeds.closes_cycle, &changes);
        worsen(&summary->deeds.calls_unseen,
               flow.deeds.calls_unseen || last->is_supplied > context.is_supplied, &changes);
        worsen(&summary->deeds.frees, flow.deeds.frees, &changes);
        worsen(&summary->relinks, last->is_relinked, &changes);
        worsen(&summary->loses_past,
               !shape_is_closed(last, NODE_PAST) || !shape_is_closed(last, NODE_HEAP), &changes);
        ARRAY_EACH (field, last->spoilt) {
            if (ints_find(summary->spoilt, *field) < 0) {
                ARRAY_PUSH(self->arena, &summary->spoilt, *field);
                changes = true;
            }
        }
        note_result(summary, last, result == NO_INDEX ? NULL : shape_binding(last, result),
                    &changes);
    }
    arena_delete(arena);
    return changes;
}

/* Those that were settled before do not depend on the new ones. */
Summary survey_summary(Survey *self, Context context) {
    ARRAY_EACH (known, self->summaries)
        if (known->context.function == context.function &&
            known->context.closed == context.closed &&
            known->context.are_apart == context.are_apart &&
            known->context.is_supplied == context.is_supplied)
            return *known;
    int number = self->summaries.count;
    if (number == MOST_SUMMARIES)
        return worst_summary(self->arena, context);
    ARRAY_PUSH(self->arena, &self->summaries, (Summary){.context = context});
    if (self->is_solving)
        return self->summaries.items[number];
    self->is_solving = true;
    for (bool changes = true; changes;) {
        int count = self->summaries.count;
        changes = false;
        for (int i = count - 1; i >= number; i--)
            changes |= !self->summaries.items[i].is_final && revise(self, i);
        changes |= self->summaries.count > count;
    }
    self->is_solving = false;
    return self->summaries.items[number];
}

static const Type *pointee_of_argument(const Step *self, const Argument *argument) {
    const Inputs *inputs = &self->edge->code.inputs;
    const Flat *flat = self->flow->flat;
    return pointee_of_base(flat, inputs, displacement_of(flat, inputs, argument->value).base);
}

typedef struct {
    Context context;
    Ints closed;  /* the nodes of those arguments */
    Ints nodes;   /* of the arguments that may be nodes by their types */
    Ints members; /* of those that are */
} Arguments;

static Arguments pass_arguments(Step *self) {
    Shape *shape = self->shape;
    const Call *call = self->edge->skipped;
    Arguments passed = {
        .context = {call->callee, .are_apart = true,
                    .is_supplied = shape_is_given(shape, FIELD_OBJECTS) && !shape->spoilt.count}};
    for (int i = 0; i < call->arguments.count && i < SET_SIZE; i++) {
        const Argument *argument = &call->arguments.items[i];
        const Type *type = argument->type.is_pointer ? pointee_of_argument(self, argument) : NULL;
        if (!argument->type.is_pointer || (type && !type_may_hold_pointers(type)))
            continue;
        Pointer value = step_value(self, argument->value);
        if (value.offset && shape->nodes.items[value.node].is_given)
            value = (Pointer){step_node_within(self, value.node), 0};
        if (flow_may_be_node(self->flow, type))
            ARRAY_PUSH(shape->arena, &passed.nodes, value.node);
        const Node *node = &shape->nodes.items[value.node];
        if (type && type->kind != TYPE_VOID
                ? links_lie_in(shape->walk->links, type)
                : node->is_member || (node->holes && shape->is_relinked))
            ARRAY_PUSH(shape->arena, &passed.members, value.node);
        if (value.offset || !shape_is_closed(shape, value.node))
            continue;
        passed.context.closed |= set_of(i);
        ARRAY_EACH (other, passed.closed)
            passed.context.are_apart &= shape_are_apart(shape, *other, value.node);
        ARRAY_PUSH(shape->arena, &passed.closed, value.node);
    }
    return passed;
}

static void watch(Step *self, const Arguments *passed) {
    const Shape *shape = self->shape;
    bool is_finite = passed->context.is_supplied && shape->walk->end.kind == END_NULL;
    bool passes_own = false;
    ARRAY_EACH (number, passed->members) {
        const Node *node = &shape->nodes.items[*number];
        is_finite &= shape_is_closed(shape, *number);
        passes_own |= !node->is_given && !node->is_null;
    }
    self->flow->breaks_watch |= (shape->is_relinked || passes_own) && !is_finite;
    self->flow->passes_own |= passes_own;
}

/* What the callee links in, it has from its arguments or the heap, or has made itself. */
static void apply_links(Step *self, const Summary *summary, Ints sources) {
    Shape *shape = self->shape;
    bool was_relinked = shape->is_relinked;
    if (summary->deeds.calls_unseen) {
        shape_shuffle(shape);
        shape_assume(shape);
    }
    if (summary->loses_past || (summary->relinks && shape->walk->end.is_built))
        shape_lose_all(shape);
    shape->is_relinked = was_relinked || summary->relinks;
    shape->has_written_past |= summary->deeds.writes_past;
    shape->has_closed_cycle |= summary->deeds.closes_cycle;
    int count = summary->deeds.writes_past                              ? shape->nodes.count
                : summary->deeds.stores || summary->context.is_supplied ? NODE_HEAP + 1
                                                                        : 0;
    for (int i = 0; i < count; i++)
        ARRAY_EACH (source, sources)
            shape_extend(shape, i, *source);
    /* It may have linked one new node to any two. */
    ARRAY_EACH (node, shape->nodes)
        node->apart = summary->deeds.writes_past ? 0 : node->apart;
    for (int i = 0; summary->deeds.raises_past && i < shape->nodes.count; i++)
        shape_raise(shape, i);
    ARRAY_EACH (field, summary->spoilt)
        shape_spoil(shape, *field);
}

static int result_of(Step *self, const Summary *summary, Ints sources) {
    Shape *shape = self->shape;
    if (summary->may_be_open)
        return summary->may_be_no_block ? shape_add_unknown(shape)
                                        : shape_add_object(shape, POINTS_ANYWHERE, NULL);
    int node = shape_add_closed(shape);
    shape->nodes.items[node].is_given = !summary->may_be_own;
    if (summary->deeds.calls_unseen)
        shape_forget_reach(shape, node);
    ARRAY_EACH (source, sources)
        if (summary->may_be_old)
            shape_extend(shape, node, *source);
    return node;
}

/* Then the callee is not worth following. */
static bool has_nothing_to_lose(const Step *self) {
    const Flow *flow = self->flow;
    int result = self->edge->skipped->result;
    for (int i = 0; i < self->shape->nodes.count; i++) {
        const Node *node = &self->shape->nodes.items[i];
        if ((node->is_finite || node->ring || node->is_object) && !node->is_null &&
            (i != NODE_PAST || flow->is_callee))
            return false;
    }
    return !flow->survey->is_lax && (result == NO_INDEX || flow->position[result] == NO_INDEX);
}

/* A callee that gets by with its arguments is known to link in nothing else. One that calls unseen
 * code takes what that gives it for finite, which the caller may have made false. */
static Summary choose_summary(const Step *self, Context context) {
    const Shape *shape = self->shape;
    Survey *survey = self->flow->survey;
    if (has_nothing_to_lose(self))
        return worst_summary(shape->arena, context);
    Summary summary = survey_summary(survey, context);
    if (summary.loses_past && context.is_supplied) {
        context.is_supplied = false;
        summary = survey_summary(survey, context);
    }
    bool is_misled = summary.deeds.calls_unseen &&
                     (!shape_is_closed(shape, NODE_HEAP) || shape->has_closed_cycle);
    return is_misled ? worst_summary(shape->arena, context) : summary;
}

Pointer step_call(Step *self) {
    Shape *shape = self->shape;
    Flow *flow = self->flow;
    Arguments passed = pass_arguments(self);
    if (flow->watched && flow->watched[passed.context.function])
        watch(self, &passed);
    Summary summary = choose_summary(self, passed.context);

    Ints sources = passed.closed;
    if (summary.context.is_supplied)
        ARRAY_PUSH(shape->arena, &sources, NODE_HEAP);
    flow->deeds.stores |= summary.deeds.stores;
    flow->deeds.calls_unseen |= summary.deeds.calls_unseen;
    ARRAY_EACH (store, self->edge->code.stores)
        if (summary.deeds.stores)
            step_forget(self, store);
    apply_links(self, &summary, sources);
    Pointer result = {result_of(self, &summary, sources), 0};
    if (!summary.deeds.frees || flat_assumes(flow->flat, PREMISE_VALID_ACCESSES) ||
        flow->survey->is_lax)
        return result;
    flow->deeds.frees = true;
    step_fetch(self);
    shape_conclude(shape);
    if (!shape->is_supplied && !flow->is_callee)
        shape_lose_all(shape);
    ARRAY_EACH (node, passed.nodes)
        shape_free(shape, *node, flow->is_callee);
    return result;
}
