int size(void);

void f(int count, int *p) {
    { int gone = 0; }
    //@ loop variant cuont;
    //@ loop variant gone;
    //@ loop variant count +;
    //@ loop variant (count;
    //@ loop variant size();
    //@ loop variant p;
    //@ loop variant p[3];
    //@ loop variant 1.5;
    //@ loop variant (unsigned long)count;
    //@ loop variant count
    //@ loop variant
    while (count > 0)
        count--;
    //@ loop variant count;
    count = 0;
}
