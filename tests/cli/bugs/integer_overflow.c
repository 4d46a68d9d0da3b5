int padded(int width) {
    int size = 1;
#ifdef FIXED
    if (width > 1 << 30)
        return 0;
#endif
    while (size < width)
        size *= 2;
    return size;
}
