#define LIMIT 3
enum mode { IDLE, BUSY };
struct { int level; } tank;
int slots[2], flag, *alias = &flag;
enum mode mode;
volatile int port = 7;
/*@ ltl invariant field: [] AP(tank.level <= LIMIT); */ // expect: proved
/*@ ltl invariant element: <> AP(slots[mode] == 5); */ // expect: proved
/*@ ltl invariant aliased: [] !AP(flag); */ // expect: refuted
/*@ ltl invariant stored: [] AP(port == 7); */ // expect: unknown (unless volatile), "Holds unless"
/*@ ltl invariant ended: <>[] AP(mode == BUSY); */ // expect: proved
/*@ ltl invariant steps: AP(tank.level == 1) && X AP(tank.level == 1) && X X AP(tank.level == 2); */ // expect: proved
static void fill(void) {
    tank.level = 2;
}
int main(void) {
    int unobserved;
    tank.level = 9, tank.level = 1;
    fill();
    *alias = 1;
    mode = BUSY;
    slots[1] = 5;
    __builtin_abort();
    mode = IDLE;
}
