/* Unseen code may write the global. */
int errors;
void poll_sensor(void);
//@ ltl invariant clean: []AP(errors == 0); // expect: unknown (unless writes), "`poll_sensor` writes `errors`"
int main(void) {
    errors = 0;
    poll_sensor();
    return errors;
}
