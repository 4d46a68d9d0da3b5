struct ring { unsigned step; };

unsigned step_of(const struct ring *ring) {
    return ring->step;
}

void reset(struct ring *ring) {
    ring->step = 0; // warning: this can break
}
