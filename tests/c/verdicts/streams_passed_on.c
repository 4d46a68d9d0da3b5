/* Unseen code may move a stream back under whatever name it gets it. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

struct job {
    FILE *in;
};

void restart(int descriptor);
void restart_stream(void *stream);
void restart_job(struct job *job);
void use(const char *bytes, long count);

static void helper(int other) {
    restart(other);
}

void by_a_helper(int fd) {
    char c;
    while (read(fd, &c, 1) > 0) // expect: unknown (unless call-interferes)
        helper(fd);
}

void by_its_number(void) {
    char c;
    while (read(STDIN_FILENO, &c, 1) > 0) // expect: unknown (unless call-interferes)
        restart(STDIN_FILENO);
}

void without_its_type(FILE *in) {
    void *context = in;
    while (getc(in) != EOF) // expect: unknown (unless call-interferes)
        restart_stream(context);
}

void in_a_struct(struct job *job) {
    FILE *in = job->in;
    while (getc(in) != EOF) // expect: unknown (unless call-interferes)
        restart_job(job);
}

void by_its_descriptor(FILE *in) {
    while (getc(in) != EOF) // expect: unknown (unless call-interferes)
        restart(fileno(in));
}

/* The child's `exit` gives back what the stream has read ahead. */
void to_a_child(FILE *in) {
    char line[80];
    while (fgets(line, sizeof line, in)) { // expect: not proved
        if (!fork())
            exit(0);
        wait(NULL);
    }
}

void not_at_all(int fd) {
    char bytes[80];
    for (long count; (count = read(fd, bytes, sizeof bytes)) > 0;) // expect: proved
        use(bytes, count);
}
