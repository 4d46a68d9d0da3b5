#include "read/acsl.h"

#include "base/spelling.h"
#include "base/text.h"

#include <ctype.h>
#include <string.h>

static const char KEYWORDS[] = "requires assigns ensures behavior assumes terminates decreases "
                               "exits allocates frees complete disjoint";
static const char BINDERS[] = "\\forall \\exists \\let \\lambda";

typedef struct {
    Arena *arena;
    const char *bytes;
    Span rest;
    bool has_margin; /* a star at the start of a line belongs to the comment */
    AcslTokens *tokens;
} Lexer;

static bool is_at(const Lexer *self, const char *text) {
    size_t length = strlen(text);
    return length <= (size_t)(self->rest.end - self->rest.start) &&
           !memcmp(self->bytes + self->rest.start, text, length);
}

static int byte_at(const Lexer *self, int ahead) {
    int offset = self->rest.start + ahead;
    return offset < self->rest.end ? (unsigned char)self->bytes[offset] : 0;
}

/* Returns whether a line has begun. */
static bool skip_blanks(Lexer *self, bool starts_line) {
    bool is_in_comment = false;
    for (int length = 1; length && self->rest.start < self->rest.end; self->rest.start += length) {
        const char *at = self->bytes + self->rest.start;
        int available = self->rest.end - self->rest.start;
        bool is_break = *at == '\n' || *at == '\r';
        starts_line |= is_break;
        is_in_comment = !is_break && (is_in_comment || is_at(self, "//"));
        length = line_splice_length(at, available);
        if (!length)
            length = is_break || is_in_comment || *at == '@' ||
                             (*at == '*' && starts_line && self->has_margin)
                         ? 1
                         : white_space_length(at, available);
    }
    return starts_line;
}

static bool is_in_name(int byte) {
    return isalnum(byte) || byte == '_' || byte == '$';
}

/* A point belongs to a number, unless it begins the `..` of a range. */
static int word_length(const Lexer *self, bool is_number) {
    int length = 1;
    while (is_in_name(byte_at(self, length)) ||
           (is_number && byte_at(self, length) == '.' && byte_at(self, length + 1) != '.'))
        length++;
    return length;
}

static int quoted_length(const Lexer *self) {
    for (int length = 1; byte_at(self, length) >= ' '; length++) {
        if (byte_at(self, length) == byte_at(self, 0))
            return length + 1;
        length += byte_at(self, length) == '\\';
    }
    return 1;
}

/* Sets `*ascii` if the symbol has another spelling. */
static int symbol_length(const Lexer *self, const char **ascii) {
    static const char *const symbols[][2] = {
        {"<==>"},         {"<-->"},     {"==>"},       {"-->"},
        {"->"},           {".."},       {"<<"},        {">>"},
        {"<="},           {">="},       {"=="},        {"!="},
        {"&&"},           {"||"},       {"^^"},        {"++"},
        {"--"},           {"≤", "<="},  {"≥", ">="},   {"≡", "=="},
        {"≢", "!="},      {"≠", "!="},  {"∧", "&&"},   {"∨", "||"},
        {"¬", "!"},       {"⇒", "==>"}, {"⇔", "<==>"}, {"∀", "\\forall"},
        {"∃", "\\exists"}};
    for (size_t i = 0; i < sizeof symbols / sizeof *symbols; i++) {
        if (is_at(self, symbols[i][0])) {
            *ascii = symbols[i][1];
            return (int)strlen(symbols[i][0]);
        }
    }
    int length = utf8_length(self->bytes + self->rest.start, self->rest.end - self->rest.start);
    return length ? length : 1;
}

static void tokenize(Lexer *self) {
    for (bool starts_line = skip_blanks(self, true); self->rest.start < self->rest.end;
         starts_line = skip_blanks(self, false)) {
        int first = byte_at(self, 0);
        AcslToken token = {.kind = ACSL_SYMBOL, .starts_line = starts_line};
        int length;
        if (is_in_name(first) || (first == '\\' && isalpha(byte_at(self, 1)))) {
            token.kind = isdigit(first) ? ACSL_NUMBER : ACSL_NAME;
            length = word_length(self, isdigit(first));
        } else if (first == '\'' || first == '"') {
            length = quoted_length(self);
            token.kind = first == '\'' && length > 2 ? ACSL_CHARACTER : ACSL_SYMBOL;
        } else {
            length = symbol_length(self, &token.text);
        }
        token.span = (Span){self->rest.start, self->rest.start + length};
        if (!token.text)
            token.text = utf8_repair(self->arena, self->bytes + token.span.start, length);
        ARRAY_PUSH(self->arena, self->tokens, token);
        self->rest.start += length;
    }
}

AcslTokens acsl_tokenize(Arena *arena, const char *text) {
    AcslTokens tokens = {0};
    tokenize(&(Lexer){arena, text, {0, (int)strlen(text)}, false, &tokens});
    return tokens;
}

bool acsl_token_is(const AcslToken *self, const char *choices) {
    size_t length = strlen(self->text);
    for (const char *at = choices; *at; at += strspn(at, " ")) {
        size_t own = strcspn(at, " ");
        if (own == length && !memcmp(at, self->text, length))
            return true;
        at += own;
    }
    return false;
}

const char *acsl_text(Arena *arena, AcslTokens tokens) {
    Text text = {.arena = arena};
    ARRAY_EACH (token, tokens) {
        bool is_apart = token > tokens.items && token[-1].span.end != token->span.start;
        text_format(&text, "%s%s", is_apart ? " " : "", token->text);
    }
    return text_string(&text);
}

AcslTokens acsl_slice(AcslTokens tokens, int start, int end) {
    return start < end ? (AcslTokens){tokens.items + start, end - start, 0} : (AcslTokens){0};
}

const char *acsl_keyword_like(const char *word) {
    static const char *const keywords[] = {"requires", "assigns", "ensures"};
    const char *nearest =
        keywords[spelling_nearest(word, keywords, sizeof keywords / sizeof *keywords)];
    return spelling_distance(word, nearest) <= 1 ? nearest : NULL;
}

/* `check` and `admit` may also stand before a lemma or an assertion. */
static bool begins_clause(AcslTokens tokens, int at) {
    const AcslToken *first = &tokens.items[at];
    return acsl_token_is(first, KEYWORDS) ||
           (at + 1 < tokens.count && acsl_token_is(first, "check admit") &&
            acsl_token_is(first + 1, KEYWORDS));
}

/* Each binder has a semicolon of its own. One may be missing before a line with a keyword. */
static int clause_end(AcslTokens tokens, int start) {
    int binders = 0;
    for (int at = start; at < tokens.count; at++) {
        const AcslToken *token = &tokens.items[at];
        bool is_operand =
            at > start && token[-1].kind == ACSL_SYMBOL && !acsl_token_is(token - 1, ") ] }");
        binders += acsl_token_is(token, BINDERS);
        if ((acsl_token_is(token, ";") && !binders--) ||
            (at > start && token->starts_line && !is_operand && begins_clause(tokens, at)))
            return at;
        if (acsl_token_is(&tokens.items[start], "behavior") && acsl_token_is(token, ":"))
            return at + 1;
    }
    return tokens.count;
}

static void add_clauses(Arena *arena, AcslTokens tokens, AcslContract *contract) {
    bool is_in_behavior = false;
    bool is_in_contract = false;
    for (int start = 0, end; start<tokens.count; start = end> start ? end : start + 1) {
        end = clause_end(tokens, start);
        const AcslToken *first = &tokens.items[start];
        if (end == start)
            continue;
        is_in_contract = begins_clause(tokens, start) || acsl_keyword_like(first->text) ||
                         (is_in_contract && !acsl_token_is(first, "ltl loop clock interrupt"));
        if (is_in_contract)
            ARRAY_PUSH(arena, &contract->clauses,
                       (AcslClause){acsl_slice(tokens, start, end), is_in_behavior});
        is_in_behavior |= acsl_token_is(first, "behavior");
    }
}

/* A clause goes on over line comments that follow each other, but ends with its block. */
AcslContracts acsl_find_contracts(Arena *arena, const Source *source) {
    Annotations annotations = annotations_find(arena, source);
    AcslContracts contracts = {0};
    AcslContract contract = {0};
    AcslTokens tokens = {0};
    ARRAY_EACH (each, annotations) {
        if (each->opening >= contract.code)
            contract = (AcslContract){.code = annotation_next_code(source, *each)};
        bool has_margin = each->is_block && each->text.start != each->opening + (int)strlen("/*@");
        tokenize(&(Lexer){arena, source->bytes, each->text, has_margin, &tokens});
        bool is_last = each == &ARRAY_LAST(annotations) || each[1].opening >= contract.code;
        if (!is_last && !each->is_block && !each[1].is_block)
            continue;
        add_clauses(arena, tokens, &contract);
        tokens = (AcslTokens){0};
        if (is_last && contract.clauses.count)
            ARRAY_PUSH(arena, &contracts, contract);
    }
    return contracts;
}

/* The position of the first of the `choices` that is in no brackets, or else of the end. */
static int find_outermost(AcslTokens tokens, int start, const char *choices) {
    int depth = 0;
    for (int at = start; at < tokens.count; at++) {
        const AcslToken *token = &tokens.items[at];
        if (!depth && acsl_token_is(token, choices))
            return at;
        depth += acsl_token_is(token, "( [ {") - acsl_token_is(token, ") ] }");
    }
    return tokens.count;
}

static AcslParts split(Arena *arena, AcslTokens tokens, const char *separator) {
    AcslParts parts = {0};
    for (int start = 0, end; start <= tokens.count; start = end + 1) {
        end = find_outermost(tokens, start, separator);
        ARRAY_PUSH(arena, &parts, acsl_slice(tokens, start, end));
    }
    return parts;
}

static AcslTokens without_names(AcslTokens tokens) {
    while (tokens.count > 2 && acsl_token_is(&tokens.items[1], ":"))
        tokens = acsl_slice(tokens, 2, tokens.count);
    return tokens;
}

AcslParts acsl_conjuncts(Arena *arena, AcslTokens predicate) {
    predicate = without_names(predicate);
    bool has_weaker = find_outermost(predicate, 0, "|| ^^ ==> <==> ? : ;") < predicate.count;
    return split(arena, predicate, has_weaker ? "" : "&&");
}

AcslParts acsl_locations(Arena *arena, AcslTokens list) {
    list = without_names(list);
    return split(arena, acsl_slice(list, 0, find_outermost(list, 0, "\\from")), ",");
}
