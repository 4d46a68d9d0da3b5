#include <errno.h>
#include <unistd.h>

int receive(int socket, char *body) {
    unsigned kind;
    if (read(socket, &kind, sizeof kind) != sizeof kind || kind != 0x01020304)
        return -1;
    while (read(socket, body, 1) < 0 && errno == EAGAIN) {
#ifdef FIXED
        return -2;
#endif
    }
    return 0;
}
