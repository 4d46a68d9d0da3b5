/* Inline assembly is a call of unseen code that is given the pointers among its operands. It may
 * write each operand that is an lvalue. */
#include "c/read/reader.h"

#include <string.h>

static bool is_empty(Reader *self, const Node *node) {
    enum { MOST_TOKENS = 6 };
    Strings words = node_tokens(self->arena, node, MOST_TOKENS);
    int opening = words.count > 1 && strstr(words.items[1], "volatile") ? 2 : 1;
    return opening + 2 < words.count && *words.items[opening] == '(' &&
           !strcmp(words.items[opening + 1], "\"\"") && strchr(":)", *words.items[opening + 2]);
}

static bool has_assembly_goto(Reader *self) {
    Body *body = &self->body;
    if (body->entity && !body->has_assembly)
        body->has_assembly_goto = syntax_has_asm_goto(self->arena, body->entity->declaration);
    body->has_assembly = true;
    return body->has_assembly_goto;
}

void read_assembly(Reader *self, const Node *node) {
    if (has_assembly_goto(self))
        emit_unsupported(self, node, CONSTRUCT_ASSEMBLY_GOTO, &VOID_TYPE);
    Exprs pointers = {0};
    Exprs outputs = {0};
    ARRAY_EACH (operand, node->children) {
        bool is_lvalue = node_is_lvalue(self, *operand);
        const Expr *value = is_lvalue ? read_lvalue(self, *operand) : read_value(self, *operand);
        if (value && value->type->kind == TYPE_POINTER)
            ARRAY_PUSH(self->arena, &pointers, emit_saved(self, value));
        else if (value && !is_lvalue)
            emit_discarded(self, value);
        if (is_lvalue && value->type->kind != TYPE_VOID && value->type->kind != TYPE_FUNCTION)
            ARRAY_PUSH(self->arena, &outputs, value);
    }
    ARRAY_EACH (output, outputs)
        emit(self, (Instruction){.operation = OP_ASSIGN,
                                 .target = *output,
                                 .value = expr_leaf(self->arena, EXPR_UNSUPPORTED, (*output)->type,
                                                    CONSTRUCT_ASSEMBLY)});
    const Type *type = type_pointer_to(self, self->code->functions.items[self->assembly].type);
    emit_call(self, expr_leaf(self->arena, EXPR_FUNCTION, type, self->assembly), pointers,
              &VOID_TYPE);
    ARRAY_LAST(self->body.code).detail = !outputs.count && is_empty(self, node);
}
