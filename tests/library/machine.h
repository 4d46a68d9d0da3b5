/* Runs the models natively: loads them, and implements their primitives. */
#ifndef DWINDLE_TESTS_LIBRARY_MACHINE_H
#define DWINDLE_TESTS_LIBRARY_MACHINE_H

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>

/* What the primitives for any value give. */
enum { ANY = 0x5eed };
enum { MOST_CHOICES = 8, MOST_SCRAMBLES = 16 };

typedef enum { RETURNED, DISCARDED, GAVE_UP, ENDED, UNSUPPORTED } Ending;

typedef struct {
    __int128 low, high;
    int offset; /* of the value from `low` */
} Choice;

typedef struct {
    const char *start;
    size_t size;
} Scramble;

/* What a test sets before a call, and what the call did. */
typedef struct {
    bool allocations_fail;
    long long inputs[MOST_CHOICES]; /* each is moved into its range */
    Choice choices[MOST_CHOICES];   /* the values of `some`; a test sets their offsets */

    Ending ending;
    int input_count, choice_count, scramble_count;
    Choice last_input;
    Scramble scrambles[MOST_SCRAMBLES];
    size_t received;
    bool scrambles_arguments, scrambles_kept, calls_unseen, runs_destructors;
    jmp_buf stop;
} Machine;

extern Machine machine;

/* Loads the module anew, so that its variables have their first values. */
void machine_load(const char *module);
/* Null if the module does not define the name. */
void *machine_find(const char *name);
/* Ends the test if the module does not define the name. */
void *machine_symbol(const char *name);
int *machine_errno(void);
int machine_block_count(void);
bool machine_has_scrambled(const void *byte);
void machine_begin(void);

#define MODEL(name) ((__typeof__(&name))machine_symbol(#name))
#define SUMMARY_OF(name) ((__typeof__(&name))machine_symbol("__dwindle_summary_" #name))

/* Runs the statement, and sets machine.ending. */
#define RUN(...)                                                                                   \
    do {                                                                                           \
        machine_begin();                                                                           \
        if (!setjmp(machine.stop)) {                                                               \
            __VA_ARGS__;                                                                           \
        }                                                                                          \
    } while (0)

#endif
