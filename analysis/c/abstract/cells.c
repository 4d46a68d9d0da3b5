/* Replaces memory by cells. A cell is a variable that always equals the memory at one address,
 * which is a term such as `x`, `s + 8` or `a + 4 * i`. A store to that same term sets it. It is
 * forgotten when a store may overlap it, or a variable in its address changes. */
#include "c/abstract/address.h"

enum { MOST_CELLS = 512, MOST_EXPANDED_ELEMENTS = 16 };

typedef struct {
    int variable;
    Extent extent;
    Ints address_variables;
    bool is_entangled;  /* other cells may hold the same memory, so they are not independent */
    const Reason *lost; /* the reason given when it is forgotten */
} Cell;

typedef struct {
    Flat *flat;
    Arena *arena;
    ARRAY(Cell) cells;
    ARRAY(Cell) exported;      /* variables that are no memory here, but may be in other files */
    const struct Expr *lvalue; /* of the read at hand */
    bool is_in_atom;
    bool is_creating; /* the first pass finds the cells, and the second uses them */
    int *changed_by;  /* for each variable, the last edge that changed it, from 1 */
} Memory;

static Scalar type_of(const Memory *self, int variable) {
    return self->flat->variables.items[variable].about.type;
}

static bool is_same_type(Scalar a, Scalar b) {
    return a.bits == b.bits && a.is_signed == b.is_signed && a.is_pointer == b.is_pointer &&
           a.is_unbounded == b.is_unbounded;
}

/* A _Bool takes a whole byte, where a bit-field of one bit need not. */
static int64_t bits_of(const Access *access) {
    return access->type.bits == 1 && !access->is_bit_field ? 8 : access->type.bits;
}

typedef struct {
    Arena *arena;
    Ints found;
} VariableList;

static void list_variable(void *context, const Term *term) {
    VariableList *list = context;
    if (term->kind == TERM_VARIABLE)
        ARRAY_PUSH(list->arena, &list->found, term->index);
}

static const Term *new_cell(Memory *self, const Extent *extent, Scalar type, const char *name) {
    Arena *arena = self->arena;
    VariableList list = {.arena = arena};
    term_visit(extent->index, list_variable, &list);
    if (extent->root != NO_INDEX)
        ARRAY_PUSH(arena, &list.found, extent->root);
    const FlatVariable *object = extent_object(self->flat, extent);
    ProgramVariable about = {.name = name[0] == '*' ? arena_format(arena, "(%s)", name) : name,
                             .function = object ? object->about.function : self->flat->entry,
                             .type = type,
                             .meaning = {.kind = MEANS_MEMORY, .lvalue = self->lvalue}};
    Cell cell = {flat_add_variable(self->flat, about), *extent, list.found, false,
                 reason_new(arena, REASON_UNKNOWN_CONTENTS, name)};
    if (type.is_pointer) {
        self->flat->variables.items[cell.variable].target = POINTS_ANYWHERE;
        self->flat->variables.items[cell.variable].is_stable = false;
    }
    ARRAY_PUSH(arena, &self->cells, cell);
    return term_variable(arena, cell.variable);
}

/* The cell's variable, or NULL if there is none. */
static const Term *cell_at(Memory *self, const Extent *extent, Scalar type, const char *name) {
    ARRAY_EACH (cell, self->cells) {
        if (cell->extent.first != extent->first || !extent_has_same_base(&cell->extent, extent) ||
            !is_same_type(type_of(self, cell->variable), type))
            continue;
        extent_merge(&cell->extent, extent);
        return term_variable(self->arena, cell->variable);
    }
    bool can_add = self->is_creating && self->cells.count < MOST_CELLS && extent->index &&
                   !term_contains(extent->index, TERM_INPUT);
    return can_add ? new_cell(self, extent, type, name) : NULL;
}

/* When the extent begins at the bit `first` of its root. */
static const Term *begins_at(const Memory *self, const Extent *extent, int64_t first) {
    return term_equal(self->arena, extent->index,
                      term_integer(self->arena, (first - extent->first) / 8));
}

/* A read at a variable index of a small array, as a choice among its elements; or else NULL. */
static const Term *chosen_element(Memory *self, const Extent *extent, const Access *access) {
    const FlatVariable *object = extent_object(self->flat, extent);
    int64_t size;
    if (!object || !extent->index || extent->root != extent->target || !extent->stride ||
        extent->stride < extent->bits || !object->about.size ||
        object->about.size->kind != TERM_CONSTANT ||
        !num_to_int64(object->about.size->value, &size) ||
        size > MOST_EXPANDED_ELEMENTS * extent->stride / 8)
        return NULL;
    const char *array = object->about.name;
    Extent element = *extent;
    element.index = term_integer(self->arena, 0);
    element.stride = 0;
    element.whole = NULL;
    element.first = (extent->first % extent->stride + extent->stride) % extent->stride;
    const Term *choice = NULL;
    for (; element.first + element.bits <= 8 * size; element.first += extent->stride) {
        long long number = element.first / extent->stride;
        const char *name = extent->stride == extent->bits
                               ? arena_format(self->arena, "%s[%lld]", array, number)
                               : arena_format(self->arena, "%s@%lld", access->name, number);
        const Term *cell = cell_at(self, &element, access->type, name);
        if (!cell)
            return NULL;
        choice = choice ? term_if(self->arena, begins_at(self, extent, element.first), cell, choice)
                        : cell;
    }
    return choice;
}

/* Whether the extent may be a variable whose address another file has taken. */
static bool may_be_exported(Memory *self, const Extent *extent, const Cell *variable) {
    return !extent_object(self->flat, extent) && !extent->field &&
           extent_may_overlap(self->flat, extent, &variable->extent);
}

/* An edge whose inputs are being resolved. */
typedef struct {
    Inputs original;
    Updates updates;
    const Term **values; /* for each input that stands for a term, that term */
    const Term *validity;
} Reading;

static const Term *resolved(const Memory *self, const Reading *reading, const Term *term) {
    return reading->original.count ? term_substitute(self->arena, term, NULL, reading->values)
                                   : term;
}

static Extent extent_at(Memory *self, const Reading *reading, const Access *access, int64_t bits) {
    if (!access->address)
        return extent_of(self->flat, access, NULL, POINTS_ANYWHERE, bits);
    Extent extent =
        extent_of(self->flat, access, resolved(self, reading, access->address),
                  flat_target_of(self->flat, &reading->original, access->address), bits);
    if (access->field && access->field_address)
        extent_place_field(self->flat, &extent, access,
                           resolved(self, reading, access->field_address));
    return extent;
}

static const Term *validity_of(Memory *self, const Reading *reading, const Access *access,
                               const Extent *extent) {
    const Term *address = resolved(self, reading, access->address);
    return term_implies(self->arena, access->condition,
                        extent_validity(self->flat, extent, address));
}

/* Demanding more of a pointer of unknown origin would only make approximations matter. */
static void check_access(Memory *self, Reading *reading, const Access *access,
                         const Extent *extent) {
    if (self->is_creating || extent->target == POINTS_ANYWHERE)
        return;
    const Term *validity = validity_of(self, reading, access, extent);
    if (extent->root != NO_INDEX && !extent_object(self->flat, extent)) {
        const Term *is_not_null = term_less(self->arena, term_integer(self->arena, 0),
                                            term_variable(self->arena, extent->root));
        validity = term_and(self->arena, validity,
                            term_implies(self->arena, access->condition, is_not_null));
    }
    if (validity->kind == TERM_TRUE || term_contains(validity, TERM_INPUT))
        return;
    self->flat->result.has_accesses_to_check = true;
    if (self->flat->plan.checks_accesses)
        reading->validity = term_and(self->arena, reading->validity, validity);
}

/* An edge does not say whether it reads memory before or after it assigns a variable. Returns the
 * exported variable for which that may matter to this read, or NULL. */
static const Cell *assigned_alias(Memory *self, const Reading *reading, const Extent *extent) {
    ARRAY_EACH (update, reading->updates)
        ARRAY_EACH (variable, self->exported)
            if (variable->variable == update->variable && may_be_exported(self, extent, variable))
                return variable;
    return NULL;
}

/* An invalid read gives any value. */
static void doubt_read(Memory *self, Input *input, const Term *itself, const Term *validity) {
    if (validity->kind == TERM_TRUE)
        return;
    input->kind = INPUT_APPROXIMATE;
    input->reason = reason_new(self->arena, REASON_INVALID_READ, input->access.name);
    input->exact_when = validity;
    input->is_exact_there = true;
    input->constraint = scalar_invariant(self->arena, input->type, itself);
}

static void resolve_read(Memory *self, Reading *reading, Input *input, const Term *itself) {
    Flat *flat = self->flat;
    const Access *access = &input->access;
    self->lvalue = input->site;
    Extent extent = extent_at(self, reading, access, bits_of(access));
    bool moves = !extent.index || extent.stride ||
                 (extent.root != NO_INDEX && !flat->variables.items[extent.root].is_stable);
    if (moves)
        flat_misses(flat, DETAIL_CONTENTS);
    check_access(self, reading, access, &extent);
    bool is_valid = flat_assumes(flat, PREMISE_VALID_ACCESSES);
    if (moves && flat_has(flat, DETAIL_CONTENTS)) {
        if (is_valid)
            input->constraint = validity_of(self, reading, access, &extent);
        input->origin = access->address; /* as `*s` decides `table[*s]` */
        input->value = chosen_element(self, &extent, access);
    }
    const FlatVariable *object = extent_object(flat, &extent);
    bool is_placed = input->value || (!moves && object && object->is_stable && object->about.size);
    if (!input->value)
        input->value = cell_at(self, &extent, access->type, access->name);
    const Cell *alias = input->value ? assigned_alias(self, reading, &extent) : NULL;
    input->kind = input->value && !alias ? INPUT_CAST : INPUT_APPROXIMATE;
    if (input->kind == INPUT_CAST && is_placed && !is_valid && !self->is_in_atom)
        doubt_read(self, input, itself, validity_of(self, reading, access, &extent));
    if (input->value && !alias)
        return;
    /* A counterexample is free to choose a pointer that leads elsewhere. */
    input->exact_when = alias && input->constraint->kind == TERM_TRUE ? term_truth(true) : NULL;
    input->reason =
        alias ? alias->lost : reason_new(self->arena, REASON_UNKNOWN_CONTENTS, access->name);
    input->constraint = term_and(self->arena, input->constraint,
                                 scalar_invariant(self->arena, input->type, itself));
}

/* Where objects lie is not modelled, so only a distance within one object is exact. */
static void resolve_pointers(Memory *self, const Reading *reading, Input *input,
                             const Term *itself) {
    Flat *flat = self->flat;
    const Term *value = input->value;
    bool is_exact = false;
    if (input->kind == INPUT_DISTANCE) {
        int target = flat_target_of(flat, &reading->original, value);
        is_exact = target >= 0 &&
                   target == flat_target_of(flat, &reading->original, input->origin) &&
                   (!flat->variables.items[target].about.is_address ||
                    flat->variables.items[target].is_stable);
        value = term_subtract(self->arena, value, input->origin);
    } else {
        is_exact = value->kind == TERM_CONSTANT;
    }
    *input =
        (Input){.kind = is_exact ? INPUT_CAST : INPUT_APPROXIMATE,
                .type = input->type,
                .reason = is_exact ? NULL : reason_new(self->arena, REASON_ADDRESSES, NULL),
                .constraint = is_exact ? term_truth(true) : term_equal(self->arena, itself, value),
                .value = is_exact ? value : NULL};
}

static Reading resolve_inputs(Memory *self, Inputs *inputs, Updates updates) {
    Arena *arena = self->arena;
    Reading reading = {*inputs, updates, ARENA_NEW(arena, const Term *, inputs->count),
                       term_truth(true)};
    Inputs copy = {ARENA_COPY(arena, Input, inputs->items, inputs->count), inputs->count,
                   inputs->count};
    for (int i = 0; i < copy.count; i++) {
        Input *input = &copy.items[i];
        self->flat->uses_memory |= input->kind == INPUT_READ;
        if (input->kind == INPUT_READ)
            resolve_read(self, &reading, input, term_input(arena, i));
        else if (input->kind == INPUT_DISTANCE || input->kind == INPUT_CAST)
            resolve_pointers(self, &reading, input, term_input(arena, i));
        else if (!flat_has(self->flat, DETAIL_CONTENTS))
            input->origin = NULL; /* it only serves to bound the reads behind it */
        if (input->kind == INPUT_CAST)
            reading.values[i] = resolved(self, &reading, input->value);
    }
    if (!self->is_creating)
        *inputs = copy;
    return reading;
}

/* What an edge does to a cell: nothing, a new value, or a havoc. */
typedef struct {
    const Term *value;
    bool is_havoc;
    const Reason *reason;
} Fate;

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
    bool is_like = store->kind == STORE_VALUE && own->index &&
                   is_same_type(store->access.type, type_of(self, cell->variable));
    if (is_like && extent->first == own->first && extent_has_same_base(extent, own)) {
        *fate = (Fate){.value = store->value};
    } else if (is_like && has_same_root && !fate->is_havoc && extent->index && !own->stride &&
               extent->stride >= extent->bits &&
               (own->first - extent->first) % extent->stride == 0) {
        const Term *old = fate->value ? fate->value : term_variable(self->arena, cell->variable);
        fate->value = term_if(self->arena, extent_lands_at(self->flat, extent, own->first),
                              store->value, old);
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
        int64_t bits = store->kind == STORE_VALUE      ? bits_of(&store->access)
                       : store->length == UNKNOWN_SIZE ? UNKNOWN_SIZE
                                                       : 8 * (int64_t)store->length;
        extents[i] = extent_at(self, reading, &store->access, bits);
        self->flat->uses_memory |= store->kind == STORE_VALUE && span_is_set(edge->code.span);
        self->flat->has_doubtful_store |=
            store->kind == STORE_VALUE &&
            (!extent_object(self->flat, &extents[i]) || !extents[i].index || extents[i].stride ||
             extents[i].root != extents[i].target);
        if (store->kind == STORE_VALUE)
            check_access(self, reading, &store->access, &extents[i]);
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
            is_hit = may_be_exported(self, &extents[i], variable);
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
        if (may_be_exported(self, &extent, variable))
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

static void rewrite_edge(Memory *self, FlatEdge *edge, int number) {
    doubt_exported(self, &edge->code);
    Reading reading = resolve_inputs(self, &edge->code.inputs, edge->code.updates);
    const Extent *extents = store_extents(self, &reading, edge);
    edge->code.guard = term_and(self->arena, edge->code.guard, reading.validity);
    /* Copies of an edge share their arrays. */
    edge->code.updates.capacity = edge->code.updates.count;
    edge->havocs.capacity = edge->havocs.count;
    ARRAY_EACH (update, edge->code.updates)
        self->changed_by[update->variable] = number + 1;
    ARRAY_EACH (havoc, edge->havocs)
        self->changed_by[havoc->variable] = number + 1;
    CellList assigned = rewrite_exported(self, edge, number, extents);
    ARRAY_EACH (cell, self->cells) {
        Fate lost = {.is_havoc = true, .reason = cell->lost};
        Fate fate = number == 0 && starts_unknown(self, cell) ? lost : (Fate){0};
        for (int i = 0; i < edge->code.stores.count; i++)
            store_into(self, &edge->code.stores.items[i], &extents[i], cell, &fate);
        ARRAY_EACH (variable, assigned)
            if (may_be_exported(self, &cell->extent, *variable))
                fate = lost;
        if (is_changed(self, cell, number) && !is_allocation(self, cell))
            fate = is_fresh(edge, cell) ? (Fate){.is_havoc = true} : lost;
        settle(self, edge, number, cell, fate);
    }
    edge->code.stores.count = 0;
}

static void find_exported(Memory *self) {
    Flat *flat = self->flat;
    for (int i = 0; i < flat->variables.count; i++) {
        const ProgramVariable *about = &flat->variables.items[i].about;
        if (!flat_shares(flat, about) || about->is_address || about->is_constant)
            continue;
        Access access = {.type_class = about->type_class};
        Cell cell = {.variable = i,
                     .extent = extent_of(flat, &access, NULL, POINTS_ANYWHERE, UNKNOWN_SIZE),
                     .lost = reason_new(self->arena, REASON_FOREIGN_POINTER, about->name)};
        ARRAY_PUSH(self->arena, &self->exported, cell);
    }
}

/* Cells of one object with different roots or indices may be the same memory. A counterexample
 * is free to choose unrelated pointers that lead to different objects. */
static void find_entangled(Memory *self) {
    ARRAY_EACH (a, self->cells) {
        ARRAY_EACH (b, self->cells) {
            int first = a->extent.target;
            int second = b->extent.target;
            if (a != b && !a->is_entangled &&
                (first == second || first == POINTS_ANYWHERE || second == POINTS_ANYWHERE))
                a->is_entangled = extent_may_overlap(self->flat, &a->extent, &b->extent);
        }
    }
}

/* An atom has to be a formula over the state. Division by zero gives 0, and leaves the rest. */
static void rewrite_atom(Memory *self, ProgramAtom *atom) {
    Inputs inputs = atom->inputs;
    const Term **values = ARENA_NEW(self->arena, const Term *, inputs.count);
    self->is_in_atom = true;
    resolve_inputs(self, &inputs, (Updates){0});
    self->is_in_atom = false;
    if (self->is_creating)
        return;
    for (int i = 0; i < inputs.count; i++) {
        if (!inputs.items[i].value) {
            self->flat->result.reason =
                (Reason){.kind = REASON_INEXACT_ATOM, .cause = inputs.items[i].reason};
            return;
        }
        values[i] = term_substitute(self->arena, inputs.items[i].value, NULL, values);
        if (inputs.items[i].site)
            ARRAY_PUSH(self->arena, &self->flat->observations,
                       (Sighting){inputs.items[i].site, 0, values[i]});
    }
    atom->formula = term_substitute(self->arena, atom->formula, NULL, values);
}

static void rewrite_atoms(Memory *self) {
    ARRAY_EACH (atom, self->flat->atoms)
        if (atom->formula)
            rewrite_atom(self, atom);
}

void flat_replace_memory(Flat *flat) {
    Memory self = {.flat = flat, .arena = flat->arena, .is_creating = true};
    find_exported(&self);
    rewrite_atoms(&self);
    for (int accepting = 1; accepting >= 0; accepting--)
        ARRAY_EACH (edge, flat->edges)
            if (edge->is_accepting == accepting && edge->code.inputs.count)
                resolve_inputs(&self, &edge->code.inputs, edge->code.updates);
    self.is_creating = false;
    self.changed_by = ARENA_NEW(self.arena, int, flat->variables.count);
    find_entangled(&self);
    rewrite_atoms(&self);
    for (int i = 0; i < flat->edges.count; i++)
        rewrite_edge(&self, &flat->edges.items[i], i);
}
