#include "c/read/suspects.h"

#include "base/words.h"
#include "c/read/damage.h"
#include "c/read/errors.h"
#include "c/read/inclusions.h"

#include <string.h>

typedef struct {
    const char *text;
    Span span;
    bool is_name;
    bool is_word;  /* a name or a keyword */
    bool ends_do;  /* it is the `while` of a `do` */
    bool is_sound; /* it lies in a function that no error reaches */
} Token;

typedef ARRAY(Token) Tokens;

/* The tokens from `first` up to `end`: a pair of braces at file scope, and what precedes it. */
typedef struct {
    const Token *name; /* NULL unless it looks like a function */
    int first;
    int body;
    int end;
} Block;

typedef struct {
    CXCursor definition;
    bool is_examined;
    bool holds_loop;
} LoopMacro;

typedef struct {
    Reader *reader;
    CXFile file;
    CompilerErrors errors;
    Dictionary macros;
    Tokens tokens;
    ARRAY(Block) blocks;
    Dictionary functions; /* the blocks by name */
    Suspects found;
} Search;

static int offset_of(CXSourceLocation location, CXFile *file) {
    unsigned offset;
    clang_getExpansionLocation(location, file, NULL, NULL, &offset);
    return (int)offset;
}

static Span span_of_range(CXSourceRange range, CXFile *file) {
    return (Span){offset_of(clang_getRangeStart(range), file),
                  offset_of(clang_getRangeEnd(range), NULL)};
}

static Tokens tokens_in(const Reader *reader, CXSourceRange range) {
    Tokens result = {0};
    CXToken *tokens;
    unsigned count;
    clang_tokenize(reader->unit, range, &tokens, &count);
    for (unsigned i = 0; i < count; i++) {
        CXTokenKind kind = clang_getTokenKind(tokens[i]);
        if (kind == CXToken_Comment)
            continue;
        CXString text = clang_getTokenSpelling(reader->unit, tokens[i]);
        ARRAY_PUSH(
            reader->arena, &result,
            (Token){.text = string_take(reader->arena, text),
                    .span = span_of_range(clang_getTokenExtent(reader->unit, tokens[i]), NULL),
                    .is_name = kind == CXToken_Identifier,
                    .is_word = kind == CXToken_Identifier || kind == CXToken_Keyword});
    }
    clang_disposeTokens(reader->unit, tokens, count);
    return result;
}

static bool is(Tokens tokens, int at, const char *text) {
    return at >= 0 && at < tokens.count && !strcmp(tokens.items[at].text, text);
}

static int nesting_change(Tokens tokens, int at) {
    return is(tokens, at, "(") + is(tokens, at, "{") - is(tokens, at, ")") - is(tokens, at, "}");
}

/* The token after the bracket that closes the one at `at`. */
static int after_brackets(Tokens tokens, int at) {
    for (int depth = 0; at < tokens.count && (depth += nesting_change(tokens, at)) > 0;)
        at++;
    return at + 1;
}

static bool is_while_zero(Tokens tokens, int at) {
    return (is(tokens, at + 2, "0") || is(tokens, at + 2, "false")) && is(tokens, at + 3, ")");
}

/* Call it for the tokens in order. */
static bool is_loop_keyword(Tokens tokens, int at) {
    if (is(tokens, at, "while"))
        return !tokens.items[at].ends_do && !is_while_zero(tokens, at);
    if (!is(tokens, at, "do"))
        return is(tokens, at, "for");
    int end = is(tokens, at + 1, "{") ? after_brackets(tokens, at + 1) : at + 1;
    while (!is(tokens, at + 1, "{") && end < tokens.count && !is(tokens, end - 1, ";"))
        end++;
    if (!is(tokens, end, "while"))
        return true;
    tokens.items[end].ends_do = true;
    return !is_while_zero(tokens, end);
}

static void *named(const Dictionary *dictionary, const Token *token) {
    return token->is_word ? dictionary_get(dictionary, token->text, strlen(token->text)) : NULL;
}

static bool holds_loop(Search *self, LoopMacro *macro) {
    if (!macro || macro->is_examined)
        return macro && macro->holds_loop;
    macro->is_examined = true;
    Tokens tokens = tokens_in(self->reader, clang_getCursorExtent(macro->definition));
    for (int i = 1; i < tokens.count && !macro->holds_loop; i++)
        macro->holds_loop =
            is_loop_keyword(tokens, i) || holds_loop(self, named(&self->macros, &tokens.items[i]));
    return macro->holds_loop;
}

/* A statement such as `list_for_each(p, list) {`, whose macro is missing, or `whlie (n) n--;`. */
static bool is_used_like_loop(const Search *self, int at) {
    Tokens tokens = self->tokens;
    bool starts_statement = is(tokens, at - 1, ";") || is(tokens, at - 1, "{") ||
                            is(tokens, at - 1, "}") || is(tokens, at - 1, ")") ||
                            is(tokens, at - 1, ":") || is(tokens, at - 1, "else");
    if (!starts_statement || !tokens.items[at].is_name || named(&self->macros, &tokens.items[at]))
        return false;
    if (!is(tokens, at + 1, "("))
        return is(tokens, at + 1, "{");
    int next = after_brackets(tokens, at + 1);
    return is(tokens, next, "{") || (next < tokens.count && tokens.items[next].is_word &&
                                     !is(tokens, next, "return") && !is(tokens, next, "else"));
}

/* The offset at which the line ends, unless a backslash joins it to the next. */
static int end_of_directive(const char *text, int at, int length) {
    for (char last = '#'; at < length; at++) {
        bool is_break = text[at] == '\r' || (text[at] == '\n' && text[at - 1] != '\r');
        if (is_break && last != '\\')
            break;
        if (text[at] != ' ' && text[at] != '\t')
            last = text[at];
    }
    return at;
}

static void mark(Span span, int length, bool *bytes) {
    for (int i = span.start; i < span.end && i < length; i++)
        bytes[i] = true;
}

/* The tokens that the compiler has seen, other than those of directives. */
static void read_tokens(Search *self, Cursors declarations, int length) {
    Reader *reader = self->reader;
    CXTranslationUnit unit = reader->unit;
    bool *is_hidden = ARENA_NEW(reader->arena, bool, length);
    bool *is_sound = ARENA_NEW(reader->arena, bool, length);
    Spans skipped = unit_skipped(reader, self->file);
    ARRAY_EACH (span, skipped)
        mark(*span, length, is_hidden);
    ARRAY_EACH (cursor, declarations) {
        if (cursor->kind != CXCursor_FunctionDecl || !clang_isCursorDefinition(*cursor))
            continue;
        CXFile file;
        Span extent = span_of_range(clang_getCursorExtent(*cursor), &file);
        if (clang_File_isEqual(file, self->file) &&
            !damage_of(reader, entity_of(reader, *cursor)).kind)
            mark(extent, length, is_sound);
    }
    const char *text = clang_getFileContents(unit, self->file, NULL);
    Tokens all = tokens_in(
        reader, clang_getRange(clang_getLocationForOffset(unit, self->file, 0),
                               clang_getLocationForOffset(unit, self->file, (unsigned)length)));
    ARRAY_EACH (token, all) {
        int start = token->span.start;
        if (!text || token->span.end > length || start >= length || is_hidden[start])
            continue;
        if (!strcmp(token->text, "#")) {
            mark((Span){start, end_of_directive(text, start + 1, length)}, length, is_hidden);
            continue;
        }
        token->is_sound = is_sound[start];
        ARRAY_PUSH(reader->arena, &self->tokens, *token);
    }
}

static void find_blocks(Search *self) {
    Arena *arena = self->reader->arena;
    Tokens tokens = self->tokens;
    Block block = {.body = tokens.count};
    for (int i = 0, braces = 0, parentheses = 0; i < tokens.count; i++) {
        if (!braces && !parentheses && tokens.items[i].is_name && is(tokens, i + 1, "(") &&
            !starts_with(tokens.items[i].text, "__"))
            block.name = &tokens.items[i];
        if (!braces && is(tokens, i, ";"))
            block.name = NULL;
        parentheses += is(tokens, i, "(") - (parentheses && is(tokens, i, ")"));
        if (is(tokens, i, "{") && !braces++)
            block.body = i;
        if ((is(tokens, i, "}") && braces && !--braces) || i + 1 == tokens.count) {
            block.end = i + 1;
            ARRAY_PUSH(arena, &self->blocks, block);
            block = (Block){.first = i + 1, .body = tokens.count};
            parentheses = 0;
        }
    }
    ARRAY_EACH (each, self->blocks)
        if (each->name)
            dictionary_put(arena, &self->functions, each->name->text, strlen(each->name->text),
                           each);
}

/* A missing header, or else the error that is closest after the start of the block's token. */
static Reason cause_of(const Search *self, const Block *block, const Token *token) {
    const CompilerError *cause = self->errors.items;
    int start = self->tokens.items[block->first].span.start;
    int end = self->tokens.items[block->end - 1].span.end;
    bool is_after = false;
    ARRAY_EACH (error, self->errors) {
        if (error->is_missing_header) {
            cause = error;
            break;
        }
        if (!is_after && error->offset >= start && error->offset <= end &&
            clang_File_isEqual(error->file, self->file)) {
            cause = error;
            is_after = error->offset >= token->span.start;
        }
    }
    return (Reason){.kind = cause->is_missing_header ? REASON_MISSING_HEADER : REASON_COMPILE_ERROR,
                    .subject =
                        printable(self->reader->arena, cause->message, (int)strlen(cause->message)),
                    .place.span = cause->span};
}

static void suspect(Search *self, const Block *block, const Token *token) {
    ARRAY_PUSH(self->reader->arena, &self->found,
               (Suspect){token->span, block->name ? block->name->text : NULL,
                         cause_of(self, block, token)});
}

static void search_block(Search *self, const Block *block) {
    Tokens tokens = self->tokens;
    Dictionary labels = {0};
    for (int i = block->first; i < block->end; i++) {
        Token *token = &tokens.items[i];
        if (token->is_sound)
            continue;
        if (is_loop_keyword(tokens, i) || holds_loop(self, named(&self->macros, token)) ||
            (i > block->body && is_used_like_loop(self, i)))
            suspect(self, block, token);
        const Token *label = is(tokens, i - 1, "goto") ? named(&labels, token) : NULL;
        if (label)
            suspect(self, block, label);
        if (label || (token->is_name && is(tokens, i + 1, ":") && !is(tokens, i - 1, "?")))
            dictionary_put(self->reader->arena, &labels, token->text, strlen(token->text),
                           label ? NULL : token);
    }
}

static bool is_recursive(const Search *self, const Block *block) {
    Arena *scratch = arena_new();
    bool *is_reached = ARENA_NEW(scratch, bool, self->blocks.count);
    Ints open = {0};
    int start = (int)(block - self->blocks.items);
    ARRAY_PUSH(scratch, &open, start);
    while (open.count && !is_reached[start]) {
        const Block *caller = &self->blocks.items[open.items[--open.count]];
        for (int i = caller->body; i < caller->end; i++) {
            const Block *callee = is(self->tokens, i + 1, "(") && !is(self->tokens, i - 1, ".") &&
                                          !is(self->tokens, i - 1, "->")
                                      ? named(&self->functions, &self->tokens.items[i])
                                      : NULL;
            if (callee && !is_reached[callee - self->blocks.items]) {
                is_reached[callee - self->blocks.items] = true;
                ARRAY_PUSH(scratch, &open, (int)(callee - self->blocks.items));
            }
        }
    }
    bool result = is_reached[start];
    arena_delete(scratch);
    return result;
}

Suspects suspects_find(Reader *self, Cursors declarations, CXFile file, int length) {
    if (!self->damage || !length)
        return (Suspects){0};
    Search search = {.reader = self, .file = file, .errors = errors_find(self)};
    ARRAY_EACH (cursor, declarations) {
        if (cursor->kind != CXCursor_MacroDefinition)
            continue;
        const char *name = cursor_name(self->arena, *cursor);
        dictionary_put(self->arena, &search.macros, name, strlen(name),
                       ARENA_COPY(self->arena, LoopMacro, &(LoopMacro){.definition = *cursor}, 1));
    }
    read_tokens(&search, declarations, length);
    find_blocks(&search);
    ARRAY_EACH (block, search.blocks) {
        if (block->name && !block->name->is_sound && is_recursive(&search, block))
            suspect(&search, block, block->name);
        search_block(&search, block);
    }
    return search.found;
}

void suspects_add(Reader *self, Suspect suspect) {
    uint64_t key = (uint64_t)suspect.span.start;
    if (!span_is_set(suspect.span) || map_get(&self->suspected, key))
        return;
    map_put(self->arena, &self->suspected, key, self);
    ARRAY_PUSH(self->arena, &self->code->suspects, suspect);
}

typedef struct {
    Reader *reader;
    Reason cause;
} Hideout;

static enum CXChildVisitResult suspect_loop(CXCursor cursor, CXCursor parent, CXClientData data) {
    const Hideout *hideout = data;
    Reader *reader = hideout->reader;
    const Entity *function = reader->body.entity;
    CXCursor head = cursor_loop_head(reader->arena, cursor, parent);
    if (!clang_Cursor_isNull(head))
        suspects_add(reader, (Suspect){span_of_word(reader, clang_getCursorLocation(head)),
                                       function ? function->name : NULL, hideout->cause});
    return CXChildVisit_Recurse;
}

void suspects_add_within(Reader *self, CXCursor code, Construct construct) {
    Hideout hideout = {
        self,
        {.kind = REASON_UNSUPPORTED, .construct = construct, .place = place_of_word(self, code)}};
    if (self->is_library)
        return;
    suspect_loop(code, code, &hideout);
    clang_visitChildren(code, suspect_loop, &hideout);
}

/* The function whose definition has that offset of the file, or NULL. */
static const char *function_at(const Reader *self, Cursors declarations, CXFile file, int offset) {
    ARRAY_EACH (cursor, declarations) {
        if (cursor->kind != CXCursor_FunctionDecl)
            continue;
        CXFile own;
        Span extent = span_of_range(clang_getCursorExtent(*cursor), &own);
        if (clang_File_isEqual(own, file) && extent.start <= offset && offset < extent.end)
            return cursor_name(self->arena, *cursor);
    }
    return NULL;
}

/* Whether it is a `goto` whose label comes before it, within the same braces at file scope. */
static bool jumps_back(Tokens tokens, int first, int at) {
    for (int i = first; is(tokens, at, "goto") && at + 1 < tokens.count && i < at; i++)
        if (is(tokens, i, tokens.items[at + 1].text) && is(tokens, i + 1, ":"))
            return true;
    return false;
}

static void add_skipped_of(Directives *directives, Cursors declarations, const Sheet *sheet) {
    Reader *reader = directives->reader;
    Tokens tokens = {0};
    ARRAY_EACH (word, sheet->words)
        ARRAY_PUSH(reader->arena, &tokens, (Token){.text = word->text});
    for (int i = 0, first = 0, depth = 0; i < tokens.count; i++) {
        const Word *word = &sheet->words.items[i];
        depth += is(tokens, i, "{") - (depth && is(tokens, i, "}"));
        first = depth ? first : i;
        if (!word->is_skipped || !word->doubt ||
            !(is_loop_keyword(tokens, i) || jumps_back(tokens, first, i)))
            continue;
        const Unless *doubt = word->doubt;
        if (clang_File_isEqual(sheet->file, reader->focus.file))
            suspects_add(reader,
                         (Suspect){directives_place(directives, sheet, word).span,
                                   function_at(reader, declarations, sheet->file, word->offset),
                                   {.kind = REASON_SKIPPED_TEXT,
                                    .subject = doubt->object ? doubt->object : doubt->subject}});
        else
            inclusions_add_site(reader, sheet->file, word->offset);
    }
}

void suspects_add_skipped(Directives *directives, Cursors declarations) {
    ARRAY_EACH (sheet, directives->sheets)
        add_skipped_of(directives, declarations, *sheet);
}
