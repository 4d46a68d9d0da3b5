/* Results as one HTML page that needs no other resource. It has no style or event attribute, so it
 * also runs under a content security policy that admits only its style and script elements. */
#ifndef DWINDLE_REPORT_PAGE_H
#define DWINDLE_REPORT_PAGE_H

#include "base/diagnostic.h"
#include "base/text.h"
#include "report/document.h"

/* Both take plain text. */
void page_start(Text *page, const char *title);
void page_add_file(Text *page, const char *name);

void page_add_diagnostic(Text *page, const Source *source, const Diagnostic *diagnostic);

/* `state` is the name of a verdict, or of a state without one. `goal` says in words what the
 * document is about. */
void page_add_result(Text *page, const Source *source, const char *state, const char *goal,
                     const Document *document);

void page_end(Text *page);

#endif
