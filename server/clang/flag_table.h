/* What the flags of gcc and clang do to the meaning of a file. */
#ifndef DWINDLE_CLANG_FLAG_TABLE_H
#define DWINDLE_CLANG_FLAG_TABLE_H

typedef enum {
    FLAG_UNKNOWN,
    FLAG_HARMLESS,
    FLAG_HARMLESS_PAIR, /* with the next word */

    /* clang gets these. None of them makes it run, load or write anything. */
    FLAG_TYPES,     /* it changes types or arithmetic */
    FLAG_LANGUAGE,  /* it changes the syntax or the predefined macros */
    FLAG_MACHINE,   /* it changes types or macros, and clang may not know it for this target */
    FLAG_PROCESSOR, /* likewise, but it only changes the macros that describe the processor */

    /* clang cannot match these. */
    FLAG_MACROS, /* it only changes the rule's `macros` */
    FLAG_FLOATS,
    FLAG_RUNS, /* the program may stop, or read 0, where C leaves the behaviour open */
} FlagKind;

typedef struct {
    FlagKind kind;
    const char *flags;  /* as for patterns_match */
    const char *macros; /* NULL, or those that the compiler may define otherwise then */
} FlagRule;

/* The rule for a flag that command.c does not treat itself. Never NULL. */
const FlagRule *flag_rule(const char *flag);

#endif
