/* Lvalues: where they are, and reading and writing them. */
#include "c/read/translator.h"

#include <string.h>

enum { CLASS_POINTER = 1, CLASS_FLOATING = 2 }; /* an integer's class is its number of bits */
enum { MOST_SCALARS_COPIED = 32, DEEPEST_STORED_TERM = 100, LONGEST_NAME = 60 };

static int class_of(const Translator *self, CXType type, Scalar scalar) {
    if (!self->has_strict_aliasing)
        return 0;
    if (!scalar.bits)
        return type.kind == CXType_Float || type.kind == CXType_Double ? CLASS_FLOATING : 0;
    return scalar.is_pointer ? CLASS_POINTER : scalar.bits > 8 ? scalar.bits : 0;
}

Lvalue place_at(Translator *self, const Term *address, CXType type, const char *name) {
    Scalar scalar = type_scalar(self, type);
    Access access = {.address = address,
                     .type = scalar,
                     .type_class = class_of(self, type, scalar),
                     .name = name};
    return (Lvalue){.variable = NO_INDEX, .access = access, .type = type};
}

Lvalue place_of_entity(Translator *self, Entity *entity) {
    int variable = entity_variable(self, entity);
    CXType type = clang_getCanonicalType(clang_getCursorType(entity->declaration));
    Lvalue place = place_at(self, term_variable(self->arena, variable), type, entity->name);
    if (entity->declaration.kind == CXCursor_ParmDecl && type_is_pointer(type))
        place.access.type = self->pointer_type;
    if (!entity_is_in_memory(self, entity))
        place.variable = variable;
    self->program.variables.items[variable].type_class = place.access.type_class;
    return place;
}

static const Term *moved(Translator *self, const Term *address, int64_t bytes) {
    return term_add(self->arena, address, term_integer(self->arena, bytes));
}

/* Two fields of one name count as the same, so the number does not depend on the rest of the file.
 */
static int field_number(const Entity *field) {
    return 1 + (int)(hash_bytes(0, field->name, strlen(field->name)) % INT32_MAX);
}

Lvalue place_of_field(Translator *self, Lvalue record, CXCursor field) {
    const Entity *entity = entity_of(self, field);
    long long offset = clang_Cursor_getOffsetOfField(field);
    CXCursor owner = clang_getCursorSemanticParent(field);
    /* libclang passes over the nameless structs and unions on the way to a field. */
    bool is_direct =
        clang_equalCursors(clang_getCanonicalCursor(owner),
                           clang_getCanonicalCursor(clang_getTypeDeclaration(record.type)));
    if (!is_direct)
        offset = clang_Type_getOffsetOf(record.type, entity->name);
    const Term *address =
        offset >= 0 ? moved(self, record.access.address, offset / 8)
                    : value_approximate(self, self->pointer_type, REASON_STRUCT_LAYOUT, NULL).term;
    Lvalue place = place_at(self, address, clang_getCanonicalType(clang_getCursorType(field)),
                            arena_format(self->arena, "%s.%s", record.access.name, entity->name));
    if (clang_Cursor_isBitField(field) && place.access.type.bits) {
        int width = clang_getFieldDeclBitWidth(field);
        place.access.is_bit_field = true;
        place.access.bit_offset = (int)(offset % 8);
        place.access.type.is_unbounded &= width == place.access.type.bits;
        place.access.type.bits = width;
    }
    if (owner.kind == CXCursor_UnionDecl || !is_direct || record.is_in_union) {
        place.is_in_union = true;
        place.access.type_class = 0;
    } else if (self->has_strict_aliasing) {
        place.access.field = field_number(entity);
        int64_t size = type_size(place.type);
        bool may_go_on = size > INT32_MAX ||
                         (type_is_array(place.type) && size <= type_size(type_element(place.type)));
        place.access.field_address = place.access.is_bit_field ? NULL : address;
        place.access.field_size = may_go_on ? UNKNOWN_SIZE : (int)size;
    }
    return place;
}

/* An element of an array is part of the same field, and of the same union. */
static Lvalue within(Lvalue element, Lvalue array) {
    element.access.field = array.access.field;
    element.access.field_address = array.access.field_address;
    element.access.field_size = array.access.field_size;
    element.is_in_union = array.is_in_union;
    if (array.is_in_union)
        element.access.type_class = 0;
    return element;
}

Lvalue place_of_element(Translator *self, Lvalue array, int64_t index) {
    CXType element = type_element(array.type);
    const char *name = arena_format(self->arena, "%s[%lld]", array.access.name, (long long)index);
    const Term *address = moved(self, array.access.address, index * type_size(element));
    return within(place_at(self, address, element, name), array);
}

Value place_address(Translator *self, Lvalue place) {
    return value_of(place.access.address, self->pointer_type);
}

Value pointer_advance(Translator *self, Value pointer, CXType element, const Term *count) {
    Arena *arena = self->arena;
    pointer = value_convert(self, pointer, self->pointer_type);
    int64_t size = type_size(element);
    const Term *bytes =
        size != UNKNOWN_SIZE
            ? term_scale(arena, num_of(size), count)
            : value_approximate(self, UNLIMITED_INTEGER, REASON_VARIABLE_LENGTH, NULL).term;
    return value_of(term_add(arena, pointer.term, bytes), self->pointer_type);
}

/* The lvalue as the user wrote it, without white space. */
static const char *written(Translator *self, const Node *node) {
    Span span = span_of_cursor(self, node->cursor);
    Text name = {.arena = self->arena};
    for (int i = span.start; i < span.end && name.length <= LONGEST_NAME; i++) {
        char character = self->request->text[i];
        if (character > ' ' && character <= '~' && !strchr("`|\\\"'", character))
            text_add_bytes(&name, &character, 1);
    }
    return name.length && name.length <= LONGEST_NAME ? text_string(&name) : "memory";
}

static Lvalue pointed_to(Translator *self, const Node *pointer, const char *name) {
    Value address = value_convert(self, evaluate(self, pointer), self->pointer_type);
    return place_at(self, address.term, type_element(node_type(pointer)), name);
}

/* The place of an array or a struct, even if it is only the value of an expression. */
static Lvalue aggregate_place(Translator *self, const Node *node) {
    if (place_is_designated(node))
        return place_of(self, node);
    Value address = value_convert(self, evaluate(self, node), self->pointer_type);
    return place_at(self, address.term, node_type(node), "memory");
}

static Lvalue member_place(Translator *self, const Node *node) {
    const Node *base = node_child(node, 0);
    Lvalue record = type_is_pointer(node_type(base)) ? pointed_to(self, base, "memory")
                                                     : aggregate_place(self, base);
    CXCursor field = clang_getCursorReferenced(node->cursor);
    return place_of_field(self, record, field);
}

static Lvalue subscript_place(Translator *self, const Node *node) {
    bool is_reversed = type_is_pointer(node_type(node_child(node, 1)));
    const Node *base = node_child(node, is_reversed);
    const Node *bare = node_bare(base);
    Lvalue array = {0};
    if (type_is_array(node_type(bare)) && bare->kind != CXCursor_DeclRefExpr)
        array = aggregate_place(self, bare);
    Value pointer = array.access.address ? place_address(self, array) : evaluate(self, base);
    emit_hold(self, &pointer);
    const Term *index = value_number(self, evaluate(self, node_child(node, !is_reversed)));
    emit_release(self, 1);
    CXType type = node_type(node);
    return within(place_at(self, pointer_advance(self, pointer, type, index).term, type, NULL),
                  array);
}

static Lvalue literal_place(Translator *self, const Node *node) {
    bool is_string = node->kind == CXCursor_StringLiteral;
    CXType type = node_type(node);
    bool is_static = is_string || self->body.index == self->program.initialiser;
    int object = variable_object(self, is_string ? "string" : "literal",
                                 is_static ? NO_INDEX : self->body.index, type_size(type));
    self->program.variables.items[object].is_constant = is_string;
    Lvalue place = place_at(self, term_variable(self->arena, object), type, "literal");
    hidden_refuse_lengths(self, node, node->children.count - 1, type);
    if (!is_string)
        initialise(self, place, ARRAY_LAST(node->children));
    return place;
}

bool place_is_designated(const Node *node) {
    node = node_without_parentheses(node);
    switch (node->kind) {
    case CXCursor_DeclRefExpr:
        return node->entity->canonical.kind == CXCursor_VarDecl ||
               node->entity->canonical.kind == CXCursor_ParmDecl;
    case CXCursor_MemberRefExpr:
    case CXCursor_CompoundLiteralExpr:
        return node->children.count > 0;
    case CXCursor_ArraySubscriptExpr:
        return node->children.count == 2;
    case CXCursor_StringLiteral:
        return true;
    default:
        return node_is_unary(node, CXUnaryOperator_Deref) && node->children.count == 1;
    }
}

Lvalue place_of(Translator *self, const Node *node) {
    node = node_without_parentheses(node);
    if (!place_is_designated(node)) {
        emit_unsupported(self, node, CONSTRUCT_EXPRESSION);
        return place_at(self, term_integer(self->arena, 0), node_type(node), "memory");
    }
    if (node->kind == CXCursor_DeclRefExpr) {
        hidden_refuse_alias(self, node);
        return place_of_entity(self, node->entity);
    }
    if (node->kind == CXCursor_StringLiteral || node->kind == CXCursor_CompoundLiteralExpr)
        return literal_place(self, node);
    Lvalue place = node->kind == CXCursor_MemberRefExpr ? member_place(self, node)
                   : node->kind == CXCursor_ArraySubscriptExpr
                       ? subscript_place(self, node)
                       : pointed_to(self, node_child(node, 0), NULL);
    place.type = node_type(node);
    place.access.name = written(self, node);
    return place;
}

Value place_read(Translator *self, Lvalue *place) {
    Scalar type = place->access.type;
    if (place->type.kind == CXType_Record && type_is_volatile(place->type))
        return value_approximate(self, self->pointer_type, REASON_VOLATILE_STRUCT, NULL);
    if (!type.bits)
        return type_is_aggregate(place->type) ? place_address(self, *place) : (Value){0};
    if (type_is_volatile(place->type) && !type_is_array(place->type) && !self->body.is_atom)
        return value_input(self, INPUT_VOLATILE, type, place->access.name);
    if (place->variable != NO_INDEX)
        return value_of(emit_current_value(self, place->variable), type);
    if (self->body.pending.stores.count) {
        Value address = place_address(self, *place);
        emit_hold(self, &address);
        emit_flush(self, false);
        emit_release(self, 1);
        place->access.address = address.term;
    }
    Input read = {.kind = INPUT_READ, .type = type, .access = place->access};
    read.access.condition = self->body.path;
    return value_of(emit_input(self, read), type);
}

void place_fill(Translator *self, StoreKind kind, const Term *address, const Reason *reason) {
    emit_store(self, (Store){.kind = kind,
                             .access = {.address = address},
                             .length = UNKNOWN_SIZE,
                             .reason = reason});
}

static void write_unknown(Translator *self, Lvalue place, const Reason *reason) {
    int64_t size = type_size(place.type);
    if (place.type.kind == CXType_Record)
        place.access.field = 0; /* it covers the fields within */
    emit_store(self, (Store){.kind = STORE_UNKNOWN,
                             .access = place.access,
                             .length = size <= INT32_MAX ? (int)size : UNKNOWN_SIZE,
                             .reason = reason});
}

typedef ARRAY(Lvalue) Places;

/* Some of the scalars in `place`: they are the same ones for each place of its type. */
static void find_scalars(Translator *self, Lvalue place, Places *found) {
    if (found->count == MOST_SCALARS_COPIED || type_is_volatile(place.type))
        return;
    if (place.access.type.bits) {
        ARRAY_PUSH(self->arena, found, place);
    } else if (place.type.kind == CXType_ConstantArray) {
        long long count = clang_getArraySize(place.type);
        for (int i = 0; count <= MOST_SCALARS_COPIED && i < count; i++)
            find_scalars(self, place_of_element(self, place, i), found);
    } else if (clang_getTypeDeclaration(place.type).kind == CXCursor_StructDecl) {
        Cursors fields = type_fields(self->arena, place.type);
        ARRAY_EACH (field, fields)
            find_scalars(self, place_of_field(self, place, *field), found);
    }
}

static Value copy_record(Translator *self, Lvalue target, Value source) {
    Value address = place_address(self, target);
    if (self->body.pending.stores.count) {
        emit_hold(self, &address);
        emit_hold(self, &source);
        emit_flush(self, false);
        emit_release(self, 2);
        target.access.address = address.term;
    }
    Places from = {0};
    Places to = {0};
    find_scalars(self, place_at(self, source.term, target.type, "memory"), &from);
    find_scalars(self, target, &to);
    Value *values = ARENA_NEW(self->arena, Value, from.count);
    for (int i = 0; i < from.count; i++)
        values[i] = place_read(self, &from.items[i]);
    write_unknown(self, target, reason_new(self->arena, REASON_PARTIAL_COPY, NULL));
    for (int i = 0; i < to.count; i++)
        place_write(self, to.items[i], values[i]);
    return address;
}

Value place_write(Translator *self, Lvalue place, Value value) {
    Scalar type = place.access.type;
    if (place.type.kind == CXType_Record && value.term)
        return copy_record(self, place, value);
    if (!type.bits) {
        write_unknown(self, place, reason_new(self->arena, REASON_FLOATING_POINT, NULL));
        return (Value){0};
    }
    /* A bit-field of one bit keeps the lowest bit, where a _Bool tests for zero. */
    if (place.access.is_bit_field && type.bits == 1 && !type.is_signed) {
        value = value_convert(self, value, type_scalar(self, place.type));
        value = bits_combine(self, CXBinaryOperator_And, value,
                             value_constant(self, num_of(1), value.type));
    }
    value = value_convert(self, value, type);
    const Term *number = value_number(self, value);
    if (place.variable != NO_INDEX)
        emit_assignment(self, place.variable, number);
    else
        emit_store(self, (Store){.kind = STORE_VALUE, .access = place.access, .value = number});
    if (number->depth > DEEPEST_STORED_TERM) {
        emit_hold(self, &value);
        emit_flush(self, false);
        emit_release(self, 1);
    }
    return value;
}
