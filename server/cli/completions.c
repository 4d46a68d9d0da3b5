#include "cli/completions.h"

#include "model/options.h"

#include <string.h>

#define COMMANDS "prove check lsp help"

typedef ARRAY(const Option *) Flags;

static Flags all_flags(Arena *arena) {
    Flags flags = {0};
    OptionTable table = option_table();
    ARRAY_EACH (option, table)
        if (option->origins & ORIGIN_FLAG)
            ARRAY_PUSH(arena, &flags, option);
    return flags;
}

static bool takes(const Option *option, const char *value_name) {
    return option->value_name && strcmp(option->value_name, value_name) == 0;
}

/* The values worth offering, with spaces between them. */
static const char *values(Arena *arena, const Option *option) {
    Text text = {.arena = arena};
    for (int i = 0; option->choices && option->choices[i]; i++)
        text_format(&text, "%s%s", i ? " " : "", option->choices[i]);
    for (int i = 0; option->names && option->names[i]; i++)
        text_format(&text, "%s%s", i ? " " : "", option->names[i]);
    return text_string(&text);
}

/* The first clause of the help, without the characters that a shell would need quoted. */
static const char *description(Arena *arena, const Option *option) {
    Text text = {.arena = arena};
    for (const char *at = option->help; *at && !(strchr(".;:", *at) && at[1] <= ' '); at++)
        if (!strchr("`'[]", *at))
            text_add_bytes(&text, at, 1);
    return text_string(&text);
}

void completions_bash(Text *text) {
    Flags flags = all_flags(text->arena);
    text_add(text, "_dwindle() {\n"
                   "    local word=$2 before=$3 offers=\n"
                   "    [[ $word == = ]] && word=\n"
                   "    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}\n"
                   "    case $before in\n");
    Text names = {.arena = text->arena};
    ARRAY_EACH (flag, flags) {
        const Option *option = *flag;
        text_format(&names, " --%s", option->name);
        if (option->kind == OPTION_SWITCH)
            text_format(&names, " --no-%s", option->name);
        else if (*values(text->arena, option))
            text_format(text, "    --%s) offers='%s' ;;\n", option->name,
                        values(text->arena, option));
    }
    text_format(text,
                "    *)\n"
                "        if [[ $word == -* ]]; then\n"
                "            offers='--help --version%s'\n"
                "        elif ((COMP_CWORD == 1)); then\n"
                "            offers='" COMMANDS "'\n"
                "        fi\n"
                "        ;;\n"
                "    esac\n"
                "    mapfile -t COMPREPLY < <(compgen -W \"$offers\" -- \"$word\")\n"
                "}\n"
                "complete -o default -F _dwindle dwindle\n",
                text_string(&names));
}

static const char *zsh_argument(Arena *arena, const Option *option) {
    if (option->kind == OPTION_SWITCH)
        return "";
    if (*values(arena, option))
        return arena_format(arena, ":%s:(%s)", option->name, values(arena, option));
    const char *action = takes(option, "FILE") ? "_files" : " ";
    return arena_format(arena, ":%s:%s", option->name, takes(option, "DIR") ? "_files -/" : action);
}

void completions_zsh(Text *text) {
    Arena *arena = text->arena;
    Flags flags = all_flags(arena);
    text_add(text, "#compdef dwindle\n_arguments -S \\\n");
    ARRAY_EACH (flag, flags) {
        const Option *option = *flag;
        bool is_switch = option->kind == OPTION_SWITCH;
        const char *repeats = option->kind == OPTION_LIST ? "*" : "";
        const char *rest =
            arena_format(arena, "[%s]%s", description(arena, option), zsh_argument(arena, option));
        text_format(text, "    '%s--%s%s%s' \\\n", repeats, option->name, is_switch ? "" : "=",
                    rest);
        if (is_switch)
            text_format(text, "    '--no-%s' \\\n", option->name);
        if (option->letter)
            text_format(text, "    '%s-%c%s%s' \\\n", repeats, option->letter, is_switch ? "" : "+",
                        rest);
    }
    text_add(text, "    '--help' '--version' '1:command:(" COMMANDS ")' '*:file:_files'\n");
}

void completions_fish(Text *text) {
    Arena *arena = text->arena;
    Flags flags = all_flags(arena);
    text_add(text, "complete -c dwindle -n __fish_use_subcommand -f -a '" COMMANDS "'\n"
                   "complete -c dwindle -s h -l help\n"
                   "complete -c dwindle -l version\n");
    ARRAY_EACH (flag, flags) {
        const Option *option = *flag;
        text_format(text, "complete -c dwindle -l %s", option->name);
        if (option->letter)
            text_format(text, " -s %c", option->letter);
        if (takes(option, "FILE") || takes(option, "DIR"))
            text_add(text, " -r");
        else if (option->kind != OPTION_SWITCH)
            text_format(text, " -x -a '%s'", values(arena, option));
        text_format(text, " -d '%s'\n", description(arena, option));
        if (option->kind == OPTION_SWITCH)
            text_format(text, "complete -c dwindle -l no-%s\n", option->name);
    }
}
