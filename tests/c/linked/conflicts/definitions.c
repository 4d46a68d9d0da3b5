long wide = 1;
int table[3] = {1, 1, 1};
int changing = 1;
unsigned char narrow(long n) { return 1; }
void implicit(int n) { changing = n; }
