unsigned left, level;
extern unsigned quiet;
void pause_for(unsigned step);
void drain(void);

void TIM2_IRQHandler(void) { drain(); left = 9; }
void TIM3_IRQHandler(void) { pause_for(0); }
void on_timer(void) { level = 9; }
void Driver_IRQHandler(int is_no_handler) { quiet = 9; }
