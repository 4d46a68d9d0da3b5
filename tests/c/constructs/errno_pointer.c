// Close sets errno.
// options: --goal termination
#include <errno.h>
#include <unistd.h>
int main(void) { // expect: refuted
  int *e = &errno;
  *e = 0;
  close(-1);
  while (*e != 0) {}
  return 0;
}
