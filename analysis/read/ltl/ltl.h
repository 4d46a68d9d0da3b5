/* Reading LTL properties. It takes two steps:
 *
 *   1. One of the ltl_read functions, which need only the text.
 *   2. ltl_resolve, once the program has been translated together with ltl_atom_texts.
 *
 * ltl_report gives the diagnostics after either step. */
#ifndef DWINDLE_READ_LTL_LTL_H
#define DWINDLE_READ_LTL_LTL_H

#include "model/formula.h"
#include "model/program.h"

/* Each `ltl invariant NAME: FORMULA;` in the comments of C text, the broken ones included. */
Properties ltl_read_annotations(Arena *arena, const Source *source);
/* Each `CHECK( init(main()), LTL( FORMULA ) )` of a .prp file; a broken one if there is none. */
Properties ltl_read_property_file(Arena *arena, const Source *source);
/* One formula alone, in the notation of annotations or of .prp files. */
Properties ltl_read_formula(Arena *arena, const Source *source);

/* The expressions that the program's translation has to give a meaning. */
Strings ltl_atom_texts(Arena *arena, const Properties *properties);

/* Sets the atoms' terms, or finds them wrong. It also removes the properties that stand in
 * `skipped`, which is what the preprocessor left out of their text. */
void ltl_resolve(Arena *arena, Properties *properties, const Program *program, Spans skipped);

/* Adds each property's diagnostics, those about duplicate names, and a warning for each formula
 * that is true of every run or of none. */
void ltl_report(Arena *arena, const Properties *properties, Diagnostics *diagnostics);

#endif
