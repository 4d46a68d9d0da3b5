//@ ltl invariant away_from_main: <>AP(mode == 1); // expect: proved
int mode;
static unsigned char errors;
static struct uart { char kind; unsigned head; struct { int on : 3, busy : 2; } flags; struct uart *next; } uart;

void step(void) {
    mode = 1;
    errors++;
    uart.head = uart.head == 3 ? 0 : uart.head + 1;
}
