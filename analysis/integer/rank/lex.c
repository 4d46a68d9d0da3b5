/* Ben-Amram and Genaim, JACM 2014. With drop(f) = f(x) - f(x'), a quasi-ranking function has
 * f >= 0 and drop(f) >= 0 on every path. Such a function is the next component, and the rest of
 * the tuple ranks the faces on which drop(f) = 0. If only trivial ones exist, there is no tuple.
 *
 * The dimension is least if each component drops wherever any quasi-ranking function does. These
 * functions form a cone, so the component is a sum: while some function drops on a face where the
 * sum so far does not, it is added. A function that is not negative on a face is positive somewhere
 * on it exactly when it is positive at a point of its relative interior, so one such point for
 * each face makes that question a linear program. */
#include "integer/rank/lex.h"

#include "integer/rank/consolidate.h"
#include "integer/rank/nested.h"
#include "integer/rank/synthesis.h"

typedef struct {
    Path path;
    const Num *inside; /* a point of its relative interior */
} Face;

typedef ARRAY(Face) Faces;

/* Over (v, s) with s >= 1, each inequality a.v + b s gets a margin of at most 1. The greatest sum
 * of margins has all that can be positive at 1, so v / s is in the relative interior. */
static bool add_face(const Ranker *ranker, Faces *faces, Path path) {
    Arena *arena = ranker->arena;
    int dimension = transition_dimension(&path.step);
    Lp *lp = lp_new(dimension);
    Affine scale = affine_plus(affine_variable(arena, lp_add_variable(lp, true)), num_of(1));
    Monomials loss = {0};
    ARRAY_EACH (constraint, path.step.guard) {
        Affine form = affine_plus(constraint->form, num_negate(constraint->form.constant));
        form = affine_add_scaled(arena, form, constraint->form.constant, scale);
        if (constraint->relation == RELATION_EQUAL) {
            lp_add(lp, (Constraint){form, RELATION_EQUAL});
            continue;
        }
        Affine less = affine_monomial(arena, num_of(-1), lp_add_variable(lp, true));
        lp_add(lp, (Constraint){affine_add(arena, form, less), RELATION_AT_LEAST});
        lp_add(lp, (Constraint){affine_plus(less, num_of(1)), RELATION_AT_LEAST});
        ARRAY_PUSH(arena, &loss, less.items[0]);
    }
    LpOutcome outcome =
        lp_minimize(lp, ranker->budget, affine_from_monomials(arena, loss, num_of(0)));
    if (outcome == LP_OPTIMAL) {
        Num *inside = ARENA_NEW(arena, Num, dimension);
        for (int j = 0; j < dimension; j++)
            inside[j] = num_divide(lp_value(lp, j), lp_evaluate(lp, scale));
        ARRAY_PUSH(arena, faces, (Face){path, inside});
    }
    lp_delete(lp);
    return outcome != LP_GAVE_UP;
}

/* Keeps of each face the part on which the quasi-ranking function does not drop. */
static bool narrow_faces(const Ranker *ranker, Faces *faces, Affine function) {
    Faces narrowed = {0};
    ARRAY_EACH (face, *faces) {
        Affine drop = transition_decrease(ranker->arena, &face->path.step, function);
        if (num_is_zero(affine_evaluate(drop, face->inside))) {
            ARRAY_PUSH(ranker->arena, &narrowed, *face);
        } else if (drop.count) {
            Path part = {.step = face->path.step, .number = face->path.number};
            part.step.guard = constraints_with(ranker->arena, part.step.guard,
                                               (Constraint){drop, RELATION_EQUAL});
            if (!add_face(ranker, &narrowed, part))
                return false;
        }
    }
    *faces = narrowed;
    return true;
}

/* Requires that the function's drops at the faces' points add up to 1 or more. */
static void require_progress(Synthesis *synthesis, Faces faces) {
    Arena *arena = synthesis->scratch;
    Monomials drops = {0};
    ARRAY_EACH (face, faces) {
        for (int v = 0; v < synthesis->ranker->variable_count; v++) {
            Num after = affine_evaluate(face->path.step.next[v], face->inside);
            ARRAY_PUSH(arena, &drops,
                       (Monomial){synthesis->functions[0].unknowns[v],
                                  num_subtract(face->inside[v], after)});
        }
    }
    lp_add(synthesis->lp,
           (Constraint){affine_from_monomials(arena, drops, num_of(-1)), RELATION_AT_LEAST});
}

static Affine primitive(Arena *arena, Affine function) {
    return affine_scale(arena, function, num_divide(num_of(1), affine_content(function)));
}

/* A quasi-ranking function of `paths` that drops somewhere on `faces`. */
static SearchOutcome find_summand(const Ranker *ranker, Paths paths, Faces faces, Affine *summand) {
    Synthesis synthesis = synthesis_new(ranker, 1);
    ARRAY_EACH (path, paths) {
        synthesis_require(&synthesis, path, 0, NO_FUNCTION, 0);
        synthesis_require(&synthesis, path, NO_FUNCTION, 0, 0);
    }
    require_progress(&synthesis, faces);
    Affines found;
    SearchOutcome outcome = synthesis_solve(&synthesis, &found);
    synthesis_delete(&synthesis);
    if (outcome == SEARCH_FOUND)
        *summand = primitive(ranker->arena, found.items[0]);
    return outcome;
}

typedef struct {
    Faces faces; /* what is left to rank */
    Affines tuple;
    bool has_sum; /* some component but the last has several summands */
} Descent;

/* Adds one component, of one summand or of as many as drop anywhere. If it finishes all paths,
 * the smallest linear function of those takes its place. */
static SearchOutcome add_component(const Ranker *ranker, Descent *self, bool is_greedy) {
    Paths paths = {0};
    ARRAY_EACH (face, self->faces)
        ARRAY_PUSH(ranker->arena, &paths, face->path);
    Affine component = {0};
    int summand_count = 0;
    while (self->faces.count && (is_greedy || !summand_count)) {
        Affine summand;
        SearchOutcome outcome = find_summand(ranker, paths, self->faces, &summand);
        if (outcome == SEARCH_NONE && summand_count)
            break;
        if (outcome != SEARCH_FOUND)
            return outcome;
        if (!narrow_faces(ranker, &self->faces, summand))
            return SEARCH_GAVE_UP;
        component = affine_add(ranker->arena, component, summand);
        summand_count++;
    }
    Ranking last;
    if (!self->faces.count && rank_find_linear(ranker, paths, &last) == SEARCH_FOUND)
        component = last.components.items[0];
    component.constant = num_of(0);
    self->has_sum |= self->faces.count && summand_count > 1;
    ARRAY_PUSH(ranker->arena, &self->tuple, primitive(ranker->arena, component));
    return SEARCH_FOUND;
}

static SearchOutcome find_least(const Ranker *ranker, Descent *self) {
    while (self->faces.count) {
        SearchOutcome outcome = add_component(ranker, self, true);
        if (outcome != SEARCH_FOUND)
            return outcome;
        if (ranker->log)
            log_step(ranker->log, "component %d is `%s`; paths with steps left: %d",
                     self->tuple.count,
                     affine_string(ranker->arena, ARRAY_LAST(self->tuple), ranker->names),
                     self->faces.count);
    }
    return SEARCH_FOUND;
}

/* Components of one summand each read better, and often need no greater dimension. */
static void try_plainer(const Ranker *ranker, Paths paths, Faces faces, Ranking *ranking) {
    Descent plain = {.faces = faces};
    while (plain.faces.count && plain.tuple.count < ranking->components.count)
        if (add_component(ranker, &plain, plain.tuple.count + 1 == ranking->components.count) !=
            SEARCH_FOUND)
            return;
    Affines finished;
    if (!plain.faces.count && consolidate(ranker, paths, plain.tuple, &finished) &&
        num_less(tuple_size(finished), tuple_size(ranking->components)))
        ranking->components = finished;
}

SearchOutcome rank_find_lex(const Ranker *ranker, Paths paths, Ranking *ranking) {
    Faces faces = {0};
    ARRAY_EACH (path, paths)
        if (!add_face(ranker, &faces, *path))
            return SEARCH_GAVE_UP;
    int64_t spent_before = ranker->budget->spent;
    Descent least = {.faces = faces};
    SearchOutcome outcome = find_least(ranker, &least);
    if (outcome != SEARCH_FOUND)
        return outcome;
    *ranking =
        (Ranking){ranker->options->consolidate ? RANKING_LEX : RANKING_WEAK_LEX, .is_least = true};
    if (!consolidate(ranker, paths, least.tuple, &ranking->components))
        return SEARCH_GAVE_UP;
    if (least.has_sum) {
        Budget part;
        Ranker limited = ranker_part(ranker, &part, 2 * (ranker->budget->spent - spent_before));
        try_plainer(&limited, paths, faces, ranking);
    }
    return SEARCH_FOUND;
}
