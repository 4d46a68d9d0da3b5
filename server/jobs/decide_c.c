#include "jobs/decide_c.h"

#include "c/abstract/lower.h"
#include "jobs/front_end.h"
#include "prove/fingerprint.h"
#include "prove/program.h"
#include "prove/program_ltl.h"
#include "read/loop_clauses.h"
#include "read/ltl/ltl.h"
#include "read/variant.h"

#include <stdlib.h>
#include <string.h>

static Properties read_properties(Arena *arena, const Options *options, const Subject *subject) {
    if (!subject->property)
        return ltl_read_annotations(arena, &subject->source);
    return options->property ? ltl_read_property_file(arena, subject->property)
                             : ltl_read_formula(arena, subject->property);
}

static GoalKind chosen_kind(const Options *options, const Subject *subject,
                            const Properties *properties) {
    if (subject->property || options->goal == GOALS_LTL)
        return GOAL_LTL;
    if (options->goal == GOALS_AUTO)
        return properties->count ? GOAL_LTL : GOAL_LOOP;
    return options->goal == GOALS_TERMINATION ? GOAL_TERMINATION : GOAL_LOOP;
}

/* A file on its way to an outline. */
typedef struct {
    Arena *arena;
    const Options *options;
    const Subject *subject;
    Program program;
    Properties properties;
    Variants variants;
    GoalKind chosen;
    Outline outline;
} Survey;

/* The hash of the program with only the atoms of `property`, or with none if that is NULL,
 * so that editing one property leaves the verdicts on other goals as they are. */
static Digest hash_for(const Survey *self, const Property *property) {
    if (self->subject->is_batch)
        return (Digest){0};
    Ints atoms = {0};
    if (!property)
        return fingerprint_of_program(&self->program, atoms);
    ARRAY_EACH (atom, property->atoms)
        ARRAY_PUSH(self->arena, &atoms, atom->number);
    const char *formula = formula_bracketed(self->arena, property, property->formula);
    return digest_with_string(
        digest_with_string(fingerprint_of_program(&self->program, atoms), formula),
        property->entry);
}

/* A variant is part of its loop's question, and may rest on the callers when the verdict does not.
 */
static void add_variants(const Survey *self, Question *question) {
    ARRAY_EACH (variant, self->variants) {
        if (variant->loop != question->number)
            continue;
        question->candidate_count++;
        Digest hash = digest_with_string(question->fingerprint, variant->text);
        question->own_fingerprint = question->fingerprint =
            digest_with_number(hash, (int64_t)variant->function->hash);
    }
}

/* Beside properties that nobody asked for by name, `//@ loop endless;` is a claim like them. */
static bool wants_loop(const Survey *self, bool is_endless) {
    return self->chosen == GOAL_LOOP || !self->subject->is_batch ||
           (is_endless && self->options->goal == GOALS_AUTO && !self->subject->property);
}

static void ask_about_code(Survey *self, GoalKind kind) {
    Goals goals = program_goals(self->arena, &self->program, kind);
    const LoopFingerprints *prints = kind == GOAL_LOOP && !self->subject->is_batch
                                         ? fingerprints_of_loops(self->arena, &self->program)
                                         : NULL;
    for (int i = 0; i < goals.count; i++) {
        if (kind == GOAL_LOOP && !wants_loop(self, self->program.loops.items[i].is_endless)) {
            self->outline.untried.loops++;
            continue;
        }
        Question question = {
            .goal = goals.items[i], .number = i, .is_chosen = kind == self->chosen};
        question.function =
            kind == GOAL_LOOP
                ? self->program.functions.items[self->program.loops.items[i].function].name
                : "main";
        if (kind == GOAL_TERMINATION)
            question.fingerprint = question.own_fingerprint = hash_for(self, NULL);
        if (kind == GOAL_LOOP && self->program.loops.items[i].is_endless)
            question.expect = EXPECT_REFUTED;
        if (prints) {
            question.fingerprint = prints[i].whole;
            question.own_fingerprint = prints[i].own;
        }
        if (kind == GOAL_LOOP)
            add_variants(self, &question);
        ARRAY_PUSH(self->arena, &self->outline.questions, question);
    }
}

static void ask_about_properties(Survey *self) {
    for (int i = 0; i < self->properties.count; i++) {
        const Property *property = &self->properties.items[i];
        int entry = program_find_function(&self->program, property->entry);
        if (!property->formula || entry == NO_INDEX)
            continue;
        Span span =
            self->subject->property ? self->program.functions.items[entry].span : property->span;
        Digest hash = hash_for(self, property);
        ARRAY_PUSH(self->arena, &self->outline.questions,
                   (Question){.goal = {.kind = GOAL_LTL, .span = span, .name = property->name},
                              .number = i,
                              .is_chosen = self->chosen == GOAL_LTL,
                              .fingerprint = hash,
                              .own_fingerprint = hash});
    }
}

static void report_properties(Survey *self) {
    Outline *outline = &self->outline;
    Diagnostics found = {0};
    ltl_report(self->arena, &self->properties, &found);
    diagnostics_sort(&found);
    if (self->subject->property) {
        outline->property_diagnostics = found;
        return;
    }
    /* A fault in a property does not stop a run that asks about something else. */
    ARRAY_EACH (diagnostic, found)
        if (self->subject->is_batch && self->chosen != GOAL_LTL)
            diagnostic->severity = SEVERITY_WARNING;
    ARRAY_EXTEND(self->arena, &outline->diagnostics, found);
    if (self->subject->is_batch && self->chosen == GOAL_LTL && !self->properties.count)
        diagnostics_add(self->arena, &outline->diagnostics, SEVERITY_ERROR, "no-property",
                        (Span){0},
                        "there is no property to prove; write `//@ ltl invariant NAME: FORMULA;` "
                        "or give `--ltl` or `--property`");
}

static int compare_questions(const void *left, const void *right) {
    const Question *a = left;
    const Question *b = right;
    if (a->goal.span.start != b->goal.span.start)
        return a->goal.span.start - b->goal.span.start;
    return a->goal.kind != b->goal.kind ? (int)a->goal.kind - (int)b->goal.kind
                                        : a->number - b->number;
}

static void ask_questions(Survey *self) {
    for (GoalKind kind = GOAL_TERMINATION; kind <= GOAL_LTL; kind++) {
        if (kind != self->chosen && kind != GOAL_LOOP && self->subject->is_batch)
            continue;
        Diagnostics diagnostics = program_diagnostics(self->arena, &self->program, kind);
        if (kind == self->chosen)
            ARRAY_EXTEND(self->arena, &self->outline.diagnostics, diagnostics);
        if (diagnostics_have_error(&diagnostics))
            continue;
        if (kind == GOAL_LTL)
            ask_about_properties(self);
        else
            ask_about_code(self, kind);
    }
    Questions questions = self->outline.questions;
    if (questions.count)
        qsort(questions.items, (size_t)questions.count, sizeof(Question), compare_questions);
}

static void count_untried_properties(Survey *self) {
    if (self->chosen == GOAL_LTL && !self->subject->property)
        return;
    Properties written = ltl_read_annotations(self->arena, &self->subject->source);
    ARRAY_EACH (property, written)
        self->outline.untried.properties += !program_skips(&self->program, property->span);
}

static bool has_conditional_annotation(Arena *arena, const Source *source) {
    Annotations annotations = annotations_find(arena, source);
    ARRAY_EACH (annotation, annotations)
        if (annotation->is_conditional)
            return true;
    return false;
}

Outline decide_c_outline(Arena *arena, const Options *options, const Subject *subject) {
    Survey self = {.arena = arena,
                   .options = options,
                   .subject = subject,
                   .properties = read_properties(arena, options, subject)};
    self.variants = variants_find(arena, &subject->source);
    Strings atoms = ltl_atom_texts(arena, &self.properties);
    if (!atoms.count && has_conditional_annotation(arena, &subject->source))
        ARRAY_PUSH(arena, &atoms, "0"); /* the front end notes what is skipped only for atoms */
    ARRAY_EXTEND(arena, &atoms, variants_names(arena, self.variants));
    if (diagnostics_refuse_encoding(arena, &self.outline.diagnostics, &subject->source))
        return self.outline;
    Text encoded;
    Code *code = ARENA_NEW(arena, Code, 1);
    const char *failure = front_end_translate(arena, options, subject, atoms, &encoded, code);
    if (failure) {
        diagnostics_add(arena, &self.outline.diagnostics, SEVERITY_ERROR, "not-read", (Span){0},
                        "%s", failure);
        return self.outline;
    }
    self.outline.code = encoded.bytes;
    self.outline.code_length = encoded.length;
    self.outline.files = subject->is_batch ? (FilesRead){0} : code->files;
    self.program = program_lower(arena, code, options->signed_wraps);
    ltl_resolve(arena, &self.properties, &self.program, !subject->property);
    self.variants = variants_resolve(arena, &subject->source, self.variants, &self.program,
                                     &self.outline.diagnostics);
    self.chosen = self.outline.chosen = chosen_kind(options, subject, &self.properties);
    loop_clauses_read(arena, &subject->source, &self.program,
                      wants_loop(&self, true) ? SEVERITY_ERROR : SEVERITY_WARNING,
                      &self.outline.diagnostics);
    annotations_report_unmarked(arena, &subject->source, &self.outline.diagnostics);
    count_untried_properties(&self);
    report_properties(&self);
    ask_questions(&self);
    return self.outline;
}

const Program *decide_c_program(Arena *arena, const Options *options, const Subject *subject) {
    Code *code = ARENA_NEW(arena, Code, 1);
    if (!code_decode(arena, subject->outline.code, (size_t)subject->outline.code_length, code))
        abort(); /* the same bytes were decoded for the outline */
    Program program = program_lower(arena, code, options->signed_wraps);
    return ARENA_COPY(arena, Program, &program, 1);
}

const Property *decide_c_property(Arena *arena, const Options *options, const Subject *subject,
                                  const Program *program, int number) {
    Properties properties = read_properties(arena, options, subject);
    ltl_resolve(arena, &properties, program, !subject->property);
    return &properties.items[number];
}

Result decide_c_question(Arena *arena, Budget *budget, Log *log, const Options *options,
                         const Subject *subject, const Question *question) {
    const Program *program = decide_c_program(arena, options, subject);
    if (question->goal.kind == GOAL_LTL)
        return prove_ltl(arena, budget, log, options, program,
                         decide_c_property(arena, options, subject, program, question->number));
    return prove_program(arena, budget, log, options, program, question->goal.kind,
                         question->number);
}
