#include "c/read/translate.h"

#include "c/read/damage.h"
#include "c/read/errors.h"
#include "c/read/library.h"

#include <string.h>

/* A target with a slash in it would make clang read more flags, of any kind, from that path. */
static const char no_configuration[] = "--no-default-config";
/* Without warnings, implicit `int`, implicit declarations and the like are no errors. */
static const char *const first_flags[] = {"-xc",
                                          "-std=gnu11",
                                          "-resource-dir",
                                          CLANG_RESOURCE_DIR,
                                          "-fbracket-depth=1024",
                                          no_configuration,
                                          "-Xclang",
                                          "-disable-pragma-debug-crash"};
static const char *const last_flags[] = {"-Wno-everything", "-ferror-limit=0",
                                         "-fno-spell-checking"};

static bool parse(Translator *self, CXIndex index, bool with_atoms, bool with_macros) {
    Arena *arena = self->arena;
    const CRequest *request = self->request;
    Strings flags = {0};
    for (size_t i = 0; i < sizeof first_flags / sizeof *first_flags; i++)
        ARRAY_PUSH(arena, &flags, first_flags[i]);
    /* Otherwise clang's own <stdint.h> would go on to this machine's. */
    ARRAY_EACH (flag, request->flags)
        if (!strncmp(*flag, "--target=", strlen("--target=")) && !strstr(*flag, "linux"))
            ARRAY_PUSH(arena, &flags, "-ffreestanding");
    ARRAY_EXTEND(arena, &flags, request->flags);
    for (size_t i = 0; i < sizeof last_flags / sizeof *last_flags; i++)
        ARRAY_PUSH(arena, &flags, last_flags[i]);
    Text text = atoms_append(arena, request);
    const char *path = request->path[0] == '-' || request->path[0] == '@' || !request->path[0]
                           ? arena_format(arena, "./%s.c", request->path)
                           : request->path;
    struct CXUnsavedFile unsaved = {path, text_string(&text),
                                    (unsigned long)(with_atoms ? text.length : request->length)};
    unsigned options = CXTranslationUnit_KeepGoing |
                       (with_macros ? CXTranslationUnit_DetailedPreprocessingRecord : 0);
    clang_disposeTranslationUnit(self->unit);
    self->unit = NULL;
    if (clang_parseTranslationUnit2(index, path, flags.items, flags.count, &unsaved, 1, options,
                                    &self->unit) != CXError_Success)
        return false;
    self->file = clang_getFile(self->unit, path);
    return self->file != NULL;
}

/* A clean file is parsed once. An unfinished one would blame the atoms that follow it. */
static bool parse_as_needed(Translator *self, CXIndex index) {
    bool has_atoms = self->request->atoms.count > 0;
    if (!parse(self, index, true, has_atoms))
        return false;
    CompilerErrors errors = errors_find(self);
    bool blames_atoms = false;
    ARRAY_EACH (error, errors)
        blames_atoms |= error->is_in_atoms && error->is_in_syntax;
    if (!errors.count || (has_atoms && !blames_atoms))
        return true;
    if (!parse(self, index, false, true))
        return false;
    return !has_atoms || damage_exists(self) || parse(self, index, true, true);
}

static void read_target(Translator *self, CXIndex index) {
    CXTargetInfo target = clang_getTranslationUnitTargetInfo(self->unit);
    self->pointer_type =
        (Scalar){.bits = clang_TargetInfo_getPointerWidth(target), .is_pointer = true};
    const char *triple = string_take(self->arena, clang_TargetInfo_getTriple(target));
    clang_TargetInfo_dispose(target);
    int int_bits = 32;
    if (self->pointer_type.bits < 64) { /* only a declaration can tell the size of int */
        struct CXUnsavedFile probe = {"probe.c", "int i;", strlen("int i;")};
        const char *flags[] = {no_configuration, arena_format(self->arena, "--target=%s", triple)};
        CXTranslationUnit unit =
            clang_parseTranslationUnit(index, "probe.c", flags, 2, &probe, 1, 0);
        Cursors found = cursor_children(self->arena, clang_getTranslationUnitCursor(unit));
        if (found.count)
            int_bits = 8 * (int)clang_Type_getSizeOf(clang_getCursorType(ARRAY_LAST(found)));
        clang_disposeTranslationUnit(unit);
    }
    self->int_type =
        (Scalar){.bits = int_bits, .is_signed = true, .is_unbounded = !self->request->signed_wraps};
    self->has_strict_aliasing = true;
    ARRAY_EACH (flag, self->request->flags)
        self->has_strict_aliasing &= strcmp(*flag, "-fno-strict-aliasing") != 0;
}

static bool is_in_file(const Translator *self, CXCursor cursor) {
    return span_is_set(span_of_word(self, clang_getCursorLocation(cursor)));
}

static void note_names(Translator *self, CXCursor cursor) {
    if (cursor.kind == CXCursor_EnumDecl) {
        Cursors constants = cursor_children(self->arena, cursor);
        ARRAY_EACH (constant, constants)
            note_names(self, *constant);
    } else if (cursor.kind == CXCursor_VarDecl || cursor.kind == CXCursor_EnumConstantDecl ||
               cursor.kind == CXCursor_MacroDefinition) {
        ARRAY_PUSH(self->arena, &self->program.global_names, cursor_name(self->arena, cursor));
    }
}

static void note_for_atoms(Translator *self, Cursors declarations) {
    ARRAY_EACH (cursor, declarations) {
        CXSourceLocation location = clang_getCursorLocation(*cursor);
        if (is_in_file(self, *cursor) || (cursor->kind != CXCursor_MacroDefinition &&
                                          !clang_Location_isInSystemHeader(location)))
            note_names(self, *cursor);
    }
    CXSourceRangeList *skipped = clang_getSkippedRanges(self->unit, self->file);
    for (unsigned i = 0; i < skipped->count; i++) {
        unsigned start, end;
        clang_getFileLocation(clang_getRangeStart(skipped->ranges[i]), NULL, NULL, NULL, &start);
        clang_getFileLocation(clang_getRangeEnd(skipped->ranges[i]), NULL, NULL, NULL, &end);
        ARRAY_PUSH(self->arena, &self->program.skipped, (Span){(int)start, (int)end});
    }
    clang_disposeSourceRangeList(skipped);
}

/* The file's own definitions and the exported ones of its headers are needed, with all that they
 * refer to. Returns the functions of the atoms. */
static Entities reach_definitions(Translator *self, Cursors declarations) {
    Entities declared = {0};
    Entities atoms = {0};
    ARRAY_EACH (cursor, declarations)
        if (cursor->kind == CXCursor_FunctionDecl || cursor->kind == CXCursor_VarDecl)
            ARRAY_PUSH(self->arena, &declared, entity_declare(self, *cursor));
    ARRAY_EACH (entity, declared) {
        CXCursor cursor = (*entity)->declaration;
        if (!(*entity)->is_defined)
            continue;
        if (atoms_own(self, cursor))
            ARRAY_PUSH(self->arena, &atoms, *entity);
        else if (is_in_file(self, cursor) ||
                 (clang_getCursorLinkage(cursor) == CXLinkage_External &&
                  !cursor_is_in_system_header(cursor)))
            entity_reach(self, *entity);
    }
    ARRAY_EACH (atom, atoms)
        entity_reach(self, *atom);
    return atoms;
}

static int add_function(Translator *self, const char *name, FunctionKind kind) {
    ARRAY_PUSH(self->arena, &self->program.functions,
               (Function){.name = name, .kind = kind, .result = NO_INDEX});
    return self->program.functions.count - 1;
}

static void translate_initialiser(Translator *self) {
    emit_begin_function(self, self->program.initialiser);
    ARRAY_EACH (entity, self->reached) {
        if (entity_is_function(*entity))
            continue;
        initialise_declared(self, (*entity)->tree);
    }
    /* What is wrong with an initialiser has reached the functions that use its variable. */
    if (self->damage) {
        self->body.function.kind = FUNCTION_DEFINED;
        self->body.function.problem = (Reason){0};
    }
    hidden_refuse_calls(self);
    emit_jump(self, (Target){LOCATION_RETURN, false});
    finish_function(self);
}

static void describe_function(Translator *self, const Entity *entity) {
    Function *function = &self->program.functions.items[entity->index];
    CXCursor cursor = entity->declaration;
    function->signature = signature_of(self, clang_getCanonicalType(clang_getCursorType(cursor)));
    bool is_standard = cursor_is_in_system_header(entity->canonical) ||
                       cursor_is_in_system_header(cursor) ||
                       library_computes(self->arena, entity->name) ||
                       (!strncmp(entity->name, "__", 2) && !entity->is_declared &&
                        !strstr(entity->name, "VERIFIER"));
    function->kind = entity->tree && !atoms_own(self, cursor) ? FUNCTION_DEFINED
                     : is_standard                            ? FUNCTION_LIBRARY
                                                              : FUNCTION_EXTERNAL;
    if (function->kind == FUNCTION_DEFINED)
        function->span = span_of_word(self, clang_getCursorLocation(cursor));
    function->is_exported = clang_getCursorLinkage(cursor) == CXLinkage_External;
    damage_mark(self, entity, function);
    if (!entity->tree && !function->problem.kind && entity_has_attribute(self, entity, "alias")) {
        function->kind = FUNCTION_OPAQUE;
        function->problem =
            (Reason){.kind = REASON_UNSUPPORTED,
                     .construct = CONSTRUCT_UNRESOLVED_ALIAS,
                     .place.span = span_of_word(self, clang_getCursorLocation(cursor))};
    }
}

/* The types of accesses have lost their attributes, so one `may_alias` counts for all. */
static bool uses_may_alias(const Translator *self, Cursors declarations) {
    static const char name[] = "may_alias";
    ARRAY_EACH (cursor, declarations)
        if (clang_isDeclaration(cursor->kind) && !cursor_is_in_system_header(*cursor) &&
            cursor_has_attribute(self->arena, *cursor, name))
            return true;
    return memmem(self->request->text, (size_t)self->request->length, name, strlen(name));
}

static void translate_unit(Translator *self) {
    Cursors declarations = cursor_children(self->arena, clang_getTranslationUnitCursor(self->unit));
    self->has_strict_aliasing &= !uses_may_alias(self, declarations);
    self->program.initialiser = add_function(self, "initialisation", FUNCTION_DEFINED);
    self->assembly = add_function(self, "asm", FUNCTION_ASSEMBLY);
    Entities atoms = reach_definitions(self, declarations);
    if (damage_exists(self))
        damage_survey(self, declarations);
    ARRAY_EACH (entity, self->reached)
        if (entity_is_function(*entity))
            describe_function(self, *entity);
    hidden_survey(self);
    translate_initialiser(self);
    ARRAY_EACH (entity, self->reached)
        if (entity_is_function(*entity) && (*entity)->tree &&
            !atoms_own(self, (*entity)->declaration))
            translate_function(self, *entity);
    finish_loops(self);
    usage_survey(self);
    atoms_translate(self, atoms);
    if (self->request->atoms.count)
        note_for_atoms(self, declarations);
}

Program c_translate(Arena *arena, const CRequest *request) {
    Translator self = {.arena = arena, .request = request};
    self.program.signed_wraps = request->signed_wraps;
    CXIndex index = clang_createIndex(0, 0);
    if (parse_as_needed(&self, index)) {
        read_target(&self, index);
        translate_unit(&self);
    } else {
        self.program.initialiser = add_function(&self, "initialisation", FUNCTION_EXTERNAL);
        for (int i = 0; i < request->atoms.count; i++)
            ARRAY_PUSH(
                arena, &self.program.atoms,
                (ProgramAtom){.error_code = "atom-syntax", .error = "the file was not read"});
        diagnostics_add(arena, &self.program.diagnostics, SEVERITY_ERROR, "c-error", (Span){0},
                        "clang could not start on this file; check `--target` and the other flags");
    }
    clang_disposeTranslationUnit(self.unit);
    clang_disposeIndex(index);
    return self.program;
}
