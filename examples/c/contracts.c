/* A contract stands for a function of another file, or for a function's callers. */
struct port {
    unsigned sent;
};

/*@ requires size > 0;
    assigns port->sent;
    ensures 1 <= \result <= size; */
unsigned port_send(struct port *port, unsigned size);

void send_all(struct port *port, unsigned size) {
    while (size) // expect: proved, "`port_send` meets its contract"
        size -= port_send(port, size);
}

/*@ requires 0 < step <= 64 && size <= 4096; */
void send_in_steps(struct port *port, unsigned size, unsigned step) {
    for (unsigned done = 0; done < size; done += step) // expect: proved
        send_all(port, step);
}

/* This precondition forgets that the step may be 0. */
/*@ requires step <= 64 && size <= 4096; */
void skip_in_steps(unsigned size, unsigned step) {
    for (unsigned done = 0; done < size; done += step) { // expect: refuted
    }
}
