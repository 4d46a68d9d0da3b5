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
