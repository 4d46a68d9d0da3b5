#include "integer/graph/enumerate.h"

#include "integer/graph/convex.h"

enum { MOST_QUOTIENTS = 3, MOST_REMAINDERS = 16, MOST_NEW_ARCS = 200 };

typedef struct {
    Affine form;
    Num least;
    Num most;
} Range;

/* A quotient is a choice that a guard multiplies, and the guard's form is then its remainder. */
static bool find_range(Arena *arena, Oracle *oracle, const Transition *step,
                       Enumeration enumeration, Range *range) {
    bool is_quotient = enumeration == ENUMERATE_QUOTIENTS;
    ARRAY_EACH (constraint, step->guard)
        ARRAY_EACH (monomial, constraint->form) {
            if (monomial->variable < step->variable_count ||
                num_is(num_abs(monomial->coefficient), 1))
                continue;
            range->form =
                is_quotient ? affine_variable(arena, monomial->variable) : constraint->form;
            if (!oracle_least(oracle, range->form, &range->least) ||
                !oracle_least(oracle, affine_negate(arena, range->form), &range->most))
                continue;
            range->most = num_negate(range->most);
            Num width = num_subtract(range->most, range->least);
            if ((is_quotient || num_sign(width) > 0) &&
                num_less(width, num_of(is_quotient ? MOST_QUOTIENTS : MOST_REMAINDERS)))
                return true;
        }
    return false;
}

/* Pushes the pieces of the arc; false if it is best left whole. */
static bool split_arc(Arena *arena, Budget *budget, Graph *graph, Arc arc,
                      Enumeration enumeration) {
    Transition step = graph_step(arena, graph, &arc);
    Oracle oracle =
        oracle_open(arena, budget, DOMAIN_INTEGERS, step.guard, transition_dimension(&step));
    Range range;
    bool is_found = find_range(arena, &oracle, &step, ENUMERATE_QUOTIENTS, &range) ||
                    (enumeration == ENUMERATE_REMAINDERS &&
                     find_range(arena, &oracle, &step, enumeration, &range));
    oracle_close(&oracle);
    if (!is_found)
        return false;
    Transition whole = arc.relaxed;
    for (Num value = range.least; !num_less(range.most, value); value = num_add(value, num_of(1))) {
        Transition piece = whole;
        piece.guard = constraints_with(
            arena, whole.guard,
            (Constraint){affine_plus(range.form, num_negate(value)), RELATION_EQUAL});
        arc.relaxed = transition_simplify(arena, DOMAIN_INTEGERS, &piece);
        step = graph_step(arena, graph, &arc);
        if (!transition_is_empty(budget, DOMAIN_INTEGERS, &step))
            ARRAY_PUSH(arena, &graph->arcs, arc);
    }
    return true;
}

bool enumerate_arcs(Arena *arena, Budget *budget, const Options *options, Graph *graph,
                    int first_node, Enumeration enumeration) {
    if (options->without[METHOD_ENUMERATION] || graph->system->domain != DOMAIN_INTEGERS)
        return false;
    int limit = graph->arcs.count + MOST_NEW_ARCS;
    int kept = 0;
    for (int a = 0; a < graph->arcs.count; a++) {
        Arc arc = graph->arcs.items[a];
        if (!arc.is_open || arc.from < first_node || arc.relaxed.choice_count == 0 ||
            graph->arcs.count > limit || budget_is_used_up(budget) ||
            !split_arc(arena, budget, graph, arc, enumeration))
            graph->arcs.items[kept++] = arc;
    }
    bool has_split = kept < graph->arcs.count;
    graph->arcs.count = kept;
    return has_split;
}
