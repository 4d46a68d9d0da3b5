/* What the environment gives a run. Each choice is an input of one circuit. It is known by where it
 * is made and how often that has happened, so it stays the same input in runs that differ. */
#ifndef DWINDLE_C_SEARCH_SCRIPT_H
#define DWINDLE_C_SEARCH_SCRIPT_H

#include "c/run/machine.h"
#include "c/search/search.h"
#include "c/search/target.h"

/* The input of a pointer says where it leads. From POINTER_INTO on, that is into the object which
 * was made up for the input with the number beyond. */
enum { POINTER_FRESH, POINTER_NULL, POINTER_INTO };

/* A variable, a place in memory, a call or a read at which choices are made. */
typedef struct {
    Choice choice;                  /* the first of them */
    int parent;                     /* the input whose made-up object it lies in, or NO_INDEX */
    int variable;                   /* that it is or lies in, or NO_INDEX */
    bool is_link;                   /* it leads to a record like one that it was reached through */
    const Instruction *unseen_call; /* NULL, or the latest one before its first choice */
    Ints inputs;
} InputSource;

typedef enum {
    STAGE_AT_HEAD,     /* runs start there, with arbitrary locals */
    STAGE_IN_ANY_CALL, /* at the entry of the target's function */
    STAGE_REAL,        /* at one of the request's entries; only these runs are counterexamples */
} StageKind;

/* What the runs from one start share. */
typedef struct {
    Arena *arena;
    const SearchRequest *request;
    const Target *target;
    World world;
    Machine *start;
    StageKind kind;
    Circuit circuit;
    ARRAY(InputSource) sources;
    Map source_numbers; /* from a hash of the place to its int */
    Ints sources_of_inputs;
} Stage;

Stage *stage_new(Budget *budget, const SearchRequest *request, const Target *target, int entry,
                 StageKind kind);
void stage_delete(Stage *self);

static inline const InputSource *stage_source(const Stage *self, int input) {
    return &self->sources.items[self->sources_of_inputs.items[input]];
}

typedef struct {
    int input;
    Signal value;
} Cue;

/* An input that it does not set is 0, or a new object, but a link is null. Within the target, it
 * has the value of the one before it from its source. */
typedef ARRAY(Cue) Script;

/* The elements that follow one in a made-up object have its value, unless the script sets them. */
typedef struct {
    Cue first;
    int count; /* 0 for none */
} Fill;

typedef struct {
    int count;
    Signal latest;
} Tally;

typedef ARRAY(Tally) Tallies;

/* The environment of one run. */
typedef struct {
    Arena *arena;
    Stage *stage;
    Map cues; /* from an input to its Cue */
    Fill fill;
    Tallies tallies; /* for each source; a copy takes the player back in time */
    Script given;
    bool is_within_target;
    bool is_disturbed;              /* what is unknown may have been written by unseen code */
    Datum argument_count;           /* of `main`, once it is chosen */
    const Instruction *unseen_call; /* NULL, or the latest one */
    const Instruction *first_tick;  /* NULL, or the first access to a clock within the target */
} Player;

Player player_new(Arena *arena, Stage *stage, Script script);
/* A value for the choice, with a shadow if the world keeps those. */
Datum player_choose(Player *self, Machine *machine, const Choice *choice);
/* Takes some case of an undecided branch. */
void player_guess(Player *self, Machine *machine);
/* Lets a search try another way for the pointer of that input to lead. */
void player_offer(const Player *self, Machine *machine, int input, int way);
/* The variable that the choice is or lies in, or NO_INDEX. */
int chosen_variable(Machine *machine, const Choice *choice);
/* Whether the step, which began with that many calls, has passed over a function without a body. */
bool step_has_called_unseen(const Machine *machine, const Instruction *step, int depth);

#endif
