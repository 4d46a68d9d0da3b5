/* Each variant is followed by its fate. */
extern int input(void);
extern void unseen(int *);
#define EACH(i, n) for (int i = 0; i < (n); i++)
#define SIZE (2 * 4)
int budget, table[SIZE];

static void spend(void) {
    budget--;
}
static void refill(void) {
    budget += 2;
}

void jumps(int n) {
    //@ loop variant n; // rejected
    while (n > 0) {
        if (n == 7)
            continue;
        n--;
    }
    //@ loop variant n; // accepted
    for (;;) {
        if (n <= 0) {
            n = 1000;
            break;
        }
        n--;
    }
}

void shapes(int n, int m) {
    //@ loop variant n; // accepted
    do
        n--;
    while (n > 0);
    //@ loop variant m; // accepted
again:
    if (--m > 0)
        goto again;
    //@ loop variant 20 - k; // accepted
    EACH(k, 20) {
        int left = k;
        while (left > 0) //@ loop variant left; // accepted
            left--;
    }
}

void entered_in_the_middle(int n) {
    if (n == 3)
        goto middle;
    //@ loop variant n; // undecided
    while (n > 0) {
    middle:
        n--;
    }
}

void inner_loop_undoes_it(int n) {
    //@ loop variant n; // rejected
    while (n > 0) {
        n--;
        for (int k = 0; k < 2; k++)
            n++;
    }
}

void shadowed(int n) {
    int budget = n;
    {
        int n = 5;
        //@ loop variant n; // rejected
        //@ loop variant budget; // accepted
        while (budget > 0)
            budget -= n;
    }
}

void calls(void) {
    //@ loop variant budget; // accepted
    while (budget > 0)
        spend();
    //@ loop variant budget + 9; // rejected
    while (budget > -9) {
        spend();
        refill();
    }
}

void wraps(unsigned char c) {
    //@ loop variant c; // rejected
    while (c != 0)
        c -= 2;
}

void constants(void) {
    //@ loop variant sizeof(table) / sizeof(int) - i; // accepted
    //@ loop variant SIZE - i - 2; // rejected
    //@ loop variant 0x8u - i; // accepted
    //@ loop variant 3; // rejected
    for (int i = 0; i < SIZE; i++)
        table[i] = 0;
}

void in_memory(void) {
    int n;
    unseen(&n);
    //@ loop variant n; // accepted
    while (n > 0)
        n--;
    //@ loop variant 100 - n; // undecided
    while (n < 100) {
        n++;
        unseen(&n);
    }
}

void halves(int low, int high) {
    //@ loop variant high - low; // accepted
#pragma unroll
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (input())
            high = middle;
        else
            low = middle + 1;
    }
}

void late(void) {
    int i = 0;
    //@ loop variant 1000000 - i; // rejected
    while (i < 2000000)
        i++;
}

void products(int a, int b) {
    //@ loop variant a * b; // accepted
    while (a > 0 && b > 0)
        a--;
    //@ loop variant b - a * a; // accepted
    while (a >= 0 && a * a < b)
        a++;
    //@ loop variant a * a; // rejected
    while (a > -3)
        a--;
}
