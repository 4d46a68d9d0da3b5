/* The `#@` comments: settings, and candidates for a ranking function. */
#include "base/text.h"
#include "base/words.h"
#include "read/loop/reader.h"

#include <ctype.h>
#include <string.h>

static bool starts_comment(const char *text, int room) {
    return *text == '#' || (room >= 2 && *text == '/' && (text[1] == '/' || text[1] == '*'));
}

/* The words after `#@` up to any further comment, with single spaces between them. */
static const char *setting_text(const LoopReader *self, Span comment, Span *span) {
    const char *bytes = self->source->bytes;
    Text text = {.arena = self->scratch};
    int at = comment.start + 2;
    while (at < comment.end && !starts_comment(bytes + at, comment.end - at)) {
        int blank = white_space_length(bytes + at, comment.end - at);
        if (blank) {
            at += blank;
            continue;
        }
        if (!text.length)
            span->start = at;
        else if (span->end < at)
            text_add(&text, " ");
        text_add_bytes(&text, bytes + at, 1);
        span->end = ++at;
    }
    return printable(self->scratch, text_string(&text), text.length);
}

/* `NAME VALUE`, where a `=` or `:` may stand between the two. */
static void read_setting(LoopReader *self, const Syntax *node) {
    Span span = node->span;
    const char *text = setting_text(self, node->span, &span);
    if (!*text || ispunct((unsigned char)*text)) {
        loop_warning(self, "bad-setting", node->span,
                     "this line is ignored: `#@` is followed by the name of a setting, as in "
                     "`#@ domain q`");
        return;
    }
    size_t length = strcspn(text, " =:");
    const char *name = arena_string(self->scratch, text, length);
    const char *value = text + length + strspn(text + length, " =:");
    const char *fault = settings_add(self->arena, &self->file.settings, ORIGIN_FILE, name, value);
    if (fault)
        loop_fault(self, "bad-setting", span, "%s", fault);
}

static bool read_component(LoopReader *self, const Syntax *node, Affines *components) {
    const Loop *loop = &self->file.loop;
    Affine form;
    if (!loop_read_expression(self, node, &form))
        return false;
    if (affine_dimension(form) > loop->variable_count) {
        loop_fault(self, "bad-candidate", node->span,
                   "a ranking function cannot use the primed variable `%s`",
                   loop->names[affine_dimension(form) - 1]);
        return false;
    }
    ARRAY_PUSH(self->arena, components, affine_copy(self->arena, form));
    return true;
}

static void read_candidate(LoopReader *self, const Syntax *node) {
    LoopCandidate candidate = {.span = node->span};
    int commas = 0;
    int others = 0; /* the keyword and the two brackets */
    SYNTAX_CHILDREN (child, node) {
        if (child->kind == SYNTAX_STRAY) {
            loop_fault_stray(self, child + 1);
            return;
        }
        if (syntax_is_operand(child) && !read_component(self, child, &candidate.components))
            return;
        commas += child->kind == SYNTAX_COMMA;
        others += child->kind != SYNTAX_COMMA && !syntax_is_operand(child);
    }
    if (candidate.components.count == commas + 1 && others != 2)
        ARRAY_PUSH(self->arena, &self->file.candidates, candidate);
    else
        loop_fault(self, "bad-candidate", node->span,
                   "expected a function or a list of them, as in `#@ rank <x, 2*y + 1>`");
}

void loop_check_comment(LoopReader *self, Span comment) {
    const char *bytes = self->source->bytes;
    int at = comment.start + (bytes[comment.start] == '#' ? 1 : 2);
    while (at < comment.end && bytes[at] == bytes[comment.start + (bytes[comment.start] != '#')])
        at++;
    for (int blank; at < comment.end && (blank = white_space_length(bytes + at, comment.end - at));)
        at += blank;
    if (at == comment.end || bytes[at] != '@')
        return;
    const char *text = setting_text(self, (Span){at - 1, comment.end}, &(Span){0});
    const char *name = arena_string(self->scratch, text, strcspn(text, " =:<"));
    if (!names_match(name, "rank") &&
        !option_find(name + (strncmp(name, "no-", 3) ? 0 : 3), ORIGIN_FILE))
        return;
    Span mark = {comment.start, at + 1};
    Diagnostic *fault = loop_fault(self, "bad-setting", mark, "a setting starts with `#@`, not %s",
                                   loop_quote(self, mark));
    if (bytes[comment.start + 1] != '*')
        loop_offer_replacement(self, fault, mark, "#@");
}

void loop_read_annotations(LoopReader *self, const Syntax *parent) {
    SYNTAX_CHILDREN (child, parent) {
        if (child->kind == SYNTAX_SETTING || child->kind == SYNTAX_CANDIDATE)
            ARRAY_PUSH(self->arena, &self->file.annotations, child->span);
        if (child->kind == SYNTAX_SETTING)
            read_setting(self, child);
        else if (child->kind == SYNTAX_CANDIDATE) {
            loop_record_uses(self, child);
            self->fault_severity = SEVERITY_WARNING;
            read_candidate(self, child);
            self->fault_severity = SEVERITY_ERROR;
        }
    }
}
