#include "cli/progress.h"

#include "cli/console.h"
#include "report/terminal.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { BAR_WIDTH = 24 };

void progress_draw(Arena *arena, const Progress *self) {
    TextStyle style = console_style(STDERR_FILENO);
    Text bar = {.arena = arena};
    for (int i = 0; i < BAR_WIDTH; i++)
        text_add(&bar, i < (int64_t)self->done * BAR_WIDTH / self->total ? "━" : "·");
    Text line = {.arena = arena};
    terminal_paint(&line, style, INK_CODE, text_string(&bar));
    text_format(&line, " %d/%d %s, %d s  ", self->done, self->total, self->unit, self->seconds);
    /* A line that wrapped could not be erased, so a long name loses its start. */
    int room = style.width - 1 - terminal_width(text_string(&line));
    if (room < 0)
        return;
    const char *name = printable(arena, self->current, (int)strlen(self->current));
    while (terminal_width(name) > room)
        name += utf8_length(name, 4);
    terminal_paint(&line, style, INK_FAINT, name);
    (void)fprintf(stderr, "\r%s\033[K", text_string(&line));
}

void progress_erase(void) {
    (void)fputs("\r\033[K", stderr);
}
