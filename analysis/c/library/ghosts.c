/* What summaries say of streams. In a proof each of these functions works on ghost variables, as
 * c/abstract/lower_streams.c defines it, and speaks of the stream or descriptor that the user's
 * file has passed. The bodies here serve a run in which a summary has taken over. */
#include "c/library/models.h"

static int ghost_has_lost_sources;

/* The rules decide the result: see c/abstract/lower_streams.c. */
int __model_input_is_finite(void) {
    return 0;
}

int __model_has_lost_sources(void) {
    return ghost_has_lost_sources;
}

int __ghost_has_more(void) {
    return 1;
}

/* The run cannot tell any more whether it reads for ever. */
void __ghost_take(int has_taken) {
    ghost_has_lost_sources = 1;
    if (__model_input_is_finite() && has_taken)
        __dwindle_give_up();
}

void __ghost_give_back(int has_given) {
    ghost_has_lost_sources = 1;
}

void __ghost_move(int may_go_back) {
    ghost_has_lost_sources = 1;
}

void __ghost_close(int frees_descriptor) {
    ghost_has_lost_sources = 1;
}

void __ghost_stop(int has_stopped) {
}

int __ghost_stop_reason(void) {
    return STOP_UNKNOWN;
}

int __ghost_matches_anything(const char *format) {
    return 0;
}
