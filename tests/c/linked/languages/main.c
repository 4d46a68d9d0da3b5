void count(unsigned step);
int main(void) { count(1); }
