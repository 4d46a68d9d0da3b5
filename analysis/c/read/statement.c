/* Statements. Each expression statement, initialised declaration, controlling expression and jump
 * ends in a step. */
#include "c/read/damage.h"

#include <string.h>

static void read_statement(Reader *self, const Node *node);

static void set_place(Reader *self, const Node *node) {
    self->body.place = place_of_cursor(self, node->cursor);
}

static void emit_step(Reader *self) {
    emit(self, (Instruction){.operation = OP_STEP});
}

static void test(Reader *self, const Node *condition, int yes, int no) {
    set_place(self, condition);
    read_condition(self, condition, (Jump){yes, true}, (Jump){no, true});
}

/* Compilers differ on which loop a `break` in a loop's header means, so it has none here. */
static void read_in_header(Reader *self, const Node *node, int again, int end) {
    Body outer = self->body;
    self->body.on_break = self->body.on_continue = (Exit){0};
    self->body.is_loop_test = again;
    if (again)
        test(self, node, again, end);
    else
        read_statement(self, node);
    self->body.on_break = outer.on_break;
    self->body.on_continue = outer.on_continue;
    self->body.is_loop_test = outer.is_loop_test;
}

static Ints present_scope(const Reader *self) {
    Ints scope = self->body.scope;
    ARRAY_UNSHARE(self->arena, scope);
    return scope;
}

static bool contains(const Node *outer, const Node *inner) {
    return outer->order <= inner->order && inner->order <= outer->last;
}

/* Leaves the scopes of all objects but the first `count`. One of fixed size lives on if `label`,
 * which may be NULL, lies in its block. */
static void expire(Reader *self, int count, const Node *label) {
    for (int i = self->body.objects.count - 1; i >= count; i--) {
        Local object = self->body.objects.items[i];
        Entity *entity = object.declaration->entity;
        const Expr *variable = entity_variable(self, entity);
        if (entity->cleanup) {
            const Type *type = self->code->functions.items[entity->cleanup->index].type;
            Exprs arguments = {0};
            ARRAY_PUSH(self->arena, &arguments, lvalue_address(self, variable));
            emit_call(self,
                      expr_leaf(self->arena, EXPR_FUNCTION, type_pointer_to(self, type),
                                entity->cleanup->index),
                      arguments, &VOID_TYPE);
        }
        if (!label || !contains(object.block, label) || variable->type->size == UNKNOWN_SIZE)
            emit(self, (Instruction){.operation = OP_EXPIRE, .target = variable});
    }
}

static void leave_scope(Reader *self, const Body *outer) {
    expire(self, outer->objects.count, NULL);
    self->body.objects.count = outer->objects.count;
    self->body.scope.count = outer->scope.count;
    self->body.block = outer->block;
}

static void read_if(Reader *self, const Node *node) {
    int then = label_new(self);
    int end = label_new(self);
    int otherwise = node->children.count > 2 ? label_new(self) : end;
    test(self, node_child(node, 0), then, otherwise);
    emit_label(self, then);
    read_statement(self, node_child(node, 1));
    if (otherwise != end) {
        emit_jump(self, (Jump){end, false});
        emit_label(self, otherwise);
        read_statement(self, node_child(node, 2));
    }
    emit_label(self, end);
}

/* With `next` 0, `continue` keeps its meaning. */
static void read_body(Reader *self, const Node *body, int end, int next) {
    Body outer = self->body;
    self->body.on_break = (Exit){end, outer.objects.count};
    if (next)
        self->body.on_continue = (Exit){next, outer.objects.count};
    read_statement(self, body);
    self->body.on_break = outer.on_break;
    self->body.on_continue = outer.on_continue;
}

static void add_loop(Reader *self, const Node *node, const char *keyword, int head, int end) {
    Span extent = span_of_cursor(self, node->cursor);
    ARRAY_PUSH(self->arena, &self->body.loops,
               (CodeLoop){.keyword = keyword,
                          .span = span_of_word(self, clang_getCursorLocation(node->cursor)),
                          .extent = extent,
                          .head = head,
                          .end = end,
                          .is_spared = keyword && damage_spares(self, extent),
                          .scope = present_scope(self)});
}

/* `condition` and `step` may be NULL. */
static void read_loop(Reader *self, const Node *node, const Node *condition, const Node *step) {
    int head = label_new(self);
    int inside = label_new(self);
    int end = label_new(self);
    int next = step ? label_new(self) : head;
    emit_label(self, head);
    if (condition) {
        read_in_header(self, condition, inside, end);
    } else {
        self->body.place = place_of_word(self, node->cursor);
        emit_jump(self, (Jump){inside, true});
    }
    emit_label(self, inside);
    read_body(self, ARRAY_LAST(node->children), end, next);
    if (step) {
        emit_label(self, next);
        read_in_header(self, step, 0, 0);
    }
    emit_jump(self, (Jump){head, false});
    emit_label(self, end);
    add_loop(self, node, node->kind == CXCursor_ForStmt ? "for" : "while", head, end);
}

static void read_for(Reader *self, const Node *node) {
    Body outer = self->body;
    self->body.block = node;
    int parts = node->for_parts;
    if (parts < 0) {
        emit_unsupported(self, node, CONSTRUCT_FOR_HEADER, &VOID_TYPE);
        parts = 0;
    }
    int next = 0;
    if (parts & FOR_START)
        read_statement(self, node_child(node, next++));
    const Node *condition = parts & FOR_CONDITION ? node_child(node, next++) : NULL;
    read_loop(self, node, condition, parts & FOR_STEP ? node_child(node, next) : NULL);
    leave_scope(self, &outer);
}

static void read_do(Reader *self, const Node *node) {
    int head = label_new(self);
    int next = label_new(self);
    int end = label_new(self);
    emit_label(self, head);
    read_body(self, node_child(node, 0), end, next);
    emit_label(self, next);
    read_in_header(self, node_child(node, 1), head, end);
    emit_label(self, end);
    add_loop(self, node, "do", head, end);
}

static void find_nodes(Reader *self, Node *node, bool (*is_wanted)(const Node *),
                       bool (*is_entered)(const Node *), Nodes *found) {
    if (is_wanted(node))
        ARRAY_PUSH(self->arena, found, node);
    if (!is_entered || is_entered(node))
        ARRAY_EACH (child, node->children)
            find_nodes(self, *child, is_wanted, is_entered, found);
}

static bool is_case(const Node *node) {
    return node->kind == CXCursor_CaseStmt || node->kind == CXCursor_DefaultStmt;
}

static bool shares_cases(const Node *node) {
    return node->kind != CXCursor_SwitchStmt && clang_isStatement(node->kind);
}

/* clang has converted the constant to the type of the controlling expression, but libclang only
 * evaluates what has at most 64 bits. */
static Num case_constant(Reader *self, const Node *node) {
    Num constant = num_of(0);
    if (!cursor_constant(node->cursor, &constant) &&
        !cursor_constant(node_bare(node)->cursor, &constant))
        emit_unsupported(self, node, CONSTRUCT_WIDE_CASE, &VOID_TYPE);
    const Type *type = type_read(self, node_type(node));
    return num_sign(constant) < 0 && !type->is_signed
               ? num_add(constant, num_power_of_two(type->bits))
               : constant;
}

static void read_switch(Reader *self, const Node *node) {
    Nodes cases = {0};
    find_nodes(self, node_child(node, 1), is_case, shares_cases, &cases);
    int end = label_new(self);
    set_place(self, node_child(node, 0));
    Instruction choice = {.operation = OP_SWITCH,
                          .value = read_value(self, node_child(node, 0)),
                          .jump = {end, true}};
    if (!choice.value || !type_is_integer(choice.value->type))
        choice.value = emit_unknown(self, CONSTRUCT_ARITHMETIC, self->int_type);
    ARRAY_EACH (each, cases) {
        Node *label = *each;
        Jump jump = {label->label = label_new(self), true};
        if (label->kind == CXCursor_DefaultStmt)
            choice.jump = jump;
        else /* the children are the first value, the last one of a range, and the statement */
            ARRAY_PUSH(self->arena, &choice.cases,
                       (Case){case_constant(self, node_child(label, 0)),
                              case_constant(self, node_child(label, label->children.count - 2)),
                              jump});
    }
    emit(self, choice);
    read_body(self, node_child(node, 1), end, 0);
    emit_label(self, end);
}

/* The number that `numbers` has for the label; `count` goes up if it is new. */
static int number_of(Reader *self, Map *numbers, CXCursor label, int *count) {
    const char *name = cursor_name(self->arena, label);
    uint64_t key = hash_bytes(clang_hashCursor(label), name, strlen(name));
    int *number = map_get(numbers, key);
    if (!number) {
        ++*count;
        map_put(self->arena, numbers, key, number = ARENA_COPY(self->arena, int, count, 1));
    }
    return *number;
}

static int label_of(Reader *self, CXCursor label) {
    return number_of(self, &self->body.labels, label, &self->body.label_count);
}

static CXCursor label_named_by(Reader *self, const Node *node) {
    Cursors names = cursor_children(self->arena, node->cursor);
    return clang_getCursorReferenced(names.count ? names.items[0] : node->cursor);
}

const Expr *read_label_address(Reader *self, const Node *node) {
    int count = (int)self->label_numbers.count;
    return expr_leaf(self->arena, EXPR_LABEL, self->byte_pointer,
                     number_of(self, &self->label_numbers, label_named_by(self, node), &count));
}

static bool is_label_address(const Node *node) {
    return node->kind == CXCursor_AddrLabelExpr;
}

/* Only a label of this function whose address is taken can be meant. */
static void read_computed_goto(Reader *self, const Node *node) {
    Nodes labels = {0};
    if (self->body.entity)
        find_nodes(self, self->body.entity->tree, is_label_address, NULL, &labels);
    set_place(self, node);
    if (!labels.count || !node->children.count) {
        emit_unsupported(self, node, CONSTRUCT_STATEMENT, &VOID_TYPE);
        return;
    }
    const Expr *pointer = emit_saved(
        self, value_converted(self, read_value(self, node_child(node, 0)), self->byte_pointer));
    ARRAY_EACH (label, labels) {
        Jump there = {label_of(self, label_named_by(self, *label)), true};
        Jump next = {label_new(self), false};
        emit_branch(self,
                    value_operation(self, EXPR_EQUAL, self->int_type, pointer,
                                    read_label_address(self, *label)),
                    there, next);
        emit_label(self, next.label);
    }
    emit_primitive(self, PRIMITIVE_INVALID, &VOID_TYPE, (Exprs){0});
}

/* Any label may turn out to be the head of a loop. */
static void read_label(Reader *self, const Node *node) {
    int label = label_of(self, node->cursor);
    emit(self, (Instruction){.operation = OP_LABEL,
                             .detail = label,
                             .name = cursor_name(self->arena, node->cursor),
                             .place = place_of_word(self, node->cursor)});
    add_loop(self, node, NULL, label, label);
}

static bool is_label(const Node *node) {
    return node->kind == CXCursor_LabelStmt;
}

/* NULL if it is missing. */
static const Node *label_node(Reader *self, int label) {
    Body *body = &self->body;
    if (!body->label_nodes.count && body->entity) {
        Nodes found = {0};
        find_nodes(self, body->entity->tree, is_label, NULL, &found);
        ARRAY_EACH (each, found)
            map_put(self->arena, &body->label_nodes, (uint64_t)label_of(self, (*each)->cursor),
                    *each);
    }
    return map_get(&body->label_nodes, (uint64_t)label);
}

static bool is_in_scope(Local object, const Node *node) {
    return object.declaration->order < node->order && contains(object.block, node);
}

/* It leaves the scopes that its label does not lie in. */
static void read_goto(Reader *self, const Node *node) {
    int label = label_of(self, label_named_by(self, node));
    set_place(self, node);
    int count = self->body.objects.count;
    const Node *there = count ? label_node(self, label) : NULL;
    while (there && count && !is_in_scope(self->body.objects.items[count - 1], there))
        count--;
    expire(self, count, there);
    emit_jump(self, (Jump){label, true});
}

static void read_exit(Reader *self, const Node *node, Exit exit) {
    set_place(self, node);
    if (!exit.label) {
        emit_unsupported(self, node, CONSTRUCT_JUMP_IN_HEADER, &VOID_TYPE);
        return;
    }
    expire(self, exit.object_count, NULL);
    emit_jump(self, (Jump){exit.label, true});
}

/* A NULL value leaves the result arbitrary. */
static void emit_return(Reader *self, const Expr *value, bool is_step) {
    int index = self->code->functions.items[self->body.index].result;
    if (index != NO_INDEX) {
        const Type *type = self->code->variables.items[index].type;
        const Expr *result = expr_leaf(self->arena, EXPR_VARIABLE, type, index);
        if (value)
            emit_assignment(self, result, value);
        else
            emit(self, (Instruction){
                           .operation = OP_DECLARE, .target = result, .name = "missing result"});
    }
    bool has_cleanup = false;
    ARRAY_EACH (object, self->body.objects)
        has_cleanup |= object->declaration->entity->cleanup != NULL;
    if (has_cleanup)
        expire(self, 0, NULL);
    emit(self, (Instruction){.operation = OP_RETURN, .jump.is_step = is_step});
}

static void read_declarations(Reader *self, const Node *node) {
    bool is_step = false;
    set_place(self, node);
    ARRAY_EACH (each, node->children) {
        const Node *child = *each;
        if (child->kind == CXCursor_TypedefDecl)
            type_read_lengths(self, child, child->children.count,
                              clang_getTypedefDeclUnderlyingType(child->cursor));
        if (child->kind != CXCursor_VarDecl)
            continue;
        const Expr *variable = entity_variable(self, child->entity);
        ARRAY_PUSH(self->arena, &self->body.scope, variable->index);
        if (child->entity->is_reached)
            continue;
        if (child->entity->is_address_taken || !type_is_scalar(variable->type))
            ARRAY_PUSH(self->arena, &self->body.objects, (Local){child, self->body.block});
        if (!child->entity->cleanup && cursor_attribute(self->arena, child->cursor, "cleanup"))
            emit_unsupported(self, child, CONSTRUCT_CLEANUP, &VOID_TYPE);
        is_step |= initialise_declared(self, child);
    }
    if (is_step)
        emit_step(self);
}

/* What a label or an attribute stands before. Without OpenMP, a statement with attributes is the
 * only one of C that libclang has no name for. */
static const Node *read_prefixes(Reader *self, const Node *node) {
    while (!node->is_too_deep && node->children.count &&
           (is_case(node) || node->kind == CXCursor_LabelStmt ||
            node->kind == CXCursor_UnexposedStmt)) {
        if (node->kind == CXCursor_LabelStmt)
            read_label(self, node);
        else if (node->label)
            emit_label(self, node->label);
        node = ARRAY_LAST(node->children);
    }
    return node;
}

const Expr *read_block(Reader *self, const Node *block, bool is_used) {
    Body outer = self->body;
    self->body.block = block;
    int last = block->children.count - 1;
    while (last >= 0 && node_child(block, last)->kind == CXCursor_NullStmt)
        last--;
    const Expr *value = NULL;
    for (int i = 0; i < block->children.count; i++) {
        const Node *statement = read_prefixes(self, node_child(block, i));
        if (is_used && i == last && clang_isExpression(statement->kind))
            value = read_value(self, statement);
        else
            read_statement(self, statement);
        if (value && i == last && value->type->kind != TYPE_ARRAY)
            value = emit_saved(self, value);
    }
    if (block->is_too_deep)
        emit_unsupported(self, block, CONSTRUCT_DEEP_STATEMENT, &VOID_TYPE);
    leave_scope(self, &outer);
    if (is_used)
        self->body.place = outer.place;
    return value;
}

static void read_other(Reader *self, const Node *node) {
    set_place(self, node);
    if (clang_isExpression(node->kind))
        read_effects(self, node);
    else if (node->kind != CXCursor_NullStmt)
        emit_unsupported(self, node,
                         node->is_too_deep ? CONSTRUCT_DEEP_STATEMENT : CONSTRUCT_STATEMENT,
                         &VOID_TYPE);
    emit_step(self);
}

static void read_statement(Reader *self, const Node *node) {
    node = read_prefixes(self, node);
    switch (node->is_too_deep ? CXCursor_InvalidCode : node->kind) {
    case CXCursor_CompoundStmt:
        read_block(self, node, false);
        break;
    case CXCursor_DeclStmt:
        read_declarations(self, node);
        break;
    case CXCursor_IfStmt:
        read_if(self, node);
        break;
    case CXCursor_WhileStmt:
        read_loop(self, node, node_child(node, 0), NULL);
        break;
    case CXCursor_ForStmt:
        read_for(self, node);
        break;
    case CXCursor_DoStmt:
        read_do(self, node);
        break;
    case CXCursor_SwitchStmt:
        read_switch(self, node);
        break;
    case CXCursor_GotoStmt:
        read_goto(self, node);
        break;
    case CXCursor_IndirectGotoStmt:
        read_computed_goto(self, node);
        break;
    case CXCursor_BreakStmt:
        read_exit(self, node, self->body.on_break);
        break;
    case CXCursor_ContinueStmt:
        read_exit(self, node, self->body.on_continue);
        break;
    case CXCursor_ReturnStmt:
        set_place(self, node);
        emit_return(self, node->children.count ? read_value(self, node_child(node, 0)) : NULL,
                    true);
        break;
    case CXCursor_GCCAsmStmt:
        set_place(self, node);
        read_assembly(self, node);
        emit_step(self);
        break;
    default:
        read_other(self, node);
    }
}

void read_function(Reader *self, Entity *entity) {
    emit_begin(self, entity->index, entity);
    CXCursor declaration = entity->declaration;
    const Type *result = type_read(self, clang_getCursorResultType(declaration));
    if (result->kind != TYPE_VOID)
        self->code->functions.items[entity->index].result =
            variable_temporary(self, "tmp", result)->index;
    for (int i = 0; i < clang_Cursor_getNumArguments(declaration); i++) {
        Entity *parameter = entity_of(self, clang_Cursor_getArgument(declaration, (unsigned)i));
        int variable = entity_variable(self, parameter)->index;
        ARRAY_PUSH(self->arena, &self->code->functions.items[entity->index].parameters, variable);
        ARRAY_PUSH(self->arena, &self->body.scope, variable);
        type_read_lengths(self, parameter->tree, parameter->tree->children.count,
                          clang_getCursorType(parameter->declaration));
    }
    read_statement(self, entity->tree);
    Span whole = span_of_cursor(self, entity->tree->cursor);
    if (span_is_set(whole))
        self->body.place.span = (Span){whole.end - 1, whole.end};
    bool is_main = !strcmp(entity->name, "main") && type_is_integer(result);
    emit_return(self, is_main ? value_small(self, result, 0) : NULL, false);
    emit_finish(self);
}
