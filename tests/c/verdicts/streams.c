/* Under `finite-input` a stream ends. Each loop that relies on that has a twin that hangs. */
#include <errno.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

void use_line(const char *line);
void use_stream(FILE *stream);
FILE *next_stream(void);
int next_descriptor(void);

void to_the_end(FILE *in, int fd) {
    char line[80];
    int number;
    while (getc(in) != EOF) { // expect: proved, "the input from `in` comes to an end"
    }
    while (getchar() != EOF) // expect: proved, "`stdin` comes to an end"
        use_line("");
    while (fgets(line, sizeof line, in)) // expect: proved
        use_line(line);
    while (fread(line, 1, sizeof line, in) == sizeof line) { // expect: proved
    }
    while (read(fd, line, sizeof line) > 0) { // expect: proved
    }
    while (fscanf(in, "%d", &number) == 1) { // expect: proved
    }
    while (fscanf(in, "%79s", line) != EOF) { // expect: proved
    }
    for (int i = 0; i < 9 && getc(in) != EOF; i++) { // expect: proved
    }
    for (int i = 0; i < 9; i++) // expect: proved, not "comes to an end"
        getc(in);
}

void past_the_end(FILE *in) {
    while (getc(in) != '\n') { // expect: refuted
    }
}

void in_a_byte(FILE *in) {
    unsigned char c;
    while ((c = getc(in)) + 0 > EOF) { // expect: refuted
    }
}

void past_no_bytes(int fd) {
    char c;
    while (read(fd, &c, 1) >= 0) { // expect: refuted
    }
}

void past_a_letter(FILE *in) {
    int number;
    while (fscanf(in, "%d", &number) != EOF) { // expect: not proved
    }
}

void without_room(FILE *in, char *line) {
    while (fgets(line, 1, in)) { // expect: not proved
    }
}

void peeking(int fd) {
    char c;
    while (recv(fd, &c, 1, MSG_PEEK) > 0) { // expect: not proved
    }
}

void both_indicators(FILE *in) {
    while (!feof(in) && !ferror(in)) // expect: proved
        fgetc(in);
}

void only_the_end(FILE *in) {
    while (!feof(in)) // expect: not proved
        fgetc(in);
}

void of_another_stream(FILE *in, FILE *other) {
    while (!feof(other) && !ferror(other)) // expect: not proved
        fgetc(in);
}

void cleared(FILE *in) {
    while (!feof(in) && !ferror(in)) { // expect: not proved
        fgetc(in);
        clearerr(in);
    }
}

void forwards(FILE *in) {
    for (int size; (size = getc(in)) != EOF;) // expect: proved
        fseek(in, size, SEEK_CUR);
}

void backwards(FILE *in) {
    for (int size; (size = getc(in)) != EOF;) // expect: not proved
        fseek(in, size - 2, SEEK_CUR);
}

void rewound(FILE *in, FILE *same) {
    while (getc(in) != EOF) // expect: not proved
        rewind(same);
}

void moved_descriptor(int fd) {
    char c;
    while (read(fd, &c, 1) > 0) // expect: not proved
        lseek(fd, 0, SEEK_SET);
}

void handed_over(FILE *in) {
    while (getc(in) != EOF) // expect: unknown (unless call-interferes)
        use_stream(in);
}

void ever_new(void) {
    char c;
    while (getc(next_stream()) != EOF) { // expect: not proved
    }
    while (read(next_descriptor(), &c, 1) > 0) { // expect: not proved
    }
}

void two_streams(FILE *a, FILE *b) {
    for (int x = 0, y = 0; x != EOF || y != EOF;) { // expect: proved
        x = getc(a);
        y = getc(b);
    }
}

void each_file(FILE *list) {
    char name[80];
    while (fgets(name, sizeof name, list)) { // expect: proved
        FILE *file = fopen(name, "r");
        if (!file)
            continue;
        while (getc(file) != EOF) { // expect: proved
        }
        fclose(file);
    }
}

void interrupted(int fd) {
    char c;
    while (read(fd, &c, 1) < 0 && errno == EINTR) { // expect: proved, "interrupted for ever"
    }
}

void would_block(int fd) {
    char c;
    while (read(fd, &c, 1) < 0 && errno == EAGAIN) { // expect: not proved
    }
}

/* At the end, `errno` is still that of an earlier call. */
void stale_error(int fd) {
    char c;
    while (read(fd, &c, 1) <= 0 && errno == EINTR) { // expect: not proved
    }
}
