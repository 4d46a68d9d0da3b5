/* The linked Code's initialiser, from those parts of the units' that set its variables. */
#include "c/link/merger.h"

#include <stdlib.h>

Stretch merger_move_first_value(Merger *self, Donor *donor, const FirstValue *value) {
    CodeFunction part = self->code.functions.items[self->code.initialiser];
    part.instructions = donor->code->functions.items[donor->code->initialiser].instructions;
    part.instructions.items += value->start;
    part.instructions.count = value->end - value->start;
    self->current = self->code.initialiser;
    return (Stretch){donor == self->library ? INT32_MAX : donor->member, value->start,
                     function_relocated(self->arena, part, &donor->relocation).instructions};
}

static const Expr *variable_expr(const Merger *self, int index) {
    return expr_leaf(self->arena, EXPR_VARIABLE, self->code.variables.items[index].type, index);
}

/* A first value may name further variables. */
Stretches merger_move_first_values(Merger *self) {
    Stretches stretches = {0};
    Stretch undefined = {.member = NO_INDEX};
    for (int i = 0; i < self->variables.count; i++) {
        Lineage lineage = self->variables.items[i];
        if (lineage.node == NO_INDEX)
            continue;
        int slot = lineage.donor->code->variables.items[lineage.index].slot;
        const FirstValue *value = lineage.donor->first_values[slot];
        if (!self->code.variables.items[i].is_defined)
            ARRAY_PUSH(self->arena, &undefined.instructions,
                       (Instruction){.operation = OP_DECLARE, .target = variable_expr(self, i)});
        else if (value)
            ARRAY_PUSH(self->arena, &stretches,
                       merger_move_first_value(self, lineage.donor, value));
    }
    ARRAY_PUSH(self->arena, &stretches, undefined);
    return stretches;
}

static int compare_stretches(const void *left, const void *right) {
    const Stretch *a = left;
    const Stretch *b = right;
    return a->member != b->member ? (a->member > b->member) - (a->member < b->member)
                                  : a->start - b->start;
}

/* Stores the address where unseen code can find it. */
static void hand_out(Merger *self, Instructions *initialiser, const Type *type, const Expr *lvalue,
                     int function) {
    Arena *arena = self->arena;
    int bits = self->code.platform.pointer_bits;
    Type wanted = {
        .kind = TYPE_POINTER, .size = bits / 8, .alignment = 1, .bits = bits, .target = type};
    const Type *pointer = ARENA_COPY(arena, Type, &wanted, 1);
    int holder = merger_add_variable(self,
                                     (CodeVariable){.name = "a pointer of another file",
                                                    .type = pointer,
                                                    .function = NO_INDEX,
                                                    .is_temporary = true,
                                                    .is_exported = true,
                                                    .is_defined = true},
                                     (Lineage){.node = NO_INDEX});
    ARRAY_PUSH(
        arena, initialiser,
        (Instruction){.operation = OP_ASSIGN,
                      .target = variable_expr(self, holder),
                      .value = lvalue ? expr_make(arena, EXPR_ADDRESS, pointer, lvalue, NULL, NULL)
                                      : expr_leaf(arena, EXPR_FUNCTION, pointer, function)});
}

static bool is_handed_out(const Merger *self, const Lineage *lineage) {
    return lineage->node != NO_INDEX && self->slice->marks[lineage->node].is_handed_out;
}

void merger_build_initialiser(Merger *self, Stretches stretches) {
    Instructions all = {0};
    ARRAY_PUSH(self->arena, &all, (Instruction){.operation = OP_LABEL});
    qsort(stretches.items, (size_t)stretches.count, sizeof(Stretch), compare_stretches);
    ARRAY_EACH (stretch, stretches) {
        int shift = all.count - stretch->start;
        ARRAY_EACH (instruction, stretch->instructions) {
            instruction->jump.label += instruction->jump.label ? shift : 0;
            ARRAY_EACH (each, instruction->cases)
                each->jump.label += shift;
            ARRAY_PUSH(self->arena, &all, *instruction);
        }
    }
    for (int i = 0; i < self->variables.count; i++)
        if (is_handed_out(self, &self->variables.items[i]))
            hand_out(self, &all, self->code.variables.items[i].type, variable_expr(self, i), 0);
    for (int i = 0; i < self->functions.count; i++)
        if (is_handed_out(self, &self->functions.items[i]))
            hand_out(self, &all, self->code.functions.items[i].type, NULL, i);
    ARRAY_PUSH(self->arena, &all, (Instruction){.operation = OP_RETURN});
    self->code.functions.items[self->code.initialiser].instructions = all;
}
