/* Links the user's file with the models of the library functions that it calls. */
#include "c/read/library.h"
#include "c/read/reader.h"

#include <string.h>

typedef struct {
    Reader *user;
    Reader library;
    Dictionary definitions; /* the library's entities, by name */
} Linker;

static bool is_wanting(const Entity *entity) {
    return entity_is_function(entity) ? !entity->tree : !entity->is_defined;
}

static Entity *definition_of(const Linker *self, const char *name) {
    return dictionary_get(&self->definitions, name, strlen(name));
}

/* Of the user's flags, only those matter that change types. */
Strings models_flags(const Reader *user) {
    CXTargetInfo target = clang_getTranslationUnitTargetInfo(user->unit);
    const char *triple = string_take(user->arena, clang_TargetInfo_getTriple(target));
    clang_TargetInfo_dispose(target);
    Strings flags = {0};
    ARRAY_PUSH(user->arena, &flags, arena_format(user->arena, "--target=%s", triple));
    ARRAY_PUSH(user->arena, &flags, "-ffreestanding");
    ARRAY_PUSH(user->arena, &flags, "-nostdinc");
    ARRAY_EACH (flag, user->request->flags)
        if (starts_with(*flag, "-f") && strstr(*flag, "char"))
            ARRAY_PUSH(user->arena, &flags, *flag);
    return flags;
}

static bool has_errors(CXTranslationUnit unit) {
    CXDiagnosticSet all = clang_getDiagnosticSetFromTU(unit);
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(all); i++)
        if (clang_getDiagnosticSeverity(clang_getDiagnosticInSet(all, i)) >= CXDiagnostic_Error)
            return true;
    return false;
}

/* A variable such as `optind` is one for both. */
static void share_variables(Linker *self) {
    Code *code = self->user->code;
    ARRAY_EACH (entity, self->user->reached) {
        Entity *own = definition_of(self, (*entity)->name);
        if (!own || entity_is_function(own) || entity_is_function(*entity) || !is_wanting(*entity))
            continue;
        const Type *expected = code->variables.items[(*entity)->index].type;
        const Type *type = type_read(&self->library, clang_getCursorType(own->declaration));
        if (type_is_scalar(type) && type->kind == expected->kind && type->size == expected->size) {
            own->index = (*entity)->index;
            own->shared_type = type;
        }
    }
}

/* The model's function in the Code, or NO_INDEX. */
static int reach_model(Linker *self, const char *name, bool is_declared) {
    Strings names = library_model_names(self->library.arena, name);
    ARRAY_EACH (each, names) {
        Entity *model = definition_of(self, *each);
        if (!model || !entity_is_function(model))
            continue;
        if (!is_declared && names.count == 1 && entity_attribute(&self->library, model, "annotate"))
            return NO_INDEX;
        entity_reach(&self->library, model);
        return model->index;
    }
    return NO_INDEX;
}

static void reach_summaries(Linker *self) {
    Reader *library = &self->library;
    for (int i = 0; i < library->reached.count; i++) {
        const Entity *model = library->reached.items[i];
        const char *name = model->name;
        if (starts_with(name, "__dwindle_builtin_"))
            name += strlen("__dwindle_builtin_");
        Entity *summary =
            definition_of(self, arena_format(library->arena, "__dwindle_summary_%s", name));
        if (!summary || !entity_is_function(model))
            continue;
        entity_reach(library, summary);
        library->code->functions.items[model->index].summary = summary->index;
    }
}

static void list_definitions(Linker *self) {
    Reader *library = &self->library;
    Entities declared = unit_declare(
        library, cursor_children(library->arena, clang_getTranslationUnitCursor(library->unit)));
    ARRAY_EACH (entity, declared)
        if ((*entity)->is_defined &&
            clang_getCursorLinkage((*entity)->declaration) == CXLinkage_External)
            dictionary_put(library->arena, &self->definitions, (*entity)->name,
                           strlen((*entity)->name), *entity);
}

static void link_unit(Linker *self, Body *initialiser, Startup *startup, bool needs_exit) {
    Reader *library = &self->library;
    Code *code = library->code;
    list_definitions(self);
    share_variables(self);
    ARRAY_EACH (entity, self->user->reached) {
        if (!(*entity)->may_have_model)
            continue;
        int model = reach_model(self, (*entity)->library_name, entity_is_in_system_header(*entity));
        CodeFunction *function = &code->functions.items[(*entity)->index];
        function->model = model;
        function->is_standard = model != NO_INDEX || entity_is_in_system_header(*entity);
    }
    if (needs_exit)
        startup->exit = reach_model(self, "exit", true);
    reach_summaries(self);
    unit_read(library, initialiser);
    ARRAY_EACH (entity, library->reached)
        if (!strcmp((*entity)->name, "__dwindle_destructors"))
            startup->run_destructors = (*entity)->index;
}

void models_read_unit(Reader *library, Body *initialiser) {
    Linker self = {.library = *library};
    Arena *arena = library->arena;
    Symbols symbols = {0};
    list_definitions(&self);
    ARRAY_EACH (wish, library->request->wishes) {
        int model = reach_model(&self, wish->name, wish->is_system);
        if (model != NO_INDEX)
            ARRAY_PUSH(arena, &symbols,
                       (Symbol){wish->name, .kind = SYMBOL_STRONG, .is_function = true,
                                .own = model, .definition = model});
    }
    reach_summaries(&self);
    unit_read(&self.library, initialiser);
    ARRAY_EACH (entity, self.library.reached)
        if (!entity_is_function(*entity) && definition_of(&self, (*entity)->name) == *entity)
            ARRAY_PUSH(arena, &symbols,
                       (Symbol){(*entity)->name, .kind = SYMBOL_STRONG, .own = (*entity)->index,
                                .definition = (*entity)->index});
    *library = self.library;
    library->for_linker.symbols = symbols;
    library->code->unit = ARENA_COPY(arena, Unit, &library->for_linker, 1);
}

bool models_parse(Reader *library, CXIndex index, Strings flags, Strings wanted, Strings used) {
    Arena *arena = library->arena;
    if (unit_parse(library, index, "library.c", library_text(arena, wanted, used), flags, 0) &&
        !has_errors(library->unit))
        return true;
    diagnostics_add(arena, &library->code->diagnostics, SEVERITY_ERROR, "not-read", (Span){0},
                    "the models of the C library do not compile for this target; this is a bug in "
                    "Dwindle");
    return false;
}

void models_link(Reader *user, CXIndex index, Body *initialiser, Startup *startup) {
    Arena *arena = user->arena;
    Strings wanted = {0};
    Strings used = {0};
    ARRAY_EACH (entity, user->reached) {
        if (is_wanting(*entity))
            ARRAY_PUSH(arena, &used, (*entity)->name);
        if ((*entity)->may_have_model)
            ARRAY_PUSH(arena, &wanted, (*entity)->library_name);
    }
    bool needs_exit = startup_has_destructors(startup) || strings_find(wanted, "atexit") >= 0 ||
                      strings_find(wanted, "on_exit") >= 0;
    if (needs_exit)
        ARRAY_PUSH(arena, &wanted, "exit");
    if (!wanted.count)
        return;
    CRequest request = {.text = ""};
    Linker self = {.user = user,
                   .library = {.arena = arena,
                               .request = &request,
                               .code = user->code,
                               .is_library = true,
                               .int_type = user->int_type,
                               .size_type = user->size_type,
                               .byte_pointer = user->byte_pointer,
                               .assembly = user->assembly,
                               .has_x87_long_double = user->has_x87_long_double}};
    if (models_parse(&self.library, index, models_flags(user), wanted, used))
        link_unit(&self, initialiser, startup, needs_exit);
    clang_disposeTranslationUnit(self.library.unit);
}
