void wait(int n) {
    while (n > 0)
        n--;
}

int main(void) {
    //@ loop endless;
    for (;;)
        wait(10);
}
