/* Anti-unification. The numbers of a pattern fall into classes: the constants, and for each unknown
 * u those of the form u + c. A walk is an instance if within each class all its numbers differ from
 * their c by the same amount, which for the constants is 0. Where they do not, the class is split.
 * The System's variables are in the same classes as the machine's numbers, which is all that ties
 * the one to the other. Classes only ever split, so the search for a pattern ends. */
#include "c/run/pattern.h"

#include "c/run/datum.h"
#include "check/obligations.h"
#include "math/smt.h"

/* A number in the pattern, and in the walk. */
typedef struct {
    const Term **value; /* of a System's variable, */
    Datum *datum;       /* or else of the machine */
    const Term *old;
    const Term *arrived;
} Member;

typedef ARRAY(Member) Members;

/* A part of a class. */
typedef struct {
    int old_unknown;    /* NO_INDEX for the constants */
    const Term *amount; /* by which its numbers in the walk differ from their constants */
    int unknown;
    Num base; /* the constant of its first member, which becomes the bare unknown */
} Group;

static int variable_count(const Guide *guide) {
    return guide->request->system->variables.count + 1;
}

static Members members_of(Guide *guide, Walk *pattern, const Walk *walk,
                          Counterparts counterparts) {
    Arena *arena = guide->arena;
    Members members = {0};
    for (int v = 0; v < variable_count(guide); v++)
        ARRAY_PUSH(arena, &members,
                   (Member){&pattern->values[v], NULL, pattern->values[v], walk->values[v]});
    ARRAY_EACH (each, counterparts)
        if (each->general->term || each->special.term ||
            each->general->number != each->special.number)
            ARRAY_PUSH(arena, &members,
                       (Member){NULL, each->general, datum_term(arena, *each->general),
                                datum_term(arena, each->special)});
    return members;
}

static void set_member(Guide *guide, const Member *member, const Term *term) {
    if (member->value)
        *member->value = term;
    else
        *member->datum = datum_with_number(*member->datum, datum_from_term(guide->arena, term));
}

static bool are_equal(Guide *guide, Machine *machine, const Term *a, const Term *b) {
    Affine gap;
    if (term_same(a, b))
        return true;
    if (term_to_affine(guide->arena, term_subtract(guide->arena, a, b), 0, &gap) && !gap.count)
        return num_is_zero(gap.constant);
    const Term *differ = term_not(guide->arena, term_equal(guide->arena, a, b));
    return check_formula(guide->world.budget, DOMAIN_INTEGERS,
                         term_and(guide->arena, machine->premise, differ)) == CHECK_PASSED;
}

/* Returns whether a class was split. */
static bool split_classes(Guide *guide, Machine *machine, Members members) {
    Arena *arena = guide->arena;
    ARRAY(Group) groups = {0};
    ARRAY_PUSH(arena, &groups, (Group){NO_INDEX, term_integer(arena, 0), NO_INDEX, num_of(0)});
    bool has_split = false;
    ARRAY_EACH (member, members) {
        if (member->old->kind == TERM_CONSTANT && term_same(member->old, member->arrived))
            continue;
        Affine old;
        term_to_affine(arena, member->old, 0, &old);
        int unknown = old.count ? old.items[0].variable : NO_INDEX;
        const Term *amount =
            term_subtract(arena, member->arrived, term_constant(arena, old.constant));
        const Group *found = NULL;
        bool is_first = true;
        ARRAY_EACH (group, groups) {
            is_first &= group->old_unknown != unknown;
            if (!found && group->old_unknown == unknown &&
                are_equal(guide, machine, group->amount, amount))
                found = group;
        }
        if (!found) {
            ARRAY_PUSH(arena, &groups,
                       (Group){unknown, amount, is_first ? unknown : guide->unknown_count++,
                               old.constant});
            found = &ARRAY_LAST(groups);
        }
        if (found->unknown == unknown)
            continue;
        has_split = true;
        set_member(guide, member,
                   term_add(arena, term_variable(arena, found->unknown),
                            term_constant(arena, num_subtract(old.constant, found->base))));
    }
    return has_split;
}

static Counterparts numbers_of(Guide *guide, Machine *machine) {
    Counterparts counterparts = {0};
    cover_widen(machine, machine, guide->arena, &counterparts);
    return counterparts;
}

/* It starts from the constants of one state. Numbers that differ by a constant do so in any state
 * if they are linear, and otherwise in one that the premise allows. */
Walk pattern_of(Guide *guide, Walk *walk) {
    Arena *arena = guide->arena;
    Walk pattern = walk_copy(guide, walk);
    Members members = members_of(guide, &pattern, walk, numbers_of(guide, pattern.machine));
    Num *sample = ARENA_NEW(arena, Num, guide->unknown_count);
    bool is_linear = true;
    ARRAY_EACH (member, members)
        is_linear = is_linear && term_to_affine(arena, member->old, 0, &(Affine){0});
    if (!is_linear)
        smt_solve(guide->world.budget, DOMAIN_INTEGERS, walk->machine->premise, sample,
                  guide->unknown_count);
    ARRAY_EACH (member, members) {
        member->old = term_constant(arena, term_evaluate(member->old, sample, NULL));
        set_member(guide, member, member->old);
    }
    split_classes(guide, walk->machine, members);
    return pattern;
}

CoverOutcome pattern_extend(Guide *guide, Walk *pattern, Walk *walk) {
    Counterparts counterparts = {0};
    CoverOutcome outcome =
        cover_widen(pattern->machine, walk->machine, guide->arena, &counterparts);
    if (outcome == COVER_FAILS)
        return outcome;
    return split_classes(guide, walk->machine, members_of(guide, pattern, walk, counterparts))
               ? COVER_WIDENED
               : outcome;
}

static void state_ranges(Guide *guide, Machine *machine) {
    Terms facts = {0};
    Counterparts numbers = numbers_of(guide, machine);
    ARRAY_EACH (each, numbers)
        if (each->bits && each->general->term)
            ARRAY_PUSH(
                guide->arena, &facts,
                integer_fits(guide->arena, each->general->term, each->bits, each->is_signed));
    machine->premise = term_all(guide->arena, facts);
}

Walk pattern_instance(Guide *guide, const Walk *pattern) {
    Walk instance = walk_copy(guide, pattern);
    state_ranges(guide, instance.machine);
    return instance;
}

void pattern_solve(Guide *guide, Walk *instance, const Term *const *values) {
    Arena *arena = guide->arena;
    const Term **solution = ARENA_NEW(arena, const Term *, guide->unknown_count);
    for (int v = 0; v < variable_count(guide); v++) {
        Affine form;
        if (values[v] && term_to_affine(arena, instance->values[v], 0, &form) && form.count)
            solution[form.items[0].variable] =
                term_subtract(arena, values[v], term_constant(arena, form.constant));
    }
    Counterparts numbers = numbers_of(guide, instance->machine);
    Members members = members_of(guide, instance, instance, numbers);
    ARRAY_EACH (member, members)
        set_member(guide, member, term_substitute(arena, member->old, solution, NULL));
    state_ranges(guide, instance->machine);
}
