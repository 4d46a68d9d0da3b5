/* What clang has skipped is in no tree, so doubt about macros is followed through the tokens.
 * A declaration or a macro is in doubt if its text is, or if it mentions a name that is; then so
 * are the names that it declares. Doubt in a function's body concerns only that function. */
#include "c/read/doubts.h"

#include "c/read/suspects.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_PRAGMA = 256 };

/* Words `first` to `end - 1` of a sheet. */
typedef struct {
    const Sheet *sheet;
    int first;
    int end;
} Passage;

typedef struct {
    Reader *reader;
    Arena *arena;
    Directives directives;
    Dictionary names;  /* for each one that is in doubt, why */
    Dictionary locals; /* the same, in the function at hand */
    Dictionary globals;
    bool is_growing;
} Spread;

static const Unless *lookup(const Dictionary *names, const char *name) {
    return dictionary_get(names, name, strlen(name));
}

static void spoil(Spread *self, Dictionary *names, const char *name, const Unless *doubt) {
    if (!*name || lookup(names, name))
        return;
    dictionary_put(self->arena, names, name, strlen(name), (Unless *)doubt);
    self->is_growing = true;
}

static const Unless *doubt_of_word(Spread *self, const Sheet *sheet, const Word *word) {
    if (!word->is_name)
        return NULL;
    const Unless *doubt = lookup(&self->names, word->text);
    if (doubt || (doubt = lookup(&self->locals, word->text)) || word->text[0] != '_')
        return doubt;
    if (!directives_macro(&self->directives, word->text)->is_ever_defined ||
        !build_doubt_about(&self->directives, word->text))
        return NULL;
    Unless unless = {.kind = UNLESS_COMPILER_MACRO, .subject = word->text};
    if (sheet)
        unless.place = directives_place(&self->directives, sheet, word);
    return ARENA_COPY(self->arena, Unless, &unless, 1);
}

/* Why the passage may read otherwise, if the compiler reads it at all. */
static const Unless *doubt_within(Spread *self, Passage passage, bool follows_includes) {
    const Unless *doubt = NULL;
    for (int i = passage.first; i < passage.end && !doubt; i++) {
        const Word *word = &passage.sheet->words.items[i];
        const Sheet *included = follows_includes ? word->included : NULL;
        if (word->is_border)
            doubt = word->doubt;
        else if (included)
            doubt = doubt_within(self, (Passage){included, 0, included->words.count}, false);
        else if (!word->is_in_directive && !word->is_skipped)
            doubt = doubt_of_word(self, passage.sheet, word);
    }
    return doubt;
}

/* The first word that starts at `offset` or later. */
static int word_at(const Sheet *sheet, int offset) {
    int low = 0;
    for (int high = sheet->words.count; low < high;) {
        int middle = low + (high - low) / 2;
        if (sheet->words.items[middle].offset < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Its sheet is NULL in a system header. */
static Passage passage_of(const Spread *self, CXCursor cursor) {
    CXSourceRange range = clang_getCursorExtent(cursor);
    CXFile file, last_file;
    unsigned start, end;
    clang_getExpansionLocation(clang_getRangeStart(range), &file, NULL, NULL, &start);
    clang_getExpansionLocation(clang_getRangeEnd(range), &last_file, NULL, NULL, &end);
    const Sheet *sheet = directives_sheet(&self->directives, file);
    if (!sheet)
        return (Passage){0};
    Passage passage = {sheet, word_at(sheet, (int)start), word_at(sheet, (int)end)};
    if (!clang_File_isEqual(file, last_file))
        passage.end = sheet->words.count;
    if (passage.end <= passage.first && passage.first < sheet->words.count)
        passage.end = passage.first + 1;
    return passage;
}

static bool is_code(const Word *word, const char *patterns) {
    return !word->is_in_directive && patterns_match(patterns, word->text);
}

/* A declaration's extent lacks what was skipped, or expands to nothing, at either end. Directives
 * with no such text beside them are left out. */
static Passage widened(Passage passage, bool has_semicolon) {
    const Word *words = passage.sheet->words.items;
    for (int i = passage.first - 1; i >= 0 && !is_code(&words[i], "[;{}]"); i--)
        if (!words[i].is_in_directive)
            passage.first = i;
    while (has_semicolon && passage.end < passage.sheet->words.count &&
           (words[passage.end - 1].is_skipped || !is_code(&words[passage.end - 1], ";")))
        passage.end++;
    return passage;
}

static bool is_function_definition(CXCursor cursor) {
    return cursor.kind == CXCursor_FunctionDecl && clang_isCursorDefinition(cursor);
}

/* Without a function's body. */
static Passage declaration_passage(const Spread *self, CXCursor cursor) {
    Passage passage = passage_of(self, cursor);
    if (!passage.sheet || passage.end <= passage.first || cursor.kind == CXCursor_ParmDecl)
        return passage;
    if (!is_function_definition(cursor))
        return widened(passage, true);
    Cursors parts = cursor_children(self->arena, cursor);
    Passage body = parts.count ? passage_of(self, ARRAY_LAST(parts)) : (Passage){0};
    if (body.sheet == passage.sheet && body.first > passage.first)
        passage.end = body.first;
    return widened(passage, false);
}

static const Unless *doubt_of_declaration(Spread *self, Passage passage) {
    for (int i = passage.first; i < passage.end; i++)
        if (passage.sheet->words.items[i].doubt)
            return passage.sheet->words.items[i].doubt;
    return doubt_within(self, passage, true);
}

/* A field needs no doubt of its own, since it is reached through a name that has one. */
static void spoil_declared(Spread *self, Dictionary *names, CXCursor cursor, const Unless *doubt) {
    if (cursor.kind != CXCursor_FieldDecl)
        spoil(self, names, cursor_name(self->arena, cursor), doubt);
    if (cursor.kind == CXCursor_FunctionDecl)
        return;
    Cursors children = cursor_children(self->arena, cursor);
    ARRAY_EACH (child, children)
        if (clang_isDeclaration(child->kind) && child->kind != CXCursor_ParmDecl)
            spoil_declared(self, names, *child, doubt);
}

/* Whether the name at `index`, in text that clang has not parsed, looks declared there. */
static bool looks_declared(Words words, int index) {
    const Word *before = index ? &words.items[index - 1] : NULL;
    return before && index + 1 < words.count &&
           (before->is_name ? !patterns_match("return else goto case sizeof", before->text)
                            : patterns_match("[*}]", before->text)) &&
           patterns_match("[[;,=({]", words.items[index + 1].text);
}

static bool looks_changed(Words words, int index) {
    return (index && patterns_match("& ++ --", words.items[index - 1].text)) ||
           (index + 1 < words.count &&
            patterns_match("= ++ -- [-+*/%&|^]= <<= >>= [[.]", words.items[index + 1].text));
}

static bool is_unparsed_name(const Word *word) {
    return word->is_name && !word->is_keyword && word->is_skipped && word->doubt;
}

/* Text that clang has skipped may define a name, or change a variable that seems constant. */
static void spoil_by_skipped_text(Spread *self, Words words) {
    int depth = 0;
    int skipped_depth = 0;
    for (int i = 0; i < words.count; i++) {
        const Word *word = &words.items[i];
        if (!word->is_skipped)
            skipped_depth = 0;
        if (word->doubt && patterns_match("constructor destructor __*structor__", word->text))
            self->directives.general_doubt = word->doubt;
        bool is_declared = is_unparsed_name(word) && !depth && !skipped_depth &&
                           !word->is_in_directive && looks_declared(words, i);
        bool is_changed =
            is_unparsed_name(word) && lookup(&self->globals, word->text) && looks_changed(words, i);
        if (is_declared || (is_changed && !depth))
            ARRAY_PUSH(self->arena, &self->reader->for_linker.unsure_names, word->text);
        if (is_declared || is_changed)
            spoil(self, &self->names, word->text, word->doubt);
        *(word->is_skipped ? &skipped_depth : &depth) +=
            is_code(word, "[({]") - is_code(word, "[)}]");
    }
}

/* It may also call a function, by its name or through macros. */
static void find_hidden_callers(Spread *self) {
    Words open = {0};
    ARRAY_EACH (sheet, self->directives.sheets)
        ARRAY_EACH (word, (*sheet)->words)
            if (is_unparsed_name(word))
                ARRAY_PUSH(self->arena, &open, *word);
    Dictionary named = {0};
    while (open.count) {
        Word word = open.items[--open.count];
        if (!word.is_name || dictionary_get(&named, word.text, strlen(word.text)))
            continue;
        dictionary_put(self->arena, &named, word.text, strlen(word.text), self);
        ARRAY_EXTEND(self->arena, &open, directives_macro(&self->directives, word.text)->body);
    }
    ARRAY_EACH (function, self->reader->code->functions)
        if (dictionary_get(&named, function->name, strlen(function->name)))
            function->has_hidden_callers = true;
}

/* `##` may make `UART_2` of `UART_` or `UART`. */
static void spoil_stems(Spread *self, const char *name, const Unless *doubt) {
    for (size_t i = 1; name[i]; i++) {
        if (name[i - 1] != '_' && !strchr("_0123456789", name[i]))
            continue;
        const char *stem = arena_string(self->arena, name, i);
        if (stem[strspn(stem, "_")] && !directives_macro(&self->directives, stem)->is_ever_defined)
            spoil(self, &self->names, stem, doubt);
    }
}

static void spread_to_macros(Spread *self) {
    ARRAY_EACH (name, self->directives.defined) {
        const Macro *macro = directives_macro(&self->directives, *name);
        const Unless *doubt = macro->has_effect ? macro->doubt : NULL;
        for (int i = 0; i < macro->body.count && !doubt; i++)
            doubt = doubt_of_word(self, NULL, &macro->body.items[i]);
        if (doubt && self->directives.has_pasting)
            spoil_stems(self, *name, doubt);
        if (doubt)
            spoil(self, &self->names, *name, doubt);
    }
}

static void spread_to_declarations(Spread *self, Cursors declarations) {
    Passage *passages = ARENA_NEW(self->arena, Passage, declarations.count);
    for (int i = 0; i < declarations.count; i++)
        passages[i] = declaration_passage(self, declarations.items[i]);
    do {
        self->is_growing = false;
        spread_to_macros(self);
        for (int i = 0; i < declarations.count; i++) {
            const Unless *doubt = doubt_of_declaration(self, passages[i]);
            if (doubt) {
                spoil_declared(self, &self->names, declarations.items[i], doubt);
                passages[i] = (Passage){0};
            }
        }
    } while (self->is_growing);
}

static enum CXChildVisitResult spoil_local(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    Spread *self = data;
    if (!clang_isDeclaration(cursor.kind))
        return CXChildVisit_Recurse;
    const Unless *doubt = doubt_within(self, declaration_passage(self, cursor), true);
    if (doubt)
        spoil_declared(self, &self->locals, cursor, doubt);
    return CXChildVisit_Recurse;
}

/* The locals whose declarations are in doubt, or whose addresses may be taken unseen. */
static void spoil_locals(Spread *self, CXCursor function, Passage passage) {
    Words words = passage.sheet->words;
    const Unless *statement_doubt = NULL;
    for (int i = passage.first; i < passage.end; i++) {
        const Word *word = &words.items[i];
        if (is_code(word, "[;{}]"))
            statement_doubt = NULL;
        if (word->is_in_directive || !word->is_name || word->is_keyword)
            continue;
        if (statement_doubt || (word->doubt && word->doubt != words.items[passage.first].doubt &&
                                (looks_declared(words, i) || (i && is_code(word - 1, "&")))))
            spoil(self, &self->locals, word->text, statement_doubt ? statement_doubt : word->doubt);
        else if (directives_macro(&self->directives, word->text)->is_users && !word->is_skipped)
            statement_doubt = lookup(&self->names, word->text);
    }
    clang_visitChildren(function, spoil_local, self);
}

static void add_doubt(Arena *arena, Doubts *doubts, Unless unless, Sway sway, int loop) {
    Doubt doubt = {.unless = unless, .sway = sway};
    if (loop != NO_INDEX)
        ARRAY_PUSH(arena, &doubt.loops, loop);
    ARRAY_PUSH(arena, doubts, doubt);
}

static void doubt_function(Spread *self, CXCursor cursor) {
    Reader *reader = self->reader;
    const Entity *entity = entity_of(reader, cursor);
    Passage passage = passage_of(self, cursor);
    if (!entity->is_reached || passage.end <= passage.first)
        return;
    const Unless *doubt = doubt_of_declaration(self, widened(passage, false));
    if (!doubt)
        return;
    if (atoms_own(reader, cursor)) {
        add_doubt(self->arena, &reader->code->doubts, *doubt, SWAY_PROPERTIES, NO_INDEX);
        return;
    }
    CodeFunction *function = &reader->code->functions.items[entity->index];
    add_doubt(self->arena, &function->doubts, *doubt, SWAY_ALL, NO_INDEX);
    spoil_locals(self, cursor, passage);
    for (int i = 0; i < function->loops.count; i++) {
        const CodeLoop *loop = &function->loops.items[i];
        const Unless *own = doubt;
        if (loop->keyword && span_is_set(loop->extent) &&
            clang_File_isEqual(passage.sheet->file, reader->focus.file)) {
            Passage text = {passage.sheet, word_at(passage.sheet, loop->extent.start),
                            word_at(passage.sheet, loop->extent.end)};
            own = doubt_within(self, text, true);
        }
        if (own)
            add_doubt(self->arena, &function->doubts, *own, SWAY_ALL, i);
    }
    self->locals = (Dictionary){0};
}

void doubts_follow_macros(Reader *reader, Cursors cursors) {
    Spread self = {
        .reader = reader, .arena = reader->arena, .directives = directives_read(reader, cursors)};
    Cursors declarations = {0};
    ARRAY_EACH (cursor, cursors) {
        if (!clang_isDeclaration(cursor->kind) || cursor_is_in_system_header(*cursor))
            continue;
        ARRAY_PUSH(self.arena, &declarations, *cursor);
        const char *name = cursor_name(self.arena, *cursor);
        if (cursor->kind == CXCursor_VarDecl)
            dictionary_put(self.arena, &self.globals, name, strlen(name), cursor);
    }
    ARRAY_EACH (sheet, self.directives.sheets)
        spoil_by_skipped_text(&self, (*sheet)->words);
    find_hidden_callers(&self);
    spread_to_declarations(&self, declarations);
    ARRAY_EACH (cursor, declarations) {
        if (is_function_definition(*cursor))
            doubt_function(&self, *cursor);
        Entity *variable = cursor->kind == CXCursor_VarDecl ? entity_of(reader, *cursor) : NULL;
        if (variable)
            variable->doubt = lookup(&self.names, variable->name);
    }
    if (self.directives.general_doubt)
        add_doubt(self.arena, &reader->code->doubts, *self.directives.general_doubt, SWAY_ALL,
                  NO_INDEX);
    suspects_add_skipped(&self.directives, declarations);
}

typedef struct {
    const Reader *reader;
    bool is_found;
} MentionSearch;

/* NULL for a system header. */
static const char *users_text(const Reader *reader, CXFile file, size_t *size) {
    return clang_Location_isInSystemHeader(clang_getLocationForOffset(reader->unit, file, 0))
               ? NULL
               : clang_getFileContents(reader->unit, file, size);
}

static void find_mention(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data) {
    (void)stack, (void)depth;
    MentionSearch *search = data;
    const Reader *reader = search->reader;
    size_t size = 0;
    const char *at = users_text(reader, file, &size);
    if (!at)
        return;
    for (const char *end = at + size; at < end && !search->is_found; at++) {
        const char *start = at;
        while (at < end && is_name_character(*at))
            at++;
        if (at == start || (*start != '_' && *start != 'F'))
            continue;
        const char *name = arena_string(reader->arena, start, (size_t)(at - start));
        ARRAY_EACH (doubt, reader->build->macros)
            search->is_found |= patterns_match(doubt->names, name);
    }
}

bool doubts_need_macros(const Reader *self) {
    MentionSearch search = {self, self->build->guessed_from != NULL};
    if (self->build->macros.count)
        clang_getInclusions(self->unit, find_mention, &search);
    return search.is_found;
}

typedef struct {
    const Code *code;
    Feature feature;
    bool is_found;
} FeatureSearch;

static void find_feature(void *context, const Expr *expr) {
    FeatureSearch *search = context;
    int width = expr_width(expr);
    search->is_found |= search->feature == FEATURE_FLOATS ? expr->type->kind == TYPE_FLOAT
                        : search->feature == FEATURE_SIGNED_BIT_FIELDS
                            ? width && expr->type->is_signed
                            : width > search->code->platform.int_bits && width < expr->type->bits;
}

/* Adds the doubt, placed at the first of the instructions that has its feature, if any does. */
static void doubt_feature(Reader *self, CodeFunction *function, const BuildDoubt *doubt, int loop) {
    const CodeLoop *statement = loop == NO_INDEX ? NULL : &function->loops.items[loop];
    bool is_whole = !statement || !statement->keyword;
    FeatureSearch search = {self->code, doubt->feature, false};
    Unless unless = doubt->unless;
    for (int i = is_whole ? 0 : statement->head;
         i < (is_whole ? function->instructions.count : statement->end) && !search.is_found; i++) {
        instruction_visit(&function->instructions.items[i], find_feature, &search);
        unless.place = function->instructions.items[i].place;
    }
    if (search.is_found)
        add_doubt(self->arena, &function->doubts, unless, doubt->sway, loop);
}

static void follow_feature(Reader *self, const BuildDoubt *doubt) {
    Code *code = self->code;
    for (int f = 0; f < code->functions.count; f++) {
        CodeFunction *function = &code->functions.items[f];
        if (function->is_library || f == code->initialiser)
            continue;
        int count = function->doubts.count;
        doubt_feature(self, function, doubt, NO_INDEX);
        for (int i = 0; i < function->loops.count && function->doubts.count > count; i++)
            doubt_feature(self, function, doubt, i);
    }
    FeatureSearch search = {code, doubt->feature, false};
    ARRAY_EACH (atom, code->atoms)
        if (atom->value)
            expr_visit(atom->value, find_feature, &search);
    if (search.is_found)
        add_doubt(self->arena, &code->doubts, doubt->unless, SWAY_PROPERTIES, NO_INDEX);
}

/* In a pragma or an attribute, wherever that takes effect. */
static void find_fast_math(CXFile file, CXSourceLocation *stack, unsigned depth,
                           CXClientData data) {
    (void)stack, (void)depth;
    MentionSearch *search = data;
    size_t size = 0;
    const char *at = users_text(search->reader, file, &size);
    if (!at)
        return;
    for (const char *end = at + size; at < end && !search->is_found; at++) {
        const char *start = at;
        while (at < end && *at != '\n')
            at++;
        char line[LONGEST_PRAGMA];
        (void)snprintf(line, sizeof line, "%.*s", (int)(at - start), start);
        search->is_found =
            (strstr(line, "optimize") || strstr(line, "float_control") ||
             strstr(line, "clang fp")) &&
            patterns_match("*optimize*\"*fast* *optimize*\"*-math* *float_control*precise*off* "
                           "*reassociate*on* *reciprocal*on* *eval_method*",
                           line);
    }
}

void doubts_follow_flags(Reader *self) {
    MentionSearch search = {self, false};
    clang_getInclusions(self->unit, find_fast_math, &search);
    if (search.is_found)
        follow_feature(
            self,
            &(BuildDoubt){{.kind = UNLESS_FLAG, .subject = "fast-math"}, FEATURE_FLOATS, SWAY_ALL});
    ARRAY_EACH (doubt, self->build->doubts) {
        if (doubt->feature == FEATURE_ANY)
            add_doubt(self->arena, &self->code->doubts, doubt->unless, doubt->sway, NO_INDEX);
        else
            follow_feature(self, doubt);
    }
}
