/* The three standard streams. Only their addresses mean anything. */
#include "c/library/models.h"

static char standard_input, standard_output, standard_error;

FILE *stdin = &standard_input;
FILE *stdout = &standard_output;
FILE *stderr = &standard_error;
