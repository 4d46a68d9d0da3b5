/* The models of streams and file descriptors. */
#include "library/oracle.h"
#include "support/expect.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static char buffer[16];
static long long result;

static bool took_input(__int128 low, __int128 high) {
    return machine.input_count == 1 && machine.last_input.low == low &&
           machine.last_input.high == high;
}

static void test_inputs(void) {
    machine_load(PLAIN_MODELS);
    machine.inputs[0] = 3;
    RUN(result = MODEL(getchar)());
    EXPECT(result == 3 && took_input(EOF, 255));
    RUN(result = MODEL(rand)());
    EXPECT(took_input(0, INT_MAX));
    RUN(result = MODEL(read)(0, buffer, 8));
    EXPECT(result == 3 && took_input(-1, 8) && machine.received == 3);
    RUN(result = SUMMARY_OF(read)(0, buffer, 8));
    EXPECT(took_input(-1, 8) && machine_has_scrambled(buffer + 7) &&
           !machine_has_scrambled(buffer + 8));
    RUN(result = SUMMARY_OF(recv)(0, buffer, 1, MSG_TRUNC));
    EXPECT(result == 3 && !machine_has_scrambled(buffer + 1));
    machine_load(PLAIN_MODELS);
    machine.inputs[0] = 3;
    RUN(result = MODEL(fread)(buffer, 2, 5, stdin));
    EXPECT(result == 3 && machine_has_scrambled(buffer + 7) && !machine_has_scrambled(buffer + 8));
    RUN(result = SUMMARY_OF(fread)(buffer, 0, 5, stdin));
    EXPECT(result == 0);
    RUN(result = SUMMARY_OF(fgets)(buffer, 4, stdin) == buffer);
    EXPECT(result && took_input(0, 1) && machine_has_scrambled(buffer + 3));
    EXPECT(MODEL(close)(-1) == -1 && *machine_errno() == EBADF);
}

static void set_inputs(int first, int second, int third, int fourth) {
    memcpy(machine.inputs, (long long[]){first, second, third, fourth}, 4 * sizeof(long long));
}

static void test_lines(void) {
    machine_load(PLAIN_MODELS);
    set_inputs(1, 2, 0, 0);
    RUN(result = MODEL(fgets)(buffer, 4, stdin) == buffer);
    EXPECT(result && buffer[1] == '\n' && !buffer[2] && !MODEL(feof)(stdin));
    set_inputs(1, 2, 1, 0); /* without its line feed, it is the last */
    RUN(result = MODEL(fgets)(buffer, 4, stdin) == buffer);
    EXPECT(result && buffer[1] != '\n' && !buffer[2] && MODEL(feof)(stdin));
    RUN(result = MODEL(fgets)(buffer, 4, stdin) == buffer);
    EXPECT(!result);
}

static void test_indicators(void) {
    machine_load(PLAIN_MODELS);
    set_inputs(EOF, 1, 1, 0);
    RUN(MODEL(getc)(stdin));
    EXPECT(MODEL(ferror)(stdin) && !MODEL(feof)(stdin) && *machine_errno() == EAGAIN);
    EXPECT(!MODEL(ferror)(stderr));
    set_inputs(EOF, 0, 0, 0);
    RUN(MODEL(getc)(stdin));
    set_inputs('a', 0, 0, 0);
    RUN(result = MODEL(getc)(stdin));
    EXPECT(result == EOF && MODEL(feof)(stdin) && MODEL(ferror)(stdin));
    RUN(MODEL(fseek)(stdin, 0, SEEK_SET));
    EXPECT(!MODEL(feof)(stdin) && MODEL(ferror)(stdin));
    RUN(MODEL(clearerr)(stdin));
    EXPECT(!MODEL(ferror)(stdin));
}

static void test_interruptions_end(void) {
    machine_load(PLAIN_MODELS);
    set_inputs(-1, 0, 1, 0);
    for (int i = 0; i < 4; i++) {
        RUN(MODEL(read)(0, buffer, 1));
        EXPECT(*machine_errno() == (i < 2 ? EINTR : EIO));
    }
}

static void test_scanf(void) {
    static short first, second = -1;
    machine_load(PLAIN_MODELS);
    machine.inputs[0] = 1;
    machine.inputs[1] = LLONG_MIN;
    RUN(result = MODEL(scanf)("%hd %hd", &first, &second));
    EXPECT(result == 1 && first == SHRT_MIN && second == -1 && machine.input_count == 2);
    machine.inputs[0] = '7';
    RUN(MODEL(getchar)());
    EXPECT(machine.choice_count == 1); /* the number would have taken a digit */
    RUN(result = MODEL(getchar)());
    EXPECT(result == '7' && !machine.choice_count);
    RUN(result = MODEL(scanf)("%3s", buffer));
    EXPECT(machine.ending == GAVE_UP);
}

static void test_pushback(void) {
    machine_load(PUSHBACK_MODELS);
    RUN(result = MODEL(ungetc)('a' - 256, stdin));
    EXPECT(result == 'a' && machine.ending == RETURNED);
    RUN(result = MODEL(getc)(stdin));
    EXPECT(result == 'a' && !machine.input_count && !machine.choice_count);
    RUN(MODEL(ungetc)('a', stdin));
    EXPECT(machine.ending == RETURNED);
    RUN(MODEL(fgets)(buffer, 4, stdin));
    EXPECT(machine.ending == GAVE_UP);
    RUN(SUMMARY_OF(fgets)(buffer, 4, stdin));
    EXPECT(!machine.input_count);
    RUN(MODEL(getc)(stdin));
    EXPECT(machine.ending == GAVE_UP);
}

static void test_lent_buffers(void) {
    static char other[4];
    machine_load(LENDING_MODELS);
    MODEL(setvbuf)(stdout, NULL, _IONBF, 0);
    RUN(MODEL(puts)("a"));
    EXPECT(!machine.scramble_count && !machine.scrambles_kept);
    MODEL(setvbuf)(stdout, buffer, _IOFBF, sizeof buffer);
    RUN(MODEL(printf)("a"));
    EXPECT(machine_has_scrambled(buffer) && !machine.scrambles_kept);
    MODEL(setbuf)(stderr, other);
    RUN(MODEL(puts)("a"));
    EXPECT(machine.scrambles_kept);

    machine_load(LENDING_MODELS);
    FILE *stream = MODEL(fmemopen)(buffer, sizeof buffer, "w");
    RUN(MODEL(puts)("a"));
    EXPECT(!machine.scramble_count);
    RUN(SUMMARY_OF(fflush)(stream));
    EXPECT(machine.ending == GAVE_UP); /* and this summary takes over: */
    void (*use)(FILE *) = machine_symbol("__dwindle_summary___model_use_stream");
    RUN(use(stream));
    EXPECT(machine_has_scrambled(buffer));
    RUN(MODEL(fputc)('a', stream));
    EXPECT(machine.ending == GAVE_UP);
}

#define EITHER(name) (is_model ? MODEL(name) : name)

static long long write_stream(bool is_model, FILE *stream, int step) {
    switch (step) {
    case 0:
        return EITHER(fputc)('x', stream);
    case 1:
        return EITHER(fputs)("ab", stream) >= 0;
    case 2:
        return (long long)EITHER(fwrite)("cdef", 2, 2, stream);
    case 3:
        return EITHER(fprintf)(stream, "%d", -12);
    default:
        return EITHER(fflush)(stream);
    }
}

static void write_model(FILE *stream, int step) {
    RUN(result = write_stream(true, stream, step));
}

static void test_memory_stream(void) {
    Random random = {4};
    int followed = 0;
    for (int round = 0; round < 300; round++) {
        char real[sizeof buffer];
        machine_load(LENDING_MODELS);
        FILE *stream = fmemopen(real, sizeof real, "w");
        FILE *model = MODEL(fmemopen)(buffer, sizeof buffer, "w");
        memset(real, '#', sizeof real);
        memset(buffer, '#', sizeof buffer);
        for (int i = 0; i < 10; i++, followed++) {
            int step = random_between(&random, 0, 5);
            write_model(model, step);
            if (machine.ending == GAVE_UP)
                break;
            EXPECT(result == write_stream(false, stream, step));
            for (size_t at = 0; at < sizeof real; at++)
                EXPECT(real[at] == buffer[at] || machine_has_scrambled(buffer + at));
        }
        fclose(stream);
    }
    EXPECT(followed > 2000);
}

int main(void) {
    test_inputs();
    test_lines();
    test_indicators();
    test_interruptions_end();
    test_scanf();
    test_pushback();
    test_lent_buffers();
    test_memory_stream();
    return expect_summary();
}
