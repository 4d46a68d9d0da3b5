/* No word of the command reaches clang unless it is known here or in flag_table.c. */
#include "clang/command.h"

#include "c/read/read.h"
#include "clang/flag_table.h"
#include "clang/paths.h"
#include "clang/toolchain.h"

#include <string.h>

typedef struct {
    Arena *arena;
    const Entry *entry;
    Circumstances circumstances;
    Toolchain toolchain;
    Strings words;
    int next;
    Translation result;

    const char *target;
    const char *standard;
    const char *prefix; /* of -iprefix */
    Strings passed_flags;
    Strings folder_flags;
    Strings folders;  /* in which a forced header is looked for */
    Strings forced;   /* pairs of -include or -imacros and a name */
    Strings compiled; /* the headers behind -include-pch */
    bool has_sysroot;
    /* Each is NULL, or the last flag that switched it on. */
    const char *wraps;
    const char *traps;
    const char *unsigned_bit_fields;
    const char *fast;
} Translator;

static bool begins(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static void doubt_flag(Translator *self, const char *flag, Feature feature, Sway sway) {
    ARRAY_PUSH(self->arena, &self->result.build.doubts,
               (BuildDoubt){{.kind = UNLESS_FLAG, .subject = flag}, feature, sway});
}

static void doubt_macros(Translator *self, const char *names) {
    ARRAY_PUSH(self->arena, &self->result.build.macros, (MacroDoubt){.names = names});
}

static void add(Translator *self, const char *flag) {
    ARRAY_PUSH(self->arena, &self->result.flags, flag);
}

static void add_type_flag(Translator *self, const char *flag) {
    add(self, flag);
    ARRAY_PUSH(self->arena, &self->result.type_flags, flag);
}

/* gcc's long names for short flags. */
static const char *short_form(Arena *arena, const char *word) {
    static const char *const names[][2] = {{"--define-macro", "-D"},
                                           {"--undefine-macro", "-U"},
                                           {"--include-directory", "-I"},
                                           {"--include-directory-after", "-idirafter"},
                                           {"--include", "-include"},
                                           {"--imacros", "-imacros"},
                                           {"--language", "-x"},
                                           {"--optimize", "-O"},
                                           {"--ansi", "-ansi"},
                                           {"--trigraphs", "-trigraphs"},
                                           {"--compile", "-c"},
                                           {"--no-standard-includes", "-nostdinc"},
                                           {"--std", "-std="},
                                           {"--specs", "-specs="},
                                           {"-specs", "-specs="},
                                           {"--sysroot", "--sysroot="},
                                           {"-target", "--target="},
                                           {"--target", "--target="}};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (!begins(word, names[i][0]))
            continue;
        const char *rest = word + strlen(names[i][0]);
        if (!*rest || *rest == '=')
            return arena_format(arena, "%s%s", names[i][1], *rest ? rest + 1 : "");
    }
    return word;
}

/* What is passed on to the preprocessor or to clang's inner compiler comes after all else. */
static Strings unwrapped(Arena *arena, Strings given, int first) {
    Strings words = {0};
    Strings inner = {0};
    for (int i = first; i < given.count; i++) {
        const char *word = given.items[i];
        if (patterns_match("-Xclang -Xpreprocessor", word) && i + 1 < given.count) {
            ARRAY_PUSH(arena, &inner, given.items[++i]);
        } else if (begins(word, "-Xclang=")) {
            ARRAY_PUSH(arena, &inner, word + strlen("-Xclang="));
        } else if (begins(word, "-Wp,")) {
            for (const char *at = word + strlen("-Wp"); *at++; at += strcspn(at, ","))
                ARRAY_PUSH(arena, &inner, arena_string(arena, at, strcspn(at, ",")));
        } else {
            ARRAY_PUSH(arena, &words, word);
        }
    }
    /* There, these two name their file themselves. */
    ARRAY_EACH (word, inner)
        ARRAY_PUSH(arena, &words, patterns_match("-MD -MMD", *word) ? "-MF" : *word);
    return words;
}

/* The operand, joined or in the next word, if `word` is the flag `name`. Otherwise NULL. */
static const char *operand_of(Translator *self, const char *word, const char *name) {
    if (!begins(word, name))
        return NULL;
    if (word[strlen(name)])
        return word + strlen(name);
    return self->next < self->words.count ? self->words.items[self->next++] : NULL;
}

static void add_folder(Translator *self, const char *flag, const char *folder) {
    if (begins(folder, "$SYSROOT"))
        folder = arena_format(self->arena, "=%s", folder + strlen("$SYSROOT"));
    if (*folder != '=')
        folder = path_from(self->arena, self->entry->directory, folder);
    ARRAY_PUSH(self->arena, &self->folder_flags, arena_format(self->arena, "%s%s", flag, folder));
    if (strstr(flag, "sysroot"))
        self->has_sysroot = true;
    else
        ARRAY_PUSH(self->arena, &self->folders, folder);
}

static bool take_folder(Translator *self, const char *word) {
    static const char *const flags[] = {"-I",         "-isystem",  "-iquote",
                                        "-idirafter", "-isysroot", "--sysroot="};
    const char *operand;
    if (patterns_match("-I- -isystem-after*", word))
        return false;
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++) {
        if ((operand = operand_of(self, word, flags[i]))) {
            add_folder(self, flags[i], operand);
            return true;
        }
    }
    if ((operand = operand_of(self, word, "-iprefix")))
        self->prefix = operand;
    else if (self->prefix && (operand = operand_of(self, word, "-iwithprefixbefore")))
        add_folder(self, "-I", arena_format(self->arena, "%s%s", self->prefix, operand));
    else if (self->prefix && (operand = operand_of(self, word, "-iwithprefix")))
        add_folder(self, "-idirafter", arena_format(self->arena, "%s%s", self->prefix, operand));
    return operand != NULL;
}

static bool take_preprocessor_flag(Translator *self, const char *word) {
    Arena *arena = self->arena;
    const char *operand;
    if ((operand = operand_of(self, word, "-D")) || (operand = operand_of(self, word, "-U"))) {
        /* Its checks only stop a program that has overrun a buffer, and hide which function is
         * called. */
        if (begins(operand, "_FORTIFY_SOURCE"))
            doubt_macros(self, "_FORTIFY_SOURCE");
        else if (*operand)
            ARRAY_PUSH(arena, &self->result.macro_flags,
                       arena_format(arena, "-%c%s", word[1], operand));
    } else if ((operand = operand_of(self, word, "-include-pch"))) {
        size_t suffix = patterns_match("*.[pg]ch", operand) ? strlen(".pch") : 0;
        ARRAY_PUSH(arena, &self->compiled, arena_string(arena, operand, strlen(operand) - suffix));
    } else if ((operand = operand_of(self, word, "-include")) ||
               (operand = operand_of(self, word, "-imacros"))) {
        ARRAY_PUSH(arena, &self->forced, begins(word, "-include") ? "-include" : "-imacros");
        ARRAY_PUSH(arena, &self->forced, operand);
    }
    return operand || take_folder(self, word);
}

static bool take_setting(Translator *self, const char *word) {
    static const char standards[] = "c[89][09] c1[1x78] c2[3xy] gnu[89][09] gnu1[1x78] gnu2[3xy] "
                                    "c9x gnu9x iso9899:199[09] iso9899:199409 iso9899:201[178]";
    const char *operand;
    if ((operand = operand_of(self, word, "--target="))) {
        self->target = operand;
    } else if ((operand = strcmp(word, "-ansi") ? operand_of(self, word, "-std=") : "c89")) {
        if (patterns_match(standards, operand))
            self->standard = operand;
        else if (!strstr(operand, "++"))
            doubt_flag(self, word, FEATURE_ANY, SWAY_ALL);
    } else if ((operand = operand_of(self, word, "-x"))) {
        if (!patterns_match("c c-header cpp-output none", operand))
            doubt_flag(self, arena_format(self->arena, "-x %s", operand), FEATURE_ANY, SWAY_ALL);
        self->toolchain.is_for_cpp = false;
    } else if ((operand = operand_of(self, word, "-arch"))) {
        ARRAY_PUSH(
            self->arena, &self->result.build.doubts,
            (BuildDoubt){.unless = {.kind = UNLESS_TARGET,
                                    .subject = arena_format(self->arena, "-arch %s", operand)}});
    }
    return operand != NULL;
}

static bool take_switch(Translator *self, const char *word) {
    if (patterns_match("-O -O[0-9sgz] -Ofast", word)) {
        self->fast = strcmp(word, "-Ofast") ? NULL : word;
        add(self, patterns_match("-O[4-9] -Ofast", word) ? "-O3" : word);
    } else if (patterns_match("-fwrapv -fno-strict-overflow", word)) {
        self->wraps = word;
        self->traps = NULL;
    } else if (patterns_match("-fno-wrapv -fstrict-overflow", word)) {
        self->wraps = NULL;
    } else if (patterns_match("-ftrapv -fno-trapv", word)) {
        self->traps = strcmp(word, "-ftrapv") ? NULL : word;
        self->wraps = self->traps ? NULL : self->wraps;
    } else if (patterns_match("-funsigned-bitfields -fno-signed-bitfields", word)) {
        self->unsigned_bit_fields = word;
    } else if (patterns_match("-fsigned-bitfields -fno-unsigned-bitfields", word)) {
        self->unsigned_bit_fields = NULL;
    } else if (begins(word, "-fsanitize=")) {
        doubt_macros(self, "__SANITIZE_* __has_feature");
    } else if (patterns_match("-fsanitize-trap* -fsanitize-undefined-trap* -fno-sanitize-recover*",
                              word)) {
        doubt_flag(self, word, FEATURE_ANY, SWAY_OVERFLOWS);
    } else {
        return false;
    }
    return true;
}

static void follow_rule(Translator *self, const char *word) {
    if (!strcmp(word, "-specs=") && self->next < self->words.count)
        word = arena_format(self->arena, "%s%s", word, self->words.items[self->next++]);
    const FlagRule *rule = flag_rule(word);
    if (rule->macros)
        doubt_macros(self, rule->macros);
    switch (rule->kind) {
    case FLAG_HARMLESS_PAIR:
        self->next++;
        break;
    case FLAG_TYPES:
    case FLAG_LANGUAGE:
    case FLAG_MACHINE:
    case FLAG_PROCESSOR:
        ARRAY_PUSH(self->arena, &self->passed_flags, word);
        break;
    case FLAG_FLOATS:
        doubt_flag(self, word, FEATURE_FLOATS, SWAY_ALL);
        break;
    case FLAG_RUNS:
        doubt_flag(self, word, FEATURE_ANY, SWAY_RUNS);
        break;
    case FLAG_UNKNOWN:
        doubt_flag(self, word, FEATURE_ANY, SWAY_ALL);
        break;
    case FLAG_HARMLESS:
    case FLAG_MACROS:
        break;
    }
}

/* A word that is no flag names an input, unless it is for a shell. */
static bool is_input(const char *word) {
    return !*word || (!strchr("-@", *word) && strchr(word, '.') && !strpbrk(word, "$`"));
}

static void take_words(Translator *self) {
    while (self->next < self->words.count) {
        const char *word = short_form(self->arena, self->words.items[self->next++]);
        if (!is_input(word) && !take_preprocessor_flag(self, word) && !take_setting(self, word) &&
            !take_switch(self, word))
            follow_rule(self, word);
    }
}

static bool clang_knows(const Translator *self, Strings flags) {
    if (!self->circumstances.asks_clang)
        return true;
    Strings all = {0};
    ARRAY_EXTEND(self->arena, &all, self->result.flags);
    ARRAY_EXTEND(self->arena, &all, flags);
    const char *target = patterns_find_last("--target=*", self->circumstances.own_flags);
    if (target)
        ARRAY_PUSH(self->arena, &all, target);
    return c_accepts_flags(self->arena, all);
}

/* The processor of this machine need not be the compiler's, and some values make clang print lists.
 */
static bool may_pass(const Translator *self, const char *flag) {
    return !patterns_match("*=native* *=help *[!-A-Za-z0-9_.+=]*", flag) &&
           !(self->toolchain.is_stand_in && flag_rule(flag)->kind >= FLAG_MACHINE);
}

static void refuse(Translator *self, const char *flag) {
    FlagKind kind = flag_rule(flag)->kind;
    if (kind == FLAG_PROCESSOR || patterns_match("-mmcu=* -mabi=call0 -mabi=windowed", flag))
        doubt_macros(self, PROCESSOR_MACROS);
    else
        doubt_flag(self, flag, FEATURE_ANY, SWAY_ALL);
}

/* If clang refuses them together, it gets as many as it accepts. */
static void add_accepted_flags(Translator *self) {
    Strings flags = {0};
    ARRAY_EACH (flag, self->passed_flags) {
        if (may_pass(self, *flag))
            ARRAY_PUSH(self->arena, &flags, *flag);
        else
            refuse(self, *flag);
    }
    bool knows_all = !flags.count || clang_knows(self, flags);
    /* An ABI is valid only with its architecture, so that has to come first. */
    for (int round = 0; round < 2; round++) {
        ARRAY_EACH (flag, flags) {
            if (begins(*flag, "-mabi=") != round)
                continue;
            FlagKind kind = flag_rule(*flag)->kind;
            if (!knows_all && !clang_knows(self, (Strings){flag, 1, 0}))
                refuse(self, *flag);
            else if (kind == FLAG_TYPES || kind == FLAG_MACHINE)
                add_type_flag(self, *flag);
            else
                add(self, *flag);
        }
    }
}

static void add_target(Translator *self) {
    Toolchain *toolchain = &self->toolchain;
    if (self->target) {
        toolchain->target = self->target;
        toolchain->is_target_unknown = toolchain->family == FAMILY_UNKNOWN;
    }
    /* Microchip's compiler is one for ARM too. */
    if (patterns_find_last("-mprocessor=*", self->words) &&
        !patterns_find_last("-mprocessor=32M[XZKM]*", self->words))
        toolchain->is_target_unknown = true;
    /* Its `double` may have 32 bits. */
    if (!strcmp(toolchain->prefix, "xc32"))
        doubt_flag(self, toolchain->name, FEATURE_FLOATS, SWAY_ALL);
    if (toolchain->target)
        add_type_flag(self, arena_format(self->arena, "--target=%s", toolchain->target));
    if (toolchain->is_target_unknown &&
        !patterns_find_last("--target=*", self->circumstances.own_flags))
        ARRAY_PUSH(self->arena, &self->result.build.doubts,
                   (BuildDoubt){.unless = {.kind = UNLESS_TARGET, .subject = toolchain->name}});
    bool has_long_enums =
        patterns_find_last("-mabi=aapcs-linux -mabi=apcs-gnu -mabi=atpcs", self->words);
    ARRAY_EACH (flag, toolchain->flags)
        if (strcmp(*flag, "-fshort-enums") != 0 || !has_long_enums)
            add(self, *flag);
}

/* gcc makes the fast types no narrower than `int` on bare metal, except on AVR. On Linux it makes
 * two of them as wide as a pointer, which only its own <stdint.h> needs to be told. */
static void add_fast_types(Translator *self) {
    const Toolchain *toolchain = &self->toolchain;
    const char *target = toolchain->target ? toolchain->target : "linux";
    bool is_bare = toolchain->is_bare_metal;
    if (is_bare ? !strcmp(target, "avr")
                : toolchain->family == FAMILY_CLANG || !strstr(target, "linux") ||
                      !patterns_find_last("-ffreestanding -fno-hosted", self->words))
        return;
    self->result.build.has_fast_types = !patterns_find_last("-nostdinc", self->words);
    Arena *arena = self->arena;
    const char *type = is_bare ? "int" : "long";
    const char *maximum = is_bare ? "__INT_MAX__" : "__LONG_MAX__";
    for (int bits = is_bare ? 8 : 16, last = 2 * bits; bits <= last; bits *= 2) {
        add(self, arena_format(arena, "-D__INT_FAST%d_TYPE__=%s", bits, type));
        add(self, arena_format(arena, "-D__UINT_FAST%d_TYPE__=unsigned %s", bits, type));
        add(self, arena_format(arena, "-D__INT_FAST%d_MAX__=%s", bits, maximum));
        add(self, arena_format(arena, "-D__UINT_FAST%d_MAX__=(%s*2U+1U)", bits, maximum));
    }
}

/* It is looked for where the compiler runs, and then like any header in quotes. */
static const char *forced_header(const Translator *self, const char *name) {
    const char *path = path_from(self->arena, self->entry->directory, name);
    for (int i = 0; i < self->folders.count && !path_exists(path); i++)
        path = path_from(self->arena, self->folders.items[i], name);
    return path_exists(path) ? path : name;
}

/* Through -Xclang, since the driver would prefer a precompiled header that lies beside it. */
static void force(Translator *self, const char *flag, const char *name) {
    const char *words[] = {"-Xclang", flag, "-Xclang", forced_header(self, name)};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        add(self, words[i]);
}

static void add_preprocessor_flags(Translator *self) {
    ARRAY_EXTEND(self->arena, &self->result.flags, self->result.macro_flags);
    ARRAY_EXTEND(self->arena, &self->result.flags, self->folder_flags);
    if (self->toolchain.is_bare_metal && !self->has_sysroot) {
        add(self, "-nostdlibinc");
        if (self->toolchain.headers && !patterns_find_last("-nostdinc", self->words))
            add(self, arena_format(self->arena, "-idirafter%s", self->toolchain.headers));
    }
    ARRAY_EACH (header, self->compiled) {
        bool is_forced = false;
        ARRAY_EACH (word, self->forced)
            is_forced |= !strcmp(path_name(*word), path_name(*header));
        if (!is_forced)
            force(self, "-include", *header);
    }
    for (int i = 0; i < self->forced.count; i += 2)
        force(self, self->forced.items[i], self->forced.items[i + 1]);
}

static void add_switches(Translator *self) {
    enum { C11 = 201112, C23 = 202311 };
    if (self->wraps)
        add_type_flag(self, "-fwrapv");
    if (self->traps)
        doubt_flag(self, self->traps, FEATURE_ANY, SWAY_OVERFLOWS);
    if (self->unsigned_bit_fields && self->toolchain.family != FAMILY_CLANG)
        doubt_flag(self, self->unsigned_bit_fields, FEATURE_SIGNED_BIT_FIELDS, SWAY_ALL);
    toolchain_doubt_arithmetic(self->arena, self->toolchain.family, &self->result.build);
    if (self->fast) {
        doubt_flag(self, self->fast, FEATURE_FLOATS, SWAY_ALL);
        doubt_macros(self, flag_rule("-ffast-math")->macros);
    }
    if (self->toolchain.is_for_cpp)
        doubt_flag(self, self->toolchain.name, FEATURE_ANY, SWAY_ALL);
    if (self->standard)
        add(self, arena_format(self->arena, "-std=%s", self->standard));
    else
        ARRAY_PUSH(self->arena, &self->result.build.macros,
                   (MacroDoubt){"__STDC_VERSION__", MACRO_IN_RANGE, C11, C23});
}

/* What the command leaves open was chosen when the compiler was built. */
static void doubt_defaults(Translator *self) {
    const Toolchain *toolchain = &self->toolchain;
    Strings flags = self->passed_flags;
    toolchain_doubt_identity(self->arena, toolchain->family, &self->result.build);
    if (!patterns_find_last("-f*pic -f*PIC -f*pie -f*PIE", flags))
        doubt_macros(self, "__PIC__ __pic__ __PIE__ __pie__");
    if (!patterns_find_last("-fno-stack-protector", self->words))
        doubt_macros(self, "__SSP* __CET__");
    if (toolchain->family != FAMILY_CLANG && toolchain->target &&
        !begins(toolchain->target, "x86_64") &&
        !patterns_find_last("-march=* -mcpu=* -mmcu=*", flags))
        doubt_macros(self, PROCESSOR_MACROS);
    if (toolchain->family != FAMILY_CLANG)
        doubt_macros(self, "__ARM_SIZEOF_* __NO_INLINE__ __EXCEPTIONS");
    toolchain_doubt_macros(self->arena, toolchain, &self->result.build);
}

Translation command_translate(Arena *arena, const Entry *entry, Circumstances circumstances) {
    Strings words = entry_words(arena, entry);
    Translator self = {.arena = arena,
                       .entry = entry,
                       .circumstances = circumstances,
                       .toolchain = toolchain_of(arena, entry->directory, words)};
    for (int i = 0; i < self.toolchain.position; i++)
        if (patterns_match("CPATH=* C_INCLUDE_PATH=* CCC_OVERRIDE_OPTIONS=*", words.items[i]))
            doubt_flag(&self, words.items[i], FEATURE_ANY, SWAY_ALL);
    self.words = unwrapped(arena, words, self.toolchain.position + 1);
    take_words(&self);
    add_target(&self);
    add_accepted_flags(&self);
    add_fast_types(&self);
    add_switches(&self);
    if (!circumstances.is_preprocessed) {
        add_preprocessor_flags(&self);
        doubt_defaults(&self);
    }
    return self.result;
}
