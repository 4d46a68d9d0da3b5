/* Pointers that a struct keeps, and that a loop moves. */
#include <stddef.h>

struct reader {
    const unsigned char *at;
    const unsigned char *text;
    size_t offset, column;
};

#define WIDTH(c) ((c) < 0x80 ? 1 : (c) >= 0xC0 ? 2 : 0)

/* The store to `column` may change the character, so the width may be any. */
void skips_blanks(struct reader *reader) {
    while (*reader->at == ' ') { // expect: unknown (unless access), "Ends unless"
        reader->column++;
        reader->at += WIDTH(*reader->at);
    }
}

void skips_a_line(struct reader *reader) {
    while (*reader->at != '\n') // expect: refuted
        reader->at += WIDTH(*reader->at);
}

void skips_blanks_by_index(struct reader *reader) {
    while (reader->offset < 100 && reader->text[reader->offset] == ' ') { // expect: not proved
        reader->offset += WIDTH(reader->text[reader->offset]);
        reader->offset--;
    }
}

void restores_the_blank(struct reader *reader, unsigned char *same) {
    while (*reader->at == ' ') { // expect: not proved
        *same = 0x80;
        reader->at += WIDTH(*reader->at), *same = ' ';
    }
}

struct queue {
    int *head, *tail;
};

int drains(struct queue *queue) {
    int all = 0;
    while (queue->head != queue->tail) // expect: unknown (unless access), "Ends unless"
        all |= *queue->head++;
    return all;
}

void drains_unread(struct queue *queue) {
    while (queue->head != queue->tail) // expect: not proved
        queue->head++;
}

int drains_a_ring(struct queue *queue, int *first, int *last) {
    int all = 0;
    while (queue->head != queue->tail) { // expect: not proved
        all |= *queue->head++;
        if (queue->head == last)
            queue->head = first;
    }
    return all;
}

/* Tests of high bits are tests of ranges. */
#define UTF8_WIDTH(c)                                                                              \
    (!((c) & 0x80) ? 1 : ((c) & 0xE0) == 0xC0 ? 2 : ((c) & 0xF0) == 0xE0 ? 3 : 0)

void skips_blanks_in_utf8(struct reader *reader) {
    while (*reader->at == ' ' || *reader->at == '\t') { // expect: unknown (unless access)
        reader->column++;
        reader->at += UTF8_WIDTH(*reader->at);
    }
}

void counts_by_width(unsigned char first, unsigned left) {
    while (left > 9 && (first < 0x80 || (first >= 0xC0 && first <= 0xEF))) // expect: proved
        left -= UTF8_WIDTH(first);
}

void counts_by_width_below(unsigned char first, unsigned left) {
    while (left > 9 && first >= 0xBF && first <= 0xEF) // expect: refuted, "191"
        left -= UTF8_WIDTH(first);
}

void counts_by_width_above(unsigned char first, unsigned left) {
    while (left > 9 && first >= 0xC0 && first <= 0xF0) // expect: refuted, "240"
        left -= UTF8_WIDTH(first);
}

void counts_by_signed_width(signed char first, unsigned left) {
    while (left > 9 && first >= -64 && first <= -17) // expect: proved
        left -= UTF8_WIDTH(first);
}

void counts_by_signed_width_above(signed char first, unsigned left) {
    while (left > 9 && first >= -64 && first <= -16) // expect: refuted, "-16"
        left -= UTF8_WIDTH(first);
}

void never_matches(unsigned char first) {
    while ((first & 0xF0) == 0xE1) {} // expect: proved
}

char flag;

/* `text` may point to the flag. */
void reads_around_an_assignment(const char *text) {
    for (char first, second; *text;) { // expect: not proved
        first = *text, flag = first == 1 ? 2 : 1, second = *text;
        text += first == second;
    }
}
