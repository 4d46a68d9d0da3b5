/* What a goal is known by from one version of its file to the next. It comes from the tokens of the
 * text alone, so places, spacing, comments and the prover play no part. Baselines store it: any
 * change to how it is computed needs a new version of their format. */
#ifndef DWINDLE_CLI_IDENTITY_H
#define DWINDLE_CLI_IDENTITY_H

#include "jobs/subject.h"

/* Hashes of a loop's whole statement, and of the tokens just before and after that. */
typedef enum { TRAIT_CODE, TRAIT_BEFORE, TRAIT_AFTER, TRAIT_COUNT } Trait;

/* Goals of one file are alike if they agree in the first three members. */
typedef struct {
    const char *goal;     /* as goal_name gives it */
    const char *function; /* "" outside any */
    const char *text;     /* a loop's head, as "while(n>0)", or a property's name */
    int number;           /* among the alike ones, from 1 */
    int alike;            /* how many those are */
    int copies;           /* how many of them have the same code */
    uint32_t traits[TRAIT_COUNT];
} Identity;

typedef ARRAY(Identity) Identities;

/* One for each question of the subject, in its arena. */
Identities identities_of(const Subject *subject);

/* Equal just for alike goals. */
const char *identity_family(Arena *arena, const Identity *self);
/* A hash of the family, a colon and the number. No other goal of the file has it. */
const char *identity_fingerprint(Arena *arena, const Identity *self);

/* How much speaks for `now` being the alike goal `then`: from 0, for too little, to MOST_LIKENESS.
 */
enum { MOST_LIKENESS = 14 };
int identity_likeness(const Identity *then, const Identity *now);

#endif
