#include "jobs/project_file.h"

#include "base/patterns.h"
#include "base/spelling.h"
#include "base/words.h"
#include "jobs/process.h"
#include "clang/file_stamp.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LARGEST_KILOBYTES = 256, MOST_FAULTS = 20, FARTHEST_SUGGESTION = 2 };

static const char FILE_NAME[] = ".dwindle.yaml";
static const char *const SECTIONS[] = {"version", "contracts", "facts", "accept"};
/* The first three are in the order of ClauseKind. */
static const char *const CONTRACT_KEYS[] = {"requires", "assigns", "ensures", "parameters"};

typedef struct {
    Arena *arena;
    const char *folder;
    ProjectFile file;
} Reader;

typedef ARRAY(const Tree) Trees;

static void fail(Reader *self, const Tree *tree, const char *message) {
    if (self->file.faults.count < MOST_FAULTS)
        ARRAY_PUSH(self->arena, &self->file.faults, (TreeFault){tree->position, message});
}

/* That the key's value, or the `part` of it, is not as `wanted` says. */
static void refuse(Reader *self, const Tree *key, const Tree *part, const char *wanted) {
    fail(self, part->kind == TREE_EMPTY ? key : part,
         arena_format(self->arena, "%s takes %s", words_code(self->arena, key->text), wanted));
}

static void refuse_key(Reader *self, const Tree *key, Strings known) {
    const char *nearest = known.items[spelling_nearest(key->text, known.items, known.count)];
    bool is_near = spelling_distance(key->text, nearest) <= FARTHEST_SUGGESTION;
    fail(self, key,
         arena_format(self->arena, "there is no key %s here%s", words_code(self->arena, key->text),
                      is_near ? arena_format(self->arena, "; did you mean `%s`?", nearest) : ""));
}

/* The key's value, or with `takes_list` its items. None after a fault. */
static Trees texts_of(Reader *self, const Tree *key, bool takes_list) {
    const Tree *value = key->value;
    Trees texts = value->kind == TREE_LIST && takes_list
                      ? (Trees){value->items.items, value->items.count, 0}
                      : (Trees){value, 1, 0};
    ARRAY_EACH (each, texts) {
        if (each->kind == TREE_TEXT && each->text[strspn(each->text, " \t\n")])
            continue;
        refuse(self, key, each,
               each->kind == TREE_MAP ? "no keys; put a text with `: ` in single quotes"
               : takes_list           ? "a value, or a list of values"
                                      : "one value");
        return (Trees){0};
    }
    return texts;
}

static bool is_name(const char *text, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (!isalnum((unsigned char)text[i]) && text[i] != '_' && text[i] != '$')
            return false;
    return length && !isdigit((unsigned char)*text);
}

/* The keys of a section, each of which has to be a name of C, or with `may_have_field` two. */
static Trees names_in(Reader *self, const Tree *section, bool may_have_field, const char *wanted) {
    const Tree *map = section->value;
    if (map->kind != TREE_MAP && map->kind != TREE_EMPTY)
        refuse(self, section, map, wanted);
    Trees keys = {map->items.items, map->kind == TREE_MAP ? map->items.count : 0, 0};
    ARRAY_EACH (key, keys) {
        const char *dot = may_have_field ? strchr(key->text, '.') : NULL;
        if (!is_name(key->text, dot ? (size_t)(dot - key->text) : strlen(key->text)) ||
            (dot && !is_name(dot + 1, strlen(dot + 1))))
            refuse(self, section, key,
                   arena_format(self->arena, "%s, not %s", wanted,
                                words_code(self->arena, key->text)));
    }
    return keys;
}

static void add_statements(Reader *self, const Tree *key, Statement statement) {
    Trees texts = texts_of(self, key, true);
    if (!texts.count && key->value->kind == TREE_LIST && !key->value->items.count)
        refuse(self, key, key->value,
               statement.kind == CLAUSE_ASSIGNS ? "a location, or `\\nothing`" : "a condition");
    ARRAY_EACH (text, texts) {
        statement.text = text->text;
        statement.place = (Place){.file = self->file.name, .line = text->position.line};
        ARRAY_PUSH(self->arena, &self->file.statements, statement);
    }
}

static Strings read_parameters(Reader *self, const Tree *key) {
    Strings names = {0};
    Trees texts = texts_of(self, key, true);
    ARRAY_EACH (text, texts) {
        if (!is_name(text->text, strlen(text->text)) || strings_find(names, text->text) >= 0 ||
            names.count == FIRST_OLD - FIRST_ARGUMENT) {
            refuse(self, key, text, "a list of at most 256 different names");
            break;
        }
        ARRAY_PUSH(self->arena, &names, text->text);
    }
    return names;
}

static void read_contract(Reader *self, const Tree *subject) {
    Strings known = {(const char **)CONTRACT_KEYS, sizeof CONTRACT_KEYS / sizeof *CONTRACT_KEYS, 0};
    if (subject->value->kind != TREE_MAP) {
        refuse(self, subject, subject->value, "the keys `requires`, `assigns` and `ensures`");
        return;
    }
    Statement statement = {.subject = subject->text};
    ARRAY_EACH (key, subject->value->items)
        if (!strcmp(key->text, "parameters"))
            statement.parameters = read_parameters(self, key);
    ARRAY_EACH (key, subject->value->items) {
        int index = strings_find(known, key->text);
        statement.kind = index < 0 ? CLAUSE_FACT : (ClauseKind)index;
        if (index < 0)
            refuse_key(self, key, known);
        else if (statement.kind != CLAUSE_FACT)
            add_statements(self, key, statement);
    }
}

static void read_acceptances(Reader *self, const Tree *section) {
    Trees keys = names_in(self, section, false, "names of functions as its keys");
    ARRAY_EACH (key, keys) {
        Trees reason = texts_of(self, key, false);
        if (reason.count)
            ARRAY_PUSH(self->arena, &self->file.acceptances,
                       (Acceptance){key->text, printable(self->arena, reason.items->text,
                                                         (int)strlen(reason.items->text))});
    }
}

/* Those that a workspace's editor settings may have, and some that are about a whole run. A new
 * flag is refused until it is named here, lest it say where to write. */
static bool is_allowed(const Option *option) {
    return option->origins & ORIGIN_EDITOR ||
           patterns_match("without cache fail-on baseline format explain compare-classes",
                          option->name);
}

static bool is_path(const Option *option) {
    return option->value_name &&
           (!strcmp(option->value_name, "DIR") || !strcmp(option->value_name, "FILE"));
}

static void read_option(Reader *self, const Tree *key, const Option *option) {
    Arena *arena = self->arena;
    ARRAY_EACH (known, self->file.settings) {
        if (known->option != option)
            continue;
        fail(self, key, arena_format(arena, "`%s` is given twice", option->name));
        return;
    }
    Trees values = texts_of(self, key, option->kind >= OPTION_LIST);
    ARRAY_EACH (value, values) {
        const char *text = is_path(option) && *value->text != '/'
                               ? arena_format(arena, "%s%s", self->folder, value->text)
                               : value->text;
        const char *fault =
            strchr(value->text, '\n')
                ? arena_format(arena, "`%s` takes a value on one line", option->name)
                : settings_add(arena, &self->file.settings, ORIGIN_FLAG, option->name, text);
        if (fault)
            fail(self, value, fault);
    }
}

static void refuse_setting(Reader *self, const Tree *key) {
    if (option_find(key->text, ORIGIN_FLAG) || option_find(key->text, ORIGIN_FILE)) {
        fail(self, key, settings_add(self->arena, &(Settings){0}, ORIGIN_EDITOR, key->text, ""));
        return;
    }
    Strings known = {0};
    for (size_t i = 0; i < sizeof SECTIONS / sizeof *SECTIONS; i++)
        ARRAY_PUSH(self->arena, &known, SECTIONS[i]);
    OptionTable table = option_table();
    ARRAY_EACH (option, table)
        if (is_allowed(option))
            ARRAY_PUSH(self->arena, &known, option->name);
    refuse_key(self, key, known);
}

static void read_key(Reader *self, const Tree *key) {
    const Option *option = option_find(key->text, ORIGIN_FLAG);
    if (option && is_allowed(option)) {
        read_option(self, key, option);
    } else if (!strcmp(key->text, "contracts")) {
        Trees subjects = names_in(self, key, true, "functions or `STRUCT.FIELD` as its keys");
        ARRAY_EACH (subject, subjects)
            read_contract(self, subject);
    } else if (!strcmp(key->text, "facts")) {
        Trees records = names_in(self, key, false, "tags or typedef names of structs as its keys");
        ARRAY_EACH (record, records)
            add_statements(self, record, (Statement){.kind = CLAUSE_FACT, .subject = record->text});
    } else if (!strcmp(key->text, "accept")) {
        read_acceptances(self, key);
    } else if (strcmp(key->text, "version") != 0) {
        refuse_setting(self, key);
    }
}

/* The keys of another version may mean anything. */
static void read_root(Reader *self, const Tree *root) {
    if (root->kind != TREE_MAP) {
        fail(self, root, "this is no list of `key: value` lines");
        return;
    }
    ARRAY_EACH (key, root->items) {
        if (strcmp(key->text, "version") != 0 || !strcmp(key->value->text, "1"))
            continue;
        refuse(self, key, key->value, "`1`: this release of Dwindle reads no other format");
        return;
    }
    ARRAY_EACH (key, root->items)
        read_key(self, key);
}

/* `folder` is "" or ends in a slash. */
static ProjectFile project_file_read(Arena *arena, const char *folder, const char *bytes,
                                     int length) {
    Reader self = {arena, folder, {.name = arena_format(arena, "%s%s", folder, FILE_NAME)}};
    TreeFault fault;
    Tree root = yaml_tree_read(arena, bytes, length, &fault);
    if (fault.message)
        ARRAY_PUSH(arena, &self.file.faults, fault);
    else if (root.kind != TREE_EMPTY)
        read_root(&self, &root);
    return self.file.faults.count
               ? (ProjectFile){.name = self.file.name, .faults = self.file.faults}
               : self.file;
}

/* Absolute, and with a slash at its end; NULL if there is none. */
static const char *real_folder(Arena *arena, const char *path) {
    char real[PATH_MAX];
    return realpath(path, real) ? arena_format(arena, "%s%s", real, real[1] ? "/" : "") : NULL;
}

static ProjectFile load(Arena *arena, const char *folder, FileRead file) {
    const char *here = real_folder(arena, ".");
    if (here && !strncmp(folder, here, strlen(here)))
        folder = folder[strlen(here)] == '-' ? folder : folder + strlen(here);
    Text text = {.arena = arena};
    bool is_regular = file_stamp_is_regular(file.stamp);
    int descriptor = is_regular ? open(file.path, O_RDONLY | O_NONBLOCK | O_CLOEXEC) : -1;
    bool is_read = descriptor >= 0 && read_fully(descriptor, LARGEST_KILOBYTES << 10, &text);
    int error = errno;
    if (descriptor >= 0)
        close(descriptor);
    ProjectFile self =
        project_file_read(arena, folder, text_string(&text), is_read ? text.length : 0);
    const char *fault =
        !is_regular ? "this is no regular file"
        : error == EFBIG
            ? arena_format(arena, "the file is larger than the limit of %d KB", LARGEST_KILOBYTES)
            : arena_format(arena, "cannot read the file: %s", strerror(error));
    if (!is_read)
        ARRAY_PUSH(arena, &self.faults, (TreeFault){{1, 1}, fault});
    self.path = file.path;
    return self;
}

ProjectFile project_file_for(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    const char *folder =
        real_folder(arena, arena_format(arena, "%.*s.", slash ? (int)(slash - path + 1) : 0, path));
    FilesRead tried = {0};
    ProjectFile self = {0};
    for (int end = folder ? (int)strlen(folder) : 0; end > 0 && !self.path; end--) {
        if (folder[end - 1] != '/')
            continue;
        const char *candidate = arena_format(arena, "%.*s%s", end, folder, FILE_NAME);
        ARRAY_PUSH(arena, &tried, (FileRead){candidate, file_stamp(arena, candidate)});
        if (*ARRAY_LAST(tried).stamp)
            self = load(arena, arena_string(arena, folder, (size_t)end), ARRAY_LAST(tried));
    }
    self.files = tried;
    return self;
}

bool project_file_has_changed(const ProjectFile *self) {
    Arena *arena = arena_new();
    bool has_changed = false;
    ARRAY_EACH (file, self->files)
        has_changed = has_changed || strcmp(file->stamp, file_stamp(arena, file->path)) != 0;
    arena_delete(arena);
    return has_changed;
}

void project_file_report(Arena *arena, const ProjectFile *self, Diagnostics *diagnostics) {
    ARRAY_EACH (fault, self->faults)
        diagnostics_add(arena, diagnostics, SEVERITY_ERROR, "project-file", (Span){0},
                        "in %s, line %d, column %d: %s", words_code(arena, self->name),
                        fault->position.line, fault->position.column, fault->message);
}

const char *project_file_acceptance(const ProjectFile *self, const char *function) {
    ARRAY_EACH (acceptance, self->acceptances)
        if (function && !strcmp(acceptance->function, function))
            return acceptance->reason;
    return NULL;
}
