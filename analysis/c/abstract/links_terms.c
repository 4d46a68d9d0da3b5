/* Reads pointers, their tests and their types off the terms of an edge. */
#include "c/abstract/links_walk.h"

#include <string.h>

enum { LONGEST_OFFSET = 31 }; /* in bits */
enum { MOST_CHOICES = 3 };

static bool is_pointer(const Flat *flat, const Inputs *inputs, const Term *term) {
    if (term->kind == TERM_IF)
        return displacement_of(flat, inputs, term->items[1]).base ||
               displacement_of(flat, inputs, term->items[2]).base;
    return term->kind == TERM_VARIABLE ? flat->variables.items[term->index].about.type.is_pointer
           : term->kind == TERM_INPUT  ? inputs->items[term->index].type.is_pointer
                                       : false;
}

static bool is_cast(const Inputs *inputs, const Term *term) {
    return term->kind == TERM_INPUT && inputs->items[term->index].kind == INPUT_CAST;
}

/* Addresses wrap, so a constant counts as the one nearest to 0 that is congruent to it. */
static bool add_constant(const Flat *flat, Num value, Displacement *sum) {
    Num range = num_power_of_two(flat->program->code->platform.pointer_bits);
    if (num_bits(value) > LONGEST_OFFSET)
        value = num_sign(value) > 0 ? num_subtract(value, range) : num_add(value, range);
    int64_t number = 0;
    bool is_short = num_bits(value) <= LONGEST_OFFSET && num_to_int64(value, &number);
    sum->offset += number;
    return is_short;
}

/* An integer that is a pointer plus a constant, as in `container_of`. False for any other. */
static bool add_integer(const Flat *flat, const Inputs *inputs, const Term *term,
                        Displacement *sum) {
    Displacement part = {0};
    Displacement other = {0};
    if (term->kind == TERM_CONSTANT)
        return add_constant(flat, term->value, sum);
    if (term->kind == TERM_SUM) {
        bool is_plain = true;
        for (int i = 0; i < term->count; i++)
            is_plain &= add_integer(flat, inputs, term->items[i], sum);
        return is_plain;
    }
    if (is_cast(inputs, term))
        part = displacement_of(flat, inputs, inputs->items[term->index].value);
    else if (term->kind != TERM_IF || !add_integer(flat, inputs, term->items[1], &part) ||
             !add_integer(flat, inputs, term->items[2], &other) || part.base != other.base ||
             part.offset != other.offset)
        return false;
    if (sum->base || !part.base || part.is_indexed)
        return false;
    sum->base = part.base;
    sum->offset += part.offset;
    return true;
}

/* Returns the number of bases. */
static int add_parts(const Flat *flat, const Inputs *inputs, const Term *term, Displacement *sum) {
    int count = 0;
    Displacement cast = {0};
    if (term->kind == TERM_SUM) {
        for (int i = 0; i < term->count; i++)
            count += add_parts(flat, inputs, term->items[i], sum);
    } else if (is_pointer(flat, inputs, term)) {
        bool is_plain = is_cast(inputs, term) &&
                        add_integer(flat, inputs, inputs->items[term->index].value, &cast) &&
                        cast.base;
        sum->base = is_plain ? cast.base : term;
        sum->offset += is_plain ? cast.offset : 0;
        count++;
    } else {
        sum->is_indexed |= term->kind != TERM_CONSTANT || !add_constant(flat, term->value, sum);
    }
    return count;
}

Displacement displacement_of(const Flat *flat, const Inputs *inputs, const Term *pointer) {
    Displacement sum = {0};
    if (!pointer || add_parts(flat, inputs, pointer, &sum) > 1)
        return (Displacement){.is_indexed = true};
    return sum;
}

static bool is_zero(const Term *term) {
    return term->kind == TERM_CONSTANT && num_is_zero(term->value);
}

/* No pointer is negative, so `0 < p` says that p is not null. */
bool comparison_of(const Flat *flat, const Inputs *inputs, const Term *formula,
                   Comparison *result) {
    TermKind kind = formula->kind;
    if (kind != TERM_LESS && kind != TERM_AT_MOST && kind != TERM_EQUAL)
        return false;
    bool is_zero_first = kind == TERM_LESS || (kind == TERM_EQUAL && is_zero(formula->items[0]));
    const Term *tested = formula->items[is_zero_first];
    if (!is_zero(formula->items[!is_zero_first]))
        return false;
    const Input *input = tested->kind == TERM_INPUT ? &inputs->items[tested->index] : NULL;
    if (input && input->kind == INPUT_DISTANCE) {
        *result = (Comparison){input->value, input->origin, true};
        return kind == TERM_EQUAL;
    }
    *result = (Comparison){tested, NULL, kind != TERM_LESS};
    return is_pointer(flat, inputs, tested);
}

bool choice_is_allocation(const Flat *flat, const Term *choice) {
    const Term *block = choice->items[1];
    const ProgramVariable *about =
        block->kind == TERM_VARIABLE ? &flat->variables.items[block->index].about : NULL;
    return about && about->is_address && !about->meaning.kind && is_zero(choice->items[2]);
}

typedef struct {
    const Flat *flat;
    const Inputs *inputs;
    const Term *condition;
    bool holds;
} Choice;

static void find_choice(Choice *self, const Term *pointer) {
    const Term *base = displacement_of(self->flat, self->inputs, pointer).base;
    if (base && base->kind == TERM_IF && !choice_is_allocation(self->flat, base))
        self->condition = base->items[0];
}

static const Term *chosen(const Choice *self, const Term *term) {
    if (term->kind == TERM_IF && term_same(term->items[0], self->condition))
        return chosen(self, term->items[self->holds ? 1 : 2]);
    if (term->kind != TERM_SUM)
        return term;
    const Term **items = ARENA_NEW(self->flat->arena, const Term *, term->count);
    for (int i = 0; i < term->count; i++)
        items[i] = chosen(self, term->items[i]);
    return term_make(self->flat->arena, TERM_SUM, items, term->count);
}

static void add_cases(Flat *flat, FlatEdge edge, int depth) {
    Choice choice = {flat, .inputs = &edge.code.inputs};
    ARRAY_EACH (update, edge.code.updates)
        find_choice(&choice, update->value);
    ARRAY_EACH (store, edge.code.stores)
        find_choice(&choice, store->value);
    if (!choice.condition || depth == MOST_CHOICES || edge.skipped) {
        ARRAY_PUSH(flat->arena, &flat->edges, edge);
        return;
    }
    for (int holds = 1; holds >= 0; holds--) {
        FlatEdge copy = edge;
        choice.holds = holds;
        ARRAY_UNSHARE(flat->arena, copy.code.updates);
        ARRAY_UNSHARE(flat->arena, copy.code.stores);
        ARRAY_EACH (update, copy.code.updates)
            update->value = chosen(&choice, update->value);
        ARRAY_EACH (store, copy.code.stores)
            store->value = store->value ? chosen(&choice, store->value) : NULL;
        copy.code.guard =
            term_and(flat->arena, edge.code.guard,
                     holds ? choice.condition : term_not(flat->arena, choice.condition));
        add_cases(flat, copy, depth + 1);
    }
}

void links_split_choices(Flat *flat) {
    __typeof__(flat->edges) whole = flat->edges;
    flat->edges = (__typeof__(flat->edges)){0};
    ARRAY_EACH (edge, whole)
        add_cases(flat, *edge, 0);
}

const Type *pointee_of_base(const Flat *flat, const Inputs *inputs, const Term *base) {
    const Type *type = NULL;
    if (base && base->kind == TERM_INPUT && inputs->items[base->index].kind == INPUT_READ) {
        const Expr *site = inputs->items[base->index].site;
        type = site ? site->type : NULL;
    } else if (base && base->kind == TERM_VARIABLE) {
        Meaning meaning = flat->variables.items[base->index].about.meaning;
        if (meaning.kind == MEANS_VARIABLE || meaning.kind == MEANS_ADDRESS)
            type = flat->program->code->variables.items[meaning.variable].type;
        if (meaning.kind == MEANS_ADDRESS)
            return type;
    }
    return type && type->kind == TYPE_POINTER ? type->target : NULL;
}

const Field *field_of_read(const Input *read) {
    const Expr *site = read->site;
    if (read->kind != INPUT_READ || !site || site->type->kind != TYPE_POINTER)
        return NULL;
    site = site->kind == EXPR_ELEMENT ? site->operands[0] : site;
    return site->kind == EXPR_MEMBER ? expr_field(site) : NULL;
}

bool links_belong_to(LinkList links, const Type *type) {
    ARRAY_EACH (link, links)
        if (link->record == type)
            return true;
    return false;
}

bool links_lie_in(LinkList links, const Type *type) {
    if (type->kind == TYPE_ARRAY)
        return links_lie_in(links, type->target);
    ARRAY_EACH (field, type->fields) {
        ARRAY_EACH (link, links)
            if (!strcmp(link->field->name, field->name))
                return true;
        if (links_lie_in(links, field->type))
            return true;
    }
    return false;
}

const Link *link_at(LinkList links, int64_t offset) {
    ARRAY_EACH (link, links)
        if (offset >= link->offset && offset - link->offset < link->field->type->size)
            return link;
    return NULL;
}
