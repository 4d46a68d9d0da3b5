/* What only the program, or the other properties, can tell about a property. */
#include "read/ltl/ltl.h"

#include "base/dictionary.h"
#include "base/spelling.h"
#include "base/words.h"
#include "buchi/satisfiable.h"
#include "read/ltl/tokens.h"

#include <string.h>

/* For the warnings about all formulas of a file, and about one of them. */
enum { WARNING_MILLISECONDS = 200, FORMULA_MILLISECONDS = 20 };

Strings ltl_atom_texts(Arena *arena, const Properties *properties) {
    Strings texts = {0};
    ARRAY_EACH (property, *properties)
        for (int i = 0; property->formula && i < property->atoms.count; i++)
            ARRAY_PUSH(arena, &texts, property->atoms.items[i].text);
    return texts;
}

/* A function that has a variable of that name, or NULL. */
static const Function *find_owner(const Program *program, const char *name) {
    ARRAY_EACH (variable, program->variables)
        if (variable->function != NO_INDEX && !variable->is_temporary &&
            strcmp(variable->name, name) == 0)
            return &program->functions.items[variable->function];
    return NULL;
}

static const char *similar_global(const Program *program, const char *name) {
    Strings names = program->global_names;
    int nearest = spelling_nearest(name, names.items, names.count);
    bool is_similar =
        nearest >= 0 && spelling_distance(name, names.items[nearest]) <= 1 + (int)strlen(name) / 4;
    return is_similar ? names.items[nearest] : NULL;
}

static void explain_name(Arena *arena, Diagnostic *error, const Program *program,
                         const char *name) {
    const char *code = words_code(arena, name);
    const Function *owner = find_owner(program, name);
    const char *nearest = similar_global(program, name);
    if (owner) {
        error->code = "not-global";
        error->message = arena_format(arena, "%s is local to %s, and a formula sees only globals",
                                      code, words_code(arena, owner->name));
    } else if (nearest) {
        error->message = arena_format(arena, "there is no global %s; did you mean %s?", code,
                                      words_code(arena, nearest));
    } else {
        error->message = arena_format(arena, "there is no global %s", code);
    }
    if (nearest)
        ltl_offer(arena, error, error->span, nearest);
}

static void report_atom(Arena *arena, Property *property, const Atom *atom,
                        const Program *program) {
    const ProgramAtom *meaning = &program->atoms.items[atom->number];
    Span inside = meaning->error_span;
    bool is_part = inside.start >= 0 && inside.start < inside.end &&
                   inside.end <= atom->span.end - atom->span.start;
    Span span = is_part ? (Span){atom->span.start + inside.start, atom->span.start + inside.end}
                        : atom->span;
    Diagnostic *error = diagnostics_add(arena, &property->diagnostics, SEVERITY_ERROR,
                                        meaning->error_code, span, "%s", meaning->error);
    if (is_part && strcmp(meaning->error_code, "unknown-name") == 0)
        explain_name(
            arena, error, program,
            arena_string(arena, atom->text + inside.start, (size_t)(inside.end - inside.start)));
}

static const Term *variable_ranges(Arena *arena, const Property *property, const Program *program) {
    bool *is_used = ARENA_NEW(arena, bool, program->variables.count);
    ARRAY_EACH (atom, property->atoms)
        if (atom->term)
            term_mark_variables(atom->term, is_used);
    Terms ranges = {0};
    for (int i = 0; i < program->variables.count; i++)
        if (is_used[i])
            ARRAY_PUSH(
                arena, &ranges,
                scalar_invariant(arena, program->variables.items[i].type, term_variable(arena, i)));
    return term_all(arena, ranges);
}

static void resolve_atoms(Arena *arena, Property *property, const Program *program, int first) {
    ARRAY_EACH (atom, property->atoms) {
        atom->number = first++;
        const ProgramAtom *meaning = &program->atoms.items[atom->number];
        if (!meaning->formula)
            report_atom(arena, property, atom, program);
        else if (!meaning->inputs.count)
            atom->term = meaning->formula;
    }
    property->ranges = variable_ranges(arena, property, program);
}

void ltl_resolve(Arena *arena, Properties *properties, const Program *program, Spans skipped) {
    /* The compiler's errors come first: what it could not read may have declared anything. */
    bool is_whole = !diagnostics_have_error(&program->diagnostics);
    int kept = 0;
    int atom_count = 0;
    ARRAY_EACH (property, *properties) {
        int first_atom = atom_count;
        atom_count += property->formula ? property->atoms.count : 0;
        if (spans_cover(skipped, property->span.start))
            continue;
        property->may_be_skipped = false;
        if (is_whole && property->formula) {
            resolve_atoms(arena, property, program, first_atom);
            if (program_find_function(program, property->entry) == NO_INDEX)
                diagnostics_add(arena, &property->diagnostics, SEVERITY_ERROR, "no-main",
                                property->name_span,
                                "the property is about the runs of %s, which the file does not "
                                "define",
                                words_code(arena, property->entry));
        }
        if (property->diagnostics.count)
            property->formula = NULL;
        properties->items[kept++] = *property;
    }
    properties->count = kept;
}

static const Property *named(const Dictionary *properties, const char *name) {
    return dictionary_get(properties, name, strlen(name));
}

static void report_duplicates(Arena *arena, const Properties *properties,
                              Diagnostics *diagnostics) {
    Dictionary first_named = {0};
    ARRAY_EACH (property, *properties)
        if (span_is_set(property->name_span) && !property->may_be_skipped &&
            !named(&first_named, property->name))
            dictionary_put(arena, &first_named, property->name, strlen(property->name), property);
    int suffix = 2;
    ARRAY_EACH (property, *properties) {

        const Property *first = named(&first_named, property->name);
        if (!span_is_set(property->name_span) || !first || first >= property)
            continue;
        const char *fresh = property->name;
        while (named(&first_named, fresh))
            fresh = arena_format(arena, "%s_%d", property->name, suffix++);
        Diagnostic *error = diagnostics_add(
            arena, diagnostics, SEVERITY_ERROR, "duplicate-name", property->name_span,
            "an earlier property is also named %s", words_code(arena, property->name));
        ltl_offer(arena, error, error->span, fresh);
    }
}

static void warn_if_constant(Arena *arena, Budget *budget, const Property *property,
                             Diagnostics *diagnostics) {
    Budget for_negation = budget_part(budget, FORMULA_MILLISECONDS * WORK_PER_MILLISECOND);
    if (property_is_unsatisfiable(&for_negation, property, true)) {
        diagnostics_add(arena, diagnostics, SEVERITY_WARNING, "always-true",
                        property->formula->span,
                        "this formula is always true, so it says nothing about the program");
        return;
    }
    Budget for_formula = budget_part(budget, FORMULA_MILLISECONDS * WORK_PER_MILLISECOND);
    if (property_is_unsatisfiable(&for_formula, property, false))
        diagnostics_add(arena, diagnostics, SEVERITY_WARNING, "always-false",
                        property->formula->span,
                        "this formula is always false: no run of any program satisfies it");
}

void ltl_report(Arena *arena, const Properties *properties, Diagnostics *diagnostics) {
    Budget unlimited = budget_new(0);
    Budget budget = budget_part(&unlimited, WARNING_MILLISECONDS * WORK_PER_MILLISECOND);
    ARRAY_EACH (property, *properties) {
        ARRAY_EXTEND(arena, diagnostics, property->diagnostics);
        if (property->formula && !budget_is_used_up(&budget))
            warn_if_constant(arena, &budget, property, diagnostics);
    }
    report_duplicates(arena, properties, diagnostics);
}
