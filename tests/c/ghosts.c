#include "ghosts.h"

#include "base/map.h"
#include "c/abstract/links_walk.h"
#include "c/run/datum.h"
#include "c/run/memory.h"

enum { NO_RANK = -1 };

/* The ranks of the nodes, for one walk, up to some moment. */
typedef struct {
    const RankedNode *sample;
    ARRAY(Map) ranks;
} History;

struct Ghosts {
    Arena *arena;
    const System *system;
    Machine **machines;
    int count;
    bool *is_live; /* for each location, for each variable */
    ARRAY(History) histories;
    int compared;
};

static bool *live_at(const Ghosts *self, int location) {
    return self->is_live + (size_t)location * (size_t)self->system->variables.count;
}

static bool pass_back(Ghosts *self, const Edge *edge) {
    int count = self->system->variables.count;
    const bool *after = live_at(self, edge->to);
    bool *is_live = ARENA_COPY(self->arena, bool, after, count);
    ARRAY_EACH (update, edge->updates)
        is_live[update->variable] = false;
    ARRAY_EACH (update, edge->updates)
        if (after[update->variable])
            term_mark_variables(update->value, is_live);
    term_mark_variables(edge->guard, is_live);
    bool grows = false;
    for (int i = 0; i < count; i++) {
        grows |= is_live[i] && !live_at(self, edge->from)[i];
        live_at(self, edge->from)[i] |= is_live[i];
    }
    return grows;
}

bool ghosts_occur_in(const System *system) {
    ARRAY_EACH (variable, system->variables)
        if (variable->meaning.kind == MEANS_RANK || variable->meaning.kind == MEANS_STRING_END)
            return true;
    return false;
}

Ghosts *ghosts_new(Arena *arena, const System *system, Machine **machines, int count) {
    Ghosts *self = ARENA_NEW(arena, Ghosts, 1);
    *self = (Ghosts){arena, system, machines, count,
                     .is_live = arena_alloc(arena, (size_t)system->locations.count,
                                            (size_t)system->variables.count)};
    for (bool grows = ghosts_occur_in(system); grows;) {
        grows = false;
        for (int i = system->edges.count - 1; i >= 0; i--)
            grows |= pass_back(self, &system->edges.items[i]);
    }
    return self;
}

int ghosts_compared(const Ghosts *self) {
    return self->compared;
}

static Datum moved(Datum pointer, int64_t bytes) {
    pointer.number += bytes;
    return pointer.kind == DATUM_POINTER ? pointer : UNKNOWN_DATUM;
}

static Datum load(Machine *machine, Datum pointer, const Type *type) {
    if (pointer.kind != DATUM_POINTER)
        return UNKNOWN_DATUM;
    Datum value = memory_load(machine, (Address){.pointer = pointer, .type = type},
                              (Choice){.kind = CHOICE_MEMORY, .type = type});
    machine->status = STATUS_RUNNING;
    return value;
}

static const Type *link_type(const Link *link) {
    return link->field->type->kind == TYPE_ARRAY ? link->field->type->target : link->field->type;
}

/* The variable plus the offset or, with `is_content`, the pointer that lies there. */
static Datum value_of(Machine *machine, const Walk *walk, Meaning holder, int64_t offset,
                      bool is_content) {
    const Datum *slot = holder.kind ? machine_slot(machine, holder.variable) : NULL;
    Datum pointer = slot ? moved(*slot, offset) : UNKNOWN_DATUM;
    return is_content ? load(machine, pointer, link_type(walk->links.items)) : pointer;
}

static uint64_t key_of(Datum node) {
    return hash_combine(hash_combine((uint64_t)node.object, node.generation),
                        (uint64_t)node.number);
}

static bool is_same(Datum a, Datum b) {
    return a.kind == DATUM_POINTER && b.kind == DATUM_POINTER && key_of(a) == key_of(b);
}

static bool is_assumed(const Ghosts *self) {
    return assumptions_have_kind(self->system->assumptions, ASSUMPTION_FINITE_LINKS);
}

typedef struct {
    Ghosts *ghosts;
    Machine *machine;
    const Walk *walk;
    Datum sentinel;
    const Map *before;
    Map *now;
    const Map *first;
} Ranking;

/* Under `finite-data` or `valid-accesses`, a walk never comes to a node that has been freed. */
static bool spares_freed(const Ghosts *self) {
    return is_assumed(self) ||
           assumptions_have_kind(self->system->assumptions, ASSUMPTION_VALID_ACCESSES);
}

static int last_rank(const Ranking *self, Datum node) {
    for (const Map *ranks = self->now; ranks-- > self->first;) {
        const int *rank = map_get(ranks, key_of(node));
        if (rank && *rank != NO_RANK)
            return *rank;
    }
    return 1;
}
static int rank_of(Ranking *self, Datum node) {
    const Walk *walk = self->walk;
    if (node.kind != DATUM_POINTER)
        return NO_RANK;
    if (walk->end.kind == END_NULL ? datum_is_null(node)
        : walk->end.kind == END_SENTINEL
            ? is_same(node, self->sentinel)
            : is_same(node, load(self->machine, moved(node, walk->links.items->offset),
                                 link_type(walk->links.items))))
        return 0;
    int *rank = map_get(self->now, key_of(node));
    if (rank)
        return *rank;
    rank = ARENA_COPY(self->ghosts->arena, int, &(int){NO_RANK}, 1);
    map_put(self->ghosts->arena, self->now, key_of(node), rank);
    const int *before = map_get(self->before, key_of(node));
    int least = before ? *before : NO_RANK;
    if (node.object >= FIRST_OBJECT && !memory_object(self->machine, node) &&
        spares_freed(self->ghosts))
        return *rank = last_rank(self, node);
    ARRAY_EACH (link, walk->links) {
        const Type *type = link_type(link);
        for (int64_t at = 0; at < link->field->type->size; at += type->size) {
            int below = rank_of(self, load(self->machine, moved(node, link->offset + at), type));
            if (below == NO_RANK)
                return NO_RANK;
            least = below >= least ? below + 1 : least;
        }
    }
    return *rank = least;
}

static Ranking ranking_at(Ghosts *self, History *history, int moment) {
    static const Map nothing;
    const Walk *walk = history->sample->walk;
    Machine *machine = self->machines[moment];
    Datum sentinel =
        value_of(machine, walk, history->sample->sentinel, walk->end.offset, walk->end.read);
    bool goes_on =
        moment > 0 &&
        (walk->end.kind != END_SENTINEL ||
         is_same(sentinel, value_of(self->machines[moment - 1], walk, history->sample->sentinel,
                                    walk->end.offset, walk->end.read)));
    return (Ranking){self,
                     machine,
                     walk,
                     sentinel,
                     goes_on ? &history->ranks.items[moment - 1] : &nothing,
                     &history->ranks.items[moment],
                     history->ranks.items};
}

/* A rank depends on the earlier ones, so all objects are ranked at each moment. */
static History *history_of(Ghosts *self, const RankedNode *node) {
    ARRAY_EACH (history, self->histories)
        if (history->sample->walk == node->walk)
            return history;
    ARRAY_PUSH(self->arena, &self->histories, (History){.sample = node});
    History *history = &ARRAY_LAST(self->histories);
    for (int moment = 0; moment < self->count; moment++) {
        ARRAY_PUSH(self->arena, &history->ranks, (Map){0});
        Ranking ranking = ranking_at(self, history, moment);
        for (int i = FIRST_OBJECT; i < ranking.machine->objects.count; i++) {
            Datum start = datum_pointer(i, 0);
            start.generation = ranking.machine->objects.items[i].generation;
            rank_of(&ranking, start);
        }
    }
    return history;
}

/* A temporary gets its value at other moments, and of a recursion only the latest call is seen. */
static bool is_visible(const Machine *machine, Meaning holder, int base) {
    const CodeVariable *about = &machine->world->code->variables.items[holder.variable];
    int calls = 0;
    for (int i = base - 1; i < machine->frames.count; i++)
        calls += machine->frames.items[i].function == about->function;
    return holder.kind && !about->is_temporary && (about->function == NO_INDEX || calls == 1);
}

static const Term *tie_rank(Ghosts *self, const RankedNode *node, const Term *ghost, int moment,
                            int base) {
    Machine *machine = self->machines[moment];
    if (!is_visible(machine, node->holder, base) ||
        (node->walk->end.kind == END_SENTINEL && !is_visible(machine, node->sentinel, base)))
        return term_truth(true);
    /* An invalid read gives any value, which `finite-data` takes for a list too. */
    if (node->is_content && is_assumed(self) &&
        !memory_object(machine, value_of(machine, node->walk, node->holder, 0, false)))
        return term_truth(true);
    Ranking ranking = ranking_at(self, history_of(self, node), moment);
    int rank = rank_of(&ranking,
                       value_of(machine, node->walk, node->holder, node->offset, node->is_content));
    self->compared++;
    return rank == NO_RANK ? term_truth(false)
                           : term_equal(self->arena, ghost, term_integer(self->arena, rank));
}

/* Any distance far from the string would do, so one that is still free is made the true one. */
static const Term *tie_string(Ghosts *self, Meaning meaning, const Term **ghost, int moment,
                              int base) {
    Arena *arena = self->arena;
    Machine *machine = self->machines[moment];
    meaning.kind = MEANS_VARIABLE;
    Datum pointer = is_visible(machine, meaning, base) ? *machine_slot(machine, meaning.variable)
                                                       : UNKNOWN_DATUM;
    const Object *object = pointer.kind == DATUM_POINTER ? memory_object(machine, pointer) : NULL;
    const Term *is_right = term_truth(true);
    int64_t size = object && datum_is_concrete(object->size) ? (int64_t)object->size.number : 0;
    const Term *before = *ghost;
    for (int64_t distance = -(int64_t)pointer.number; distance < size - pointer.number;
         distance++) {
        Datum byte = load(machine, moved(pointer, distance), type_integer(arena, 8, false));
        const Term *is_there = term_equal(arena, before, term_integer(arena, distance));
        if (!datum_is_zero(byte)) {
            is_right = term_and(arena, is_right, term_not(arena, is_there));
        } else if (distance >= 0 && (*ghost)->kind == TERM_VARIABLE) {
            is_right = term_and(arena, is_right, is_there);
            *ghost = term_integer(arena, distance);
        }
    }
    self->compared += size > 0;
    return is_right;
}

const Term *ghosts_tie(Ghosts *self, int location, const Term **state, int moment, int base) {
    const Term *all = term_truth(true);
    for (int i = 0; i < self->system->variables.count; i++) {
        Meaning meaning = self->system->variables.items[i].meaning;
        if (live_at(self, location)[i] && meaning.kind == MEANS_RANK)
            all =
                term_and(self->arena, all, tie_rank(self, meaning.ranked, state[i], moment, base));
        else if (live_at(self, location)[i] && meaning.kind == MEANS_STRING_END)
            all = term_and(self->arena, all, tie_string(self, meaning, &state[i], moment, base));
    }
    return all;
}
