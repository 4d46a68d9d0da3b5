#include "jobs/linking.h"

#include "c/link/merge.h"
#include "c/link/prelude.h"
#include "jobs/cache.h"
#include "jobs/decide_c.h"
#include "jobs/front_end.h"
#include "jobs/included.h"
#include "jobs/process.h"
#include "jobs/sources.h"
#include "jobs/units.h"
#include "read/ltl/ltl.h"
#include "clang/paths.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_FILE = 64 << 20 };

static Digest digest_of_source(const Source *source) {
    return digest_of(source->bytes, (size_t)source->length);
}

static bool has_property(Arena *arena, const Source *source, const Code *code) {
    IncludedFiles included = included_survey(arena, code->inclusions);
    ARRAY_EACH (file, included)
        if (file->property_count)
            return true;
    return ltl_read_annotations(arena, source).count > 0;
}

static UnitBuild build_of(Arena *arena, const Code *code, const char *bytes, int length) {
    return (UnitBuild){code->unit ? catalogue_of(arena, code) : (Catalogue){.is_broken = true},
                       bytes, length};
}

/* A pipe would make it wait, and then keep the text from the file's own subject. */
static bool read_regular_file(const char *path, Text *text) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    int descriptor = open(path, O_RDONLY);
    bool is_read = descriptor >= 0 && read_fully(descriptor, LARGEST_FILE, text);
    if (descriptor >= 0)
        close(descriptor);
    return is_read;
}

Outline linking_outline_unit(Arena *arena, const Options *options, const Subject *subject) {
    Outline outline = {0};
    Text text = {.arena = arena};
    if (!read_regular_file(subject->path, &text))
        return outline;
    Subject read = *subject;
    read.source = source_new(arena, text_string(&text), text.length);
    CRequest request = front_end_request(arena, options, &read, (Strings){0});
    request.kind = READ_UNIT;
    Text encoded;
    Code code;
    if (source_is_utf16(&read.source) ||
        front_end_translate(arena, &request, cache_is_on(options, subject, true), &encoded, &code))
        return outline;
    outline.files = subject->is_batch ? (FilesRead){0} : code.files;
    outline.unit.text = digest_of_source(&read.source);
    outline.unit.has_property =
        options->goal == GOALS_LTL && has_property(arena, &read.source, &code);
    ARRAY_PUSH(arena, &outline.unit.builds, build_of(arena, &code, encoded.bytes, encoded.length));
    ARRAY_EACH (other, code.other_builds)
        ARRAY_PUSH(arena, &outline.unit.builds,
                   build_of(arena, decide_c_decode(arena, other->bytes, other->length),
                            other->bytes, other->length));
    return outline;
}

typedef struct {
    Arena *arena;
    const Subject *subject;
    const Subject *file; /* the subject, or its includer */
    Demand demand;
    Sources sources;
    const StoredUnit **units; /* for each source; the file's own may be NULL */
    CRequest request;
    bool is_cached;
    const char **atom_faults;
    Translated result;
} Linker;

/* An editor has the file's own text, and the other files may have changed since it last asked. */
static void find_units(Linker *self) {
    const Subject *subject = self->subject;
    Strings paths = self->sources.paths;
    Dictionary stamps = {0};
    self->units = ARENA_NEW(self->arena, const StoredUnit *, paths.count);
    self->result.awaited.database = self->sources.database;
    for (int i = 0; i < paths.count; i++) {
        if (i == self->sources.own && !subject->is_batch)
            continue;
        const StoredUnit *unit = self->units[i] =
            unit_store_find(subject->units, subject, self->sources.database, paths.items[i]);
        if (!unit || (!subject->is_batch && !subject->has_waited &&
                      stored_unit_is_stale(unit, self->arena, &stamps)))
            ARRAY_PUSH(self->arena, &self->result.awaited.paths, paths.items[i]);
    }
}

/* False after a failure. */
static bool read_own_unit(Linker *self) {
    Translated *result = &self->result;
    const StoredUnit *stored = self->units[self->sources.own];
    const FileUnit *unit = stored ? &stored->subject->outline.unit : NULL;
    if (!unit || !unit->builds.count || self->request.atoms.count || self->request.focus ||
        strcmp(stored->subject->path, self->file->path) != 0 ||
        !digest_equal(unit->text, digest_of_source(&self->file->source))) {
        result->failure = front_end_translate(self->arena, &self->request, self->is_cached,
                                              &result->encoded, &result->code);
        return !result->failure;
    }
    const UnitBuild *first = unit->builds.items;
    result->encoded = (Text){self->arena, (char *)first->bytes, first->length, 0};
    result->code = *decide_c_decode(self->arena, first->bytes, first->length);
    return true;
}

static Project *project_around(const Linker *self, const Code *own, int own_build) {
    static const Catalogue unread = {.is_broken = true};
    Arena *arena = self->arena;
    Project *project = ARENA_NEW(arena, Project, 1);
    project->is_one_program = !self->sources.database;
    project->other_language = self->sources.other_language;
    project->has_other_sources = self->sources.has_others;
    Catalogue catalogue = catalogue_of(arena, own);
    ARRAY_PUSH(arena, &project->members,
               (Member){self->sources.paths.items[self->sources.own], self->sources.own,
                        ARENA_COPY(arena, Catalogue, &catalogue, 1), .code = own,
                        .targets = sources_targets(&self->sources, self->sources.own, own_build,
                                                   1 + self->result.code.other_builds.count)});
    for (int i = 0; i < self->sources.paths.count; i++) {
        if (i == self->sources.own)
            continue;
        const FileUnit *unit = &self->units[i]->subject->outline.unit;
        const char *name = self->sources.paths.items[i];
        if (!unit->builds.count)
            ARRAY_PUSH(arena, &project->members, (Member){name, i, .catalogue = &unread});
        ARRAY_EACH (build, unit->builds)
            ARRAY_PUSH(
                arena, &project->members,
                (Member){name, i, &build->catalogue, NULL, build->bytes, build->length,
                         sources_targets(&self->sources, i, (int)(build - unit->builds.items),
                                         unit->builds.count)});
    }
    return project;
}

/* Reads the file again if its atoms name variables of other files. False after a failure. */
static bool declare_for_atoms(Linker *self) {
    const Code *own = ARENA_COPY(self->arena, Code, &self->result.code, 1);
    Prelude prelude = {.text.arena = self->arena};
    Linkage linkage;
    self->atom_faults = ARENA_NEW(self->arena, const char *, own->atoms.count);
    for (int i = 0; i < self->demand.property_atoms; i++) {
        if (own->atoms.items[i].value ||
            strcmp(own->atoms.items[i].error_code, "unknown-name") != 0)
            continue;
        if (!prelude.linkage)
            linkage = linkage_of(self->arena, project_around(self, own, 0));
        prelude.linkage = &linkage;
        self->atom_faults[i] = prelude_add_atom(&prelude, self->demand.atoms.items[i]);
    }
    if (!prelude.text.length)
        return true;
    self->request.atom_prelude = text_string(&prelude.text);
    return read_own_unit(self);
}

/* False after a failure. */
static bool link_build(Linker *self, const Code *own, int number, Code *linked) {
    Arena *arena = self->arena;
    *linked = *own;
    if (!own->unit) /* clang could not start, as its diagnostics say */
        return true;
    Linkage linkage = linkage_of(arena, project_around(self, own, number));
    Slice slice = slice_of(&linkage, self->demand.is_whole);
    CRequest request = link_library_request(&linkage, &slice);
    Code *library = request.wishes.count ? ARENA_NEW(arena, Code, 1) : NULL;
    if (library)
        self->result.failure =
            front_end_translate(arena, &request, self->is_cached, &(Text){0}, library);
    if (library && !self->result.failure && !library->unit)
        self->result.failure = library->diagnostics.items->message;
    if (self->result.failure)
        return false;
    *linked = link_merge(&linkage, &slice, library);
    for (int i = 0; i < linked->atoms.count; i++)
        if (self->atom_faults[i] && !linked->atoms.items[i].value)
            linked->atoms.items[i] =
                (CodeAtom){.error_code = "ambiguous-name", .error = self->atom_faults[i]};
    return true;
}

static void add_file_once(Arena *arena, Dictionary *seen, FilesRead *files, FileRead file) {
    const char *key = arena_format(arena, "%s\n%s", file.stamp, file.path);
    if (dictionary_get(seen, key, strlen(key)))
        return;
    dictionary_put(arena, seen, key, strlen(key), seen);
    ARRAY_PUSH(arena, files, file);
}

/* Any of them may come to matter: by a new handler, say. */
static FilesRead files_of_program(const Linker *self) {
    FilesRead files = {0};
    Dictionary seen = {0};
    ARRAY_EACH (file, self->result.code.files)
        add_file_once(self->arena, &seen, &files, *file);
    for (int i = 0; i < self->sources.paths.count && !self->subject->is_batch; i++) {
        const StoredUnit *unit = self->units[i];
        if (!unit)
            continue;
        add_file_once(self->arena, &seen, &files, (FileRead){unit->subject->path, unit->stamp});
        ARRAY_EACH (file, unit->subject->outline.files)
            add_file_once(self->arena, &seen, &files, *file);
    }
    return files;
}

static void link_builds(Linker *self) {
    Arena *arena = self->arena;
    Translated *result = &self->result;
    Code linked;
    if (!link_build(self, &result->code, 0, &linked))
        return;
    linked.other_builds = result->code.other_builds;
    ARRAY_EACH (build, linked.other_builds) {
        Code other;
        if (!link_build(self, decide_c_decode(arena, build->bytes, build->length),
                        1 + (int)(build - linked.other_builds.items), &other))
            return;
        Text bytes = code_encode(arena, &other);
        *build = (OtherBuild){build->entry, bytes.bytes, bytes.length};
    }
    FilesRead files = files_of_program(self);
    result->encoded = code_encode(arena, &linked);
    if (!code_decode(arena, result->encoded.bytes, (size_t)result->encoded.length, &result->code))
        result->failure = "the linked program is not valid; this is a bug in Dwindle";
    result->code.files = files;
}

static bool defines_main(const FileUnit *unit) {
    ARRAY_EACH (build, unit->builds)
        ARRAY_EACH (symbol, build->catalogue.symbols)
            if (symbol->kind != SYMBOL_REFERENCE && !strcmp(symbol->name, "main"))
                return true;
    return false;
}

static bool is_in_run(const Linker *self, const char *path) {
    if (!self->file->run->is_named)
        return true;
    const char *real = path_real(self->arena, path);
    ARRAY_EACH (given, self->file->run->files)
        if (!strcmp(path_real(self->arena, *given), real))
            return true;
    return false;
}

static void survey_run(Linker *self) {
    Elsewhere *found = &self->result.elsewhere;
    for (int i = 0; i < self->sources.paths.count; i++) {
        const FileUnit *unit = &self->units[i]->subject->outline.unit;
        bool has_main = !found->has_main && defines_main(unit);
        if (i == self->sources.own || !(has_main || (unit->has_property && !found->has_property)) ||
            !is_in_run(self, self->sources.paths.items[i]))
            continue;
        found->has_main |= has_main;
        found->has_property |= unit->has_property;
    }
}

Translated linking_translate(Arena *arena, const Options *options, const Subject *subject,
                             Demand demand) {
    const Subject *file = subject->includer ? subject->includer : subject;
    Linker self = {arena,
                   subject,
                   file,
                   demand,
                   sources_of(arena, options, file),
                   .request = front_end_request(arena, options, subject, demand.atoms)};
    Translated *result = &self.result;
    result->is_linked = self.sources.paths.count > 0;
    self.is_cached = cache_is_on(options, subject, result->is_linked);
    if (!self.sources.paths.count) {
        result->failure = front_end_translate(arena, &self.request, self.is_cached,
                                              &result->encoded, &result->code);
        return *result;
    }
    self.request.kind = READ_UNIT;
    find_units(&self);
    if (result->awaited.paths.count)
        return *result;
    if (file->run)
        survey_run(&self);
    if (read_own_unit(&self) && (!result->code.unit || declare_for_atoms(&self)))
        link_builds(&self);
    return *result;
}
