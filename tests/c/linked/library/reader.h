struct reader { const char *at; unsigned left; };
struct node;
struct list { struct node *first; };

int reader_take(struct reader *self, unsigned count);
struct node *node_next(struct node *self);
void node_close_ring(struct node *self);
inline unsigned half(unsigned n) { return n / 2; }
