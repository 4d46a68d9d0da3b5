/* Unseen code may call a function of the file that moves a stream back. */
#include <stdio.h>

void on_event(void (*handler)(void));
void handle_events(void);

static void start_anew(void) {
    rewind(stdin);
}

void read_all(void) {
    on_event(start_anew);
    while (getchar() != EOF) // expect: unknown (unless call-interferes)
        handle_events();
}
