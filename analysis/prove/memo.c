#include "prove/memo.h"

typedef struct {
    const System *system;
    bool wraps;
    Result result;
    int64_t work; /* that it had, if that was not enough; otherwise INT64_MAX */
} Entry;

struct Memo {
    Arena *arena;
    ARRAY(Entry) entries;
};

Memo *memo_new(Arena *arena) {
    return ARENA_COPY(arena, Memo, &(Memo){.arena = arena}, 1);
}

static bool same_span(Span a, Span b) {
    return a.start == b.start && a.end == b.end;
}

static bool same_edge(const Edge *a, const Edge *b) {
    bool is_same = a->from == b->from && a->to == b->to && a->input_count == b->input_count &&
                   a->is_accepting == b->is_accepting && a->is_step == b->is_step &&
                   same_span(a->span, b->span) && a->updates.count == b->updates.count &&
                   term_same(a->guard, b->guard) &&
                   (a->fits && b->fits ? term_same(a->fits, b->fits) : a->fits == b->fits);
    for (int i = 0; is_same && i < a->updates.count; i++)
        is_same = a->updates.items[i].variable == b->updates.items[i].variable &&
                  term_same(a->updates.items[i].value, b->updates.items[i].value);
    return is_same;
}

/* Evidence names variables, locations and edges by their numbers, so it fits both. */
static bool same_system(const System *a, const System *b) {
    bool is_same = a->domain == b->domain && a->start == b->start &&
                   a->needs_type_bounds == b->needs_type_bounds &&
                   a->variables.count == b->variables.count &&
                   a->locations.count == b->locations.count && a->edges.count == b->edges.count;
    for (int i = 0; is_same && i < a->locations.count; i++)
        is_same = a->locations.items[i].is_loop_head == b->locations.items[i].is_loop_head &&
                  same_span(a->locations.items[i].span, b->locations.items[i].span);
    for (int i = 0; is_same && i < a->edges.count; i++)
        is_same = same_edge(&a->edges.items[i], &b->edges.items[i]);
    return is_same;
}

Result memo_prove(Memo *self, Budget *budget, Log *log, const Options *options,
                  const System *system) {
    Entry entry = {system, options->rules.overflow == SIGNED_WRAPS,
                   .work = budget_work_left(budget)};
    ARRAY_EACH (known, self->entries) {
        if (known->wraps != entry.wraps || known->work < entry.work ||
            !same_system(known->system, system))
            continue;
        log_step(log, "this system has been tried before");
        if (known->work != INT64_MAX)
            budget->left = 0;
        Result result = known->result;
        result.system = system;
        result.assumptions = system->assumptions;
        ARRAY_UNSHARE(self->arena, result.assumptions);
        ARRAY_UNSHARE(self->arena, result.warnings);
        ARRAY_UNSHARE(self->arena, result.notes);
        return result;
    }
    entry.result = prove_system(self->arena, budget, log, options, system);
    if (entry.result.verdict || !budget_is_used_up(budget))
        entry.work = INT64_MAX;
    Result result = entry.result;
    ARRAY_UNSHARE(self->arena, entry.result.warnings);
    ARRAY_UNSHARE(self->arena, entry.result.notes);
    ARRAY_PUSH(self->arena, &self->entries, entry);
    return result;
}

bool memo_has_unfinished(const Memo *self, int most_edges) {
    ARRAY_EACH (entry, self->entries)
        if (entry->work != INT64_MAX && entry->system->edges.count <= most_edges)
            return true;
    return false;
}
