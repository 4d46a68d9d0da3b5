#include "cli/console.h"

#include "jobs/process.h"
#include "report/terminal.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { WIDEST_TEXT = 100 };

Status status_worst(Status a, Status b) {
    static const int weights[] = {
        [STATUS_OK] = 0, [STATUS_UNDECIDED] = 1, [STATUS_REFUTED] = 2, [STATUS_BAD_INPUT] = 3};
    return weights[a] > weights[b] ? a : b;
}

bool console_is_interactive(int descriptor) {
    const char *terminal = getenv("TERM");
    return isatty(descriptor) && !(terminal && strcmp(terminal, "dumb") == 0);
}

TextStyle console_style(int descriptor) {
    const char *no_color = getenv("NO_COLOR");
    TextStyle style = {.has_color = console_is_interactive(descriptor) && !(no_color && *no_color),
                       .width = WIDEST_TEXT};
    struct winsize size;
    if (ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col && size.ws_col < WIDEST_TEXT)
        style.width = size.ws_col;
    return style;
}

bool console_print(const char *text) {
    if (write_fully(STDOUT_FILENO, text, strlen(text)))
        return true;
    if (errno != EPIPE)
        (void)fprintf(stderr, "dwindle: error: cannot write the output: %s\n", strerror(errno));
    return false;
}

static void tell(Arena *arena, const char *ink, const char *label, const char *words) {
    TextStyle style = console_style(STDERR_FILENO);
    Source nothing = source_new(arena, "", 0);
    Text text = {.arena = arena};
    terminal_paint(&text, style, ink, label);
    (void)fprintf(stderr, "dwindle: %s %s\n", text_string(&text),
                  terminal_words(arena, &nothing, words, style));
}

void console_note(Arena *arena, const char *words) {
    tell(arena, INK_DOUBT, "note:", words);
}

Status console_error(Arena *arena, const char *words) {
    tell(arena, INK_BAD, "error:", words);
    return STATUS_BAD_INPUT;
}

Status console_usage_error(Arena *arena, const char *words) {
    console_error(arena, words);
    (void)fputs("Run `dwindle --help` for the commands and options.\n", stderr);
    return STATUS_BAD_INPUT;
}
