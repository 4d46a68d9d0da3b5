// Compiled, it hangs on Linux; recv returns 5 each time.
// options: --goal termination
#include <sys/socket.h>
int main(void) { // expect: not proved
    int fd[2];
    char c;
    if (socketpair(AF_UNIX, SOCK_DGRAM, 0, fd))
        return 1;
    send(fd[0], "hello", 5, 0);
    while (recv(fd[1], &c, 1, MSG_PEEK | MSG_TRUNC) > 1) {}
    return 0;
}
