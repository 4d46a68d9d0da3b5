/* What the translation needs to know of C's types. All of them are without typedefs. */
#include "c/read/translator.h"

Scalar type_scalar(const Translator *self, CXType type) {
    Scalar scalar = {0};
    switch (type.kind) {
    case CXType_Bool:
        return (Scalar){.bits = 1};
    case CXType_Pointer:
        return self->pointer_type;
    case CXType_Atomic:
        return type_scalar(self, clang_getCanonicalType(clang_Type_getValueType(type)));
    case CXType_Enum: {
        CXType integer = clang_getEnumDeclIntegerType(clang_getTypeDeclaration(type));
        return type_scalar(self, clang_getCanonicalType(integer));
    }
    case CXType_Int:
    case CXType_Long:
    case CXType_LongLong:
    case CXType_Int128:
        scalar.is_unbounded = !self->request->signed_wraps;
        scalar.is_signed = true;
        break;
    case CXType_Char_S:
    case CXType_SChar:
    case CXType_Short:
        scalar.is_signed = true;
        break;
    case CXType_Char_U:
    case CXType_UChar:
    case CXType_UShort:
    case CXType_UInt:
    case CXType_ULong:
    case CXType_ULongLong:
    case CXType_UInt128:
        break;
    default:
        return scalar;
    }
    scalar.bits = 8 * (int)clang_Type_getSizeOf(type);
    return scalar;
}

Scalar type_promoted(const Translator *self, Scalar type) {
    int int_bits = self->int_type.bits;
    bool fits_int = type.bits < int_bits || (type.bits == int_bits && type.is_signed);
    return type.bits && !type.is_pointer && fits_int ? self->int_type : type;
}

bool type_is_array(CXType type) {
    return type.kind == CXType_ConstantArray || type.kind == CXType_IncompleteArray ||
           type.kind == CXType_VariableArray;
}

bool type_is_function(CXType type) {
    return type.kind == CXType_FunctionProto || type.kind == CXType_FunctionNoProto;
}

bool type_is_aggregate(CXType type) {
    return type.kind == CXType_Record || type_is_array(type) || type_is_function(type);
}

/* libclang gives a parameter the type that it was declared with, before it became a pointer. */
bool type_is_pointer(CXType type) {
    if (type.kind == CXType_Atomic)
        return type_is_pointer(clang_getCanonicalType(clang_Type_getValueType(type)));
    return type.kind == CXType_Pointer || type_is_array(type) || type_is_function(type);
}

bool type_is_volatile(CXType type) {
    return clang_isVolatileQualifiedType(type) || type.kind == CXType_Atomic;
}

bool type_is_constant(CXType type) {
    return clang_isConstQualifiedType(type) && !clang_isVolatileQualifiedType(type);
}

bool type_is_variably_modified(CXType type) {
    while (type.kind != CXType_VariableArray &&
           (type.kind == CXType_Pointer || type_is_array(type)))
        type = type_element(type);
    return type.kind == CXType_VariableArray;
}

bool type_has_flexible_member(Arena *arena, CXType type) {
    Cursors fields = type.kind == CXType_Record ? type_fields(arena, type) : (Cursors){0};
    if (!fields.count)
        return false;
    CXType last = clang_getCanonicalType(clang_getCursorType(ARRAY_LAST(fields)));
    return last.kind == CXType_IncompleteArray || type_has_flexible_member(arena, last);
}

CXType type_element(CXType type) {
    if (type.kind == CXType_Atomic)
        return type_element(clang_getCanonicalType(clang_Type_getValueType(type)));
    if (type_is_function(type))
        return type;
    return clang_getCanonicalType(type_is_array(type) ? clang_getArrayElementType(type)
                                                      : clang_getPointeeType(type));
}

int64_t type_size(CXType type) {
    if (type.kind == CXType_Void)
        return 1;
    long long size = clang_Type_getSizeOf(type);
    return size < 0 ? UNKNOWN_SIZE : size;
}

typedef struct {
    Arena *arena;
    Cursors fields;
} FieldList;

static enum CXVisitorResult add_field(CXCursor field, CXClientData data) {
    FieldList *list = data;
    bool is_padding = clang_Cursor_isBitField(field) && !*cursor_name(list->arena, field);
    if (!is_padding)
        ARRAY_PUSH(list->arena, &list->fields, field);
    return CXVisit_Continue;
}

Cursors type_fields(Arena *arena, CXType type) {
    FieldList list = {.arena = arena};
    clang_Type_visitFields(type, add_field, &list);
    return list.fields;
}

bool type_may_hold_pointers(Arena *arena, CXType type) {
    if (type_is_array(type))
        return type_may_hold_pointers(arena, type_element(type));
    if (type.kind != CXType_Record)
        return type_is_pointer(type) || type.kind == CXType_Void;
    Cursors fields = type_fields(arena, type);
    ARRAY_EACH (field, fields)
        if (type_may_hold_pointers(arena, clang_getCanonicalType(clang_getCursorType(*field))))
            return true;
    return !fields.count;
}
