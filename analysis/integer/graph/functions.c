#include "integer/graph/functions.h"

#include "integer/rank/farkas.h"

FunctionSearch function_search_new(Arena *arena, const Graph *graph, Region region) {
    Transition *steps = ARENA_NEW(arena, Transition, region.arcs.count);
    for (int i = 0; i < region.arcs.count; i++)
        steps[i] = graph_step(arena, graph, &graph->arcs.items[region.arcs.items[i]]);
    int *position = ARENA_NEW(arena, int, graph->nodes.count);
    for (int k = 0; k < region.nodes.count; k++)
        position[region.nodes.items[k]] = k;
    return (FunctionSearch){graph, region, steps, position, true};
}

typedef struct {
    Arena *arena;
    const FunctionSearch *search;
    int depth;
    Lp *lp;
    Template *templates; /* at [node's position * depth + component] */
    Template *owners;    /* those whose coefficients are their own */
    int owner_count;
} Program;

/* A function mentions only the variables that are live at its node. */
static void add_templates(Program *self, int component) {
    const FunctionSearch *search = self->search;
    int n = search->graph->variable_count;
    Template shared = {0};
    if (search->is_shared)
        shared = self->owners[self->owner_count++] = template_new(self->arena, self->lp, n, NULL);
    for (int k = 0; k < search->region.nodes.count; k++) {
        const bool *live = graph_live(search->graph, search->region.nodes.items[k]);
        Template *template = &self->templates[k * self->depth + component];
        if (!search->is_shared) {
            *template = self->owners[self->owner_count++] =
                template_new(self->arena, self->lp, n, live);
            continue;
        }
        int *unknowns = ARENA_NEW(self->arena, int, n + 1);
        for (int v = 0; v < n; v++)
            unknowns[v] = live[v] ? shared.unknowns[v] : -1;
        unknowns[n] = k == 0 ? shared.unknowns[n] : lp_add_variable(self->lp, false);
        *template = (Template){n, unknowns};
    }
}

static Program program_open(const FunctionSearch *search, int depth) {
    Arena *arena = arena_new();
    int count = search->region.nodes.count * depth;
    Program self = {arena,
                    search,
                    depth,
                    lp_new(0),
                    ARENA_NEW(arena, Template, count),
                    ARENA_NEW(arena, Template, count),
                    0};
    for (int component = 0; component < depth; component++)
        add_templates(&self, component);
    return self;
}

static void program_close(Program *self) {
    lp_delete(self->lp);
    arena_delete(self->arena);
}

static const Template *templates_at(const Program *self, int node) {
    return &self->templates[(ptrdiff_t)self->search->position[node] * self->depth];
}

/* f_i(x) - g_i(x') on the region's arc number `a`, where f is at its source and g at its target. */
static Condition loss(const Program *self, Budget *budget, int a, int component) {
    const Arc *arc = &self->search->graph->arcs.items[self->search->region.arcs.items[a]];
    const Transition *step = &self->search->steps[a];
    Condition condition = condition_new(self->arena, transition_dimension(step));
    condition_add(self->arena, &condition, num_of(1), templates_at(self, arc->from)[component],
                  NULL);
    condition_add(self->arena, &condition, num_of(-1), templates_at(self, arc->to)[component],
                  step->next);
    budget_spend(budget, 2 + (transition_dimension(step) + step->guard.count) / 3);
    return condition;
}

/* Functions that no arc increases form a cone. So if each arc has a loss e between 0 and 1, the
 * largest sum of the e has 1 on every arc where any such function falls. */
Demand *functions_find_falling(Arena *arena, Budget *budget, const FunctionSearch *search) {
    Program program = program_open(search, 1);
    int count = search->region.arcs.count;
    Monomials total = {0};
    for (int a = 0; a < count; a++) {
        Monomial minus_loss = {lp_add_variable(program.lp, true), num_of(-1)};
        ARRAY_PUSH(program.arena, &total, minus_loss);
        lp_add(program.lp, (Constraint){{&minus_loss, 1, num_of(1)}, RELATION_AT_LEAST});
        Condition condition = loss(&program, budget, a, 0);
        condition_add_unknown(program.arena, &condition, num_of(-1), minus_loss.variable);
        farkas_require(program.arena, program.lp, search->steps[a].guard, &condition);
    }
    Affine objective = affine_from_monomials(program.arena, total, num_of(0));
    Demand *demands = NULL;
    if (lp_minimize(program.lp, budget, objective) == LP_OPTIMAL &&
        !num_is_zero(lp_evaluate(program.lp, objective))) {
        demands = ARENA_NEW(arena, Demand, count);
        for (int a = 0; a < count; a++)
            if (!num_is_zero(lp_value(program.lp, total.items[a].variable)))
                demands[a] = DEMAND_FALL;
    }
    program_close(&program);
    return demands;
}

static void require(const Program *self, Budget *budget, int a, Demand demand) {
    const FunctionSearch *search = self->search;
    const Template *source =
        templates_at(self, search->graph->arcs.items[search->region.arcs.items[a]].from);
    Constraints guard = search->steps[a].guard;
    for (int component = 0; component < self->depth; component++) {
        Condition condition = loss(self, budget, a, component);
        if (demand != DEMAND_STAY)
            condition.offset = num_of(-1);
        if (demand != DEMAND_STAY && component > 0)
            condition_add(self->arena, &condition, num_of(1), source[component - 1], NULL);
        farkas_require(self->arena, self->lp, guard, &condition);
    }
    if (demand == DEMAND_RANK) {
        Condition bound = condition_new(self->arena, transition_dimension(&search->steps[a]));
        condition_add(self->arena, &bound, num_of(1), source[self->depth - 1], NULL);
        farkas_require(self->arena, self->lp, guard, &bound);
    }
}

/* The coefficients' sizes, and a little of the constants', which prefers n - i to 4294967295 - i.
 */
static Affine size(const Program *self) {
    enum { COEFFICIENT_WEIGHT = 256 };
    Arena *arena = self->arena;
    Monomials sum = {0};
    for (int i = 0; i < self->owner_count; i++) {
        Template owner = self->owners[i];
        Template constant = {1, &owner.unknowns[owner.variable_count]};
        ARRAY_EXTEND(
            arena, &sum,
            affine_scale(arena, template_size(arena, self->lp, owner), num_of(COEFFICIENT_WEIGHT)));
        ARRAY_EXTEND(arena, &sum, template_size(arena, self->lp, constant));
    }
    return affine_from_monomials(arena, sum, num_of(0));
}

/* Over the integers, a loss is a multiple of the number that divides all coefficients and all
 * differences of constants. So dividing by it leaves a positive loss at least 1. */
static void divide_by_content(Arena *arena, Affine *functions, int count) {
    Num content = num_of(0);
    for (int i = 0; i < count; i++) {
        content = num_gcd(content, affine_content(functions[i]));
        content = num_gcd(content, num_subtract(functions[i].constant, functions[0].constant));
    }
    for (int i = 0; i < count && !num_is_zero(content); i++) {
        functions[i] = affine_scale(arena, functions[i], num_divide(num_of(1), content));
        functions[i].constant = num_floor(functions[i].constant);
    }
}

static Affine *read_functions(Arena *arena, const Program *self) {
    int count = self->search->region.nodes.count * self->depth;
    Affine *functions = ARENA_NEW(arena, Affine, count);
    Num scale = num_of(1);
    for (int i = 0; i < count; i++) {
        functions[i] = template_value(arena, self->lp, self->templates[i]);
        scale = num_lcm(scale, affine_denominator(functions[i]));
    }
    for (int i = 0; i < count; i++)
        functions[i] = affine_scale(arena, functions[i], scale);
    if (self->depth == 1 && self->search->graph->system->domain == DOMAIN_INTEGERS)
        divide_by_content(arena, functions, count);
    return functions;
}

/* The smallest rational function may be 0.999*n - i, where n - i will do. So fix each coefficient
 * at the nearest integer; false if they all are integers already. */
static bool round_coefficients(const Program *self) {
    Constraints fixed = {0};
    bool has_fraction = false;
    for (int i = 0; i < self->owner_count; i++)
        for (int v = 0; v < self->owners[i].variable_count; v++) {
            int unknown = self->owners[i].unknowns[v];
            if (unknown < 0)
                continue;
            Num value = lp_value(self->lp, unknown);
            Num nearest = num_floor(num_add(value, num_divide(num_of(1), num_of(2))));
            has_fraction |= !num_is_integer(value);
            ARRAY_PUSH(self->arena, &fixed,
                       (Constraint){
                           affine_plus(affine_variable(self->arena, unknown), num_negate(nearest)),
                           RELATION_EQUAL});
        }
    for (int i = 0; i < fixed.count && has_fraction; i++)
        lp_add(self->lp, fixed.items[i]);
    return has_fraction;
}

Affine *functions_find(Arena *arena, Budget *budget, const FunctionSearch *search, int depth,
                       const Demand *demands) {
    if (budget_is_used_up(budget))
        return NULL;
    Program program = program_open(search, depth);
    for (int a = 0; a < search->region.arcs.count; a++)
        require(&program, budget, a, demands[a]);
    Affine *functions = NULL;
    Budget solving = budget_part(budget, budget_work_left(budget));
    if (lp_minimize(program.lp, &solving, (Affine){0}) == LP_OPTIMAL) {
        functions = read_functions(arena, &program);
        Budget polishing = budget_part(budget, 2 * WORK_PER_MILLISECOND + solving.spent);
        Affine objective = size(&program);
        while (lp_minimize(program.lp, &polishing, objective) == LP_OPTIMAL) {
            functions = read_functions(arena, &program);
            if (!round_coefficients(&program))
                break;
        }
    }
    program_close(&program);
    return functions;
}
