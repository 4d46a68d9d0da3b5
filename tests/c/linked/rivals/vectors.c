// options: --target thumbv7em-none-eabi
void on_timer(void);
__attribute__((section(".isr_vector"))) void (*const vectors[])(void) = {on_timer};
