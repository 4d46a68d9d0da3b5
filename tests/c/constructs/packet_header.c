// A header laid over a byte array overlaps it.
#include <stdlib.h>
struct hdr{unsigned char type;}; struct pkt{int len; unsigned char data[];};
static void f(struct pkt *p, struct hdr *h){ do{ h->type=0; p->data[0]=1; }while(h->type); } // expect: refuted
int main(void){ struct pkt *p=malloc(16); if(p) f(p,(struct hdr*)p->data); return 0;}
