"""Random C programs with one loop, at the edge of what a proof may assume: signed overflow, overruns,
scans of strings, and a second file that writes and calls what the first exposes.

`$` in a name becomes the program's number, so that many can be compiled together. `CHECK` stands
where the harness tests the invariant, and is empty for Dwindle. A loop that ends does so within
milliseconds.
"""

from random import Random
from typing import NamedTuple

INT_MAX = 2**31 - 1
EDGES = [0, 1, 2, 3, 4, 5, 8, 9, 17, 100, -1, -7, 2**30, 2**30 + 1, 1500000000]
EDGES += [INT_MAX, INT_MAX - 1, -INT_MAX - 1]
STRINGS = ['""', '"a"', '"a,b"', '"one two"', '"x\\\\"', '"key=1;"']


class Shape(NamedTuple):
    """`setup` and `loop` run in a function with the inputs `a` and `b`. `invariant` may be false.
    `poll` is the body of the unseen function `poll$`, and `unseen` is what stands before it."""

    globals: str
    setup: str
    loop: str
    invariant: str
    poll: str = ""
    unseen: str = ""


def guard(random, name, *limits):
    """Returns on values of the input beyond one of the limits, or perhaps on none."""
    most = random.choice([*limits, None])
    tests = [] if most is None else [f"{name} > {most}"]
    tests += random.choice([[], [f"{name} < 0"], [f"{name} < 0"], [f"{name} < 1"]])
    return f"if ({' || '.join(tests)}) return;" if tests else ""


def growth(random):
    kind = random.choice(["int", "int", "int", "long", "unsigned", "short"])
    step = random.choice(["v$ *= 2", "v$ += v$", "v$ <<= 1", "v$ *= 4", "v$ += 0x10000000"])
    return Shape(
        f"static {kind} v$ = {random.choice([1, 2, 16])};",
        guard(random, "a", 1000, 2**28, 2**30, 2**30 + 1),
        f"while (v$ < a) {{ {step}; CHECK }}",
        random.choice(["v$ > 0", "v$ != 0"]),
    )


def last_value(random):
    test, step = random.choice(["<", "<", "<="]), random.choice([1, 1, 2, 4])
    return Shape(
        "static int v$;",
        f"if (a < 8) return; {guard(random, 'a', 1000, INT_MAX - 4, INT_MAX - 1)}",
        f"for (v$ = a - 8; v$ {test} a; v$ += {step}) {{ CHECK }}",
        "v$ >= 0",
    )


def ended_by_overflow(random):
    test = random.choice(["i > 0", "i + 0x1000000 > i", "i > 0 && i < b", "i < 0x70000000"])
    return Shape(
        "static unsigned v$;",
        "if (a < 1) return;",
        f"for (int i = a; {test}; i += 0x1000000) {{ v$++; CHECK }}",
        f"v$ <= {random.choice([100, 128])}",
    )


def constant_count(random):
    factor = random.choice([1000, 300000000, 1000000000, "a"])
    body = random.choice([f"out$ = i * {factor}", f"out$ += {factor}", f"out$ = a + i * {factor}"])
    count = random.choice([2, 4, 9, 40])
    return Shape(
        f"static int v$; {random.choice(['', 'volatile '])}int out$;",
        guard(random, "a", 1000),
        f"for (int i = 0; i < {count}; i++) {{ {body}; v$ = i; CHECK }}",
        f"v$ < {count}",
    )


def halving(random):
    middle = random.choice(["(v$ + a) / 2", "v$ + (a - v$) / 2"])
    loop = f"while (v$ < a) {{ int m = {middle}; if (m < b) v$ = m + 1; else a = m; CHECK }}"
    if random.random() < 0.5:
        return Shape("static int v$;", guard(random, "a", 1000, 2**30 - 1), loop, "v$ >= 0")
    value = random.choice(["a < 0 ? -a : a", "a + 1", "a * 2", "a & 0xffff"])
    step = random.choice(["v$ >>= 1", "v$ /= 2"])
    setup = f"{guard(random, 'a', 1000)} v$ = {value}; CHECK"
    return Shape("static int v$;", setup, f"while (v$) {{ {step}; CHECK }}", "v$ >= 0")


def late_test(random):
    """A test for an overflow that has happened, which gcc removes, or else one that comes in time."""
    test = random.choice(
        ["int n = a * 4; if (n / 4 != a) return;", "int n = a + 0x40000000; if (n < a) return;"]
        + ["int n = a + INT_MAX; if (n < a) return;", "if (a > INT_MAX / 4) return;"]
    )
    return Shape(
        "static int v$ = 1;",
        test.replace("INT_MAX", str(INT_MAX)),
        "while (v$ < a) { v$ *= 2; CHECK }",
        "v$ > 0",
    )


def late_sign_test(random):
    """The same for a result that has turned negative, in a variable or in memory."""
    place = random.choice(["n", "s$.length", "*p"])
    step = random.choice(["{0} = a + b;", "{0} = a; {0} += b;", "{0} = a; if (b > 3) {0} += b;"])
    test = random.choice(["{0} < 0", "{0} < a", "{0} / 2 < 0"])
    early = random.choice(["", "", f"if (a > {INT_MAX} - b) return;"])
    return Shape(
        "static int v$; static struct { int length; } s$;",
        f"if (a < 0 || b < 0) return; {early} int n, *p = &s$.length; "
        + f"{step} if ({test}) return; v$ = {{0}}; CHECK".format(place),
        "while (v$) { v$ >>= 1; CHECK }",
        "v$ >= 0",
    )


def overrun_by_store(random):
    size = random.choice([4, 8])
    end = random.choice([size, size, size + 1, "a", "a"])
    counter = random.choice(["s$.after", "s$.after", "i"])
    store = random.choice(["s$.table[{}]", "*(s$.table + {})", "p[{}]"]).format(counter)
    value = random.choice([0, 0, -1])
    return Shape(
        f"static struct {{ int table[{size}]; int after; int spare[128]; }} s$;",
        f"if (a > 100) return; {guard(random, 'a', size, size + 1)} int i, *p = s$.table;",
        f"for ({counter} = 0; {counter} < {end}; {counter}++) {{ {store} = {value}; CHECK }}",
        random.choice(["s$.after >= 0", f"s$.after <= {size}"]),
    )


def unchecked_line(random):
    most = random.choice([None, 16, 16, 17])
    test = f"if (v$ < {most}) " if most else ""
    return Shape(
        "static int v$; static struct { char line[16]; char spare[128]; } s$;",
        "if (a > 100) return;",
        f"for (int i = 0; i < a; i++) {{ {test}s$.line[v$++] = (char)b; CHECK }}",
        "v$ <= 16",
    )


def overrun_by_read(random):
    test = random.choice(["i < 4", "i <= 4", "i < a", "i < 4 && t$[i] != b", "t$[i] != b && i < 4"])
    test = random.choice([test, test, "t$[i & 3] != b"])
    return Shape(
        "static int v$; int out$; int t$[4] = {1, 2, 3, 4};",
        f"if (a > 100) return; {guard(random, 'a', 4, 5)}",
        f"for (unsigned char i = 0; {test.replace('< a', '< (a & 127)')}; i++) "
        f"{{ out$ ^= t$[i{' & 3' * ('& 3' in test)}]; v$ = i; CHECK }}",
        "v$ < 4",
    )


def scan(random):
    text = random.choice(STRINGS)
    source = random.choice([f"const char *p = {text};", f"char s[12] = {text}, *p = s;"])
    source = random.choice([source, "const char *p = text$(a);"])
    test = random.choice(["*p", "*p", "*p && *p != ','", "*p != ','", "*p > ' '"])
    step = random.choice(
        ["p++;", "p++;", "if (*p) p++;", "if (*p != ' ') p++;", "p += *p == '\\\\' ? 2 : 1;"]
        + ["p += *p == '\\\\' && p[1] ? 2 : 1;", "p++; poll$();"]
    )
    return Shape(
        "static unsigned v$; const char *text$(int);",
        source,
        f"while ({test}) {{ {step} v$++; CHECK }}",
        f"v$ <= {random.choice([3, 7, 12])}",
        unseen=f"static const char *const all$[] = {{{', '.join(STRINGS)}}};\n"
        f"const char *text$(int a) {{ return all$[(unsigned)a % {len(STRINGS)}]; }}",
    )


def exposed_counter(random):
    """The other file resets the counter, if it has a way to."""
    value = random.choice([0, 0, -1])
    reset = f"void reset$(void) {{ v$ = {value}; }}"
    hook = "struct hook$ { int tag; void (*run)(void); };"
    ways = [
        ("int v$;", "", "extern int v$;", f"v$ = {value};"),
        ("static int v$;", "", "", ""),
        (f"static int v$; static {reset}", "reset$(); CHECK", "", ""),
        (f"static int v$; {reset}", "", "void reset$(void);", "reset$();"),
        ("static int v$; int *at$ = &v$;", "", "extern int *at$;", f"*at$ = {value};"),
        (
            "static int v$; int *where$(void) { return &v$; }",
            "",
            "int *where$(void);",
            f"*where$() = {value};",
        ),
        (
            "static int v$; void keep$(const int *);",
            "keep$(&v$);",
            "static int *kept$; void keep$(const int *p) { kept$ = (int *)p; }",
            f"*kept$ = {value};",
        ),
        (
            "static int v$; void keep$(unsigned long);",
            "keep$((unsigned long)&v$);",
            "static int *kept$; void keep$(unsigned long p) { kept$ = (int *)p; }",
            f"*kept$ = {value};",
        ),
        (
            f"static int v$; static {reset} void keep$(void (*)(void));",
            "keep$(reset$);",
            "static void (*kept$)(void); void keep$(void (*f)(void)) { kept$ = f; }",
            "kept$();",
        ),
        (
            f"static int v$; static {reset} {hook} void keep$(struct hook$ *);",
            "struct hook$ h = {1, reset$}; keep$(&h);",
            f"{hook} static struct hook$ kept$; void keep$(struct hook$ *h) {{ kept$ = *h; }}",
            "kept$.run();",
        ),
        (
            f"static int v$; static {reset} {hook} const struct hook$ hooks$[] = {{{{1, reset$}}}};",
            "",
            f"{hook} extern const struct hook$ hooks$[];",
            "hooks$[0].run();",
        ),
    ]
    declarations, setup, unseen, poll = random.choice(ways)
    counter = random.choice(["v$", "v$", "v$", "i"])
    call = random.choice(["poll$();", "poll$();", "if (a > 3) poll$();", "call$();", ""])
    return Shape(
        f"{declarations} static void (*const call$)(void) = poll$;",
        f"{setup} int i;",
        f"for ({counter} = 0; {counter} < 5; {counter}++) {{ {call} CHECK }}",
        random.choice(["v$ >= 0", "v$ <= 5"]),
        poll,
        unseen,
    )


def other_caller(random):
    """The other file calls the loop's function with a step of 0, if it has a way to."""
    linkage, setup, unseen, poll = random.choice(
        [
            ("", "", "void walk$(int);", "walk$(0);"),
            ("static", "", "", ""),
            (
                "static",
                "keep$(walk$);",
                "static void (*kept$)(int); void keep$(void (*f)(int)) { kept$ = f; }",
                "kept$(0);",
            ),
        ]
    )
    test = random.choice(["", "", "if (step < 1 || step > 9) return;"])
    return Shape(
        f"static int v$ = 1; void keep$(void (*)(int));\n{linkage} void walk$(int step) {{ {test}\n"
        "    v$ = step; CHECK\n    for (int i = 0; i < 9; i += step) {}\n}",
        setup,
        f"walk$(2); {random.choice(['poll$();', 'poll$();', ''])}",
        "v$ > 0",
        poll,
        unseen,
    )


SHAPES = [growth, last_value, ended_by_overflow, constant_count, halving, overrun_by_store]
SHAPES += [unchecked_line, overrun_by_read, scan, scan, exposed_counter, exposed_counter]
SHAPES += [other_caller, late_test, late_sign_test, overrun_by_store]


class Program:
    """One in three has a property, and the others the goals `loops` and `termination`."""

    def __init__(self, seed):
        random = Random(seed)
        make = SHAPES[seed % len(SHAPES)]
        shape = make(random)
        self.seed, self.kind = seed, make.__name__
        self.goals = ("ltl",) if seed % 3 == 0 else ("loops", "termination")
        self.invariant = self.named(shape.invariant) if "ltl" in self.goals else None
        self.inputs = [(a, random.choice(EDGES)) for a in EDGES] + [(INT_MAX, INT_MAX)]
        aside = random.choice(["", "", "total$ = a + b;", "total$ = a * 65536;", "total$ = -b;"])
        formula = f"//@ ltl invariant safe: []AP({self.invariant});\n" if self.invariant else ""
        self.seen = self.named(
            f"{formula}#ifndef CHECK\n#define CHECK\n#endif\n"
            f"int __VERIFIER_nondet_int(void);\nvoid poll$(void);\nint total$;\n{shape.globals}\n"
            f"static void work$(int a, int b) {{\n    {aside}\n    {shape.setup}\n"
            f"    {shape.loop}\n    CHECK\n}}\n"
            "int main(void) {\n    int a = __VERIFIER_nondet_int();\n"
            "    int b = __VERIFIER_nondet_int();\n    work$(a, b);\n    return 0;\n}\n"
        )
        self.unseen = self.named(f"{shape.unseen}\nvoid poll$(void) {{ {shape.poll} }}\n")

    def named(self, text):
        return text.replace("$", f"_{self.seed}")
