"""Pieces of C with holes, for whole_programs.py.

    $e  any integer expression          $i  an `int` from -99 to 99       $b  an `unsigned char`
    $n  an `int` from 1 to 5            $k  a constant from 1 to 5        $w  a string literal
    $T  an integer type, and $F a floating one, each the same throughout the piece
    $s  a statement with an effect on the program's variables

The expressions have no effects. A piece stands in a function that returns an integer.
"""

from typing import NamedTuple

WORDS = [
    '""',
    '"a"',
    '"loop"',
    '"lasso"',
    '"ab,cd,,e"',
    '"12 ab"',
    '"-0x1f"',
    r'"\t\x41\101"',
    '"lo" "op"',
]


class Idiom(NamedTuple):
    body: str
    helpers: str = ""  # at file scope, once


LIST = "struct link { int value; struct link *next; };"

SMALL_IDIOMS = [
    Idiom(
        """\
struct link *head = 0;
for (int count = $k; count > 0; count--) {
    struct link *fresh = malloc(sizeof *fresh);
    if (!fresh) return 0;
    fresh->value = $i, fresh->next = head, head = fresh;
}
for (struct link *at = head; at; at = at->next) SHOW(at->value);
while (head) { struct link *next = head->next; free(head); head = next; }""",
        LIST,
    ),
    Idiom(
        """\
int count = $n, *cells = calloc(count, sizeof *cells);
if (!cells) return 0;
for (int *at = cells + 1; at < cells + count; at++) *at = at[-1] + $i;
SHOW(cells[count - 1]);
free(cells);"""
    ),
    Idiom(
        """\
char text[] = $w, *at = text;
while (*at && *at != 'o') at++;
SHOW(at - text);"""
    ),
]

IDIOMS = SMALL_IDIOMS + [
    Idiom(
        """\
struct link *head = NULL;
for (int count = $n; count >= 0; count--) {
    struct link **at = &head, *fresh = calloc(1, sizeof(struct link));
    if (!fresh) return 0;
    fresh->value = $i * count;
    while (*at && (*at)->value < fresh->value) at = &(*at)->next;
    fresh->next = *at, *at = fresh;
}
struct link *reversed = NULL;
for (struct link *next; head; head = next) next = head->next, head->next = reversed, reversed = head;
for (; reversed; reversed = head) { SHOW(reversed->value); head = reversed->next; free(reversed); }""",
        LIST,
    ),
    Idiom(
        """\
$T *items = NULL;
size_t count = 0, room = 0;
for (int left = $n + $k; left; left--) {
    if (count == room && !(items = realloc(items, (room = 2 * room + 1) * sizeof *items))) return 0;
    items[count++] = $e ^ left;
}
if (!(items = realloc(items, 2 * sizeof *items))) return 0;
SHOW(items[0]); SHOW(1[items]); SHOW(room);
free(items);"""
    ),
    Idiom(
        """\
struct tree *root = NULL;
for (int left = $n + 2; left; left--) if (!plant(&root, ($i + left * 37) % 11)) return 0;
SHOW(fell(root));""",
        """\
struct tree { struct tree *side[2]; short key; };
static int plant(struct tree **at, int key) {
    if (*at) return plant((*at)->side + (key > (*at)->key), key);
    if (!(*at = malloc(sizeof **at))) return 0;
    **at = (struct tree){.key = key};
    return 1;
}
static unsigned fell(struct tree *tree) {
    if (!tree) return 1;
    struct tree copy = *tree;
    free(tree);
    return fell(copy.side[0]) * 31 + fell(copy.side[1]) * 7 + copy.key;
}""",
    ),
    Idiom(
        """\
int count = $n;
struct packet { unsigned char size; $T data[]; } *packet = malloc(sizeof *packet + count * sizeof($T));
if (!packet) return 0;
for (packet->size = 0; packet->size < count; packet->size++) packet->data[packet->size] = $e;
SHOW(packet->data[count - 1]); SHOW(offsetof(struct packet, data));
free(packet);"""
    ),
    Idiom(
        """\
struct owner { $T before; struct hook { char tag; long load; } hook; } owner = {$e, $e, $e};
void *erased = &owner.hook;
SHOW(*(char *)erased);
struct owner *found = (struct owner *)((char *)erased - offsetof(struct owner, hook));
*($T *)found = $e;
SHOW(owner.before); SHOW(((struct hook *)erased)->load); SHOW(found == &owner);
SHOW(*(unsigned long *)&found->hook.load >> $k);"""
    ),
    Idiom(
        """\
unsigned long long whole = $e;
unsigned char *byte = (unsigned char *)&whole;
byte[$n] ^= $b;
SHOW(whole); SHOW(((signed char *)byte)[$n - 1]);
unsigned short part;
memcpy(&part, byte + $n, sizeof part);
SHOW(part);
SHOW(*(unsigned char *)(void *)(uintptr_t)(byte + 1));"""
    ),
    Idiom(
        """\
$T grid[3][4] = {[0 ... 1] = {$k, [2] = $k}, [2][1] = $e, $e}, (*row)[4] = grid + $n % 3;
$T *cell = *row + $n % 4, *end = &(*row)[4];
SHOW(*cell); SHOW(end - cell); SHOW(row - grid); SHOW(cell < end - 1); SHOW(sizeof *row);
while (end != cell) *--end = $e;
SHOW(grid[2][3]); SHOW(*(*(grid + 1) + 2));"""
    ),
    Idiom(
        """\
char text[32] = $w;
strcat(text, $w); strncat(text, $w, $n);
SHOW(strlen(text)); SHOW(digest(text));
char *found = strchr(text, 'o'), *last = strrchr(text, 'a'), *part = strstr(text, $w);
SHOW(found ? found - text : -1); SHOW(last ? last - text : -1); SHOW(part ? part - text : -1);
SHOW(strspn(text, $w)); SHOW(strcspn(text, $w));
SHOW(strcmp(text, $w) < 0); SHOW(strncmp(text, $w, $n) > 0);"""
    ),
    Idiom(
        """\
char text[16], other[16];
memset(text, 'a' + $n, sizeof text);
text[15] = 0;
strncpy(other, $w, sizeof other);
strcpy(text + $n, other);
memmove(text + 1, text, $n + 3);
SHOW(digest(text)); SHOW(memcmp(text, other, $n) > 0); SHOW(other[15]);
SHOW((char *)memchr(text, 0, sizeof text) - text);
for (char *word = strtok(text, ",o "); word; word = strtok(NULL, ",o ")) SHOW(digest(word));"""
    ),
    Idiom(
        """\
char text[64];
SHOW(snprintf(text, sizeof text, "%d|%5u|%-3x|%c", (int)$e, (unsigned)$e, $b, 'A' + $n));
SHOW(digest(text));
SHOW(snprintf(text, $n * 4, "%s%%%+03d%.*s%lld", $w, $i, $n, $w, (long long)$e));
SHOW(digest(text));
SHOW(snprintf(NULL, 0, "%#lo %zu %hhd", (unsigned long)$e, sizeof($T), $b));"""
    ),
    Idiom(
        """\
char text[48], *end;
snprintf(text, sizeof text, " %ld%s", (long)$e, $w);
SHOW(strtol(text, &end, 10)); SHOW(end - text);
SHOW(strtoul($w, NULL, $n % 2 ? 0 : 16));
snprintf(text, sizeof text, "%d", $i);
SHOW(atoi(text)); SHOW(abs($i)); SHOW(labs($i));"""
    ),
    Idiom(
        """\
long keys[] = {$e, $e, $i, $i, $e, $k}, key = $n;
qsort(keys, sizeof keys / sizeof *keys, sizeof *keys, order);
SHOW(keys[0]); SHOW(keys[$n]);
SHOW(bsearch(&key, keys, 6, sizeof key, order) != NULL);""",
        """\
static int order(const void *left, const void *right) {
    long a = *(const long *)left, b = *(const long *)right;
    return (a > b) - (a < b);
}""",
    ),
    # One operation in each statement, or else a compiler may fuse a product and a sum.
    Idiom(
        """\
$F x = $e, y = $i;
y /= $k.5f;
x *= 0.37;
x -= y;
y = y * y;
y++;
x = x / y;
SHOW(x < y); SHOW(!x); SHOW(x > -1e15 && x < 1e15 ? (long long)(x * 64) : 0);
SHOW((unsigned short)y); SHOW((_Bool)x); SHOW((float)y == y);
double wide = -x;
long long bits;
memcpy(&bits, &wide, sizeof bits);
SHOW(bits);"""
    ),
    Idiom(
        """\
union { float real; unsigned bits; struct { unsigned fraction : 23, exponent : 8, sign : 1; }; } pun = {$i / 7.0};
SHOW(pun.bits); SHOW(pun.exponent);
pun.sign ^= 1;
int whole = $i;
whole *= pun.real;
whole += 0x1.8p1;
SHOW(whole);
$F sum = 0;
for ($F step = 0.1; step < $n; step *= 3) sum += step;
SHOW((int)(sum * 1000)); SHOW((long)($e ? sum : $i));"""
    ),
    Idiom(
        """\
SHOW(gather("")); SHOW(gather("ild", (short)$e, (long)$e, $i / 4.0f));
SHOW(gather("sipi", $w, $b, (struct pair){$i, $e}, (_Bool)$e));""",
        """\
struct pair { char small; long large; };
static unsigned long gather_from(const char *kinds, va_list list) {
    unsigned long sum = 0;
    for (; *kinds; kinds++, sum *= 3)
        switch (*kinds) {
        case 'i': sum += va_arg(list, int); break;
        case 'l': sum += va_arg(list, long); break;
        case 'd': sum += (long)(va_arg(list, double) * 4); break;
        case 's': sum += digest(va_arg(list, char *)); break;
        default: { struct pair pair = va_arg(list, struct pair); sum += pair.small ^ pair.large; }
        }
    return sum;
}
static unsigned long gather(const char *kinds, ...) {
    va_list list, copy;
    va_start(list, kinds);
    va_copy(copy, list);
    unsigned long sum = gather_from(kinds, list) + gather_from(kinds, copy) / 2;
    va_end(copy), va_end(list);
    return sum;
}""",
    ),
    Idiom(
        """\
int rows = $n, columns = $n;
long table[rows][columns++];
typedef $T line[columns];
columns--;
for (int r = 0; r < rows; r++) for (int c = 0; c < columns; c++) table[r][c] = $i * r + c;
SHOW(sizeof table); SHOW(sizeof(line)); SHOW(trace(rows, columns, table));
for (int size = 1; size < $k; size++) { $T fresh[size]; fresh[size - 1] = $e; SHOW(sizeof fresh ^ fresh[size - 1]); }""",
        """\
static long trace(int rows, int columns, long table[rows][columns]) {
    long sum = sizeof *table;
    for (long (*row)[columns] = table; row < table + rows; row++) sum += (*row)[(row - table) % columns];
    return sum;
}""",
    ),
    Idiom(
        """\
long (*const table[])(long, int) = {plus, &minus, [3] = *plus};
struct { long (*apply)(long, int); int with; } closure = {table[$n & 1], $i};
SHOW(closure.apply($i, closure.with)); SHOW((**pick($e != 0))($i, $i));
SHOW(table[2] == NULL); SHOW(table[3] == closure.apply);
void (*erased)(void) = (void (*)(void))($e ? minus : plus);
SHOW(((long (*)(long, int))erased)($b, $i));""",
        """\
static long plus(long a, int b) { return a + b; }
static long minus(long a, int b) { return a - b; }
static long (*pick(int which))(long, int) { return which ? plus : minus; }""",
    ),
    Idiom(
        """\
SHOW(interpret((const unsigned char[]){$b % 4, $b % 4, $b % 4, $b % 4, $b % 4, 4, 4}, $e));""",
        """\
static unsigned interpret(const unsigned char *code, unsigned value) {
    static const void *const operations[] = {&&add, &&mix, &&skip, &&turn, &&stop};
    goto *operations[*code++];
add: value += 77;
mix: value ^= value >> 3; goto *operations[*code++];
skip: code += value & 1; goto *operations[*code++];
turn: value = value << 5 | value >> 27; goto *(value & 2 ? &&add : operations[*code++]);
stop: return value;
}""",
    ),
    Idiom(
        """\
unsigned word = $e;
unsigned long long wide = $e;
SHOW(__builtin_popcount(word)); SHOW(__builtin_clz(word | 1)); SHOW(__builtin_ctzll(wide | 1ULL << 40));
SHOW(__builtin_ffs(word)); SHOW(__builtin_parityll(wide)); SHOW(__builtin_bswap32(word));
SHOW(__builtin_bswap16(word)); SHOW(__builtin_bswap64(wide));
if (__builtin_expect(word > 9, 0)) $s
if (word % 2 > 1) __builtin_unreachable();"""
    ),
    Idiom(
        """\
int sum; unsigned char difference; long long product;
SHOW(__builtin_add_overflow(+$e, +$e, &sum)); SHOW(sum);
SHOW(__builtin_sub_overflow($i, $b, &difference)); SHOW(difference);
SHOW(__builtin_mul_overflow((long)$e, (long)$e, &product)); SHOW(product);"""
    ),
    Idiom(
        """\
_Atomic unsigned counter = $e;
counter++, counter += (unsigned)$e, counter ^= $b;
SHOW(atomic_fetch_sub(&counter, $n));
unsigned expected = $e ? atomic_load(&counter) : $b;
SHOW(atomic_compare_exchange_strong(&counter, &expected, $n)); SHOW(expected);
SHOW(atomic_exchange_explicit(&counter, $b, memory_order_relaxed));
atomic_flag flag = ATOMIC_FLAG_INIT;
SHOW(atomic_flag_test_and_set(&flag)); SHOW(atomic_flag_test_and_set(&flag)); SHOW(counter);"""
    ),
    Idiom(
        """\
short cell = $i, expected = $n;
SHOW(__sync_fetch_and_add(&cell, $i)); SHOW(__sync_or_and_fetch(&cell, $n));
SHOW(__sync_val_compare_and_swap(&cell, $n, $i)); SHOW(__sync_bool_compare_and_swap(&cell, $n, 3));
SHOW(__atomic_nand_fetch(&cell, $b, __ATOMIC_SEQ_CST));
__atomic_store_n(&cell, $n, __ATOMIC_RELEASE);
__sync_synchronize();
SHOW(__atomic_compare_exchange_n(&cell, &expected, $i, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST));
SHOW(__atomic_load_n(&cell, __ATOMIC_ACQUIRE) + expected);"""
    ),
]
