/* An `ensures` that nothing can meet would end the run at the call, and so every loop around it: as
 * `1 <= \result <= size` does for a size of 0. So where a function has no body, each lower bound
 * that its contract puts on a value has to be at most each upper one. The ends of its type are
 * bounds too. One that speaks only of the arguments has to be true. */
#include "c/code/weaver.h"

/* `value` + `shift` is at most or at least `bounded`. */
typedef struct {
    const Expr *bounded;
    const Expr *value;
    int shift;
    bool is_upper;
    int promise;
} Bound;

typedef struct {
    Weaver *weaver;
    const Expr *result;
    int promise;
    ARRAY(Bound) bounds;
} BoundSearch;

static bool is_subtype(const Type *from, const Type *to) {
    return type_is_integer(from) &&
           (!to->bits || (from->bits && (to->is_signed || !from->is_signed) &&
                          from->bits - from->is_signed <= to->bits - to->is_signed));
}

static const Expr *without_widening(const Expr *expr) {
    return expr->kind == EXPR_CONVERT && is_subtype(expr->operands[0]->type, expr->type)
               ? without_widening(expr->operands[0])
               : expr;
}

static bool is_known_before(const BoundSearch *self, const Expr *expr) {
    return weaver_is_stable(self->weaver, expr) &&
           !(self->result && expr_names(expr, self->result->index));
}

/* Those that `value` + `shift` may lie beyond. */
static void add_ends_of_type(BoundSearch *self, const Expr *bounded, const Expr *value, int shift) {
    Arena *arena = self->weaver->arena;
    const Type *type = expr_width(bounded)
                           ? type_integer(arena, expr_width(bounded), bounded->type->is_signed)
                           : bounded->type;
    bool fits = !shift && is_subtype(without_widening(value)->type, type);
    Num past = num_power_of_two(type->bits - type->is_signed);
    const Expr *least =
        expr_integer(arena, &MATHEMATICAL_TYPE, type->is_signed ? num_negate(past) : num_of(0));
    const Expr *most = expr_integer(arena, &MATHEMATICAL_TYPE, num_subtract(past, num_of(1)));
    if (!fits || !type->is_signed)
        ARRAY_PUSH(arena, &self->bounds, (Bound){bounded, least, 0, false, self->promise});
    if (!fits)
        ARRAY_PUSH(arena, &self->bounds, (Bound){bounded, most, 0, true, self->promise});
}

static void add_bounds(BoundSearch *self, ExprKind relation, const Expr *bounded, const Expr *value,
                       bool is_swapped) {
    Arena *arena = self->weaver->arena;
    bounded = without_widening(bounded);
    if (!expr_is_lvalue(bounded) || is_known_before(self, bounded) || !is_known_before(self, value))
        return;
    bool is_upper = (relation == EXPR_LESS || relation == EXPR_AT_MOST) != is_swapped;
    int shift = relation != EXPR_LESS && relation != EXPR_GREATER ? 0 : is_upper ? -1 : 1;
    ARRAY_PUSH(arena, &self->bounds, (Bound){bounded, value, shift, is_upper, self->promise});
    if (relation == EXPR_EQUAL)
        ARRAY_PUSH(arena, &self->bounds, (Bound){bounded, value, 0, !is_upper, self->promise});
    add_ends_of_type(self, bounded, value, shift);
}

static void find_bounds(BoundSearch *self, const Expr *condition) {
    const Expr *const *sides = condition->operands;
    for (int i = 0; i < 2; i++) {
        if (condition->kind == EXPR_AND)
            find_bounds(self, sides[i]);
        else if (condition->kind >= EXPR_LESS && condition->kind <= EXPR_EQUAL &&
                 type_is_integer(sides[i]->type))
            add_bounds(self, condition->kind, sides[i], sides[!i], i);
    }
}

/* NULL if it is true in any state. */
static const Expr *leaves_room(const Weaver *self, const Bound *lower, const Bound *upper) {
    Arena *arena = self->arena;
    const Expr *low = without_widening(lower->value);
    const Expr *high = without_widening(upper->value);
    Num gap = num_of(lower->shift - upper->shift);
    if (low->kind == EXPR_INTEGER && (high->kind == EXPR_INTEGER || !high->type->is_signed) &&
        !num_less(high->kind == EXPR_INTEGER ? high->integer : num_of(0),
                  num_add(low->integer, gap)))
        return NULL;
    if (num_is_zero(gap) && expr_same(low, high))
        return NULL;
    return weaver_operate(self, EXPR_AT_MOST,
                          weaver_operate(self, EXPR_ADD,
                                         expr_convert(arena, low, &MATHEMATICAL_TYPE),
                                         expr_integer(arena, &MATHEMATICAL_TYPE, gap)),
                          expr_convert(arena, high, &MATHEMATICAL_TYPE));
}

void weaver_audit_bounds(Weaver *self, Exprs promises, const Expr *result) {
    BoundSearch search = {.weaver = self, .result = result};
    for (; search.promise < promises.count; search.promise++)
        if (promises.items[search.promise])
            find_bounds(&search, promises.items[search.promise]);
    const Expr *last = ARRAY_LAST(promises);
    const Expr *all = last && is_known_before(&search, last) ? last : NULL;
    ARRAY_EACH (lower, search.bounds) {
        ARRAY_EACH (upper, search.bounds) {
            bool is_pair =
                !lower->is_upper && upper->is_upper && expr_same(lower->bounded, upper->bounded) &&
                (lower->promise == promises.count - 1 || upper->promise == promises.count - 1);
            const Expr *own = is_pair ? leaves_room(self, lower, upper) : NULL;
            all = own && all ? weaver_operate(self, EXPR_AND, all, own) : own ? own : all;
        }
    }
    if (all)
        weaver_demand(self, all, self->current->place, true);
}
