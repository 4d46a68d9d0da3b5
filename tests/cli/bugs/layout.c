/* The fix moves and widens fields, and follows pointers that the bug never gets to. */
typedef struct {
#ifdef FIXED
    long version;
    const unsigned long length;
#else
    const unsigned char length;
#endif
    unsigned is_open : 1;
    const unsigned char *bytes;
    void (*complain)(const char *);
    int *errors;
} Packet;

int count_fields(const void *data, int *count) {
    const Packet *packet = data;
    unsigned at = 0;
    while (packet->is_open && at < packet->length) {
#ifdef FIXED
        if (!packet->bytes[at]) {
            packet->complain("empty");
            return *count = ++*packet->errors;
        }
#endif
        at += packet->bytes[at];
    }
    return 0;
}
