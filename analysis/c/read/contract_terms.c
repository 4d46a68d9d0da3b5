/* Recursive descent with ACSL's precedences. After a flaw, each function gives a harmless operand.
 */
#include "c/read/contract_terms.h"

#include "base/words.h"
#include "c/read/contract_values.h"

#include <string.h>

enum { MOST_NODES = 4000 };

typedef struct {
    const Expr *expr;
    bool is_formula;
    /* It stands for the `count` pointers or lvalues from `expr` on, or for such a range of
     * integers. A count of -1 is any. */
    const Expr *count;
} Operand;

typedef struct {
    Reader *reader;
    Arena *arena;
    const Names *names;
    const Signature *signature;
    Clause *clause;
    AcslTokens tokens;
    int at;
    bool is_old;
    Flaw flaw;
} Parser;

/* From the weakest on. */
typedef enum {
    LEVEL_EQUIVALENCE,
    LEVEL_IMPLICATION,
    LEVEL_OR,
    LEVEL_XOR,
    LEVEL_AND,
    LEVEL_BIT_OR,
    LEVEL_BIT_XOR,
    LEVEL_BIT_AND,
    LEVEL_COMPARISON,
    LEVEL_SHIFT,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_UNARY,
} Level;

typedef struct {
    const char *sign;
    Level level;
    ExprKind kind;
} Operator;

static const Operator OPERATORS[] = {
    {"<==>", LEVEL_EQUIVALENCE, EXPR_EQUAL},
    {"==>", LEVEL_IMPLICATION, EXPR_OR},
    {"||", LEVEL_OR, EXPR_OR},
    {"^^", LEVEL_XOR, EXPR_UNEQUAL},
    {"&&", LEVEL_AND, EXPR_AND},
    {"|", LEVEL_BIT_OR, EXPR_BIT_OR},
    {"^", LEVEL_BIT_XOR, EXPR_BIT_XOR},
    {"&", LEVEL_BIT_AND, EXPR_BIT_AND},
    {"<", LEVEL_COMPARISON, EXPR_LESS},
    {">", LEVEL_COMPARISON, EXPR_GREATER},
    {"<=", LEVEL_COMPARISON, EXPR_AT_MOST},
    {">=", LEVEL_COMPARISON, EXPR_AT_LEAST},
    {"==", LEVEL_COMPARISON, EXPR_EQUAL},
    {"!=", LEVEL_COMPARISON, EXPR_UNEQUAL},
    {"<<", LEVEL_SHIFT, EXPR_SHIFT_LEFT},
    {">>", LEVEL_SHIFT, EXPR_SHIFT_RIGHT},
    {"+", LEVEL_SUM, EXPR_ADD},
    {"-", LEVEL_SUM, EXPR_SUBTRACT},
    {"*", LEVEL_PRODUCT, EXPR_MULTIPLY},
    {"/", LEVEL_PRODUCT, EXPR_DIVIDE},
    {"%", LEVEL_PRODUCT, EXPR_REMAINDER},
};

static Operand parse_term(Parser *self);
static Operand parse_unary(Parser *self);

static const Expr *number(const Parser *self, int64_t value) {
    return logic_integer(self->reader, num_of(value));
}

/* `format` has a `%s` for the token. */
static Operand fail(Parser *self, const AcslToken *token, bool is_unsupported, const char *format) {
    const char *mark = strstr(format, "%s");
    if (!self->flaw.message)
        self->flaw = (Flaw){arena_format(self->arena, "%.*s%s%s", (int)(mark - format), format,
                                         words_code(self->arena, token->text), mark + 2),
                            token->span, is_unsupported};
    self->at = self->tokens.count;
    return (Operand){.expr = number(self, 0)};
}

static Operand unexpected(Parser *self) {
    if (self->at == self->tokens.count)
        return fail(self, &ARRAY_LAST(self->tokens), false, "something is missing after %s");
    const AcslToken *token = &self->tokens.items[self->at];
    bool is_acsl = acsl_token_is(token, "{ --> <--> \\in \\forall \\exists");
    return fail(self, token, is_acsl, is_acsl ? "%s is not supported" : "%s is not expected here");
}

static bool is_at(const Parser *self, const char *choices) {
    return self->at < self->tokens.count && acsl_token_is(&self->tokens.items[self->at], choices);
}

static const AcslToken *take(Parser *self, const char *choices) {
    return is_at(self, choices) ? &self->tokens.items[self->at++] : NULL;
}

static void expect(Parser *self, const char *sign) {
    if (!take(self, sign))
        unexpected(self);
}

static Operand checked(Parser *self, const AcslToken *sign, const Expr *result) {
    return result ? (Operand){.expr = result}
                  : fail(self, sign, true, "%s is not supported on these operands");
}

/* One integer or pointer, as `sign` needs it. */
static const Expr *scalar(Parser *self, const AcslToken *sign, Operand operand) {
    const Expr *value = logic_decayed(self->reader, operand.expr);
    if (operand.count)
        return fail(self, sign, true, "%s is not supported on a range").expr;
    if (type_is_integer(value->type) || value->type->kind == TYPE_POINTER)
        return value;
    return fail(self, sign, true, "%s is supported only on integers and pointers").expr;
}

static Operand formula(const Parser *self, ExprKind kind, const Expr *a, const Expr *b) {
    return (Operand){expr_make(self->arena, kind, self->reader->int_type, a, b, NULL), true, NULL};
}

static const Expr *negated(const Parser *self, const Expr *value) {
    return formula(self, EXPR_NOT, value, NULL).expr;
}

const Expr *terms_member(Arena *arena, const Expr *record, const char *name) {
    for (int i = 0; i < record->type->fields.count; i++) {
        const char *own = record->type->fields.items[i].name;
        const Expr *member = !*own ? terms_member(arena, expr_member(arena, record, i), name)
                             : strcmp(own, name) ? NULL
                                                 : expr_member(arena, record, i);
        if (member)
            return member;
    }
    return NULL;
}

static const Expr *placeholder(const Parser *self, const Type *type, int index) {
    return expr_leaf(self->arena, EXPR_PLACEHOLDER, type, index);
}

static Operand declared(Parser *self, const AcslToken *name) {
    const CXCursor *cursor = names_find(self->names, name->text);
    if (cursor && cursor->kind == CXCursor_VarDecl) {
        Entity *entity = entity_of(self->reader, *cursor);
        entity_note_alias(self->reader, entity);
        entity = entity->owner ? entity->owner : entity;
        entity_reach(self->reader, entity);
        return (Operand){.expr = entity_variable(self->reader, entity)};
    }
    if (cursor && cursor->kind == CXCursor_EnumConstantDecl) {
        const Type *type = type_read(self->reader, clang_getCursorType(*cursor));
        long long value = clang_getEnumConstantDeclValue(*cursor);
        Num wrap = value < 0 && !type->is_signed ? num_power_of_two(type->bits) : num_of(0);
        return (Operand){.expr = logic_integer(self->reader, num_add(num_of(value), wrap))};
    }
    if (cursor)
        return fail(self, name, true, "%s is no variable or constant");
    return fail(self, name, false,
                self->clause->kind == CLAUSE_FACT ? "%s is no field, global or constant"
                                                  : "%s is no parameter, global or constant");
}

static Operand parse_name(Parser *self, const AcslToken *name) {
    const Signature *signature = self->signature;
    if (is_at(self, "( {"))
        return fail(self, name, true, "predicates and functions such as %s are not supported");
    const Expr *field =
        self->clause->kind == CLAUSE_FACT
            ? terms_member(self->arena, placeholder(self, signature->type, FIRST_ARGUMENT),
                           name->text)
            : NULL;
    int index = strings_find(signature->parameters, name->text);
    if (index >= 0 && index < signature->type->parameters.count &&
        index < FIRST_OLD - FIRST_ARGUMENT)
        return (Operand){.expr = placeholder(self, signature->type->parameters.items[index],
                                             FIRST_ARGUMENT + index)};
    return field ? (Operand){.expr = field} : declared(self, name);
}

/* `\old(e)`, or `\at(e, Pre)`. */
static Operand parse_old(Parser *self, const AcslToken *word) {
    Clause *clause = self->clause;
    if (clause->kind != CLAUSE_ENSURES)
        return fail(self, word, acsl_token_is(word, "\\at"), "%s is read only in `ensures`");
    bool was_old = self->is_old;
    self->is_old = true;
    expect(self, "(");
    Operand operand = parse_term(self);
    self->is_old = was_old;
    if (acsl_token_is(word, "\\at") && !(take(self, ",") && take(self, "Pre Old")))
        return fail(self, word, true, "%s is supported only with `Pre` or `Old`");
    expect(self, ")");
    operand.expr = scalar(self, word, operand);
    if (was_old)
        return operand;
    ARRAY_PUSH(self->arena, &clause->olds, operand.expr);
    operand.expr = placeholder(self, operand.expr->type, FIRST_OLD + clause->olds.count - 1);
    return operand;
}

static Operand parse_builtin(Parser *self, const AcslToken *word) {
    Reader *reader = self->reader;
    if (acsl_token_is(word, "\\true \\false"))
        return (Operand){value_small(reader, reader->int_type, acsl_token_is(word, "\\true")), true,
                         NULL};
    if (acsl_token_is(word, "\\null"))
        return (Operand){.expr = value_small(reader, reader->byte_pointer, 0)};
    if (acsl_token_is(word, "\\old \\at"))
        return parse_old(self, word);
    if (!acsl_token_is(word, "\\result"))
        return fail(self, word, true, "%s is not supported here");
    if (self->clause->kind != CLAUSE_ENSURES || self->is_old)
        return fail(self, word, self->clause->kind == CLAUSE_ASSIGNS,
                    "%s is read only in `ensures`, outside `\\old`");
    const Type *type = self->signature->type->target;
    return type->kind == TYPE_VOID ? fail(self, word, false, "a `void` function has no %s")
                                   : (Operand){.expr = placeholder(self, type, PLACEHOLDER_RESULT)};
}

/* A term or a range, up to the closing bracket. */
static Operand parse_bracketed(Parser *self, const char *closing) {
    bool has_start = !is_at(self, "..");
    Operand first = has_start ? parse_term(self) : (Operand){.expr = number(self, 0)};
    const AcslToken *dots = take(self, "..");
    const Expr *last = dots && !is_at(self, closing) ? scalar(self, dots, parse_term(self)) : NULL;
    expect(self, closing);
    if (!dots)
        return first;
    const Expr *start = scalar(self, dots, first);
    if (!type_is_integer(start->type) || (last && !type_is_integer(last->type)))
        return checked(self, dots, NULL);
    if (!has_start || !last)
        return (Operand){.expr = start, .count = number(self, -1)};
    const Expr *width = logic_operate(self->reader, EXPR_SUBTRACT, last, start);
    const Expr *count =
        width ? logic_operate(self->reader, EXPR_ADD, width, number(self, 1)) : NULL;
    if (count && count->kind == EXPR_INTEGER && num_sign(count->integer) < 0)
        count = number(self, 0);
    return count ? (Operand){.expr = start, .count = count} : checked(self, dots, NULL);
}

static Operand parse_primary(Parser *self) {
    if (take(self, "("))
        return parse_bracketed(self, ")");
    if (self->at == self->tokens.count || self->tokens.items[self->at].kind == ACSL_SYMBOL)
        return unexpected(self);
    const AcslToken *token = &self->tokens.items[self->at++];
    if (token->kind == ACSL_NAME)
        return *token->text == '\\' ? parse_builtin(self, token) : parse_name(self, token);
    Num value;
    return logic_read_constant(token->text, &value)
               ? (Operand){.expr = logic_integer(self->reader, value)}
               : fail(self, token, true, "%s is no integer of at most 64 bits");
}

/* A range of a `void *` is one of bytes. */
static Operand dereference(Parser *self, const AcslToken *sign, Operand operand) {
    const Expr *pointer = scalar(self, sign, (Operand){.expr = operand.expr});
    if (pointer->type->kind != TYPE_POINTER)
        return fail(self, sign, false, "%s needs a pointer");
    if (pointer->type->target->kind == TYPE_VOID && operand.count)
        pointer = expr_convert(self->arena, pointer, self->reader->byte_pointer);
    TypeKind kind = pointer->type->target->kind;
    if (kind == TYPE_VOID || kind == TYPE_FUNCTION || pointer->type->target->size <= 0)
        return fail(self, sign, false, "%s needs a pointer to a complete type");
    return (Operand){.expr = expr_dereference(self->arena, pointer), .count = operand.count};
}

static Operand compute(Parser *self, const AcslToken *sign, ExprKind kind, Operand a, Operand b) {
    if (a.is_formula || b.is_formula)
        return fail(self, sign, false, "%s has a condition as an operand; are brackets missing?");
    const Expr *left = scalar(self, sign, a);
    const Expr *count = kind == EXPR_ADD && left->type->kind == TYPE_POINTER ? b.count : NULL;
    b.count = count ? NULL : b.count;
    Operand result =
        checked(self, sign, logic_operate(self->reader, kind, left, scalar(self, sign, b)));
    result.count = count;
    return result;
}

static Operand parse_member(Parser *self, const AcslToken *sign, Operand record) {
    if (record.count)
        return fail(self, sign, true, "%s is not supported on a range");
    if (self->at == self->tokens.count)
        return unexpected(self);
    const AcslToken *name = &self->tokens.items[self->at++];
    const Expr *member = terms_member(self->arena, record.expr, name->text);
    return member ? (Operand){.expr = member} : fail(self, name, false, "there is no field %s");
}

static Operand parse_postfix(Parser *self) {
    Operand operand = parse_primary(self);
    for (const AcslToken *sign; (sign = take(self, "[ . ->"));) {
        if (acsl_token_is(sign, "["))
            operand = compute(self, sign, EXPR_ADD, operand, parse_bracketed(self, "]"));
        if (!acsl_token_is(sign, "."))
            operand = dereference(self, sign, operand);
        if (!acsl_token_is(sign, "["))
            operand = parse_member(self, sign, operand);
    }
    return operand;
}

/* A type in brackets, or NULL. */
static const Type *take_type(Parser *self) {
    int next = self->at + 1;
    if (!is_at(self, "(") || next == self->tokens.count ||
        strings_find(self->signature->parameters, self->tokens.items[next].text) >= 0)
        return NULL;
    const Type *type = names_take_type(self->names, self->tokens, &next);
    if (!type || next == self->tokens.count || !acsl_token_is(&self->tokens.items[next], ")"))
        return NULL;
    self->at = next + 1;
    return type;
}

static Operand parse_cast(Parser *self, const AcslToken *bracket, const Type *type) {
    const Expr *value = scalar(self, bracket, parse_unary(self));
    bool is_null = value->kind == EXPR_INTEGER && num_is_zero(value->integer);
    if (type_is_integer(type)
            ? !type_is_integer(value->type)
            : type->kind != TYPE_POINTER || (type_is_integer(value->type) && !is_null))
        return fail(self, bracket, true, "the cast at %s is not supported");
    return (Operand){.expr = expr_convert(self->arena, value, type)};
}

static const Expr *root_of(const Expr *part) {
    while (part->kind == EXPR_MEMBER || part->kind == EXPR_ELEMENT)
        part = part->operands[0];
    return part;
}

/* A scalar variable need not have an address, and a parameter has none that a caller knows. */
static Operand address(Parser *self, const AcslToken *sign, Operand operand) {
    const Expr *root = root_of(operand.expr);
    if (!expr_is_lvalue(root) || expr_width(operand.expr) ||
        (root->kind == EXPR_VARIABLE && type_is_scalar(root->type)))
        return checked(self, sign, NULL);
    return (Operand){.expr = lvalue_address(self->reader, operand.expr), .count = operand.count};
}

static Operand parse_unary(Parser *self) {
    int start = self->at;
    const Type *cast = take_type(self);
    if (cast)
        return parse_cast(self, &self->tokens.items[start], cast);
    const AcslToken *sign = take(self, "! - + ~ * & sizeof");
    if (!sign)
        return parse_postfix(self);
    if (acsl_token_is(sign, "sizeof")) {
        const Type *type = take_type(self);
        type = type ? type : parse_unary(self).expr->type;
        return checked(self, sign, type->size >= 0 ? number(self, type->size) : NULL);
    }
    Operand operand = parse_unary(self);
    if (acsl_token_is(sign, "!"))
        return formula(self, EXPR_NOT, scalar(self, sign, operand), NULL);
    if (acsl_token_is(sign, "* &"))
        return (*sign->text == '*' ? dereference : address)(self, sign, operand);
    return compute(self, sign, *sign->text == '+' ? EXPR_ADD : EXPR_SUBTRACT,
                   (Operand){.expr = number(self, *sign->text == '~' ? -1 : 0)}, operand);
}

static const Operator *take_operator(Parser *self, Level level) {
    for (size_t i = 0; i < sizeof OPERATORS / sizeof *OPERATORS; i++)
        if (OPERATORS[i].level == level && take(self, OPERATORS[i].sign))
            return &OPERATORS[i];
    return NULL;
}

static Operand connect(Parser *self, const AcslToken *sign, ExprKind kind, Operand a, Operand b) {
    const Expr *left = scalar(self, sign, a);
    const Expr *right = scalar(self, sign, b);
    if (expr_is_comparison(kind))
        return formula(self, kind, negated(self, left), negated(self, right));
    return formula(self, kind, acsl_token_is(sign, "==>") ? negated(self, left) : left, right);
}

static Operand parse_level(Parser *self, Level level);

/* `a < b <= c` is `a < b && b <= c`. A chain goes one way, and has no `!=`. */
static Operand parse_chain(Parser *self) {
    enum { RISES = 1, FALLS = 2 };
    Operand left = parse_level(self, LEVEL_SHIFT);
    Operand chain = left;
    int ways = 0;
    bool is_first = true;
    for (const Operator *found; (found = take_operator(self, LEVEL_COMPARISON)); is_first = false) {
        const AcslToken *sign = &self->tokens.items[self->at - 1];
        ways |= *found->sign == '<' ? RISES : *found->sign == '>' ? FALLS : 0;
        ways |= found->kind == EXPR_UNEQUAL ? RISES | FALLS : 0;
        if (!is_first && ways == (RISES | FALLS))
            return fail(self, sign, false, "%s cannot go on with this chain of comparisons");
        Operand right = parse_level(self, LEVEL_SHIFT);
        Operand link = (left.is_formula || right.is_formula) && found->kind >= EXPR_EQUAL
                           ? connect(self, sign, found->kind, left, right)
                           : compute(self, sign, found->kind, left, right);
        chain = is_first ? link : formula(self, EXPR_AND, chain.expr, link.expr);
        chain.is_formula = true;
        left = right;
    }
    return chain;
}

static Operand parse_level(Parser *self, Level level) {
    if (level == LEVEL_UNARY || level == LEVEL_COMPARISON)
        return level == LEVEL_UNARY ? parse_unary(self) : parse_chain(self);
    Operand left = parse_level(self, level + 1);
    for (const Operator *found; (found = take_operator(self, level));) {
        const AcslToken *sign = &self->tokens.items[self->at - 1];
        Operand right = parse_level(self, level == LEVEL_IMPLICATION ? level : level + 1);
        left = (level <= LEVEL_AND ? connect : compute)(self, sign, found->kind, left, right);
    }
    return left;
}

static Operand parse_term(Parser *self) {
    Operand condition = parse_level(self, LEVEL_EQUIVALENCE);
    const AcslToken *sign = take(self, "?");
    if (!sign)
        return condition;
    Operand then = parse_term(self);
    expect(self, ":");
    Operand otherwise = parse_term(self);
    const Expr *test = scalar(self, sign, condition);
    const Expr *first = scalar(self, sign, then);
    Operand chosen =
        checked(self, sign, logic_choose(self->reader, test, first, scalar(self, sign, otherwise)));
    chosen.is_formula = then.is_formula && otherwise.is_formula;
    return chosen;
}

/* A range may be empty, so its pointer may be null. */
static const Expr *parse_validity(Parser *self, const AcslToken *word) {
    expect(self, "(");
    Operand pointer = parse_bracketed(self, ")");
    self->clause->is_weakened = true;
    if (self->at < self->tokens.count)
        return fail(self, word, true, "%s is not supported here").expr;
    return pointer.count ? number(self, 1) : scalar(self, word, pointer);
}

/* The caller does not see what happens to a parameter or to the result. */
static const Expr *parse_location(Parser *self) {
    const AcslToken *first = self->tokens.items;
    if (self->tokens.count == 1 && take(self, "\\nothing \\result"))
        return number(self, 0);
    Operand location = parse_term(self);
    const Expr *root = root_of(location.expr);
    if (root->kind == EXPR_PLACEHOLDER && !location.count)
        return number(self, 0);
    if (!expr_is_lvalue(root))
        return fail(self, first, false, "what starts at %s cannot be assigned").expr;
    self->clause->count = location.count;
    return location.expr;
}

/* Chains and divisions use an operand twice, so a tree may be far larger than its text. */
static bool fits(const Expr *expr, int *room) {
    for (int i = 0; i < expr_operand_count(expr->kind) && *room > 0; i++)
        fits(expr->operands[i], room);
    return --*room > 0;
}

static void check_read(void *context, const Expr *lvalue) {
    Parser *self = context;
    const Reader *reader = self->reader;
    const Expr *root = root_of(lvalue);
    if (self->clause->kind == CLAUSE_FACT && root->kind != EXPR_PLACEHOLDER &&
        (root->kind != EXPR_VARIABLE || !reader->code->variables.items[root->index].is_const))
        fail(self, self->tokens.items, true, "what starts at %s reads more than the struct itself");
    const Expr *whole = lvalue;
    while (whole->kind == EXPR_ELEMENT)
        whole = whole->operands[0];
    if (whole->kind == EXPR_MEMBER ? map_get(&reader->volatiles, map_key(expr_field(whole))) != NULL
                                   : whole->kind == EXPR_VARIABLE &&
                                         reader->code->variables.items[whole->index].is_volatile)
        fail(self, self->tokens.items, true, "what starts at %s reads a volatile object");
}

static void check_expr(Parser *self, const Expr *expr, bool is_read) {
    int room = MOST_NODES;
    if (!fits(expr, &room))
        fail(self, self->tokens.items, true, "what starts at %s is too large");
    else
        (is_read ? expr_visit_reads : expr_visit_reads_within)(expr, check_read, self);
}

Flaw terms_read(const Names *names, const Signature *signature, AcslTokens tokens, Clause *clause) {
    Clause read = *clause;
    Parser self = {names->reader, names->reader->arena, names, signature, .clause = &read};
    self.tokens = names_expand(names, tokens, &self.flaw);
    if (self.flaw.message || !self.tokens.count)
        return self.flaw.message ? self.flaw : (Flaw){.message = "something is missing"};
    const AcslToken *valid =
        read.kind == CLAUSE_REQUIRES ? take(&self, "\\valid \\valid_read") : NULL;
    read.value = valid ? parse_validity(&self, valid)
                 : read.kind == CLAUSE_ASSIGNS
                     ? parse_location(&self)
                     : scalar(&self, self.tokens.items, parse_term(&self));
    if (self.at < self.tokens.count)
        unexpected(&self);
    check_expr(&self, read.value, read.kind != CLAUSE_ASSIGNS);
    if (read.count)
        check_expr(&self, read.count, true);
    ARRAY_EACH (old, read.olds)
        check_expr(&self, *old, true);
    if (read.kind != CLAUSE_ASSIGNS && read.value->kind == EXPR_INTEGER &&
        num_is_zero(read.value->integer))
        fail(&self, self.tokens.items, true, "%s, which nothing can meet, is not supported");
    if (!self.flaw.message)
        *clause = read;
    return self.flaw;
}
