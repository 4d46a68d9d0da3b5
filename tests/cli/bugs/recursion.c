int resolve(const unsigned char *alias, unsigned char name) {
#ifdef FIXED
    if ((alias[name] & 0x7f) <= name)
        return -1;
#endif
    return alias[name] & 0x80 ? resolve(alias, alias[name] & 0x7f) : name;
}
