/* Keeps each cell equal to the memory at its address.
 *
 * A store to the same term sets it. A store that may overlap it, or a change of a variable in its
 * address, makes it forget its value, unless the precision has one of these:
 *
 *   aliases: a store of v at A makes the cell at B hold `A == B ? v : old`. That needs the two
 *            to coincide or lie apart, as elements of one array do, and objects of one type.
 *   copies:  where an edge makes the address B equal to the term A, as `p = q` does for `*p` and
 *            `*q`, the cell at B gets what the edge leaves at A.
 *
 * A cell that decides how far its own address moves, as in `s->at += width(*s->at)`, keeps its
 * value where that is 0: the address stays, and the store writes what was there. */
#include "c/abstract/cells.h"

enum { MOST_SOURCES = 48, LONGEST_CHAIN_OF_SOURCES = 5, MOST_CELLS_TO_REFINE = 200 };

static Scalar type_of(const Memory *self, int variable) {
    return self->flat->variables.items[variable].about.type;
}

/* Whether the precision has the detail, which would keep the cell from being forgotten. */
static bool asks_for(Memory *self, const Cell *cell, Detail detail) {
    if (self->cells.count <= MOST_CELLS_TO_REFINE)
        self->flat->variables.items[cell->variable].lacks |= detail;
    return flat_has(self->flat, detail);
}

/* What an edge does to a cell: nothing, a new value, or a havoc. */
typedef struct {
    const Term *value;
    bool is_havoc;
    const Reason *reason;
} Fate;

static bool coincide_or_lie_apart(const Extent *a, const Extent *b) {
    if (!a->index || !b->index || a->bits != b->bits || a->bits % 8 || a->first % 8 || b->first % 8)
        return false;
    if (a->root == b->root)
        return !(a->stride % a->bits) && !(b->stride % a->bits) &&
               !((a->first - b->first) % a->bits);
    return a->bits == 8 || (a->type_class && a->type_class == b->type_class);
}

static void store_into(Memory *self, const Store *store, const Extent *extent, const Cell *cell,
                       Fate *fate) {

    const Extent *own = &cell->extent;
    if (!extent_may_overlap(self->flat, extent, own))
        return;
    bool has_same_root = extent->root != NO_INDEX && extent->root == own->root;
    bool is_whole_object =
        has_same_root && extent->root == extent->target && extent_object(self->flat, extent);
    bool is_covered = extent->bits == UNKNOWN_SIZE
                          ? is_whole_object
                          : extent_has_same_base(extent, own) && own->first >= extent->first &&
                                own->first + own->bits <= extent->first + extent->bits;
    bool is_like =
        store->kind == STORE_VALUE && own->index && memory_has_type(self, cell, store->access.type);
    const Term *old = fate->value ? fate->value : term_variable(self->arena, cell->variable);
    if (is_like && extent->first == own->first && extent_has_same_base(extent, own)) {
        *fate = (Fate){.value = store->value};
    } else if (is_like && has_same_root && !fate->is_havoc && extent->index && !own->stride &&
               extent->stride >= extent->bits &&
               (own->first - extent->first) % extent->stride == 0) {
        fate->value = term_if(self->arena, extent_lands_at(self->flat, extent, own->first),
                              store->value, old);
    } else if (is_like && !fate->is_havoc && coincide_or_lie_apart(extent, own) &&
               asks_for(self, cell, DETAIL_ALIASES)) {
        self->flat->uses_types_of_accesses |= extent->root != own->root && own->bits != 8;
        fate->value =
            term_if(self->arena, extent_coincides(self->flat, extent, own), store->value, old);
    } else if (store->kind == STORE_ZEROES && is_covered &&
               (!own->stride || flat_assumes(self->flat, PREMISE_VALID_ACCESSES))) {
        *fate = (Fate){.value = term_integer(self->arena, 0)};
    } else {
        bool is_exact = store->kind == STORE_ARBITRARY && is_covered && !cell->is_entangled;
        const Reason *reason = store->reason ? store->reason : cell->lost;
        *fate = (Fate){.is_havoc = true, .reason = is_exact ? NULL : reason};
    }
}

static bool is_changed(const Memory *self, const Cell *cell, int edge) {
    ARRAY_EACH (variable, cell->address_variables)
        if (self->changed_by[*variable] == edge + 1)
            return true;
    return false;
}

/* A pointer that a run starts with, or gets as an input, may lead to any contents at all. */
static bool is_fresh(const FlatEdge *edge, const Cell *cell) {
    if (cell->is_entangled || cell->extent.stride || edge->code.approximation)
        return false;
    ARRAY_EACH (havoc, edge->havocs)
        if (havoc->variable == cell->extent.root)
            return !havoc->reason && cell->extent.target == cell->extent.root;
    return false;
}

static void settle(Memory *self, FlatEdge *edge, int number, const Cell *cell, Fate fate) {
    if (fate.is_havoc)
        ARRAY_PUSH(self->arena, &edge->havocs,
                   (Havoc){.variable = cell->variable, .reason = fate.reason});
    else if (fate.value)
        ARRAY_PUSH(self->arena, &edge->code.updates, (Update){cell->variable, fate.value});
    if (fate.is_havoc || fate.value)
        self->changed_by[cell->variable] = number + 1;
}

/* Whether the cell's address changes only when its block is allocated, and filled. */
static bool is_allocation(const Memory *self, const Cell *cell) {
    const FlatVariable *object = extent_object(self->flat, &cell->extent);
    return object && object->is_stable && cell->extent.root == cell->extent.target &&
           !cell->extent.stride;
}

static const Extent *store_extents(Memory *self, Reading *reading, const FlatEdge *edge) {
    Extent *extents = ARENA_NEW(self->arena, Extent, edge->code.stores.count);
    for (int i = 0; i < edge->code.stores.count; i++) {
        const Store *store = &edge->code.stores.items[i];
        int64_t bits = store->kind == STORE_VALUE      ? access_bits(&store->access)
                       : store->length == UNKNOWN_SIZE ? UNKNOWN_SIZE
                                                       : 8 * (int64_t)store->length;
        extents[i] = memory_extent_at(self, reading, &store->access, bits);
        self->flat->uses_memory |= store->kind == STORE_VALUE && span_is_set(edge->code.span);
        self->flat->has_doubtful_store |=
            store->kind == STORE_VALUE &&
            (!extent_object(self->flat, &extents[i]) || !extents[i].index || extents[i].stride ||
             extents[i].root != extents[i].target);
        if (store->kind == STORE_VALUE)
            memory_check_access(self, reading, &store->access, &extents[i]);
    }
    return extents;
}

typedef ARRAY(const Cell *) CellList;

/* Forgets the exported variables that the stores may hit. Returns those that the edge assigns. */
static CellList rewrite_exported(Memory *self, FlatEdge *edge, int number, const Extent *extents) {
    CellList assigned = {0};
    ARRAY_EACH (variable, self->exported) {
        bool is_hit = false;
        for (int i = 0; i < edge->code.stores.count && !is_hit; i++)
            is_hit = memory_may_be_exported(self, &extents[i], variable);
        bool is_assigned = self->changed_by[variable->variable] == number + 1;
        if (is_assigned)
            ARRAY_PUSH(self->arena, &assigned, variable);
        if (is_hit)
            settle(self, edge, number, variable,
                   (Fate){.is_havoc = true, .reason = variable->lost});
    }
    return assigned;
}

/* The first of the edge's stores that may hit the exported variable, or NO_INDEX. */
static int first_hit(Memory *self, const ProgramEdge *edge, const Cell *variable) {
    for (int i = 0; i < edge->stores.count; i++) {
        const Access *access = &edge->stores.items[i].access;
        int target = access->address ? flat_target_of(self->flat, &edge->inputs, access->address)
                                     : POINTS_ANYWHERE;
        Extent extent = extent_of(self->flat, access, NULL, target, UNKNOWN_SIZE);
        if (memory_may_be_exported(self, &extent, variable))
            return i;
    }
    return NO_INDEX;
}

typedef struct {
    int variable;
    bool is_found;
} Search;

static void find_variable(void *context, const Term *term) {
    Search *search = context;
    search->is_found |= term->kind == TERM_VARIABLE && term->index == search->variable;
}

static void search_term(void *search, const Term **term) {
    term_visit(*term, find_variable, search);
}

/* Whether the edge may use the variable after its store `first`. Reads of memory come before. */
static bool is_used_after(Memory *self, const ProgramEdge *edge, int first, int variable) {
    ProgramEdge rest = {.guard = edge->guard};
    ARRAY_EACH (input, edge->inputs)
        if (input->kind != INPUT_READ)
            ARRAY_PUSH(self->arena, &rest.inputs, *input);
    ARRAY_EACH (update, edge->updates)
        if (update->variable != variable)
            ARRAY_PUSH(self->arena, &rest.updates, *update);
    for (int i = first + 1; i < edge->stores.count; i++)
        ARRAY_PUSH(self->arena, &rest.stores, edge->stores.items[i]);
    Search search = {.variable = variable};
    program_edge_each_term(&rest, search_term, &search);
    return search.is_found;
}

/* Nor does an edge say whether it uses a variable before or after it makes a store. Where that may
 * matter, a new first input takes the variable's place. */
static void doubt_exported(Memory *self, ProgramEdge *edge) {
    Arena *arena = self->arena;
    ARRAY_EACH (variable, self->exported) {
        int first = first_hit(self, edge, variable);
        if (first == NO_INDEX || !is_used_after(self, edge, first, variable->variable))
            continue;
        const Term **variables = ARENA_NEW(arena, const Term *, self->flat->variables.count);
        const Term **shifted = ARENA_NEW(arena, const Term *, edge->inputs.count);
        const Term *itself = variables[variable->variable] = term_input(arena, 0);
        for (int i = 0; i < edge->inputs.count; i++)
            shifted[i] = term_input(arena, i + 1);
        *edge = program_edge_substitute(arena, *edge, variables, shifted);
        Scalar type = type_of(self, variable->variable);
        Inputs inputs = {0};
        ARRAY_PUSH(arena, &inputs,
                   (Input){.kind = INPUT_APPROXIMATE,
                           .type = type,
                           .reason = variable->lost,
                           .constraint = scalar_invariant(arena, type, itself),
                           .value = term_variable(arena, variable->variable),
                           .exact_when = term_truth(true)});
        ARRAY_EXTEND(arena, &inputs, edge->inputs);
        edge->inputs = inputs;
    }
}

/* Nothing fills a string, or memory at a fixed address. */
static bool starts_unknown(const Memory *self, const Cell *cell) {
    const FlatVariable *object = extent_object(self->flat, &cell->extent);
    return self->flat->plan.start < START_AT_FUNCTION ||
           (object ? object->about.is_constant : cell->extent.root == NO_INDEX);
}

/* An edge on its way through the cells. */
typedef struct {
    FlatEdge *edge;
    int number;
    Reading reading;
    const Extent *extents; /* of its stores */
    CellList assigned;     /* the exported variables that it assigns */
} Passage;

/* No pointer leads into a block before that is filled, but those that no valid access may use. */
static bool fills_other_block(const Memory *self, const Passage *passage, int store,
                              const Cell *cell) {
    const ProgramEdge *code = &passage->edge->code;
    const Term *address = code->stores.items[store].access.address;
    int block = self->new_blocks[code->from];
    return block && store == 0 && address && address->kind == TERM_VARIABLE &&
           address->index == block && code->stores.items[0].kind != STORE_VALUE &&
           cell->extent.root != block;
}

/* What the edge leaves at the address that the cell has before it. */
static Fate after_stores(Memory *self, const Passage *passage, const Cell *cell) {
    Fate lost = {.is_havoc = true, .reason = cell->lost};
    Fate fate = passage->number == 0 && starts_unknown(self, cell) ? lost : (Fate){0};
    const ProgramEdge *code = &passage->edge->code;
    for (int i = 0; i < code->stores.count; i++)
        if (!fills_other_block(self, passage, i, cell))
            store_into(self, &code->stores.items[i], &passage->extents[i], cell, &fate);
    ARRAY_EACH (variable, passage->assigned)
        if (memory_may_be_exported(self, &cell->extent, *variable))
            fate = lost;
    return fate;
}

/* The cell's address after the edge, over the state before it; without an index if there is none.
 */
static Extent next_extent(Memory *self, const Passage *passage, const Cell *cell) {
    const FlatEdge *edge = passage->edge;
    const Extent *own = &cell->extent;
    ARRAY_EACH (havoc, edge->havocs)
        if (ints_find(cell->address_variables, havoc->variable) >= 0)
            return (Extent){0};
    ARRAY_EACH (update, edge->code.updates)
        if (ints_find(cell->address_variables, update->variable) >= 0)
            self->values[update->variable] =
                memory_resolved(self, &passage->reading, update->value);
    const Term *address =
        term_substitute(self->arena, extent_base(self->flat, own), self->values, NULL);
    ARRAY_EACH (variable, cell->address_variables)
        self->values[*variable] = NULL;
    if (term_contains(address, TERM_INPUT) || term_contains(address, TERM_IF))
        return (Extent){0};
    Access access = {.type_class = own->type_class, .field = own->field};
    Extent next = extent_of(self->flat, &access, address,
                            flat_target_of(self->flat, &edge->code.inputs, address), own->bits);
    next.first += own->first;
    next.is_storage = own->is_storage;
    return next.root == NO_INDEX ? (Extent){0} : next;
}

/* A cell relies on the type and field of its accesses, so a source must claim no more of them. */
static bool may_stand_for(const Extent *source, const Extent *own) {
    return source->bits == own->bits &&
           (!source->type_class || source->type_class == own->type_class) &&
           (!source->field || source->field == own->field) &&
           (source->is_storage || !own->is_storage) && (!source->whole || own->whole);
}

/* `a[i + 1]` is no new source for `a[i]`, since it would need `a[i + 2]`. */
static void add_source(Memory *self, const Cell *cell, const Extent *next) {
    if (self->cells.count >= self->most_cells || extent_has_same_variables(&cell->extent, next))
        return;
    ProgramVariable about = self->flat->variables.items[cell->variable].about;
    self->lvalue = about.meaning.lvalue;
    memory_cell_at(self, next, about.type, about.name);
}

/* Of a cell whose address the edge changes. */
static Fate after_move(Memory *self, const Passage *passage, const Cell *cell) {
    Fate lost = {.is_havoc = true, .reason = cell->lost};
    if (is_fresh(passage->edge, cell))
        return (Fate){.is_havoc = true};
    Extent next = next_extent(self, passage, cell);
    if (!next.index)
        return lost;
    const Cell *source = memory_find_cell(self, &next, type_of(self, cell->variable));
    if ((!source && extent_has_same_variables(&cell->extent, &next)) ||
        !asks_for(self, cell, DETAIL_COPIES))
        return lost;
    if (!source && self->is_adding_sources)
        add_source(self, cell, &next);
    if (!source || !may_stand_for(&source->extent, &cell->extent))
        return lost;
    Fate fate = after_stores(self, passage, source);
    if (fate.is_havoc)
        return fate.reason ? fate : lost;
    return fate.value ? fate : (Fate){.value = term_variable(self->arena, source->variable)};
}

/* The variable of the cell that the store assigns, if the address of `cell` has it; or NULL. */
static const Term *stored_cursor(Memory *self, const Store *store, const Extent *extent,
                                 const Cell *cell) {
    const Cell *cursor =
        store->kind == STORE_VALUE ? memory_find_cell(self, extent, store->access.type) : NULL;
    return cursor && cursor->extent.bits == extent->bits &&
                   ints_find(cell->address_variables, cursor->variable) >= 0
               ? term_variable(self->arena, cursor->variable)
               : NULL;
}

static bool has_update(const ProgramEdge *edge, int variable, const Term *value) {
    ARRAY_EACH (update, edge->updates)
        if (update->variable == variable)
            return term_same(update->value, value);
    return false;
}

/* When the edge changes neither the cell's address nor any memory that may be the cell. NULL unless
 * the cell has a say in what a store adds to its address. Without `valid-accesses` a pointer is
 * left to strings.c, since only a terminator bounds it. */
static const Term *standstill_of(Memory *self, const Passage *passage, const Cell *cell) {
    Arena *arena = self->arena;
    const FlatEdge *edge = passage->edge;
    const Term *stands = term_truth(true);
    Search search = {.variable = cell->variable};
    for (int i = 0; i < edge->code.stores.count; i++) {
        const Store *store = &edge->code.stores.items[i];
        const Term *cursor = stored_cursor(self, store, &passage->extents[i], cell);
        if (cursor &&
            (!store->access.type.is_pointer || flat_assumes(self->flat, PREMISE_VALID_ACCESSES)))
            term_visit(memory_resolved(self, &passage->reading, store->value), find_variable,
                       &search);
    }
    if (!search.is_found || passage->assigned.count)
        return NULL;
    for (int i = 0; i < edge->code.stores.count; i++) {
        const Store *store = &edge->code.stores.items[i];
        const Term *cursor = stored_cursor(self, store, &passage->extents[i], cell);
        bool is_covered = cursor && has_update(&edge->code, cursor->index, store->value);
        if (!is_covered && extent_may_overlap(self->flat, &passage->extents[i], &cell->extent))
            return NULL;
    }
    ARRAY_EACH (havoc, edge->havocs)
        if (ints_find(cell->address_variables, havoc->variable) >= 0)
            return NULL;
    ARRAY_EACH (update, edge->code.updates)
        if (ints_find(cell->address_variables, update->variable) >= 0)
            stands =
                term_and(arena, stands,
                         term_equal(arena, update->value, term_variable(arena, update->variable)));
    return stands;
}

/* In place of a havoc, a new input that is the old value at a standstill. */
static Fate keep_at_standstill(Memory *self, Passage *passage, const Cell *cell, Fate fate) {
    Arena *arena = self->arena;
    bool is_lost = fate.is_havoc && fate.reason && passage->number && !self->is_adding_sources;
    const Term *stands = is_lost && flat_has(self->flat, DETAIL_CONTENTS)
                             ? standstill_of(self, passage, cell)
                             : NULL;
    if (!stands)
        return fate;
    Inputs *inputs = &passage->edge->code.inputs;
    const Term **values = ARENA_NEW(arena, const Term *, inputs->count + 1);
    for (int i = 0; i < inputs->count; i++)
        values[i] = passage->reading.values[i];
    passage->reading.values = values;
    const Term *itself = term_input(arena, inputs->count);
    Scalar type = type_of(self, cell->variable);
    const Term *is_kept = term_equal(arena, itself, term_variable(arena, cell->variable));
    ARRAY_PUSH(arena, inputs,
               (Input){.kind = INPUT_APPROXIMATE,
                       .type = type,
                       .reason = fate.reason,
                       .constraint = term_and(arena, scalar_invariant(arena, type, itself),
                                              term_implies(arena, stands, is_kept))});
    return (Fate){.value = itself};
}

/* A cell comes after those in its address. */
static void update_cells(Memory *self, FlatEdge *edge, int number) {
    Passage passage = {.edge = edge, .number = number};
    passage.reading = memory_resolve_inputs(self, &edge->code.inputs, edge->code.updates);
    passage.extents = store_extents(self, &passage.reading, edge);
    edge->code.guard = term_and(self->arena, edge->code.guard, passage.reading.validity);
    /* Copies of an edge share their arrays. */
    edge->code.updates.capacity = edge->code.updates.count;
    edge->havocs.capacity = edge->havocs.count;
    ARRAY_EACH (update, edge->code.updates)
        self->changed_by[update->variable] = number + 1;
    ARRAY_EACH (havoc, edge->havocs)
        self->changed_by[havoc->variable] = number + 1;
    passage.assigned = rewrite_exported(self, edge, number, passage.extents);
    bool writes = edge->code.stores.count || passage.assigned.count || number == 0;
    for (int i = 0; i < self->cells.count; i++) {
        bool moves = is_changed(self, &self->cells.items[i], number) &&
                     !is_allocation(self, &self->cells.items[i]);
        if (!moves && !writes)
            continue;
        Cell cell = self->cells.items[i]; /* the array may grow */
        settle(self, edge, number, &cell,
               moves ? keep_at_standstill(self, &passage, &cell, after_move(self, &passage, &cell))
                     : after_stores(self, &passage, &cell));
    }
    edge->code.stores.count = 0;
}

/* Of each location, the block that is allocated on the way into it, or 0. */
static const int *find_new_blocks(const Flat *flat) {
    int *blocks = ARENA_NEW(flat->arena, int, flat->locations.count);
    bool *is_entered = ARENA_NEW(flat->arena, bool, flat->locations.count);
    ARRAY_EACH (edge, flat->edges) {
        int block = 0;
        ARRAY_EACH (update, edge->code.updates) {
            const ProgramVariable *about = &flat->variables.items[update->variable].about;
            if (about->is_address && about->meaning.kind != MEANS_ADDRESS &&
                update->value->kind == TERM_INPUT)
                block = update->variable;
        }
        int to = edge->code.to;
        blocks[to] = !is_entered[to] || blocks[to] == block ? block : 0;
        is_entered[to] = true;
    }
    return blocks;
}

/* Sources have sources of their own. */
void memory_add_sources(Memory *self) {
    Flat *flat = self->flat;
    self->is_adding_sources = true;
    self->new_blocks = find_new_blocks(flat);
    self->values = ARENA_NEW(self->arena, const Term *, flat->variables.count + MOST_SOURCES);
    self->most_cells = self->cells.count + MOST_SOURCES;
    for (int round = 0, count = 0; round < LONGEST_CHAIN_OF_SOURCES && count < self->cells.count;
         round++) {
        count = self->cells.count;
        self->changed_by = ARENA_NEW(self->arena, int, flat->variables.count + MOST_SOURCES);
        for (int accepting = 1; accepting >= 0; accepting--) {
            for (int i = 0; i < flat->edges.count; i++) {
                FlatEdge copy = flat->edges.items[i];
                if (copy.is_accepting == accepting &&
                    (copy.code.updates.count || copy.code.stores.count))
                    update_cells(self, &copy, i);
            }
        }
    }
    self->is_adding_sources = false;
}

void memory_rewrite_edges(Memory *self) {
    Flat *flat = self->flat;
    self->changed_by = ARENA_NEW(self->arena, int, flat->variables.count);
    self->values = ARENA_NEW(self->arena, const Term *, flat->variables.count);
    self->new_blocks = find_new_blocks(flat);
    for (int i = 0; i < flat->edges.count; i++) {
        doubt_exported(self, &flat->edges.items[i].code);
        update_cells(self, &flat->edges.items[i], i);
    }
}
