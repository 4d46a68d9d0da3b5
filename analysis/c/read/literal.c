/* Constants: numbers, strings, sizes and offsets. */
#include "c/read/reader.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

/* libclang rounds to a double, so a longer literal is read from its text. */
static const Expr *read_floating(Reader *self, const Node *node, const Type *type) {
    if (node->kind == CXCursor_FloatingLiteral && type->bits > DBL_MANT_DIG) {
        Strings words = node_tokens(self->arena, node, 1);
        if (type->bits == LDBL_MANT_DIG && words.count && !strchr(words.items[0], '\''))
            return expr_float(self->arena, type, strtold(words.items[0], NULL));
        return emit_unknown(self, CONSTRUCT_ARITHMETIC, type);
    }
    CXEvalResult result = clang_Cursor_Evaluate(node->cursor);
    if (!result)
        return NULL;
    bool is_floating = clang_EvalResult_getKind(result) == CXEval_Float;
    double value = clang_EvalResult_getAsDouble(result);
    clang_EvalResult_dispose(result);
    if (is_floating && type->bits && (type->bits <= DBL_MANT_DIG || !(value - value == 0)))
        return expr_float(self->arena, type, value);
    return is_floating ? emit_unknown(self, CONSTRUCT_ARITHMETIC, type) : NULL;
}

const Expr *read_constant(Reader *self, const Node *node) {
    const Type *type = type_read(self, node_type(node));
    Num value;
    if (type->kind == TYPE_FLOAT)
        return read_floating(self, node, type);
    return type_is_integer(type) && cursor_constant(node->cursor, &value)
               ? expr_integer(self->arena, type, value)
               : NULL;
}

static uint32_t read_digits(const char **at, int base, int most) {
    char digits[9] = "";
    strncat(digits, *at, (size_t)most);
    char *end;
    unsigned long value = strtoul(digits, &end, base);
    *at += end - digits;
    return (uint32_t)value;
}

/* `at` follows a backslash. */
static uint32_t read_escape(const char **at) {
    static const char letters[] = "abfnrtv";
    static const char meanings[] = "\a\b\f\n\r\t\v";
    char first = **at;
    if (first >= '0' && first <= '7')
        return read_digits(at, 8, 3);
    ++*at;
    if (first == 'x' || first == 'U' || first == 'u')
        return read_digits(at, 16, first == 'u' ? 4 : 8);
    const char *letter = strchr(letters, first);
    return (unsigned char)(letter ? meanings[letter - letters] : first);
}

static void add_unit(const Reader *self, Text *bytes, uint32_t unit, int size) {
    for (int i = 0; i < size; i++) {
        char byte = (char)(unit >> 8 * (self->code->platform.is_big_endian ? size - 1 - i : i));
        text_add_bytes(bytes, &byte, 1);
    }
}

/* libclang spells the whole literal anew, as StringLiteral::outputString does: a prefix, then
 * printable ASCII and escapes in quotes, which `""` may interrupt. A pair of surrogates has become
 * one character. */
static Text string_bytes(const Reader *self, const char *spelling, int unit_size) {
    enum { FIRST_PAIRED = 0x10000, HIGH_SURROGATE = 0xd800, LOW_SURROGATE = 0xdc00, HALF = 10 };
    Text bytes = {.arena = self->arena};
    for (const char *at = spelling + strcspn(spelling, "\""); *at;) {
        uint32_t unit = (unsigned char)*at++;
        if (unit == '"')
            continue;
        if (unit == '\\' && *at)
            unit = read_escape(&at);
        if (unit_size == 2 && unit >= FIRST_PAIRED) {
            add_unit(self, &bytes, HIGH_SURROGATE + ((unit - FIRST_PAIRED) >> HALF), unit_size);
            unit = LOW_SURROGATE + unit % (1 << HALF);
        }
        add_unit(self, &bytes, unit, unit_size);
    }
    add_unit(self, &bytes, 0, unit_size);
    return bytes;
}

static const Expr *string_object(Reader *self, Type type, const char *bytes) {
    type.count = type.size / type.target->size;
    const Expr *object =
        variable_temporary(self, "string", ARENA_COPY(self->arena, Type, &type, 1));
    CodeVariable *variable = &self->code->variables.items[object->index];
    variable->function = NO_INDEX;
    variable->is_const = true;
    variable->bytes = bytes;
    return object;
}

const Expr *string_of(Reader *self, const char *text) {
    Type type = {.kind = TYPE_ARRAY,
                 .size = (int64_t)strlen(text) + 1,
                 .alignment = 1,
                 .target = self->byte_pointer->target};
    return string_object(self, type, text);
}

/* A literal that initialises an array has that array's type, which may be shorter or longer. */
const Expr *read_string(Reader *self, const Node *node) {
    Type type = *type_read(self, node_type(node));
    if (type.kind != TYPE_ARRAY || type.target->kind != TYPE_INTEGER)
        return emit_unsupported(self, node, CONSTRUCT_EXPRESSION, self->byte_pointer);
    int unit_size = (int)type.target->size;
    Text bytes = string_bytes(self, cursor_name(self->arena, node->cursor), unit_size);
    if (type.size == UNKNOWN_SIZE || type.size > bytes.length)
        type.size = bytes.length;
    return string_object(self, type, bytes.bytes);
}

/* libclang lists the lengths of a type name once more after the others. */
static Node without_repeats(Reader *self, const Node *node) {
    Node copy = *node;
    copy.children.count = copy.children.capacity = 0;
    ARRAY_EACH (child, node->children) {
        bool is_new = true;
        ARRAY_EACH (earlier, copy.children)
            is_new &= !node_is_same(*earlier, *child);
        if (is_new)
            ARRAY_PUSH(self->arena, &copy.children, *child);
    }
    return copy;
}

/* Only the size of an array of variable length is no constant. */
const Expr *read_size(Reader *self, const Node *node) {
    const Expr *constant = read_constant(self, node);
    if (constant)
        return constant;
    CXType named = node_measured_type(node);
    if (clang_getCanonicalType(named).kind == CXType_VariableArray) {
        Node lengths = without_repeats(self, node);
        type_read_lengths(self, &lengths, lengths.children.count, named);
        return type_size_of(self, type_read(self, named));
    }
    const Node *last = node->children.count ? ARRAY_LAST(node->children) : NULL;
    if (named.kind == CXType_Invalid && last && node_type(last).kind == CXType_VariableArray)
        return type_size_of(self, read_lvalue(self, last)->type);
    return emit_unsupported(self, node, CONSTRUCT_VARIABLE_LENGTH, self->size_type);
}

/* The children are the fields and the indices, after the operand of a `typeof`. */
const Expr *read_offset(Reader *self, const Node *node) {
    const Expr *constant = read_constant(self, node);
    if (constant)
        return constant;
    const Expr *part = NULL;
    ARRAY_EACH (child, node->children) {
        if ((*child)->kind == CXCursor_MemberRef) {
            CXCursor field = clang_getCursorReferenced((*child)->cursor);
            const Type *record =
                type_read(self, clang_getCursorType(clang_getCursorSemanticParent(field)));
            if (!part)
                part = expr_dereference(self->arena,
                                        value_small(self, type_pointer_to(self, record), 0));
            Ints path = record_path(self, part->type, field);
            ARRAY_EACH (number, path)
                part = expr_member(self->arena, part, *number);
        } else if (part && part->type->kind == TYPE_ARRAY) {
            part = lvalue_element(self, part, emit_saved(self, read_value(self, *child)));
        }
    }
    return part ? expr_convert(self->arena, lvalue_address(self, part), self->size_type)
                : emit_unsupported(self, node, CONSTRUCT_EXPRESSION, self->size_type);
}
