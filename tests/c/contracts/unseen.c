struct queue {
    unsigned left;
    unsigned char bytes[16];
    unsigned taken;
};
int pending, other;

/*@ assigns \nothing; */
void log_byte(unsigned value);
/*@ assigns q->taken, q->bytes[0 .. n - 1]; */
void fill(struct queue *q, unsigned n);
/*@ requires q->left > 0;
  @ assigns q->left;
  @ ensures q->left == \old(q->left) - 1;
  @*/
void take(struct queue *q);
/*@ assigns q->left; */
void refill(struct queue *q);
/*@ requires size > 0; assigns \nothing; ensures 0 < \result <= size; */
unsigned push(unsigned size);
/*@ requires size > 0; assigns \nothing; ensures 0 < \result <= size; */
unsigned pull(unsigned size);
/*@ assigns \nothing; ensures 0 <= \result <= 1; */
int ready(void);
/*@ assigns *done; */
void poll(int *done);
/*@ ensures pending < \old(pending); */
void serve(void);
/*@ assigns other; */
void bump(void);
__attribute__((pure)) int weight(unsigned);

void quiet(struct queue *q) {
    while (q->left) { // expect: proved, "`log_byte` meets its contract: `assigns \\nothing`"
        q->left--;
        log_byte(1);
    }
}

void pure(struct queue *q) {
    while (q->left) { // expect: proved, "pure"
        q->left--;
        q->taken = weight(2);
    }
}

void framed(struct queue *q, unsigned n) {
    while (q->left) { // expect: proved
        q->left--;
        fill(q, n);
    }
}

void in_frame(struct queue *q) {
    while (q->left) { // expect: unknown (waits)
        q->left--;
        refill(q);
    }
}

void by_old(struct queue *q) {
    while (q->left) // expect: proved
        take(q);
}

void by_result(unsigned size) {
    while (size) // expect: proved, "ensures 0 < \\result <= size"
        size -= push(size);
}

void outside_precondition(unsigned size) {
    do // expect: unknown (unless contract)
        size -= pull(size); // warning: this call can break `requires size > 0`
    while (size != 1);
}

void still_waits(void) {
    while (!ready()) { // expect: unknown (waits)
    }
    int done = 0;
    while (!done) // expect: unknown (waits), "done after poll()"
        poll(&done);
}

void globals(void) {
    while (pending > 0) // expect: proved
        serve();
    while (pending < 9) { // expect: proved
        bump();
        pending++;
    }
    while (other > 0) { // expect: unknown (waits)
        other--;
        bump();
    }
}

/*@ requires x < 2147483647; assigns \nothing; ensures \result == x + 1; */
int next(int x);

void within_type(int n) {
    for (int i = 0; i < n; i = next(i)) { // expect: proved
    }
}

/*@ assigns \nothing; ensures 1 <= \result && \result <= size; */
unsigned hasty(unsigned size);

void no_result_fits(void) {
    for (;;) // expect: unknown (unless contract)
        hasty(0); // warning: this call may leave no value that meets `ensures \result <= size`
}

/*@ ensures size > 0; */
void misplaced(unsigned size);

void not_about_the_call(void) {
    for (;;) // expect: unknown (unless contract)
        misplaced(0); // warning: this call may leave no value
}
