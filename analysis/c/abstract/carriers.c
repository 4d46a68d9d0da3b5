/* Variables and names of fields fall into classes: two are in one if the file copies a value
 * between them anywhere. A pointer or an array is in the class of what it leads to, and a stream in
 * that of its descriptor. A class carries a stream if the file reads from it, or if one of its
 * members leads to a struct with a field that carries one. */
#include "c/abstract/carriers.h"

#include "base/dictionary.h"
#include "base/patterns.h"

#include <string.h>

enum { DEEPEST_FIELD = 3 };

typedef struct Member {
    struct Member *parent; /* NULL for the one that stands for its class */
    const Type *type;
    bool carries;
} Member;

struct Carriers {
    Arena *arena;
    const Code *code;
    Member **variables;
    Dictionary fields;
    ARRAY(Member *) members;
};

static Member *class_of(Member *member) {
    for (; member && member->parent; member = member->parent)
        if (member->parent->parent)
            member->parent = member->parent->parent;
    return member;
}

static Member *unite(Member *a, Member *b) {
    a = class_of(a);
    b = class_of(b);
    if (a && b && a != b) {
        b->parent = a;
        a->carries |= b->carries;
    }
    return a ? a : b;
}

static Member *add_member(Carriers *self, const Type *type) {
    Member *member = ARENA_NEW(self->arena, Member, 1);
    member->type = type;
    ARRAY_PUSH(self->arena, &self->members, member);
    return member;
}

static Member *of_variable(Carriers *self, int index) {
    if (index != NO_INDEX && !self->variables[index])
        self->variables[index] = add_member(self, self->code->variables.items[index].type);
    return index == NO_INDEX ? NULL : self->variables[index];
}

static Member *known_field(const Carriers *self, const Field *field) {
    return dictionary_get(&self->fields, field->name, strlen(field->name));
}

static Member *of_field(Carriers *self, const Field *field) {
    if (!known_field(self, field))
        dictionary_put(self->arena, &self->fields, field->name, strlen(field->name),
                       add_member(self, field->type));
    return known_field(self, field);
}

/* NULL for a value that is computed. */
static Member *of_value(Carriers *self, const Expr *value) {
    switch (value->kind) {
    case EXPR_VARIABLE:
        return of_variable(self, value->index);
    case EXPR_MEMBER:
        return of_field(self, expr_field(value));
    case EXPR_DEREFERENCE:
    case EXPR_ELEMENT:
    case EXPR_ADDRESS:
    case EXPR_CONVERT:
    case EXPR_ADVANCE:
        return of_value(self, value->operands[0]);
    case EXPR_CHOOSE:
        return unite(of_value(self, value->operands[1]), of_value(self, value->operands[2]));
    default:
        return NULL;
    }
}

static void follow_call(Carriers *self, const Instruction *call, const CodeFunction *callee) {
    Member *target = call->target ? of_value(self, call->target) : NULL;
    if (callee->is_standard && call->arguments.count &&
        patterns_match("fileno* fdopen dup dup[23]", callee->name))
        unite(target, of_value(self, call->arguments.items[0]));
    if (callee->is_library)
        return;
    unite(target, of_variable(self, callee->result));
    for (int i = 0; i < call->arguments.count && i < callee->parameters.count; i++)
        unite(of_variable(self, callee->parameters.items[i]),
              of_value(self, call->arguments.items[i]));
}

static void follow(Carriers *self, const Instruction *each) {
    if (each->operation == OP_ASSIGN || each->operation == OP_READ)
        unite(of_value(self, each->target), of_value(self, each->value));
    else if (each->operation == OP_CALL && instruction_callee(each) != NO_INDEX)
        follow_call(self, each, &self->code->functions.items[instruction_callee(each)]);
}

static bool has_carrying_field(const Carriers *self, const Type *type, int depth) {
    while (type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY)
        type = type->target;
    ARRAY_EACH (field, type->fields) {
        const Member *class = class_of(known_field(self, field));
        if ((class && class->carries) ||
            (depth && has_carrying_field(self, field->type, depth - 1)))
            return true;
    }
    return false;
}

Carriers *carriers_find(Arena *arena, const Code *code, Exprs streams) {
    Carriers *self = ARENA_NEW(arena, Carriers, 1);
    *self = (Carriers){.arena = arena,
                       .code = code,
                       .variables = ARENA_NEW(arena, Member *, code->variables.count)};
    ARRAY_EACH (stream, streams) {
        Member *class = class_of(of_value(self, *stream));
        if (class)
            class->carries = true;
    }
    ARRAY_EACH (function, code->functions)
        ARRAY_EACH (each, function->instructions)
            if (!function->is_library)
                follow(self, each);
    for (int depth = 0; depth < DEEPEST_FIELD; depth++)
        ARRAY_EACH (member, self->members)
            class_of(*member)->carries |= has_carrying_field(self, (*member)->type, 1);
    return self;
}

bool carriers_include(Carriers *self, const Expr *value) {
    const Member *class = class_of(of_value(self, value));
    return (class && class->carries) || has_carrying_field(self, value->type, 1);
}
