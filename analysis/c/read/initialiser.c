/* The first values of variables. */
#include "base/words.h"
#include "c/read/translator.h"

enum { MOST_INITIALISED_ELEMENTS = 64 };

/* libclang shows `.x = 1` as an expression of type void, whose last child is the value. */
static bool is_designation(const Node *node) {
    return node->kind == CXCursor_UnexposedExpr && node->children.count >= 2 &&
           node_type(node).kind == CXType_Void;
}

/* Keeps the effects of the initialiser, and the addresses that it hands out. */
static void discard(Translator *self, const Node *node) {
    if (is_designation(node)) {
        discard(self, ARRAY_LAST(node->children));
    } else if (node->kind == CXCursor_InitListExpr) {
        ARRAY_EACH (child, node->children)
            discard(self, *child);
    } else if (node->kind != CXCursor_IntegerLiteral &&
               node_bare(node)->kind != CXCursor_StringLiteral) {
        emit_escape(self, evaluate(self, node));
    }
}

/* The number of the field or element that `item` is for, given the one that would be next. */
static int64_t position_of(const Node *item, Cursors fields, int64_t next) {
    if (!is_designation(item))
        return next;
    if (item->children.count != 2)
        return NO_INDEX;
    const Node *designator = node_child(item, 0);
    Num index;
    if (designator->kind != CXCursor_MemberRef)
        return cursor_constant(designator->cursor, &index) && num_to_int64(index, &next) ? next
                                                                                         : NO_INDEX;
    for (int i = 0; i < fields.count; i++)
        if (clang_equalCursors(fields.items[i], clang_getCursorReferenced(designator->cursor)))
            return i;
    return NO_INDEX;
}

typedef struct {
    Lvalue place;
    const Node *value;
} Part;

typedef ARRAY(Part) Parts;

/* Matches the items of a list with the parts of `place`. False for a list that is long, leaves out
 * braces, goes back to an earlier part or has designators in a chain. */
static bool match(Translator *self, Lvalue place, const Node *node, Parts *parts) {
    if (node->kind != CXCursor_InitListExpr) {
        ARRAY_PUSH(self->arena, parts, (Part){place, node});
        bool is_whole = !type_is_aggregate(place.type) ||
                        (place.type.kind == CXType_Record &&
                         clang_equalTypes(clang_getUnqualifiedType(place.type),
                                          clang_getUnqualifiedType(node_type(node))));
        /* In `char s[] = {"ab"}` the string is for the array, not for its first element. */
        bool is_text =
            node_bare(node)->kind == CXCursor_StringLiteral && !place.access.type.is_pointer;
        return is_whole && !is_text && parts->count <= MOST_INITIALISED_ELEMENTS;
    }
    if (!type_is_aggregate(place.type))
        return node->children.count == 1 && match(self, place, node_child(node, 0), parts);
    bool is_array = type_is_array(place.type);
    bool is_union = clang_getTypeDeclaration(place.type).kind == CXCursor_UnionDecl;
    Cursors fields = is_array ? (Cursors){0} : type_fields(self->arena, place.type);
    int64_t count = is_array ? clang_getArraySize(place.type) : fields.count;
    int64_t next = 0;
    ARRAY_EACH (item, node->children) {
        int64_t position = position_of(*item, fields, next);
        if (position < next || position >= count || (is_union && next > 0))
            return false;
        Lvalue part = is_array ? place_of_element(self, place, position)
                               : place_of_field(self, place, fields.items[position]);
        if (!match(self, part, is_designation(*item) ? node_child(*item, 1) : *item, parts))
            return false;
        next = position + 1;
    }
    return true;
}

static bool is_all_zeroes(const Node *node) {
    Num value;
    if (node->kind != CXCursor_InitListExpr)
        return node_bare(node)->kind == CXCursor_IntegerLiteral &&
               cursor_constant(node_bare(node)->cursor, &value) && num_is_zero(value);
    ARRAY_EACH (child, node->children)
        if (!is_all_zeroes(*child))
            return false;
    return true;
}

void initialise(Translator *self, Lvalue place, const Node *initialiser) {
    Parts parts = {0};
    bool is_aggregate = type_is_aggregate(place.type);
    if (is_aggregate && is_all_zeroes(initialiser)) {
        place_fill(self, STORE_ZEROES, place.access.address, NULL);
    } else if (match(self, place, initialiser, &parts)) {
        if (is_aggregate && initialiser->kind == CXCursor_InitListExpr)
            place_fill(self, STORE_ZEROES, place.access.address, NULL);
        ARRAY_EACH (part, parts)
            place_write(self, part->place, evaluate(self, part->value));
    } else {
        discard(self, initialiser);
        const Reason *reason = reason_new(self->arena, REASON_INITIAL_CONTENTS, place.access.name);
        if (is_aggregate)
            place_fill(self, STORE_UNKNOWN, place.access.address, reason);
        else
            place_write(self, place,
                        value_approximate(self, place.access.type, reason->kind, reason->subject));
    }
}

static void leave_arbitrary(Translator *self, Lvalue place, InputKind kind) {
    if (place.variable == NO_INDEX)
        place_fill(self, STORE_ARBITRARY, place.access.address, NULL);
    else
        place_write(self, place, value_input(self, kind, place.access.type, place.access.name));
}

bool initialise_declared(Translator *self, const Node *declaration) {
    Entity *entity = declaration->entity;
    Lvalue place = place_of_entity(self, entity);
    CXCursor given = clang_Cursor_getVarDeclInitializer(declaration->cursor);
    bool has_initialiser = !clang_Cursor_isNull(given) && declaration->children.count;
    /* The other children are the lengths of arrays, and the operands of typeof. */
    for (int i = 0; i < declaration->children.count - has_initialiser; i++) {
        const Node *part = node_child(declaration, i);
        if (part->has_effects && place.type.kind == CXType_VariableArray &&
            part->kind != CXCursor_ParenExpr)
            evaluate(self, part);
        else if (part->has_effects &&
                 (part->kind != CXCursor_ParenExpr || type_is_pointer(place.type)))
            emit_unsupported(self, part, CONSTRUCT_VARIABLE_LENGTH);
    }
    if (has_initialiser)
        initialise(self, place, ARRAY_LAST(declaration->children));
    else if (!entity->is_reached)
        leave_arbitrary(self, place, INPUT_UNINITIALISED);
    else if (!entity->is_defined)
        leave_arbitrary(self, place, INPUT_CHOICE);
    else if (place.variable == NO_INDEX)
        place_fill(self, STORE_ZEROES, place.access.address, NULL);
    else
        emit_assignment(self, place.variable, term_integer(self->arena, 0));
    return has_initialiser;
}
