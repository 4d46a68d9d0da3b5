/* No linear function ranks this, but it takes only a few values from its start. */
int main(void) {
    int x = 3;
    while (x != 1)
        x = x * x % 257;
    return 0;
}
