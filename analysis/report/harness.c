#include "report/harness.h"

#include "c/run/datum.h"

#include <string.h>

/* The library's functions are declared under other names, and without its headers, which the source
 * may have included in another way or may contradict. */
static const char *const AIDS[AID_COUNT] = {
    [AID_OBJECT] = "/* Zeroes, with room to spare. The source may free or resize them. */\n"
                   "static void *dwindle_object(void) {\n"
                   "    void *object = 0;\n"
                   "    for (__SIZE_TYPE__ size = DWINDLE_ROOM; !object && size; size /= 2)\n"
                   "        object = __builtin_calloc(size, 1);\n"
                   "    return object;\n"
                   "}\n",
    [AID_SPARE] =
        "/* For calls that the run does not make. The objects run out, as a list does. */\n"
        "static void *dwindle_spare(void) {\n"
        "    static int left = 100;\n"
        "    return left ? left--, dwindle_object() : 0;\n"
        "}\n",
    [AID_SET] = "/* Assigns to what is const. */\n"
                "#define DWINDLE_SET(place, value) \\\n"
                "    __builtin_memcpy((void *)&(place), (void *)&(__typeof__(place)){value}, "
                "sizeof(place))\n",
    [AID_NOTHING] = "static long dwindle_nothing() {\n"
                    "    return 0;\n"
                    "}\n",
    [AID_DEFINE] = "/* Defines a function for the linker, however the source declares it. */\n"
                   "#define DWINDLE_DEFINE(Type, name, parameters) \\\n"
                   "    Type dwindle_for_##name parameters __asm__(#name); \\\n"
                   "    Type dwindle_for_##name parameters\n",
    [AID_TURN] = "/* Counts calls from 0. After the first `stem`, the next `cycle` come again and "
                 "again. */\n"
                 "static unsigned long long dwindle_turn(unsigned long long *calls, unsigned long "
                 "long stem,\n"
                 "                                       unsigned long long cycle) {\n"
                 "    if (cycle && *calls == stem + cycle)\n"
                 "        *calls = stem;\n"
                 "    return (*calls)++;\n"
                 "}\n",
    [AID_MAP] =
        "void *dwindle_map(void *, __SIZE_TYPE__, int, int, int, long) __asm__(\"mmap\");\n"
        "\n"
        "/* Plain memory in place of a device: readable, writable, and replacing nothing. */\n"
        "static void dwindle_fix(unsigned long address, __SIZE_TYPE__ size) {\n"
        "    if (dwindle_map((void *)address, size, 3, 0x100022, -1, 0) != (void *)address)\n"
        "        __builtin_abort();\n"
        "}\n",
    [AID_ERRNO] = "#include <errno.h>\n",
    [AID_STREAM] =
        "static long dwindle_discard(void *unused, const char *bytes, __SIZE_TYPE__ size) {\n"
        "    return size;\n"
        "}\n"
        "\n"
        "static int dwindle_seek(void *unused, long long *offset, int origin) {\n"
        "    *offset = *offset < 0 ? 0 : *offset;\n"
        "    return 0;\n"
        "}\n"
        "\n"
        "struct dwindle_methods { void *read, *write, *seek, *close; };\n"
        "void *dwindle_open(void *, const char *, struct dwindle_methods) "
        "__asm__(\"fopencookie\");\n"
        "void dwindle_set_buffer(void *stream, char *buffer) __asm__(\"setbuf\");\n"
        "\n"
        "/* A real stream that reads from the table above. */\n"
        "static void *dwindle_stream(void) {\n"
        "    struct dwindle_methods methods = {dwindle_read, dwindle_discard, dwindle_seek};\n"
        "    void *stream = dwindle_open(0, \"r+\", methods);\n"
        "    dwindle_set_buffer(stream, 0);\n"
        "    return stream;\n"
        "}\n",
};

static int owner_of(const Witness *witness, const Given *given) {
    while (given->call == NO_INDEX && given->holder != NO_INDEX)
        given = &witness->givens.items[witness->supplies.items[given->holder].given];
    return given->call;
}

static void note_mention(void *context, const Expr *expr) {
    Harness *self = context;
    if (expr->kind == EXPR_VARIABLE)
        self->is_mentioned[expr->index] = true;
    if (expr->kind == EXPR_MEMBER)
        map_put(self->arena, &self->named_fields, map_key(expr_field(expr)), expr);
}

static void note_mentions(Harness *self) {
    const Code *code = self->code;
    bool *is_reached = ARENA_NEW(self->arena, bool, code->functions.count);
    self->is_mentioned = ARENA_NEW(self->arena, bool, code->variables.count);
    if (self->witness->entry)
        is_reached[self->witness->entry - code->functions.items] = true;
    code_reach(code, is_reached);
    for (int i = 0; i < code->functions.count; i++)
        ARRAY_EACH (instruction, code->functions.items[i].instructions)
            if (is_reached[i])
                instruction_visit(instruction, note_mention, self);
}

Harness harness_new(Arena *arena, const Code *code, const Witness *witness) {
    Harness self = {.arena = arena,
                    .code = code,
                    .witness = witness,
                    .givens_of = ARENA_NEW(arena, Ints, witness->calls.count + 1),
                    .is_shared = ARENA_NEW(arena, bool, witness->supplies.count),
                    .stubs = ARENA_NEW(arena, const char *, witness->supplies.count),
                    .declarations.arena = arena};
    for (int i = 0; i < witness->givens.count; i++) {
        const Given *given = &witness->givens.items[i];
        int owner = owner_of(witness, given);
        ARRAY_PUSH(arena, &self.givens_of[owner + 1], i);
        if (given->target != NO_INDEX)
            self.is_shared[given->target] |=
                owner !=
                owner_of(witness,
                         &witness->givens.items[witness->supplies.items[given->target].given]);
    }
    note_mentions(&self);
    return self;
}

void harness_refuse(Harness *self, const char *words) {
    self->obstacle = self->obstacle ? self->obstacle : words;
}

void harness_warn(Harness *self, const char *words) {
    if (strings_find(self->caveats, words) < 0)
        ARRAY_PUSH(self->arena, &self->caveats, words);
}

const char *harness_using(Harness *self, Aid aid, const char *use) {
    self->uses[aid] = true;
    self->uses[AID_OBJECT] |= aid == AID_SPARE;
    self->uses[AID_INPUT] |= aid == AID_STREAM;
    self->uses[AID_ERRNO] |= self->uses[AID_INPUT];
    return use;
}

/* Enough for what the run touches, and for as many elements as one of its numbers may count. */
static int room_bits(Harness *self) {
    enum { LEAST = 20, MOST = 33, ELEMENT = 16 };
    Wide wanted = 0;
    ARRAY_EACH (given, self->witness->givens) {
        Wide offset = given->holder == NO_INDEX ? 0 : given->choice.pointer.number;
        offset = 4 * (offset < 0 ? -offset : offset);
        if (offset > (Wide)1 << MOST)
            harness_refuse(self, "the run needs an object of more than 2 GB");
        Wide count = datum_is_concrete(given->value) ? given->value.number : 0;
        wanted = offset > wanted ? offset : wanted;
        wanted = count <= UINT32_MAX && ELEMENT * count > wanted ? ELEMENT * count : wanted;
    }
    int bits = LEAST;
    while (bits < MOST && bits < self->code->platform.pointer_bits - 4 && (Wide)1 << bits < wanted)
        bits++;
    return bits;
}

void harness_add_aids(Harness *self, Text *text) {
    for (Aid aid = 0; aid < AID_COUNT; aid++) {
        if (!self->uses[aid])
            continue;
        if (aid == AID_OBJECT)
            text_format(text, "#define DWINDLE_ROOM (1ULL << %d)\n\n", room_bits(self));
        if (aid == AID_INPUT)
            harness_add_input(self, text);
        else
            text_add(text, AIDS[aid]);
        text_add(text, "\n");
    }
}

void harness_assign(Harness *self, Text *text, const char *place, bool is_const,
                    const char *value) {
    text_format(text,
                is_const ? harness_using(self, AID_SET, "    DWINDLE_SET(%s, %s);\n")
                         : "    %s = %s;\n",
                place, value);
}

bool harness_is_stream(const Type *type) {
    return type->name && !strcmp(type->name, "struct _IO_FILE");
}

const char *harness_object(Harness *self, const Type *type) {
    return type->kind == TYPE_FUNCTION ? harness_using(self, AID_NOTHING, "(void *)dwindle_nothing")
           : harness_is_stream(type)   ? harness_using(self, AID_STREAM, "dwindle_stream()")
                                       : harness_using(self, AID_OBJECT, "dwindle_object()");
}

bool harness_lists(const char *words, const char *word) {
    size_t length = strlen(word);
    for (const char *at = words; length && (at = strstr(at, word)); at++)
        if ((at == words || at[-1] == ' ') && (!at[length] || at[length] == ' '))
            return true;
    return false;
}
