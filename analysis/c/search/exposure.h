/* What the unseen code in one run could have written. */
#ifndef DWINDLE_C_SEARCH_EXPOSURE_H
#define DWINDLE_C_SEARCH_EXPOSURE_H

#include "base/map.h"
#include "c/run/machine.h"

/* A pointer that unseen code was given, and may have kept. */
typedef struct {
    Datum pointer;
    bool is_writable;
    bool is_to_bytes;
} Handle;

typedef struct {
    Arena *arena;
    const bool *is_disturbed; /* as in a SearchRequest */
    ARRAY(Handle) handles;
    Map data; /* the places and values that the environment has chosen */
} Exposure;

typedef enum {
    /* What it was given and the static variables, and all that these lead to. Of those, only the
     * numbers and null pointers that the program itself has stored: the rest is data anyway. */
    DISTURB_STORED_NUMBERS,
    DISTURB_REACHED, /* all of those */
    DISTURB_ALL,     /* also each object that a caller may have given it before the run */
} Disturbance;

void exposure_note_choice(Exposure *self, const Choice *choice, Datum value);
/* Of a call of unseen code that the machine has just passed. */
void exposure_note_call(Exposure *self, Machine *machine, const Instruction *call);
void exposure_note_object(Exposure *self, Datum pointer);

/* Whether unseen code has a way to the pointer's object. */
bool exposure_reaches(const Exposure *self, Machine *machine, Datum pointer);
/* Makes unknown what a call of unseen code could write. */
void exposure_disturb(const Exposure *self, Machine *machine, Disturbance extent);

#endif
