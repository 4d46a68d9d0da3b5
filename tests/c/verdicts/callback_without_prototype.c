/* A pointer without a prototype needs no cast to name a function with parameters. */
void stall();

int main(void) {
    void (*task)() = stall;
    for (int i = 0; i < 10; i++) // expect: not proved
        task(1L);
}

void stall(long count) {
    while (count) { // expect: not proved
    }
}
