#include "read/ltl/tokens.h"

#include "base/words.h"
#include "read/annotations.h"

#include <ctype.h>
#include <string.h>

/* Longest first: LTL's, C's, and those that other notations use. */
static const char *const long_symbols[] = {
    "<==>", "<-->", "==>", "-->", "<->", "<=>", "<<=", ">>=", "[]", "<>", "&&", "||",
    "==",   "!=",   "<=",  ">=",  "<<",  ">>",  "->",  "=>",  "++", "--", "+=", "-=",
    "*=",   "/=",   "%=",  "&=",  "|=",  "^=",  "/\\", "\\/", "□",  "◇",  "◊",  "○",
    "¬",    "∧",    "∨",   "→",   "⇒",   "↔",   "⇔",   "≤",   "≥",  "≠",  "“",  "”",
};

static bool starts_with(const char *bytes, int available, const char *prefix) {
    size_t length = strlen(prefix);
    return length <= (size_t)available && memcmp(bytes, prefix, length) == 0;
}

static int long_symbol_length(const char *bytes, int available) {
    for (size_t i = 0; i < sizeof long_symbols / sizeof *long_symbols; i++)
        if (starts_with(bytes, available, long_symbols[i]))
            return (int)strlen(long_symbols[i]);
    return 0;
}

static bool is_line_break(char byte) {
    return byte == '\n' || byte == '\r';
}

static int blank_length(const char *bytes, int available) {
    if (isspace((unsigned char)*bytes) || *bytes == '@')
        return 1;
    if (starts_with(bytes, available, "\xc2\xa0")) /* a no-break space */
        return 2;
    if (!starts_with(bytes, available, "//"))
        return line_splice_length(bytes, available);
    int length = 2;
    while (length < available && !is_line_break(bytes[length]))
        length++;
    return length;
}

/* 0 unless a whole block comment starts here. Once one lacks its end, so do all after it. */
static int block_comment_length(const char *bytes, int available, bool *lacks_end) {
    if (*lacks_end || !starts_with(bytes, available, "/*"))
        return 0;
    const char *end = memmem(bytes + 2, (size_t)available - 2, "*/", 2);
    *lacks_end = !end;
    return end ? (int)(end - bytes) + 2 : 0;
}

static int word_length(const char *bytes, int available) {
    int length = 0;
    while (length < available) {
        unsigned char byte = (unsigned char)bytes[length];
        bool is_foreign_letter = byte >= 0x80 &&
                                 !long_symbol_length(bytes + length, available - length) &&
                                 !blank_length(bytes + length, available - length);
        if (!isalnum(byte) && byte != '_' && byte != '$' && !is_foreign_letter)
            break;
        length++;
    }
    return length;
}

/* 0 unless a character constant starts here. */
static int character_length(const char *bytes, int available) {
    if (*bytes != '\'')
        return 0;
    enum { LONGEST = 16 };
    for (int i = 1; i < available && i < LONGEST && bytes[i] && !is_line_break(bytes[i]); i++) {
        if (bytes[i] == '\'')
            return i + 1;
        i += bytes[i] == '\\';
    }
    return 0;
}

static int token_length(const char *bytes, int available, LtlTokenKind *kind) {
    int word = word_length(bytes, available);
    int character = character_length(bytes, available);
    *kind = word ? LTL_WORD : character ? LTL_CHARACTER : LTL_SYMBOL;
    if (*kind != LTL_SYMBOL)
        return word + character;
    int symbol = long_symbol_length(bytes, available);
    return symbol ? symbol : 1;
}

/* 0 unless a string starts here, after `loop accept`, and ends on its line. */
static int reason_length(const LtlTokens *before, const char *bytes, int available) {
    if (*bytes != '"' || before->count < 2 || !ltl_token_is(&ARRAY_LAST(*before), "accept") ||
        !ltl_token_is(&ARRAY_LAST(*before) - 1, "loop"))
        return 0;
    for (int i = 1; i < available && bytes[i] && !is_line_break(bytes[i]); i++) {
        if (bytes[i] == '"')
            return i + 1;
        i += bytes[i] == '\\' && i + 1 < available && (bytes[i + 1] == '"' || bytes[i + 1] == '\\');
    }
    return 0;
}

void ltl_tokenize(Arena *arena, const Source *source, Span span, LtlTokens *tokens) {
    LtlToken token = {.starts_line = true};
    bool lacks_end = false;
    for (int at = span.start; at < span.end;) {
        const char *bytes = source->bytes + at;
        int blanks = blank_length(bytes, span.end - at) +
                     block_comment_length(bytes, span.end - at, &lacks_end);
        if (blanks) {
            token.starts_line |= is_line_break(*bytes);
            token.is_quoted &= !is_line_break(*bytes);
            at += blanks;
            continue;
        }
        int reason = reason_length(tokens, bytes, span.end - at);
        token.kind = LTL_REASON;
        int length = reason ? reason : token_length(bytes, span.end - at, &token.kind);
        token.text = *bytes ? arena_string(arena, bytes, (size_t)length) : "\x7f";
        token.span = (Span){at, at + length};
        ARRAY_PUSH(arena, tokens, token);
        token.is_quoted ^= *bytes == '"' && !reason;
        token.starts_line = false;
        at += length;
    }
}

void ltl_end_tokens(Arena *arena, LtlTokens *tokens) {
    int end = tokens->count ? ARRAY_LAST(*tokens).span.end : 0;
    ARRAY_PUSH(arena, tokens, (LtlToken){.kind = LTL_END, .text = "", .span = {end, end}});
}

bool ltl_token_is(const LtlToken *self, const char *choices) {
    while (*choices) {
        size_t length = strcspn(choices, " ");
        if (strncmp(choices, self->text, length) == 0 && !self->text[length])
            return true;
        choices += length + (choices[length] == ' ');
    }
    return false;
}

bool ltl_token_is_name(const LtlToken *self) {
    return self->kind == LTL_WORD && !isdigit((unsigned char)*self->text);
}

char *ltl_spaced_text(Arena *arena, const LtlToken *first, const LtlToken *last) {
    int length = last->span.end - first->span.start;
    char *text = ARENA_NEW(arena, char, length + 1);
    memset(text, ' ', (size_t)length);
    for (const LtlToken *token = first; token <= last; token++)
        memcpy(text + token->span.start - first->span.start, token->text,
               (size_t)(token->span.end - token->span.start));
    return text;
}

Diagnostic *ltl_error(LtlReader *self, const char *code, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(self->arena, format, arguments);
    va_end(arguments);
    return diagnostics_add(self->arena, &self->property.diagnostics, SEVERITY_ERROR, code, span,
                           "%s", message);
}

void ltl_offer(Arena *arena, Diagnostic *diagnostic, Span span, const char *replacement) {
    const char *code = words_code(arena, replacement + strspn(replacement, " "));
    const char *title = !*replacement            ? "Remove it"
                        : span.start == span.end ? arena_format(arena, "Insert %s", code)
                                                 : arena_format(arena, "Change to %s", code);
    ARRAY_PUSH(arena, &diagnostic->fixes, (Fix){title, span, replacement});
}

Diagnostic *ltl_expected(LtlReader *self, const char *what) {
    const LtlToken *next = self->next;
    if (next->kind != LTL_END)
        return ltl_error(self, "ltl-syntax", next->span, "expected %s, not %s", what,
                         words_code(self->arena, next->text));
    if (next == self->first)
        return ltl_error(self, "ltl-syntax", next->span, "expected %s, but there is no text", what);
    return ltl_error(self, "ltl-syntax", next[-1].span, "expected %s after %s", what,
                     words_code(self->arena, next[-1].text));
}
