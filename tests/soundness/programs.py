"""Random C programs with few states. Each is written twice: as C, and as a machine for search.py.

The machine follows the manual's account of steps and values, and nothing of the product's code.
Its memory `m` is a list of integers; `c` is the input that an instruction chooses.
"""

import random
from typing import Callable, NamedTuple

HEADER = """void exit(int);
_Bool __VERIFIER_nondet_bool(void);
unsigned char __VERIFIER_nondet_uchar(void);
int __VERIFIER_nondet_int(void);
void __VERIFIER_assume(int);
void __VERIFIER_ltl_step(void);""".splitlines()
END, DISCARD = "end", "discard"
RUNTIME = {
    "put": lambda m, slot, value: m.__setitem__(slot, value) or value,
    "swap": lambda m, slot, value: (m[slot], m.__setitem__(slot, value))[0],
    "div": lambda a, b: int(a / b),
    "rem": lambda a, b: a - b * int(a / b),
}
STORED = {
    "int": "{}",
    "_Bool": "int({} != 0)",
    "unsigned char": "{} % 256",
    "signed char": "({} + 128) % 256 - 128",
}


class Expression(NamedTuple):
    c: str
    python: str
    choices: int = 1


class Place(NamedTuple):
    c: str
    slot: str
    type: str


class Instruction(NamedTuple):
    run: Callable  # changes the memory; returns a label, END, DISCARD, or None to go on
    choices: int
    is_step: bool
    is_explicit_step: bool


class Function(NamedTuple):
    name: str
    caller: int  # the slot that holds the address to return to
    parameter: Place
    result: int


class Loop(NamedTuple):
    start: int
    end: int  # for a label, the end of its function
    function: str
    is_label: bool


def compiled(python):
    return eval(f"lambda m, c: {python}", RUNTIME)


def indented(lines):
    return ["    " + line for line in lines]


class Program:
    """A disguised program has the same machine and other text: other names, branches and
    declarations in another order, and dead code."""

    def __init__(self, seed, is_disguised=False):
        self.random = random.Random(seed)
        self.is_disguised = is_disguised
        self.memory, self.code, self.labels = [], [], {}
        self.loops, self.functions, self.calls = {}, [], {}
        self.count = 0
        self.wants_explicit_steps = self.chance(0.15)
        declarations = self.declare_globals()
        bodies = [
            line for i in range(self.random.choice([0, 1, 1, 2])) for line in self.define(f"f{i}")
        ]
        bodies += self.define("main")
        self.has_explicit_steps = any(instruction.is_explicit_step for instruction in self.code)
        if is_disguised:
            declarations = [
                "int unused = 3;",
                *declarations[-2::-1],
                declarations[-1],
                f"void uncalled(void) {{ {self.globals[0].c} = unused++; }}",
            ]
        self.lines = HEADER + declarations + bodies

    def chance(self, probability):
        return self.random.random() < probability

    def name(self, stem):
        self.count += 1
        return f"z{1000 - self.count}_" if self.is_disguised else f"{stem}{self.count}"

    def slot(self, value=0):
        self.memory.append(value)
        return len(self.memory) - 1

    def emit(self, python, choices=1, is_step=True, is_explicit_step=False):
        self.code.append(Instruction(compiled(python), choices, is_step, is_explicit_step))

    def effect(self, expression, **kind):
        self.emit(f"({expression.python}, None)[1]", expression.choices, **kind)

    def place_label(self, label):
        self.labels[label] = len(self.code)
        self.emit("None", is_step=False)

    def skip_to(self, label):
        self.emit(repr(label), is_step=False)

    def declare_globals(self):
        """The last declaration depends on the others."""
        lines, self.globals, self.locals = [], [], []
        types = ["int", "int", self.random.choice(list(STORED))]
        for type_ in types:
            value = self.random.choice([0, 0, 1] if type_ == "_Bool" else [0, 0, 1, 2, 3])
            self.globals.append(Place(self.name("g"), str(self.slot(value)), type_))
            lines.append(
                f"{self.random.choice(['', 'static '])}{type_} {self.globals[-1].c}"
                f"{f' = {value}' if value else ''};"
            )
        self.array = self.pointer = None
        if self.chance(0.3):
            self.array = Place(self.name("a"), str(self.slot(1)), "int")
            self.slot()
            lines.append(f"int {self.array.c}[2] = {{1}};")
        if self.chance(0.3):
            self.pointer = Place(self.name("p"), str(self.slot(0)), "int")
        return lines + [f"int *{self.pointer.c} = &{self.globals[0].c};" if self.pointer else ""]

    def place(self, only_globals=False):
        if self.array and self.chance(0.25):
            index = self.random.choice(self.globals)
            c, python = self.random.choice(
                [("0", "0"), ("1", "1"), (f"{index.c} & 1", f"(m[{index.slot}] & 1)")]
            )
            return Place(f"{self.array.c}[{c}]", f"{self.array.slot} + {python}", "int")
        if self.pointer and not only_globals and self.chance(0.25):
            return Place(f"(*{self.pointer.c})", f"m[{self.pointer.slot}]", "int")
        return self.random.choice(self.globals + ([] if only_globals else self.locals))

    def operand(self, only_globals=False):
        if self.chance(0.5):
            value = str(self.random.choice([0, 0, 1, 1, 2, 3]))
            return Expression(value, value)
        place = self.place(only_globals)
        return Expression(place.c, f"m[{place.slot}]")

    def comparison(self, only_globals=False):
        place, right = self.place(only_globals), self.operand(only_globals)
        relation = self.random.choice(["==", "==", "!=", "!=", "<", "<=", ">", ">="])
        return Expression(
            f"{place.c} {relation} {right.c}", f"(m[{place.slot}] {relation} {right.python})"
        )

    def value(self):
        """Small if the variables are."""
        a, b, test = self.operand(), self.operand(), self.comparison()
        k = self.random.choice([2, 3, 4])
        return Expression(
            *self.random.choice(
                [
                    a,
                    a,
                    a,
                    test,
                    (f"({a.c} + 1) % {k}", f"rem({a.python} + 1, {k})"),
                    (f"({a.c} - {b.c}) % {k}", f"rem({a.python} - {b.python}, {k})"),
                    (f"({a.c} + {b.c}) & 3", f"(({a.python} + {b.python}) & 3)"),
                    (f"({a.c} - 3) / 2", f"div({a.python} - 3, 2)"),
                    (f"({a.c} - 1) >> 1", f"(({a.python} - 1) >> 1)"),
                    (f"{a.c} ^ 1", f"({a.python} ^ 1)"),
                    (f"{test.c} ? {a.c} : {b.c}", f"({a.python} if {test.python} else {b.python})"),
                    (f"__VERIFIER_nondet_uchar() % {k}", "c", k),
                    ("__VERIFIER_nondet_bool()", "c", 2),
                ]
            )
        )

    def store(self, place, value):
        stored = STORED[place.type].format(f"int({value.python})")
        return Expression(
            f"{place.c} = {value.c}", f"put(m, {place.slot}, {stored})", value.choices
        )

    def counting(self, place, operator):
        """`place++` or `place--`."""
        stored = STORED[place.type].format(f"(m[{place.slot}] {operator} 1)")
        return Expression(f"{place.c}{operator * 2}", f"swap(m, {place.slot}, {stored})")

    def assignment(self):
        place = self.place()
        if self.pointer and self.chance(0.15):
            targets = self.globals[:2] + (
                [self.array._replace(c=f"{self.array.c}[0]")] if self.array else []
            )
            target = self.random.choice(targets)
            return self.store(self.pointer, Expression(f"&{target.c}", target.slot))
        if "char" in place.type and self.chance(0.6):
            step = self.random.choice([64, 96, 128, 192, 255])
            sum_ = self.store(place, Expression("", f"m[{place.slot}] + {step}"))
            return sum_._replace(c=f"{place.c} += {step}")
        if place.type == "int" and self.chance(0.15):
            return self.counting(place, self.random.choice("+-"))
        return self.store(place, self.value())

    def condition(self):
        first, second = self.comparison(), self.comparison()
        if self.chance(0.1):
            change = self.assignment()
            if "&" not in change.c:
                second = Expression(f"({change.c})", change.python, change.choices)
        elif self.chance(0.25):
            second = Expression("__VERIFIER_nondet_int() > 0", "c", 2)
        both = [
            Expression(
                f"{first.c} {c} {second.c}",
                f"({first.python} {python} {second.python})",
                second.choices,
            )
            for c, python in [("&&", "and"), ("||", "or")]
        ]
        return self.random.choice([first, second, second, *both])

    def test(self, otherwise, condition=None):
        """Emits a controlling expression, and returns its text."""
        if condition is None and self.functions and self.chance(0.1):
            first = self.comparison()
            short, decide = self.name("t"), self.name("t")
            self.emit(f"None if {first.python} else {short!r}", is_step=False)
            call = self.call()
            self.emit(f"{decide!r} if {call.python} else {otherwise!r}")
            self.place_label(short)
            self.emit(repr(otherwise))
            self.place_label(decide)
            return f"{first.c} && {call.c}"
        condition = condition or self.condition()
        self.emit(f"None if {condition.python} else {otherwise!r}", condition.choices)
        return condition.c

    def call(self):
        """Emits the call, whose entry is a step, and returns its result."""
        callee, argument = self.random.choice(self.functions), self.operand()
        self.calls[self.function.name].add(callee.name)
        self.emit(
            f"(put(m, {callee.parameter.slot}, {argument.python}),"
            f" put(m, {callee.caller}, {len(self.code) + 1}), {callee.name!r})[2]"
        )
        return Expression(f"{callee.name}({argument.c})", f"swap(m, {callee.result}, 0)")

    def simple(self):
        if self.functions and self.chance(0.3):
            change = self.call()
            if self.chance(0.5):
                change = self.store(self.random.choice(self.globals + self.locals), change)
        else:
            change = self.assignment()
        self.effect(change)
        return [change.c + ";"]

    def leave(self):
        value, function = self.operand(), self.function
        if function.name == "main":
            self.emit(repr(END))
        else:
            clear = "".join(f"put(m, {place.slot}, 0), " for place in self.locals)
            self.emit(
                f"(put(m, {function.result}, {value.python}), {clear}"
                f"swap(m, {function.caller}, 0))[-1]"
            )
        return f"return {value.c};"

    def jump(self, exits):
        kinds = [*exits, *exits, *(["goto"] * 3 if self.targets else []), "return", "exit"]
        kind = self.random.choice(kinds)
        if kind == "return":
            text = self.leave()
        elif kind == "goto":
            target = self.random.choice(self.targets)
            self.emit(repr(target))
            text = f"goto {target};"
        else:
            self.emit(repr(exits.get(kind, END)))
            text = "exit(0);" if kind == "exit" else kind + ";"
        return [text] + ([f"{self.globals[1].c} = 7;"] if self.is_disguised else [])

    def branch(self, then, otherwise):
        other, end = self.name("t"), self.name("t")
        condition = self.test(other)
        first = then()
        self.skip_to(end)
        self.place_label(other)
        second = otherwise()
        self.place_label(end)
        if self.is_disguised:
            condition, first, second = f"!({condition})", second, first
        return [
            f"if ({condition}) {{",
            *indented(first),
            *(["} else {", *indented(second)] if second else []),
            "}",
        ]

    def switch(self, depth, exits):
        place, end = self.place(), self.name("t")
        cases = {
            case: self.name("t")
            for case in self.random.sample([0, 1, 2, 3, None], self.random.randint(2, 3))
        }
        self.emit(f"{cases!r}.get(m[{place.slot}], {cases.get(None, end)!r})")
        lines = [f"switch ({place.c}) {{"]
        for case, label in cases.items():
            self.place_label(label)
            lines.append("default:" if case is None else f"case {case}:")
            lines += indented(self.statement(depth - 1, {**exits, "break": end}))
            if self.chance(0.6):
                self.emit(repr(end))
                lines.append("    break;")
        self.place_label(end)
        return lines + ["}"]

    def loop(self, depth):
        kind = self.random.choice(["while", "while", "do", "for", "for", "forever"])
        head, again, end = self.name("t"), self.name("t"), self.name("t")
        condition = None
        if kind == "for":
            counter, bound = self.place(), self.operand()
            start = self.store(counter, self.operand())
            operator, relation = self.random.choice([("+", "<"), ("+", "<="), ("-", ">")])
            step = self.counting(counter, operator)
            condition = Expression(
                f"{counter.c} {relation} {bound.c}", f"m[{counter.slot}] {relation} {bound.python}"
            )
            self.effect(start)
        elif kind == "forever":
            condition = Expression("1", "True")
        self.place_label(head)
        test = "" if kind == "do" else self.test(end, condition)
        body = indented(self.block(depth - 1, {"break": end, "continue": again}))
        self.place_label(again)
        if kind == "for":
            self.effect(step)
        if kind == "do":
            test = self.test(end)
        self.skip_to(head)
        mark = len(self.loops)
        self.loops[mark] = Loop(self.labels[head], len(self.code), self.function.name, False)
        self.place_label(end)
        opening = (
            "do"
            if kind == "do"
            else f"for ({start.c}; {test}; {step.c})"
            if kind == "for"
            else "for (;;)"
            if kind == "forever" and self.is_disguised
            else f"while ({test})"
        )
        return [
            f"{opening} {{ // loop {mark}",
            *body,
            f"}} while ({test});" if kind == "do" else "}",
        ]

    def label(self):
        label = self.unplaced.pop()
        self.place_label(label)
        self.emit("None")
        mark = len(self.loops)
        self.loops[mark] = Loop(self.labels[label], None, self.function.name, True)
        return [f"{label}:; // loop {mark}"]

    def statement(self, depth, exits):
        if self.unplaced and self.chance(0.2):
            return self.label()
        if self.wants_explicit_steps and self.chance(0.25):
            self.emit("None", is_explicit_step=True)
            return ["__VERIFIER_ltl_step();"]
        kinds = ["simple"] * 12 + ["jump"] * 3 + ["assume"]
        if depth > 0:
            kinds += ["if"] * 5 + ["loop"] * 8 + ["switch"] * 2
        kind = self.random.choice(kinds)
        if kind == "if":
            return self.branch(
                lambda: self.block(depth - 1, exits),
                lambda: self.statement(depth - 1, exits) if self.chance(0.5) else [],
            )
        if kind == "jump":
            return self.branch(lambda: self.jump(exits), list)
        if kind == "assume":
            return [f"__VERIFIER_assume({self.test(DISCARD, self.condition())});"]
        if kind == "switch":
            return self.switch(depth, exits)
        return self.loop(depth) if kind == "loop" else self.simple()

    def block(self, depth, exits, least=1):
        return [
            line
            for _ in range(self.random.randint(least, least + 2))
            for line in self.statement(depth, exits)
        ]

    def define(self, name):
        is_main = name == "main"
        parameter = Place(self.name("n"), str(self.slot()), "int")
        self.function = Function(name, self.slot(), parameter, self.slot())
        self.calls[name], self.locals = set(), [] if is_main else [parameter]
        self.targets = [self.name("label") for _ in range(self.random.choice([0, 0, 1, 2]))]
        self.unplaced = list(self.targets)
        self.place_label(name)
        lines = []
        if self.chance(0.5):
            local = Place(self.name("v"), str(self.slot()), "int")
            first = self.store(local, self.value())
            self.effect(first)
            self.locals.append(local)
            lines.append(f"int {first.c};")
        lines += self.block(2, {}, 2) if is_main else self.block(1, {})
        while self.unplaced:
            lines += self.label()
        lines.append(self.leave())
        for mark, loop in self.loops.items():
            self.loops[mark] = loop._replace(end=loop.end or len(self.code))
        self.functions.append(self.function)
        return [
            f"int {name}({'void' if is_main else 'int ' + parameter.c}) {{",
            *indented(lines),
            "}",
        ]

    def formula(self, size, atoms=None):
        """A tree of tuples (operator, operands...) whose leaves are ("AP", Expression)."""
        atoms = atoms or [self.comparison(only_globals=True) for _ in range(3)]
        if size == 0:
            return ("AP", self.random.choice(atoms))
        operator = self.random.choice("[] [] [] <> <> <> X X ! U WU R && || ==> <==>".split())
        if operator in ("[]", "<>", "X", "!"):
            return (operator, self.formula(size - 1, atoms))
        left = self.random.randrange(size)
        return (operator, self.formula(left, atoms), self.formula(size - 1 - left, atoms))


def formula_text(formula):
    operator, *operands = formula
    if operator == "AP":
        return f"AP({operands[0].c})"
    texts = [formula_text(operand) for operand in operands]
    return f"({operator} {texts[0]})" if len(texts) == 1 else f"({texts[0]} {operator} {texts[1]})"
