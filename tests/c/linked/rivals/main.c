extern unsigned left;
extern unsigned level;
unsigned quiet;

int main(void) {
    for (left = 9; left; left--) {} // expect: not proved (unless handler)
    for (level = 9; level; level--) {} // expect: not proved (unless handler)
    for (quiet = 9; quiet; quiet--) {} // expect: proved
}
