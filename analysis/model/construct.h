/* The constructs of C that have no exact meaning here. */
#ifndef DWINDLE_MODEL_CONSTRUCT_H
#define DWINDLE_MODEL_CONSTRUCT_H

typedef enum {
    CONSTRUCT_EXPRESSION, /* of a kind that is not known */
    CONSTRUCT_STATEMENT,  /* likewise */
    CONSTRUCT_DEEP_EXPRESSION,
    CONSTRUCT_DEEP_STATEMENT,
    CONSTRUCT_FOR_HEADER,
    CONSTRUCT_JUMP_IN_HEADER, /* `break` or `continue` in a loop's header */
    CONSTRUCT_WIDE_CASE,      /* of more than 64 bits */
    CONSTRUCT_ASSEMBLY,
    CONSTRUCT_ASSEMBLY_GOTO,
    CONSTRUCT_CLEANUP,
    CONSTRUCT_UNRESOLVED_ALIAS, /* `ifunc`, or a second name for what the file does not define */
    CONSTRUCT_INITIALISER,
    CONSTRUCT_VARIABLE_LENGTH, /* a length of an array that cannot be found */
    CONSTRUCT_ARITHMETIC,      /* on complex numbers, vectors and other such types */
    CONSTRUCT_LIBRARY_CALL,    /* such as `setjmp` */
    CONSTRUCT_COUNT,
} Construct;

#endif
