/* The ghosts of `finite-input`, and of a stream's indicators.
 *
 * Each way in which the file writes a stream, such as `in` or `job->fd`, has two ghosts: the stream
 * that it last stood for, and a bound on the reads that can still get something from that one. A
 * read of another stream starts with any bound, so a loop over ever new streams gains nothing. A
 * read that gets something needs a positive bound, and lowers it. Reads under other names only make
 * the bound less tight. What may move a stream back renews all bounds, since any two names may
 * stand for the same file.
 *
 * Two more ghosts say on which stream a read last fell short, and which indicator that has set. */
#include "base/patterns.h"
#include "c/abstract/carriers.h"
#include "c/abstract/lowerer.h"
#include "c/code/print.h"

#include <string.h>

enum { STOP_UNKNOWN, STOP_AT_END, STOP_BY_ERROR }; /* as in c/library/models.h */
enum { STANDARD_INPUT = -1 };

static int library_function(const Code *code, const char *name) {
    for (int i = 0; i < code->functions.count; i++)
        if (code->functions.items[i].is_library && !strcmp(code->functions.items[i].name, name))
            return i;
    return NO_INDEX;
}

const Code *streams_apply_rules(Arena *arena, const Code *code, Rules rules) {
    int index = library_function(code, "__model_input_is_finite");
    if (index == NO_INDEX)
        return code;
    Code *copy = ARENA_COPY(arena, Code, code, 1);
    ARRAY_UNSHARE(arena, copy->functions);
    CodeFunction *function = &copy->functions.items[index];
    ARRAY_UNSHARE(arena, function->instructions);
    ARRAY_EACH (each, function->instructions)
        if (each->operation == OP_ASSIGN)
            each->value =
                expr_integer(arena, each->value->type, num_of(rules.assumes[PREMISE_FINITE_INPUT]));
    return copy;
}

/* The stream or descriptor that a call of the library is given. */
typedef struct {
    int parameter; /* of the model; NO_INDEX for the standard input */
    const char *text;
    bool is_descriptor;
} Subject;

static const Expr *without_conversions(const Expr *expr) {
    while (expr->kind == EXPR_CONVERT)
        expr = expr->operands[0];
    return expr;
}

/* No assignment in the file changes `stdin`. */
static bool is_standard_input(const Lowerer *self, const Expr *expr) {
    const CodeVariable *variable =
        expr->kind == EXPR_VARIABLE ? &self->code->variables.items[expr->index] : NULL;
    return variable && variable->function == NO_INDEX && !strcmp(variable->name, "stdin") &&
           !variable->is_in_memory && self->assignment_counts[expr->index] <= 1;
}

static const char *text_of(const Lowerer *self, const Expr *argument) {
    const char *text = expr_string(self->arena, self->code, without_conversions(argument));
    return text ? text : "a stream";
}

static Subject subject_of(const Lowerer *self, const Instruction *call) {
    const Code *code = self->code;
    const CodeFunction *callee = &code->functions.items[instruction_callee(call)];
    /* The start of the program calls the model of `exit` itself. */
    const CodeFunction *model = callee->is_library ? callee : &code->functions.items[callee->model];
    for (int i = 0; i < model->parameters.count && i < call->arguments.count; i++) {
        const char *name = code->variables.items[model->parameters.items[i]].name;
        bool is_descriptor = !strcmp(name, "descriptor");
        if ((is_descriptor || !strcmp(name, "stream")) &&
            !is_standard_input(self, without_conversions(call->arguments.items[i])))
            return (Subject){i, text_of(self, call->arguments.items[i]), is_descriptor};
    }
    return (Subject){NO_INDEX, "stdin", false};
}

static StreamGhosts *ghosts_of(Lowerer *self, Subject subject) {
    ARRAY_EACH (stream, self->ghosts.streams)
        if (!strcmp(stream->text, subject.text) && stream->is_descriptor == subject.is_descriptor &&
            (stream->latest == NO_INDEX) == (subject.parameter == NO_INDEX))
            return stream;
    return NULL;
}

static bool leads_to(const Code *code, int from, int goal) {
    if (from == NO_INDEX || from == goal)
        return from == goal;
    const CodeFunction *function = &code->functions.items[from];
    if (function->summary != NO_INDEX)
        return leads_to(code, function->summary, goal);
    ARRAY_EACH (each, function->instructions)
        if (each->operation == OP_CALL && instruction_callee(each) != from &&
            leads_to(code, instruction_callee(each), goal))
            return true;
    return false;
}

static void note_stream(Lowerer *self, const Expr *stream) {
    ARRAY_PUSH(self->arena, &self->ghosts.read_streams, stream);
    if (stream->type->kind == TYPE_POINTER && stream->type->target->kind == TYPE_RECORD)
        self->ghosts.file = stream->type->target;
}

static bool has_moving_callback(const Lowerer *self) {
    const Code *code = self->code;
    bool *is_reached = ARENA_NEW(self->arena, bool, code->functions.count);
    for (int i = 0; i < code->functions.count; i++)
        is_reached[i] =
            code->functions.items[i].is_address_taken && !code->functions.items[i].is_library;
    code_reach(code, is_reached);
    for (int i = 0; i < code->functions.count; i++)
        if (is_reached[i] &&
            patterns_match("__ghost_move __ghost_give_back", code->functions.items[i].name))
            return true;
    return false;
}

static void add_stream(Lowerer *self, const Instruction *call) {
    Arena *arena = self->arena;
    Subject subject = subject_of(self, call);
    if (subject.parameter != NO_INDEX)
        note_stream(self, call->arguments.items[subject.parameter]);
    if (ghosts_of(self, subject) || !self->program.rules.assumes[PREMISE_FINITE_INPUT])
        return;
    StreamGhosts stream = {subject.text, subject.is_descriptor,
                           variable_ghost(self, arena_format(arena, "unread(%s)", subject.text),
                                          ASSUMPTION_FINITE_INPUT, subject.text),
                           NO_INDEX};
    if (subject.parameter != NO_INDEX)
        stream.latest = variable_ghost(self, arena_format(arena, "last(%s)", subject.text),
                                       ASSUMPTION_FINITE_INPUT, NULL);
    ARRAY_PUSH(arena, &self->ghosts.streams, stream);
}

void streams_survey(Lowerer *self) {
    const Code *code = self->code;
    int reader = library_function(code, "__ghost_has_more");
    if (library_function(code, "__ghost_stop") != NO_INDEX) {
        self->ghosts.stopped_stream =
            variable_ghost(self, "stopped stream", ASSUMPTION_FINITE_INPUT, NULL);
        self->ghosts.stop_reason = variable_ghost(self, "indicator", ASSUMPTION_FINITE_INPUT, NULL);
    }
    if (reader == NO_INDEX)
        return;
    bool *reads = ARENA_NEW(self->arena, bool, code->functions.count);
    for (int i = 0; i < code->functions.count; i++)
        reads[i] = leads_to(code, code->functions.items[i].model, reader);
    for (int i = 0; i < code->variables.count; i++) {
        const CodeVariable *variable = &code->variables.items[i];
        if (!strcmp(variable->name, "stdin") && variable->type->kind == TYPE_POINTER)
            note_stream(self, expr_leaf(self->arena, EXPR_VARIABLE, variable->type, i));
    }
    ARRAY_EACH (function, code->functions)
        ARRAY_EACH (call, function->instructions)
            if (!function->is_library && call->operation == OP_CALL &&
                instruction_callee(call) != NO_INDEX && reads[instruction_callee(call)])
                add_stream(self, call);
    self->ghosts.carriers = carriers_find(self->arena, code, self->ghosts.read_streams);
    self->ghosts.has_moving_callback = has_moving_callback(self);
}

int streams_subject(const Lowerer *self, const Instruction *call) {
    bool has_ghosts = self->ghosts.streams.count || self->ghosts.stop_reason;
    return has_ghosts ? subject_of(self, call).parameter : NO_INDEX;
}

/* The value that the outermost model at hand was given. */
static const Term *identity_of(Lowerer *self, Subject subject) {
    if (subject.parameter == NO_INDEX)
        return term_integer(self->arena, STANDARD_INPUT);
    const Frame *frame = self->body.frame;
    while (frame->outer->outer)
        frame = frame->outer;
    return frame->subject ? edge_term(self, frame->subject) : edge_any_integer(self);
}

static void set_if(Lowerer *self, int ghost, const Term *condition, const Term *value) {
    edge_set(self, ghost, term_if(self->arena, condition, value, edge_term(self, ghost)));
}

static const Term *has_more(Lowerer *self, Subject subject) {
    Arena *arena = self->arena;
    const StreamGhosts *stream = ghosts_of(self, subject);
    if (!stream)
        return term_truth(true);
    if (stream->latest != NO_INDEX) {
        const Term *identity = identity_of(self, subject);
        set_if(self, stream->left,
               term_not(arena, term_equal(arena, identity, edge_term(self, stream->latest))),
               edge_any_integer(self));
        edge_set(self, stream->latest, identity);
    }
    return term_less(arena, term_integer(arena, 0), edge_term(self, stream->left));
}

static void add_to_left(Lowerer *self, const StreamGhosts *stream, const Term *condition,
                        int count) {
    set_if(self, stream->left, condition,
           term_add(self->arena, edge_term(self, stream->left), term_integer(self->arena, count)));
}

static void clear_indicators(Lowerer *self) {
    if (self->ghosts.stop_reason)
        edge_set(self, self->ghosts.stop_reason, term_integer(self->arena, STOP_UNKNOWN));
}

static void move(Lowerer *self, const Term *may_go_back) {
    clear_indicators(self);
    ARRAY_EACH (stream, self->ghosts.streams)
        if (may_go_back->kind != TERM_FALSE)
            set_if(self, stream->left, may_go_back, edge_any_integer(self));
}

static void stop(Lowerer *self, Subject subject, const Term *has_stopped) {
    Value reason = value_input_between(self, INPUT_CHOICE, self->int_type, NULL,
                                       num_of(STOP_AT_END), num_of(STOP_BY_ERROR));
    set_if(self, self->ghosts.stopped_stream, has_stopped, identity_of(self, subject));
    set_if(self, self->ghosts.stop_reason, has_stopped, reason.term);
}

static const Term *stop_reason(Lowerer *self, Subject subject) {
    Arena *arena = self->arena;
    const Term *unknown = term_integer(arena, STOP_UNKNOWN);
    if (!self->ghosts.stop_reason)
        return unknown;
    return term_if(
        arena,
        term_equal(arena, identity_of(self, subject), edge_term(self, self->ghosts.stopped_stream)),
        edge_term(self, self->ghosts.stop_reason), unknown);
}

static bool matches_anything(const char *format) {
    if (!format)
        return false;
    format += strspn(format, " \t\n");
    if (*format++ != '%')
        return false;
    size_t digits = strspn(format, "0123456789");
    return format[digits] == 's' || (!digits && *format == 'c');
}

const Term *streams_lower_ghost(Lowerer *self, const char *name, const Operand *arguments) {
    Subject subject = subject_of(self, self->body.instruction);
    Operand argument = arguments[0];
    const Term *holds = argument.value.term ? value_truth(self, argument.value) : term_truth(true);
    if (!strcmp(name, "has_more"))
        return has_more(self, subject);
    if (!strcmp(name, "stop_reason"))
        return stop_reason(self, subject);
    if (!strcmp(name, "matches_anything"))
        return term_truth(matches_anything(argument.literal));
    if (!strcmp(name, "take") && ghosts_of(self, subject))
        add_to_left(self, ghosts_of(self, subject), holds, -1);
    else if (!strcmp(name, "stop"))
        stop(self, subject, holds);
    else if (!strcmp(name, "move"))
        move(self, holds);
    else if (!strcmp(name, "give_back"))
        clear_indicators(self);
    ARRAY_EACH (stream, self->ghosts.streams) {
        if (!strcmp(name, "give_back") && !stream->is_descriptor)
            add_to_left(self, stream, holds, 1);
        else if (!strcmp(name, "close") &&
                 (stream == ghosts_of(self, subject) ||
                  (holds->kind != TERM_FALSE &&
                   (stream->is_descriptor || stream->latest == NO_INDEX))))
            edge_set(self, stream->left, edge_any_integer(self));
    }
    return NULL;
}

/* A stream is known by where it is copied, by how the file writes it, or by its type. */
static bool may_be_read(const Lowerer *self, const Expr *argument) {
    const Type *type = without_conversions(argument)->type;
    const Type *file = self->ghosts.file;
    if (file && type->kind == TYPE_POINTER && type->target->kind == TYPE_RECORD &&
        type->target->size == file->size && type->target->fields.count == file->fields.count)
        return true;
    ARRAY_EACH (stream, self->ghosts.streams)
        if (type_is_integer(argument->type) && !strcmp(stream->text, text_of(self, argument)))
            return true;
    return self->ghosts.carriers && carriers_include(self->ghosts.carriers, argument);
}

static bool calls_standard(const Lowerer *self, const char *names) {
    int callee = instruction_callee(self->body.instruction);
    return callee != NO_INDEX && self->code->functions.items[callee].is_standard &&
           patterns_match(names, self->code->functions.items[callee].name);
}

/* These wait for a descriptor or ask about it. */
#define LEAVING_POSITION                                                                           \
    "fcntl fcntl64 flock getsockopt setsockopt sendto sendmsg writev shutdown tcgetattr "          \
    "flockfile funlockfile poll ppoll epoll_ctl epoll_wait"

/* A child shares each position, and its `exit` moves that back by what the stream has read ahead.
 */
void streams_pass_on(Lowerer *self, const Instruction *call) {
    bool is_given = self->ghosts.has_moving_callback && !calls_standard(self, "*");
    ARRAY_EACH (stream, self->ghosts.streams)
        is_given |= !stream->is_descriptor && calls_standard(self, "fork");
    ARRAY_EACH (argument, call->arguments)
        is_given = is_given || may_be_read(self, *argument);
    if (is_given && !calls_standard(self, LEAVING_POSITION))
        move(self, term_truth(true));
}
