/* Statements. Each expression statement, initialised declaration, controlling expression and jump
 * ends in an edge that is a step. */
#include "c/read/translator.h"

#include <string.h>

static void set_span(Translator *self, const Node *node) {
    self->body.span = span_of_cursor(self, node->cursor);
}

static void test(Translator *self, const Node *condition, int yes, int no) {
    set_span(self, condition);
    evaluate_condition(self, condition, (Target){yes, true}, (Target){no, true});
}

/* Returns whether the loop can go on. */
static bool test_loop(Translator *self, const Node *condition, int again, int end) {
    const Function *function = &self->body.function;
    int first = function->edges.count;
    Exits outer = self->body.exits;
    self->body.exits = (Exits){0};
    test(self, condition, again, end);
    self->body.exits = outer;
    bool goes_on = false;
    for (int i = first; i < function->edges.count; i++) {
        function->edges.items[i].is_loop_test = true;
        goes_on |= function->edges.items[i].to == again;
    }
    return goes_on;
}

static void declare(Translator *self, Entity *entity) {
    ARRAY_PUSH(self->arena, &self->body.scope, entity_variable(self, entity));
}

static Ints present_scope(const Translator *self) {
    Ints scope = self->body.scope;
    ARRAY_UNSHARE(self->arena, scope);
    return scope;
}

static int pinned_location(Translator *self) {
    int location = emit_location(self);
    self->body.drafts.items[location].is_pinned = true;
    return location;
}

static void translate_if(Translator *self, const Node *node) {
    int then = emit_location(self);
    int end = emit_location(self);
    int otherwise = node->children.count > 2 ? emit_location(self) : end;
    test(self, node_child(node, 0), then, otherwise);
    emit_resume(self, then);
    translate_statement(self, node_child(node, 1));
    if (otherwise != end) {
        emit_join(self, end);
        emit_resume(self, otherwise);
        translate_statement(self, node_child(node, 2));
    }
    emit_enter(self, end);
}

static void translate_body(Translator *self, const Node *body, Exits exits) {
    Exits outer = self->body.exits;
    self->body.exits = exits;
    translate_statement(self, body);
    self->body.exits = outer;
}

static Span keyword_of(const Translator *self, const Node *node) {
    return span_of_word(self, clang_getCursorLocation(node->cursor));
}

static int begin_loop(Translator *self) {
    int head = pinned_location(self);
    emit_enter(self, head);
    return head;
}

static void end_loop(Translator *self, const Node *node, const char *keyword, int head, int end) {
    Body *body = &self->body;
    Span span = keyword_of(self, node);
    body->function.locations.items[head] =
        (Location){.name = keyword, .span = span, .is_loop_head = true};
    DraftLoop loop = {
        LOOP_STATEMENT,     span, span_of_cursor(self, node->cursor), head, body->position + 1,
        present_scope(self)};
    ARRAY_PUSH(self->arena, &body->loops, loop);
    emit_resume(self, end);
}

/* `condition` and `step` may be NULL. */
static void translate_loop(Translator *self, const Node *node, const Node *condition,
                           const Node *step) {
    int head = begin_loop(self);
    int inside = emit_location(self);
    int end = emit_location(self);
    int next = step ? emit_location(self) : head;
    if (condition) {
        test_loop(self, condition, inside, end);
    } else {
        self->body.span = keyword_of(self, node);
        emit_jump(self, (Target){inside, true});
    }
    emit_resume(self, inside);
    translate_body(self, ARRAY_LAST(node->children), (Exits){end, next});
    if (step) {
        emit_enter(self, next);
        translate_body(self, step, (Exits){0});
    }
    emit_join(self, head);
    end_loop(self, node, node->kind == CXCursor_ForStmt ? "for" : "while", head, end);
}

static void translate_for(Translator *self, const Node *node) {
    int parts = node->for_parts;
    if (parts < 0) {
        emit_unsupported(self, node, CONSTRUCT_FOR_HEADER);
        parts = 0;
    }
    int next = 0;
    if (parts & FOR_START)
        translate_statement(self, node_child(node, next++));
    const Node *condition = parts & FOR_CONDITION ? node_child(node, next++) : NULL;
    translate_loop(self, node, condition, parts & FOR_STEP ? node_child(node, next) : NULL);
}

static void translate_do(Translator *self, const Node *node) {
    const Node *condition = node_child(node, 1);
    int head = begin_loop(self);
    int next = emit_location(self);
    int end = emit_location(self);
    translate_body(self, node_child(node, 0), (Exits){end, next});
    emit_enter(self, next);
    if (test_loop(self, condition, head, end))
        end_loop(self, node, "do", head, end);
    else /* do { ... } while (0) is no loop */
        emit_resume(self, end);
}

static void find_cases(Translator *self, Node *node, Nodes *found) {
    if (node->kind == CXCursor_CaseStmt || node->kind == CXCursor_DefaultStmt)
        ARRAY_PUSH(self->arena, found, node);
    if (node->kind != CXCursor_SwitchStmt && clang_isStatement(node->kind))
        ARRAY_EACH (child, node->children)
            find_cases(self, *child, found);
}

static const Term *case_constant(Translator *self, const Node *node, Scalar type) {
    Num constant = num_of(0);
    if (!cursor_constant(node->cursor, &constant))
        emit_unsupported(self, node, CONSTRUCT_WIDE_CASE);
    Value value = value_constant(self, constant, type_scalar(self, node_type(node)));
    return value_number(self, value_convert(self, value, type));
}

static const Term *case_matches(Translator *self, const Node *label, Value value) {
    Arena *arena = self->arena;
    const Term *first = case_constant(self, node_child(label, 0), value.type);
    if (label->children.count == 2)
        return term_equal(arena, value.term, first);
    const Term *last = case_constant(self, node_child(label, 1), value.type);
    return term_and(arena, term_at_most(arena, first, value.term),
                    term_at_most(arena, value.term, last));
}

static void translate_switch(Translator *self, const Node *node) {
    Nodes cases = {0};
    find_cases(self, node_child(node, 1), &cases);
    int end = emit_location(self);
    int otherwise = end;
    set_span(self, node_child(node, 0));
    Value value = evaluate(self, node_child(node, 0));
    value.term = value_number(self, value);
    Terms misses = {0};
    ARRAY_EACH (label, cases) {
        (*label)->location = emit_location(self);
        if ((*label)->kind == CXCursor_DefaultStmt) {
            otherwise = (*label)->location;
        } else {
            const Term *matches = case_matches(self, *label, value);
            emit_case(self, matches, (Target){(*label)->location, true});
            ARRAY_PUSH(self->arena, &misses, term_not(self->arena, matches));
        }
    }
    emit_case(self, term_all(self->arena, misses), (Target){otherwise, true});
    emit_end_cases(self);
    self->body.has_jumps = true;
    translate_body(self, node_child(node, 1), (Exits){end, self->body.exits.on_continue});
    emit_enter(self, end);
}

static int label_location(Translator *self, CXCursor label) {
    const char *name = cursor_name(self->arena, label);
    uint64_t key = hash_bytes(clang_hashCursor(label), name, strlen(name));
    int *location = map_get(&self->body.labels, key);
    if (!location) {
        location = ARENA_NEW(self->arena, int, 1);
        *location = pinned_location(self);
        self->body.function.locations.items[*location].name = name;
        map_put(self->arena, &self->body.labels, key, location);
    }
    return *location;
}

/* Any label may turn out to be the head of a loop. */
static void translate_label(Translator *self, const Node *node) {
    int location = label_location(self, node->cursor);
    Span span = keyword_of(self, node);
    emit_enter(self, location);
    self->body.function.locations.items[location].span = span;
    ARRAY_PUSH(
        self->arena, &self->body.loops,
        (DraftLoop){
            .kind = LOOP_GOTO, .span = span, .head = location, .scope = present_scope(self)});
    translate_statement(self, node_child(node, 0));
}

static void jump(Translator *self, const Node *node, int location) {
    set_span(self, node);
    if (location == LOCATION_ENTRY) /* compilers differ on which loop is meant */
        emit_unsupported(self, node, CONSTRUCT_JUMP_IN_HEADER);
    else
        emit_jump(self, (Target){location, true});
}

static void deliver(Translator *self, Value value) {
    int result = self->body.function.result;
    if (result == NO_INDEX)
        return;
    Scalar type = self->program.variables.items[result].type;
    emit_assignment(self, result, value_number(self, value_convert(self, value, type)));
}

static void deliver_nothing(Translator *self) {
    int result = self->body.function.result;
    if (result != NO_INDEX)
        deliver(self, value_input(self, INPUT_UNINITIALISED,
                                  self->program.variables.items[result].type, "missing result"));
}

static void translate_return(Translator *self, const Node *node) {
    set_span(self, node);
    if (node->children.count)
        deliver(self, evaluate(self, node_child(node, 0)));
    else
        deliver_nothing(self);
    jump(self, node, LOCATION_RETURN);
}

static void translate_declarations(Translator *self, const Node *node) {
    bool is_step = false;
    set_span(self, node);
    ARRAY_EACH (child, node->children) {
        if ((*child)->kind == CXCursor_TypedefDecl)
            hidden_refuse_lengths(self, *child, (*child)->children.count, node_type(*child));
        if ((*child)->kind != CXCursor_VarDecl)
            continue;
        declare(self, (*child)->entity);
        if ((*child)->entity->is_reached)
            continue;
        if (cursor_has_attribute(self->arena, (*child)->cursor, "cleanup"))
            emit_unsupported(self, *child, CONSTRUCT_CLEANUP);
        is_step |= initialise_declared(self, *child);
    }
    if (is_step)
        emit_flush(self, true);
}

/* Assembly may write its operands, and whatever a function without a body may. */
static void translate_assembly(Translator *self, const Node *node) {
    set_span(self, node);
    if (self->body.entity && syntax_has_asm_goto(self->arena, self->body.entity->declaration))
        emit_unsupported(self, node, CONSTRUCT_ASSEMBLY_GOTO);
    ARRAY_EACH (operand, node->children) {
        if (!place_is_designated(*operand)) {
            emit_escape(self, evaluate(self, *operand));
            continue;
        }
        Lvalue place = place_of(self, *operand);
        if (place.access.type.is_pointer)
            emit_escape(self, place_read(self, &place));
        place_write(self, place, value_approximate(self, place.access.type, REASON_ASSEMBLY, NULL));
    }
    emit_before_call(self, 0);
    Call call = {.callee = self->assembly, .result = NO_INDEX};
    self->body.pending.call = ARENA_COPY(self->arena, Call, &call, 1);
    emit_flush(self, false);
    emit_flush(self, true);
}

static void translate_other(Translator *self, const Node *node) {
    if (clang_isExpression(node->kind) || node->kind == CXCursor_NullStmt) {
        set_span(self, node);
        if (node->kind != CXCursor_NullStmt)
            evaluate(self, node);
        emit_flush(self, true);
    } else if (node->kind == CXCursor_UnexposedStmt && node->children.count == 1) {
        translate_statement(self, node_child(node, 0)); /* it has an attribute */
    } else {
        emit_unsupported(self, node, CONSTRUCT_STATEMENT);
    }
}

void translate_statement(Translator *self, const Node *node) {
    if (node->is_too_deep) {
        emit_unsupported(self, node, CONSTRUCT_DEEP_STATEMENT);
        return;
    }
    int outer_scope = self->body.scope.count;
    switch (node->kind) {
    case CXCursor_CompoundStmt:
        ARRAY_EACH (child, node->children)
            translate_statement(self, *child);
        break;
    case CXCursor_DeclStmt:
        translate_declarations(self, node);
        break;
    case CXCursor_IfStmt:
        translate_if(self, node);
        break;
    case CXCursor_WhileStmt:
        translate_loop(self, node, node_child(node, 0), NULL);
        break;
    case CXCursor_ForStmt:
        translate_for(self, node);
        break;
    case CXCursor_DoStmt:
        translate_do(self, node);
        break;
    case CXCursor_SwitchStmt:
        translate_switch(self, node);
        break;
    case CXCursor_CaseStmt:
    case CXCursor_DefaultStmt:
        if (node->location)
            emit_enter(self, node->location);
        translate_statement(self, ARRAY_LAST(node->children));
        break;
    case CXCursor_LabelStmt:
        translate_label(self, node);
        break;
    case CXCursor_GotoStmt:
        self->body.has_jumps = true;
        jump(self, node, label_location(self, clang_getCursorReferenced(node->cursor)));
        break;
    case CXCursor_BreakStmt:
        jump(self, node, self->body.exits.on_break);
        break;
    case CXCursor_ContinueStmt:
        jump(self, node, self->body.exits.on_continue);
        break;
    case CXCursor_ReturnStmt:
        translate_return(self, node);
        break;
    case CXCursor_GCCAsmStmt:
        translate_assembly(self, node);
        break;
    default:
        translate_other(self, node);
    }
    if (node->kind == CXCursor_CompoundStmt || node->kind == CXCursor_ForStmt)
        self->body.scope.count = outer_scope;
}

/* A parameter that lives in memory is passed in a variable, and then stored. */
static void receive_parameter(Translator *self, CXCursor declaration) {
    Entity *entity = entity_of(self, declaration);
    Lvalue place = place_of_entity(self, entity);
    declare(self, entity);
    if (entity->tree)
        hidden_refuse_lengths(self, entity->tree, entity->tree->children.count, place.type);
    Scalar type = place.access.type;
    int variable = place.variable;
    if (variable == NO_INDEX && type.bits) {
        variable = variable_temporary(self, type);
        self->program.variables.items[variable].name = place.access.name;
        place_write(self, place, value_of(term_variable(self->arena, variable), type));
    } else if (variable == NO_INDEX) {
        place_fill(self, STORE_UNKNOWN, place.access.address,
                   reason_new(self->arena, REASON_STRUCT_ARGUMENT, NULL));
    }
    ARRAY_PUSH(self->arena, &self->body.function.parameters, variable);
}

/* A jump may pass over declarations; their variables do not keep the values of an earlier call. */
static void forget_locals(Translator *self, int first) {
    for (int i = first; i < self->program.variables.count; i++) {
        ProgramVariable local = self->program.variables.items[i];
        if (local.function == self->body.index && !local.is_temporary)
            emit_assignment(self, i,
                            value_input(self, INPUT_UNINITIALISED, local.type, local.name).term);
    }
}

void translate_function(Translator *self, Entity *entity) {
    emit_begin_function(self, entity->index);
    Body *body = &self->body;
    body->entity = entity;
    CXCursor declaration = entity->declaration;
    Scalar result =
        type_scalar(self, clang_getCanonicalType(clang_getCursorResultType(declaration)));
    if (result.bits)
        body->function.result = variable_temporary(self, result);
    int start = emit_location(self);
    body->span = body->function.span;
    emit_resume(self, start);
    for (int i = 0; i < clang_Cursor_getNumArguments(declaration); i++)
        receive_parameter(self, clang_Cursor_getArgument(declaration, (unsigned)i));
    int first_local = self->program.variables.count;
    translate_statement(self, entity->tree);
    Span whole = span_of_cursor(self, entity->tree->cursor);
    body->span = span_is_set(whole) ? (Span){whole.end - 1, whole.end} : whole;
    deliver_nothing(self);
    emit_join(self, LOCATION_RETURN);

    body->here = LOCATION_ENTRY;
    body->span = body->function.span;
    if (body->has_jumps)
        forget_locals(self, first_local);
    emit_jump(self, (Target){start, false});
    finish_function(self);
}
