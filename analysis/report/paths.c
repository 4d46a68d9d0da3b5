/* What happens on one path of a loop file, in words. */
#include "base/text.h"
#include "report/explanation.h"

static const char *bound_words(Arena *arena, const Source *source, const Duty *duty) {
    Strings bounds = {0};
    ARRAY_EACH (span, duty->bounds)
        ARRAY_PUSH(arena, &bounds, words_excerpt(arena, source, *span));
    if (bounds.count)
        return arena_format(arena, ", and %s %s it at least 0", words_list(arena, bounds),
                            bounds.count == 1 ? "keeps" : "keep");
    return duty->is_bounded ? ", and is at least 0" : ", and may be negative";
}

const char *role_words(Arena *arena, const Source *source, const Result *result,
                       const PathRole *role) {
    if (!role->duties.count)
        return "it has no step";
    const Ranking *ranking = result->ranking;
    bool is_phased = ranking->kind == RANKING_MULTIPHASE || ranking->kind == RANKING_NESTED;
    Text text = {.arena = arena};
    ARRAY_EACH (duty, role->duties) {
        if (duty > role->duties.items)
            text_add(&text, is_phased                       ? "; once it is, "
                            : duty[-1].falls == FALLS_NEVER ? "; "
                                                            : "; on the others, ");
        const char *component =
            affine_string(arena, ranking->components.items[duty->component], result->loop->names);
        if (ranking->components.count > 1)
            text_format(&text, "component %d, %s,", duty->component + 1,
                        words_code(arena, component));
        else
            text_add(&text, words_code(arena, component));
        if (duty->falls == FALLS_NEVER)
            text_add(&text, " does not rise");
        else
            text_format(&text, " falls%s%s", duty->falls == FALLS_ALWAYS ? "" : " on some steps",
                        bound_words(arena, source, duty));
    }
    return text_string(&text);
}

static bool falls(const Movement *self) {
    return self->has_greatest && num_sign(self->greatest) < 0;
}

static bool rises(const Movement *self) {
    return self->has_least && num_sign(self->least) > 0;
}

/* For a variable that moves one way by at least `least`, and by at most `*most` if that is set. */
static const char *one_way(Arena *arena, const char *verb, Num least, const Num *most) {
    const char *amount = num_string(arena, least);
    if (!most)
        return arena_format(arena, "%s by %s or more", verb, amount);
    if (num_equal(least, *most))
        return arena_format(arena, "%s by %s", verb, amount);
    return arena_format(arena, "%s by %s to %s", verb, amount, num_string(arena, *most));
}

static const char *range_words(Arena *arena, const Movement *self) {
    if (falls(self)) {
        Num most = num_negate(self->least);
        return one_way(arena, "falls", num_negate(self->greatest), self->has_least ? &most : NULL);
    }
    if (rises(self))
        return one_way(arena, "rises", self->least, self->has_greatest ? &self->greatest : NULL);
    bool never_rises = self->has_greatest && num_is_zero(self->greatest);
    bool never_falls = self->has_least && num_is_zero(self->least);
    if (never_rises || never_falls)
        return !never_falls ? "never rises" : never_rises ? "stays" : "never falls";
    return "may rise or fall";
}

/* A missing bound is named where it may be all that keeps the variable from ranking the paths. */
static const char *missing_bound(const RankingObstacle *obstacle, const Movement *self,
                                 int column) {
    bool falls_somewhere = false;
    bool rises_somewhere = false;
    ARRAY_EACH (row, obstacle->paths) {
        falls_somewhere |= falls(&row->movements[column]);
        rises_somewhere |= rises(&row->movements[column]);
    }
    if (falls_somewhere == rises_somewhere)
        return "";
    if (falls_somewhere)
        return self->lacks_floor && self->has_greatest ? ", no lower bound" : "";
    return self->lacks_ceiling && self->has_least ? ", no upper bound" : "";
}

const char *movement_words(Arena *arena, const Result *result, const ObstaclePath *row,
                           int column) {
    const RankingObstacle *obstacle = result->explanation.obstacle;
    const Loop *loop = result->loop;
    const Movement *movement = &row->movements[column];
    int variable = obstacle->variables.items[column];
    Text text = {.arena = arena};
    text_add(&text, range_words(arena, movement));
    bool is_fixed = movement->has_least && movement->has_greatest &&
                    num_equal(movement->least, movement->greatest);
    text_add(&text, missing_bound(obstacle, movement, column));
    if (movement->next && !is_fixed)
        text_format(
            &text, " (%s)",
            words_code(arena,
                       arena_format(arena, "%s = %s", loop->names[loop->variable_count + variable],
                                    affine_string(arena, *movement->next, loop->names))));
    return text_string(&text);
}
