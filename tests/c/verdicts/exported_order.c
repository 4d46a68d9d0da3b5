/* Within one expression, an exported variable and a pointer to it see each other's writes.
 * The first three hang when another file passes `&g`. */
int g;
void assigned_then_read(int *p) {
    do // expect: not proved
        *p = 0;
    while ((g = 1) && *p);
}
void stored_then_used(int *p) {
    do // expect: not proved
        g = 0;
    while ((*p = 1) && g);
}
void stored_then_copied(int *p) {
    int copy;
    do { // expect: not proved
        g = 0;
        *p = 1, copy = g;
    } while (copy);
}
void of_another_type(short *p) {
    do // expect: proved
        *p = 0;
    while ((g = 1) && *p);
}
void only_copied(int *p) {
    for (int i = 0; i < 9; i++) // expect: proved
        g = p[i];
}
