/* Gives each pointer to characters a ghost: its distance d to a zero byte, which ends its string
 * unless an earlier one does. A read at p + d gives 0, and p += k makes d fall by k, so a scan that
 * stops at 0 has d to rank it. If d is not negative, it bounds what `strlen` and the like find.
 *
 * The distance in a literal is known. In a string that unseen code supplies it is not negative,
 * which is the assumption `finite-data`. Any other pointer has an arbitrary distance, which says
 * nothing, since it may be far from every read, until the program stores a terminator.
 *
 * Pointers that are assigned from each other form a family. A store through one of them loses the
 * end for all if it puts something else there. Other stores leave a supplied string alone, again by
 * `finite-data`; where the program makes the terminator, each store that may overlap loses it.
 *
 * Two further ghosts keep a byte and its address until the next store: the one at which `strspn` or
 * the like stopped, or the latest that was read by a pointer that may stand still. So `p += 0` does
 * not lose what is known of `*p`. */
#include "c/abstract/copies.h"
#include "c/abstract/flat.h"
#include "c/abstract/supply.h"
#include "c/code/code.h"

/* Two ghosts, or zeroes. */
typedef struct {
    int address;
    int byte;
} Stop;

typedef struct {
    Flat *flat;
    Arena *arena;
    int count;          /* of the variables before any ghost */
    int *ghosts;        /* for each of those, its ghost or 0 */
    int *kin;           /* union-find: pointers that are assigned from each other */
    bool *is_shortened; /* for each family, whether the goal cuts its string and scans it anew */
    bool *makes_end;    /* for each family, whether the program may store its terminator */
    bool *has_stride;   /* for each variable, whether a loop moves it by varying amounts */
    bool *is_inspected; /* for each family, whether the file itself reads its bytes */
    Stop stops[2];      /* for unsigned bytes and for signed ones */
    Supply supply;
    const Term *zero;
    const Term **values; /* NULL for each variable, between substitutions */
} Marker;

static int family_of(const Marker *self, int variable) {
    while (self->kin[variable] != variable)
        variable = self->kin[variable] = self->kin[self->kin[variable]];
    return variable;
}

static const CodeVariable *literal_at(const Marker *self, int variable) {
    Meaning meaning = self->flat->variables.items[variable].about.meaning;
    const CodeVariable *object = meaning.kind == MEANS_ADDRESS
                                     ? &self->flat->program->code->variables.items[meaning.variable]
                                     : NULL;
    return object && object->bytes && object->type->target->size == 1 ? object : NULL;
}

/* The pointer variable that the address is an offset from, or NO_INDEX. */
static int base_of(const Marker *self, const Term *address) {
    for (int i = 0; address->kind == TERM_SUM && i < address->count; i++)
        if (base_of(self, address->items[i]) != NO_INDEX)
            return base_of(self, address->items[i]);
    return address->kind == TERM_VARIABLE && address->index < self->count &&
                   self->flat->variables.items[address->index].about.type.is_pointer
               ? address->index
               : NO_INDEX;
}

/* From the address to the end of its string; NULL if nothing is known. */
static const Term *distance_from(const Marker *self, const Term *address) {
    Arena *arena = self->arena;
    int base = base_of(self, address);
    const CodeVariable *literal = base == NO_INDEX ? NULL : literal_at(self, base);
    if (!literal && (base == NO_INDEX || !self->ghosts[base]))
        return NULL;
    int64_t length = 0;
    while (literal && length < literal->type->count && literal->bytes[length])
        length++;
    if (literal && length == literal->type->count)
        return NULL;
    self->values[base] = self->zero;
    const Term *offset = term_substitute(arena, address, self->values, NULL);
    self->values[base] = NULL;
    return term_subtract(
        arena, literal ? term_integer(arena, length) : term_variable(arena, self->ghosts[base]),
        offset);
}

static const Term *new_distance(Marker *self, ProgramEdge *edge, int pointer, bool is_supplied) {
    Arena *arena = self->arena;
    const Term *distance = term_input(arena, edge->inputs.count);
    FlatVariable *variable = &self->flat->variables.items[pointer];
    Scalar half = {.bits = variable->about.type.bits - 1};
    const Term *is_possible =
        term_and(arena, term_at_most(arena, term_integer(arena, 0), distance),
                 term_less(arena, distance, term_constant(arena, scalar_maximum(half))));
    is_supplied &= self->flat->program->rules.assumes[PREMISE_FINITE_DATA];
    if (is_supplied)
        ARRAY_PUSH(arena, &self->flat->strings, (SuppliedString){pointer, self->ghosts[pointer]});
    ARRAY_PUSH(arena, &edge->inputs,
               (Input){.kind = INPUT_CHOICE,
                       .type = UNLIMITED_INTEGER,
                       .constraint = is_supplied ? is_possible : term_truth(true)});
    return distance;
}

static bool is_zero(const Term *term) {
    return term->kind == TERM_CONSTANT && num_is_zero(term->value);
}

static int family_at(const Marker *self, const Store *store) {
    int base = store->access.address ? base_of(self, store->access.address) : NO_INDEX;
    return base == NO_INDEX ? NO_INDEX : family_of(self, base);
}

static const FlatVariable *object_at(const Marker *self, int target) {
    return target >= 0 && self->flat->variables.items[target].about.is_address
               ? &self->flat->variables.items[target]
               : NULL;
}

static bool stores_byte(const Store *store) {
    return store->kind == STORE_VALUE && store->access.type.bits == 8 &&
           !store->access.is_bit_field;
}

static bool stores_zero(const Store *store) {
    return stores_byte(store) && is_zero(store->value);
}

/* A zero that is stored through a moving pointer more likely cuts a token off than ends the string.
 * Any choice here is sound. */
static bool sets_end(const Marker *self, const Store *store) {
    int base = store->access.address ? base_of(self, store->access.address) : NO_INDEX;
    if (base == NO_INDEX)
        return false;
    const FlatVariable *pointer = &self->flat->variables.items[base];
    return store->ending == ENDING_MADE ||
           (stores_zero(store) && (self->is_shortened[family_of(self, base)] ||
                                   (pointer->is_stable && object_at(self, pointer->target))));
}

/* Of a store through another family. */
static bool may_overlap(const Marker *self, const ProgramEdge *edge, const Store *store,
                        int pointer) {
    const Flat *flat = self->flat;
    const Term *address = store->access.address;
    const FlatVariable *own = object_at(self, flat->variables.items[pointer].target);
    const FlatVariable *hit =
        address ? object_at(self, flat_target_of(flat, &edge->inputs, address)) : NULL;
    if (hit && hit->about.is_external && hit->about.meaning.kind == MEANS_ADDRESS &&
        flat->program->code->variables.items[hit->about.meaning.variable].is_library)
        return false;
    return own && hit ? own == hit : own ? own->has_escaped : !hit || hit->has_escaped;
}

/* What the stores of an edge do to the end of a family's strings. */
typedef struct {
    const Term *made;  /* NULL, or the address of a new terminator */
    const Term *loses; /* when there is none afterwards */
} Fate;

/* `length` is an input for how far a terminator lies from the address of its store. */
static Fate fate_of(const Marker *self, const ProgramEdge *edge, int pointer, const Term *length) {
    Arena *arena = self->arena;
    int family = family_of(self, pointer);
    const Term *zero = self->zero;
    Fate fate = {NULL, term_truth(false)};
    ARRAY_EACH (store, edge->stores) {
        const Term *address = store->access.address;
        if (store->kind == STORE_ZEROES || store->ending == ENDING_KEPT)
            continue;
        if (family_at(self, store) != family) {
            if (self->makes_end[family] && may_overlap(self, edge, store, pointer))
                fate.loses = term_truth(true);
        } else if (sets_end(self, store)) {
            fate = store->ending ? (Fate){term_add(arena, address, length),
                                          term_not(arena, store->access.condition)}
                                 : (Fate){address, term_truth(false)};
        } else {
            const Term *distance =
                fate.made ? term_subtract(arena, fate.made, address) : distance_from(self, address);
            fate.loses =
                !distance || !stores_byte(store)
                    ? term_truth(true)
                    : term_or(arena, fate.loses,
                              term_and(arena, term_equal(arena, distance, zero),
                                       term_not(arena, term_equal(arena, store->value, zero))));
        }
    }
    return fate;
}

static void constrain(Arena *arena, Input *input, const Term *condition, const Term *holds) {
    input->constraint = term_and(arena, input->constraint, term_implies(arena, condition, holds));
}

/* Whether it has a variable to which something is added that may be 0. */
static bool may_stand_still(const Marker *self, const Term *address) {
    for (int i = 0; i < address->count; i++)
        if (may_stand_still(self, address->items[i]))
            return true;
    return address->kind == TERM_VARIABLE && address->index < self->count &&
           self->has_stride[address->index];
}

static bool is_inspected(const Marker *self, const Term *address) {
    int base = base_of(self, address);
    return base != NO_INDEX && self->is_inspected[family_of(self, base)];
}

static bool may_be_stop(const Marker *self, const Input *input) {
    return input->kind == INPUT_READ && input->type.bits == 8 &&
           is_inspected(self, input->access.address) &&
           (input->fact || may_stand_still(self, input->access.address));
}

static void mark_input(Marker *self, Input *input, const Term *itself) {
    Arena *arena = self->arena;
    const Term *zero = self->zero;
    bool reads_byte = input->kind == INPUT_READ && input->type.bits == 8;
    const Term *address = reads_byte ? input->access.address : input->string;
    if (!address)
        return;
    const Term *distance = distance_from(self, address);
    if (distance && reads_byte)
        constrain(arena, input, term_equal(arena, distance, zero), term_equal(arena, itself, zero));
    else if (distance)
        constrain(arena, input, term_at_most(arena, zero, distance),
                  term_at_most(arena, itself, distance));
    if (distance && !reads_byte)
        input->origin = NULL;
    if (input->fact && is_inspected(self, address))
        constrain(arena, input, term_truth(true), input->fact);
}

static void mark_stops(Marker *self, FlatEdge *flat_edge, Stop stop, bool is_signed) {
    Arena *arena = self->arena;
    ProgramEdge *edge = &flat_edge->code;
    int latest = NO_INDEX;
    bool is_unordered = flat_assigns_shared(self->flat, edge);
    for (int i = 0; !is_unordered && i < edge->inputs.count; i++) {
        Input *read = &edge->inputs.items[i];
        if (!may_be_stop(self, read) || read->type.is_signed != is_signed)
            continue;
        constrain(arena, read,
                  term_equal(arena, read->access.address, term_variable(arena, stop.address)),
                  term_equal(arena, term_input(arena, i), term_variable(arena, stop.byte)));
        latest = i;
    }
    if (is_unordered || edge->stores.count) {
        ARRAY_PUSH(arena, &flat_edge->havocs, (Havoc){.variable = stop.byte});
    } else if (latest != NO_INDEX) {
        ARRAY_PUSH(arena, &edge->updates,
                   (Update){stop.address, edge->inputs.items[latest].access.address});
        ARRAY_PUSH(arena, &edge->updates, (Update){stop.byte, term_input(arena, latest)});
    }
}

static const Term *distance_of_value(Marker *self, ProgramEdge *edge, int pointer,
                                     const Term *value) {
    if (value->kind == TERM_IF) {
        const Term *first = distance_of_value(self, edge, pointer, value->items[1]);
        return term_if(self->arena, value->items[0], first,
                       distance_of_value(self, edge, pointer, value->items[2]));
    }
    const Term *distance = distance_from(self, value);
    return distance ? distance
                    : new_distance(self, edge, pointer, supply_gives(&self->supply, edge, value));
}

/* The pointer's distance after the edge, if no store hits the end; NULL if it stays. `made` is as
 * in a Fate. */
static const Term *next_distance(Marker *self, FlatEdge *edge, int pointer, const Term *made) {
    Arena *arena = self->arena;
    ProgramEdge *code = &edge->code;
    ARRAY_EACH (havoc, edge->havocs)
        if (havoc->variable == pointer)
            return new_distance(self, code, pointer,
                                edge->is_opening
                                    ? self->flat->plan.has_unseen_callers
                                    : havoc->site || reason_is_unseen_code(havoc->reason));
    const Term *value = NULL;
    ARRAY_EACH (update, code->updates)
        if (update->variable == pointer)
            value = update->value;
    if (made)
        return term_subtract(arena, made, value ? value : term_variable(arena, pointer));
    return value ? distance_of_value(self, code, pointer, value) : NULL;
}

/* An input for the length of a string that the edge makes, or NULL. */
static const Term *made_length(Marker *self, ProgramEdge *edge) {
    Arena *arena = self->arena;
    bool makes = false;
    ARRAY_EACH (store, edge->stores)
        makes |= store->ending == ENDING_MADE;
    if (!makes)
        return NULL;
    const Term *length = term_input(arena, edge->inputs.count);
    Scalar half = {.bits = self->flat->program->code->platform.pointer_bits - 1};
    ARRAY_PUSH(arena, &edge->inputs,
               (Input){.kind = INPUT_CHOICE,
                       .type = UNLIMITED_INTEGER,
                       .constraint = scalar_contains(arena, half, length)});
    return length;
}

static void mark_edge(Marker *self, FlatEdge *edge, Ints pointers) {
    Arena *arena = self->arena;
    ProgramEdge *code = &edge->code;
    if (pointers.count)
        flat_merge_reads(self->flat, code);
    ARRAY_UNSHARE(arena, code->inputs);
    ARRAY_UNSHARE(arena, code->updates);
    ARRAY_UNSHARE(arena, edge->havocs);
    for (int i = 0; i < code->inputs.count; i++)
        mark_input(self, &code->inputs.items[i], term_input(arena, i));
    for (int is_signed = 0; is_signed < 2; is_signed++)
        if (self->stops[is_signed].byte)
            mark_stops(self, edge, self->stops[is_signed], is_signed);
    const Term *length = made_length(self, code);
    ARRAY_EACH (pointer, pointers) {
        Fate fate = fate_of(self, code, *pointer, length);
        const Term *next = next_distance(self, edge, *pointer, fate.made);
        if (fate.loses->kind != TERM_FALSE)
            next = term_if(arena, fate.loses, new_distance(self, code, *pointer, false),
                           next ? next : term_variable(arena, self->ghosts[*pointer]));
        if (next)
            ARRAY_PUSH(arena, &code->updates, (Update){self->ghosts[*pointer], next});
    }
}

static void relate(Marker *self, int pointer, const Term *value) {
    for (int i = 1; value->kind == TERM_IF && i < value->count; i++)
        relate(self, pointer, value->items[i]);
    int base = base_of(self, value);
    if (base != NO_INDEX)
        self->kin[family_of(self, pointer)] = family_of(self, base);
}

static void find_strides(Marker *self) {
    const Flat *flat = self->flat;
    const bool *is_cyclic = flat_cyclic_edges(flat);
    self->has_stride = ARENA_NEW(self->arena, bool, self->count);
    for (int i = 0; i < flat->edges.count; i++) {
        if (flat->edges.items[i].code.stores.count)
            continue; /* no byte is kept across it */
        ARRAY_EACH (update, flat->edges.items[i].code.updates) {
            const Term *value = update->value;
            Affine form;
            bool is_plain =
                term_to_affine(self->arena, value, self->count, &form) &&
                (!form.count || (form.count == 1 && form.items[0].variable < self->count));
            bool is_step = !flat->variables.items[update->variable].about.is_temporary &&
                           (value->kind == TERM_SUM || value->kind == TERM_IF);
            self->has_stride[update->variable] |= is_cyclic[i] && is_step && !is_plain;
        }
    }
}

static void note_rescan(const Marker *self, const Term *start, bool *is_rescanned) {
    int base = start ? base_of(self, start) : NO_INDEX;
    const FlatVariable *pointer = base == NO_INDEX ? NULL : &self->flat->variables.items[base];
    if (pointer && self->flat->variables.items[pointer->root].is_stable)
        is_rescanned[family_of(self, base)] = true;
}

static void find_shortened(Marker *self) {
    const Flat *flat = self->flat;
    const bool *is_cyclic = flat_cyclic_edges(flat);
    bool *is_rescanned = ARENA_NEW(self->arena, bool, self->count);
    bool *is_walking = ARENA_NEW(self->arena, bool, self->count);
    for (int i = 0; i < flat->edges.count; i++) {
        const ProgramEdge *edge = &flat->edges.items[i].code;
        if (!is_cyclic[i] || !flat->edges.items[i].is_accepting)
            continue;
        ARRAY_EACH (update, edge->updates) {
            is_walking[update->variable] |= base_of(self, update->value) == update->variable;
            if (update->value->kind == TERM_VARIABLE)
                note_rescan(self, update->value, is_rescanned);
        }
        ARRAY_EACH (input, edge->inputs)
            note_rescan(self, input->string, is_rescanned);
    }
    for (int i = 0; i < flat->edges.count; i++) {
        ARRAY_EACH (store, flat->edges.items[i].code.stores) {
            int family = family_at(self, store);
            if (is_cyclic[i] && stores_zero(store) && family != NO_INDEX && is_rescanned[family] &&
                !is_walking[base_of(self, store->access.address)])
                self->is_shortened[family] = true;
        }
    }
}

/* For each family, whether a byte is read through one of it. */
static const bool *find_families(Marker *self) {
    bool *is_read = ARENA_NEW(self->arena, bool, self->count);
    for (int i = 0; i < self->count; i++)
        self->kin[i] = i;
    ARRAY_EACH (edge, self->flat->edges)
        ARRAY_EACH (update, edge->code.updates)
            if (self->flat->variables.items[update->variable].about.type.is_pointer)
                relate(self, update->variable, update->value);
    find_shortened(self);
    ARRAY_EACH (edge, self->flat->edges) {
        ARRAY_EACH (input, edge->code.inputs) {
            int base = input->kind == INPUT_READ && input->type.bits == 8 && !input->access.field
                           ? base_of(self, input->access.address)
                           : NO_INDEX;
            if (base == NO_INDEX)
                continue;
            is_read[family_of(self, base)] = true;
            self->is_inspected[family_of(self, base)] |= input->site != NULL;
        }
        ARRAY_EACH (store, edge->code.stores)
            if (sets_end(self, store))
                self->makes_end[family_at(self, store)] = true;
    }
    return is_read;
}

static int add_ghost(Flat *flat, const char *name, int function) {
    return flat_add_variable(
        flat, (ProgramVariable){name, function, UNLIMITED_INTEGER, .is_temporary = true});
}

static void add_stops(Marker *self) {
    find_strides(self);
    ARRAY_EACH (edge, self->flat->edges) {
        ARRAY_EACH (input, edge->code.inputs) {
            Stop *stop = &self->stops[input->type.is_signed];
            if (stop->byte || !may_be_stop(self, input))
                continue;
            stop->address = add_ghost(self->flat, "last address", NO_INDEX);
            stop->byte = add_ghost(self->flat, "last byte", NO_INDEX);
        }
    }
}

/* A store through another pointer may assign a variable that other files can name. */
void flat_mark_strings(Flat *flat) {
    Arena *arena = flat->arena;
    flat_see_through_copies(flat);
    int count = flat->variables.count;
    Marker self = {.flat = flat,
                   .arena = arena,
                   .count = count,
                   .supply = {.flat = flat},
                   .zero = term_integer(arena, 0),
                   .ghosts = ARENA_NEW(arena, int, count),
                   .kin = ARENA_NEW(arena, int, count),
                   .is_inspected = ARENA_NEW(arena, bool, count),
                   .is_shortened = ARENA_NEW(arena, bool, count),
                   .makes_end = ARENA_NEW(arena, bool, count)};
    const bool *is_read = find_families(&self);
    add_stops(&self);
    Ints pointers = {0};
    for (int i = 0; flat->plan.start != START_AT_LOOP && i < count; i++) {
        ProgramVariable about = flat->variables.items[i].about;
        int family = family_of(&self, i);
        if (!about.type.is_pointer || !is_read[family] || flat_may_be_stored(flat, &about) ||
            (about.is_address && (!self.makes_end[family] || literal_at(&self, i))))
            continue;
        if (flat_assumes(flat, PREMISE_VALID_ACCESSES) && !self.is_shortened[family])
            continue; /* the end of the object bounds its scans */
        self.ghosts[i] =
            add_ghost(flat, arena_format(arena, "strlen(%s)", about.name), about.function);
        if (about.meaning.kind == MEANS_VARIABLE)
            flat->variables.items[self.ghosts[i]].about.meaning =
                (Meaning){.kind = MEANS_STRING_END, .variable = about.meaning.variable};
        ARRAY_PUSH(arena, &pointers, i);
    }
    self.values = ARENA_NEW(arena, const Term *, flat->variables.count);
    ARRAY_EACH (edge, flat->edges)
        mark_edge(&self, edge, pointers);
}
