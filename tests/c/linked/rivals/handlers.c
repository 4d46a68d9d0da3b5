unsigned left, level;
void TIM2_IRQHandler(void) { left = 9; }
void on_timer(void) { level = 9; }
