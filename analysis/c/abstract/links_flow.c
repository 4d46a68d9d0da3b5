#include "c/abstract/links_step.h"

#include <string.h>

enum { MOST_ROUNDS = 60, WORK_PER_EDGE = 50, MOST_FIRST_OBJECTS = 16 };

bool flow_may_be_node(const Flow *self, const Type *pointee) {
    return !pointee || pointee->kind == TYPE_VOID ||
           (pointee->kind == TYPE_POINTER ? flow_may_be_node(self, pointee->target)
                                          : links_lie_in(self->survey->walk->links, pointee));
}

enum { NEED_WALK, NEED_NODE, NEED_HOLDER, NEED_BUFFER, NEED_NONE };

/* A buffer is followed to tell its stores from those into nodes. */
static int need_of(const Flow *self, int variable) {
    const Walk *walk = self->survey->walk;
    const FlatVariable *own = &self->flat->variables.items[variable];
    if (!own->about.type.is_pointer)
        return NEED_NONE;
    if (!self->is_callee && (ints_find(walk->members, variable) >= 0 ||
                             (walk->end.kind == END_SENTINEL && walk->end.variable == variable)))
        return NEED_WALK;
    const Type *type = pointee_of_base(self->flat, NULL, term_variable(self->arena, variable));
    if (flow_may_be_node(self, type))
        return NEED_NODE;
    if (type->kind == TYPE_FUNCTION)
        return NEED_NONE;
    if (type_may_hold_pointers(type))
        return NEED_HOLDER;
    bool is_own = own->target >= 0 ? self->flat->variables.items[own->target].about.is_address &&
                                         own->about.function != NO_INDEX
                                   : self->is_callee && !own->about.is_address;
    return is_own ? NEED_BUFFER : NEED_NONE;
}

static void mark_term(void *is_used, const Term **term) {
    term_mark_variables(*term, is_used);
}

static void choose_tracked(Flow *self, int kept) {
    int count = self->flat->variables.count;
    bool *is_used = ARENA_NEW(self->arena, bool, count);
    ARRAY_EACH (edge, self->flat->edges)
        program_edge_each_term(&edge->code, mark_term, is_used);
    Ints by_need[NEED_NONE + 1] = {0};
    for (int i = 0; i < count; i++) {
        self->position[i] = NO_INDEX;
        if (is_used[i] || i == kept)
            ARRAY_PUSH(self->arena, &by_need[need_of(self, i)], i);
    }
    for (int need = 0; need < NEED_NONE; need++)
        ARRAY_EXTEND(self->arena, &self->tracked, by_need[need]);
    for (int i = 0; i < self->tracked.count; i++)
        self->position[self->tracked.items[i]] = i;
}

static void want(Flow *self, int variable, Wanted wanted) {
    if (self->position[variable] == NO_INDEX)
        return;
    WantedSlots *slots = &self->wanted[self->position[variable]];
    ARRAY_EACH (known, *slots)
        if (known->offset == wanted.offset)
            return;
    ARRAY_PUSH(self->arena, slots, wanted);
}

static void find_wanted(Flow *self) {
    const End *end = &self->survey->walk->end;
    if (end->read && !self->is_callee)
        want(self, end->variable, (Wanted){end->offset, end->read});
    ARRAY_EACH (edge, self->flat->edges) {
        const Inputs *inputs = &edge->code.inputs;
        for (int i = 0; i < inputs->count; i++) {
            const Input *read = &inputs->items[i];
            if (read->kind != INPUT_READ || !read->type.is_pointer)
                continue;
            Displacement sum = displacement_of(self->flat, inputs, read->access.address);
            const Type *type = pointee_of_base(self->flat, inputs, term_input(self->arena, i));
            if (sum.base && sum.base->kind == TERM_VARIABLE && !sum.is_indexed && type &&
                (links_lie_in(self->survey->walk->links, type) ||
                 link_at(self->survey->walk->links, sum.offset)))
                want(self, sum.base->index, (Wanted){sum.offset, read});
        }
    }
}

static Set *live_at(const Flow *self, int location) {
    return self->live + (size_t)location * (size_t)self->words;
}

bool flow_is_live(const Flow *self, int location, int variable) {
    int position = self->position[variable];
    return position != NO_INDEX &&
           set_has(live_at(self, location)[position / SET_SIZE], position % SET_SIZE);
}

typedef struct {
    const Flow *flow;
    Set *set;
} Marking;

static void mark(const Marking *self, int variable, bool is_live) {
    int position = self->flow->position[variable];
    if (position == NO_INDEX)
        return;
    Set bit = set_of(position % SET_SIZE);
    Set *word = &self->set[position / SET_SIZE];
    *word = is_live ? *word | bit : *word & ~bit;
}

static void mark_leaf(void *marking, const Term *term) {
    if (term->kind == TERM_VARIABLE)
        mark(marking, term->index, true);
}

static void mark_uses(void *marking, const Term **term) {
    term_visit(*term, mark_leaf, marking);
}

static void find_live(Flow *self, int kept) {
    const Flat *flat = self->flat;
    Ints *entering = ARENA_NEW(self->arena, Ints, flat->locations.count);
    Ints open = {0};
    for (int i = 0; i < flat->locations.count && kept != NO_INDEX; i++)
        mark(&(Marking){self, live_at(self, i)}, kept, true);
    for (int i = 0; i < flat->edges.count; i++) {
        ProgramEdge *code = &flat->edges.items[i].code;
        program_edge_each_term(code, mark_uses, &(Marking){self, live_at(self, code->from)});
        ARRAY_PUSH(self->arena, &entering[code->to], i);
        ARRAY_PUSH(self->arena, &open, i);
    }
    Marking passed = {self, ARENA_NEW(self->arena, Set, self->words)};
    while (open.count) {
        const FlatEdge *edge = &flat->edges.items[open.items[--open.count]];
        memcpy(passed.set, live_at(self, edge->code.to), (size_t)self->words * sizeof(Set));
        ARRAY_EACH (update, edge->code.updates)
            mark(&passed, update->variable, false);
        ARRAY_EACH (havoc, edge->havocs)
            mark(&passed, havoc->variable, false);
        Set *before = live_at(self, edge->code.from);
        Set added = 0;
        for (int i = 0; i < self->words; i++) {
            added |= passed.set[i] & ~before[i];
            before[i] |= passed.set[i];
        }
        if (added)
            ARRAY_EXTEND(self->arena, &open, entering[edge->code.from]);
    }
}

static bool stores_link(const Walk *walk, const ProgramEdge *code) {
    ARRAY_EACH (store, code->stores)
        if (store->access.type.is_pointer && store->access.field == walk->links.items->number)
            return true;
    return false;
}

static void find_phases(Flow *self) {
    const Flat *flat = self->flat;
    const Walk *walk = self->survey->walk;
    bool *is_initial = self->is_initial = ARENA_NEW(self->arena, bool, flat->locations.count);
    bool *is_building = self->is_building = ARENA_NEW(self->arena, bool, flat->locations.count);
    is_initial[0] = !self->is_callee;
    for (bool grows = true; grows;) {
        grows = false;
        ARRAY_EACH (edge, flat->edges)
            if (is_initial[edge->code.from] && !edge->is_opening && !is_initial[edge->code.to])
                is_initial[edge->code.to] = grows = true;
        for (int i = flat->edges.count - 1; i >= 0 && walk->end.is_built; i--) {
            const ProgramEdge *code = &flat->edges.items[i].code;
            bool tests = ints_find(walk->tests, i) >= 0 || ints_find(walk->checks, i) >= 0;
            if (!is_building[code->from] &&
                (self->is_callee || stores_link(walk, code) || (is_building[code->to] && !tests)))
                is_building[code->from] = grows = true;
        }
    }
}

Flow flow_new(Arena *arena, Survey *survey, Flat *flat, bool is_callee, int kept) {
    Flow self = {survey,
                 flat,
                 arena,
                 is_callee,
                 .position = ARENA_NEW(arena, int, flat->variables.count),
                 .at = ARENA_NEW(arena, Shape *, flat->locations.count)};
    find_phases(&self);
    choose_tracked(&self, kept);
    self.wanted = ARENA_NEW(arena, WantedSlots, self.tracked.count);
    find_wanted(&self);
    self.words = self.tracked.count / SET_SIZE + 1;
    self.live = arena_alloc(arena, (size_t)flat->locations.count, (size_t)self.words * sizeof(Set));
    find_live(&self, kept);
    return self;
}

Shape flow_first_shape(const Flow *self, Arena *arena) {
    Shape shape = shape_new(arena, self->survey->walk);
    ARRAY_EACH (variable, self->tracked) {
        const ProgramVariable *about = &self->flat->variables.items[*variable].about;
        if (!about->is_address || !flow_is_live(self, 0, *variable) ||
            (self->is_callee && about->function == NO_INDEX) ||
            shape.bindings.count == MOST_FIRST_OBJECTS || shape.slots.count > MOST_FIRST_OBJECTS)
            continue;
        const Type *type = pointee_of_base(self->flat, NULL, term_variable(arena, *variable));
        shape_bind(&shape, *variable, (Pointer){shape_add_object(&shape, *variable, type), 0});
    }
    return shape;
}

/* Whether the shape at the location has changed. */
static bool merge(Flow *self, int location, Shape *shape) {
    Shape old = shape_copy(shape->arena, self->at[location] ? self->at[location] : shape);
    Shape joined = shape_join(shape->arena, &old, shape);
    shape->is_full |= joined.is_full;
    if (self->at[location] && shape_same(self->at[location], &joined))
        return false;
    joined = shape_copy(self->arena, &joined);
    self->at[location] = ARENA_COPY(self->arena, Shape, &joined, 1);
    return true;
}

/* The locations that the start leads to, in reverse postorder. */
static Ints in_flow_order(Arena *arena, const Flat *flat, const Ints *leaving) {
    int *taken = ARENA_NEW(arena, int, flat->locations.count); /* of its edges, from 1 */
    Ints path = {0};
    Ints left = {0};
    ARRAY_PUSH(arena, &path, 0);
    taken[0] = 1;
    while (path.count) {
        int at = ARRAY_LAST(path);
        if (taken[at] > leaving[at].count) {
            ARRAY_PUSH(arena, &left, path.items[--path.count]);
            continue;
        }
        int to = flat->edges.items[leaving[at].items[leaving[at].count - taken[at]++]].code.to;
        if (!taken[to])
            ARRAY_PUSH(arena, &path, to);
        taken[to] += !taken[to];
    }
    Ints order = {0};
    while (left.count)
        ARRAY_PUSH(arena, &order, left.items[--left.count]);
    return order;
}

/* Takes the edge. Returns whether the shape after it has changed. */
static bool follow(Flow *self, const FlatEdge *edge, bool is_only_way, bool *has_room) {
    Arena *scratch = arena_new();
    Shape *before = self->at[edge->code.from];
    Shape **after = &self->at[edge->code.to];
    Shape shape = shape_copy(scratch, before);
    bool passes = !step_take(self, edge, &shape).is_blocked && !shape.is_full;
    bool has_changed = false;
    *self->survey->work -= WORK_PER_EDGE;
    if (passes && is_only_way && shape_same(before, &shape)) {
        has_changed = !*after || !shape_same(*after, before);
        *after = before;
    } else if (passes) {
        has_changed = merge(self, edge->code.to, &shape);
        *self->survey->work -= shape.nodes.count * (shape.nodes.count + shape.slots.count);
    }
    *has_room &= !shape.is_full && *self->survey->work > 0;
    arena_delete(scratch);
    return has_changed;
}

bool flow_solve(Flow *self, Shape first) {
    const Flat *flat = self->flat;
    Ints *leaving = ARENA_NEW(self->arena, Ints, flat->locations.count);
    int *ways_in = ARENA_NEW(self->arena, int, flat->locations.count);
    ways_in[0] = 1;
    for (int i = 0; i < flat->edges.count; i++) {
        ARRAY_PUSH(self->arena, &leaving[flat->edges.items[i].code.from], i);
        ways_in[flat->edges.items[i].code.to]++;
    }
    Ints order = in_flow_order(self->arena, flat, leaving);
    bool *is_open = ARENA_NEW(self->arena, bool, flat->locations.count);
    is_open[0] = merge(self, 0, &first);
    *self->survey->work -= flat->variables.count;
    bool has_room = !first.is_full && *self->survey->work > 0;
    for (int round = 0, has_moved = true; has_moved && has_room; round++) {
        has_moved = false;
        has_room = round < MOST_ROUNDS;
        ARRAY_EACH (from, order) {
            if (!is_open[*from] || !has_room)
                continue;
            is_open[*from] = false;
            has_moved = true;
            ARRAY_EACH (number, leaving[*from]) {
                const FlatEdge *edge = &flat->edges.items[*number];
                is_open[edge->code.to] |=
                    follow(self, edge, ways_in[edge->code.to] == 1, &has_room);
            }
        }
    }
    return has_room;
}
