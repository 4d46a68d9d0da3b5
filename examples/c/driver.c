/* A serial driver: a wait that relies on the hardware, one that does not, and a main loop that is
 * meant to be endless. */
#include <stdint.h>

typedef struct {
    volatile uint32_t status;
    volatile uint32_t data;
} Serial;

#define SERIAL ((Serial *)0x40011000)
enum { CAN_SEND = 1 << 7, HAS_DATA = 1 << 5 };

void handle(uint8_t byte);

void send(uint8_t byte) {
    while (!(SERIAL->status & CAN_SEND)) { // expect: refuted, "waits_for"
    }
    SERIAL->data = byte;
}

int send_or_give_up(uint8_t byte) {
    for (uint16_t patience = 5000; !(SERIAL->status & CAN_SEND);) // expect: proved
        if (--patience == 0)
            return -1;
    SERIAL->data = byte;
    return 0;
}

void send_text(const char *text) {
    while (*text) // expect: proved, "terminated string"
        if (send_or_give_up((uint8_t)*text++) != 0)
            return;
}

int main(void) {
    //@ loop endless;
    for (;;) // expect: refuted
        if (SERIAL->status & HAS_DATA)
            handle((uint8_t)SERIAL->data);
}
