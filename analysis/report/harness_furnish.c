/* A fixed source may go on where the run has not, and follow pointers that the run has never read.
 * So those lead to zeroes, but one that would go on with a list stays null. */
#include "report/harness.h"

enum { LONGEST_FURNITURE = 6000, DEEPEST = 3 };

/* The way to an object. */
typedef struct Trail {
    const Type *type;
    const struct Trail *outer;
    int depth;
} Trail;

typedef struct {
    Harness *harness;
    Text *text;
    int supply; /* with `variable`, the object at the start of the trail */
    int variable;
} Furnisher;

static bool is_given(const Furnisher *self, int64_t bytes, int64_t size) {
    ARRAY_EACH (given, self->harness->witness->givens)
        if (given->holder == self->supply && given->variable == self->variable &&
            given->choice.pointer.number < bytes + size &&
            given->choice.pointer.number + given->choice.type->size > bytes)
            return true;
    return false;
}

static void furnish_object(const Furnisher *self, Base base, const Trail *trail);

static void furnish_pointer(const Furnisher *self, Base place, const Trail *trail) {
    const Type *target = place.type->target;
    for (const Trail *each = trail; each; each = each->outer)
        if (each->type == target)
            return;
    harness_assign(self->harness, self->text, place.text, place.is_const,
                   harness_object(self->harness, target));
    if (trail->depth + 1 < DEEPEST && target->kind == TYPE_RECORD)
        furnish_object(self, (Base){place.text, target, true, place.type->points_to_const},
                       &(Trail){target, trail, trail->depth + 1});
}

/* Only the first object gets the fields that the source never names. */
static void furnish_part(const Furnisher *self, Base place, const char *dot, int64_t bytes,
                         const Trail *trail) {
    const Type *type = place.type;
    if (type->is_union || self->text->length > LONGEST_FURNITURE)
        return;
    ARRAY_EACH (field, type->fields) {
        if ((trail->depth || field->type->kind == TYPE_RECORD) &&
            !map_get(&self->harness->named_fields, map_key(field)))
            continue;
        const char *text = arena_format(self->harness->arena, "%s%s%s", place.text,
                                        *field->name ? dot : "", field->name);
        furnish_part(self, (Base){text, field->type, false, place.is_const || field->is_const},
                     *field->name ? "." : dot, bytes + field->offset / 8, trail);
    }
    if (type->kind == TYPE_POINTER && (trail->depth || !is_given(self, bytes, type->size)))
        furnish_pointer(self, place, trail);
}

static void furnish_object(const Furnisher *self, Base base, const Trail *trail) {
    if (base.is_pointer && base.type->kind == TYPE_POINTER)
        base.text = arena_format(self->harness->arena, "%s[0]", base.text);
    if (!harness_is_stream(base.type))
        furnish_part(self, base, base.is_pointer ? "->" : ".", 0, trail);
}

void harness_furnish(Harness *self, Text *text, Base base, int supply, int variable) {
    furnish_object(&(Furnisher){self, text, supply, variable}, base, &(Trail){.type = base.type});
}
