extern int step;
static int left;

int _write(int descriptor, const char *bytes, int count) {
    step = 0;
    for (left = count; left > 0; left--) { // expect: proved
    }
    return count;
}
