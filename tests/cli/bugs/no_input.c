int main(void) {
#ifdef FIXED
    int i = 0;
#else
    unsigned char i = 0;
#endif
    while (i < 300)
        i++;
    return i;
}
