#include "cli/identity.h"

#include "base/dictionary.h"
#include "base/text.h"
#include "read/annotations.h"
#include "report/result.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum { NEIGHBOURS = 6 };

/* Words, literals and single signs. */
typedef struct {
    Arena *arena;
    const Source *source;
    Spans spans;
} Tokens;

static bool is_in_word(char byte) {
    return isalnum((unsigned char)byte) || byte == '_' || byte == '$' || (byte & 0x80);
}

/* The length of the text up to `closing` and with it, or up to the end of the line. */
static int length_in_line(const char *bytes, int available, char closing) {
    int length = 1;
    while (length < available && bytes[length] != '\n' && bytes[length] != '\r') {
        if (closing && bytes[length] == closing)
            return length + 1;
        int splice = line_splice_length(bytes + length, available - length);
        length += splice ? splice : closing && bytes[length] == '\\' ? 2 : 1;
    }
    return length < available ? length : available;
}

static int spacing_length(const char *bytes, int available) {
    if (isspace((unsigned char)*bytes))
        return 1;
    if (available < 2 || *bytes != '/' || (bytes[1] != '/' && bytes[1] != '*'))
        return line_splice_length(bytes, available);
    if (bytes[1] == '/')
        return length_in_line(bytes, available, 0);
    const char *end = memmem(bytes + 2, (size_t)available - 2, "*/", 2);
    return end ? (int)(end - bytes) + 2 : available;
}

static Tokens tokens_of(Arena *arena, const Source *source) {
    Tokens self = {.arena = arena, .source = source};
    for (int at = source_line_span(source, 1).start, length; at < source->length; at += length) {
        const char *bytes = source->bytes + at;
        int available = source->length - at;
        length = spacing_length(bytes, available);
        if (length)
            continue;
        length = *bytes == '"' || *bytes == '\'' ? length_in_line(bytes, available, *bytes) : 1;
        while (is_in_word(*bytes) && length < available && is_in_word(bytes[length]))
            length++;
        ARRAY_PUSH(arena, &self.spans, (Span){at, at + length});
    }
    return self;
}

static int token_at(const Tokens *self, int offset) {
    int low = 0;
    for (int high = self->spans.count; low < high;) {
        int middle = low + (high - low) / 2;
        if (self->spans.items[middle].end <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool is(const Tokens *self, int index, const char *text) {
    Span span = index < self->spans.count ? self->spans.items[index] : (Span){0};
    return (size_t)(span.end - span.start) == strlen(text) &&
           !memcmp(self->source->bytes + span.start, text, strlen(text));
}

/* The token after the brackets that open at `index`; or `index`, if none do. */
static int after_brackets(const Tokens *self, int index, const char *opening, const char *closing) {
    if (!is(self, index, opening))
        return index;
    int depth = 0;
    do {
        depth += is(self, index, opening) - is(self, index, closing);
    } while (++index < self->spans.count && depth);
    return index;
}

/* A statement is taken to end with its first block or semicolon. */
static int after_statement(const Tokens *self, int index) {
    while (index < self->spans.count && !is(self, index, "}")) {
        if (is(self, index, "{"))
            return after_brackets(self, index, "{", "}");
        if (is(self, index, ";"))
            return index + 1;
        index = is(self, index, "(") ? after_brackets(self, index, "(", ")") : index + 1;
    }
    return index;
}

/* Without braces, which a formatter may add, and with a blank only between words. */
static const char *joined(const Tokens *self, int first, int end) {
    Text text = {.arena = self->arena};
    for (int i = first > 0 ? first : 0; i < end && i < self->spans.count; i++) {
        Span span = self->spans.items[i];
        const char *bytes = self->source->bytes + span.start;
        if (text.length && is_in_word(text.bytes[text.length - 1]) && is_in_word(*bytes))
            text_add(&text, " ");
        if (*bytes != '{' && *bytes != '}')
            text_add_bytes(&text, bytes, (size_t)(span.end - span.start));
    }
    return utf8_repair(self->arena, text_string(&text), text.length);
}

static uint64_t hash_of(const char *text) {
    return digest_of(text, strlen(text)).low;
}

/* The loop starts with its keyword, a macro, a label or the name of a recursive function. */
static void identify_loop(const Tokens *self, int offset, Identity *identity) {
    int first = token_at(self, offset);
    int head_end = after_brackets(self, first + 1, "(", ")");
    int end = after_statement(self, head_end);
    identity->text =
        joined(self, first, is(self, first, identity->function) ? first + 1 : head_end);
    if (is(self, first, "do") && is(self, end, "while")) {
        int condition = end;
        end = after_brackets(self, condition + 1, "(", ")");
        identity->text = arena_format(self->arena, "do %s", joined(self, condition, end));
    }
    identity->traits[TRAIT_CODE] = (uint32_t)hash_of(joined(self, first, end));
    identity->traits[TRAIT_BEFORE] = (uint32_t)hash_of(joined(self, first - NEIGHBOURS, first));
    identity->traits[TRAIT_AFTER] = (uint32_t)hash_of(joined(self, end, end + NEIGHBOURS));
}

static const char *property_text(Arena *arena, const Subject *subject, const Goal *goal) {
    if (!subject->property || subject->includer)
        return goal->name ? goal->name : "";
    Tokens formula = tokens_of(arena, subject->property);
    return joined(&formula, 0, formula.spans.count);
}

static int *counter(Arena *arena, Dictionary *counters, const char *key) {
    int *count = dictionary_get(counters, key, strlen(key));
    if (!count)
        dictionary_put(arena, counters, key, strlen(key), count = ARENA_NEW(arena, int, 1));
    return count;
}

static void count_alike(Arena *arena, Identities all) {
    Dictionary counters = {0};
    for (int pass = 0; pass < 2; pass++)
        ARRAY_EACH (each, all) {
            const char *family = identity_family(arena, each);
            int *alike = counter(arena, &counters, family);
            int *copies =
                counter(arena, &counters,
                        arena_format(arena, "%" PRIx32 " %s", each->traits[TRAIT_CODE], family));
            if (!pass) {
                each->number = ++*alike;
                ++*copies;
            }
            each->alike = *alike;
            each->copies = *copies;
        }
}

Identities identities_of(const Subject *subject) {
    Arena *scratch = arena_new();
    Tokens tokens = subject->kind == FILE_C ? tokens_of(scratch, &subject->source) : (Tokens){0};
    Identities all = {0};
    ARRAY_EACH (question, subject->outline.questions) {
        Identity identity = {.goal = goal_name(question->goal.kind),
                             .function = question->function ? question->function : "",
                             .text = ""};
        if (question->goal.kind == GOAL_LOOP)
            identify_loop(&tokens, question->goal.span.start, &identity);
        else if (question->goal.kind == GOAL_LTL)
            identity.text = property_text(scratch, subject, &question->goal);
        identity.text = utf8_repair(subject->arena, identity.text, (int)strlen(identity.text));
        ARRAY_PUSH(subject->arena, &all, identity);
    }
    count_alike(scratch, all);
    arena_delete(scratch);
    return all;
}

const char *identity_family(Arena *arena, const Identity *self) {
    return arena_format(arena, "%s\n%s\n%s", self->goal, self->function, self->text);
}

const char *identity_fingerprint(Arena *arena, const Identity *self) {
    return arena_format(arena, "%016" PRIx64 ":%d", hash_of(identity_family(arena, self)),
                        self->number);
}

/* Code that no alike goal had outweighs all else. Code that several had says less than the place
 * does, or mending one of two copies would excuse the other. */
int identity_likeness(const Identity *then, const Identity *now) {
    bool same[TRAIT_COUNT];
    for (Trait trait = 0; trait < TRAIT_COUNT; trait++)
        same[trait] = then->traits[trait] == now->traits[trait];
    bool has_same_place = then->number == now->number && then->alike == now->alike;
    if (!same[TRAIT_CODE] && !has_same_place)
        return 0;
    return same[TRAIT_CODE] * (then->copies == 1 ? 8 : 1) +
           2 * (has_same_place + same[TRAIT_BEFORE] + same[TRAIT_AFTER]);
}
