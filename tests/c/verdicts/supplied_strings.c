/* A string that unseen code keeps in a struct has an end, until seen code may replace it. */
#include <string.h>

struct entry {
    const char *name;
};

static const char endless[2] = {'a', 'b'};

static int is_plain(const char *name) {
    while (*name > ' ') // expect: proved, "terminated string"
        name++;
    return !*name;
}

int has_plain_name(const struct entry *entry) {
    return is_plain(entry->name);
}

int renames(struct entry *entry, const char *name) {
    entry->name = endless;
    return is_plain(name);
}

void replaced_afterwards(struct entry *entry) {
    const char *at = entry->name;
    while (*at) // expect: proved
        at++;
    entry->name = endless;
}

void replaced_by_a_literal(struct entry *entry) {
    if (!entry->name)
        entry->name = "none";
    for (const char *at = entry->name; *at;) // expect: proved
        at++;
}

void replaced_before(struct entry *entry) {
    entry->name = endless;
    for (const char *at = entry->name; *at;) // expect: unknown (unless access)
        at++;
}

static void spoil(struct entry *entry, int depth) { // expect: proved
    if (depth > 0)
        spoil(entry, depth - 1);
    else
        entry->name = endless;
}

void replaced_by_a_callee(struct entry *entry) {
    spoil(entry, 3);
    for (const char *at = entry->name; *at;) // expect: unknown (unless access)
        at++;
}

void replaced_as_bytes(struct entry *entry, size_t size) {
    memset(entry, 1, size);
    for (const char *at = entry->name; *at;) // expect: unknown (unless access)
        at++;
}
