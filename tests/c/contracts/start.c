/* Nothing can meet a precondition of `main` that the first values break. */
int step;

/*@ requires step > 0; */
int main(void) {
    for (int i = 0; i < 9; i += step) { // expect: refuted
    }
}
