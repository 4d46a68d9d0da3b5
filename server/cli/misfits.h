/* Flags that have no effect on some of the inputs. */
#ifndef DWINDLE_CLI_MISFITS_H
#define DWINDLE_CLI_MISFITS_H

#include "jobs/subject.h"

/* Adds a warning to the subject's outline for each flag that is not for its kind of file. */
void misfits_report(Subject *subject);

#endif
