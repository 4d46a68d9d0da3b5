/* A stub counts its calls, and does in each what the run's call of that number has done. */
#include "report/harness.h"

#include <string.h>

/* Calls in a row that do the same. */
typedef struct {
    const char *statements;
    Num first;
    Num last;
} Turn;

typedef struct {
    Harness *harness;
    const CodeFunction *function; /* NULL if it was made up */
    Type signature;
    Ints calls;
    ARRAY(Turn) turns;
    Num stem;
    Num cycle;
} Stub;

/* A call may pass more than the prototype has, if there is one. */
static Stub stub_new(Harness *harness, int function, int supply) {
    const Witness *witness = harness->witness;
    Stub self = {.harness = harness, .stem = num_of(0), .cycle = num_of(0)};
    self.function = function == NO_INDEX ? NULL : &harness->code->functions.items[function];
    self.signature = *(self.function ? self.function->type : witness->supplies.items[supply].type);
    ARRAY_UNSHARE(harness->arena, self.signature.parameters);
    for (int i = 0; i < witness->calls.count; i++) {
        const OutsideCall *call = &witness->calls.items[i];
        if (call->function != function || call->supply != supply)
            continue;
        ARRAY_PUSH(harness->arena, &self.calls, i);
        ARRAY_EACH (index, harness->givens_of[i + 1])
            for (int k = self.signature.parameters.count;
                 witness->givens.items[*index].call == i &&
                 k <= witness->givens.items[*index].argument;
                 k++)
                ARRAY_PUSH(harness->arena, &self.signature.parameters,
                           call->site->arguments.items[k]->type);
    }
    return self;
}

static bool is_clock(const Stub *self) {
    return self->function && self->function->clock.is_clock;
}

static void find_turns(Stub *self) {
    Harness *harness = self->harness;
    ARRAY_EACH (number, self->calls) {
        const OutsideCall *call = &harness->witness->calls.items[*number];
        const char *statements = is_clock(self)
                                     ? harness_clock_tick(harness, self->function, *number)
                                 : self->function && self->function->model != NO_INDEX
                                     ? harness_answer(harness, *number)
                                     : harness_effects(harness, *number, &self->signature);
        Num first = num_add(self->stem, self->cycle);
        Num *count = call->is_in_cycle ? &self->cycle : &self->stem;
        *count = num_add(*count, call->times);
        Num last = num_subtract(num_add(self->stem, self->cycle), num_of(1));
        if (self->turns.count && !strcmp(ARRAY_LAST(self->turns).statements, statements))
            ARRAY_LAST(self->turns).last = last;
        else
            ARRAY_PUSH(harness->arena, &self->turns, (Turn){statements, first, last});
    }
}

static bool has_effects(const Stub *self) {
    ARRAY_EACH (turn, self->turns)
        if (*turn->statements)
            return true;
    return false;
}

static const char *parameter_list(const Stub *self) {
    Arena *arena = self->harness->arena;
    const Type *signature = &self->signature;
    Text text = {.arena = arena};
    for (int i = 0; i < signature->parameters.count; i++)
        text_format(&text, "%s%s", i ? ", " : "",
                    c_declaration(arena, signature->parameters.items[i],
                                  arena_format(arena, "a%d", i + 1)));
    return arena_format(arena, "(%s%s)", text.length ? text_string(&text) : "void",
                        text.length && signature->is_variadic ? ", ..." : "");
}

/* What it does in a call that the run has not made. */
static const char *usual_statements(const Stub *self) {
    Harness *harness = self->harness;
    const char *name = self->function ? self->function->name : "";
    const Type *type = self->signature.target;
    if (self->function && (self->function->never_returns || !strcmp(name, "__VERIFIER_error")))
        return "    dwindle_end();\n";
    if (is_clock(self))
        return harness_clock_tick(harness, self->function, NO_INDEX);
    if (!strcmp(name, "__VERIFIER_assume") && self->signature.parameters.count)
        return "    if (!a1)\n        dwindle_end();\n";
    if (self->function && self->function->is_standard && harness_lists("write send", name))
        return "    return a3;\n";
    if (type->kind == TYPE_POINTER)
        return type_points_to_function(type)
                   ? harness_using(harness, AID_NOTHING, "    return (void *)dwindle_nothing;\n")
                   : harness_using(harness, AID_SPARE, "    return dwindle_spare();\n");
    if (type->kind == TYPE_VOID || type_is_scalar(type))
        return type->kind == TYPE_VOID ? "" : "    return 0;\n";
    return arena_format(harness->arena, "    return (%s){0};\n",
                        c_declaration(harness->arena, type, ""));
}

static bool returns(const char *statements) {
    return strstr(statements, "    return ");
}

static void add_turn(Arena *arena, Text *text, const Turn *turn) {
    text_format(text, "    case %s", num_string(arena, turn->first));
    if (!num_equal(turn->first, turn->last))
        text_format(text, " ... %s", num_string(arena, turn->last));
    text_add(text, ": {\n");
    for (const char *line = turn->statements; *line; line = strchr(line, '\n') + 1)
        text_format(text, "    %.*s\n", (int)strcspn(line, "\n"), line);
    text_add(text, returns(turn->statements) ? "    }\n" : "        break;\n    }\n");
}

static void add_body(Stub *self, Text *text) {
    Arena *arena = self->harness->arena;
    bool is_steady = self->turns.count == 1 && !num_is_zero(self->cycle);
    text_add(text, " {\n");
    if (is_clock(self))
        text_add(text, harness_clock_start(self->harness, self->function));
    if (is_steady) {
        text_add(text, self->turns.items[0].statements);
    } else if (has_effects(self)) {
        text_format(text,
                    harness_using(self->harness, AID_TURN,
                                  "    static unsigned long long dwindle_calls;\n"
                                  "    switch (dwindle_turn(&dwindle_calls, %s, %s)) {\n"),
                    num_string(arena, self->stem), num_string(arena, self->cycle));
        ARRAY_EACH (turn, self->turns)
            if (*turn->statements)
                add_turn(arena, text, turn);
        text_add(text, "    }\n");
    }
    if (!is_steady || !returns(self->turns.items[0].statements))
        text_add(text, usual_statements(self));
    text_add(text, "}\n\n");
}

static const char *symbol_of(const CodeFunction *function) {
    return function->symbol ? function->symbol : function->name;
}

static void add_heading(const Stub *self, Text *text) {
    text_format(text, harness_using(self->harness, AID_DEFINE, "DWINDLE_DEFINE(%s, %s, %s)"),
                c_declaration(self->harness->arena, self->signature.target, ""),
                symbol_of(self->function), parameter_list(self));
}

static bool is_identifier(const char *name) {
    for (const char *at = name; *at; at++)
        if (!c_is_name_character(*at))
            return false;
    return *name;
}

static void add_function(Harness *harness, Text *text, int index) {
    const CodeFunction *function = &harness->code->functions.items[index];
    ReaderKind kind = harness_reader_kind(function);
    Stub self = stub_new(harness, index, NO_INDEX);
    if (kind == READER_OPENER || kind == READER_DESCRIPTOR) {
        add_heading(&self, text);
        text_add(text,
                 kind == READER_OPENER
                     ? harness_using(harness, AID_STREAM, " {\n    return dwindle_stream();\n")
                     : harness_using(harness, AID_INPUT,
                                     " {\n    return a1 < 0 ? errno = EBADF, -1 : "
                                     "dwindle_read(0, a2, a3);\n"));
        text_add(text, "}\n\n");
    }
    if (kind)
        return;
    find_turns(&self);
    bool is_missing = !function->is_standard || !strncmp(function->name, "__VERIFIER_", 11);
    if (has_effects(&self) || (is_missing && (!function->is_weak || self.calls.count))) {
        add_heading(&self, text);
        add_body(&self, text);
    }
}

static void add_made_up(Harness *harness, Text *text, int supply) {
    Stub self = stub_new(harness, NO_INDEX, supply);
    const char *heading = c_declaration(
        harness->arena, self.signature.target,
        arena_format(harness->arena, "%s%s", harness->stubs[supply], parameter_list(&self)));
    find_turns(&self);
    text_format(&harness->declarations, "static %s;\n", heading);
    text_format(text, "static %s", heading);
    add_body(&self, text);
}

/* A made-up function gets its name from a call before its own, or from `main`. */
void harness_add_stubs(Harness *self, Text *text) {
    Strings symbols = {0};
    for (int i = 0; i < self->code->functions.count; i++) {
        const CodeFunction *function = &self->code->functions.items[i];
        if (function->instructions.count || function->is_library || function->is_assembly ||
            function->is_quiet || function->damage.kind || i == self->code->initialiser ||
            !is_identifier(symbol_of(function)) || strings_find(symbols, symbol_of(function)) >= 0)
            continue;
        ARRAY_PUSH(self->arena, &symbols, symbol_of(function));
        add_function(self, text, i);
    }
    for (int i = 0; i < self->witness->supplies.count; i++)
        if (self->stubs[i])
            add_made_up(self, text, i);
}
