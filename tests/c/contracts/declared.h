/*@ requires 0 < step <= 8; */
void scan(unsigned char size, unsigned step);

//@ assigns \nothing;
//@ ensures \result == 1 || \result == 2;
unsigned advance(void);
