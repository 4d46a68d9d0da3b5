/* `finite-data` speaks of what unseen code supplies. The goal's function may also get its data from
 * the file's own functions: from its callers, and through static variables from any. */
#include "c/abstract/facts.h"
#include "c/abstract/links_flow.h"

static bool writes_link(const Function *function, LinkList links) {
    ARRAY_EACH (edge, function->edges)
        ARRAY_EACH (store, edge->stores)
            ARRAY_EACH (link, links)
                if ((store->kind != STORE_VALUE || store->access.type.is_pointer) &&
                    (!store->access.field || store->access.field == link->number))
                    return true;
    return false;
}

/* Extends `is_marked` to the functions that call a marked one. */
static void mark_callers(const Program *program, const Ints *callees, bool *is_marked) {
    for (bool grows = true; grows;) {
        grows = false;
        for (int i = 0; i < program->functions.count; i++)
            ARRAY_EACH (callee, callees[i])
                if (is_marked[*callee] && !is_marked[i])
                    is_marked[i] = grows = true;
    }
}

const bool *links_find_writers(Arena *arena, const Program *program, LinkList links) {
    bool *may_relink = ARENA_NEW(arena, bool, program->functions.count);
    for (int i = 0; i < program->functions.count; i++) {
        const Function *function = &program->functions.items[i];
        may_relink[i] = function->kind == FUNCTION_OPAQUE ||
                        (i != program->initialiser && writes_link(function, links));
    }
    mark_callers(program, facts_census(program)->named_callees, may_relink);
    return may_relink;
}

static Context supplied(int function) {
    return (Context){function, ~(Set)0, false, true};
}

static bool may_pass_cycle(Survey *self, int caller, const bool *watched, bool counts_own) {
    Arena *arena = arena_new();
    Flow flow = flow_new(arena, self, survey_graph(self, caller), true, NO_INDEX);
    flow.watched = watched;
    bool may_pass = !flow_follow_call(&flow, supplied(caller)) || flow.breaks_watch ||
                    (counts_own && flow.passes_own);
    arena_delete(arena);
    return may_pass;
}

static void mark_term(void *is_used, const Term **term) {
    term_mark_variables(*term, is_used);
}

/* For each variable of the program, whether one of the functions names it. */
static bool *named_variables(Arena *arena, const Program *program, const bool *functions) {
    bool *is_named = ARENA_NEW(arena, bool, program->variables.count);
    for (int i = 0; i < program->functions.count; i++) {
        if (!functions[i] || i == program->initialiser)
            continue;
        ARRAY_EACH (edge, program->functions.items[i].edges) {
            program_edge_each_term(edge, mark_term, is_named);
            ARRAY_EACH (update, edge->updates)
                is_named[update->variable] = true;
            if (edge->call && edge->call->result != NO_INDEX)
                is_named[edge->call->result] = true;
        }
    }
    return is_named;
}

static bool shares_pointer(const Survey *self, int function, const bool *is_shared) {
    const Program *program = self->flat->program;
    bool *only = ARENA_NEW(self->arena, bool, program->functions.count);
    only[function] = true;
    const bool *is_named = named_variables(self->arena, program, only);
    bool shares = false;
    for (int i = 0; i < program->variables.count; i++) {
        const ProgramVariable *about = &program->variables.items[i];
        shares |= is_named[i] && is_shared[i] && about->function == NO_INDEX &&
                  about->type.is_pointer && !about->is_constant;
    }
    return shares;
}

/* Whether it is seen to close a cycle that the goal may get: by a call through a pointer, or else
 * by a static variable that they share. */
static bool may_leave_cycle(Survey *self, int function, const bool *leads_to_goal,
                            const bool *is_shared) {
    const Census *census = facts_census(self->flat->program);
    bool calls_by_pointer = false;
    ARRAY_EACH (callee, census->callees[function])
        calls_by_pointer |=
            leads_to_goal[*callee] && ints_find(census->named_callees[function], *callee) < 0;
    if (!calls_by_pointer && !shares_pointer(self, function, is_shared))
        return false;
    Summary summary = survey_summary(self, supplied(function));
    return *self->work <= 0 || (summary.deeds.closes_cycle &&
                                (calls_by_pointer || summary.loses_past || summary.spoilt.count));
}

static const char *find_suspect(const Flat *flat, const Walk *walk, bool counts_own) {
    const Program *program = flat->program;
    int count = program->functions.count;
    Arena *arena = arena_new();
    int64_t work = LINKS_WORK;
    Survey self = survey_new(arena, flat, walk, &work, true);
    self.is_lax = true;
    const Ints *callees = facts_census(program)->named_callees;
    bool *leads_to_goal = ARENA_NEW(arena, bool, count);

    leads_to_goal[flat->entry] = !flat->plan.callers.count;
    ARRAY_EACH (root, flat->plan.callers)
        leads_to_goal[*root] = true;

    mark_callers(program, callees, leads_to_goal);

    const bool *is_shared = named_variables(arena, program, flat->is_used);
    const char *suspect =
        walk->end.kind == END_NULL
            ? links_find_first_cycle(arena, program->code, walk->links, leads_to_goal)
            : NULL;
    for (int i = 0; i < count && !suspect; i++) {
        bool calls_goal = false;
        ARRAY_EACH (callee, callees[i])
            calls_goal |= leads_to_goal[*callee];
        if (self.may_relink[i] && program->functions.items[i].kind == FUNCTION_DEFINED &&
            ((calls_goal && may_pass_cycle(&self, i, leads_to_goal, counts_own)) ||
             (walk->end.kind == END_NULL && may_leave_cycle(&self, i, leads_to_goal, is_shared))))
            suspect = program->functions.items[i].name;
    }
    *flat->links_work += (LINKS_WORK - work) / LINKS_WORK_PER_UNIT;
    arena_delete(arena);
    return suspect;
}

static bool same_ints(Ints a, Ints b) {
    bool is_same = a.count == b.count;
    for (int i = 0; is_same && i < a.count; i++)
        is_same = a.items[i] == b.items[i];
    return is_same;
}

/* Only a suspect is remembered, and that can cost a proof but not make one. */
const char *links_find_suspect(const Flat *flat, const Walk *walk, bool counts_own) {
    Accusations *known = walk->end.kind == END_NULL ? flat->plan.accusations : NULL;
    Accusation own = {flat->entry, flat->plan.callers, .counts_own = counts_own};
    ARRAY_EACH (link, walk->links)
        ARRAY_PUSH(flat->arena, &own.links, link->number);
    for (int i = 0; known && i < known->count; i++) {
        const Accusation *earlier = &known->items[i];
        if (earlier->entry == own.entry && earlier->counts_own == counts_own &&
            same_ints(earlier->callers, own.callers) && same_ints(earlier->links, own.links))
            return earlier->suspect;
    }
    own.suspect = find_suspect(flat, walk, counts_own);
    if (known && own.suspect)
        ARRAY_PUSH(flat->arena, known, own);
    return own.suspect;
}
