#include "c/read/contracts.h"

#include "base/words.h"
#include "c/read/contract_terms.h"

#include <string.h>

static const char *const KEYWORDS[] = {"requires", "assigns", "ensures", ""};

/* A file that has contracts. */
typedef struct {
    CXFile file;
    Source source;
    AcslContracts contracts;
} Annotated;

typedef struct {
    const Reader *reader;
    ARRAY(Annotated) files;
} FileSearch;

/* Where the clauses at hand come from, and what they are about. */
typedef struct {
    Reader *reader;
    Arena *arena;
    Names names;
    const Annotated *file; /* NULL for a statement */
    Place stated;          /* of a statement */
    Signature signature;
    Clause subject;
} Scribe;

static bool may_have_contracts(const char *text, size_t size) {
    static const char *const stems[] = {"equir", "ssign", "nsure"};
    for (size_t i = 0; i < sizeof stems / sizeof *stems && memchr(text, '@', size); i++)
        if (memmem(text, size, stems[i], strlen(stems[i])))
            return true;
    return false;
}

static void search_file(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data) {
    (void)stack;
    FileSearch *self = data;
    const Reader *reader = self->reader;
    size_t size = 0;
    const char *text = clang_getFileContents(reader->unit, file, &size);
    ARRAY_EACH (known, self->files)
        text = clang_File_isEqual(known->file, file) ? NULL : text;
    if (!depth && clang_File_isEqual(file, reader->file))
        size = (size_t)reader->request->length;
    if (!text || !may_have_contracts(text, size))
        return;
    Annotated found = {.file = file, .source = source_new(reader->arena, text, (int)size)};
    found.contracts = acsl_find_contracts(reader->arena, &found.source);
    if (found.contracts.count)
        ARRAY_PUSH(reader->arena, &self->files, found);
}

static FileSearch find_files(const Reader *reader) {
    FileSearch search = {.reader = reader};
    clang_getInclusions(reader->unit, search_file, &search);
    return search;
}

bool contracts_need_macros(const Reader *reader) {
    return reader->request->statements.count || find_files(reader).files.count;
}

static Place place_of(const Scribe *self, Span span) {
    if (!self->file)
        return self->stated;
    if (clang_File_isEqual(self->file->file, self->reader->focus.file))
        return (Place){.span = span};
    return (Place){.file = string_take(self->arena, clang_getFileName(self->file->file)),
                   .line = source_line(&self->file->source, span.start)};
}

static void report(const Scribe *self, Flaw flaw) {
    Arena *arena = self->arena;
    Place place = place_of(self, flaw.span);
    diagnostics_add(
        arena, &self->reader->code->diagnostics,
        flaw.is_unsupported ? SEVERITY_NOTE : SEVERITY_WARNING,
        flaw.is_unsupported ? "unsupported-contract" : "bad-contract", place.span, "%s%s",
        place.file
            ? arena_format(arena, "in %s, line %d: ", words_code(arena, place.file), place.line)
            : "",
        flaw.message);
}

static Span span_of(AcslTokens tokens, Span otherwise) {
    return tokens.count ? (Span){tokens.items[0].span.start, ARRAY_LAST(tokens).span.end}
                        : otherwise;
}

static Clause clause_of(const Scribe *self, ClauseKind kind, AcslTokens tokens, Span whole) {
    enum { LONGEST_TEXT = 400 };
    Clause clause = self->subject;
    clause.kind = kind;
    const char *text = acsl_text(self->arena, tokens);
    int length = (int)strnlen(text, LONGEST_TEXT);
    clause.text = arena_format(self->arena, "%s%s%s%s", KEYWORDS[kind],
                               kind == CLAUSE_FACT || !length ? "" : " ",
                               utf8_repair(self->arena, text, length), text[length] ? " ..." : "");
    clause.place = place_of(self, span_of(tokens, whole));
    return clause;
}

static void read_clause(const Scribe *self, ClauseKind kind, AcslTokens tokens, Span whole) {
    Arena *arena = self->arena;
    AcslParts parts = (kind == CLAUSE_ASSIGNS ? acsl_locations : acsl_conjuncts)(arena, tokens);
    ARRAY_EACH (part, parts) {
        Clause clause = clause_of(self, kind, *part, whole);
        Flaw flaw = terms_read(&self->names, &self->signature, *part, &clause);
        ARRAY_PUSH(arena, &self->reader->code->clauses, clause);
        if (flaw.message)
            flaw.message = arena_format(arena, "%s is not used: %s", words_code(arena, clause.text),
                                        flaw.message);
        else if (clause.is_weakened)
            flaw =
                (Flaw){.message = "of `\\valid`, no more is read than that a pointer is not null",
                       .is_unsupported = true};
        flaw.span = span_is_set(flaw.span) ? flaw.span : span_of(*part, whole);
        if (flaw.message)
            report(self, flaw);
    }
}

/* What is not read stays as a clause without a value, so that nothing counts on its absence. The
 * `assigns` of a behavior only narrows that of the whole. */
static void read_annotated(const Scribe *self, AcslClause given) {
    Arena *arena = self->arena;
    const AcslToken *first = given.tokens.items;
    bool is_modified = acsl_token_is(first, "check admit") && given.tokens.count > 1;
    const char *meant = acsl_keyword_like(first[is_modified].text);
    AcslTokens rest = acsl_slice(given.tokens, 1 + is_modified, given.tokens.count);
    ClauseKind kind = CLAUSE_REQUIRES;
    while (meant && strcmp(KEYWORDS[kind], meant) != 0)
        kind++;
    if (meant && acsl_token_is(first, meant) && !given.is_in_behavior) {
        read_clause(self, kind, rest, first->span);
        return;
    }
    if (meant && !(given.is_in_behavior && kind == CLAUSE_ASSIGNS))
        ARRAY_PUSH(arena, &self->reader->code->clauses, clause_of(self, kind, rest, first->span));
    const char *word = words_code(arena, first->text);
    if (meant && !acsl_token_is(first + is_modified, meant))
        report(self,
               (Flaw){arena_format(arena, "there is no clause %s; did you mean `%s`?", word, meant),
                      first->span, false});
    else if (!given.is_in_behavior || acsl_token_is(first, "behavior"))
        report(self, (Flaw){arena_format(arena, "%s is not supported, and is not used", word),
                            first->span, true});
}

static Strings parameters_of(Arena *arena, CXCursor declaration) {
    Strings names = {0};
    for (int i = 0; i < clang_Cursor_getNumArguments(declaration); i++)
        ARRAY_PUSH(arena, &names,
                   cursor_name(arena, clang_Cursor_getArgument(declaration, (unsigned)i)));
    return names;
}

/* False if the unit has no use for the function. */
static bool turn_to_function(Scribe *self, CXCursor declaration) {
    Reader *reader = self->reader;
    Entity *entity = entity_of(reader, declaration);
    if (self->file && clang_File_isEqual(self->file->file, reader->file))
        entity_reach(reader, entity);
    if (!entity->is_reached || entity->builtin)
        return false;
    self->subject = (Clause){.function = entity->index};
    self->signature = (Signature){type_read(reader, clang_getCursorType(declaration)),
                                  parameters_of(self->arena, declaration)};
    return true;
}

static int offset_in(CXFile file, CXSourceLocation location) {
    CXFile own;
    unsigned offset;
    clang_getExpansionLocation(location, &own, NULL, NULL, &offset);
    return own && clang_File_isEqual(own, file) ? (int)offset : NO_INDEX;
}

/* Where a declaration at file scope has its name. */
typedef struct {
    int offset;
    CXCursor cursor;
} Landmark;

typedef ARRAY(Landmark) Landmarks;

static Landmarks landmarks_of(const Scribe *self, Cursors declarations) {
    Landmarks landmarks = {0};
    ARRAY_EACH (cursor, declarations) {
        bool is_named = cursor->kind == CXCursor_FunctionDecl || cursor->kind == CXCursor_VarDecl ||
                        cursor->kind == CXCursor_TypedefDecl;
        int offset =
            is_named ? offset_in(self->file->file, clang_getCursorLocation(*cursor)) : NO_INDEX;
        if (offset > (landmarks.count ? ARRAY_LAST(landmarks).offset : NO_INDEX))
            ARRAY_PUSH(self->arena, &landmarks, (Landmark){offset, *cursor});
    }
    return landmarks;
}

/* Whether the text from `start` on begins the declaration of a function. */
static bool leads_to_function(const Source *source, int start, const Landmark *next) {
    for (int at = start; at < next->offset; at++)
        if (strchr(";{}#", source->bytes[at]))
            return false;
    return next->cursor.kind == CXCursor_FunctionDecl;
}

static void read_file(Scribe *self, Cursors declarations) {
    const Annotated *file = self->file;
    Landmarks landmarks = landmarks_of(self, declarations);
    Spans skipped = unit_skipped(self->reader, file->file);
    int next = 0;
    ARRAY_EACH (contract, file->contracts) {
        Span first = contract->clauses.items[0].tokens.items[0].span;
        while (next < landmarks.count && landmarks.items[next].offset < contract->code)
            next++;
        if (spans_cover(skipped, first.start))
            continue;
        if (next == landmarks.count ||
            !leads_to_function(&file->source, contract->code, &landmarks.items[next]))
            report(self, (Flaw){"this contract is not used, since no declaration of a function at "
                                "file scope follows it at once",
                                first, true});
        else if (turn_to_function(self, landmarks.items[next].cursor))
            ARRAY_EACH (clause, contract->clauses)
                read_annotated(self, *clause);
    }
}

/* A pointer to a function has the names of its parameters in its declarator, or in a typedef. */
static Strings parameters_within(Arena *arena, CXCursor declaration) {
    Strings names = {0};
    Cursors parts = cursor_children(arena, declaration);
    ARRAY_EACH (part, parts)
        if (part->kind == CXCursor_ParmDecl)
            ARRAY_PUSH(arena, &names, cursor_name(arena, *part));
    ARRAY_EACH (part, parts) {
        CXCursor named = clang_getCursorReferenced(*part);
        if (!names.count && part->kind == CXCursor_TypeRef && named.kind == CXCursor_TypedefDecl)
            names = parameters_within(arena, named);
    }
    return names;
}

static bool turn_to_field(Scribe *self, CXType record, const char *name) {
    Cursors fields = cursor_children(self->arena, clang_getTypeDeclaration(record));
    ARRAY_EACH (field, fields) {
        if (field->kind != CXCursor_FieldDecl ||
            strcmp(cursor_name(self->arena, *field), name) != 0)
            continue;
        const Type *type = type_read(self->reader, clang_getCursorType(*field));
        if (!type_points_to_function(type))
            break;
        self->subject.field = name;
        self->signature = (Signature){type->target, parameters_within(self->arena, *field)};
        return true;
    }
    report(self, (Flaw){.message = arena_format(self->arena,
                                                "%s has no field %s that points to a function",
                                                words_code(self->arena, self->subject.record),
                                                words_code(self->arena, name))});
    return false;
}

/* False if the unit lacks it: statements are made for a whole project. */
static bool turn_to_subject(Scribe *self, const Statement *statement) {
    const char *dot = strchr(statement->subject, '.');
    if (!dot && statement->kind != CLAUSE_FACT) {
        const CXCursor *found = names_find(&self->names, statement->subject);
        if (!found || found->kind != CXCursor_FunctionDecl)
            return false;
        return turn_to_function(self, entity_of(self->reader, *found)->declaration);
    }
    const CXCursor *found =
        names_find_record(&self->names, arena_string(self->arena, statement->subject,
                                                     strcspn(statement->subject, ".")));
    if (!found)
        return false;
    CXType record = clang_getCanonicalType(clang_getCursorType(*found));
    const Type *type = type_read(self->reader, record);
    self->subject = (Clause){.function = NO_INDEX, .record = type->name};
    self->signature = (Signature){.type = type};
    return type->name && type->fields.count &&
           (statement->kind == CLAUSE_FACT || turn_to_field(self, record, dot + 1));
}

static void read_statements(Scribe *self) {
    const char *subject = "";
    bool is_fact = false;
    bool is_there = false;
    self->file = NULL;
    ARRAY_EACH (statement, self->reader->request->statements) {
        self->stated = statement->place;
        if (strcmp(subject, statement->subject) != 0 || is_fact != (statement->kind == CLAUSE_FACT))
            is_there = turn_to_subject(self, statement);
        subject = statement->subject;
        is_fact = statement->kind == CLAUSE_FACT;
        if (statement->parameters.count)
            self->signature.parameters = statement->parameters;
        AcslTokens tokens =
            is_there ? acsl_tokenize(self->arena, statement->text) : (AcslTokens){0};
        tokens.count -= tokens.count && acsl_token_is(&ARRAY_LAST(tokens), ";");
        if (is_there)
            read_clause(self, statement->kind, tokens, (Span){0});
    }
}

/* The attributes `pure` and `const` say `assigns \nothing`. */
static void read_attributes(Reader *reader) {
    ARRAY_EACH (each, reader->reached) {
        const Entity *entity = *each;
        if (!entity_is_function(entity) || !entity->with_attributes.count || entity->is_defined ||
            entity->builtin || entity->may_have_model || entity_is_in_system_header(entity))
            continue;
        const char *name = entity_attribute(reader, entity, "pure")    ? "__attribute__((pure))"
                           : entity_attribute(reader, entity, "const") ? "__attribute__((const))"
                                                                       : NULL;
        if (name)
            ARRAY_PUSH(reader->arena, &reader->code->clauses,
                       (Clause){.kind = CLAUSE_ASSIGNS,
                                .function = entity->index,
                                .value = value_small(reader, reader->int_type, 0),
                                .text = name,
                                .place = place_of_word(reader, entity->declaration)});
    }
}

void contracts_read(Reader *reader, Cursors declarations) {
    FileSearch search = reader->has_macros ? find_files(reader) : (FileSearch){0};
    if (search.files.count || reader->request->statements.count) {
        Scribe self = {reader, reader->arena, .names = names_new(reader, declarations)};
        ARRAY_EACH (file, search.files) {
            self.file = file;
            read_file(&self, declarations);
        }
        read_statements(&self);
    }
    read_attributes(reader);
}
