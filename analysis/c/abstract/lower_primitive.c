/* What proofs know of the primitives that c/library/primitives.h describes. */
#include "c/abstract/lowerer.h"

#include <string.h>

typedef struct {
    Lowerer *lowerer;
    const Instruction *instruction;
    const Operand *arguments;
    int count;
    Scalar type; /* of the result */
} Site;

static const Reason *library_reason(Lowerer *self, ReasonKind kind) {
    const char *name = edge_callee_name(self);
    name = name ? name : self->body.instruction->name;
    return reason_new(self->arena, kind, name ? name : "__VERIFIER_nondet_memory");
}

/* A new input within its type and between the first two arguments. */
static Value bounded(const Site *site, Input input) {
    Lowerer *self = site->lowerer;
    Arena *arena = self->arena;
    Value low = site->arguments[0].value;
    Value high = site->arguments[1].value;
    const Term *least = value_number(self, low);
    const Term *most = value_number(self, high);
    const Term *itself = term_input(arena, self->body.pending.inputs.count);
    bool has_floor = low.is_bounded && !num_less(low.low, scalar_minimum(site->type));
    bool has_ceiling = high.is_bounded && !num_less(scalar_maximum(site->type), high.high);
    bool is_limited = input.kind == INPUT_CHOICE || !site->type.is_unbounded;
    input.constraint =
        term_and(arena, term_at_most(arena, least, itself), term_at_most(arena, itself, most));
    if (is_limited && !(has_floor && has_ceiling))
        input.constraint =
            term_and(arena, input.constraint, scalar_contains(arena, site->type, itself));
    edge_input(self, input);
    if (!is_limited && !(has_floor && has_ceiling))
        return value_of(itself, site->type);
    return value_between(itself, site->type, has_floor ? low.low : scalar_minimum(site->type),
                         has_ceiling ? high.high : scalar_maximum(site->type));
}

static Value read_input(const Site *site) {
    Lowerer *self = site->lowerer;
    const char *name = site->instruction->name;
    if (!name)
        name = arena_format(self->arena, "%s()", edge_callee_name(self));
    Value value =
        site->count < 2 || !site->type.bits
            ? value_input(self, INPUT_CHOICE, site->type, name)
            : bounded(site, (Input){.kind = INPUT_CHOICE, .type = site->type, .name = name});
    if (value.term)
        ARRAY_LAST(self->body.pending.inputs).site = self->body.instruction;
    return value;
}

/* The read in `while (isspace(*s))` decides the loop, and so is worth its bound. */
static Value some_value(const Site *site, int first_origin) {
    Lowerer *self = site->lowerer;
    if (!site->type.bits)
        return (Value){0};
    const Term *origin = term_integer(self->arena, 0);
    for (int i = first_origin; i < site->count; i++)
        if (site->arguments[i].value.term && !site->arguments[i].value.type.is_pointer)
            origin = term_add(self->arena, origin, value_number(self, site->arguments[i].value));
    Value value = first_origin
                      ? bounded(site, (Input){.kind = INPUT_APPROXIMATE, .type = site->type})
                      : value_input(self, INPUT_APPROXIMATE, site->type, NULL);
    Input *input = &ARRAY_LAST(self->body.pending.inputs);
    input->reason = library_reason(self, REASON_LIBRARY_RESULT);
    input->origin = origin;
    return value;
}

static Value success(const Site *site) {
    Arena *arena = site->lowerer->arena;
    const char *name = site->instruction->name;
    const Term *itself = term_input(arena, site->lowerer->body.pending.inputs.count);
    edge_input(
        site->lowerer,
        (Input){.kind = INPUT_APPROXIMATE,
                .type = {.bits = 1},
                .reason = reason_new(arena, name ? REASON_LIBRARY_RESULT : REASON_ALLOCATION, name),
                .constraint = scalar_contains(arena, (Scalar){.bits = 1}, itself),
                .value = term_integer(arena, 1),
                .exact_when = term_truth(true)});
    return value_between(itself, site->type, num_of(0), num_of(1));
}

/* A block is an object whose address is chosen anew each time. */
static Value allocate(const Site *site, bool is_zeroed) {
    Lowerer *self = site->lowerer;
    Arena *arena = self->arena;
    const Term *size = value_number(self, site->arguments[0].value);
    if (size->kind != TERM_CONSTANT) {
        int variable = variable_auxiliary(self, "block size", UNLIMITED_INTEGER);
        edge_assignment(self, variable, value_of(size, UNLIMITED_INTEGER));
        size = term_variable(arena, variable);
    }
    int block = variable_object(self, "block");
    self->program.variables.items[block].size = size;
    const Term *chosen = term_input(arena, self->body.pending.inputs.count);
    edge_input(self, (Input){.kind = INPUT_CHOICE,
                             .type = self->pointer_type,
                             .constraint = term_less(arena, term_integer(arena, 0), chosen)});
    edge_assignment(self, block, value_of(chosen, self->pointer_type));
    self->body.frame->done++;
    edge_flush(self, false);
    const Term *address = term_variable(arena, block);
    edge_fill(self, is_zeroed ? STORE_ZEROES : STORE_ARBITRARY, address, UNKNOWN_SIZE, NULL);
    return value_of(address, self->pointer_type);
}

static bool is_zero(Value value) {
    return value_is_constant(value) && num_is_zero(value.low);
}

void edge_overwrite(Lowerer *self, Value pointer, const Value *size, StoreKind kind) {
    int64_t length;
    if (!pointer.type.is_pointer || is_zero(pointer) || (size && is_zero(*size)))
        return;
    if (!size || !value_is_constant(*size) || !num_to_int64(size->low, &length) || length < 0 ||
        num_equal(size->low, scalar_maximum(size->type)) || length > INT32_MAX) {
        length = UNKNOWN_SIZE;
        kind = STORE_UNKNOWN;
    }
    retries_note_overwrite(self);
    edge_fill(self, kind, pointer.term, length,
              kind == STORE_UNKNOWN ? library_reason(self, REASON_LIBRARY_WRITE) : NULL);
}

static void overwrite_kept(const Site *site) {
    Lowerer *self = site->lowerer;
    edge_overwrite(
        self,
        value_approximate(self, self->pointer_type, REASON_LIBRARY_WRITE, edge_callee_name(self)),
        NULL, STORE_UNKNOWN);
}

bool type_may_receive_count(const Type *type) {
    return type->kind == TYPE_POINTER && !type->points_to_const &&
           type->target->kind == TYPE_INTEGER;
}

static bool may_convert(const char *format, char letter) {
    if (!format)
        return true;
    for (const char *at = format; (at = strchr(at, '%'));) {
        at += 1 + strspn(at + 1, "0123456789$#-+ '.*IhlqLjzZt");
        if (*at == letter)
            return true;
        at += *at != '\0';
    }
    return false;
}

/* The innermost variadic model has the arguments; without one, a va_list does. An address that is
 * printed may be read back. */
static void overwrite_further(const Site *site, bool only_counts) {
    Lowerer *self = site->lowerer;
    const char *format = only_counts ? site->arguments[0].literal : NULL;
    bool stores = may_convert(format, 'n');
    const Frame *frame = self->body.frame;
    while (frame->outer && !frame->function->type->is_variadic)
        frame = frame->outer;
    if (stores && !frame->outer && (format || !only_counts || self->program.passes_counts))
        overwrite_kept(site);
    ARRAY_EACH (further, frame->further) {
        Value pointer = edge_current_value(self, further->variable);
        const Type *type = further->type;
        if (may_convert(format, 'p'))
            edge_escape(self, pointer);
        if (stores && (!only_counts || format ||
                       (!type->points_to_const && type->target->kind == TYPE_INTEGER)))
            edge_overwrite(self, pointer, NULL, STORE_UNKNOWN);
    }
}

static void control(const Site *site, Primitive primitive) {
    Lowerer *self = site->lowerer;
    self->body.frame->done++;
    if (primitive == PRIMITIVE_END) {
        edge_jump(self, (Target){LOCATION_PROGRAM_END, true});
        self->body.frame->is_cut_off = true;
    } else {
        self->body.pending.is_explicit_step = true;
        edge_flush(self, false);
    }
}

static Value perform(const Site *site) {
    Lowerer *self = site->lowerer;
    const Operand *arguments = site->arguments;
    Primitive primitive = (Primitive)site->instruction->detail;
    switch (primitive) {
    case PRIMITIVE_INPUT:
        return read_input(site);
    case PRIMITIVE_SOME:
        return some_value(site, 2);
    case PRIMITIVE_ANY:
    case PRIMITIVE_SIZE:
    case PRIMITIVE_SQUARE_ROOT:
        return some_value(site, 0);
    case PRIMITIVE_SUCCEEDS:
        return success(site);
    case PRIMITIVE_ALLOCATE:
    case PRIMITIVE_ALLOCA:
        return allocate(site, primitive == PRIMITIVE_ALLOCATE && !is_zero(arguments[1].value));
    case PRIMITIVE_RELEASE:
        if (arguments[0].value.term) {
            self->body.pending.freed = value_number(self, arguments[0].value);
            self->body.frame->done++;
            edge_flush(self, false);
        }
        break;
    case PRIMITIVE_COPY:
    case PRIMITIVE_MOVE:
    case PRIMITIVE_FILL:
        edge_overwrite(self, arguments[0].value, &arguments[2].value, STORE_UNKNOWN);
        break;
    case PRIMITIVE_RECEIVE:
    case PRIMITIVE_SCRAMBLE:
        edge_overwrite(self, arguments[0].value, &arguments[1].value,
                       primitive == PRIMITIVE_RECEIVE ? STORE_ARBITRARY : STORE_UNKNOWN);
        break;
    case PRIMITIVE_KEEP:
        edge_escape(self, arguments[0].value);
        break;
    case PRIMITIVE_SCRAMBLE_KEPT:
        overwrite_kept(site);
        break;
    case PRIMITIVE_SCRAMBLE_ARGUMENTS:
    case PRIMITIVE_SCRAMBLE_COUNTS:
        overwrite_further(site, primitive == PRIMITIVE_SCRAMBLE_COUNTS);
        break;
    case PRIMITIVE_ASSUME:
        if (site->instruction->name)
            retries_lower_exchange(self, site->instruction, arguments);
        else
            edge_assume(self, value_truth(self, arguments[0].value));
        break;
    case PRIMITIVE_INVALID:
        edge_assume(self, term_truth(false));
        break;
    case PRIMITIVE_GIVE_UP:
        edge_unsupported(self, CONSTRUCT_LIBRARY_CALL, self->body.instruction->place);
        break;
    default:
        control(site, primitive);
    }
    return (Value){0};
}

void lower_primitive(Lowerer *self, const Instruction *instruction) {
    Operand *arguments = ARENA_NEW(self->arena, Operand, instruction->arguments.count);
    for (int i = 0; i < instruction->arguments.count; i++)
        arguments[i] = lower_operand(self, instruction->arguments.items[i]);
    const Expr *target = instruction->target;
    Site site = {self, instruction, arguments, instruction->arguments.count,
                 target ? scalar_of(self, target->type) : (Scalar){0}};
    Value result = perform(&site);
    if (target)
        lower_assignment(self, target, result);
}
