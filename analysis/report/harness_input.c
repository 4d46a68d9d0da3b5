/* What the library's models have read, as real input. The calls come in a fixed order, and the
 * streams have no buffers, so one table serves all streams and descriptors. */
#include "c/run/datum.h"
#include "report/harness.h"

#include <string.h>

enum { LONGEST_KNOWN = 1 << 20 };

/* What one read gives: `size` bytes, which after the known ones are 0; or an error; or the end. */
typedef struct {
    Text known;
    int64_t size;
    const char *error;
    Num times;
    bool is_in_cycle;
} Chunk;

typedef struct {
    Harness *harness;
    ARRAY(Chunk) chunks;
    ARRAY(Datum) ended; /* the streams whose end-of-file indicator is set */
} Tape;

ReaderKind harness_reader_kind(const CodeFunction *function) {
    static const char native[] = "feof feof_unlocked ferror ferror_unlocked fseek fseeko fseeko64 "
                                 "rewind clearerr clearerr_unlocked ungetc getline getdelim";
    static const char *const names[] = {
        [READER_NATIVE] = native,
        [READER_CHARACTER] =
            "getc fgetc getc_unlocked fgetc_unlocked _IO_getc getchar getchar_unlocked",
        [READER_LINE] = "fgets fgets_unlocked __fgets_chk",
        [READER_ITEMS] = "fread fread_unlocked __fread_chk",
        [READER_SCANNER] = "scanf vscanf fscanf vfscanf",
        [READER_OPENER] = "fopen fopen64 fdopen",
        [READER_DESCRIPTOR] = "read __read_chk recv __recv_chk"};
    for (ReaderKind kind = READER_NATIVE; function->is_standard && kind <= READER_DESCRIPTOR;
         kind++)
        if (harness_lists(names[kind], function->name))
            return kind;
    return READER_NONE;
}

/* The call's input of that NAMED_INPUT, or for NULL the unnamed one of that number; or NULL. */
static const Given *input_of(const Harness *self, int call, const char *name, int number) {
    ARRAY_EACH (index, self->givens_of[call + 1]) {
        const Given *given = &self->witness->givens.items[*index];
        const Choice *choice = &given->choice;
        if (choice->kind == CHOICE_INPUT &&
            (name ? choice->offset && !strcmp(choice->name, name) : !choice->offset && !number--))
            return given;
    }
    return NULL;
}

static Wide number_of(const Harness *self, int call, const char *name) {
    const Given *given = input_of(self, call, name, 0);
    return given ? given->value.number : 0;
}

static const char *error_of(const Harness *self, int call) {
    return number_of(self, call, "EAGAIN")  ? "EAGAIN"
           : number_of(self, call, "EINTR") ? "EINTR"
                                            : "EIO";
}

const char *harness_answer(Harness *self, int call) {
    const Given *result = input_of(self, call, NULL, 0);
    if (number_of(self, call, "error"))
        return arena_format(self->arena,
                            harness_using(self, AID_ERRNO, "    errno = %s;\n    return -1;\n"),
                            error_of(self, call));
    return result ? arena_format(self->arena, "    return %s;\n",
                                 c_number(self->arena, result->choice.type, result->value))
                  : "";
}

static Chunk *add_chunk(Tape *self, int call, int64_t size) {
    const OutsideCall *about = &self->harness->witness->calls.items[call];
    ARRAY_PUSH(self->harness->arena, &self->chunks,
               (Chunk){.known.arena = self->harness->arena,
                       .size = size,
                       .times = about->times,
                       .is_in_cycle = about->is_in_cycle});
    return &ARRAY_LAST(self->chunks);
}

static void put_byte(Chunk *chunk, int64_t position, char byte) {
    while (chunk->known.length <= position)
        text_add_bytes(&chunk->known, "", 1);
    chunk->known.bytes[position] = byte;
}

/* With the bytes that the run goes on to read from the buffer. */
static Chunk *add_received(Tape *self, int call, int64_t size) {
    Harness *harness = self->harness;
    Chunk *chunk = add_chunk(self, call, size);
    ARRAY_EACH (index, harness->givens_of[call + 1]) {
        const Given *given = &harness->witness->givens.items[*index];
        const Choice *choice = &given->choice;
        Wide start = choice->pointer.number - harness->witness->calls.items[call].received.number;
        int bits = choice->width ? choice->width : 8 * (int)choice->type->size;
        Datum value =
            given->value.kind == DATUM_FLOAT ? floating_to_bits(given->value, bits) : given->value;
        if (choice->kind != CHOICE_MEMORY || given->call != call || datum_is_zero(value) ||
            datum_is_null(value))
            continue;
        if (!datum_is_concrete(value) || start > LONGEST_KNOWN) {
            harness_refuse(harness,
                           "the run reads a pointer, or more than a megabyte, from a file");
            continue;
        }
        for (int i = 0; i < bits; i++) {
            int64_t position = (int64_t)start + (choice->bit + i) / 8;
            int byte = position < chunk->known.length ? chunk->known.bytes[position] : 0;
            if (position < size && (value.number >> i & 1))
                put_byte(chunk, position, (char)(byte | 1 << (choice->bit + i) % 8));
        }
    }
    return chunk;
}

/* Standard input is the null pointer. */
static Datum stream_of(const OutsideCall *call) {
    for (int i = 0; i < call->site->arguments.count; i++) {
        const Type *type = call->site->arguments.items[i]->type;
        if (type->kind == TYPE_POINTER && harness_is_stream(type->target))
            return call->arguments[i];
    }
    return datum_pointer(SPACE_NULL, 0);
}

/* Clears the indicator, and returns whether it was set. */
static bool take_ended(Tape *self, Datum stream) {
    ARRAY_EACH (each, self->ended) {
        if (each->object == stream.object && each->generation == stream.generation) {
            *each = self->ended.items[--self->ended.count];
            return true;
        }
    }
    return false;
}

/* A stream that is at its end asks for nothing more. */
static void fall_short(Tape *self, int call, bool was_ended) {
    Harness *harness = self->harness;
    if (number_of(harness, call, "ferror")) {
        add_chunk(self, call, 0)->error = error_of(harness, call);
        return;
    }
    if (!was_ended)
        add_chunk(self, call, 0)->times = num_of(1);
    ARRAY_PUSH(harness->arena, &self->ended, stream_of(&harness->witness->calls.items[call]));
}

/* A word that is no number stops a scan that is not complete. */
static void add_scanned(Tape *self, int call, int count) {
    const char *format = self->harness->witness->calls.items[call].literal;
    Chunk *chunk = add_chunk(self, call, 0);
    for (int i = 1; i <= count; i++) {
        format = format ? strpbrk(format, "diuoxX") : NULL;
        int letter = format ? *format++ : 'd';
        const Given *given = input_of(self->harness, call, NULL, i);
        unsigned long long value = given ? (unsigned long long)given->value.number : 0;
        text_format(&chunk->known,
                    letter == 'd' || letter == 'i' ? "%lld "
                    : letter == 'u'                ? "%llu "
                    : letter == 'o'                ? "%llo "
                                                   : "%llx ",
                    value);
    }
    if (format && strchr(format, '%'))
        text_add(&chunk->known, "?");
    chunk->size = chunk->known.length;
}

/* Returns whether the read has fallen short. */
static bool add_stream_read(Tape *self, int call, ReaderKind kind, Wide result) {
    const Harness *harness = self->harness;
    const OutsideCall *about = &harness->witness->calls.items[call];
    const Datum *last = &about->arguments[about->site->arguments.count];
    if (kind == READER_CHARACTER && result >= 0)
        put_byte(add_chunk(self, call, 1), 0, (char)result);
    if (kind == READER_SCANNER && result >= 0)
        add_scanned(self, call, (int)result);
    if (kind == READER_ITEMS && result)
        add_received(self, call, (int64_t)(result * last[-3].number));
    if (kind != READER_LINE)
        return kind == READER_ITEMS ? result < last[-2].number && last[-3].number : result < 0;
    int64_t length = (int64_t)number_of(harness, call, "length");
    bool is_unfinished = number_of(harness, call, "unfinished");
    Chunk *line = result ? add_received(self, call, length) : NULL;
    if (line && !is_unfinished)
        put_byte(line, length - 1, '\n');
    return !line || (is_unfinished && length < last[-2].number - 1);
}

static void add_call(Tape *self, int call) {
    Harness *harness = self->harness;
    const OutsideCall *about = &harness->witness->calls.items[call];
    const CodeFunction *function = &harness->code->functions.items[about->function];
    ReaderKind kind = harness_reader_kind(function);
    const Given *input = input_of(harness, call, NULL, 0);
    Wide result = input ? input->value.number : 0;
    if (kind == READER_NATIVE && !strstr(function->name, "feof") &&
        !strstr(function->name, "ferror"))
        take_ended(self, stream_of(about));
    if (!input || kind <= READER_NATIVE || kind == READER_OPENER)
        return;
    if (kind == READER_DESCRIPTOR) {
        add_received(self, call, result < 0 ? 0 : (int64_t)result)->error =
            result < 0 ? error_of(harness, call) : NULL;
        return;
    }
    bool was_ended = take_ended(self, stream_of(about));
    int count = self->chunks.count;
    bool is_short = add_stream_read(self, call, kind, result);
    if (was_ended && self->chunks.count > count)
        harness_warn(harness, "the run reads on after the end of a stream, which the C library may "
                              "not let it do");
    if (is_short)
        fall_short(self, call, was_ended);
}

static void add_row(Arena *arena, Text *text, const Chunk *chunk) {
    text_add(text, "    {");
    if (chunk->error)
        text_format(text, ".error = %s", chunk->error);
    else
        text_format(text, ".size = %lld", (long long)chunk->size);
    if (chunk->known.length)
        text_format(text, ", .known = %d, .bytes = %s", chunk->known.length,
                    c_string(arena, chunk->known.bytes, chunk->known.length));
    if (!num_equal(chunk->times, num_of(1)))
        text_format(text, ", .times = %sULL", num_string(arena, chunk->times));
    text_add(text, "},\n");
}

void harness_add_input(Harness *self, Text *text) {
    Tape tape = {.harness = self};
    for (int i = 0; i < self->witness->calls.count; i++)
        if (self->witness->calls.items[i].function != NO_INDEX)
            add_call(&tape, i);
    if (!tape.chunks.count || !ARRAY_LAST(tape.chunks).is_in_cycle)
        ARRAY_PUSH(self->arena, &tape.chunks, (Chunk){.times = num_of(1), .is_in_cycle = true});
    text_add(text,
             "/* What each read gets: `size` bytes, which are 0 after the known ones; the end "
             "of the\n * file if there are none; or an error. */\n"
             "static const struct dwindle_input {\n"
             "    __SIZE_TYPE__ size, known;\n"
             "    const char *bytes;\n"
             "    int error;\n"
             "    unsigned long long times;\n"
             "} dwindle_inputs[] = {\n");
    int stem = 0;
    while (!tape.chunks.items[stem].is_in_cycle)
        stem++;
    for (int i = 0; i < tape.chunks.count; i++) {
        text_add(text, i == stem ? "    /* For ever: */\n" : "");
        add_row(self->arena, text, &tape.chunks.items[i]);
    }
    text_format(text,
                "};\n\n"
                "static long dwindle_read(void *unused, char *buffer, __SIZE_TYPE__ room) {\n"
                "    static unsigned long long row, times, taken;\n"
                "    const struct dwindle_input *input = &dwindle_inputs[row];\n"
                "    long count = 0;\n"
                "    for (; count < room && taken < input->size; taken++)\n"
                "        buffer[count++] = taken < input->known ? input->bytes[taken] : 0;\n"
                "    if (taken == input->size) {\n"
                "        taken = 0;\n"
                "        if (++times >= input->times)\n"
                "            times = 0, row = row == %d ? %d : row + 1;\n"
                "    }\n"
                "    return input->error ? errno = input->error, -1 : count;\n"
                "}\n",
                tape.chunks.count - 1, stem);
}
