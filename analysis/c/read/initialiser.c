/* The first values of variables, by C11 6.7.9. libclang shows a list as it is written, so braces
 * may be left out, and a later item may override an earlier one. */
#include "c/read/reader.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PARTS = 1 << 21, MOST_DESIGNATOR_TOKENS = 200 };

/* An object or a subobject, and the bits that it has within the variable. */
typedef struct {
    const Expr *lvalue;
    int64_t start;
    int64_t end;
    const Node *value; /* of a part that is initialised as a whole */
    int order;
} Part;

/* An aggregate that is being filled. */
typedef struct {
    Part whole;
    int64_t next;
} Level;

typedef ARRAY(Level) Levels;

typedef struct {
    Reader *reader;
    ARRAY(Part) parts;
    int64_t highest; /* no part goes beyond this */
    Map members;     /* for each union, the field that it holds */
    int count;
    bool has_failed;
} Filling;

static void read_list(Filling *self, Part whole, const Node *list);

/* It overrides all earlier parts that lie within it. Without a value, it does no more. */
static void add_part(Filling *self, Part part, const Node *value) {
    part.value = value;
    part.order = self->count++;
    self->has_failed |= self->count > MOST_PARTS;
    if (!value && part.start >= self->highest)
        return;
    self->highest = value && part.end > self->highest ? part.end : self->highest;
    ARRAY_PUSH(self->reader->arena, &self->parts, part);
}

static void forget(Filling *self, Part within) {
    add_part(self, within, NULL);
}

static Part part_at(const Expr *lvalue, int64_t start) {
    int64_t size = lvalue->type->size;
    int64_t bits = expr_width(lvalue) ? expr_width(lvalue) : 8 * size;
    return (Part){.lvalue = lvalue, .start = start, .end = size < 0 ? INT64_MAX : start + bits};
}

static int64_t length_of(const Type *type) {
    if (type->kind == TYPE_RECORD)
        return type->fields.count;
    return type->count == UNKNOWN_SIZE ? INT64_MAX : type->count;
}

/* The element or member that is next. A union forgets any other member. */
static Part enter(Filling *self, const Level *level) {
    Reader *reader = self->reader;
    const Expr *whole = level->whole.lvalue;
    if (whole->type->kind == TYPE_ARRAY) {
        const Expr *index = expr_integer(reader->arena, reader->size_type, num_of(level->next));
        return part_at(lvalue_element(reader, whole, index),
                       level->whole.start + 8 * level->next * whole->type->target->size);
    }
    const Expr *member = expr_member(reader->arena, whole, (int)level->next);
    if (whole->type->is_union) {
        uint64_t key = hash_combine(map_key(whole->type), (uint64_t)level->whole.start);
        const Field *held = map_get(&self->members, key);
        if (held && held != expr_field(member))
            forget(self, level->whole);
        map_put(reader->arena, &self->members, key, expr_field(member));
    }
    return part_at(member, level->whole.start + expr_field(member)->offset);
}

static void descend(Filling *self, Levels *levels) {
    ARRAY_PUSH(self->reader->arena, levels, (Level){enter(self, &ARRAY_LAST(*levels)), 0});
}

static void pass(Level *level) {
    const Type *type = level->whole.lvalue->type;
    level->next = type->is_union ? length_of(type) : level->next + 1;
}

/* Leaves the aggregates that are full. False if the outermost is. */
static bool has_room(Levels *levels) {
    while (ARRAY_LAST(*levels).next >= length_of(ARRAY_LAST(*levels).whole.lvalue->type)) {
        if (levels->count == 1)
            return false;
        levels->count--;
        pass(&ARRAY_LAST(*levels));
    }
    return true;
}

static bool is_aggregate(const Type *type) {
    return type->kind == TYPE_ARRAY || type->kind == TYPE_RECORD;
}

/* Whether the expression is for all of an object of this type, rather than for its first part. */
static bool fills(const Filling *self, const Type *type, const Node *value) {
    if (type->kind == TYPE_ARRAY)
        return type_is_integer(type->target) &&
               node_selected(self->reader, value)->kind == CXCursor_StringLiteral;
    return type->kind != TYPE_RECORD || type == type_read(self->reader, node_type(value));
}

/* Gives the value to what is next, and moves past that. One too many is not evaluated. */
static void place(Filling *self, Levels *levels, const Node *value) {
    while (has_room(levels)) {
        Part part = enter(self, &ARRAY_LAST(*levels));
        if (value->kind == CXCursor_InitListExpr) {
            read_list(self, part, value);
        } else if (fills(self, part.lvalue->type, value)) {
            add_part(self, part, value);
        } else {
            descend(self, levels);
            continue;
        }
        pass(&ARRAY_LAST(*levels));
        return;
    }
}

/* libclang shows `[1 ... 2]` just like `[1][2]`, so in an array of arrays the text has to tell. For
 * each child that is a designator, whether it is the first of a range; NULL if the text does not
 * match them. */
static const bool *find_ranges(Arena *arena, const Node *designation) {
    int count = designation->children.count - 1;
    bool *starts_range = ARENA_NEW(arena, bool, count + 1);
    bool is_in_doubt = false;
    for (int i = 1; i < count; i++)
        is_in_doubt |= node_child(designation, i - 1)->kind != CXCursor_MemberRef &&
                       node_child(designation, i)->kind != CXCursor_MemberRef;
    if (!is_in_doubt)
        return starts_range;
    Strings tokens = node_tokens(arena, designation, MOST_DESIGNATOR_TOKENS);
    int child = -1;
    int depth = 0;
    ARRAY_EACH (token, tokens) {
        bool opens = !strcmp(*token, "[");
        if (!depth && !strcmp(*token, "="))
            break;
        if (depth == 1 && !strcmp(*token, "...") && child < count)
            starts_range[child++] = true;
        else if (!depth && opens)
            for (child++;
                 child < count && node_child(designation, child)->kind == CXCursor_MemberRef;)
                child++;
        depth += opens - !strcmp(*token, "]");
    }
    while (child >= 0 && child + 1 < count &&
           node_child(designation, child + 1)->kind == CXCursor_MemberRef)
        child++;
    return child == count - 1 ? starts_range : NULL;
}

static bool index_of(const Node *node, int64_t *index) {
    Num value;
    return cursor_constant(node->cursor, &value) && num_to_int64(value, index) && *index >= 0 &&
           *index <= INT32_MAX;
}

/* Follows the designators from the child `at` on, within the innermost level. */
static void designate(Filling *self, Levels *levels, const Node *item, const bool *ranges, int at) {
    const Node *designator = node_child(item, at);
    const Type *type = ARRAY_LAST(*levels).whole.lvalue->type;
    int64_t first = 0;
    int64_t last = -1;
    if (designator->kind == CXCursor_MemberRef) {
        Ints path = record_path(self->reader, type, clang_getCursorReferenced(designator->cursor));
        for (int i = 0; i + 1 < path.count; i++) {
            ARRAY_LAST(*levels).next = path.items[i];
            descend(self, levels);
        }
        if (path.count)
            first = last = ARRAY_LAST(path);
    } else if (type->kind == TYPE_ARRAY && index_of(designator, &first)) {
        bool has_second =
            at + 2 < item->children.count && node_child(item, at + 1)->kind != CXCursor_MemberRef;
        bool is_in_doubt = has_second && type->target->kind == TYPE_ARRAY;
        self->has_failed |= is_in_doubt && !ranges;
        at += is_in_doubt && ranges ? ranges[at] : has_second;
        index_of(node_child(item, at), &last);
    }
    self->has_failed |= last < first || last >= length_of(ARRAY_LAST(*levels).whole.lvalue->type);
    int depth = levels->count;
    for (int64_t next = first; next <= last && !self->has_failed; next++) {
        levels->count = depth;
        ARRAY_LAST(*levels).next = next;
        if (at + 2 == item->children.count) {
            place(self, levels, ARRAY_LAST(item->children));
        } else {
            descend(self, levels);
            designate(self, levels, item, ranges, at + 1);
        }
    }
}

/* One `#embed` stands for many items, and libclang shows none of them. */
static bool has_embedded_file(Arena *arena, const Node *list) {
    ARRAY_EACH (item, list->children) {
        const Node *bare = node_bare(*item);
        if (bare->kind != CXCursor_UnexposedExpr || bare->children.count)
            continue;
        Strings words = node_tokens(arena, bare, 1);
        if (!words.count || !starts_with(words.items[0], "__builtin"))
            return true;
    }
    return false;
}

static void read_list(Filling *self, Part whole, const Node *list) {
    const Type *type = whole.lvalue->type;
    const Node *first = list->children.count ? node_child(list, 0) : NULL;
    forget(self, whole);
    self->has_failed |= list->is_too_deep || has_embedded_file(self->reader->arena, list);
    if (type->kind == TYPE_OPAQUE && first) {
        add_part(self, whole, list);
    } else if (first && !is_aggregate(type) && first->kind == CXCursor_InitListExpr) {
        read_list(self, whole, first);
    } else if (first &&
               (!is_aggregate(type) || (type->kind == TYPE_ARRAY && fills(self, type, first)))) {
        add_part(self, whole, first);
    } else {
        Levels levels = {0};
        ARRAY_PUSH(self->reader->arena, &levels, (Level){whole, 0});
        for (int i = 0; i < list->children.count && !self->has_failed; i++) {
            const Node *item = node_child(list, i);
            if (item->unexposed != UNEXPOSED_DESIGNATION) {
                place(self, &levels, item);
                continue;
            }
            levels.count = 1;
            self->has_failed |= item->children.count < 2;
            if (!self->has_failed)
                designate(self, &levels, item, find_ranges(self->reader->arena, item), 0);
        }
    }
}

/* Compilers evaluate the items in the order of their places. A part comes before those within it.
 */
static int compare_parts(const void *left, const void *right) {
    const Part *a = left;
    const Part *b = right;
    if (a->start != b->start)
        return a->start > b->start ? 1 : -1;
    return a->end != b->end ? (a->end < b->end ? 1 : -1) : b->order - a->order;
}

/* Sorts the parts, and drops those that are overridden or have no value. Of the others, any two
 * are nested or apart, since a union forgets its member before it holds another. */
static void resolve(Filling *self) {
    ARRAY(Part) around = {0};
    int kept = 0;
    if (self->parts.count)
        qsort(self->parts.items, (size_t)self->parts.count, sizeof(Part), compare_parts);
    ARRAY_EACH (part, self->parts) {
        while (around.count && ARRAY_LAST(around).end <= part->start)
            around.count--;
        if (around.count && ARRAY_LAST(around).order > part->order)
            continue;
        ARRAY_PUSH(self->reader->arena, &around, *part);
        if (part->value)
            self->parts.items[kept++] = *part;
    }
    self->parts.count = kept;
}

static const Expr *read_part(Reader *self, const Part *part) {
    if (part->value->kind != CXCursor_InitListExpr) {
        /* The compiler evaluates more for a static variable than C asks for. */
        const Expr *value =
            self->body.index == self->code->initialiser ? read_constant(self, part->value) : NULL;
        if (!value || value->kind == EXPR_UNSUPPORTED)
            value = read_value(self, part->value);
        return part->lvalue->type->kind == TYPE_ARRAY
                   ? value
                   : value_converted(self, value, part->lvalue->type);
    }
    Exprs items = read_operands(self, part->value, 0);
    const Type *type = part->lvalue->type;
    if (type_is_complex(type) && items.count == 1)
        return value_converted(self, items.items[0], type);
    ARRAY_EACH (item, items)
        emit_discarded(self, *item);
    return emit_unknown(self, CONSTRUCT_ARITHMETIC, type);
}

/* The value of a range is evaluated once. */
static const Expr *value_of_part(Reader *self, Map *values, const Part *part, bool must_keep) {
    const Expr *value = map_get(values, map_key(part->value));
    if (value)
        return value;
    value = read_part(self, part);
    if (value && must_keep && value->type->kind != TYPE_ARRAY)
        value = emit_saved(self, value);
    if (value)
        map_put(self->arena, values, map_key(part->value), value);
    return value;
}

/* A flexible array that is initialised makes its variable longer. */
static void make_room(Reader *self, const Expr *variable, const Filling *filling) {
    if (!type_has_flexible_member(variable->type))
        return;
    int64_t size = variable->type->size;
    ARRAY_EACH (part, filling->parts) {
        int64_t end = part->end != INT64_MAX
                          ? (part->end + 7) / 8
                          : part->start / 8 + type_read(self, node_type(part->value))->size;
        size = end > size ? end : size;
    }
    emit(self, (Instruction){.operation = OP_DECLARE,
                             .target = variable,
                             .value = expr_integer(self->arena, self->size_type, num_of(size))});
}

void initialise(Reader *self, const Expr *variable, const Node *initialiser, bool is_simultaneous) {
    Filling filling = {.reader = self};
    bool is_list = initialiser->kind == CXCursor_InitListExpr;
    if (is_list)
        read_list(&filling, part_at(variable, 0), initialiser);
    else
        add_part(&filling, part_at(variable, 0), initialiser);
    if (filling.has_failed) {
        emit_unsupported(self, initialiser, CONSTRUCT_INITIALISER, &VOID_TYPE);
        return;
    }
    resolve(&filling);
    Map values = {0};
    for (int i = 0; is_simultaneous && i < filling.parts.count; i++)
        value_of_part(self, &values, &filling.parts.items[i], true);
    if (is_list)
        make_room(self, variable, &filling);
    if (variable->type->kind == TYPE_ARRAY || (is_list && is_aggregate(variable->type)) ||
        !filling.parts.count)
        emit(self, (Instruction){.operation = OP_ZERO, .target = variable});
    ARRAY_EACH (part, filling.parts) {
        const Expr *value = value_of_part(self, &values, part, false);
        if (value)
            emit_assignment(self, part->lvalue, value);
    }
}

bool initialise_declared(Reader *self, const Node *declaration) {
    Entity *entity = declaration->entity;
    CXCursor given = clang_Cursor_getVarDeclInitializer(declaration->cursor);
    bool has_initialiser = !clang_Cursor_isNull(given) && declaration->children.count;
    if (!entity->is_reached)
        type_read_lengths(self, declaration, declaration->children.count - has_initialiser,
                          clang_getCursorType(declaration->cursor));
    const Expr *variable = entity_variable(self, entity);
    bool has_variable_size = !entity->is_reached && variable->type->size == UNKNOWN_SIZE;
    if (has_variable_size || (!has_initialiser && !(entity->is_reached && entity->is_defined)))
        emit(self,
             (Instruction){.operation = OP_DECLARE,
                           .target = variable,
                           .value = has_variable_size ? type_size_of(self, variable->type) : NULL});
    else if (!has_initialiser)
        emit(self, (Instruction){.operation = OP_ZERO, .target = variable});
    if (has_initialiser)
        initialise(self, variable, ARRAY_LAST(declaration->children), false);
    return has_initialiser;
}
