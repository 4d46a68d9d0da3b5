/* Harvey, "Computing two-dimensional integer hulls" (SIAM J. Comput., 1999). The inequalities join
 * an integral polygon one at a time. While that has a fractional vertex, the two inequalities that
 * meet there get the cuts that make their own cone integral. Those come from a continued fraction,
 * so their number and cost are polynomial in the digits of the coefficients.
 *
 * Every cut holds on the integer points, and the method ends only when each vertex is integral.
 * A polygon without vertices lies between parallel lines, and rounding has made it integral. */
#include "math/hull_methods.h"

typedef struct {
    Num x;
    Num y;
} Vector;

/* normal . point + constant >= 0, where the parts of `normal` are coprime integers. */
typedef struct {
    Vector normal;
    Num constant;
} HalfPlane;

typedef ARRAY(HalfPlane) Polygon;

static Num dot(Vector a, Vector b) {
    return num_add(num_multiply(a.x, b.x), num_multiply(a.y, b.y));
}

static Vector moved(Vector from, Num times, Vector step) {
    return (Vector){num_add(from.x, num_multiply(times, step.x)),
                    num_add(from.y, num_multiply(times, step.y))};
}

static Vector scaled(Num times, Vector step) {
    return moved((Vector){0}, times, step);
}

static Vector perpendicular(Vector self) {
    return (Vector){num_negate(self.y), self.x};
}

static Num slack(HalfPlane self, Vector point) {
    return num_add(dot(self.normal, point), self.constant);
}

static Num floor_quotient(Num a, Num b) {
    return num_floor(num_divide(a, b));
}

/* An integer vector whose product with `normal` is 1, by Euclid's algorithm. */
static Vector unit_step(Vector normal) {
    Vector a = {num_of(1), num_of(0)};
    Vector b = {num_of(0), num_of(1)};
    while (!num_is_zero(dot(normal, b))) {
        Vector rest = moved(a, num_negate(floor_quotient(dot(normal, a), dot(normal, b))), b);
        a = b;
        b = rest;
    }
    return scaled(dot(normal, a), a);
}

/* Adds the edges of the integer hull of the cone of `first` and `second`.
 *
 * The walk starts at the last integer point on the boundary of `first`, and ends on the boundary
 * of `second`. `toward` and `away` are a basis of the lattice; one lowers the slack of `second`
 * and the other raises it. Adding each to the other makes both changes smaller, and the first
 * `toward` that fits into the slack is the next edge. */
static void cut_cone(Arena *arena, HalfPlane first, HalfPlane second, Polygon *polygon) {
    Vector along = perpendicular(first.normal);
    if (num_sign(dot(second.normal, along)) < 0)
        along = scaled(num_of(-1), along);
    Num period = dot(second.normal, along);
    Vector toward = scaled(num_of(-1), along);
    Vector away = unit_step(first.normal);
    Vector point = scaled(num_negate(first.constant), away);
    point = moved(point, floor_quotient(slack(second, point), period), toward);
    away = moved(away, floor_quotient(dot(second.normal, away), period), toward);

    while (!num_is_zero(slack(second, point))) {
        Num room = slack(second, point);
        Num fall = num_negate(dot(second.normal, toward));
        Num rise = dot(second.normal, away);
        if (!num_less(room, fall)) {
            Vector normal = perpendicular(toward);
            if (num_sign(dot(normal, along)) < 0)
                normal = scaled(num_of(-1), normal);
            ARRAY_PUSH(arena, polygon, (HalfPlane){normal, num_negate(dot(normal, point))});
            point = moved(point, floor_quotient(room, fall), toward);
        } else if (num_less(rise, fall)) {
            Num to_fit = num_ceiling(num_divide(num_subtract(fall, room), rise));
            Num most = floor_quotient(num_subtract(fall, num_of(1)), rise);
            toward = moved(toward, num_min(to_fit, most), away);
        } else {
            away = moved(away, floor_quotient(num_subtract(rise, num_of(1)), fall), toward);
        }
    }
}

/* The part of a half-plane's boundary that lies in the polygon: base + t * direction, for t between
 * the two ends. It is an integer point exactly when t is an integer. */
typedef struct {
    bool is_empty;
    Num end[2];
    int neighbour[2]; /* the half-plane that sets this end, or -1 if it is infinite */
} Edge;

static Edge edge_of(Polygon polygon, HalfPlane side) {
    Vector base = scaled(num_negate(side.constant), unit_step(side.normal));
    Vector direction = perpendicular(side.normal);
    Edge edge = {.neighbour = {-1, -1}};
    for (int i = 0; i < polygon.count; i++) {
        Num rate = dot(polygon.items[i].normal, direction);
        Num room = slack(polygon.items[i], base);
        if (num_is_zero(rate)) {
            edge.is_empty |= num_sign(room) < 0;
            continue;
        }
        Num limit = num_negate(num_divide(room, rate));
        int end = num_sign(rate) < 0;
        if (edge.neighbour[end] < 0 || num_compare(limit, edge.end[end]) == num_sign(rate)) {
            edge.end[end] = limit;
            edge.neighbour[end] = i;
        }
    }
    edge.is_empty |=
        edge.neighbour[0] >= 0 && edge.neighbour[1] >= 0 && num_less(edge.end[1], edge.end[0]);
    return edge;
}

static bool is_one_point(Edge edge) {
    return edge.neighbour[0] >= 0 && edge.neighbour[1] >= 0 && num_equal(edge.end[0], edge.end[1]);
}

/* Drops the half-planes whose boundaries miss the polygon, which leaves none if it is empty. If it
 * has an area, so that two edges are not parallel, also drops those that only touch a vertex. */
static void drop_redundant(Arena *arena, Polygon *self) {
    Polygon touching = {0};
    Polygon sides = {0};
    bool has_area = false;
    ARRAY_EACH (side, *self) {
        Edge edge = edge_of(*self, *side);
        if (edge.is_empty)
            continue;
        ARRAY_PUSH(arena, &touching, *side);
        if (is_one_point(edge))
            continue;
        ARRAY_PUSH(arena, &sides, *side);
        has_area |= !num_is_zero(dot(perpendicular(side->normal), sides.items[0].normal));
    }
    *self = has_area ? sides : touching;
}

/* Cuts off one fractional vertex, of the newest side that has one. False if there is none. */
static bool cut_vertex(Arena *arena, Polygon *self) {
    for (int i = self->count - 1; i >= 0; i--) {
        Edge edge = edge_of(*self, self->items[i]);
        for (int end = 0; end < 2; end++)
            if (edge.neighbour[end] >= 0 && !num_is_integer(edge.end[end])) {
                cut_cone(arena, self->items[edge.neighbour[end]], self->items[i], self);
                return true;
            }
    }
    return false;
}

static SearchOutcome add_half_plane(Arena *arena, Budget *budget, Polygon *self, Affine form) {
    Vector normal = {affine_coefficient(form, 0), affine_coefficient(form, 1)};
    ARRAY_PUSH(arena, self, (HalfPlane){normal, form.constant});
    do {
        int64_t bits = num_bits(normal.x) + num_bits(normal.y);
        if (!budget_spend(budget, self->count * (self->count + bits) * (1 + bits / 16) / 4))
            return SEARCH_GAVE_UP;
        drop_redundant(arena, self);
    } while (cut_vertex(arena, self));
    return self->count > 0 ? SEARCH_FOUND : SEARCH_NONE;
}

bool hull_in_plane(Arena *arena, Budget *budget, Constraints self, Constraints *result) {
    Constraints inequalities = constraints_as_inequalities(arena, self);
    Polygon polygon = {0};
    SearchOutcome outcome = SEARCH_FOUND;
    for (int i = 0; i < inequalities.count && outcome == SEARCH_FOUND; i++)
        outcome = add_half_plane(arena, budget, &polygon, inequalities.items[i].form);

    Constraints sides = {0};
    if (outcome == SEARCH_NONE)
        ARRAY_PUSH(arena, &sides, constraint_false());
    if (outcome == SEARCH_GAVE_UP)
        sides = inequalities;
    ARRAY_EACH (side, polygon) {
        Num coefficients[] = {side->normal.x, side->normal.y};
        ARRAY_PUSH(arena, &sides,
                   (Constraint){affine_from_dense(arena, coefficients, 2, side->constant),
                                RELATION_AT_LEAST});
    }
    constraints_tidy(arena, sides, DOMAIN_INTEGERS, result);
    return outcome != SEARCH_GAVE_UP;
}
