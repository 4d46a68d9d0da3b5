/* The expression of a variant. As in ACSL its arithmetic is exact, whatever the variables' types,
 * and it sees the variables that a `for` declares. So the compiler cannot read it for us; it only
 * supplies the values of constants. */
#include "base/spelling.h"
#include "base/text.h"
#include "base/words.h"
#include "read/variant.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TOKENS = 400, FARTHEST_SUGGESTION = 2 };

typedef struct {
    Arena *arena;
    Variant *variant;
    const Program *program;
    const ProgramLoop *loop;
    Ints visible;
    Strings names;
    const LtlToken *next;
    Diagnostics *diagnostics;
} Reader;

/* Returns NULL, which every function below passes on. */
static const Term *fault(Reader *self, Span span, const char *message) {
    diagnostics_add(self->arena, self->diagnostics, SEVERITY_WARNING, "bad-candidate", span, "%s",
                    message);
    return NULL;
}

static bool is_last(const LtlToken *token) {
    return token->kind == LTL_END || ltl_token_is(token, ";");
}

static const Term *expected(Reader *self, const char *what) {
    const LtlToken *next = self->next;
    if (next->kind == LTL_END)
        return fault(self, self->variant->span,
                     arena_format(self->arena, "expected %s at the end of this variant", what));
    return fault(self, next->span,
                 arena_format(self->arena, "expected %s, not %s", what,
                              words_code(self->arena, next->text)));
}

static bool take(Reader *self, const char *text) {
    bool is_there = ltl_token_is(self->next, text);
    self->next += is_there;
    return is_there;
}

/* The tokens up to `end`, with a blank wherever the text has a gap if `keeps_gaps`. */
static const char *joined(Arena *arena, const LtlToken *first, const LtlToken *end,
                          bool keeps_gaps) {
    Text text = {.arena = arena};
    for (const LtlToken *token = first; token < end; token++) {
        bool has_gap = keeps_gaps && token > first && token[-1].span.end < token->span.start;
        text_format(&text, "%s%s", has_gap ? " " : "", token->text);
    }
    return text_string(&text);
}

/* The token after the bracket that closes `opening`, or else the clause's last. */
static const LtlToken *after_brackets(const LtlToken *opening) {
    int depth = 0;
    do {
        depth += ltl_token_is(opening, "( [") - ltl_token_is(opening, ") ]");
        opening++;
    } while (depth > 0 && !is_last(opening));
    return opening;
}

const char *variant_constant_at(Arena *arena, const LtlToken *token, const LtlToken **end) {
    if (!ltl_token_is_name(token))
        return NULL;
    const LtlToken *after = token + 1;
    if (ltl_token_is(token, "sizeof"))
        after = ltl_token_is(after, "(") ? after_brackets(after) : NULL;
    if (end && after)
        *end = after;
    return after ? joined(arena, token, after, true) : NULL;
}

static const ProgramVariable *variable_at(const Reader *self, int variable) {
    return &self->program->variables.items[variable];
}

/* The variable of a scalar that lies in memory has its address, and `&` before its name. */
static const char *name_of(const Reader *self, int variable) {
    const char *name = variable_at(self, variable)->name;
    return name + (*name == '&');
}

/* The variables that the loop sees, outermost first. */
static Ints visible_variables(const Reader *self) {
    Ints visible = {0};
    for (int v = 0; v < self->program->variables.count; v++)
        if (variable_at(self, v)->is_global)
            ARRAY_PUSH(self->arena, &visible, v);
    ARRAY_EXTEND(self->arena, &visible, self->loop->scope);
    return visible;
}

static int find_variable(const Reader *self, const char *name) {
    for (int i = self->visible.count - 1; i >= 0; i--)
        if (strcmp(name_of(self, self->visible.items[i]), name) == 0)
            return self->visible.items[i];
    return NO_INDEX;
}

static const Term *operand(Reader *self, const char *name, const Term *value, const Input *input) {
    Variant *variant = self->variant;
    for (int i = 0; i < variant->operands.count; i++)
        if (strcmp(variant->operands.items[i].name, name) == 0)
            return term_variable(self->arena, i);
    if (input)
        ARRAY_PUSH(self->arena, &variant->inputs, *input);
    ARRAY_PUSH(self->arena, &variant->operands, (Operand){name, value});
    return term_variable(self->arena, variant->operands.count - 1);
}

static const Term *next_input(const Reader *self) {
    return term_input(self->arena, self->variant->inputs.count);
}

/* Whether the access is to `name`, and its address means at the loop what it does where it is. */
static bool is_access_to(const Reader *self, const Access *access, const char *name) {
    if (!access->name || strcmp(access->name, name) != 0 || access->type.is_pointer ||
        term_contains(access->address, TERM_INPUT))
        return false;
    int count = self->program->variables.count;
    bool *is_used = ARENA_NEW(self->arena, bool, count);
    term_mark_variables(access->address, is_used);
    for (int v = 0; v < count; v++)
        if (is_used[v] && find_variable(self, name_of(self, v)) != v)
            return false;
    return true;
}

/* A place in memory is known by the function's own reads of it. */
static const Term *read_memory(Reader *self, const LtlToken *first) {
    const char *name = joined(self->arena, first, self->next, false);
    ARRAY_EACH (edge, self->program->functions.items[self->loop->function].edges)
        ARRAY_EACH (input, edge->inputs) {
            if (input->kind != INPUT_READ || !is_access_to(self, &input->access, name))
                continue;
            Input read = {.kind = INPUT_READ, .type = input->type, .access = input->access};
            read.constraint = read.access.condition = term_truth(true);
            return operand(self, name, next_input(self), &read);
        }
    return fault(self, ltl_span(first, self->next - 1),
                 arena_format(self->arena,
                              "a variant can use %s only if it is an integer that the function "
                              "reads in the same words, through at most one pointer",
                              words_code(self->arena, name)));
}

static const Term *read_distance(Reader *self, const LtlToken *first, int pointer) {
    int stride = variable_at(self, pointer)->stride;
    int origin = ltl_token_is(self->next, "-") ? find_variable(self, self->next[1].text) : NO_INDEX;
    if (origin == NO_INDEX || variable_at(self, origin)->stride != stride)
        return fault(self, first->span,
                     "a variant is an integer, so it can use a pointer only as in `end - p`");
    self->next += 2;
    Input distance = {.kind = INPUT_DISTANCE,
                      .type = UNLIMITED_INTEGER,
                      .constraint = term_truth(true),
                      .value = term_variable(self->arena, pointer),
                      .origin = term_variable(self->arena, origin)};
    return operand(self, joined(self->arena, first, self->next, true),
                   term_floor_quotient(self->arena, next_input(self), num_of(stride)), &distance);
}

static const Term *unknown_name(Reader *self, const LtlToken *name) {
    Strings known = {0};
    ARRAY_EACH (variable, self->visible)
        ARRAY_PUSH(self->arena, &known, name_of(self, *variable));
    int nearest = spelling_nearest(name->text, known.items, known.count);
    fault(self, name->span,
          arena_format(self->arena, "%s is no variable or integer constant that the loop sees",
                       words_code(self->arena, name->text)));
    if (nearest >= 0 && spelling_distance(name->text, known.items[nearest]) <= FARTHEST_SUGGESTION)
        ltl_offer(self->arena, &ARRAY_LAST(*self->diagnostics), name->span, known.items[nearest]);
    return NULL;
}

static const Term *read_constant(Reader *self, const LtlToken *first) {
    const char *text = variant_constant_at(self->arena, first, &self->next);
    const ProgramAtom *atoms = self->program->atoms.items;
    for (int i = 0; text && i < self->names.count; i++) {
        const Term *value = atoms[self->program->atoms.count - self->names.count + i].value;
        if (value && strcmp(self->names.items[i], text) == 0)
            return value->kind == TERM_CONSTANT ? value : operand(self, text, value, NULL);
    }
    if (!ltl_token_is(first, "sizeof"))
        return unknown_name(self, first);
    return fault(self, ltl_span(first, self->next - 1),
                 "a variant can use `sizeof(...)` only of a type or a global");
}

static const Term *read_name(Reader *self) {
    const LtlToken *first = self->next;
    bool is_indirect = take(self, "*");
    const LtlToken *name = self->next;
    if (!ltl_token_is_name(name))
        return expected(self, "a name");
    int variable = find_variable(self, self->next++->text);
    if (variable == NO_INDEX && !is_indirect && ltl_token_is(name, "sizeof"))
        return read_constant(self, name);
    if (ltl_token_is(self->next, "("))
        return fault(self, name->span, "a variant cannot call a function, or a macro like one");
    if (variable == NO_INDEX)
        return is_indirect ? unknown_name(self, name) : read_constant(self, name);
    while (ltl_token_is(self->next, "[") ||
           (ltl_token_is(self->next, ". ->") && ltl_token_is_name(self->next + 1)))
        self->next = ltl_token_is(self->next, "[") ? after_brackets(self->next) : self->next + 2;
    const ProgramVariable *about = variable_at(self, variable);
    if (self->next == first + 1 && about->stride)
        return read_distance(self, first, variable);
    if (self->next > first + 1 || about->is_address || about->type.is_pointer)
        return read_memory(self, first);
    return operand(self, name->text, term_variable(self->arena, variable), NULL);
}

static const Term *read_number(Reader *self) {
    const LtlToken *token = self->next++;
    char *suffix;
    errno = 0;
    unsigned long long size = strtoull(token->text, &suffix, 0);
    const char *digits = arena_format(self->arena, "%llu", size);
    Num value;
    if (errno || suffix[strspn(suffix, "uUlL")] || !num_parse(digits, strlen(digits), &value))
        return fault(self, token->span, "this is no integer of at most 64 bits");
    return term_constant(self->arena, value);
}

static const Term *as_number(Reader *self, const Term *term) {
    Arena *arena = self->arena;
    return term_is_formula(term)
               ? term_if(arena, term, term_integer(arena, 1), term_integer(arena, 0))
               : term;
}

static const Term *as_formula(Reader *self, const Term *term) {
    Arena *arena = self->arena;
    return term_is_formula(term) ? term
                                 : term_not(arena, term_equal(arena, term, term_integer(arena, 0)));
}

/* Words in brackets, followed by an operand. */
static bool starts_cast(const LtlToken *opening) {
    const LtlToken *token = opening + 1;
    while (ltl_token_is_name(token))
        token++;
    return token > opening + 1 && ltl_token_is(token, ")") &&
           (token[1].kind == LTL_WORD || ltl_token_is(token + 1, "("));
}

static const Term *read_conditional(Reader *self);

static const Term *read_unary(Reader *self) {
    const LtlToken *first = self->next;
    if (take(self, "- + !")) {
        const Term *term = read_unary(self);
        if (term && ltl_token_is(first, "!"))
            return term_not(self->arena, as_formula(self, term));
        return term && ltl_token_is(first, "-") ? term_negate(self->arena, as_number(self, term))
                                                : term;
    }
    if (take(self, "(")) {
        if (starts_cast(first))
            return fault(self, ltl_span(first, after_brackets(first) - 1),
                         "a variant needs no cast: its arithmetic is exact");
        const Term *term = read_conditional(self);
        return !term || take(self, ")") ? term : expected(self, "an operator or `)`");
    }
    if (isdigit((unsigned char)*first->text))
        return read_number(self);
    if (ltl_token_is_name(first) || ltl_token_is(first, "*"))
        return read_name(self);
    return expected(self, "a variable, a number or `(`");
}

static const Term *combine(Reader *self, const LtlToken *sign, const Term *a, const Term *b) {
    Arena *arena = self->arena;
    if (ltl_token_is(sign, "&& ||"))
        return (*sign->text == '&' ? term_and : term_or)(arena, as_formula(self, a),
                                                         as_formula(self, b));
    a = as_number(self, a);
    b = as_number(self, b);
    switch (*sign->text) {
    case '+':
        return term_add(arena, a, b);
    case '-':
        return term_subtract(arena, a, b);
    case '*':
        return term_multiply(arena, a, b);
    case '/':
        return term_quotient(arena, a, b);
    case '%':
        return term_remainder(arena, a, b);
    case '<':
        return (sign->text[1] ? term_at_most : term_less)(arena, a, b);
    case '>':
        return (sign->text[1] ? term_at_most : term_less)(arena, b, a);
    case '=':
        return term_equal(arena, a, b);
    default:
        return term_not(arena, term_equal(arena, a, b));
    }
}

static const Term *read_binary(Reader *self, size_t level) {
    static const char *const levels[] = {"||", "&&", "== !=", "< <= > >=", "+ -", "* / %"};
    if (level == sizeof levels / sizeof *levels)
        return read_unary(self);
    const Term *left = read_binary(self, level + 1);
    while (left && ltl_token_is(self->next, levels[level])) {
        const LtlToken *sign = self->next++;
        const Term *right = read_binary(self, level + 1);
        left = right ? combine(self, sign, left, right) : NULL;
    }
    return left;
}

static const Term *read_conditional(Reader *self) {
    const Term *condition = read_binary(self, 0);
    if (!condition || !take(self, "?"))
        return condition;
    const Term *then = read_conditional(self);
    if (then && !take(self, ":"))
        return expected(self, "`:`");
    const Term *otherwise = then ? read_conditional(self) : NULL;
    return otherwise ? term_if(self->arena, as_formula(self, condition), as_number(self, then),
                               as_number(self, otherwise))
                     : NULL;
}

static const Term *read_clause(Reader *self) {
    Span span = self->variant->span;
    if (self->variant->tokens.count > MOST_TOKENS)
        return fault(
            self, span,
            arena_format(self->arena, "a variant may have at most %d tokens", MOST_TOKENS));
    const Term *function = read_conditional(self);
    if (!function || ltl_token_is(self->next, ";"))
        return function;
    if (self->next->kind != LTL_END)
        return expected(self, "`;` or one of the operators `+ - * / % ?:`");
    fault(self, self->next[-1].span, "a variant ends with `;`");
    ltl_offer(self->arena, &ARRAY_LAST(*self->diagnostics), (Span){span.end, span.end}, ";");
    return NULL;
}

bool variant_read_expression(Arena *arena, Variant *self, const Program *program, Strings names,
                             Diagnostics *diagnostics) {
    Reader reader = {.arena = arena,
                     .variant = self,
                     .program = program,
                     .loop = &program->loops.items[self->loop],
                     .names = names,
                     .next = self->tokens.items,
                     .diagnostics = diagnostics};
    reader.visible = visible_variables(&reader);
    const Term *function = read_clause(&reader);
    if (!function)
        return false;
    self->function = as_number(&reader, function);
    self->text = joined(arena, self->tokens.items, reader.next, true);
    return true;
}
