/* The instructions of the function at hand. */
#include "c/read/order.h"
#include "c/read/suspects.h"

void emit(Reader *self, Instruction instruction) {
    if (!place_is_set(instruction.place))
        instruction.place = self->body.place;
    instruction.serial = self->is_library ? 0 : ++self->instruction_count;
    instruction.is_loop_test = self->body.is_loop_test;
    ARRAY_PUSH(self->arena, &self->body.code, instruction);
}

int label_new(Reader *self) {
    return ++self->body.label_count;
}

void emit_label(Reader *self, int label) {
    emit(self, (Instruction){.operation = OP_LABEL, .detail = label});
}

void emit_begin(Reader *self, int function, const Entity *entity) {
    self->body = (Body){
        .index = function, .entity = entity, .place = self->code->functions.items[function].place};
    emit_label(self, 0);
}

/* After a compile error a label may be missing. A jump to it goes to the unsupported operation
 * that is added last. */
void emit_finish(Reader *self) {
    Body *body = &self->body;
    int *positions = ARENA_NEW(self->arena, int, body->label_count + 1);
    for (int i = 0; i < body->code.count; i++) {
        Instruction *label = &body->code.items[i];
        if (label->operation == OP_LABEL) {
            positions[label->detail] = i;
            label->detail = 0;
        }
    }
    for (int label = 1; label <= body->label_count; label++)
        if (!positions[label])
            positions[label] = body->code.count;
    bool lacks_label = false;
    ARRAY_EACH (instruction, body->code) {
        instruction->jump.label = positions[instruction->jump.label];
        lacks_label |= instruction->jump.label == body->code.count;
        ARRAY_EACH (each, instruction->cases) {
            each->jump.label = positions[each->jump.label];
            lacks_label |= each->jump.label == body->code.count;
        }
    }
    if (lacks_label) {
        emit_label(self, 0);
        emit(self, (Instruction){.operation = OP_UNSUPPORTED, .detail = CONSTRUCT_STATEMENT});
        emit(self, (Instruction){.operation = OP_RETURN});
    }
    CodeFunction *function = &self->code->functions.items[body->index];
    function->instructions = body->code;
    ARRAY_EACH (loop, body->loops) {
        loop->head = positions[loop->head];
        loop->end = positions[loop->end];
        ARRAY_PUSH(self->arena, &function->loops, *loop);
    }
}

void emit_jump(Reader *self, Jump jump) {
    emit(self, (Instruction){.operation = OP_JUMP, .jump = jump});
}

void emit_branch(Reader *self, const Expr *condition, Jump yes, Jump no) {
    Instruction branch = {.operation = OP_BRANCH, .value = condition, .jump = no};
    ARRAY_PUSH(self->arena, &branch.cases, (Case){.jump = yes});
    emit(self, branch);
}

void emit_assignment(Reader *self, const Expr *target, const Expr *value) {
    if (target->type->kind != TYPE_ARRAY)
        value = value_converted(self, value, target->type);
    if (value)
        emit(self, (Instruction){.operation = OP_ASSIGN, .target = target, .value = value});
}

const Expr *emit_primitive(Reader *self, Primitive primitive, const Type *type, Exprs arguments) {
    const Expr *result = type->kind == TYPE_VOID ? NULL : variable_temporary(self, "tmp", type);
    emit(self, (Instruction){.operation = OP_PRIMITIVE,
                             .detail = (int)primitive,
                             .target = result,
                             .arguments = arguments});
    return result;
}

const Expr *emit_unknown(Reader *self, Construct construct, const Type *type) {
    if (type->kind == TYPE_VOID)
        return NULL;
    const Expr *value = expr_leaf(self->arena, EXPR_UNSUPPORTED, type, (int)construct);
    return type_is_scalar(type) ? value : emit_saved(self, value);
}

const Expr *emit_unsupported(Reader *self, const Node *node, Construct construct,
                             const Type *type) {
    emit(self, (Instruction){.operation = OP_UNSUPPORTED,
                             .detail = (int)construct,
                             .place = place_of_word(self, node->cursor)});
    suspects_add_within(self, node->cursor, construct);
    return emit_unknown(self, construct, type);
}

const Expr *emit_saved(Reader *self, const Expr *value) {
    if (value->kind <= EXPR_LABEL)
        return value;
    const Expr *temporary = variable_temporary(self, "tmp", value->type);
    emit(self, (Instruction){.operation = OP_ASSIGN, .target = temporary, .value = value});
    return temporary;
}

void emit_discarded(Reader *self, const Expr *value) {
    if (type_is_integer(value->type) && !expr_is_lvalue(value))
        emit_saved(self, value);
}

Instructions emit_divert(Reader *self) {
    Instructions earlier = self->body.code;
    self->body.code = (Instructions){0};
    return earlier;
}

Instructions emit_restore(Reader *self, Instructions earlier) {
    Instructions later = self->body.code;
    self->body.code = earlier;
    return later;
}

/* What an expression reads, or what instructions write. */
typedef struct {
    bool locals; /* scalars that only their own function can name */
    bool shared; /* anything else but temporaries */
} Footprint;

typedef struct {
    const Code *code;
    Footprint footprint;
} Tally;

static void note_use(void *context, const Expr *lvalue) {
    Tally *self = context;
    int root = expr_root(lvalue);
    const CodeVariable *variable = root == NO_INDEX ? NULL : &self->code->variables.items[root];
    if (!variable || variable->function == NO_INDEX || variable->is_in_memory ||
        (!type_is_scalar(variable->type) && !variable->is_temporary))
        self->footprint.shared = true;
    else if (!variable->is_temporary)
        self->footprint.locals = true;
}

static Footprint with_uses(const Reader *self, Footprint footprint, const Expr *expr) {
    Tally tally = {self->code, footprint};
    expr_visit_reads(expr, note_use, &tally);
    return tally.footprint;
}

void emit_after(Reader *self, int start, const Expr **values, int count, Instructions effects) {
    Footprint written = {0};
    ARRAY_EACH (effect, effects) {
        if (effect->target)
            written = with_uses(self, written, effect->target);
        written.shared |= effect->operation == OP_CALL ||
                          (effect->operation == OP_PRIMITIVE && effect->detail != PRIMITIVE_INPUT);
    }
    for (int i = 0; i < count && effects.count; i++) {
        Footprint read = with_uses(self, (Footprint){0}, values[i]);
        if ((read.shared && written.shared) || (read.locals && written.locals))
            values[i] = emit_saved(self, values[i]);
    }
    order_note(self, start, (Exprs){values, count, 0}, effects, values[count]);
    ARRAY_EXTEND(self->arena, &self->body.code, effects);
}
