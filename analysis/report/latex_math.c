#include "report/latex_math.h"

#include "base/text.h"

#include <stdbool.h>
#include <string.h>

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"

typedef enum { SIGN_INFIX, SIGN_PREFIX, SIGN_EITHER, SIGN_POSTFIX } SignKind;

typedef struct {
    const char *code;
    const char *latex;
    SignKind kind;
} Sign;

/* Longer signs come first. `%` is missing because it truncates, which mod does not. */
static const Sign signs[] = {
    {"<=", " \\le ", SIGN_INFIX},    {">=", " \\ge ", SIGN_INFIX},    {"==", " = ", SIGN_INFIX},
    {"!=", " \\ne ", SIGN_INFIX},    {"&&", " \\wedge ", SIGN_INFIX}, {"||", " \\vee ", SIGN_INFIX},
    {"<", " < ", SIGN_INFIX},        {">", " > ", SIGN_INFIX},        {"=", " = ", SIGN_INFIX},
    {"+", " + ", SIGN_INFIX},        {"*", " \\cdot ", SIGN_INFIX},   {"/", "/", SIGN_INFIX},
    {",", ", ", SIGN_INFIX},         {"-", " - ", SIGN_EITHER},       {"(", "(", SIGN_PREFIX},
    {"max(", "\\max(", SIGN_PREFIX}, {")", ")", SIGN_POSTFIX},        {"'", "'", SIGN_POSTFIX},
};

static const Sign *sign_at(const char *at) {
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++)
        if (strncmp(at, signs[i].code, strlen(signs[i].code)) == 0)
            return &signs[i];
    return NULL;
}

/* `x12` gets a subscript, and a longer name is set as one word. */
static void add_name(Text *text, const char *name, int length) {
    if (name[0] != '_' && (int)strspn(name + 1, DIGITS) >= length - 1) {
        text_format(text, length > 1 ? "%c_{%.*s}" : "%c%.*s", name[0], length - 1, name + 1);
        return;
    }
    text_add(text, "\\mathit{");
    for (int i = 0; i < length; i++)
        text_format(text, name[i] == '_' ? "\\%c" : "%c", name[i]);
    text_add(text, "}");
}

/* False unless operands and signs alternate, which `p->next` and `i++` do not. */
static bool add_formula(Text *text, const char *at) {
    bool wants_operand = true;
    for (int length; *(at += strspn(at, " ")); at += length) {
        const Sign *sign = sign_at(at);
        if (sign) {
            if (sign->kind != SIGN_EITHER && wants_operand != (sign->kind == SIGN_PREFIX))
                return false;
            if (sign->kind == SIGN_EITHER && at[1] == '-')
                return false;
            text_add(text, wants_operand && sign->kind == SIGN_EITHER ? sign->code : sign->latex);
            wants_operand = sign->kind != SIGN_POSTFIX;
            length = (int)strlen(sign->code);
            continue;
        }
        bool is_number = strspn(at, DIGITS) > 0;
        length = (int)strspn(at, is_number ? DIGITS : LETTERS DIGITS);
        if (!length || !wants_operand)
            return false;
        if (is_number)
            text_add_bytes(text, at, length);
        else
            add_name(text, at, length);
        wants_operand = false;
    }
    return !wants_operand;
}

const char *latex_math(Arena *arena, const char *code) {
    size_t length = strlen(code);
    bool is_tuple = length > 2 && code[0] == '<' && code[length - 1] == '>';
    Text text = {.arena = arena};
    if (!add_formula(&text, is_tuple ? arena_string(arena, code + 1, length - 2) : code))
        return NULL;
    return arena_format(arena, is_tuple ? "$\\langle %s \\rangle$" : "$%s$", text_string(&text));
}
