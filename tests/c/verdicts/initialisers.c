struct Packet { int length; int data[]; };
static struct Packet packet = {2, {1, 1}};

void braced_string(void) {
    char text[4] = {"abc"};
    while (text[1]) { // expect: not proved
    }
}
void braced_member(void) {
    struct { int text[4]; } wide = {{L"abc"}};
    while (!wide.text[1]) { // expect: not refuted
    }
}
void flexible_member(int i) {
    if (i >= 0 && i < 2)
        while (packet.data[i]) { // expect: not proved
        }
}
