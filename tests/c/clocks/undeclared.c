#include <stdint.h>

uint32_t gauge(void);
int ready(void);

struct port {
    volatile uint32_t flags;
    volatile uint32_t dial;
};

void by_function(void) {
    uint32_t first = gauge();
    while (gauge() - first < 100) { // expect: unknown, "`--clock gauge`: it then terminates"
    }
}

void for_any_span(uint32_t span) {
    uint32_t first = gauge();
    while (gauge() - first < span) { // expect: unknown, "terminates under a condition"
    }
}

void by_field(struct port *port) {
    uint32_t first = port->dial;
    while (!(port->flags & 1)) // expect: refuted (waits), "`--clock port.dial`"
        if (port->dial - first > 100)
            break;
}

void by_nothing(struct port *port) {
    while (!ready() && !(port->flags & 1)) { // expect: unknown, not "--clock"
    }
}

void with_no_use(struct port *port) {
    while (port->dial - port->dial < 100) { // expect: refuted (waits), not "--clock"
    }
}
