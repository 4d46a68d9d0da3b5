/* A struct may be laid over an array of bytes that is a field of another. */
#include <stdlib.h>
struct header { unsigned char type; int length; };
struct packet { int size; unsigned char data[]; };
struct buffer { int before; unsigned char bytes[64]; int after, marks[8]; unsigned char flag; };

static void known_place(struct packet *p, struct header *h) {
    do { // expect: refuted
        h->type = 0;
        p->data[0] = 1;
    } while (h->type);
}
int main(void) {
    struct packet *p = malloc(16);
    if (p)
        known_place(p, (struct header *)p->data);
}
void wider_field(struct packet *p, struct header *h) {
    do { // expect: not proved
        h->length = 0;
        p->data[4] = 1;
    } while (h->length);
}
void read_as_bytes(struct packet *p, struct header *h) {
    do { // expect: not proved
        p->data[0] = 0;
        h->type = 1;
    } while (p->data[0]);
}
void own_kind_inside(struct packet *p, int i) {
    do { // expect: not proved
        ((struct packet *)p->data)->size = 0;
        p->data[i] = 1;
    } while (((struct packet *)p->data)->size);
}
static void mark(struct packet *p, int depth) { // expect: proved
    if (depth > 0)
        mark(p, depth - 1);
    p->data[0] = 1;
}
void in_a_summary(struct packet *p, struct header *h) {
    do { // expect: unknown (unless call-hangs, unless call-interferes)
        h->type = 0;
        mark(p, 9);
    } while (h->type);
}
void before_the_array(struct packet *p) {
    for (int i = 0; i < p->size; i++) // expect: proved
        p->data[i] = 0;
}
void around_the_array(struct buffer *b, int k) {
    for (int i = 0; i < b->before + b->after + b->marks[k]; i++) // expect: unknown (unless overflow), "Ends unless `i++` overflows"
        b->bytes[i] = 0;
}
void single_byte(struct buffer *b, struct header *h) {
    for (int i = 0; i < h->length; i++) // expect: proved, "strict aliasing"
        b->flag = 1;
}
