#include "cli/baseline.h"

#include "base/text.h"
#include "base/words.h"
#include "cli/roots.h"
#include "report/result.h"

#include <string.h>
#include <unistd.h>

Baseline baseline_new(Arena *arena, const char *path, const char *checkout) {
    const char *folder = root_folder_of(arena, path);
    if (checkout && !(folder && root_holds(checkout, folder)))
        folder = checkout;
    return (Baseline){.arena = arena, .folder = folder ? folder : "/"};
}

const char *baseline_name(const Baseline *self, const char *path) {
    const char *absolute = strcmp(path, "-") != 0 ? root_absolute(self->arena, path) : NULL;
    const char *name = absolute ? root_relative(self->arena, self->folder, absolute) : path;
    return utf8_repair(self->arena, name, (int)strlen(name));
}

static const char *family_key(Arena *arena, const char *file, const Identity *identity) {
    return arena_format(arena, "%s\n%s", file, identity_family(arena, identity));
}

static const Identity *identity_of(const KnownGoal *goal) {
    return &goal->entries.items[0].identity;
}

static KnownGoal *known_goal(Baseline *self, const BaselineEntry *entry) {
    Arena *arena = self->arena;
    const char *key = family_key(arena, entry->file, &entry->identity);
    KnownGoals *family = dictionary_get(&self->families, key, strlen(key));
    if (!family) {
        family = ARENA_NEW(arena, KnownGoals, 1);
        dictionary_put(arena, &self->families, key, strlen(key), family);
    }
    ARRAY_EACH (goal, *family)
        if (identity_of(*goal)->number == entry->identity.number &&
            identity_of(*goal)->traits[TRAIT_CODE] == entry->identity.traits[TRAIT_CODE])
            return *goal;
    KnownGoal *goal = ARENA_NEW(arena, KnownGoal, 1);
    ARRAY_PUSH(arena, family, goal);
    ARRAY_PUSH(arena, &self->goals, goal);
    return goal;
}

const char *baseline_load(Baseline *self, const char *path) {
    BaselineEntries entries = {0};
    const char *fault = baseline_file_read(self->arena, path, &entries);
    if (fault)
        return fault;
    ARRAY_EACH (entry, entries) {
        KnownGoal *goal = known_goal(self, entry);
        ARRAY_PUSH(self->arena, &goal->entries, *entry);
    }
    return NULL;
}

static const char *examined_key(Arena *arena, const char *file, const char *goal) {
    return arena_format(arena, "%s %s", goal, file);
}

/* The likest pairs are made first, and each recorded goal stands for one goal only. Goals that
 * will be proved take part, so that the entry of a mended loop does not pass to its neighbour. */
KnownGoals baseline_match(Baseline *self, Arena *arena, const char *path, GoalKind examined,
                          Identities goals) {
    const char *file = baseline_name(self, path);
    const char *key = examined_key(self->arena, file, goal_name(examined));
    dictionary_put(self->arena, &self->examined, key, strlen(key), self);
    KnownGoals matches = {0};
    KnownGoals *families = ARENA_NEW(arena, KnownGoals, goals.count);
    for (int i = 0; i < goals.count; i++) {
        key = family_key(arena, file, &goals.items[i]);
        const KnownGoals *family = dictionary_get(&self->families, key, strlen(key));
        families[i] = family ? *family : (KnownGoals){0};
        ARRAY_PUSH(arena, &matches, NULL);
    }
    Map taken = {0};
    for (int likeness = MOST_LIKENESS; likeness > 0; likeness--)
        for (int i = 0; i < goals.count; i++)
            ARRAY_EACH (known, families[i])
                if (!matches.items[i] && !map_get(&taken, (uintptr_t)*known) &&
                    identity_likeness(identity_of(*known), &goals.items[i]) == likeness) {
                    matches.items[i] = *known;
                    map_put(arena, &taken, (uintptr_t)*known, *known);
                }
    return matches;
}

static int gravity(Verdict verdict, ProblemKind kind) {
    if (kind == PROBLEM_WAITS)
        return verdict == VERDICT_REFUTED ? 2 : 1;
    return kind == PROBLEM_UNKNOWN ? 0 : 3;
}

bool known_goal_covers(const KnownGoal *self, Verdict verdict, ProblemKind kind) {
    ARRAY_EACH (entry, self->entries)
        if (kind == PROBLEM_UNKNOWN || (entry->verdict == verdict && entry->kind == kind) ||
            gravity(verdict, kind) < gravity(entry->verdict, entry->kind))
            return true;
    return false;
}

static bool is_gone(const Baseline *self, const BaselineEntry *entry) {
    const char *key = examined_key(self->arena, entry->file, entry->identity.goal);
    return dictionary_get(&self->examined, key, strlen(key)) ||
           access(arena_format(self->arena, "%s%s", self->folder, entry->file), F_OK) != 0;
}

static const char *gone_words(Arena *arena, const BaselineEntry *entry) {
    const Identity *identity = &entry->identity;
    Text words = {.arena = arena};
    text_format(&words, "in the baseline, but no longer found: %s", words_code(arena, entry->file));
    if (*identity->function)
        text_format(&words, ", in %s", words_code(arena, identity->function));
    if (*identity->text)
        text_format(&words, ", %s", words_code(arena, identity->text));
    if (identity->alike > 1)
        text_format(&words, ", number %d of %d", identity->number, identity->alike);
    text_format(&words, " (%s)", PROBLEM_NAMES[entry->kind]);
    return text_string(&words);
}

Strings baseline_leftovers(const Baseline *self) {
    Arena *arena = self->arena;
    Strings sentences = {0};
    int elsewhere = 0;
    ARRAY_EACH (goal, self->goals) {
        if ((*goal)->occurs)
            continue;
        if (is_gone(self, (*goal)->entries.items))
            ARRAY_PUSH(arena, &sentences, gone_words(arena, (*goal)->entries.items));
        else
            elsewhere++;
    }
    if (elsewhere)
        ARRAY_PUSH(arena, &sentences,
                   arena_format(arena, "the baseline has %d %s that this run did not come to",
                                elsewhere, elsewhere == 1 ? "goal" : "goals"));
    return sentences;
}
