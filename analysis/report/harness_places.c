/* Places by the names of their types and fields, so that they still mean the same once a fix has
 * changed a layout. */
#include "report/harness.h"

const char *place_moved(Arena *arena, const char *pointer, int64_t bytes) {
    return bytes ? arena_format(arena, "((char *)%s + %lld)", pointer, (long long)bytes) : pointer;
}

Base place_viewed(Arena *arena, const char *pointer, const Type *type) {
    return (Base){arena_format(arena, "((%s)%s)", c_pointer_declaration(arena, type, ""), pointer),
                  c_can_spell(type) ? type : &VOID_TYPE, true, false};
}

const Type *place_record(const Given *given, int64_t *bit) {
    const Choice *choice = &given->choice;
    const Expr *lvalue =
        choice->kind == CHOICE_VOLATILE ? ((const Instruction *)choice->site)->value : choice->site;
    const Type *record = NULL;
    for (int64_t offset = choice->offset; lvalue; lvalue = lvalue->operands[0]) {
        if (lvalue->type->kind == TYPE_RECORD && lvalue->type->name) {
            record = lvalue->type;
            *bit = offset;
        }
        if (lvalue->kind != EXPR_MEMBER)
            break;
        offset += expr_field(lvalue)->offset;
    }
    return record;
}

static const char *typed_place(Arena *arena, Base *base, int64_t bit, const Choice *choice) {
    int64_t step = 8 * base->type->size;
    int64_t index = base->is_pointer && step > 0 && !type_has_flexible_member(base->type)
                        ? (bit - (bit < 0 ? step - 1 : 0)) / step
                        : 0;
    const char *rest =
        witness_selectors(arena, base->type, bit - index * step, choice, &base->is_const);
    if (!rest || !base->is_pointer)
        return rest ? arena_format(arena, "%s%s", base->text, rest) : NULL;
    return !index && *rest == '.'
               ? arena_format(arena, "%s->%s", base->text, rest + 1)
               : arena_format(arena, "%s[%lld]%s", base->text, (long long)index, rest);
}

static const char *address_of(Arena *arena, Base base) {
    return base.is_pointer ? base.text : arena_format(arena, "&%s", base.text);
}

const char *place_of(Arena *arena, Base *base, int64_t bytes, const Given *given) {
    const Choice *choice = &given->choice;
    const char *place = typed_place(arena, base, 8 * bytes + choice->bit, choice);
    const char *start = address_of(arena, *base);
    int64_t bit = 0;
    const Type *record = place ? NULL : place_record(given, &bit);
    if (record) {
        *base = place_viewed(arena, place_moved(arena, start, bytes - bit / 8), record);
        place = typed_place(arena, base, bit, choice);
    }
    if (place || choice->width)
        return place;
    int64_t excess = bytes % choice->type->size;
    *base = place_viewed(arena, place_moved(arena, start, excess), choice->type);
    return typed_place(arena, base, 8 * (bytes - excess), choice);
}
