#include "c/read/order.h"

/* Until it is placed, its sides are counted from the instruction with the serial number `first`. */
typedef struct Contest {
    int function;
    Place place;
    int first;
    OpenOrder order;
} Contest;

void order_note(Reader *self, int start, Exprs earlier, Instructions effects, const Expr *later) {
    int middle = self->body.code.count - start;
    if (self->is_library || !earlier.count || !(effects.count || middle))
        return;
    Contest contest = {self->body.index,
                       self->body.place,
                       (middle ? self->body.code.items + start : effects.items)->serial,
                       {{{0, middle, earlier}, {middle, middle + effects.count, {0}}}}};
    ARRAY_UNSHARE(self->arena, contest.order.sides[0].values);
    if (later)
        ARRAY_PUSH(self->arena, &contest.order.sides[1].values, later);
    ARRAY_PUSH(self->arena, &self->contests, ARENA_COPY(self->arena, Contest, &contest, 1));
}

/* Whether it has an assignment that no sequence point follows within it. */
static bool has_open_store(const Node *node) {
    if (node->kind == CXCursor_CallExpr || node->kind == CXCursor_StmtExpr)
        return false;
    if (node->kind == CXCursor_CompoundAssignOperator ||
        node_is_binary(node, CXBinaryOperator_Assign) ||
        (node->kind == CXCursor_UnaryOperator && node->operation >= CXUnaryOperator_PostInc &&
         node->operation <= CXUnaryOperator_PreDec))
        return true;
    bool has_sequence_point = node->kind == CXCursor_ConditionalOperator ||
                              node_is_binary(node, CXBinaryOperator_Comma) ||
                              node_is_binary(node, CXBinaryOperator_LAnd) ||
                              node_is_binary(node, CXBinaryOperator_LOr);
    for (int i = has_sequence_point; i < node->children.count; i++)
        if (has_open_store(node_child(node, i)))
            return true;
    return false;
}

void order_note_assignment(Reader *self, int start, const Node *operand, const Expr *target) {
    for (int i = start; !self->is_library && i < self->body.code.count; i++) {
        const Instruction *each = &self->body.code.items[i];
        if (each->operation != OP_ASSIGN || !expr_same(each->target, target))
            continue;
        Contest contest = {
            self->body.index, self->body.place, each->serial, {{{0, 1, {0}}, {1, 1, {0}}}}};
        if (has_open_store(operand))
            ARRAY_PUSH(self->arena, &self->contests, ARENA_COPY(self->arena, Contest, &contest, 1));
        return;
    }
}

void order_place(Reader *self) {
    int *positions = ARENA_NEW(self->arena, int, self->instruction_count + 1);
    ARRAY_EACH (function, self->code->functions)
        for (int i = 1; i < function->instructions.count && !function->is_library; i++)
            positions[function->instructions.items[i].serial] = i;
    ARRAY_EACH (each, self->contests) {
        Contest *contest = *each;
        int start = positions[contest->first];
        if (!start) /* the operands are not evaluated */
            continue;
        for (int i = 0; i < 2; i++) {
            contest->order.sides[i].start += start;
            contest->order.sides[i].end += start;
        }
        ARRAY_PUSH(self->arena, &self->code->functions.items[contest->function].open_orders,
                   (Doubt){.unless = {.kind = UNLESS_ORDER, .place = contest->place},
                           .order = &contest->order});
    }
}
