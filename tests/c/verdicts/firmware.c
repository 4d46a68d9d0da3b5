#include <stdatomic.h>
#include <stdio.h>

typedef struct { volatile unsigned status; volatile unsigned data[2]; } Uart;
typedef struct { unsigned status; } Plain;
#define UART ((Uart *)0x40001000)
static atomic_int ready;
static volatile unsigned char flags[4];
int poll(void);
void handle(void);
_Noreturn void panic(void);

void register_field(void) {
    while (!(UART->status & 2)) { // expect: refuted
    }
}
void written_register(void) {
    UART->data[1] = 1;
    while (!UART->data[1]) { // expect: refuted
    }
}
void volatile_struct(volatile Plain *p) {
    p->status = 1;
    while (!p->status) { // expect: refuted
    }
}
void volatile_element(void) {
    flags[1] = 1;
    while (!flags[1]) { // expect: refuted
    }
}
void volatile_copy(volatile Plain *p) {
    p->status = 3;
    Plain copy = *p;
    while (copy.status != 3) { // expect: not proved
    }
}
void atomic_name(void) {
    ready = 1;
    while (!ready) { // expect: refuted
    }
}
void atomic_call(void) {
    atomic_store(&ready, 1);
    while (!atomic_load(&ready)) { // expect: refuted
    }
}
void delay(int n) {
    while (n-- > 0) // expect: proved
        __asm__ volatile("nop");
}
void assembly_output(int n) {
    while (n-- > 0) // expect: unknown, "inline assembly"
        __asm__("" : "+r"(n));
}
void assembly_jump(int n) {
    while (n-- > 0) { // expect: unknown, "asm goto"
    again:
        __asm__ goto("" : : : : again);
    }
}
void unknown_result(void) {
    while (poll()) { // expect: unknown (waits), "`poll()` keeps returning 1"
    }
}
void input_function(void) {
    while (getchar() != '\n') { // expect: refuted
    }
}
void gives_up(void) {
    for (;;) // expect: proved, "`panic` ends the program"
        panic();
}
void main_loop(void) {
    //@ loop endless;
    for (;;) { // expect: refuted
        if (poll())
            handle();
        else if (UART->status > 3)
            UART->data[0] = poll();
    }
}
void may_leave(void) {
    for (;;) // expect: unknown
        if (poll())
            return;
}
/*@ loop endless; */ // warning: no loop follows
int after;
