/* Packed and aligned structs, bit-fields across units, and flexible members, byte by byte. */
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
void __VERIFIER_ltl_step(void);
long long out;
#define SHOW(...) (out = (__VA_ARGS__), __VERIFIER_ltl_step())

struct __attribute__((packed)) wire { char kind; int length; short check; };
struct partly { char kind; long value __attribute__((packed)); int after; };
#pragma pack(push, 2)
struct by_pragma { char kind; long value; };
#pragma pack(pop)
struct fields { unsigned a : 3, : 2, b : 6; int : 0; int c : 4; char plain; long wide : 40; };
struct __attribute__((packed)) straddling { unsigned char a : 5; unsigned b : 30; long long c : 61; };
struct gaps { int : 7; int first : 9; int : 3; int second : 1; };
struct message { short count; char text[]; };
struct old_message { int count; int items[0]; };
typedef int loose __attribute__((aligned(1), may_alias));
typedef unsigned small __attribute__((mode(QI)));

static struct message stored = {3, "abc"};
static struct fields fields = {5, 33, -3, 'p', -2};
static struct straddling straddling;
static struct gaps gaps = {-200, -1};

static void show_bytes(const void *object, size_t size) {
    unsigned long sum = 0;
    for (const unsigned char *byte = object; size--;)
        sum = sum * 257 + *byte++;
    SHOW(sum);
}

int main(void) {
    SHOW(sizeof(struct wire) * 10000 + sizeof(struct partly) * 100 + sizeof(struct by_pragma));
    SHOW(sizeof fields * 10000 + sizeof straddling * 100 + sizeof gaps);
    SHOW(offsetof(struct partly, after) * 100 + offsetof(struct fields, plain));
    struct wire wires[2] = {{1, 0x02030405, 0x0607}, {8, -9, 10}};
    wires[1].length *= 2;
    show_bytes(wires, sizeof wires);
    SHOW(*(loose *)((char *)wires + 1));
    memcpy(wires, "\x01\xff\xff\xff\x7f\x00\x80", 7);
    SHOW(wires->length + wires->check);

    show_bytes(&fields, sizeof fields);
    SHOW(gaps.first * 10 + gaps.second);
    SHOW(fields.a - 6 < 0);
    SHOW(fields.a = 9);
    SHOW(fields.c = 8);
    SHOW(fields.c--);
    SHOW(fields.c);
    SHOW(fields.b <<= 1);
    SHOW(fields.b /= -1);
    SHOW(fields.wide = 0x18000000001);
    SHOW(fields.plain);
    straddling.b = -1, straddling.c = -2, straddling.a = 9;
    SHOW(++straddling.b);
    SHOW(straddling.c);
    show_bytes(&straddling, sizeof straddling);

    SHOW(sizeof stored * 1000 + stored.text[2]);
    struct message *message = malloc(sizeof *message + 4);
    struct old_message *old = calloc(1, sizeof *old + 2 * sizeof(int));
    if (!message || !old)
        return 0;
    strcpy(message->text, "xyz");
    message->count = stored.count;
    old->items[1] = 7;
    SHOW(message->count * 1000 + message->text[1]);
    SHOW(((int *)(old + 1))[1]);
    free(message), free(old);
    small wrapped = 255;
    SHOW(++wrapped + sizeof wrapped);
    return 0;
}
