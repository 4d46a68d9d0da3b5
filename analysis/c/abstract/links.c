/* Gives each closed node that a variable holds, or a slot behind one, a ghost: its rank, as
 * links_shape.h defines it. That is at least the number of links from it to the end.
 *
 * What a link of an inner node holds has a lower rank, and no rank is negative. The System is told
 * the second only on an edge that tests the node for the end. So the assumption about unseen code's
 * links ends no loop that does not look for their end. Nor does it discard a finite run, since the
 * first rank may be as large as one likes. */
#include "c/abstract/links_step.h"

typedef struct {
    RankedNode node;
    int variable;
} Ghost;

typedef ARRAY(Ghost) Ghosts;

/* The ghosts of one walk. */
typedef struct {
    const Walk *walk;
    Ghosts ghosts;
    bool is_assumed;
    bool uses_types;
} Measure;

struct Links {
    ARRAY(Measure) measures;
    int64_t work;
};

/* An edge with what is added to it. */
typedef struct {
    Inputs inputs;
    Updates updates;
    const Term *guard;
} Addition;

static bool is_same_node(const RankedNode *a, const RankedNode *b) {
    return a->variable == b->variable && a->offset == b->offset && a->is_content == b->is_content;
}

static int ghost_for(Flat *flat, Measure *measure, RankedNode node) {
    ARRAY_EACH (ghost, measure->ghosts)
        if (is_same_node(&ghost->node, &node))
            return ghost->variable;
    ProgramVariable about = flat->variables.items[node.variable].about;
    const Link *link = link_at(measure->walk->links, node.offset);
    const char *name = !node.is_content                      ? about.name
                       : node.read && node.read->access.name ? node.read->access.name
                       : link ? arena_format(flat->arena, "%s->%s", about.name, link->field->name)
                              : arena_format(flat->arena, "*%s", about.name);
    node.walk = measure->walk;
    node.holder = about.meaning;
    if (node.walk->end.kind == END_SENTINEL)
        node.sentinel = flat->variables.items[node.walk->end.variable].about.meaning;
    int variable = flat_add_variable(
        flat, (ProgramVariable){arena_format(flat->arena, "links(%s)", name), about.function,
                                UNLIMITED_INTEGER, .is_temporary = true,
                                .meaning = {MEANS_RANK, .ranked = ARENA_COPY(
                                                            flat->arena, RankedNode, &node, 1)}});
    ARRAY_PUSH(flat->arena, &measure->ghosts, (Ghost){node, variable});
    return variable;
}

static const Input *read_of(const Flow *flow, int variable, int64_t offset) {
    ARRAY_EACH (wanted, flow->wanted[flow->position[variable]])
        if (wanted->offset == offset)
            return wanted->read;
    return NULL;
}

/* The first variable that holds the node, or else the first slot. False if there is none. */
static bool name_node(const Flow *flow, const Shape *shape, int node, RankedNode *name) {
    ARRAY_EACH (binding, shape->bindings) {
        *name = (RankedNode){.variable = binding->variable, .offset = -binding->value.offset};
        if (binding->value.node == node)
            return true;
    }
    ARRAY_EACH (binding, shape->bindings) {
        ARRAY_EACH (slot, shape->slots) {
            int64_t offset = slot->address.offset - binding->value.offset;
            if (slot->address.node != binding->value.node || slot->content.node != node ||
                slot->content.offset)
                continue;
            *name = (RankedNode){.variable = binding->variable,
                                 .offset = offset,
                                 .is_content = true,
                                 .read = read_of(flow, binding->variable, offset)};
            return true;
        }
    }
    return false;
}

/* The node of that name, or NO_INDEX. */
static int find_node(const Shape *shape, const RankedNode *name) {
    const Binding *binding = shape_binding(shape, name->variable);
    if (!binding)
        return NO_INDEX;
    Pointer value = {binding->value.node, binding->value.offset + name->offset};
    int slot = name->is_content ? shape_find_slot(shape, value) : NO_INDEX;
    if (name->is_content)
        value = slot == NO_INDEX ? (Pointer){NO_INDEX, 0} : shape->slots.items[slot].content;
    return value.offset ? NO_INDEX : value.node;
}

typedef struct {
    Flat *flat;
    Flow flow;
    Measure measure;
    Addition *additions; /* for each edge */
    bool has_bounds;
    bool lacks_bounds; /* some test has no closed node */
    bool has_failed;
} Marker;

/* Where nothing is assumed, an assertion or a valid read does for a test. */
static void bound_ranks(Marker *self, int number, const Step *step, bool is_supplied) {
    Arena *arena = self->flat->arena;
    const Walk *walk = self->measure.walk;
    bool is_test = ints_find(walk->tests, number) >= 0;
    if (!is_test && (is_supplied || ints_find(walk->checks, number) < 0))
        return;
    Terms ranks = is_test || step->bounds.count ? step->bounds : step->reads;
    const Term **guard = &self->additions[number].guard;
    ARRAY_EACH (rank, ranks)
        *guard = term_and(arena, *guard, term_at_most(arena, term_integer(arena, 0), *rank));
    self->has_bounds |= ranks.count > 0;
    self->lacks_bounds |= is_test && !ranks.count && !step->is_blocked;
    self->measure.is_assumed |= is_supplied && ranks.count;
}

static void mark_edge(Marker *self, Arena *scratch, int number) {
    Flat *flat = self->flat;
    Arena *arena = flat->arena;
    const FlatEdge *edge = &flat->edges.items[number];
    Addition *addition = &self->additions[number];
    *addition = (Addition){edge->code.inputs, edge->code.updates, edge->code.guard};
    ARRAY_UNSHARE(arena, addition->inputs);
    ARRAY_UNSHARE(arena, addition->updates);
    const Shape *before = self->flow.at[edge->code.from];
    Shape shape = before ? shape_copy(scratch, before) : shape_new(scratch, self->measure.walk);
    shape.ranks = &addition->inputs;
    shape.rank_arena = arena;
    RankedNode name;
    for (int i = FIRST_NODE; i < shape.nodes.count; i++)
        if (shape_is_closed(&shape, i) && name_node(&self->flow, &shape, i, &name))
            shape.nodes.items[i].rank = term_variable(arena, ghost_for(flat, &self->measure, name));
    Step step = before ? step_take(&self->flow, edge, &shape) : (Step){.is_blocked = true};
    if (before)
        bound_ranks(self, number, &step, before->is_supplied);
    if (step.is_blocked)
        shape.bindings.count = 0;
    const Shape *after = self->flow.at[edge->code.to];
    for (int i = FIRST_NODE; after && i < after->nodes.count; i++) {
        if (!shape_is_closed(after, i) || !name_node(&self->flow, after, i, &name))
            continue;
        int ghost = ghost_for(flat, &self->measure, name);
        int node = find_node(&shape, &name);
        const Term *rank = shape_rank(&shape, node == NO_INDEX ? shape_add_unknown(&shape) : node);
        if (rank->kind != TERM_VARIABLE || rank->index != ghost)
            ARRAY_PUSH(arena, &addition->updates, (Update){ghost, rank});
    }
    self->has_failed |= shape.is_full;
}

/* Adds nothing to the edges yet. */
static Marker try_walk(Flat *flat, Arena *arena, const Walk *walk, bool may_assume,
                       bool starts_supplied) {
    Survey survey = survey_new(arena, flat, walk, &flat->links->work, may_assume);
    survey.starts_supplied = starts_supplied;
    int sentinel = walk->end.kind == END_SENTINEL ? walk->end.variable : NO_INDEX;
    bool used_types = flat->uses_types_of_accesses;
    flat->uses_types_of_accesses = false;
    Marker self = {flat,
                   flow_new(arena, &survey, flat, false, sentinel),
                   {.walk = walk},
                   .additions = ARENA_NEW(arena, Addition, flat->edges.count)};
    self.has_failed = !flow_solve(&self.flow, flow_first_shape(&self.flow, arena));
    for (int i = 0; i < flat->edges.count && !self.has_failed; i++) {
        Arena *scratch = arena_new();
        mark_edge(&self, scratch, i);
        arena_delete(scratch);
    }
    self.has_failed |= !self.has_bounds;
    self.measure.uses_types = flat->uses_types_of_accesses;
    for (int i = 0; i < flat->program->functions.count; i++)
        self.measure.uses_types |= survey.graphs[i] && survey.graphs[i]->uses_types_of_accesses;
    flat->uses_types_of_accesses = used_types;
    return self;
}

/* In a file without `main`, a function whose callers only hand on what they got has it from unseen
 * code too. */
static bool starts_supplied(const Flat *flat, const Walk *walk) {
    return flat->plan.has_unseen_callers ||
           (flat->program->entry == NO_INDEX && !flat->plan.checks_promises &&
            !links_find_suspect(flat, walk, true));
}

/* The assumption is made only if some test has no closed node without it. */
static void measure_walk(Flat *flat, const Walk *walk) {
    Arena *arena = arena_new();
    int variable_count = flat->variables.count;
    Marker marker = {.has_failed = true};
    if (walk->end.kind == END_NULL)
        marker = try_walk(flat, arena, walk, false, false);
    if (walk->end.kind != END_NULL && walk->links.count == 1 &&
        walk->links.items->field->type->kind == TYPE_POINTER) {
        Walk *own = ARENA_COPY(flat->arena, Walk, walk, 1);
        own->end.is_built = true;
        marker = try_walk(flat, arena, own, false, false);
    }
    if ((marker.has_failed || marker.lacks_bounds) && walk->tests.count &&
        flat_assumes(flat, PREMISE_FINITE_DATA)) {
        flat->variables.count = variable_count;
        marker = try_walk(flat, arena, walk, true, starts_supplied(flat, walk));
    }
    if (marker.has_failed) {
        flat->variables.count = variable_count;
    } else {
        for (int i = 0; i < flat->edges.count; i++) {
            ProgramEdge *code = &flat->edges.items[i].code;
            code->inputs = marker.additions[i].inputs;
            code->updates = marker.additions[i].updates;
            code->guard = marker.additions[i].guard;
        }

        ARRAY_PUSH(flat->arena, &flat->links->measures, marker.measure);
    }
    arena_delete(arena);
}

/* A walk on the way to the goal's loop need not end. */
static bool may_matter(const Flat *flat, const Walk *walk) {
    bool matters = !flat_is_open(flat) || !walk->tests.count;
    ARRAY_EACH (test, walk->tests)
        matters |= flat->edges.items[*test].is_accepting;
    ARRAY_EACH (check, walk->checks)
        matters |= flat->edges.items[*check].is_accepting;
    return matters;
}

void flat_measure_links(Flat *flat) {
    if (flat->plan.skips_links || !walks_find(flat).count)
        return;
    flat->result.has_unmeasured_links = flat->plan.start == START_AT_LOOP;
    if (flat->result.has_unmeasured_links)
        return;
    __typeof__(flat->edges) whole = flat->edges;
    links_split_choices(flat);
    Walks walks = walks_find(flat);
    flat->links = ARENA_COPY(flat->arena, struct Links, &(struct Links){.work = LINKS_WORK}, 1);
    ARRAY_EACH (walk, walks)
        if (flat->links->work > 0 && may_matter(flat, walk))
            measure_walk(flat, walk);
    *flat->links_work += (LINKS_WORK - flat->links->work) / LINKS_WORK_PER_UNIT;
    if (!flat->links->measures.count) {
        flat->result.has_too_many_links = flat->links->work <= 0;
        flat->links = NULL;
        flat->edges = whole;
    }
}

static void assume_unproved(Arena *arena, Assumptions *assumptions, const Link *link,
                            const char *culprit) {
    Assumption assumption = {.kind = ASSUMPTION_UNPROVED_LINKS};
    ARRAY_PUSH(arena, &assumption.names, link->field->name);
    ARRAY_PUSH(arena, &assumption.names, culprit);
    assumptions_add(arena, assumptions, assumption);
}

static void assume_measure(const Flat *flat, const Measure *measure, Assumptions *assumptions) {
    const Walk *walk = measure->walk;
    if (measure->uses_types)
        assumptions_add_kind(flat->arena, assumptions, ASSUMPTION_STRICT_ALIASING);
    if (!measure->is_assumed)
        return;
    Assumption assumption = {.kind = ASSUMPTION_FINITE_LINKS};
    ARRAY_EACH (link, walk->links)
        if (strings_find(assumption.names, link->field->name) < 0)
            ARRAY_PUSH(flat->arena, &assumption.names, link->field->name);
    assumptions_add(flat->arena, assumptions, assumption);
    if (walk->back)
        assume_unproved(flat->arena, assumptions, walk->forth, walk->back->field->name);
    const char *suspect =
        flat->plan.has_unseen_callers ? links_find_suspect(flat, walk, false) : NULL;
    if (suspect)
        assume_unproved(flat->arena, assumptions, walk->links.items, suspect);
}

void flat_assume_links(const Flat *flat, Assumptions *assumptions) {
    for (int i = 0; flat->links && i < flat->links->measures.count; i++) {
        const Measure *measure = &flat->links->measures.items[i];
        bool is_used = false;
        ARRAY_EACH (ghost, measure->ghosts)
            is_used |= flat->variables.items[ghost->variable].is_needed;
        if (is_used)
            assume_measure(flat, measure, assumptions);
    }
}
