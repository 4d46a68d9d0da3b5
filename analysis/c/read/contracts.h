/* The contracts in the unit's comments and attributes, and those that its request states. */
#ifndef DWINDLE_C_READ_CONTRACTS_H
#define DWINDLE_C_READ_CONTRACTS_H

#include "c/read/reader.h"

/* Whether contracts_read needs the unit's preprocessing record. */
bool contracts_need_macros(const Reader *reader);
/* Gives the Code its clauses, and reaches the variables that they name. What is not read gets a
 * diagnostic, which is never an error. */
void contracts_read(Reader *reader, Cursors declarations);

#endif
