extern int failed;

#if __GNUC__ > 8
void UART_IRQHandler(void) {
    failed = 1;
}
#endif
