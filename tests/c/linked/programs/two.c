void count(unsigned step);

unsigned hook(void) { return 0; }

int main(void) {
    count(0);
}
