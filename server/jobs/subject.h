/* One version of one file, with its settings; and, once it is read, its diagnostics and goals.
 * It holds no model and no Num, so a long-lived process may keep any number of them. */
#ifndef DWINDLE_JOBS_SUBJECT_H
#define DWINDLE_JOBS_SUBJECT_H

#include "base/diagnostic.h"
#include "model/options.h"
#include "model/result.h"

typedef enum { FILE_OTHER, FILE_LOOP, FILE_C, FILE_SMT2 } FileKind;

/* A goal as a file poses it. */
typedef struct {
    Goal goal;
    int number;         /* tells it from the file's other goals of its kind */
    bool is_chosen;     /* by the option `goal`; an editor offers the others too */
    Expectation expect; /* from `#@ expect` or `//@ loop endless;` */
} Question;

typedef ARRAY(Question) Questions;

typedef struct {
    Diagnostics diagnostics; /* in order */
    Settings settings;       /* the `#@` lines */
    Questions questions;     /* in order; none if there is an error */
    const char *program;     /* what the C front end made of the file */
    int program_length;
} Outline;

typedef struct {
    Arena *arena;
    int references;
    const char *path; /* headers and compile_commands.json are found from here */
    FileKind kind;
    Source source;
    Settings editor;
    Settings flags;
    Outline outline; /* empty until jobs_read has finished */
} Subject;

/* By the name's ending, or else by the text's first words. */
FileKind file_kind(const char *path, const char *bytes, int length);

/* Copies its arguments. The caller holds the one reference, and each job holds another. */
Subject *subject_new(const char *path, FileKind kind, const char *bytes, int length,
                     Settings editor, Settings flags);
Subject *subject_retain(Subject *self);
void subject_release(Subject *self);

/* With the `#@` lines, once they are read. */
Options subject_options(Arena *arena, const Subject *self);

#endif
