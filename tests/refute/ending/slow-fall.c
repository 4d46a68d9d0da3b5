// options: --goal termination
// A long run is no infinite one.
int main(void) {
    long long x = 1;
    long long speed = 1000000;
    while (x > 0) {
        x += speed;
        speed--;
    }
}
