/* The alarm is set before any invalid access. */
int alarm_on, history[8], n;
int sensor(void);
//@ ltl invariant quiet: []AP(alarm_on == 0); // expect: refuted
int main(void) {
    for (;;) {
        int v = sensor();
        if (v > 100) alarm_on = 1;
        if (alarm_on) history[n++] = v;
    }
}
