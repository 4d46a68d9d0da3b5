void f(int n) {
    while (n > 0) {
        n--;
        n += 1 1; // error: expected ';'
    }
}
