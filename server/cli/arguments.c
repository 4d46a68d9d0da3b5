#include "cli/arguments.h"

#include "base/spelling.h"
#include "base/words.h"
#include "jobs/subject.h"

#include <string.h>

enum { FARTHEST_SUGGESTION = 2 };

typedef struct {
    Arena *arena;
    char *const *next;
    char *const *end;
    Arguments *result;
} Parser;

static const char *suggestion(Arena *arena, const char *word, const char *prefix,
                              const char *const *names, int count) {
    const char *nearest = names[spelling_nearest(word, names, count)];
    if (spelling_distance(word, nearest) > FARTHEST_SUGGESTION)
        return "";
    return arena_format(arena, "; did you mean `%s%s`?", prefix, nearest);
}

static const char *unknown_flag(Arena *arena, const char *word, const char *name) {
    Strings names = {0};
    OptionTable table = option_table();
    ARRAY_EACH (option, table)
        if (option->origins & ORIGIN_FLAG)
            ARRAY_PUSH(arena, &names, option->name);
    return arena_format(arena, "there is no option %s%s", words_code(arena, word),
                        suggestion(arena, name, "--", names.items, names.count));
}

/* `attached` is the value in `--name=value` or `-Ivalue`, or NULL. */
static const char *take_value(Parser *self, const Option *option, const char *attached) {
    const char *value = attached ? attached : "";
    if (!attached && option->kind != OPTION_SWITCH && self->next < self->end)
        value = *self->next++;
    return settings_add(self->arena, &self->result->flags, ORIGIN_FLAG, option->name, value);
}

static const char *take_long_flag(Parser *self, const char *word) {
    const char *equals = strchr(word, '=');
    const char *name = arena_string(self->arena, word + 2, strcspn(word + 2, "="));
    const Option *option = option_find(name, ORIGIN_FLAG);
    if (option)
        return take_value(self, option, equals ? equals + 1 : NULL);
    const char *fault =
        settings_add(self->arena, &self->result->flags, ORIGIN_FLAG, name, equals ? word : "");
    return !fault || option_find(name, ORIGIN_FILE) ? fault : unknown_flag(self->arena, word, name);
}

static const char *take_short_flag(Parser *self, const char *word) {
    const Option *system = option_find("isystem", ORIGIN_FLAG); /* spelt as compilers have it */
    size_t end = 1 + strlen(system->name);
    if (!strncmp(word + 1, system->name, end - 1))
        return take_value(self, system, word[end] ? word + end : NULL);
    OptionTable table = option_table();
    ARRAY_EACH (option, table)
        if (option->letter == word[1] && (option->kind != OPTION_SWITCH || !word[2]))
            return take_value(self, option, word[2] ? word + 2 : NULL);
    return unknown_flag(self->arena, word, word + 1);
}

static const char *take_command(Arena *arena, const char *word, Command *command) {
    static const char *const names[] = {[COMMAND_PROVE] = "prove",
                                        [COMMAND_CHECK] = "check",
                                        [COMMAND_LSP] = "lsp",
                                        [COMMAND_HELP] = "help",
                                        [COMMAND_VERSION] = "version"};
    const int count = sizeof names / sizeof *names;
    *command = (Command)spelling_nearest(word, names, count);
    if (strcmp(names[*command], word) == 0)
        return NULL;
    const char *hint = suggestion(arena, word, "", names, count);
    if (file_kind_by_name(word) != FILE_OTHER)
        hint = arena_format(arena, "; did you mean %s?",
                            words_code(arena, arena_format(arena, "dwindle prove %s", word)));
    return arena_format(arena, "there is no command %s%s", words_code(arena, word), hint);
}

static const char *find_conflict(Arena *arena, const Arguments *self) {
    if (self->command == COMMAND_LSP && (self->flags.count || self->files.count))
        return "`lsp` takes no files or options; the editor's settings give them";
    if (self->command != COMMAND_PROVE && self->command != COMMAND_CHECK)
        return NULL;
    Options options = options_resolve(arena, (Settings){0}, (Settings){0}, self->flags);
    if (!self->files.count && !options.build_dir)
        return "name a file or a folder, or `-` for standard input";
    if (options.link == SWITCH_ON && strings_find(self->files, "-") >= 0)
        return "`--link` needs files; it cannot link standard input";
    int properties = 0;
    ARRAY_EACH (flag, self->flags)
        properties +=
            strcmp(flag->option->name, "ltl") == 0 || strcmp(flag->option->name, "property") == 0;
    if (properties > 1)
        return "only one `--ltl` or `--property` can be given";
    if (properties && options.goal != GOALS_AUTO && options.goal != GOALS_LTL)
        return "a property needs `--goal ltl`, or no `--goal`";
    if (self->command == COMMAND_CHECK && options.format > FORMAT_SARIF)
        return "the formats of `check` are `text`, `json` and `sarif`";
    if (self->command == COMMAND_CHECK && (options.baseline || options.write_baseline))
        return "a baseline holds verdicts, so it needs `prove`";
    return NULL;
}

const char *arguments_parse(Arena *arena, int count, char *const *words, Arguments *result) {
    Parser parser = {.arena = arena, .next = words, .end = words + count, .result = result};
    bool has_command = false;
    bool has_flags = true; /* until `--` */
    while (parser.next < parser.end) {
        const char *word = *parser.next++;
        const char *fault = NULL;
        if (!has_flags || word[0] != '-' || !word[1]) {
            if (has_command)
                ARRAY_PUSH(arena, &result->files, word);
            else
                fault = take_command(arena, word, &result->command);
            has_command = true;
        } else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
            *result = (Arguments){.command = COMMAND_HELP};
            return NULL;
        } else if (strcmp(word, "--version") == 0) {
            *result = (Arguments){.command = COMMAND_VERSION};
            return NULL;
        } else if (strcmp(word, "--") == 0) {
            has_flags = false;
        } else if (strcmp(word, "--stdio") != 0 || result->command != COMMAND_LSP) {
            fault = word[1] == '-' ? take_long_flag(&parser, word) : take_short_flag(&parser, word);
        }
        if (fault)
            return fault;
    }
    return has_command ? find_conflict(arena, result) : "give a command: `prove`, `check` or `lsp`";
}
