#define STATUS (*(volatile unsigned char *)0x25)
static inline void wait_for_ready(void) {
    while (!(STATUS & 4)) {
    }
}
