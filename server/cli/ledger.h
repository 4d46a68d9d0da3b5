/* What a run has made of the files that its C files include. A goal in such a file is listed with
 * the first file that includes it. Macros and callers may give it another answer in a later one, so
 * it is decided again where it is used, and listed again if that is news. */
#ifndef DWINDLE_CLI_LEDGER_H
#define DWINDLE_CLI_LEDGER_H

#include "base/dictionary.h"
#include "cli/output.h"

typedef struct {
    Arena *arena;
    Dictionary entries;
} Ledger;

/* A subject for the loops or the properties of an included file. */
typedef struct {
    Subject *subject; /* not read yet; the caller releases it */
    Ints settled;     /* where the loops start that need no second answer */
} Part;

typedef ARRAY(Part) Parts;

/* Call it for the includers in order, once each is read. It adds the loops that no part is made
 * for to the includer's untried ones. The array lives in the includer's arena. */
Parts ledger_parts(Ledger *self, Subject *includer);

/* Once the part is read: drops its settled questions. Returns the positions that the others had. */
Ints part_narrow(const Part *self);

/* Drops the part's diagnostics that an earlier one had. */
void ledger_sift_diagnostics(Ledger *self, Subject *part);
/* Whether to list a finding of a part. `includer` numbers the files of the run. */
bool ledger_admits(Ledger *self, const Finding *finding, int includer);

#endif
