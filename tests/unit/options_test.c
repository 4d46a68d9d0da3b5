#include "model/options.h"
#include "support/expect.h"

static Arena *arena;

static Settings one(Origin origin, const char *name, const char *value) {
    Settings settings = {0};
    EXPECT(!settings_add(arena, &settings, origin, name, value));
    return settings;
}

static Options flag(const char *name, const char *value) {
    return options_resolve(arena, (Settings){0}, (Settings){0}, one(ORIGIN_FLAG, name, value));
}

static bool is_refused(Origin origin, const char *name, const char *value) {
    Settings settings = {0};
    return settings_add(arena, &settings, origin, name, value) && !settings.count;
}

static void test_table(void) {
    OptionTable table = option_table();
    ARRAY_EACH (option, table) {
        Origin origin = option->origins & ORIGIN_FLAG ? ORIGIN_FLAG : ORIGIN_FILE;
        EXPECT(option_find(option->name, origin) == option);
        EXPECT(!option->initial || !is_refused(origin, option->name, option->initial));
    }
    Options options = options_default();
    EXPECT(options.max_depth == 9 && options.timeout == 30 && options.memory == 2048);
    EXPECT(options.ptime_cases && options.integer_hull && options.consolidate);
    EXPECT(!options.octagon_closure && !options.generators &&
           options.rules.overflow == SIGNED_MACHINE);
}

static void test_values(void) {
    EXPECT(flag("timeout", "0.25").timeout == 0.25);
    EXPECT(flag("maxDepth", "3").max_depth == 3);
    EXPECT(flag("domain", "Q").domain == DOMAIN_RATIONALS);
    EXPECT(flag("signed", "wrap").rules.overflow == SIGNED_WRAPS);
    EXPECT(flag("generators", "").generators && flag("generators", "true").generators);
    EXPECT(!flag("no-consolidate", "").consolidate && !flag("consolidate", "no").consolidate);
    EXPECT(flag("without", "acceleration,invariants").without[METHOD_INVARIANTS]);
    EXPECT(flag("format", "termcomp").format == FORMAT_TERMCOMP);

    Options classic = flag("algorithm", "Nested MΦRF(Q)");
    EXPECT(classic.algorithm == ALGORITHM_NESTED && classic.domain == DOMAIN_RATIONALS);
    EXPECT(flag("algorithm", "lexlinrf(z)").algorithm == ALGORITHM_LEX);
    EXPECT(flag("algorithm", "MPhiRF(Z)").algorithm == ALGORITHM_MULTIPHASE);

    const char *const numbers[] = {"", ".", "-1", "1e3", "nan", "1.2.3", "3s", "99999999999"};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        EXPECT(is_refused(ORIGIN_FLAG, "timeout", numbers[i]));
    EXPECT(is_refused(ORIGIN_FLAG, "memory", "1.5"));
    EXPECT(is_refused(ORIGIN_FLAG, "algorithm", "LinRF(R)"));
    EXPECT(is_refused(ORIGIN_FLAG, "without", "invariants,"));
    EXPECT(is_refused(ORIGIN_FLAG, "without", "invariants,guards"));
    EXPECT(is_refused(ORIGIN_FILE, "without", "invariants"));
    EXPECT(is_refused(ORIGIN_EDITOR, "without", "invariants"));
    EXPECT(is_refused(ORIGIN_FLAG, "no-consolidate", "off"));
    EXPECT(is_refused(ORIGIN_FILE, "certificate", "folder"));
    EXPECT(is_refused(ORIGIN_EDITOR, "expect", "proved"));
}

static void test_precedence(void) {
    Settings none = {0};
    Settings editor = one(ORIGIN_EDITOR, "max-depth", "1");
    Settings file = one(ORIGIN_FILE, "max-depth", "2");
    Settings flags = one(ORIGIN_FLAG, "max-depth", "3");
    EXPECT(options_resolve(arena, editor, none, none).max_depth == 1);
    EXPECT(options_resolve(arena, editor, file, none).max_depth == 2);
    EXPECT(options_resolve(arena, editor, file, flags).max_depth == 3);

    Options mixed = options_resolve(arena, none, one(ORIGIN_FILE, "algorithm", "LinRF(Q)"),
                                    one(ORIGIN_FLAG, "domain", "z"));
    EXPECT(mixed.algorithm == ALGORITHM_LINEAR && mixed.domain == DOMAIN_INTEGERS);
}

int main(void) {
    arena = arena_new();
    test_table();
    test_values();
    test_precedence();
    arena_delete(arena);
    return expect_summary();
}
