/* The functions that the reader gives a meaning itself: those whose types vary or whose arguments
 * are not evaluated, those of the verification competitions, and the library's primitives. */
#include "c/read/reader.h"

#include <float.h>
#include <math.h>
#include <string.h>

typedef struct {
    Reader *reader;
    const Node *node;
    const char *name;
    const Type *type;
    int detail;
    Exprs arguments;
} Site;

typedef struct Builtin {
    const char *name; /* a prefix, if it ends in `*` */
    const Expr *(*read)(const Site *site);
    int least_arguments; /* UNEVALUATED if it reads them itself, or not at all */
    int detail;
} Builtin;

enum { UNEVALUATED = -1 };

static const Expr *operation(const Site *site, ExprKind kind, const Expr *a, const Expr *b) {
    Reader *self = site->reader;
    if (kind == EXPR_AND || kind == EXPR_OR)
        return expr_make(self->arena, kind, self->int_type, a, b, NULL);
    return value_operation(self, kind, expr_is_comparison(kind) ? self->int_type : a->type, a, b);
}

static const Expr *negation(const Site *site, const Expr *condition) {
    return expr_make(site->reader->arena, EXPR_NOT, site->reader->int_type, condition, NULL, NULL);
}

static const Expr *choice(const Site *site, const Expr *condition, const Expr *a, const Expr *b) {
    return expr_make(site->reader->arena, EXPR_CHOOSE, a->type, condition, a, b);
}

static const Expr *read_first(const Site *site) {
    return site->arguments.items[0];
}

static const Expr *read_nothing(const Site *site) {
    return type_is_scalar(site->type) ? value_small(site->reader, site->type, 0) : NULL;
}

static const Expr *read_folded(const Site *site) {
    const Expr *constant = read_constant(site->reader, site->node);
    return constant ? constant : emit_unknown(site->reader, CONSTRUCT_EXPRESSION, site->type);
}

/* In a function, the answer for what is no constant depends on the optimiser. */
static const Expr *read_constant_test(const Site *site) {
    Reader *self = site->reader;
    bool is_settled =
        self->body.index == self->code->initialiser && !read_constant(self, site->node);
    return is_settled ? read_nothing(site) : read_folded(site);
}

static const Expr *read_primitive(const Site *site) {
    Primitive primitive = (Primitive)site->detail;
    const Type *type = !primitive_has_result(primitive) ? &VOID_TYPE
                       : primitive == PRIMITIVE_ALLOCA  ? site->reader->byte_pointer
                                                        : site->type;
    const Expr *result = emit_primitive(site->reader, primitive, type, site->arguments);
    return result ? result : read_nothing(site);
}

/* The compiler does not evaluate its argument, and ignores one that would have effects. */
static const Expr *read_assumption(const Site *site) {
    Reader *self = site->reader;
    int loop_count = self->body.loops.count;
    Instructions earlier = emit_divert(self);
    Exprs arguments = read_operands(self, site->node, 1);
    bool has_effects = emit_restore(self, earlier).count > 0;
    self->body.loops.count = loop_count;
    if (!has_effects && arguments.count == 1 && type_is_integer(arguments.items[0]->type))
        emit_primitive(self, PRIMITIVE_ASSUME, &VOID_TYPE, arguments);
    return NULL;
}

static const Expr *read_input(const Site *site) {
    Reader *self = site->reader;
    if (site->type->kind == TYPE_VOID)
        return NULL;
    const Expr *result = variable_temporary(self, "tmp", site->type);
    emit(self, (Instruction){.operation = type_is_scalar(site->type) ? OP_PRIMITIVE : OP_DECLARE,
                             .detail = PRIMITIVE_INPUT,
                             .target = result,
                             .name = arena_format(self->arena, "%s()", site->name)});
    return result;
}

static const Expr *read_refused(const Site *site) {
    return emit_unsupported(site->reader, site->node, CONSTRUCT_LIBRARY_CALL, site->type);
}

static const Expr *read_absolute(const Site *site) {
    Reader *self = site->reader;
    const Expr *value = value_converted(self, site->arguments.items[0], site->type);
    if (site->type->kind != TYPE_INTEGER)
        return emit_unknown(self, CONSTRUCT_EXPRESSION, site->type);
    return choice(site, operation(site, EXPR_LESS, value, value_small(self, value->type, 0)),
                  expr_make(self->arena, EXPR_NEGATE, value->type, value, NULL, NULL), value);
}

/* The result is stored wrapped, and overflows if that is not the mathematical one. */
static const Expr *read_checked(const Site *site) {
    Reader *self = site->reader;
    Arena *arena = self->arena;
    const Expr *const *arguments = site->arguments.items;
    if (arguments[2]->type->kind != TYPE_POINTER ||
        arguments[2]->type->target->kind != TYPE_INTEGER)
        return read_refused(site);
    const Expr *exact =
        emit_saved(self, value_operation(self, (ExprKind)site->detail, &MATHEMATICAL_TYPE,
                                         arguments[0], arguments[1]));
    const Expr *target = expr_dereference(arena, arguments[2]);
    const Expr *wrapped = emit_saved(self, expr_convert(arena, exact, target->type));
    emit_assignment(self, target, wrapped);
    return operation(site, EXPR_UNEQUAL, exact, wrapped);
}

typedef enum {
    IS_NAN,
    IS_INFINITE,
    INFINITE_SIGN,
    IS_FINITE,
    IS_NORMAL,
    HAS_SIGN,
    WHICH_CLASS
} Query;

static const Expr *is_beyond(const Site *site, const Expr *value, long double size) {
    Arena *arena = site->reader->arena;
    return operation(site, EXPR_OR,
                     operation(site, EXPR_AT_LEAST, value, expr_float(arena, value->type, size)),
                     operation(site, EXPR_AT_MOST, value, expr_float(arena, value->type, -size)));
}

static const Expr *read_classification(const Site *site) {
    Reader *self = site->reader;
    const Expr *const *arguments = site->arguments.items;
    const Expr *value = ARRAY_LAST(site->arguments);
    if (value->type->kind != TYPE_FLOAT)
        return emit_unknown(self, CONSTRUCT_ARITHMETIC, site->type);
    int digits = value->type->bits;
    const Expr *zero = value_small(self, value->type, 0);
    const Expr *is_nan = operation(site, EXPR_UNEQUAL, value, value);
    const Expr *is_infinite = is_beyond(site, value, INFINITY);
    const Expr *is_large = is_beyond(site, value,
                                     digits == FLT_MANT_DIG   ? FLT_MIN
                                     : digits == DBL_MANT_DIG ? DBL_MIN
                                                              : LDBL_MIN);
    const Expr *is_negative = operation(site, EXPR_LESS, value, zero);
    const Expr *is_zero = operation(site, EXPR_EQUAL, value, zero);
    switch ((Query)site->detail) {
    case IS_NAN:
        return is_nan;
    case IS_INFINITE:
        return is_infinite;
    case INFINITE_SIGN:
        return choice(site, is_negative,
                      expr_make(self->arena, EXPR_NEGATE, self->int_type, is_infinite, NULL, NULL),
                      is_infinite);
    case IS_FINITE:
        return negation(site, operation(site, EXPR_OR, is_nan, is_infinite));
    case IS_NORMAL:
        return operation(site, EXPR_AND, is_large, negation(site, is_infinite));
    case HAS_SIGN: {
        const Expr *inverse =
            operation(site, EXPR_DIVIDE, value_small(self, value->type, 1), value);
        return choice(
            site, is_nan, emit_unknown(self, CONSTRUCT_ARITHMETIC, self->int_type),
            choice(site, is_zero, operation(site, EXPR_LESS, inverse, zero), is_negative));
    }
    default:
        return choice(site, is_nan, arguments[0],
                      choice(site, is_infinite, arguments[1],
                             choice(site, is_large, arguments[2],
                                    choice(site, is_zero, arguments[4], arguments[3]))));
    }
}

static const Expr *read_comparison(const Site *site) {
    const Expr *a = site->arguments.items[0];
    const Expr *b = site->arguments.items[1];
    if (site->detail == EXPR_UNEQUAL)
        return operation(site, EXPR_OR, operation(site, EXPR_LESS, a, b),
                         operation(site, EXPR_GREATER, a, b));
    if (site->detail == EXPR_OR)
        return operation(site, EXPR_OR, operation(site, EXPR_UNEQUAL, a, a),
                         operation(site, EXPR_UNEQUAL, b, b));
    return operation(site, (ExprKind)site->detail, a, b);
}

/* A va_list of any target starts with room for a pointer, which leads to the next argument. Where
 * it is an array, the operand is its address. */
static const Expr *read_va_list(Reader *self, const Node *node) {
    const Expr *list = node_is_lvalue(self, node) ? read_lvalue(self, node) : NULL;
    if (list && list->type->kind == TYPE_POINTER)
        return list;
    const Expr *address = list ? lvalue_address(self, list) : read_value(self, node);
    return expr_dereference(
        self->arena, value_converted(self, address, type_pointer_to(self, self->byte_pointer)));
}

static const Expr *read_va_start(const Site *site) {
    Reader *self = site->reader;
    if (site->node->children.count <= 1 + site->detail)
        return read_refused(site);
    const Expr *next = site->detail
                           ? emit_saved(self, read_va_list(self, node_child(site->node, 2)))
                           : expr_leaf(self->arena, EXPR_VARIADICS, self->byte_pointer, 0);
    emit_assignment(self, read_va_list(self, node_child(site->node, 1)), next);
    return NULL;
}

/* The list comes after the operand of a `typeof`. */
const Expr *read_va_arg(Reader *self, const Node *node) {
    if (!node->children.count)
        return NULL;
    Arena *arena = self->arena;
    const Type *type = type_read_decayed(self, node_type(node));
    const Expr *list = read_va_list(self, ARRAY_LAST(node->children));
    const Expr *next = emit_saved(self, expr_convert(arena, list, self->byte_pointer));
    const Expr *size = expr_integer(arena, self->size_type, num_of(type_variadic_size(type)));
    emit_assignment(self, list, value_operation(self, EXPR_ADD, self->byte_pointer, next, size));
    return emit_saved(
        self, expr_dereference(arena, expr_convert(arena, next, type_pointer_to(self, type))));
}

typedef enum { REAL_PART, IMAGINARY_PART, CONJUGATE, FROM_PARTS } ComplexFunction;

static const Expr *read_complex(const Site *site) {
    Reader *self = site->reader;
    Exprs arguments = read_operands(self, site->node, 1);
    if (site->detail == FROM_PARTS && arguments.count == 2 && type_is_complex(site->type))
        return complex_of(self, site->type, arguments.items[0], arguments.items[1]);
    if (arguments.count != 1 || !type_is_complex(arguments.items[0]->type))
        return read_refused(site);
    return site->detail == CONJUGATE
               ? complex_negated(self, arguments.items[0], true)
               : complex_part(self, arguments.items[0], site->detail == IMAGINARY_PART);
}

static const Expr *read_atomic_call(const Site *site) {
    return read_atomic(site->reader, site->node, site->name);
}

static const char input_prefix[] = "__VERIFIER_nondet";

/* The first that matches counts. */
static const Builtin builtins[] = {
    {"__VERIFIER_nondet_memory", read_primitive, 2, PRIMITIVE_RECEIVE},
    {"__VERIFIER_nondet*", read_input, 0, 0},
    {"__VERIFIER_assume", read_primitive, 1, PRIMITIVE_ASSUME},
    {"__VERIFIER_ltl_step", read_primitive, 0, PRIMITIVE_OBSERVE},
    {"__VERIFIER_error", read_primitive, 0, PRIMITIVE_END},
    {"reach_error", read_primitive, 0, PRIMITIVE_END},
    {"__sync_*", read_atomic_call, UNEVALUATED, 0},
    {"__atomic_*", read_atomic_call, UNEVALUATED, 0},
    {"__c11_atomic_*", read_atomic_call, UNEVALUATED, 0},
    {"alloca", read_primitive, 1, PRIMITIVE_ALLOCA},
    {"abs", read_absolute, 1, 0},
    {"labs", read_absolute, 1, 0},
    {"llabs", read_absolute, 1, 0},
    {"creal", read_complex, UNEVALUATED, REAL_PART},
    {"crealf", read_complex, UNEVALUATED, REAL_PART},
    {"creall", read_complex, UNEVALUATED, REAL_PART},
    {"cimag", read_complex, UNEVALUATED, IMAGINARY_PART},
    {"cimagf", read_complex, UNEVALUATED, IMAGINARY_PART},
    {"cimagl", read_complex, UNEVALUATED, IMAGINARY_PART},
    {"conj", read_complex, UNEVALUATED, CONJUGATE},
    {"conjf", read_complex, UNEVALUATED, CONJUGATE},
    {"conjl", read_complex, UNEVALUATED, CONJUGATE},
};

/* These, and those above, after `__builtin_`. */
static const Builtin prefixed[] = {
    {"expect*", read_first, 1, 0},
    {"assume_aligned", read_first, 1, 0},
    {"unpredictable", read_first, 1, 0},
    {"assume", read_assumption, UNEVALUATED, 0},
    {"prefetch", read_nothing, 0, 0},
    {"constant_p", read_constant_test, UNEVALUATED, 0},
    {"object_size", read_folded, UNEVALUATED, 0},
    {"dynamic_object_size", read_folded, UNEVALUATED, 0},
    {"classify_type", read_folded, UNEVALUATED, 0},
    {"inf*", read_folded, UNEVALUATED, 0},
    {"nan*", read_folded, UNEVALUATED, 0},
    {"huge_val*", read_folded, UNEVALUATED, 0},
    {"trap", read_primitive, 0, PRIMITIVE_END},
    {"unreachable", read_primitive, 0, PRIMITIVE_END},
    {"alloca_*", read_primitive, 1, PRIMITIVE_ALLOCA},
    {"va_start", read_va_start, UNEVALUATED, 0},
    {"va_copy", read_va_start, UNEVALUATED, 1},
    {"va_end", read_nothing, UNEVALUATED, 0},
    {"setjmp", read_refused, 0, 0},
    {"complex", read_complex, UNEVALUATED, FROM_PARTS},
    {"addressof", read_refused, 0, 0},
    {"ms_va_*", read_refused, UNEVALUATED, 0},
    {"isnan", read_classification, 1, IS_NAN},
    {"isinf", read_classification, 1, IS_INFINITE},
    {"isinf_sign", read_classification, 1, INFINITE_SIGN},
    {"isfinite", read_classification, 1, IS_FINITE},
    {"isnormal", read_classification, 1, IS_NORMAL},
    {"signbit*", read_classification, 1, HAS_SIGN},
    {"fpclassify", read_classification, 6, WHICH_CLASS},
    {"isgreater", read_comparison, 2, EXPR_GREATER},
    {"isgreaterequal", read_comparison, 2, EXPR_AT_LEAST},
    {"isless", read_comparison, 2, EXPR_LESS},
    {"islessequal", read_comparison, 2, EXPR_AT_MOST},
    {"islessgreater", read_comparison, 2, EXPR_UNEQUAL},
    {"isunordered", read_comparison, 2, EXPR_OR},
};

/* By what they contain, as in `__builtin_uaddll_overflow`. */
static const Builtin checked[] = {
    {"add", read_checked, 3, EXPR_ADD},
    {"sub", read_checked, 3, EXPR_SUBTRACT},
    {"mul", read_checked, 3, EXPR_MULTIPLY},
};

/* After `__dwindle_`, in the library alone. */
static const Builtin primitives[] = {
    {"input_*", read_primitive, 2, PRIMITIVE_INPUT},
    {"some_*", read_primitive, 2, PRIMITIVE_SOME},
    {"any_*", read_primitive, 0, PRIMITIVE_ANY},
    {"succeeds", read_primitive, 0, PRIMITIVE_SUCCEEDS},
    {"allocate", read_primitive, 2, PRIMITIVE_ALLOCATE},
    {"release", read_primitive, 1, PRIMITIVE_RELEASE},
    {"size", read_primitive, 1, PRIMITIVE_SIZE},
    {"copy", read_primitive, 3, PRIMITIVE_COPY},
    {"move", read_primitive, 3, PRIMITIVE_MOVE},
    {"fill", read_primitive, 3, PRIMITIVE_FILL},
    {"receive", read_primitive, 2, PRIMITIVE_RECEIVE},
    {"scramble", read_primitive, 2, PRIMITIVE_SCRAMBLE},
    {"keep", read_primitive, 1, PRIMITIVE_KEEP},
    {"scramble_kept", read_primitive, 0, PRIMITIVE_SCRAMBLE_KEPT},
    {"scramble_arguments", read_primitive, 0, PRIMITIVE_SCRAMBLE_ARGUMENTS},
    {"scramble_counts", read_primitive, 1, PRIMITIVE_SCRAMBLE_COUNTS},
    {"square_root", read_primitive, 1, PRIMITIVE_SQUARE_ROOT},
    {"end", read_primitive, 0, PRIMITIVE_END},
    {"assume", read_primitive, 1, PRIMITIVE_ASSUME},
    {"give_up", read_primitive, 0, PRIMITIVE_GIVE_UP},
    {"unsupported", read_refused, 0, 0},
};

#define FIND_IN(table, name) find_in(table, sizeof(table) / sizeof *(table), name)

static const Builtin *find_in(const Builtin *table, size_t count, const char *name) {
    for (const Builtin *builtin = table; builtin < table + count; builtin++) {
        size_t length = strcspn(builtin->name, "*");
        if (!strncmp(name, builtin->name, length) && (builtin->name[length] || !name[length]))
            return builtin;
    }
    return NULL;
}

const Builtin *builtin_find(const Reader *self, const char *name) {
    if (self->is_library && starts_with(name, "__dwindle_"))
        return FIND_IN(primitives, name + strlen("__dwindle_"));
    if (!starts_with(name, "__builtin_"))
        return FIND_IN(builtins, name);
    name += strlen("__builtin_");
    for (size_t i = 0; strstr(name, "_overflow") && i < sizeof checked / sizeof *checked; i++)
        if (strstr(name, checked[i].name))
            return &checked[i];
    const Builtin *found = FIND_IN(prefixed, name);
    return found ? found : FIND_IN(builtins, name);
}

bool builtin_is_input(const char *name) {
    return starts_with(name, input_prefix);
}

static void count_node(void *count, const Expr *expr) {
    (void)expr;
    ++*(int *)count;
}

/* A builtin may repeat its argument, so nested ones would grow exponentially. */
static const Expr *repeatable(Reader *self, const Expr *value) {
    enum { MOST_NODES = 100 };
    int count = 0;
    expr_visit(value, count_node, &count);
    return count > MOST_NODES ? emit_saved(self, value) : value;
}

const Expr *read_builtin(Reader *self, const Node *call, const Entity *callee) {
    const Builtin *builtin = callee->builtin;
    Site site = {.reader = self,
                 .node = call,
                 .name = callee->name,
                 .type = type_read_decayed(self, node_type(call)),
                 .detail = builtin->detail};
    if (builtin->least_arguments != UNEVALUATED)
        site.arguments = read_operands(self, call, 1);
    bool is_well_formed = site.arguments.count >= builtin->least_arguments;
    ARRAY_EACH (argument, site.arguments) {
        is_well_formed &= type_is_scalar((*argument)->type);
        *argument = repeatable(self, *argument);
    }
    if (!is_well_formed)
        return emit_unsupported(self, call, CONSTRUCT_EXPRESSION, site.type);
    return value_converted(self, builtin->read(&site), site.type);
}
