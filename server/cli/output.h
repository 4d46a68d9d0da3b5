/* The formats in which a run is printed. */
#ifndef DWINDLE_CLI_OUTPUT_H
#define DWINDLE_CLI_OUTPUT_H

#include "base/text.h"
#include "cli/identity.h"
#include "jobs/answer.h"

/* How a result that does not pass stands to the baseline. */
typedef enum { NOVELTY_NONE, NOVELTY_KNOWN, NOVELTY_WORSE, NOVELTY_NEW } Novelty;
/* Why it does not count against the exit status. */
typedef enum { EXCUSE_NONE, EXCUSE_ACCEPTED, EXCUSE_KNOWN, EXCUSE_KIND, EXCUSE_COUNT } Excuse;

typedef struct {
    int files;
    int bad_files;
    int warnings;
    int verdicts[VERDICT_NO_FUNCTION + 1];
    int nuances[NUANCE_COUNT];
    int problems[EXCUSE_COUNT];
    int expectations;
    int expectations_met;
    Untried untried;
} Tally;

/* The parts of a project's report, in their order. */
typedef enum {
    RANK_ERROR,
    RANK_FAULT,
    RANK_WAIT,
    RANK_CONSEQUENCE, /* of a hang in another loop */
    RANK_CONDITIONAL,
    RANK_UNKNOWN,
    RANK_WARNING,
    RANK_COUNT,
} Rank;

typedef struct {
    Text text;        /* what is to be printed next; its arena lasts until then */
    Arena *arena;     /* lasts for the whole run */
    const char *root; /* of the sources: see cli/roots.h */
    TextStyle style;
    const Options *options;
    bool is_proving;
    int file_count;
    Tally tally;
    int items;                 /* for the format's own use */
    bool wants_a_gap;          /* likewise */
    Strings rules;             /* likewise */
    Strings lines[RANK_COUNT]; /* likewise */
} Output;

typedef struct {
    const Subject *subject;
    const Question *question;
    const Answer *answer;
    Standing standing;
    const Identity *identity; /* with a baseline or SARIF */
    ProblemKind kind;         /* unless it passes */
    Novelty novelty;
    Excuse excuse;
    const char *certificate; /* the path it was written to, or NULL */
    const char *reproducer;  /* likewise */
} Finding;

/* The file that a goal stands in, and its place there. */
typedef struct {
    const char *path;
    const Source *source;
    Span span;
} GoalSite;

GoalSite finding_site(const Finding *self);

typedef struct {
    const Subject *subject;
    ARRAY(const Subject *) parts; /* for the files that it includes */
    ARRAY(Finding) findings;      /* its own, and then those of the parts */
    Untried untried;              /* of them all */
} FileReport;

/* Files come in order. Each member may be NULL. */
typedef struct {
    void (*start)(Output *self);
    /* A format may show these two as they come, for a file and then for each of its parts, */
    void (*outline)(Output *self, const Subject *subject);
    void (*finding)(Output *self, const Finding *finding);
    /* or wait for the whole file. */
    void (*file)(Output *self, const FileReport *report);
    void (*end)(Output *self);
} OutputFormat;

extern const OutputFormat text_output;
extern const OutputFormat project_output;
extern const OutputFormat termcomp_output;
extern const OutputFormat json_output;
extern const OutputFormat sarif_output;
extern const OutputFormat html_output;
extern const OutputFormat latex_output;

/* A diagnostic with the text that it is about, which is the file or the property given with it. */
typedef struct {
    const Diagnostic *diagnostic;
    const char *path;
    const Source *source;
} Remark;

typedef ARRAY(Remark) Remarks;

Remarks output_remarks(Output *self, const Subject *subject);
/* A sentence on the goals that were not tried, or NULL if there are none. */
const char *output_untried(Output *self, Untried untried);
/* The path as people are shown it. */
const char *output_path(Output *self, const char *path);
/* The same for a subject; a part has the names of both its files. */
const char *output_heading(Output *self, const Subject *subject);
/* The verdict in words, with the property's name, the expectation and the novelty: "Holds
 * (`safe`)". */
const char *output_verdict(Output *self, const Finding *finding);

/* Of the format `text`: a goal's place and verdict as one line, and the counts that end a run. */
void text_output_headline(Output *self, const Finding *finding, bool has_summary);
void text_output_summary(Output *self);

#endif
