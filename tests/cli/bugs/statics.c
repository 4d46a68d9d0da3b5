struct config {
    int step;
    const int *limit;
};
extern const struct config config;
extern unsigned char table[];
static int mode;

void set_mode(int wanted) {
    mode = wanted;
}

int scan(void) {
    int at = 0;
    while (mode == 3 && table[5] == 7 && at < *config.limit) {
#ifdef FIXED
        if (config.step < 1)
            return -1;
#endif
        at += config.step & 1;
    }
    return at;
}
