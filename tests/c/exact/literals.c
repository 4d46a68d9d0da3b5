/* Constants of every spelling, strings of every width, and the names of functions. */
#include <stddef.h>
void __VERIFIER_ltl_step(void);
long long out;
#define SHOW(...) (out = (__VA_ARGS__), __VERIFIER_ltl_step())

#define QUOTE(x) #x
#define EXPANDED(x) QUOTE(x)
#define SEVEN 7

static const char *const greeting = "con" "cat" QUOTE(e  n) EXPANDED(SEVEN);
static const char *inside = "offset" + 3, *element = &"element"[2];
char exact[3] = "abc", roomy[6] = "ab", braced[] = {"xy"}, parenthesised[] = ("pq");
char rows[][4] = {"a", {"bc"}, {'d'}, "efgh"};
unsigned char high[] = "\377\0\200";
struct named { char name[5]; wchar_t wide[3]; } named[] = {"one", L"1", "two", L"\x1234"};

static long sum(const char *text) { return *text ? sum(text + 1) * 3 + *text : 0; }
static const char *own_name(void) { return __func__; }

int main(void) {
    SHOW(0777 + 0xFf + 0b101 + 0);
    SHOW(18446744073709551615u);
    SHOW(-2147483648 < 0);
    SHOW(-0x80000000 < 0);
    SHOW(0x1.8p3 + .5e1 + 1.f);
    SHOW('\a' + '\b' + '\f' + '\v' + '\?' + '\'' + '"' + '\e');
    SHOW('\377');
    SHOW('ab');
    SHOW(L'\xffff' + u'\u20ac' + U'\U0001F600');
    SHOW(sizeof L'a' * 100 + sizeof u'a' * 10 + sizeof 'a');
    SHOW(sum(greeting));
    SHOW(sum(inside) + sum(element));
    SHOW(sizeof "a\0b" * 1000 + "a\0b"[2]);
    SHOW("\1234"[0] * 1000 + "\1234"[1]);
    SHOW("\x1" "2"[1]);
    SHOW(2["abc"] + *"z" + (*&"array")[4]);
    SHOW(sum("quote \" backslash \\ tab \t"));
    SHOW(sum("spl\
it"));
    SHOW(sizeof "é€" * 1000 + (unsigned char)u8"\u00e9"[1]);
    SHOW(sizeof L"a" "b" * 1000 + ("a" L"€")[1]);
    SHOW(L"\0\x7fffffff"[1]);
    SHOW(sizeof u"\U0001F600" * 100000 + u"\U0001F600"[1]);
    SHOW(U"x\U0001F600y"[1] + U"x\U0001F600y"[2]);
    SHOW(L"\x100" "0"[0] + L"\x100" "0"[1]);
    SHOW(exact[2] + roomy[5] + sizeof braced + sizeof parenthesised);
    SHOW(sizeof rows + rows[1][1] + rows[2][1] + rows[3][3]);
    SHOW(high[0] + high[1] + high[2]);
    SHOW(named[1].name[2] + named[1].wide[0] + named[0].wide[2]);
    for (int round = 0; round < 2; round++) {
        char local[8] = "lo";
        wchar_t wide[] = L"w\u00efde";
        SHOW(local[0] + local[7] + wide[1] + sizeof wide);
        local[0] = local[7] = wide[1] = 1;
    }
    SHOW(sum(own_name()) + sizeof __func__);
    SHOW(own_name() == own_name());
    SHOW(sum(__FUNCTION__));
#line 500 "elsewhere.c"
    SHOW(__LINE__ + sum(__FILE__));
    SHOW(__builtin_LINE() + sum(__builtin_FUNCTION()));
    return 0;
}
