/* A guard is the projection of its path onto the state. Regions are cut out of the window one
 * constraint at a time (Sutherland and Hodgman, 1974), in exact arithmetic. */
#include "report/plane.h"

#include "base/text.h"
#include "math/integer_hull.h"
#include "math/integer_point.h"
#include "math/polyhedron.h"
#include "report/json.h"
#include "report/scale.h"

enum {
    MOST_PATHS = 8,
    MOST_PARTS = 64,    /* of a recurrent set */
    LEAST_WIDTH = 10,   /* of a window */
    LARGEST_GRID = 36,  /* a wider window shows no single points */
    MARGIN_DIVISOR = 8, /* of the width, on each side */
};

/* What page/plane.js knows of an integer point. */
enum { POINT_IN_GUARD = 1, POINT_STUCK = 2, POINT_RECURRENT = 4 };

typedef struct {
    Num at[2];
} Point;

typedef ARRAY(Point) Polygon;
typedef ARRAY(Constraints) Union;

typedef struct {
    Interval axes[2];
} Window;

typedef struct {
    const LoopPath *path;
    Constraints guard;
    Constraints hull;
    bool has_hull;
    Polygon corners;
} Guard;

typedef struct {
    Arena *arena;
    Budget *budget;
    Domain domain;
    const Result *result;
    const Timeline *timeline;
    ARRAY(Guard) guards;
    const Term *recurrent; /* or NULL */
    Union recurrent_parts; /* none if it is not linear */
} Plane;

static bool add_guard(Plane *self, const LoopPath *path) {
    Guard guard = {.path = path};
    Generators generators;
    if (!polyhedron_project(self->arena, self->budget, path->constraints, 2, &guard.guard) ||
        !polyhedron_generators(self->arena, self->budget, guard.guard, 2, &generators))
        return false;
    ARRAY_EACH (side, guard.guard)
        side->form = affine_scale(self->arena, side->form, affine_denominator(side->form));
    ARRAY_EACH (generator, generators)
        if (generator->kind == GENERATOR_POINT)
            ARRAY_PUSH(self->arena, &guard.corners,
                       (Point){{generator->coordinates[0], generator->coordinates[1]}});
    if (self->domain == DOMAIN_INTEGERS) {
        Hull hull = integer_hull(self->arena, self->budget, NULL, HULL_POLYNOMIAL_ONLY, guard.guard,
                                 0, NULL);
        guard.hull = hull.constraints;
        guard.has_hull = hull.outcome == HULL_EXACT;
    }
    if (guard.corners.count)
        ARRAY_PUSH(self->arena, &self->guards, guard);
    return true;
}

static bool split_comparison(const Plane *self, const Term *term, bool is_negated, Union *parts) {
    Arena *arena = self->arena;
    Affine form;
    if (!term_to_affine(arena, term_subtract(arena, term->items[1], term->items[0]), 2, &form))
        return false;
    Affine opposite = affine_negate(arena, form);
    Constraints cases = {0};
    if (term->kind == TERM_EQUAL) {
        ARRAY_PUSH(arena, &cases,
                   (Constraint){form, is_negated ? RELATION_GREATER : RELATION_EQUAL});
        if (is_negated)
            ARRAY_PUSH(arena, &cases, (Constraint){opposite, RELATION_GREATER});
    } else {
        bool is_strict = (term->kind == TERM_LESS) != is_negated;
        ARRAY_PUSH(arena, &cases,
                   (Constraint){is_negated ? opposite : form,
                                is_strict ? RELATION_GREATER : RELATION_AT_LEAST});
    }
    ARRAY_EACH (each, cases)
        ARRAY_PUSH(arena, parts,
                   constraints_with(arena, (Constraints){0},
                                    constraint_normalize(arena, *each, self->domain)));
    return true;
}

/* Adds the convex parts of a formula; false if it is not linear, or has too many. */
static bool split(const Plane *self, const Term *term, bool is_negated, Union *parts) {
    if (term->kind == TERM_NOT)
        return split(self, term->items[0], !is_negated, parts);
    if (term->kind >= TERM_LESS && term->kind <= TERM_EQUAL)
        return split_comparison(self, term, is_negated, parts);
    if ((term->kind == TERM_OR || term->kind == TERM_FALSE) != is_negated) {
        for (int i = 0; i < term->count; i++)
            if (!split(self, term->items[i], is_negated, parts) || parts->count > MOST_PARTS)
                return false;
        return true;
    }
    Union product = {0};
    ARRAY_PUSH(self->arena, &product, (Constraints){0});
    for (int i = 0; i < term->count; i++) {
        Union factor = {0};
        Union next = {0};
        if (!split(self, term->items[i], is_negated, &factor) ||
            factor.count * product.count > MOST_PARTS)
            return false;
        ARRAY_EACH (left, product)
            ARRAY_EACH (right, factor)
                ARRAY_PUSH(self->arena, &next, constraints_concat(self->arena, *left, *right));
        product = next;
    }
    ARRAY_EXTEND(self->arena, parts, product);
    return true;
}

static void find_recurrent_set(Plane *self) {
    Terms cases = {0};
    ARRAY_EACH (each, self->result->counterexample->cases)
        ARRAY_PUSH(self->arena, &cases, each->states);
    self->recurrent = term_any(self->arena, cases);
    if (!split(self, self->recurrent, false, &self->recurrent_parts))
        self->recurrent_parts.count = 0;
}

/* The part of a convex polygon in which form >= 0. */
static Polygon cut(Arena *arena, Polygon polygon, Affine form) {
    Polygon kept = {0};
    for (int i = 0; i < polygon.count; i++) {
        Point from = polygon.items[i];
        Point to = polygon.items[(i + 1) % polygon.count];
        Num before = affine_evaluate(form, from.at);
        Num after = affine_evaluate(form, to.at);
        if (num_sign(before) >= 0)
            ARRAY_PUSH(arena, &kept, from);
        if (num_sign(before) * num_sign(after) >= 0)
            continue;
        Num part = num_divide(before, num_subtract(before, after));
        for (int k = 0; k < 2; k++)
            to.at[k] = num_add(from.at[k], num_multiply(part, num_subtract(to.at[k], from.at[k])));
        ARRAY_PUSH(arena, &kept, to);
    }
    return kept;
}

static Num width_of(Interval axis) {
    return num_subtract(axis.high, axis.low);
}

static cJSON *point_json(Window window, Point point) {
    cJSON *json = cJSON_CreateArray();
    for (int k = 0; k < 2; k++)
        cJSON_AddItemToArray(json, scale_position(window.axes[k], point.at[k]));
    return json;
}

/* It is cut from more than the window, so that only real edges show. */
static cJSON *region_json(const Plane *self, Window window, Constraints region) {
    Polygon polygon = {0};
    for (int corner = 0; corner < 4; corner++) {
        Point point;
        for (int k = 0; k < 2; k++) {
            Interval axis = window.axes[k];
            point.at[k] = (corner + 1 - k) & 2 ? num_add(axis.high, width_of(axis))
                                               : num_subtract(axis.low, width_of(axis));
        }
        ARRAY_PUSH(self->arena, &polygon, point);
    }
    Constraints sides = constraints_as_inequalities(self->arena, region);
    ARRAY_EACH (side, sides)
        polygon = cut(self->arena, polygon, side->form);
    cJSON *json = cJSON_CreateArray();
    ARRAY_EACH (point, polygon)
        cJSON_AddItemToArray(json, point_json(window, *point));
    return json;
}

static bool is_stuck(const Plane *self, const LoopPath *path, Point point) {
    if (budget_is_used_up(self->budget))
        return false;
    Affine values[] = {affine_constant(point.at[0]), affine_constant(point.at[1]),
                       affine_variable(self->arena, 0), affine_variable(self->arena, 1)};
    Constraints next = constraints_substitute(self->arena, path->constraints, values);
    return integer_find_point(self->budget, next, NULL, 0) == SEARCH_NONE;
}

static int point_kind(const Plane *self, Point point) {
    int kind = 0;
    for (int i = 0; i < self->guards.count && kind != POINT_IN_GUARD; i++) {
        const Guard *guard = &self->guards.items[i];
        if (constraints_hold(guard->guard, point.at))
            kind = POINT_IN_GUARD | (is_stuck(self, guard->path, point) ? POINT_STUCK : 0);
    }
    bool recurs = self->recurrent && term_holds(self->recurrent, point.at, NULL);
    return kind | (recurs ? POINT_RECURRENT : 0);
}

static bool is_wider(Window window, Num width) {
    return num_less(width, width_of(window.axes[0])) || num_less(width, width_of(window.axes[1]));
}

/* Rows from the lowest up. */
static cJSON *grid_json(const Plane *self, Window window) {
    cJSON *rows = cJSON_CreateArray();
    const Interval *axes = window.axes;
    for (Num y = axes[1].low; !num_less(axes[1].high, y); y = num_add(y, num_of(1))) {
        cJSON *row = cJSON_CreateArray();
        for (Num x = axes[0].low; !num_less(axes[0].high, x); x = num_add(x, num_of(1)))
            cJSON_AddItemToArray(row, cJSON_CreateNumber(point_kind(self, (Point){{x, y}})));
        cJSON_AddItemToArray(rows, row);
    }
    return rows;
}

static bool point_of_moment(const Moment *moment, Point *point) {
    *point = (Point){{moment->state[0].number, moment->state[1].number}};
    return !moment->state[0].is_unknown && !moment->state[1].is_unknown;
}

static cJSON *view_json(const Plane *self, Window window) {
    cJSON *json = cJSON_CreateObject();
    cJSON *ticks = cJSON_AddArrayToObject(json, "ticks");
    for (int k = 0; k < 2; k++)
        cJSON_AddItemToArray(ticks, scale_ticks(self->arena, window.axes[k]));
    cJSON *guards = cJSON_AddArrayToObject(json, "guards");
    cJSON *hulls = cJSON_AddArrayToObject(json, "hulls");
    ARRAY_EACH (guard, self->guards) {
        cJSON_AddItemToArray(guards, region_json(self, window, guard->guard));
        cJSON_AddItemToArray(hulls, guard->has_hull ? region_json(self, window, guard->hull)
                                                    : cJSON_CreateArray());
    }
    cJSON *recurrent = cJSON_AddArrayToObject(json, "recurrent");
    ARRAY_EACH (part, self->recurrent_parts)
        cJSON_AddItemToArray(recurrent, region_json(self, window, *part));
    if (self->domain == DOMAIN_INTEGERS && !is_wider(window, num_of(LARGEST_GRID)))
        cJSON_AddItemToObject(json, "grid", grid_json(self, window));
    cJSON *run = cJSON_AddArrayToObject(json, "run");
    ARRAY_EACH (moment, self->timeline->moments) {
        Point point;
        cJSON_AddItemToArray(run, point_of_moment(moment, &point) ? point_json(window, point)
                                                                  : cJSON_CreateNull());
    }
    return json;
}

static Window including(Window window, Point point) {
    for (int k = 0; k < 2; k++)
        scale_include(&window.axes[k], point.at[k]);
    return window;
}

/* With integer ends, and room around what it holds. */
static Window padded(Window window) {
    for (int k = 0; k < 2; k++) {
        Interval *axis = &window.axes[k];
        Num width = width_of(*axis);
        Num lack = num_divide(num_subtract(num_of(LEAST_WIDTH), width), num_of(2));
        Num margin = num_max(lack, num_divide(width, num_of(MARGIN_DIVISOR)));
        axis->low = num_floor(num_subtract(axis->low, margin));
        axis->high = num_ceiling(num_add(axis->high, margin));
    }
    return window;
}

/* Takes in as much of the run as leaves the window at most `width` wide once it is padded. */
static Window following_run(const Plane *self, Window window, Num width) {
    ARRAY_EACH (moment, self->timeline->moments) {
        Point point;
        if (!point_of_moment(moment, &point) || is_wider(padded(including(window, point)), width))
            break;
        window = including(window, point);
    }
    return window;
}

/* A close-up shows how an endless run starts, or else where a hull differs from its guard. */
static Point focus(const Plane *self, Point start) {
    if (self->recurrent)
        return start;
    ARRAY_EACH (guard, self->guards)
        ARRAY_EACH (corner, guard->corners)
            if (!num_is_integer(corner->at[0]) || !num_is_integer(corner->at[1]))
                return *corner;
    return self->guards.items[0].corners.items[0];
}

/* All corners and the run's start; and a close-up if that is too wide to show single points. */
static void add_views(const Plane *self, cJSON *views) {
    Point start = self->guards.items[0].corners.items[0];
    if (self->timeline->moments.count)
        point_of_moment(self->timeline->moments.items, &start);
    Window near = including((Window){0}, focus(self, start));
    Window whole = including((Window){0}, start);
    ARRAY_EACH (guard, self->guards)
        ARRAY_EACH (corner, guard->corners)
            whole = including(whole, *corner);
    Num width = num_of(LARGEST_GRID);
    bool is_wide = is_wider(padded(whole), width);
    if (is_wide)
        width = num_multiply(num_of(4), num_max(width_of(whole.axes[0]), width_of(whole.axes[1])));
    cJSON_AddItemToArray(views, view_json(self, padded(following_run(self, whole, width))));
    if (is_wide)
        cJSON_AddItemToArray(
            views,
            view_json(self, padded(self->recurrent ? following_run(self, near, num_of(LARGEST_GRID))
                                                   : near)));
}

static const char *region_text(const Plane *self, Constraints region) {
    Text text = {.arena = self->arena};
    ARRAY_EACH (constraint, region)
        text_format(&text, "%s%s", text.length ? ", " : "",
                    constraint_string(self->arena, *constraint, self->result->loop->names, "="));
    return region.count ? text_string(&text) : "all states";
}

static void add_legend(const Plane *self, cJSON *json) {
    const Loop *loop = self->result->loop;
    json_add_text(self->arena, json, "x", loop->names[0]);
    json_add_text(self->arena, json, "y", loop->names[1]);
    cJSON *paths = cJSON_AddArrayToObject(json, "paths");
    ARRAY_EACH (guard, self->guards) {
        cJSON *path = cJSON_CreateObject();
        cJSON_AddNumberToObject(path, "number", guard->path->number);
        json_add_text(self->arena, path, "guard", region_text(self, guard->guard));
        if (guard->has_hull)
            json_add_text(self->arena, path, "hull", region_text(self, guard->hull));
        cJSON_AddItemToArray(paths, path);
    }
    if (loop->paths.count > MOST_PATHS)
        cJSON_AddNumberToObject(json, "hidden", loop->paths.count - MOST_PATHS);
    if (self->recurrent)
        json_add_text(self->arena, json, "recurrent",
                      term_string(self->arena, self->recurrent, loop->names));
}

void plane_add_json(Arena *arena, Budget *budget, Domain domain, const Result *result,
                    const Timeline *timeline, cJSON *json) {
    Plane self = {
        .arena = arena, .budget = budget, .domain = domain, .result = result, .timeline = timeline};
    for (int i = 0; i < result->loop->paths.count && i < MOST_PATHS; i++)
        if (!add_guard(&self, &result->loop->paths.items[i]))
            return;
    if (!self.guards.count)
        return;
    if (result->verdict == VERDICT_REFUTED)
        find_recurrent_set(&self);
    cJSON *plane = cJSON_AddObjectToObject(json, "plane");
    add_legend(&self, plane);
    add_views(&self, cJSON_AddArrayToObject(plane, "views"));
}
