/* The search for a run that hangs, on the exact Code. docs/refutation.md describes the method. */
#ifndef DWINDLE_C_SEARCH_SEARCH_H
#define DWINDLE_C_SEARCH_SEARCH_H

#include "base/budget.h"
#include "c/search/inner_waits.h"
#include "model/result.h"
#include "model/rules.h"

typedef struct {
    const Code *code;
    SignedOverflow overflow;
    int function;
    const CodeLoop *loop; /* of that function; NULL for its recursion */
    Ints entries;         /* the functions in which a run may start */
    /* The function is a static helper of those. What they get from unseen code before they call it
     * is data, like their own arguments. */
    bool is_helper;
    /* Each marks variables: those that may hold anything unless the run starts with the program,
     * and those that unseen code may write. The second is NULL if its results are inputs, too. */
    const bool *is_loose;
    const bool *is_disturbed;
    /* A cycle from the function's own entry is worth telling, if no way from its callers is found.
     */
    bool tells_own_cycle;
    bool follows_waits; /* a hang in a loop within it, which waits for a device, counts too */
    bool has_cyclic_lists;
    bool has_fair_retries;
    /* Runs from `entries` get the first amount of work, or the second if a run from the loop's head
     * or its function's entry is known to hang. */
    int64_t work;
    int64_t hopeful_work;
    bool needs_hope; /* without such a run, those from other functions get none */
} SearchRequest;

typedef struct {
    Result result; /* unknown, or with an execution and all that this depends on */
    int entry;
    InnerWait inner;    /* that the run hangs in; without a loop if it is the request's own */
    bool is_unfinished; /* there are leads left */
} SearchResult;

SearchResult search_hang(Arena *arena, Budget *budget, const SearchRequest *request);

#endif
