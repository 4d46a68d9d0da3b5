typedef struct {
    double from, step;
} Range;
typedef struct {
    int code;
    char is_final;
} Reply;
Reply ask(void);

inline int is_over(Range range) {
    return range.from > 2.5;
}

void sweep(Range range) {
    while (!is_over(range) && ask().code == 7) {
#ifdef FIXED
        range.step = 1;
        range.from = 2;
#endif
        range.from += range.step;
    }
}
