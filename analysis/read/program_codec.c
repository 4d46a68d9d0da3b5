/* One function for each type passes it in either direction, so that writing, reading and hashing
 * cannot disagree. Integers are base-128, and a term that was passed before is its number. */
#include "read/program_codec.h"

#include "base/map.h"

#include <limits.h>
#include <string.h>

enum { DEEPEST_TERM = 10000, WIDEST_SCALAR = 128 };

static const char version[] = "dwindle " DWINDLE_VERSION " C 1";

typedef struct {
    Arena *arena;
    bool is_reading;
    bool is_hashing; /* places are left out, and names stand for numbers */
    bool has_failed;
    Text output;
    const unsigned char *next;
    const unsigned char *end;
    Map numbers;       /* of the terms written */
    Terms terms;       /* those passed so far */
    Ints input_counts; /* that each of those needs, when reading */
    const Program *program;
    int variable_count;
    int function_count;
    int input_count; /* that the term at hand may use */
    Ints variables_seen;
    int *order_seen; /* from 1, for each variable, when hashing */
} Codec;

static void require(Codec *self, bool holds) {
    self->has_failed |= !holds;
}

/* After a failure, reading gives `low`. */
static void pass_int(Codec *self, int *value, int low, int high) {
    if (!self->is_reading) {
        char bytes[8];
        size_t length = 0;
        for (uint64_t rest = (uint64_t)((int64_t)*value - low); !length || rest; rest >>= 7)
            bytes[length++] = (char)((rest & 127) | (rest > 127 ? 128 : 0));
        text_add_bytes(&self->output, bytes, length);
        return;
    }
    int64_t sum = 0;
    for (int shift = 0; !self->has_failed; shift += 7) {
        require(self, self->next < self->end && shift < 35);
        int byte = self->has_failed ? 0 : *self->next++;
        sum |= (int64_t)(byte & 127) << shift;
        if (byte < 128)
            break;
    }
    require(self, sum + low <= high);
    *value = self->has_failed ? low : (int)(sum + low);
}

#define PASS_ENUM(self, field, last)                                                               \
    do {                                                                                           \
        int number_ = (int)(field);                                                                \
        pass_int(self, &number_, 0, last);                                                         \
        if ((self)->is_reading)                                                                    \
            (field) = number_;                                                                     \
    } while (0)

static void pass_bool(Codec *self, bool *value) {
    PASS_ENUM(self, *value, 1);
}

/* Each item takes at least a byte. */
static void pass_count(Codec *self, int *count) {
    pass_int(self, count, 0, self->is_reading ? (int)(self->end - self->next) - 1 : INT_MAX);
}

/* Passes the length of the array, and begins a loop over its items. */
#define PASS_EACH(self, item, array)                                                               \
    pass_count(self, &(array).count);                                                              \
    if ((self)->is_reading)                                                                        \
        (array).items = arena_alloc((self)->arena, (size_t)(array).count, sizeof *(array).items);  \
    ARRAY_EACH (item, array)

static bool pass_presence(Codec *self, const void *pointer) {
    bool is_present = pointer != NULL;
    pass_bool(self, &is_present);
    return is_present;
}

static void pass_bytes(Codec *self, const char **bytes, int *length) {
    pass_count(self, length);
    if (self->is_reading) {
        require(self, *length <= self->end - self->next);
        *length = self->has_failed ? 0 : *length;
        *bytes =
            arena_string(self->arena, *length ? (const char *)self->next : "", (size_t)*length);
        self->next += *length;
    } else if (*length) {
        text_add_bytes(&self->output, *bytes, (size_t)*length);
    }
}

static void pass_string(Codec *self, const char **string) {
    int length = self->is_reading ? 0 : (int)strlen(*string);
    pass_bytes(self, string, &length);
}

static void pass_optional_string(Codec *self, const char **string) {
    if (pass_presence(self, *string))
        pass_string(self, string);
}

static void pass_strings(Codec *self, Strings *strings) {
    PASS_EACH (self, string, *strings)
        pass_string(self, string);
}

static void pass_span(Codec *self, Span *span) {
    if (self->is_hashing)
        return;
    pass_int(self, &span->start, 0, INT_MAX);
    pass_int(self, &span->end, span->start, INT_MAX);
}

static void pass_reason(Codec *self, Reason *reason) {
    PASS_ENUM(self, reason->kind, REASON_COUNT - 1);
    PASS_ENUM(self, reason->construct, CONSTRUCT_COUNT - 1);
    pass_optional_string(self, &reason->subject);
    pass_span(self, &reason->place.span);
}

static void pass_shared_reason(Codec *self, const Reason **reason) {
    Reason copy = self->is_reading ? (Reason){0} : **reason;
    pass_reason(self, &copy);
    if (self->is_reading)
        *reason = reason_copy(self->arena, copy);
}

static void pass_assumptions(Codec *self, Assumptions *assumptions) {
    PASS_EACH (self, assumption, *assumptions) {
        PASS_ENUM(self, assumption->kind, ASSUMPTION_COUNT - 1);
        pass_strings(self, &assumption->names);
    }
}

/* `low` is NO_INDEX if there may be none. */
static void pass_variable_index(Codec *self, int *index, int low) {
    if (self->is_hashing && *index != NO_INDEX && !self->order_seen[*index]) {
        ARRAY_PUSH(self->arena, &self->variables_seen, *index);
        self->order_seen[*index] = self->variables_seen.count;
    }
    pass_int(self, self->is_hashing && *index != NO_INDEX ? &self->order_seen[*index] : index, low,
             self->variable_count - 1);
}

static void pass_function_index(Codec *self, int *index, int low) {
    if (self->is_hashing && *index != NO_INDEX)
        pass_string(self, &self->program->functions.items[*index].name);
    else
        pass_int(self, index, low, self->function_count - 1);
}

static bool has_right_operands(TermKind kind, const Term *const *operands, int count) {
    bool is_junction = kind == TERM_AND || kind == TERM_OR;
    int wanted = kind == TERM_IF ? 3 : kind == TERM_NOT ? 1 : 2;
    if (is_junction || kind == TERM_SUM ? count < wanted : count != wanted)
        return false;
    for (int i = 0; i < count; i++)
        if (term_is_formula(operands[i]) !=
            (is_junction || kind == TERM_NOT || (kind == TERM_IF && i == 0)))
            return false;
    return (kind != TERM_FLOOR_QUOTIENT && kind != TERM_MODULO) ||
           (operands[1]->kind == TERM_CONSTANT && num_sign(operands[1]->value) > 0);
}

static void write_term(Codec *self, const Term *term) {
    const int *known = term->count ? map_get(&self->numbers, map_key(term)) : NULL;
    int tag = known ? TERM_EXISTS + *known : (int)term->kind;
    pass_int(self, &tag, 0, INT_MAX);
    int number =
        term->kind == TERM_VARIABLE || term->kind == TERM_INPUT ? term->index : term->count;
    if (known || term->kind == TERM_TRUE || term->kind == TERM_FALSE)
        return;
    if (term->kind == TERM_CONSTANT) {
        const char *digits = num_string(self->arena, term->value);
        pass_string(self, &digits);
    } else if (term->kind == TERM_VARIABLE) {
        pass_variable_index(self, &number, 0);
    } else {
        pass_int(self, &number, 0, INT_MAX);
    }
    for (int i = 0; i < term->count; i++)
        write_term(self, term->items[i]);
    if (term->count) {
        map_put(self->arena, &self->numbers, map_key(term),
                ARENA_COPY(self->arena, int, &self->terms.count, 1));
        self->terms.count++;
    }
}

static const Term *read_leaf(Codec *self, TermKind kind, int *input_count) {
    int index = 0;
    if (kind == TERM_CONSTANT) {
        const char *digits = "";
        Num value = num_of(0);
        pass_string(self, &digits);
        require(self, num_parse(digits, strlen(digits), &value) && num_is_integer(value));
        return term_constant(self->arena, value);
    }
    if (kind == TERM_VARIABLE) {
        pass_variable_index(self, &index, 0);
        return term_variable(self->arena, index);
    }
    pass_int(self, &index, 0, INT_MAX - 1);
    *input_count = index + 1;
    return term_input(self->arena, index);
}

static const Term *read_term(Codec *self, int depth, int *input_count) {
    int tag;
    *input_count = 0;
    require(self, depth < DEEPEST_TERM);
    pass_int(self, &tag, 0, TERM_EXISTS + self->terms.count - 1);
    if (self->has_failed || tag == TERM_TRUE || tag == TERM_FALSE)
        return term_truth(tag == TERM_TRUE);
    if (tag >= TERM_EXISTS) {
        *input_count = self->input_counts.items[tag - TERM_EXISTS];
        return self->terms.items[tag - TERM_EXISTS];
    }
    if (tag <= TERM_INPUT)
        return read_leaf(self, tag, input_count);
    int count;
    pass_count(self, &count);
    const Term **operands = ARENA_NEW(self->arena, const Term *, count);
    for (int i = 0; i < count; i++) {
        int needed;
        operands[i] = read_term(self, depth + 1, &needed);
        *input_count = needed > *input_count ? needed : *input_count;
    }
    require(self, !self->has_failed && has_right_operands(tag, operands, count));
    if (self->has_failed)
        return term_truth(false);
    const Term *term = term_make(self->arena, tag, operands, count);
    require(self, term->depth < DEEPEST_TERM);
    ARRAY_PUSH(self->arena, &self->terms, term);
    ARRAY_PUSH(self->arena, &self->input_counts, *input_count);
    return term;
}

typedef enum { NUMBER, FORMULA } Sort;

static void pass_term(Codec *self, const Term **term, Sort sort) {
    if (!self->is_reading) {
        write_term(self, *term);
        return;
    }
    int input_count;
    *term = read_term(self, 0, &input_count);
    require(self, input_count <= self->input_count && term_is_formula(*term) == (sort == FORMULA));
}

static void pass_optional_term(Codec *self, const Term **term, Sort sort) {
    if (pass_presence(self, *term))
        pass_term(self, term, sort);
}

static void pass_scalar(Codec *self, Scalar *type, int least_bits) {
    pass_int(self, &type->bits, least_bits, WIDEST_SCALAR);
    pass_bool(self, &type->is_signed);
    pass_bool(self, &type->is_unbounded);
    pass_bool(self, &type->is_pointer);
}

static void pass_access(Codec *self, Access *access, bool is_scalar) {
    pass_term(self, &access->address, NUMBER);
    pass_bool(self, &access->is_bit_field);
    pass_int(self, &access->bit_offset, 0, 7);
    pass_scalar(self, &access->type, is_scalar);
    pass_int(self, &access->type_class, 0, INT_MAX);
    pass_int(self, &access->field, 0, INT_MAX);
    pass_optional_term(self, &access->field_address, NUMBER);
    pass_int(self, &access->field_size, UNKNOWN_SIZE, INT_MAX);
    (is_scalar ? pass_string : pass_optional_string)(self, &access->name);
    pass_term(self, &access->condition, FORMULA);
}

static void pass_inputs(Codec *self, Inputs *inputs) {
    self->input_count = 0;
    PASS_EACH (self, input, *inputs) {
        PASS_ENUM(self, input->kind, INPUT_CAST);
        pass_scalar(self, &input->type, 1);
        pass_optional_string(self, &input->name);
        if (input->kind == INPUT_APPROXIMATE)
            pass_shared_reason(self, &input->reason);
        pass_optional_term(self, &input->exact_when, FORMULA);
        if (input->kind == INPUT_READ)
            pass_access(self, &input->access, true);
        if (input->kind == INPUT_DISTANCE || input->kind == INPUT_CAST || input->exact_when)
            pass_term(self, &input->value, NUMBER);
        (input->kind == INPUT_DISTANCE ? pass_term : pass_optional_term)(self, &input->origin,
                                                                         NUMBER);
        pass_bool(self, &input->tests_equality);
        if (input->exact_when)
            pass_bool(self, &input->may_trap);
        pass_optional_string(self, &input->operation);
        if (input->operation) {
            pass_term(self, &input->left, NUMBER);
            pass_term(self, &input->right, NUMBER);
        }
        self->input_count++;
        pass_term(self, &input->constraint, FORMULA);
    }
}

static void pass_store(Codec *self, Store *store) {
    PASS_ENUM(self, store->kind, STORE_UNKNOWN);
    pass_access(self, &store->access, store->kind == STORE_VALUE);
    pass_int(self, &store->length, UNKNOWN_SIZE, INT_MAX);
    if (store->kind == STORE_VALUE)
        pass_term(self, &store->value, NUMBER);
    if (store->kind == STORE_UNKNOWN)
        pass_shared_reason(self, &store->reason);
}

static void pass_call(Codec *self, Call *call) {
    pass_function_index(self, &call->callee, NO_INDEX);
    if (call->callee == NO_INDEX) {
        pass_term(self, &call->pointer, NUMBER);
        pass_string(self, &call->signature);
    }
    PASS_EACH (self, argument, call->arguments) {
        pass_term(self, &argument->value, NUMBER);
        pass_scalar(self, &argument->type, 0);
        pass_int(self, &argument->length, UNKNOWN_SIZE, INT_MAX);
        pass_bool(self, &argument->is_read_only);
        pass_bool(self, &argument->is_deep);
        pass_bool(self, &argument->is_callback);
    }
    pass_variable_index(self, &call->result, NO_INDEX);
}

static void pass_edge(Codec *self, ProgramEdge *edge, int location_count) {
    pass_int(self, &edge->from, 0, location_count - 1);
    pass_int(self, &edge->to, LOCATION_RETURN, location_count - 1);
    pass_inputs(self, &edge->inputs);
    pass_term(self, &edge->guard, FORMULA);
    PASS_EACH (self, update, edge->updates) {
        pass_variable_index(self, &update->variable, 0);
        pass_term(self, &update->value, NUMBER);
    }
    PASS_EACH (self, store, edge->stores)
        pass_store(self, store);
    PASS_EACH (self, pointer, edge->escapes)
        pass_term(self, pointer, NUMBER);
    if (pass_presence(self, edge->call)) {
        if (self->is_reading)
            edge->call = ARENA_NEW(self->arena, Call, 1);
        pass_call(self, edge->call);
    }
    pass_optional_term(self, &edge->fits, FORMULA);
    if (pass_presence(self, edge->approximation))
        pass_shared_reason(self, &edge->approximation);
    pass_bool(self, &edge->is_loop_test);
    pass_bool(self, &edge->is_assumption);
    pass_bool(self, &edge->frees);
    pass_bool(self, &edge->is_step);
    pass_bool(self, &edge->is_explicit_step);
    pass_span(self, &edge->span);
}

static void pass_function(Codec *self, Function *function) {
    pass_string(self, &function->name);
    pass_span(self, &function->span);
    PASS_ENUM(self, function->kind, FUNCTION_OPAQUE);
    pass_optional_string(self, &function->signature);
    if (function->kind == FUNCTION_OPAQUE)
        pass_reason(self, &function->problem);
    pass_bool(self, &function->is_address_taken);
    pass_bool(self, &function->is_exported);
    pass_bool(self, &function->ends_program);
    pass_bool(self, &function->depends_on_order);
    PASS_EACH (self, parameter, function->parameters)
        pass_variable_index(self, parameter, NO_INDEX);
    pass_variable_index(self, &function->result, NO_INDEX);
    PASS_EACH (self, location, function->locations) {
        pass_optional_string(self, &location->name);
        pass_span(self, &location->span);
        pass_bool(self, &location->is_loop_head);
    }
    require(self, function->locations.count >= FIXED_LOCATION_COUNT ||
                      function->kind != FUNCTION_DEFINED);
    PASS_EACH (self, edge, function->edges)
        pass_edge(self, edge, function->locations.count);
}

static void pass_variable(Codec *self, ProgramVariable *variable) {
    self->input_count = 0;
    pass_string(self, &variable->name);
    pass_function_index(self, &variable->function, NO_INDEX);
    pass_scalar(self, &variable->type, 1);
    pass_int(self, &variable->type_class, 0, INT_MAX);
    pass_bool(self, &variable->is_temporary);
    pass_bool(self, &variable->is_exported);
    pass_bool(self, &variable->is_external);
    pass_bool(self, &variable->is_constant);
    pass_bool(self, &variable->is_address);
    pass_bool(self, &variable->is_exposed);
    pass_optional_term(self, &variable->size, NUMBER);
    pass_bool(self, &variable->is_global);
    pass_int(self, &variable->stride, 0, INT_MAX);
}

static void pass_loop(Codec *self, ProgramLoop *loop) {
    PASS_ENUM(self, loop->kind, LOOP_RECURSION);
    pass_span(self, &loop->span);
    pass_function_index(self, &loop->function, 0);
    int count =
        self->has_failed ? 0 : self->program->functions.items[loop->function].locations.count;
    PASS_EACH (self, location, loop->locations)
        pass_int(self, location, FIXED_LOCATION_COUNT, count - 1);
    pass_bool(self, &loop->is_intact);
    pass_bool(self, &loop->is_endless);
    if (self->is_hashing)
        return;
    PASS_EACH (self, variable, loop->scope)
        pass_variable_index(self, variable, 0);
}

static void pass_atom(Codec *self, ProgramAtom *atom) {
    pass_inputs(self, &atom->inputs);
    pass_optional_term(self, &atom->formula, FORMULA);
    pass_optional_term(self, &atom->value, NUMBER);
    if (atom->formula)
        return;
    pass_string(self, &atom->error_code);
    pass_string(self, &atom->error);
    pass_span(self, &atom->error_span);
}

static void pass_version(Codec *self) {
    const char *found = version;
    pass_string(self, &found);
    require(self, !strcmp(found, version));
}

static void pass_program(Codec *self, Program *program) {
    self->program = program;
    self->function_count = program->functions.count;
    pass_version(self);
    pass_count(self, &self->function_count);
    self->variable_count = program->variables.count;
    pass_count(self, &self->variable_count);
    PASS_EACH (self, variable, program->variables)
        pass_variable(self, variable);
    PASS_EACH (self, function, program->functions)
        pass_function(self, function);
    require(self, program->variables.count == self->variable_count &&
                      program->functions.count == self->function_count);
    pass_function_index(self, &program->initialiser, 0);
    PASS_EACH (self, loop, program->loops)
        pass_loop(self, loop);
    PASS_EACH (self, atom, program->atoms)
        pass_atom(self, atom);
    pass_bool(self, &program->signed_wraps);
    pass_bool(self, &program->has_explicit_steps);
    pass_bool(self, &program->casts_functions);
    pass_assumptions(self, &program->assumptions);
    if (self->is_hashing)
        return;
    pass_strings(self, &program->global_names);
    PASS_EACH (self, span, program->skipped)
        pass_span(self, span);
    PASS_EACH (self, diagnostic, program->diagnostics) {
        PASS_ENUM(self, diagnostic->severity, SEVERITY_NOTE);
        pass_string(self, &diagnostic->code);
        pass_span(self, &diagnostic->span);
        pass_string(self, &diagnostic->message);
    }
    pass_version(self);
}

static void pass_request(Codec *self, CRequest *request) {
    pass_version(self);
    pass_string(self, &request->path);
    pass_bytes(self, &request->text, &request->length);
    pass_strings(self, &request->flags);
    pass_optional_string(self, &request->build_directory);
    pass_strings(self, &request->atoms);
    pass_bool(self, &request->signed_wraps);
}

static Codec writer(Arena *arena) {
    return (Codec){.arena = arena, .output = {.arena = arena}};
}

static Codec reader(Arena *arena, const char *bytes, size_t length) {
    const unsigned char *start = (const unsigned char *)(length ? bytes : "");
    return (Codec){.arena = arena,
                   .is_reading = true,
                   .has_failed = length > INT_MAX,
                   .next = start,
                   .end = start + length};
}

Text c_request_encode(Arena *arena, const CRequest *request) {
    Codec codec = writer(arena);
    CRequest copy = *request;
    pass_request(&codec, &copy);
    return codec.output;
}

bool c_request_decode(Arena *arena, const char *bytes, size_t length, CRequest *result) {
    Codec codec = reader(arena, bytes, length);
    *result = (CRequest){0};
    pass_request(&codec, result);
    return !codec.has_failed && codec.next == codec.end;
}

Text program_encode(Arena *arena, const Program *program) {
    Codec codec = writer(arena);
    Program copy = *program;
    pass_program(&codec, &copy);
    return codec.output;
}

bool program_decode(Arena *arena, const char *bytes, size_t length, Program *result) {
    Codec codec = reader(arena, bytes, length);
    *result = (Program){0};
    pass_program(&codec, result);
    return !codec.has_failed && codec.next == codec.end;
}

static Codec hasher(const Program *program) {
    Codec codec = writer(arena_new());
    codec.is_hashing = true;
    codec.program = program;
    codec.order_seen = ARENA_NEW(codec.arena, int, program->variables.count);
    return codec;
}

static uint64_t finish_hash(Codec *self) {
    bool has_errors = diagnostics_have_error(&self->program->diagnostics);
    pass_bool(self, &has_errors);
    for (int i = 0; i < self->variables_seen.count; i++)
        pass_variable(self, &self->program->variables.items[self->variables_seen.items[i]]);
    uint64_t hash = hash_bytes(0, self->output.bytes, (size_t)self->output.length);
    arena_delete(self->arena);
    return hash;
}

uint64_t program_hash(const Program *program) {
    Codec codec = hasher(program);
    Program copy = *program;
    pass_program(&codec, &copy);
    return finish_hash(&codec);
}

uint64_t program_hash_part(const Program *program, const bool *functions, int loop) {
    Codec codec = hasher(program);
    Program copy = *program;
    for (int i = 0; i < copy.functions.count; i++)
        if (functions[i])
            pass_function(&codec, &copy.functions.items[i]);
    pass_loop(&codec, &copy.loops.items[loop]);
    pass_bool(&codec, &copy.signed_wraps);
    pass_bool(&codec, &copy.casts_functions);
    pass_assumptions(&codec, &copy.assumptions);
    return finish_hash(&codec);
}
