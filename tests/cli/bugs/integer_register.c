struct uart {
    volatile unsigned data, status;
};
#define UART ((struct uart *)0x40011000)
#define CLOCKS (*(volatile unsigned *)0x50000010)

void send(char letter) {
    int tries = 0;
    CLOCKS = 1;
    while (UART->status == 4 && tries < 100) {
#ifdef FIXED
        tries++;
#endif
    }
    UART->data = letter;
}
