#include "c/read/directives.h"

#include "c/read/errors.h"

#include <string.h>

typedef struct {
    Directives *self;
    Arena *arena;
    CompilerErrors errors;
    Map inclusions; /* for each `#include` that clang has followed, its cursor */
} Scan;

/* From an `#if` to its `#endif`. */
typedef struct {
    const Unless *outer; /* the doubt about the text around it */
    const Unless *doubt; /* about the conditions so far */
    bool is_skipped;     /* as a whole, by clang */
    bool is_closed;      /* no further branch can be taken */
} Group;

Macro *directives_macro(Directives *self, const char *name) {
    Macro *macro = dictionary_get(&self->macros, name, strlen(name));
    if (!macro) {
        macro = ARENA_NEW(self->reader->arena, Macro, 1);
        dictionary_put(self->reader->arena, &self->macros, name, strlen(name), macro);
    }
    return macro;
}

Sheet *directives_sheet(const Directives *self, CXFile file) {
    ARRAY_EACH (sheet, self->sheets)
        if (file && clang_File_isEqual((*sheet)->file, file))
            return *sheet;
    return NULL;
}

Place directives_place(const Directives *self, const Sheet *sheet, const Word *word) {
    const Reader *reader = self->reader;
    CXSourceLocation location =
        clang_getLocationForOffset(reader->unit, sheet->file, (unsigned)word->offset);
    if (clang_File_isEqual(sheet->file, reader->focus.file))
        return (Place){.span = span_of_word(reader, location)};
    unsigned line;
    clang_getFileLocation(location, NULL, &line, NULL, NULL);
    return (Place){.file = string_take(reader->arena, clang_getFileName(sheet->file)),
                   .line = (int)line};
}

static int offset_of(CXSourceLocation location) {
    unsigned offset;
    clang_getFileLocation(location, NULL, NULL, NULL, &offset);
    return (int)offset;
}

static uint64_t position_key(CXFile file, int offset) {
    CXFileUniqueID identity = {0};
    clang_getFileUniqueID(file, &identity);
    return hash_combine(hash_bytes(0, &identity, sizeof identity), (uint64_t)offset);
}

/* Whether the white space has a line break that no backslash removes. */
static bool breaks_line(const char *at, const char *end) {
    for (bool is_joined = false; at < end; at++) {
        bool is_break = *at == '\n' || (*at == '\r' && (at + 1 == end || at[1] != '\n'));
        if (is_break && !is_joined)
            return true;
        is_joined = *at == '\\' || (is_joined && !is_break);
    }
    return false;
}

static Words words_of(const Reader *reader, CXFile file) {
    CXTranslationUnit unit = reader->unit;
    size_t size = 0;
    const char *text = clang_getFileContents(unit, file, &size);
    CXToken *tokens = NULL;
    unsigned count = 0;
    if (text)
        clang_tokenize(unit,
                       clang_getRange(clang_getLocationForOffset(unit, file, 0),
                                      clang_getLocationForOffset(unit, file, (unsigned)size)),
                       &tokens, &count);
    Words words = {0};
    bool starts_line = true;
    for (unsigned i = 0, end = 0; i < count; i++) {
        CXSourceRange extent = clang_getTokenExtent(unit, tokens[i]);
        int offset = offset_of(clang_getRangeStart(extent));
        starts_line |= breaks_line(text + end, text + offset);
        end = (unsigned)offset_of(clang_getRangeEnd(extent));
        CXTokenKind kind = clang_getTokenKind(tokens[i]);
        if (kind == CXToken_Comment)
            continue;
        const char *spelling = string_take(reader->arena, clang_getTokenSpelling(unit, tokens[i]));
        /* Punctuation keeps a line splice that comes just before it. */
        ARRAY_PUSH(reader->arena, &words,
                   (Word){.text = spelling + strspn(spelling, "\\\r\n"),
                          .offset = offset,
                          .is_name = kind == CXToken_Identifier || kind == CXToken_Keyword,
                          .is_keyword = kind == CXToken_Keyword,
                          .starts_line = starts_line});
        starts_line = false;
    }
    clang_disposeTokens(unit, tokens, count);
    return words;
}

/* A range starts at the directive before the skipped text. */
static void mark_skipped(const Reader *reader, Sheet *sheet) {
    CXSourceRangeList *skipped = clang_getSkippedRanges(reader->unit, sheet->file);
    Word *word = sheet->words.items;
    const Word *last = word ? word + sheet->words.count : NULL;
    for (unsigned i = 0; i < skipped->count; i++) {
        int start = offset_of(clang_getRangeStart(skipped->ranges[i]));
        int end = offset_of(clang_getRangeEnd(skipped->ranges[i]));
        for (; word != last && word->offset < end; word++)
            word->is_skipped = word->offset > start;
    }
    clang_disposeSourceRangeList(skipped);
}

static bool word_is(Words words, int index, const char *patterns) {
    return index < words.count && patterns_match(patterns, words.items[index].text);
}

static Words words_from(Words words, int first) {
    first = first < words.count ? first : words.count;
    return (Words){words.items + first, words.count - first, 0};
}

static Words line_at(Words words, int first) {
    Words line = words_from(words, first);
    int count = line.count > 0;
    while (count < line.count && !line.items[count].starts_line)
        count++;
    line.count = count;
    return line;
}

/* Whether the code means the same with the replacement text as with none. */
static bool is_hint(Words body) {
    static const char plain[] = "inline __inline __inline__ __forceinline restrict __restrict "
                                "__restrict__ __extension__ _Noreturn __cdecl __stdcall";
    static const char weighty[] = "*pack* *align* mode __mode__ *vector* *cleanup* *structor* "
                                  "*alias* *weak* *section* *interrupt* *signal* *optimize* "
                                  "*storage_order* *ifunc* *_macro*";
    for (int i = 0, depth = 0; i < body.count; i++) {
        depth += word_is(body, i, "( [[]");
        if (depth ? word_is(body, i, weighty)
                  : !word_is(body, i, plain) &&
                        !word_is(body, i, "__attribute__ __attribute __declspec _Pragma __pragma"))
            return false;
        if (depth == 1 && word_is(body, i, "(") &&
            !(i && word_is(body, i - 1, "__attribute* __declspec _Pragma __pragma")))
            return false;
        depth -= word_is(body, i, ") ]");
    }
    return true;
}

/* `line` starts with the macro's name. */
static void define(Scan *scan, Words line, const Unless *doubt, bool is_removal) {
    if (!line.count)
        return;
    const Word *name = line.items;
    Macro *macro = directives_macro(scan->self, name->text);
    macro->doubt = macro->doubt ? macro->doubt : doubt;
    macro->is_settled = macro->is_users = true;
    bool has_parameters =
        word_is(line, 1, "(") && line.items[1].offset == name->offset + (int)strlen(name->text);
    Strings parameters = {0};
    int first = 1;
    while (has_parameters && first < line.count && !word_is(line, first - 1, ")"))
        ARRAY_PUSH(scan->arena, &parameters, line.items[first++].text);
    Words body = words_from(line, first);
    /* An empty statement stands in for what a header that is not at hand may do. */
    macro->has_effect |= !is_hint(body) || (is_removal && macro->is_ever_defined) ||
                         (has_parameters && doubt && doubt->kind != UNLESS_COMPILER_MACRO);
    ARRAY_EACH (word, body)
        scan->self->has_pasting |= !strcmp(word->text, "##");
    ARRAY_EACH (word, body)
        if (!word->is_name || strings_find(parameters, word->text) < 0)
            ARRAY_PUSH(scan->arena, &macro->body, *word);
    ARRAY_PUSH(scan->arena, &scan->self->defined, name->text);
}

/* A header that is missing says more than that the flags are guessed. */
static void open_macros(Scan *scan, Unless unless) {
    const Unless *known = scan->self->opening;
    if (!known || (known->kind == UNLESS_GUESSED_FLAGS && unless.kind == UNLESS_MISSING_HEADER))
        scan->self->opening = ARENA_COPY(scan->arena, Unless, &unless, 1);
}

static void miss_header(Scan *scan, const CompilerError *error) {
    const char *end = strstr(error->message, "' file not found");
    const char *start = end;
    while (start > error->message && start[-1] != '\'')
        start--;
    open_macros(scan, (Unless){.kind = UNLESS_MISSING_HEADER,
                               .subject = arena_string(scan->arena, start, (size_t)(end - start))});
}

static Sheet *read_sheet(Scan *scan, CXFile file, const Unless *doubt);

static void include(Scan *scan, const Sheet *sheet, Words line, const Unless *doubt) {
    Word *start = line.items;
    const CXCursor *cursor = map_get(&scan->inclusions, position_key(sheet->file, start->offset));
    if (cursor)
        start->included = read_sheet(scan, clang_getIncludedFile(*cursor), doubt);
    else if (doubt && start->is_skipped && !word_is(line, 2, "<"))
        open_macros(scan, *doubt);
    ARRAY_EACH (error, scan->errors)
        if (error->is_missing_header && error->file && error->offset >= start->offset &&
            error->offset <= ARRAY_LAST(line).offset &&
            clang_File_isEqual(error->file, sheet->file))
            miss_header(scan, error);
}

/* `#ifndef NAME` and `#define NAME`: a header that defines the name has the same text. */
static bool is_guard(Words line, Words next) {
    int name = word_is(line, 1, "ifndef") ? 2 : word_is(line, 4, "(") ? 5 : 4;
    if (name > 2 && !(word_is(line, 2, "!") && word_is(line, 3, "defined")))
        return false;
    return line.count == name + 1 + (name == 5) && word_is(next, 1, "define") && next.count > 2 &&
           !strcmp(next.items[2].text, line.items[name].text) &&
           (next.count == 3 || word_is(next, 2, "*_H *_H_ *_H__ *_INCLUDED"));
}

/* Returns the doubt about the branch that `line` starts. `next` is the line after it. */
static const Unless *enter_branch(Scan *scan, const Sheet *sheet, Group *group, Words line,
                                  Words next) {
    if (group->is_closed)
        return NULL;
    Outcome outcome = {1, 1, NULL};
    if (!word_is(line, 1, "else"))
        outcome =
            condition_outcome(scan->self, sheet, words_from(line, 2), word_is(line, 1, "*def"));
    if (word_is(line, 1, "*ndef"))
        outcome = (Outcome){!outcome.high, !outcome.low, outcome.doubt};
    if (is_guard(line, next))
        outcome.doubt = NULL;
    bool is_taken = next.count && !next.items[0].is_skipped;
    /* clang has evaluated the condition, and the real compiler gets the same. */
    bool is_sure = !outcome.doubt && !group->doubt && !group->is_skipped;
    group->is_closed = outcome.low || (is_taken && !outcome.doubt);
    group->doubt = group->doubt ? group->doubt : outcome.doubt;
    if (!is_taken && (is_sure || !outcome.high))
        return NULL;
    return group->doubt ? group->doubt : group->outer;
}

static void follow_directives(Scan *scan, Sheet *sheet, const Unless *doubt) {
    ARRAY(Group) groups = {0};
    for (int first = 0; first < sheet->words.count;) {
        Words line = line_at(sheet->words, first);
        first += line.count;
        bool is_directive = word_is(line, 0, "# %:");
        ARRAY_EACH (word, line) {
            word->is_in_directive = is_directive;
            word->doubt = doubt;
        }
        if (!is_directive)
            continue;
        Word *start = line.items;
        bool is_dead = start->is_skipped && !doubt;
        if (word_is(line, 1, "if ifdef ifndef"))
            ARRAY_PUSH(
                scan->arena, &groups,
                (Group){.outer = doubt, .is_skipped = start->is_skipped, .is_closed = is_dead});
        if (groups.count && word_is(line, 1, "if ifdef ifndef elif* else endif")) {
            Group *group = &ARRAY_LAST(groups);
            bool is_end = word_is(line, 1, "endif");
            doubt = is_end ? group->outer
                           : enter_branch(scan, sheet, group, line, line_at(sheet->words, first));
            start->is_border = group->doubt != NULL;
            start->doubt = group->doubt;
            groups.count -= is_end;
        } else if (is_dead) {
            continue;
        } else if (word_is(line, 1, "define undef")) {
            define(scan, words_from(line, 2), doubt, word_is(line, 1, "undef"));
        } else if (word_is(line, 1, "include include_next import")) {
            include(scan, sheet, line, doubt);
        } else if (doubt && word_is(line, 1, "pragma") &&
                   word_is(line, 2, "pack weak scalar_storage_order redefine_extname *_macro")) {
            scan->self->general_doubt = doubt;
        }
    }
}

static Sheet *read_sheet(Scan *scan, CXFile file, const Unless *doubt) {
    Reader *reader = scan->self->reader;
    Sheet *sheet = directives_sheet(scan->self, file);
    if (sheet || !file ||
        clang_Location_isInSystemHeader(clang_getLocationForOffset(reader->unit, file, 0)))
        return sheet;
    sheet = ARENA_NEW(scan->arena, Sheet, 1);
    *sheet = (Sheet){file, words_of(reader, file)};
    ARRAY_PUSH(scan->arena, &scan->self->sheets, sheet);
    mark_skipped(reader, sheet);
    follow_directives(scan, sheet, doubt);
    return sheet;
}

static void note_record(Scan *scan, const CXCursor *cursor, Cursors *forced) {
    CXSourceLocation location = clang_getCursorLocation(*cursor);
    CXFile file;
    clang_getFileLocation(location, &file, NULL, NULL, NULL);
    if (cursor->kind == CXCursor_MacroDefinition) {
        Macro *macro = directives_macro(scan->self, cursor_name(scan->arena, *cursor));
        macro->is_ever_defined = true;
        macro->is_predefined |= !file;
        macro->is_settled |= !file || clang_Location_isInSystemHeader(location);
    } else if (file) {
        map_put(scan->arena, &scan->inclusions, position_key(file, offset_of(location)), cursor);
    } else {
        ARRAY_PUSH(scan->arena, forced, *cursor);
    }
}

static void note_flags(Scan *scan) {
    const Reader *reader = scan->self->reader;
    const Build *build = reader->build;
    Strings flags = reader->request->flags;
    Unless guess = {.kind = UNLESS_GUESSED_FLAGS, .subject = build->guessed_from};
    if (build->guessed_from)
        open_macros(scan, guess);
    for (int i = 0; i < flags.count; i++) {
        if (!patterns_match("-[DU]?*", flags.items[i]))
            continue;
        const char *name = flags.items[i] + strlen("-D");
        guess.object = name = arena_string(scan->arena, name, strcspn(name, "=("));
        Macro *macro = directives_macro(scan->self, name);
        macro->is_settled = macro->is_users = macro->has_effect = true;
        macro->doubt = strings_find(build->guessed_macros, flags.items[i]) >= 0
                           ? ARENA_COPY(scan->arena, Unless, &guess, 1)
                           : NULL;
        ARRAY_PUSH(scan->arena, &scan->self->defined, name);
    }
}

Directives directives_read(Reader *reader, Cursors cursors) {
    Directives self = {.reader = reader};
    Scan scan = {.self = &self, .arena = reader->arena, .errors = errors_find(reader)};
    Cursors forced = {0};
    ARRAY_EACH (cursor, cursors)
        if (cursor->kind == CXCursor_MacroDefinition || cursor->kind == CXCursor_InclusionDirective)
            note_record(&scan, cursor, &forced);
    note_flags(&scan);
    ARRAY_EACH (error, scan.errors)
        if (error->is_missing_header &&
            (!error->file || clang_Location_isInSystemHeader(clang_getLocationForOffset(
                                 reader->unit, error->file, (unsigned)error->offset))))
            miss_header(&scan, error);
    ARRAY_EACH (cursor, forced)
        read_sheet(&scan, clang_getIncludedFile(*cursor), NULL);
    read_sheet(&scan, reader->file, NULL);
    return self;
}
