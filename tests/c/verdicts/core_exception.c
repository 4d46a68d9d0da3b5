static int left;

void PendSV_Handler(void) {
    left = 9;
}

void drain(void) {
    for (left = 9; left > 0; left--) // expect: unknown (unless handler)
        __asm__ volatile("nop");
}
