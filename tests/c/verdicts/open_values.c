/* What compilers or libraries differ on decides no verdict; what they agree on does. */
#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

struct padded {
    char small;
    int large;
};
int sign, size, truth, mask, fused, exact, padding, member, far, number, overlap;

//@ ltl invariant sign: <>AP(sign == 1); // expect: proved
//@ ltl invariant size: <>AP(size == 1); // expect: unknown
//@ ltl invariant truth: <>AP(truth == 1); // expect: proved
//@ ltl invariant mask: <>AP(mask == 1); // expect: unknown
//@ ltl invariant fused: <>AP(fused == 1); // expect: unknown
//@ ltl invariant exact: <>AP(exact == 1); // expect: proved
//@ ltl invariant padding: <>AP(padding == 1); // expect: unknown
//@ ltl invariant member: <>AP(member == 1); // expect: proved
//@ ltl invariant far: <>AP(far == 1); // expect: unknown
//@ ltl invariant number: <>AP(number == 1); // expect: proved
//@ ltl invariant overlap: <>AP(overlap == 1); // expect: unknown
int main(void) {
    int results[] = {strcmp("a", "c"), (isdigit)('1')};
    sign = -results[0] > 0;
    size = results[0] == -2;
    truth = !!results[1];
    mask = results[1] == 1;

    double factors[] = {0.1, 10, 0.5};
    fused = factors[0] * factors[1] - 1 == 0;
    exact = factors[2] * factors[1] - 1 == 4;

    struct padded a = {1, 2}, b = a;
    padding = !memcmp(&a, &b, sizeof a);
    member = b.small + b.large == 3;

    char text[8] = "ab", *below = NULL;
    far = (uintptr_t)text + UINTPTR_MAX / 2 + 1 > (uintptr_t)text;
    number = below - 1 == (char *)-1;
    snprintf(text, sizeof text, "%sc", text);
    overlap = text[0] == 'a';
}
