// options: --signed unbounded
// Excluding one recurrent set shows the other.
// shows: b >= 1
// shows: a >= 1
int gcd(int a, int b) {
    while (a != b) {
        if (a > b)
            a -= b;
        else
            b -= a;
    }
    return a;
}
