/* The state of a lowering, and what its parts offer each other.
 *
 * Instructions are evaluated symbolically into a pending edge: a value is a term over the state
 * before that edge and over its inputs. The edge is emitted at the end of a step, or earlier if a
 * call, a branch or a read after a store needs it. A call of the library is expanded in place. */
#ifndef DWINDLE_C_ABSTRACT_LOWERER_H
#define DWINDLE_C_ABSTRACT_LOWERER_H

#include "c/abstract/lower.h"

typedef struct {
    const Term *term; /* a number or a formula; NULL for what is not modelled, such as a double */
    Scalar type;
    bool is_bounded; /* by `low` and `high` */
    Num low;
    Num high;
} Value;

/* What an lvalue designates: a variable, or else memory. */
typedef struct {
    int variable;
    Access access; /* its type has no bits unless it is an integer or a pointer */
    bool is_in_union;
    const Type *type;
} Lvalue;

typedef struct {
    int location;
    bool is_step;
} Target;

typedef struct {
    int same_as;    /* itself, unless it was merged into another */
    int position;   /* in the order of the text; 0 until it is placed */
    bool is_pinned; /* it is never merged into another */
} Draft;

/* The locations whose positions lie from that of `head` up to `end`, which is not included. */
typedef struct {
    LoopKind kind;
    const CodeLoop *code;
    int head;
    int end;
} DraftLoop;

/* An argument, as a model's summary gets it. */
typedef struct {
    Value value;
    const Expr *expr;
    const char *literal; /* the string that it is known to point to, or NULL */
} Operand;

/* A pointer among the further arguments of a variadic model. */
typedef struct {
    int variable;
    const Type *type;
} Further;

/* The function at hand, or a model that is expanded in it. */
typedef struct Frame {
    const CodeFunction *function;
    const struct Frame *outer; /* NULL unless it is a model */
    int *labels;               /* for each instruction, its location or 0 */
    int done;                  /* the instructions before this one have read their operands */
    /* Of a model. */
    int *variables;        /* for each slot, that of the program or 0 */
    const char **literals; /* for each slot, as of an Operand */
    ARRAY(Further) further;
    int open_labels; /* those that have a location and are yet to come, the exit included */
    int exit;
    int subject;     /* 0, or a variable for the stream or descriptor that it is given */
    bool is_cut_off; /* nothing leads to the instruction at hand */
} Frame;

/* What is known of a variable beyond the pending edge's updates. */
typedef struct {
    Value value;
    int edge;           /* the number of the pending edge that `value` is from; 0 if none */
    bool is_fixed;      /* it has this value wherever it is used, and needs no update */
    const Frame *frame; /* of a temporary, which is not needed once that is past `last_use` */
    int last_use;
} Knowledge;

/* The function that is being lowered. */
typedef struct {
    int index;
    Function function;
    ARRAY(Draft) drafts; /* for each location */
    ARRAY(DraftLoop) loops;
    int position;
    int here;
    ProgramEdge pending;
    Frame *frame;
    const Instruction *instruction; /* the function's own that is at hand */
    const Term *path;               /* when the operand at hand is evaluated at all */
    const Expr *operation;          /* the latest whose operands have been lowered */
    /* Signed operations give their mathematical results, as in an atom. */
    bool is_mathematical;
    const Expr *index_sum; /* NULL, or a sum or product that gives those because it is an index */
    struct LateTests *late_tests; /* NULL if an overflow has one result */
    ARRAY(Span) unsupported;
} Body;

/* The ghosts for a stream or a descriptor, as the file writes it. */
typedef struct {
    const char *text;
    bool is_descriptor;
    int left;   /* it has at most so many reads to give, */
    int latest; /* if it is still this one; NO_INDEX if it is always the same */
} StreamGhosts;

/* The ghosts for the compare-and-swaps of one type. */
typedef struct {
    const Type *type;
    int seen;  /* the value that was last read, */
    int place; /* and where */
} SwapGhosts;

enum { CLASS_COUNT = 12 };

/* The ghosts of a Program. A ghost that is 0 has yet to be made. */
typedef struct {
    ARRAY(StreamGhosts) streams;
    const Type *file;          /* NULL, or what the streams that the file reads point to */
    Exprs read_streams;        /* as the file names them */
    struct Carriers *carriers; /* NULL if there are no streams */
    bool has_moving_callback;  /* a function whose address is taken may move a stream back */
    int stopped_stream;        /* the latest on which a read fell short */
    int stop_reason;
    ARRAY(SwapGhosts) swaps;
    Exprs swapped;   /* the objects of its compare-and-swaps, where other code may get in between */
    int reservation; /* positive from a load-exclusive to the next store-exclusive */
    /* For each class of ctype.h, the character that was last asked about, and the answer. */
    int classified[CLASS_COUNT][2];
} Ghosts;

typedef struct {
    Arena *arena;
    const Code *code;
    Program program;
    Scalar int_type;
    Scalar pointer_type;
    ARRAY(Knowledge) knowledge; /* for each variable of the program */
    int edge_number;            /* of the pending edge */
    int *last_uses;             /* for each variable of the Code */
    int *assignment_counts;     /* likewise */
    Truth *is_expandable;       /* for each function */
    bool orders_floating;
    Ghosts ghosts;
    struct LateResult *late_results; /* NULL, or for each function */
    struct Targets *targets;         /* NULL until there is a call through a pointer */
    Body body;
} Lowerer;

/* lower.c */

/* No bits unless it is an integer or a pointer. */
Scalar scalar_of(const Lowerer *self, const Type *type);
/* The program's variable for one of the Code, in the frame at hand. */
int variable_of(Lowerer *self, int index);
int variable_auxiliary(Lowerer *self, const char *name, Scalar type);
/* A new variable for the address of a nameless object. */
int variable_object(Lowerer *self, const char *name);
/* A static integer that starts with any value. `subject` is NULL if it stands for no assumption. */
int variable_ghost(Lowerer *self, const char *name, AssumptionKind assumption, const char *subject);

/* lower_edge.c */

void edge_begin_function(Lowerer *self, int index, Frame *frame);
int edge_location(Lowerer *self);
/* Goes on at `location`, which control does not fall into. */
void edge_resume(Lowerer *self, int location);
/* Lets control fall into `location`, with no step. */
void edge_join(Lowerer *self, int location);
/* Emits the pending edge, and goes on after it. */
void edge_flush(Lowerer *self, bool is_step);
bool edge_has_effect(const Lowerer *self);
/* Emits the pending edge under a further guard, and keeps it pending for another case. */
void edge_case(Lowerer *self, const Term *guard, Target target);
/* Ends the cases. What follows is unreachable until edge_resume. */
void edge_end_cases(Lowerer *self);
void edge_jump(Lowerer *self, Target target);

const Term *edge_input(Lowerer *self, Input input);
void edge_assignment(Lowerer *self, int variable, Value value);
Value edge_current_value(Lowerer *self, int variable);
/* Of a ghost, or another variable whose bounds do not matter. */
const Term *edge_term(Lowerer *self, int variable);
void edge_set(Lowerer *self, int variable, const Term *value);
/* Any integer, each of which really occurs. */
const Term *edge_any_integer(Lowerer *self);
/* Discards the run unless the formula holds. */
void edge_assume(Lowerer *self, const Term *holds);
void edge_store(Lowerer *self, Store store);
void edge_escape(Lowerer *self, Value pointer);
/* Makes the function opaque. */
void edge_unsupported(Lowerer *self, Construct construct, Place place);
/* The function that the instruction at hand calls; NULL if it names none. */
const char *edge_callee_name(const Lowerer *self);

/* lower_loops.c */

/* Numbers the locations, adds the function and its loops to the program. */
void finish_function(Lowerer *self);
/* Adds the loops of recursion, and sorts all loops. */
void finish_loops(Lowerer *self);

/* lower_usage.c */

/* Finds the objects that are exposed, and the static variables that nothing changes. */
void usage_survey(Lowerer *self);

/* lower_value.c */

Value value_of(const Term *term, Scalar type);
Value value_constant(Lowerer *self, Num constant, Scalar type);
Value value_between(const Term *term, Scalar type, Num low, Num high);
Value value_from_formula(Lowerer *self, const Term *formula);
/* Any value of the type, under the name or for the reason given. */
Value value_input(Lowerer *self, InputKind kind, Scalar type, const char *name);
Value value_input_between(Lowerer *self, InputKind kind, Scalar type, const char *name, Num low,
                          Num high);
Value value_approximate(Lowerer *self, Scalar type, ReasonKind reason, const char *subject);
const Term *value_number(Lowerer *self, Value value);
const Term *value_truth(Lowerer *self, Value value);
bool value_is_constant(Value value);
bool value_is_natural(Value value);
Value value_convert(Lowerer *self, Value value, Scalar type);
/* The mathematical result `value`, as an operation in its type delivers it. */
Value value_result(Lowerer *self, Value value);
/* The value, which is about to be kept in an object of its type. */
Value value_stored(Lowerer *self, Value value);
Value value_select(Lowerer *self, const Term *condition, Value then, Value otherwise);
/* An operator from `*` to `!=` on integers, which have been converted as C does. */
Value value_operate(Lowerer *self, ExprKind operation, Value a, Value b);

/* lower_bits.c */

Value bits_combine(Lowerer *self, ExprKind operation, Value a, Value b);
/* `a == k` as a range, if `a` is a number without its low bits, such as `c & 0xE0`; else NULL. */
const Term *bits_high_part_is(Arena *arena, Value a, Num k);
Value bits_shift(Lowerer *self, bool is_left, Value a, Value count);

/* lower_floating.c */

/* Whether floating-point numbers are worth their codes. */
bool floating_decides_loop(const Code *code);
/* No bits unless it is binary32 or binary64. */
Scalar coded_scalar(const Type *type);
Value coded_constant(Lowerer *self, long double real, Scalar type);
/* From a floating type or to one. */
Value coded_convert(Lowerer *self, Value value, Scalar type);
/* These take values that have terms. */
Value coded_negate(Lowerer *self, Value value);
Value coded_operate(Lowerer *self, ExprKind kind, Value a, Value b);

/* lower_expression.c */

Value lower_value(Lowerer *self, const Expr *expr);
/* From one type of the Code to another. */
Value lower_conversion(Lowerer *self, Value value, const Type *from, const Type *to);
/* `start` moved as the second and third operand of an EXPR_ADVANCE or EXPR_ELEMENT say. */
const Term *lower_advance(Lowerer *self, const Term *start, const Expr *expr, bool is_accessed);
const Reason *lower_reason(Lowerer *self, Construct construct);

/* lower_memory.c */

Lvalue lvalue_of(Lowerer *self, const Expr *expr);
Lvalue lvalue_of_variable(Lowerer *self, int index);
/* The pending edge must have no store. */
Value lvalue_read(Lowerer *self, Lvalue lvalue, const Expr *site);
void lvalue_write(Lowerer *self, Lvalue lvalue, Value value);
/* Its contents become unknown. */
void lvalue_forget(Lowerer *self, Lvalue lvalue, const Reason *reason);
void lvalue_copy(Lowerer *self, Lvalue target, const Expr *source);
/* One of the stores that write `length` bytes, or a whole object. */
void edge_fill(Lowerer *self, StoreKind kind, const Term *address, int64_t length,
               const Reason *reason);

/* lower_instruction.c */

/* The value has the target's type. */
void lower_assignment(Lowerer *self, const Expr *target, Value value);
/* Gives a temporary of the program its only value. */
void lower_temporary(Lowerer *self, int variable, Value value);
/* Lowers the frame at hand, which is that of a model. */
void lower_model(Lowerer *self);
void lower_function(Lowerer *self, int index);

/* lower_call.c */

void lower_call(Lowerer *self, const Instruction *call);
Operand lower_operand(Lowerer *self, const Expr *expr);
/* The type in which the argument arrives, which an old-style definition promotes. */
const Type *function_parameter_type(Lowerer *self, const CodeFunction *function, int number);
/* Equal for two types of function if their parameters and results are the same scalars. */
const char *signature_of(Lowerer *self, const Type *function);

/* lower_streams.c */

/* The Code in which the library's models follow the rules. */
const Code *streams_apply_rules(Arena *arena, const Code *code, Rules rules);
/* Makes the ghosts of all streams that the file reads. */
void streams_survey(Lowerer *self);
/* Which argument of the file's call of a model the ghosts need; NO_INDEX if none. */
int streams_subject(const Lowerer *self, const Instruction *call);
/* A function of c/library/ghosts.c, by the rest of its name. Returns its result, or NULL. */
const Term *streams_lower_ghost(Lowerer *self, const char *name, const Operand *arguments);
/* After a call of code that has neither a body nor a model. */
void streams_pass_on(Lowerer *self, const Instruction *call);

/* lower_strings.c */

/* Like streams_lower_ghost. The pending edge must have no store. */
const Term *strings_lower_ghost(Lowerer *self, const char *name, const Operand *arguments);
/* After the read of an lvalue: a table of characters may be known to have 0 for the terminator. */
void strings_note_table(Lowerer *self, const Expr *expr, Value value);
/* An EXPR_BIT_AND that is one of the macros of glibc's ctype.h; otherwise the value has no term. */
Value strings_lower_class(Lowerer *self, const Expr *expr);

/* lower_retries.c */

void retries_survey(Lowerer *self);
/* After a read of a volatile or atomic object. */
void retries_note_read(Lowerer *self, const Instruction *read, Lvalue source, Value value);
/* At a store of the program's own. The value has no term if it is not known. */
void retries_note_store(Lowerer *self, const Expr *target, Lvalue lvalue, Value value);
/* At one that may go to any memory. */
void retries_note_overwrite(Lowerer *self);
void retries_lower_exchange(Lowerer *self, const Instruction *mark, const Operand *arguments);
/* After a call of a function of the C library. */
void retries_note_call(Lowerer *self, const Instruction *call);

/* lower_primitive.c */

void lower_primitive(Lowerer *self, const Instruction *instruction);
/* `size` is NULL for the whole object. */
void edge_overwrite(Lowerer *self, Value pointer, const Value *size, StoreKind kind);
/* Whether `%n` may store through an argument of this type. */
bool type_may_receive_count(const Type *type);

#endif
