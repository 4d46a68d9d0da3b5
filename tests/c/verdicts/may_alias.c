typedef int __attribute__((may_alias)) Word;

void overlapping(short *count, Word *word) {
    while (*count > 0) { // expect: not proved
        --*count;
        *word = 5;
    }
}
