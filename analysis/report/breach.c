#include "report/breach.h"

#include "base/words.h"

void breaches_report(Arena *arena, Breaches breaches, Diagnostics *diagnostics) {
    static const char *const actors[] = {[CLAUSE_REQUIRES] = "this call",
                                         [CLAUSE_ASSIGNS] = "this",
                                         [CLAUSE_ENSURES] = "this return",
                                         [CLAUSE_FACT] = "this"};
    ARRAY_EACH (breach, breaches) {
        ClauseKind kind = breach->clause->kind;
        const char *actor =
            place_is_set(breach->place)
                ? actors[kind]
                : arena_format(arena, "the first value of %s", words_code(arena, breach->culprit));
        const char *clause =
            kind == CLAUSE_ASSIGNS ? "the `assigns`" : words_code(arena, breach->clause->text);
        const char *deed =
            breach->is_unmet
                ? breach->is_certain ? "this call may leave no value that meets"
                                     : "this call was not shown to leave a value that meets"
                : arena_format(arena, "%s %s", actor,
                               breach->is_certain ? "can break" : "was not shown to keep");
        diagnostics_add(arena, diagnostics, breach->is_certain ? SEVERITY_WARNING : SEVERITY_NOTE,
                        breach->is_certain ? "broken-contract" : "unproved-contract",
                        breach->place.span, "%s %s of %s, so no tick rests on that", deed, clause,
                        words_code(arena, breach->subject));
    }
}
