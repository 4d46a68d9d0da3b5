/* Calls. */
#include "base/words.h"
#include "c/read/library.h"

#include <string.h>

const char *signature_of(Translator *self, CXType function) {
    Text text = {.arena = self->arena};
    for (int i = -1; i < clang_getNumArgTypes(function); i++) {
        CXType type = clang_getCanonicalType(i < 0 ? clang_getResultType(function)
                                                   : clang_getArgType(function, (unsigned)i));
        Scalar scalar = type_is_pointer(type) ? self->pointer_type : type_scalar(self, type);
        text_format(&text, "%c%d",
                    scalar.is_pointer  ? 'p'
                    : scalar.is_signed ? 's'
                                       : 'u',
                    scalar.bits);
    }
    return text_string(&text);
}

static bool never_returns(Translator *self, const Entity *callee) {
    if (callee->tree || !strncmp(callee->name, "__VERIFIER_", strlen("__VERIFIER_")))
        return false;
    static const char mark[] = "__attribute__((noreturn))";
    CXType type = clang_getCanonicalType(clang_getCursorType(callee->declaration));
    const char *spelling = string_take(self->arena, clang_getTypeSpelling(type));
    size_t length = strlen(spelling);
    return (length >= strlen(mark) && !strcmp(spelling + length - strlen(mark), mark)) ||
           entity_has_attribute(self, callee, "_Noreturn") ||
           entity_has_attribute(self, callee, "noreturn");
}

/* A call without a prototype leaves its arguments unconverted. */
static Value as_parameter(Translator *self, const Entity *callee, int index, Value value) {
    if (!callee || !callee->tree || index >= clang_Cursor_getNumArguments(callee->declaration))
        return value;
    CXCursor parameter = clang_Cursor_getArgument(callee->declaration, (unsigned)index);
    CXType type = clang_getCanonicalType(clang_getCursorType(parameter));
    if (type.kind == CXType_Record)
        return value;
    return value_convert(self, value,
                         type_is_pointer(type) ? self->pointer_type : type_scalar(self, type));
}

static bool is_function_before_casts(const Node *node) {
    node = node_bare(node);
    CXType type = node_type(node);
    return (type_is_pointer(type) && type_is_function(type_element(type))) ||
           (node->kind == CXCursor_CStyleCastExpr &&
            is_function_before_casts(ARRAY_LAST(node->children)));
}

static Argument argument_of(Translator *self, const Node *node, Value value) {
    CXType type = node_type(node);
    if (type.kind == CXType_Record)
        return (Argument){.value = term_integer(self->arena, 0),
                          .is_deep = type_may_hold_pointers(self->arena, type)};
    if (!value.term)
        return (Argument){.value = term_integer(self->arena, 0)};
    Argument argument = {.value = value_number(self, value), .type = value.type};
    bool is_null = value_is_constant(value) && num_is_zero(value.low);
    if (!type_is_pointer(type) || is_null)
        return argument;
    CXType original = node_type(node_bare(node));
    CXType element = type_element(type_is_pointer(original) ? original : type);
    int64_t length = type_size(type_is_array(original) ? original : element);
    argument.length = length <= INT32_MAX ? (int)length : UNKNOWN_SIZE;
    argument.is_read_only = type_is_constant(type_element(type));
    argument.is_callback = is_function_before_casts(node);
    argument.is_deep = type_may_hold_pointers(self->arena, element);
    return argument;
}

/* The variable that receives a scalar result, named after the call. */
static int result_variable(Translator *self, const Entity *callee, Scalar type) {
    if (!type.bits)
        return NO_INDEX;
    int variable = variable_temporary(self, type);
    if (callee)
        self->program.variables.items[variable].name =
            arena_format(self->arena, "%s()", callee->name);
    return variable;
}

static Value returned_record(Translator *self, CXType type) {
    int object = variable_object(self, "result", self->body.index, type_size(type));
    const Term *address = term_variable(self->arena, object);
    place_fill(self, STORE_UNKNOWN, address, reason_new(self->arena, REASON_STRUCT_RESULT, NULL));
    return value_of(address, self->pointer_type);
}

/* `values` has the pointer to the function, then the arguments; all are held. */
static Value emit_call(Translator *self, const Node *node, const Entity *callee, Value *values) {
    int count = node->children.count;
    emit_before_call(self, count);
    emit_release(self, count);
    Scalar type = type_scalar(self, node_type(node));
    Call *call = ARENA_NEW(self->arena, Call, 1);
    call->callee = callee ? callee->index : NO_INDEX;
    call->result = result_variable(self, callee, type);
    if (!callee) {
        call->pointer = value_number(self, values[0]);
        CXType function = type_element(node_type(node_child(node, 0)));
        call->signature = signature_of(self, function);
        /* Such a type is compatible with many signatures. */
        self->program.casts_functions |= function.kind == CXType_FunctionNoProto;
    }
    for (int i = 1; i < count; i++)
        ARRAY_PUSH(self->arena, &call->arguments,
                   argument_of(self, node_child(node, i), values[i]));
    self->body.pending.call = call;
    emit_flush(self, false);
    if (callee && never_returns(self, callee)) {
        self->program.functions.items[callee->index].ends_program = true;
        emit_jump(self, (Target){LOCATION_PROGRAM_END, true});
    }
    if (call->result != NO_INDEX)
        return value_of(term_variable(self->arena, call->result), type);
    return node_type(node).kind == CXType_Record ? returned_record(self, node_type(node))
                                                 : (Value){0};
}

Value evaluate_call(Translator *self, const Node *node) {
    const Entity *callee = entity_called(node);
    Num constant;
    if (callee && callee->library && callee->library->kind == LIBRARY_UNEVALUATED) {
        if (cursor_constant(node->cursor, &constant))
            return value_constant(self, constant, type_scalar(self, node_type(node)));
        return library_call(self, node, callee, NULL);
    }
    int count = node->children.count;
    Value *values = ARENA_NEW(self->arena, Value, count);
    evaluate_check_order(self, node);
    for (int i = 0; i < count; i++) {
        if (i > 0)
            values[i] = as_parameter(self, callee, i - 1, evaluate(self, node_child(node, i)));
        else if (!callee)
            values[i] = evaluate(self, node_child(node, i));
        emit_hold(self, &values[i]);
    }

    if (!callee || !callee->library)
        return emit_call(self, node, callee, values);
    emit_release(self, count);
    return library_call(self, node, callee, values + 1);
}
