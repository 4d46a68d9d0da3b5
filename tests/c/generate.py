"""Seeded C programs that end, have no undefined behaviour but signed overflow, and show values.

An `exact` program uses only what the model claims to have exactly. A `covers` program adds aliasing,
variable shifts, bit operations and recursion, which the model may over-approximate.
"""

import random

TYPES = {
    "_Bool": (0, 1),
    "char": (0, 127),
    "signed char": (-(2**7), 2**7 - 1),
    "unsigned char": (0, 2**8 - 1),
    "short": (-(2**15), 2**15 - 1),
    "unsigned short": (0, 2**16 - 1),
    "int": (-(2**31), 2**31 - 1),
    "unsigned": (0, 2**32 - 1),
    "long long": (-(2**63), 2**63 - 1),
    "unsigned long long": (0, 2**64 - 1),
    "enum colour": (0, 7),
}
CONSTANTS = [
    "0",
    "1",
    "2",
    "3",
    "7",
    "-1",
    "-5",
    "100",
    "255",
    "256",
    "1u",
    "65535",
    "'a'",
    "BLUE",
    "sizeof(short)",
    "(-128)",
]
LARGE_CONSTANTS = ["0x7fffffff", "0x80000000", "4294967295u", "5000000000", "0xffffffffffffffffULL"]
MASKS = ["1", "3", "0xf0", "0x81u", "~7", "~0x30u", "0xff00", "-4"]

PRELUDE = """\
void __VERIFIER_ltl_step(void);
void exit(int);
long long out;
#define SHOW(e) do { out = (e); __VERIFIER_ltl_step(); } while (0)
#define UP_TO(i, n) for (i = 0; i < (n);)
enum colour { RED, GREEN = 5, BLUE };
struct record { short a; unsigned b : 5; int c : 7; unsigned d : 1; _Bool e; unsigned char f[2]; };
struct record first = {3, 4, -5, .e = 1}, second;
int table[4] = {1, [2] = -9};
union { unsigned whole; unsigned char bytes[4]; short half; } mixed;
"""
MEMORY = [
    "first.a",
    "first.b",
    "first.c",
    "first.d",
    "first.e",
    "first.f[1]",
    "second.a",
    "second.c",
    "(&second)->b",
    "table[0]",
    "2[table]",
    "*(table + 3)",
    "(*fixed)",
]
ALIASES = [
    "(*moving)",
    "(*other)",
    "chosen->a",
    "chosen->c",
    "mixed.whole",
    "mixed.bytes[1]",
    "mixed.half",
    "((unsigned char *)table)[8]",
    "(**handle)",
]


class Generator:
    def __init__(self, seed, is_exact, wraps):
        self.random = random.Random(seed)
        self.is_exact = is_exact
        self.wraps = wraps
        self.count = 0
        self.variables = []
        self.functions = []
        self.inputs = {}

    def fresh(self, prefix):
        self.count += 1
        return f"{prefix}{self.count}"

    def type(self):
        return self.random.choice(list(TYPES))

    def place(self):
        roll = self.random.random()
        if roll < 0.15:
            return self.random.choice(MEMORY)
        if roll < 0.2:
            return f"table[(unsigned){self.random.choice(self.variables)} % 4]"
        if roll < 0.45 and not self.is_exact:
            return self.random.choice(ALIASES)
        return self.random.choice(self.variables)

    def expression(self, depth=3):
        """One without effects."""
        pick = self.random.choice
        depth = depth if self.is_exact else min(depth, 1)
        if depth == 0 or self.random.random() < 0.15:
            large = LARGE_CONSTANTS if self.wraps else []
            return self.place() if self.random.random() < 0.7 else pick(CONSTANTS + large)
        a, b = self.expression(depth - 1), self.expression(depth - 1)
        forms = [
            f"({a} {pick('+-')} {b})",
            f"({a} {pick('+-')} {b})",
            f"({a} * {b if self.is_exact else pick(CONSTANTS)})",
            f"({a} {pick('/%')} {pick(['2', '3', '-3', '10u', '256'])})",
            f"({a} {pick(['<', '<=', '>', '>=', '==', '!='])} {b})",
            f"({a} {pick(['&&', '||'])} {b})",
            f"({a} {pick('&|^')} {pick(MASKS)})",
            f"(!{a} {pick('&|^')} ({b} > 2))",
            f"({a} {pick(['<<', '>>'])} {pick('01357')})",
            f"({pick(['-', '~', '!', '+'])}({a}))",
            f"(({self.type()}){a})",
            f"({self.expression(depth - 1)} ? {a} : {b})",
        ]
        if self.is_exact:
            forms.append(f"({a} {pick('/%')} ({b} % 5 + {pick(['7', '-7'])}))")
        else:
            forms += [f"({a} {pick('&|^')} {b})", f"({a} {pick(['<<', '>>'])} ({b} & 7))"] * 2
        return pick(forms)

    def effect(self, depth=2):
        """An expression whose effects happen in an order that C fixes."""
        pick = self.random.choice
        target = self.place()
        forms = [
            f"({target} = {self.expression()})",
            f"({target} {pick(['+=', '-='])} {self.expression(2)})",
            f"({target} {pick(['/=', '%=', '*='])} {pick(['3', '-2', '5u'])})",
            f"({target} {pick(['&=', '|=', '^='])} {pick(MASKS)})",
            f"({target} {pick(['<<=', '>>='])} {pick('123')})",
            f"({pick(['++', '--'])}({target}))",
            f"(({target}){pick(['++', '--'])})",
        ]
        if self.functions:
            name, count = pick(self.functions)
            call = f"{name}({', '.join(self.expression(1) for _ in range(count))})"
            forms += [call, f"({pick(self.variables)} = {call})", f"(3 - {call})"]
        if depth:
            a, b = self.effect(depth - 1), self.effect(depth - 1)
            forms += [
                f"({a} {pick(['&&', '||', ','])} {b})",
                f"({a} {pick(['&&', '||', ','])} {self.expression(1)})",
                f"({self.expression(1)} ? {a} : {b})",
                f"({a} ?: {b})",
                f"(5 + !{a})",
                f"({{ {a}; {b}; }})",
            ]
        return pick(forms)

    def condition(self):
        return self.effect(1) if self.random.random() < 0.3 else self.expression(2)

    def block(self, depth, jumps):
        outer = list(self.variables)
        statements = [self.statement(depth, jumps) for _ in range(self.random.randint(1, 3))]
        self.variables = outer
        return "{\n" + "\n".join(statements) + "\n}"

    def loop(self, depth, jumps):
        i, label, n = self.fresh("i"), self.fresh("again"), self.random.randint(1, 3)
        form = self.random.choice(
            [
                "for ({i} = 0; {i} < {n}; {i}++) {body}",
                "for (; {i}++ < {n};) {body}",
                "for ({i} = 0;;) {{ if (++{i} > {n}) break; {body} }}",
                "for (;; {i}++) {{ if ({i} >= {n}) break; {body} }}",
                "UP_TO({i}, {n}) {{ {i}++; {body} }}",
                "while ({i}++ < {n} && {condition}) {body}",
                "do {body} while (++{i} < {n});",
                "{label}: {body} if (++{i} < {n}) goto {label};",
            ]
        )
        inner = jumps if "label" in form else jumps + ["break;", "continue;"]
        text = form.format(
            i=i, n=n, label=label, condition=self.condition(), body=self.block(depth - 1, inner)
        )
        return f"{{ int {i} = 0; {text} }}"

    def switch(self, depth, jumps):
        labels = self.random.sample(
            ["case 0:", "case 1:", "case -1:", "case 2 ... 3:", "default:"], 3
        )
        cases = [
            f"{label} {self.block(depth - 1, jumps + ['break;'])}"
            + self.random.choice(["", " break;"])
            for label in labels
        ]
        return f"switch ((int)({self.condition()} % 4)) {{\n" + "\n".join(cases) + "\n}"

    def declaration(self):
        name = self.fresh("v")
        is_static = self.random.random() < 0.3
        value = self.random.choice(CONSTANTS) if is_static else self.condition()
        self.variables.append(name)
        return f"{'static ' if is_static else ''}{self.type()} {name} = {value};"

    def aliasing(self):
        pick = self.random.choice
        targets = ["&table[2]", "table", "&shared", "fixed", "other", "moving"]
        return pick(
            [
                f"{pick(['moving', 'other', '*handle'])} = {pick(targets)};",
                f"chosen = {self.expression(1)} ? &first : &second;",
                f"handle = &{pick(['moving', 'other'])};",
                f"bump({pick(targets)}, 2);",
                f"action = {pick(['bump', 'clear'])}; action({pick(targets)}, 1);",
                "__builtin_memset(table + 2, 1, 5);",
                f"SHOW({pick(targets)} == {pick(targets)});",
            ]
        )

    def statement(self, depth, jumps):
        roll = self.random.random()
        if roll < 0.12:
            return self.declaration()
        if roll < 0.4 and not self.is_exact:
            return self.aliasing()
        if roll < 0.25:
            return self.random.choice(["second = first;", "first = second;"])
        if roll < 0.5 or depth == 0:
            return f"SHOW({self.effect() if self.random.random() < 0.6 else self.expression()});"
        if roll < 0.58:
            return f"if ({self.condition()}) {self.random.choice(jumps)}"
        if roll < 0.72:
            otherwise = (
                f" else {self.block(depth - 1, jumps)}" if self.random.random() < 0.5 else ""
            )
            return f"if ({self.condition()}) {self.block(depth - 1, jumps)}{otherwise}"
        if roll < 0.78:
            label = self.fresh("skip")
            return f"{self.block(depth - 1, jumps + [f'goto {label};'])} {label}:;"
        return self.loop(depth, jumps) if roll < 0.92 else self.switch(depth, jumps)

    def function(self):
        name, outer = self.fresh("f"), list(self.variables)
        parameters = [self.fresh("p") for _ in range(self.random.randint(1, 2))]
        self.variables += parameters
        body = self.block(1, [f"return {self.expression(1)};"])
        declared = ", ".join(f"{self.type()} {parameter}" for parameter in parameters)
        text = f"{self.type()} {name}({declared}) {{ {body} return {self.expression(2)}; }}"
        self.variables = outer
        self.functions.append((name, len(parameters)))
        return text

    def program(self):
        """The text. `self.inputs` then has the type and value of each extern global."""
        lines = [PRELUDE, "int shared = 4, *const fixed = &shared;"]
        if not self.is_exact:
            lines.append(
                """\
int *moving = table, *other = &shared, **handle = &moving;
struct record *chosen = &first;
void bump(int *p, int n) { int own = n; if (n > 0) { ++*p; bump(n > 1 ? &own : p, n - 1); } *p += own; }
void clear(int *p, int n) { *p = n; }
void (*action)(int *, int);"""
            )
        for _ in range(5):
            name, kind = self.fresh("g"), self.type()
            low, high = TYPES[kind]
            edges = [low, high, high - 1] if self.wraps or high < 2**16 or low == 0 else []
            value = self.random.choice(edges + [0, 1, min(high, 6), max(low, -3), min(high, 77)])
            self.inputs[name] = (kind, value)
            self.variables.append(name)
            lines.append(f"extern {kind} {name};")
        lines += [self.function() for _ in range(2 if self.is_exact else 0)]
        # Each approximation multiplies the runs that have to be searched.
        depth, count = (2, 8) if self.is_exact else (0, 12)
        body = [self.statement(depth, ["SHOW(99);"] * 9 + ["exit(0);"]) for _ in range(count)]
        shown = [f"SHOW({name});" for name in self.variables + MEMORY]
        return "\n".join(lines + ["int main(void) {"] + body + shown + ["return 0;", "}", ""])
