/* A function of the one class that the options name, or the verdict that there is none. */
#ifndef DWINDLE_PROVE_LOOP_CLASS_H
#define DWINDLE_PROVE_LOOP_CLASS_H

#include "prove/loop_search.h"

Result prove_loop_in_class(const Ranker *ranker, const Loop *loop);

#endif
