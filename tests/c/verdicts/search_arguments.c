// options: --goal loops
/* `argv` has `argc` strings, and then null. */
int main(int argc, char **argv) {
    const int *count = &argc;
    if (*count == 1 && argv[1])
        for (unsigned i = 0; i < 4; i += argv[1][0]) { // expect: not refuted
        }
    if (*count > 1 && !argv[1])
        for (unsigned i = 0; i < 4; i += argv[0][0]) { // expect: not refuted
        }
    if (*count > 2 && !argv[*count])
        for (unsigned i = 0; i < 4; i += argv[1][0] & argv[2][0]) { // expect: refuted (plain)
        }
}
