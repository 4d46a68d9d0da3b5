/* A boiler's controller, with a bug: a sensor fault skips the rest of the cycle,
 * so a burner that was on stays on for as long as the fault lasts.
 * The properties see the state once in each cycle, at __VERIFIER_ltl_step(). */

#define TARGET 60
#define LIMIT 95

//@ ltl invariant cut_off: [](AP(temperature >= LIMIT) ==> AP(!burner)); // proved
//@ ltl invariant reported: [](AP(temperature < 0) ==> AP(alarm)); // proved
//@ ltl invariant fail_safe: [](AP(alarm) ==> <>AP(!burner || !alarm)); // refuted: never follows

extern int __VERIFIER_nondet_int(void);
extern void __VERIFIER_ltl_step(void);

int temperature; /* negative if the sensor is broken */
int burner, alarm;

static void control(void) {
    alarm = temperature < 0;
    if (alarm)
        return; /* `burner = 0;` is missing */
    if (temperature < TARGET - 5)
        burner = 1;
    else if (temperature > TARGET + 5)
        burner = 0;
}

int main(void) {
    for (;;) {
        temperature = __VERIFIER_nondet_int();
        control();
        __VERIFIER_ltl_step();
    }
}
