int failed = 0;
volatile int port;

//@ ltl invariant fine: [] AP(failed == 0); // expect: not proved (unless left-out)

int main(void) {
    port = 1;
}
