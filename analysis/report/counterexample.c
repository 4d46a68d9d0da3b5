#include "report/counterexample.h"

#include "base/text.h"
#include "c/run/witness.h"
#include "report/reason.h"
#include "report/story.h"

#include <string.h>

enum { MOST_IN_SUMMARY = 4 };
enum {
    MOST_ROWS = 12,
    MOST_RELATED = 60, /* of the stem, and of the cycle */
    MOST_INPUTS = 24,
    MOST_BINDINGS = 8,
    FEW_BINDINGS = 4, /* of more than these, only the telling ones are shown */
    MOST_COLUMNS = 8,
    MOST_CASES = 4,
    MOST_MOVES = 3,
    LONGEST_NUMBER = 40,
    KEPT_DIGITS = 12,
};

typedef struct {
    Arena *arena;
    Document *document;
    const Source *source;
    const Result *result;
    const System *system;
    Story story;
    bool shows_locations;
} Teller;

static const char *value_text(Arena *arena, Value value) {
    if (value.is_unknown)
        return "?";
    const char *digits = num_string(arena, value.number);
    size_t length = strlen(digits);
    if (length <= LONGEST_NUMBER || !num_is_integer(value.number))
        return digits;
    return arena_format(arena, "%.*s… (%zu digits)", KEPT_DIGITS, digits,
                        length - (digits[0] == '-'));
}

/* "`x = 1, y = 2`", or "" if there are none. */
static const char *bindings_words(Arena *arena, Bindings bindings) {
    Text text = {.arena = arena};
    for (int i = 0; i < bindings.count && i < MOST_BINDINGS; i++)
        text_format(&text, "%s%s = %s", i ? ", " : "", bindings.items[i].name,
                    value_text(arena, bindings.items[i].value));
    if (bindings.count > MOST_BINDINGS)
        text_add(&text, ", …");
    return bindings.count > 0 ? words_code(arena, text_string(&text)) : "";
}

/* The same, but many zeroes are summed up. */
static const char *start_words(Arena *arena, Bindings bindings) {
    Bindings telling = {0};
    ARRAY_EACH (binding, bindings)
        if (!num_is_zero(binding->value.number))
            ARRAY_PUSH(arena, &telling, *binding);
    if (bindings.count - telling.count <= FEW_BINDINGS)
        return bindings_words(arena, bindings);
    if (telling.count == 0)
        return "0 in every variable";
    return arena_format(arena, "%s and 0 in the other variables", bindings_words(arena, telling));
}

static Place place_of(const Event *event) {
    return (Place){event->abroad.file, event->abroad.line, event->span};
}

static const char *where_words(const Teller *self, const Event *event) {
    return place_is_set(place_of(event)) ? place_words(self->arena, place_of(event)) : "";
}

/* Whether the file is a transition system, whose locations say more than its text. */
static bool locations_have_names(const System *system) {
    ARRAY_EACH (location, system->locations)
        if (!location->name || location->is_loop_head)
            return false;
    return true;
}

static const char *event_words(const Teller *self, const Event *event) {
    Arena *arena = self->arena;
    if (event->edge < 0)
        return arena_format(arena, "%s more rounds", num_string(arena, event->folded_rounds));
    if (self->result->loop)
        return arena_format(arena, "path %d", self->result->loop->paths.items[event->edge].number);
    if (self->shows_locations) {
        const Edge *edge = &self->system->edges.items[event->edge];
        const Location *locations = self->system->locations.items;
        return arena_format(arena, "%s to %s", words_code(arena, locations[edge->from].name),
                            words_code(arena, locations[edge->to].name));
    }
    if (event->abroad.file)
        return arena_format(arena, "in %s", words_code(arena, event->abroad.function));
    if (span_is_set(event->span))
        return words_excerpt(arena, self->source, event->span);
    return self->result->is_included ? "elsewhere" : "initialisation";
}

static const char *outcome_words(const Teller *self, const Event *event) {
    Text text = {.arena = self->arena};
    text_add(&text,
             bindings_words(self->arena,
                            event->values.count > FEW_BINDINGS ? event->changes : event->values));
    for (int i = 0; i < event->inputs.count && event->values.count == 0; i++)
        text_format(&text, "%s%s", i ? ", " : "input ",
                    value_text(self->arena, event->inputs.items[i].value));
    if (event->overflows)
        text_add(&text, text.length ? " (overflows)" : "overflows");
    return text_string(&text);
}

/* Of `count` items, `most` are shown: the first third and the rest from the end. Returns the number
 * of items to pass over from `index` on. */
static int hidden_from(int index, int count, int most) {
    return count > most + 1 && index == most / 3 ? count - most : 0;
}

/* Too many events lose those that only pass control on, but for the first and the last. */
static Events telling_events(const Teller *self, Events events, int most) {
    if (events.count <= most + 1)
        return events;
    Events kept = {0};
    for (int i = 0; i < events.count; i++) {
        const Event *event = &events.items[i];
        if ((i == 0 && span_is_set(event->span)) || i == events.count - 1 || event->edge < 0 ||
            event->inputs.count > 0 || event->changes.count > 0)
            ARRAY_PUSH(self->arena, &kept, *event);
    }
    return kept;
}

static void relate_events(const Teller *self, Events events, const char *part) {
    events = telling_events(self, events, MOST_RELATED);
    for (int i = 0; i < events.count; i++) {
        i += hidden_from(i, events.count, MOST_RELATED);
        const Event *event = &events.items[i];
        const char *outcome = outcome_words(self, event);
        if (!place_is_set(place_of(event)))
            continue;
        document_relate(self->document, event->span, "%s %d: %s%s%s", part, i + 1,
                        event_words(self, event), *outcome ? " → " : "", outcome);
        RelatedPlace *related = &ARRAY_LAST(self->document->related);
        related->file = event->abroad.file;
        related->line = event->abroad.line;
        related->is_step = true;
    }
}

static void add_row(const Teller *self, const char *first, const char *second, const char *third) {
    const char *cells[] = {first, second, third};
    document_row(self->document, 3, ARENA_COPY(self->arena, const char *, cells, 3));
}

static void add_events(const Teller *self, Events events, const char *part) {
    int count = events.count;
    events = telling_events(self, events, MOST_ROWS);
    const char *header[] = {
        part, events.count < count ? "Step that reads or changes a value" : "Step", "Values"};
    if (events.count > 0)
        document_header(self->document, 3, ARENA_COPY(self->arena, const char *, header, 3));
    for (int i = 0; i < events.count; i++) {
        int hidden = hidden_from(i, events.count, MOST_ROWS);
        if (hidden)
            add_row(self, "…", arena_format(self->arena, "%d steps left out", hidden), "");
        i += hidden;
        const Event *event = &events.items[i];
        add_row(self, event->edge < 0 ? "…" : where_words(self, event), event_words(self, event),
                outcome_words(self, event));
    }
}

/* The inputs in order, up to the first fold; NULL if there are none. */
static const char *inputs_words(const Teller *self, Events events) {
    Text text = {.arena = self->arena};
    int count = 0;
    bool is_cut = false;
    ARRAY_EACH (event, events) {
        is_cut |= event->edge < 0;
        ARRAY_EACH (input, event->inputs) {
            if (is_cut && count == 0)
                return NULL;
            if (is_cut || count == MOST_INPUTS)
                return words_code(self->arena,
                                  arena_format(self->arena, "%s, …", text_string(&text)));
            text_format(&text, "%s%s", count++ ? ", " : "", value_text(self->arena, input->value));
        }
    }
    return count ? words_code(self->arena, text_string(&text)) : NULL;
}

static const char *states_words(const Teller *self, const RecurrentCase *from) {
    if (from->states->kind == TERM_TRUE)
        return "all states";
    const char *const *names = system_variable_names(self->arena, self->system);
    return words_code(self->arena, term_string(self->arena, from->states, names));
}

static const char *location_words(const Teller *self, int number) {
    const Location *location = &self->system->locations.items[number];
    if (self->result->loop)
        return "";
    if (self->shows_locations)
        return arena_format(self->arena, " at %s", words_code(self->arena, location->name));
    return span_is_set(location->span)
               ? arena_format(self->arena, " at %s", words_place(self->arena, location->span))
               : "";
}

static bool has_constant_inputs(const System *system, const Move *move) {
    ARRAY_EACH (stride, move->path)
        for (int i = 0; i < system->edges.items[stride->edge].input_count; i++)
            if (stride->inputs[i]->kind != TERM_CONSTANT)
                return false;
    return true;
}

/* Whether an equation of the path gives the variable's next value outright. */
static bool is_defined(const Loop *loop, const LoopPath *path, int variable) {
    int n = loop->variable_count;
    ARRAY_EACH (constraint, path->constraints) {
        Affine form = constraint->form;
        if (constraint->relation == RELATION_EQUAL && affine_dimension(form) == n + variable + 1 &&
            (form.count == 1 || form.items[form.count - 2].variable < n))
            return true;
    }
    return false;
}

/* "path 1, then path 2" or "choosing `x + 1`"; "" if the code and the cycle say it all. */
static const char *move_words(const Teller *self, const Move *move) {
    const Loop *loop = self->result->loop;
    Text text = {.arena = self->arena};
    for (int i = 0; loop && i < move->path.count; i++)
        text_format(&text, "%spath %d", i ? ", then " : "",
                    loop->paths.items[move->path.items[i].edge].number);
    Strings choices = move_choices(self->arena, self->system, move);
    if (choices.count > MOST_COLUMNS ||
        (loop ? move->path.count > 1 : has_constant_inputs(self->system, move)))
        return text_string(&text);
    Text list = {.arena = self->arena};
    for (int i = 0; i < choices.count; i++)
        if (!loop || !is_defined(loop, &loop->paths.items[move->path.items[0].edge], i))
            text_format(&list, "%s%s", list.length ? ", " : "", choices.items[i]);
    if (list.length > 0)
        text_format(&text, "%s%s", loop ? " with " : "choosing ",
                    words_code(self->arena, text_string(&list)));
    return text_string(&text);
}

static const char *moves_words(const Teller *self, const RecurrentCase *from) {
    Text text = {.arena = self->arena};
    ARRAY_EACH (move, from->moves) {
        const char *words = move_words(self, move);
        if (!*words || from->moves.count > MOST_MOVES)
            return "";
        text_format(&text, "%s%s", text.length ? ", or by " : ", by ", words);
    }
    return text_string(&text);
}

static void add_recurrent_set(const Teller *self) {
    RecurrentCases cases = self->result->counterexample->cases;
    if (cases.count == 1) {
        document_paragraph(self->document,
                           "Recurrent set%s: %s. Each of its states leads back into it%s.",
                           location_words(self, cases.items[0].location),
                           states_words(self, cases.items), moves_words(self, cases.items));
        return;
    }
    Strings parts = {0};
    int more = 0;
    ARRAY_EACH (each, cases) {
        const char *part = parts.count < MOST_CASES
                               ? arena_format(self->arena, "%s%s", states_words(self, each),
                                              location_words(self, each->location))
                               : NULL;
        bool is_new = part;
        for (int i = 0; is_new && i < parts.count; i++)
            is_new = strcmp(parts.items[i], part) != 0;
        if (is_new)
            ARRAY_PUSH(self->arena, &parts, part);
        more += !part;
    }
    document_paragraph(self->document, "Recurrent set, each of whose states leads back into it:");
    ARRAY_EACH (part, parts)
        document_item(self->document, "%s", *part);
    if (more > 0)
        document_item(self->document, "and %d more parts", more);
}

/* The variables that change, after each later round. */
static void add_later_rounds(const Teller *self) {
    const Story *story = &self->story;
    const RunStep *last = NULL;
    bool *changes = ARENA_NEW(self->arena, bool, self->system->variables.count);
    ARRAY_EACH (round, story->run.rounds) {
        for (int v = 0; last && v < self->system->variables.count; v++)
            changes[v] |= !num_equal(last->state[v].number, ARRAY_LAST(*round).state[v].number);
        last = &ARRAY_LAST(*round);
    }
    Text text = {.arena = self->arena};
    for (int i = 1; i < story->run.rounds.count; i++) {
        const Value *state = ARRAY_LAST(story->run.rounds.items[i]).state;
        Bindings values = state_bindings(self->arena, self->system, state, changes);
        if (values.count > 0)
            text_format(&text, "%s%s", i > 1 ? ", then " : "", bindings_words(self->arena, values));
    }
    if (story->run.is_periodic)
        document_paragraph(self->document, "The cycle ends in the state in which it began.");
    else if (text.length > 0)
        document_paragraph(self->document, "The next rounds end with %s.", text_string(&text));
}

/* Returns the words for the inputs of the stem, or NULL. */
static const char *add_inputs(const Teller *self, Events stem, Events cycle) {
    const char *inputs = inputs_words(self, stem);
    const char *later_inputs = inputs_words(self, cycle);
    if (inputs && later_inputs)
        document_paragraph(self->document, "Inputs: %s, then %s in the cycle.", inputs,
                           later_inputs);
    else if (inputs || later_inputs)
        document_paragraph(self->document, "Inputs%s: %s.", inputs ? "" : " in the cycle",
                           inputs ? inputs : later_inputs);
    return inputs;
}

/* NULL if there are none. */
static const char *start_value_words(Arena *arena, const Execution *execution, int most) {
    Text text = {.arena = arena};
    int count = execution->start.count < most ? execution->start.count : most;
    for (int i = 0; i < count; i++)
        text_format(&text, "%s%s = %s", i ? ", " : "", execution->start.items[i].lvalue,
                    execution->start.items[i].value);
    int more = execution->start.count - count + execution->start_left_out;
    const char *words = count ? words_code(arena, text_string(&text)) : NULL;
    return more ? arena_format(arena, "%s and %d more", words, more) : words;
}

/* What the caller gives a run that begins with arguments; otherwise nothing. */
static Execution callers_values(Arena *arena, const Witness *witness) {
    Execution values = {0};
    bool has_argument = false;
    for (int i = 0; witness && witness->entry && i < witness->givens.count; i++)
        has_argument |=
            ints_find(witness->entry->parameters, witness->givens.items[i].variable) >= 0;
    if (has_argument)
        witness_describe_start(arena, witness, &values);
    return values;
}

/* The stem without its steps up to the entry of that function, which choose the arguments. */
static Events after_entry(Events stem, const CodeFunction *entry) {
    for (int i = 0; i < stem.count; i++)
        if (span_is_set(stem.items[i].span) && stem.items[i].span.start == entry->place.span.start)
            return (Events){stem.items + i + 1, stem.count - i - 1, 0};
    return stem;
}

static void tell_program(const Teller *self) {
    const Story *story = &self->story;
    Document *document = self->document;
    Events cycle = story->rounds.count > 0 ? story->rounds.items[0] : (Events){0};
    const Witness *witness = self->result->witness;
    Execution given = callers_values(self->arena, witness);
    const char *start = given.start.count
                            ? start_value_words(self->arena, &given, given.start.count)
                            : start_words(self->arena, story->start);
    if (*start)
        document_paragraph(document, "Start with %s.", start);
    const char *inputs = add_inputs(
        self, given.start.count ? after_entry(story->stem, witness->entry) : story->stem, cycle);
    if (given.start.count)
        start = start_value_words(self->arena, &given, MOST_IN_SUMMARY);
    add_events(self, story->stem, "Stem");
    add_events(self, cycle, "Cycle");
    add_later_rounds(self);

    const RecurrentCase *home =
        &self->result->counterexample->cases.items[story->run.recurrent_case];
    const char *where = location_words(self, home->location);
    if (*start)
        document->summary = arena_format(self->arena, "from %s", start);
    else if (inputs)
        document->summary = arena_format(self->arena, "with the inputs %s", inputs);
    else if (*where && self->result->goal.kind == GOAL_TERMINATION)
        document->summary = arena_format(self->arena, "endless%s", where);
}

static void tell_execution(const Teller *self) {
    const Execution *execution = self->result->execution;
    Document *document = self->document;
    Events cycle = self->story.rounds.items[0];
    bool stops = result_stops_undefined(self->result);
    const char *start = start_value_words(self->arena, execution, execution->start.count);
    if (start)
        document_paragraph(document, "Start with %s.", start);
    else if (!stops && !execution->witness && !inputs_words(self, self->story.stem) &&
             !inputs_words(self, cycle))
        document_paragraph(document, "The program reads no input, and this is its run.");
    if (execution->steps_before)
        document_paragraph(document, "The first %lld steps are left out.",
                           (long long)execution->steps_before);
    const char *inputs = add_inputs(self, self->story.stem, cycle);
    add_events(self, self->story.stem, stops ? "Run" : "Stem");
    add_events(self, cycle, "Cycle");
    if (execution->steps_after)
        document_paragraph(document, "The cycle has %lld more steps.",
                           (long long)execution->steps_after);
    if (cycle.count)
        document_paragraph(
            document, execution->is_periodic
                          ? "The cycle ends in the state in which it began."
                          : "The cycle ends with the same values of all that decides its path.");
    if (start)
        document->summary = arena_format(
            self->arena, "from %s", start_value_words(self->arena, execution, MOST_IN_SUMMARY));
    else if (inputs)
        document->summary = arena_format(self->arena, "with the inputs %s", inputs);
    else if (cycle.count && self->result->goal.kind == GOAL_TERMINATION)
        document->summary = arena_format(self->arena, "endless at %s",
                                         place_words(self->arena, place_of(cycle.items)));
}

static void add_state_row(const Teller *self, const char *step, const Value *state) {
    Bindings bindings = state_bindings(self->arena, self->system, state, NULL);
    Strings cells = {0};
    ARRAY_PUSH(self->arena, &cells, step);
    if (bindings.count > MOST_COLUMNS)
        ARRAY_PUSH(self->arena, &cells, bindings_words(self->arena, bindings));
    else
        ARRAY_EACH (binding, bindings)
            ARRAY_PUSH(self->arena, &cells, value_text(self->arena, binding->value));
    document_row(self->document, cells.count, cells.items);
}

static void tell_loop(const Teller *self) {
    const Story *story = &self->story;
    Strings header = {0};
    ARRAY_PUSH(self->arena, &header, "Step");
    if (story->start.count > MOST_COLUMNS)
        ARRAY_PUSH(self->arena, &header, "State");
    else
        ARRAY_EACH (binding, story->start)
            ARRAY_PUSH(self->arena, &header, words_code(self->arena, binding->name));
    document_header(self->document, header.count, header.items);
    add_state_row(self, "start", story->run.start);

    Events events = {0};
    ARRAY_EXTEND(self->arena, &events, story->stem);
    ARRAY_EACH (round, story->rounds)
        ARRAY_EXTEND(self->arena, &events, *round);
    for (int i = 0; i < events.count && i < MOST_ROWS; i++)
        add_state_row(self, event_words(self, &events.items[i]), events.items[i].state);
    if (story->run.is_periodic && events.count <= MOST_ROWS)
        document_paragraph(self->document, "The last state has occurred before.");
    if (story->start.count > 0)
        self->document->summary =
            arena_format(self->arena, "from %s", start_words(self->arena, story->start));
}

void report_counterexample(Document *document, const Source *source, const Result *result) {
    Teller teller = {document->arena,
                     document,
                     source,
                     result,
                     result->system,
                     story_new(document->arena, result),
                     result->goal.kind == GOAL_TERMINATION && !result->execution &&
                         locations_have_names(result->system)};
    if (result->loop)
        tell_loop(&teller);
    else if (result->execution)
        tell_execution(&teller);
    else
        tell_program(&teller);
    if (!result->execution)
        add_recurrent_set(&teller);
    if (result->condition) {
        const char *const *names = system_variable_names(teller.arena, result->system);
        document->summary = arena_format(
            teller.arena, "%s%sit ends if %s", document->summary ? document->summary : "",
            document->summary ? "; " : "",
            words_code(teller.arena, term_string(teller.arena, result->condition, names)));
    }
    relate_events(&teller, teller.story.stem, result_stops_undefined(result) ? "step" : "stem");
    if (teller.story.rounds.count > 0)
        relate_events(&teller, teller.story.rounds.items[0], "cycle");
}
