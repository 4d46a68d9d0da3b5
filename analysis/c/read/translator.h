/* The state of a translation, and what its parts offer each other.
 *
 * Expressions are evaluated symbolically into a pending edge: a value is a term over the state
 * before that edge and over its inputs. The edge is emitted at the end of a statement, or earlier
 * if a call, a branch or a read after a store needs it. Values that are still wanted by then have
 * to be held, and are saved in temporaries. */
#ifndef DWINDLE_C_READ_TRANSLATOR_H
#define DWINDLE_C_READ_TRANSLATOR_H

#include "base/map.h"
#include "c/read/syntax.h"
#include "read/program_codec.h"

/* A variable, function, field or enum constant, with all its declarations. */
typedef struct Entity {
    CXCursor canonical;
    CXCursor declaration;    /* the one that says most */
    Cursors with_attributes; /* its declarations at file scope that have any */
    const char *name;
    int index;  /* of its variable or function in the program, or NO_INDEX */
    Node *tree; /* a function's body, or the declaration of a static variable or a parameter */
    bool is_declared; /* at file scope */
    bool is_defined;
    bool is_reached;
    bool is_address_taken;
    bool is_alias; /* a variable that is another one under a second name */
    const struct LibraryFunction *library;
} Entity;

typedef ARRAY(Entity *) Entities;

/* The address stands for an array, a struct or a function. */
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
    Access access; /* its type has no bits unless it is a scalar */
    bool is_in_union;
    CXType type;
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
    Span span;
    Span extent;
    int head;
    int end;
    Ints scope;
} DraftLoop;

/* Where `break` and `continue` lead; LOCATION_ENTRY if they have no meaning. */
typedef struct {
    int on_break;
    int on_continue;
} Exits;

/* The function that is being translated. */
typedef struct {
    int index;
    const Entity *entity; /* NULL for the initialiser */
    Function function;
    ARRAY(Draft) drafts; /* for each location */
    ARRAY(DraftLoop) loops;
    Ints scope; /* the locals that can be named here */
    Map labels;
    int position;
    int here;
    ProgramEdge pending;
    ARRAY(Value *) held;
    const Term *path; /* when the operand at hand is evaluated at all */
    Span span;        /* of the statement at hand */
    Exits exits;
    bool has_jumps; /* which may pass over a declaration */
    ARRAY(Span) unsupported;
    bool is_atom; /* it reads what a volatile object holds */
} Body;

typedef struct {
    Arena *arena;
    const CRequest *request;
    CXTranslationUnit unit;
    CXFile file;
    Program program;
    Scalar int_type;
    Scalar pointer_type;
    bool has_strict_aliasing;
    Map entities;
    Entities reached; /* the functions and static variables that the file needs */
    int assembly;     /* the function that stands for inline assembly */
    struct Damage *damage;
    Body body;
} Translator;

/* entity.c */

Entity *entity_of(Translator *self, CXCursor declaration);
/* Notes a declaration at file scope. */
Entity *entity_declare(Translator *self, CXCursor declaration);
/* Reads the trees of `entity` and of all that it refers to, and adds them to `reached`. */
void entity_reach(Translator *self, Entity *entity);
bool entity_is_function(const Entity *entity);
/* Whether any of its declarations has the attribute, in any syntax. */
bool entity_has_attribute(const Translator *self, const Entity *entity, const char *name);
bool entity_is_in_memory(const Translator *self, const Entity *entity);
/* Its number in the program; it is added when first asked for. */
int entity_variable(Translator *self, Entity *entity);
/* The function that a call names, or NULL. */
Entity *entity_called(const Node *call);
int variable_temporary(Translator *self, Scalar type);
/* A new variable for the address of a nameless object; static if `function` is NO_INDEX. */
int variable_object(Translator *self, const char *name, int function, int64_t size);

/* The place of a location or an extent in the file itself, if it has one. */
Span span_of_word(const Translator *self, CXSourceLocation location);
Span span_of_cursor(const Translator *self, CXCursor cursor);

/* type.c */

/* No bits unless it is an integer or a pointer. */
Scalar type_scalar(const Translator *self, CXType type);
Scalar type_promoted(const Translator *self, Scalar type);
bool type_is_array(CXType type);
bool type_is_function(CXType type);
/* Whether its values are represented by their address. */
bool type_is_aggregate(CXType type);
bool type_is_pointer(CXType type);
/* Whether each read may give another value. */
bool type_is_volatile(CXType type);
bool type_is_constant(CXType type);
/* Whether it is an array of variable length, or leads to one. */
bool type_is_variably_modified(CXType type);
bool type_has_flexible_member(Arena *arena, CXType type);
bool type_may_hold_pointers(Arena *arena, CXType type);
/* What a pointer points to, or an array holds. */
CXType type_element(CXType type);
int64_t type_size(CXType type);
Cursors type_fields(Arena *arena, CXType type);

/* emit.c */

void emit_begin_function(Translator *self, int index);
int emit_location(Translator *self);
/* Goes on at `location`, which control does not fall into. */
void emit_resume(Translator *self, int location);
/* Lets control fall into `location`, with no step. */
void emit_join(Translator *self, int location);
/* Both of these. */
void emit_enter(Translator *self, int location);
/* Emits the pending edge, and goes on after it. */
void emit_flush(Translator *self, bool is_step);
/* Prepares for branches within an expression, on which the held values have to be the same. */
void emit_settle(Translator *self);
/* Emits the pending edge under a further guard, and keeps it pending for another case. */
void emit_case(Translator *self, const Term *guard, Target target);
/* Ends the cases. What follows is unreachable until emit_resume. */
void emit_end_cases(Translator *self);
void emit_jump(Translator *self, Target target);
/* Emits what is pending, if that has an effect or a held value would not survive a call. */
void emit_before_call(Translator *self, int argument_count);

const Term *emit_input(Translator *self, Input input);
void emit_assignment(Translator *self, int variable, const Term *value);
const Term *emit_current_value(Translator *self, int variable);
void emit_store(Translator *self, Store store);
void emit_escape(Translator *self, Value pointer);
/* Keeps `value` valid until it is released. The last one held is released first. */
void emit_hold(Translator *self, Value *value);
void emit_release(Translator *self, int count);
/* Makes the function opaque because of `what`. */
void emit_unsupported(Translator *self, const Node *node, Construct construct);
void emit_problem(Translator *self, const Node *node, Reason problem);

/* finish.c */

/* Numbers the locations, adds the function and its loops to the program. */
void finish_function(Translator *self);
/* Adds the loops of recursion, sorts all loops and reads their annotations. */
void finish_loops(Translator *self);

/* hidden.c */

/* Finds the aliases, and adds the assumptions about the linker, signals and threads. */
void hidden_survey(Translator *self);
/* Refuses constructors and destructors, which run where the text does not call them. */
void hidden_refuse_calls(Translator *self);
/* Refuses the effects in the lengths of `type`, which the first `count` children of `node` spell.
 */
void hidden_refuse_lengths(Translator *self, const Node *node, int count, CXType type);
/* Refuses a name that is an alias. */
void hidden_refuse_alias(Translator *self, const Node *name);

/* usage.c */

/* Finds the objects that are exposed, and the static variables that nothing changes. */
void usage_survey(Translator *self);

/* value.c */

Value value_of(const Term *term, Scalar type);
Value value_constant(Translator *self, Num constant, Scalar type);
Value value_between(const Term *term, Scalar type, Num low, Num high);
Value value_from_formula(Translator *self, const Term *formula);
/* Any value of the type, for the reason or under the name given. */
Value value_approximate(Translator *self, Scalar type, ReasonKind reason, const char *subject);
Value value_input(Translator *self, InputKind kind, Scalar type, const char *name);
Value value_input_between(Translator *self, InputKind kind, Scalar type, const char *name, Num low,
                          Num high);
const Term *value_number(Translator *self, Value value);
const Term *value_truth(Translator *self, Value value);
bool value_is_constant(Value value);
bool value_is_natural(Value value);
Value value_convert(Translator *self, Value value, Scalar type);
/* The mathematical result `value`, as an operation in its type delivers it. */
Value value_result(Translator *self, Value value);
Value value_select(Translator *self, const Term *condition, Value then, Value otherwise);
/* An operator from `*` to `|` on integers, which have been converted as C does. */
Value value_operate(Translator *self, enum CXBinaryOperatorKind operation, Value a, Value b);

/* bits.c */

Value bits_combine(Translator *self, enum CXBinaryOperatorKind operation, Value a, Value b);
Value bits_shift(Translator *self, bool is_left, Value a, Value count);

/* place.c */

bool place_is_designated(const Node *node);
Lvalue place_of(Translator *self, const Node *node);
Lvalue place_of_entity(Translator *self, Entity *entity);
Lvalue place_at(Translator *self, const Term *address, CXType type, const char *name);
Lvalue place_of_field(Translator *self, Lvalue record, CXCursor field);
Lvalue place_of_element(Translator *self, Lvalue array, int64_t index);
Value place_address(Translator *self, Lvalue place);
/* It may emit the pending edge, and keeps `place` valid. */
Value place_read(Translator *self, Lvalue *place);
/* Returns the value as stored. */
Value place_write(Translator *self, Lvalue place, Value value);
/* One of the stores that write a whole object. */
void place_fill(Translator *self, StoreKind kind, const Term *address, const Reason *reason);
/* `pointer` moved by `count` objects of the type `element`. */
Value pointer_advance(Translator *self, Value pointer, CXType element, const Term *count);

/* initialiser.c */

void initialise(Translator *self, Lvalue place, const Node *initialiser);
/* Gives the variable that `declaration` declares its first value. True if it has an initialiser. */
bool initialise_declared(Translator *self, const Node *declaration);

/* expression.c */

Value evaluate(Translator *self, const Node *node);
/* Notes if the order in which the node's operands are evaluated may matter. */
void evaluate_check_order(Translator *self, const Node *node);
/* Ends in one of the targets. */
void evaluate_condition(Translator *self, const Node *node, Target yes, Target no);

/* call.c */

Value evaluate_call(Translator *self, const Node *node);
/* Equal for two types of function if their parameters and results are the same scalars. */
const char *signature_of(Translator *self, CXType function);

/* statement.c */

void translate_statement(Translator *self, const Node *node);
void translate_function(Translator *self, Entity *entity);

/* atom.c */

/* The request's text, followed by a function for each atom. */
Text atoms_append(Arena *arena, const CRequest *request);
/* Whether the declaration is one of those functions. */
bool atoms_own(const Translator *self, CXCursor declaration);
void atoms_translate(Translator *self, Entities functions);

#endif
