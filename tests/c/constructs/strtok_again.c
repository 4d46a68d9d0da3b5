// The second call writes into the first string.
// options: --goal termination
#include <string.h>
int main(void) { // expect: refuted
  char b[6] = {'a', ',', 'b', ',', 'c', 0};
  strtok(b, ",");
  b[3] = ',';
  strtok(NULL, ",");
  while (b[3] == 0) {}
  return 0;
}
