"""Seeded C programs that end, and have neither undefined nor unspecified behaviour.

    whole_programs.py SEED [--small]    prints one

A program shows a value by `out = …; __VERIFIER_ltl_step();`. It reads no input, and needs a target
with 64-bit `long`. A small one has 20 to 60 lines of plainer code, and branches on the results of
`__VERIFIER_nondet_int` and `__VERIFIER_nondet_uchar`; it ends, and is defined, whatever they are.

What keeps a program defined, besides the intervals of safe_values.py:
- Operands have no effects, so their order does not matter.
- Every object is initialised, and a pointer only ever leads to an object that is older than it is.
- All members of a union have one size and no padding, and no pointer leads into a union.
"""

import argparse
import random
import re
from contextlib import contextmanager
from typing import NamedTuple

import safe_values as safe
from idioms import IDIOMS, SMALL_IDIOMS, WORDS
from safe_values import BOOL, BYTE, INT, INTEGERS, LONG, SHORT, UNSIGNED, UNSIGNED_LONG
from safe_values import Array, Integer, Record, Value, declared, number

SHOWING = """\
void __VERIFIER_ltl_step(void);
long long out;
#define SHOW(e) do { out = (e); __VERIFIER_ltl_step(); } while (0)"""
HEADERS = ["stdarg", "stdatomic", "stddef", "stdint", "stdio", "stdlib", "string"]
PRELUDE = """\
enum colour { RED, GREEN = 5, BLUE };
static unsigned digest(const char *text) { return *text ? digest(text + 1) * 33 + *text : 0; }"""
INPUTS = "int __VERIFIER_nondet_int(void); unsigned char __VERIFIER_nondet_uchar(void);"

CONSTANTS = [
    *map(number, [0, 1, 2, 3, 7, -1, -5, 100, 255, -128, 65535, INT.high]),
    Value("'a'", INT, 97, 97),
    Value("BLUE", INT, 6, 6),
    Value("017", INT, 15, 15),
    Value("1u", UNSIGNED, 1, 1),
    Value("0x80000000", UNSIGNED, 2**31, 2**31),
    Value("2147483648", LONG, 2**31, 2**31),
    Value("(-5000000000LL)", LONG, -5000000000, -5000000000),
    Value("sizeof(short)", UNSIGNED_LONG, 2, 2),
    Value("0xfedcba9876543210", UNSIGNED_LONG, 0xFEDCBA9876543210, 0xFEDCBA9876543210),
]

# In a small program, `x = y + 1` should not need a remainder to be safe. So a store to an `int` may
# exceed TAME by DRIFT. The program is too short for that to add up to anything near an overflow.
TAME, DRIFT = 1000000, 100
MOST_SHOWN_BY_A_CALL = 30


class Place(NamedTuple):
    text: str
    type: object
    is_writable: bool = True
    has_address: bool = True


class Pointer(NamedTuple):
    name: str
    target: object  # a type
    older: tuple  # the places that it may lead into


class Function(NamedTuple):
    name: str
    result: object
    parameters: list  # pairs of a type and whether it is passed by pointer
    is_pure: bool
    is_recursive: bool  # then a first argument bounds the depth
    shown: int  # at most so many values in a call


def indented(lines):
    return ["    " + line for line in lines]


def parts_of(place):
    """Its elements or members."""
    if isinstance(place.type, Array):
        return [
            place._replace(text=f"{place.text}[{i}]", type=place.type.element)
            for i in range(place.type.count)
        ]
    base = re.sub(r"^\(\*(\w+)\)\.$", r"\1->", place.text + ".")
    return [
        Place(base + name, member, place.is_writable, place.has_address and not overlaps)
        for name, member, overlaps in place.type.named_members()
    ]


def all_within(place):
    yield place
    if not isinstance(place.type, Integer):
        for part in parts_of(place):
            yield from all_within(part)


def can_point_to(place):
    return place.is_writable and place.has_address and not getattr(place.type, "width", 0)


def scalar_count(type_):
    """How many values initialise it when braces are left out."""
    if isinstance(type_, Array):
        return type_.count * scalar_count(type_.element)
    if isinstance(type_, Record):
        members = type_.members[:1] if type_.is_union() else type_.members
        return sum(scalar_count(member) for _, member in members)
    return 1


class Generator:
    def __init__(self, seed, small=False):
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.small = small

    def chance(self, probability):
        return self.random.random() < probability

    def fresh(self, prefix):
        self.count += 1
        return f"{prefix}{self.count}"

    @contextmanager
    def scope(self, rounds=1, jumps=None):
        """For a block that runs so often, and may be left by these statements."""
        saved = self.places, self.pointers, self.rounds, self.jumps
        self.places, self.pointers = list(self.places), list(self.pointers)
        self.rounds *= rounds
        self.jumps = self.jumps if jumps is None else jumps
        yield
        self.places, self.pointers, self.rounds, self.jumps = saved

    # Types

    def integer(self):
        return self.pick([INT] * 6 + [BYTE, SHORT, UNSIGNED, BOOL] if self.small else INTEGERS)

    def type(self, depth=2):
        roll = self.random.random()
        if depth and roll < 0.25:
            element = self.integer() if self.small else self.type(depth - 1)
            return Array(element, self.random.randint(2, 4) if scalar_count(element) < 6 else 2)
        fitting = [record for record in self.records if scalar_count(record) <= 4 + 10 * depth]
        return self.pick(fitting) if fitting and roll < 0.5 else self.integer()

    def bit_field(self):
        make, name, most = self.pick(
            [
                (safe.signed, "int", 31),
                (safe.signed, "signed", 8),
                (safe.signed, "short", 16),
                (safe.signed, "long", 63),
                (safe.unsigned, "unsigned", 32),
                (safe.unsigned, "unsigned", 4),
                (safe.unsigned, "unsigned char", 8),
                (safe.unsigned, "unsigned long long", 64),
                (safe.unsigned, "_Bool", 1),
            ]
        )
        width = self.random.randint(1, most)
        return make(name, width, width)

    def union(self, name):
        size, split = self.pick([4, 8]), self.random.randint(1, 31)
        fields = [
            safe.unsigned("unsigned", split, split),
            safe.signed("int", 32 - split, 32 - split),
        ]
        fields += [INT] * (size == 8)
        views = [UNSIGNED if size == 4 else LONG, Array(BYTE, size), Array(SHORT, size // 2)]
        members = [(self.fresh("m"), view) for view in views]
        members.append(("", Record("struct", tuple((self.fresh("m"), field) for field in fields))))
        return Record(name, tuple(self.random.sample(members, self.random.randint(2, 4))))

    def struct(self, name, depth=1):
        members = []
        for _ in range(self.random.randint(2, 3 if self.small else 3 + 2 * depth)):
            roll = 1 if self.small else self.random.random()
            if roll < 0.15 and depth:
                members.append(
                    ("", self.union("union") if roll < 0.08 else self.struct("struct", 0))
                )
            else:
                members.append(
                    (self.fresh("m"), self.bit_field() if roll < 0.45 else self.type(depth))
                )
        return Record(name, tuple(members))

    # Expressions without effects

    def index(self, count, depth):
        if depth <= 0 or self.chance(0.5):
            return self.random.randrange(count)
        return safe.below(self.value(depth - 1), count)

    def descend(self, place, depth):
        """To some integer within the place."""
        while not isinstance(place.type, Integer):
            if isinstance(place.type, Array):
                form = self.pick(["{0}[{1}]"] * 6 + ["(*({0} + {1}))", "({1})[{0}]"])
                text = form.format(place.text, self.index(place.type.count, depth))
                place = place._replace(text=text, type=place.type.element)
            else:
                place = self.pick(parts_of(place))
        return place

    def target(self):
        return self.descend(self.pick([place for place in self.places if place.is_writable]), 1)

    def find(self, type_, places, is_wanted=lambda _: True):
        """Those of the type, within the places."""
        return [
            part
            for place in places
            for part in all_within(place)
            if part.type == type_ and is_wanted(part)
        ]

    def address(self, type_, places):
        found = self.find(type_, places, can_point_to)
        return re.sub(r"^&\(\*(\w+)\)$", r"\1", "&" + self.pick(found).text)

    def read(self, place):
        if self.small and place.type == INT:
            return Value(place.text, INT, -TAME, TAME)
        value = safe.of_type(place.text, place.type)
        if place.type.is_odd_field():
            return safe.cast(LONG if place.type.low else UNSIGNED_LONG, value)
        return value

    def constant(self):
        return number(self.random.randint(-2, 7)) if self.small else self.pick(CONSTANTS)

    def value(self, depth=2):
        if depth <= 0 or self.chance(0.2):
            if self.chance(0.25):
                return self.constant()
            return self.read(self.descend(self.pick(self.places), depth))
        a, b = self.value(depth - 1), self.value(depth - 1)
        return self.plain_operation(a, b) if self.small else self.operation(a, b, depth - 1)

    def plain_operation(self, a, b):
        roll = self.random.random()
        if roll < 0.7:
            return safe.binary(self.pick("+-"), a, b if roll < 0.3 else self.constant())
        if roll < 0.9:
            return safe.binary(self.pick(["*", "/", "%", "&", ">>"]), a, number(self.pick([2, 3])))
        return safe.either(f"({self.comparison(0)} ? {a} : {b})", a, b)

    def operation(self, a, b, depth):
        roll = self.random.random()
        if roll < 0.5:
            return safe.binary(self.pick([*"++--**/%&|^^", "<<", ">>"]), a, b)
        if roll < 0.57:
            return safe.truth(f"{a} {self.pick(safe.RELATIONS + ['&&', '||'])} {b}")
        if roll < 0.65:
            return safe.unary(self.pick("--~~+!"), a)
        if roll < 0.73:
            return safe.cast(self.integer(), a)
        if roll < 0.79:
            return safe.either(f"({self.comparison(depth)} ? {a} : {b})", a, b)
        if roll < 0.82:
            return safe.either(f"({a} ?: {b})", a, b)
        if roll < 0.85:
            name = self.fresh("t")
            result = safe.binary(self.pick("+^*"), a._replace(text=name), b)
            return result._replace(text=f"({{ __typeof__(+{a}) {name} = {a}; {result}; }})")
        if roll < 0.88:
            kinds = "int: 1, unsigned: 2, long: 3, unsigned long: 4, long long: 5, default: 6"
            return Value(f"_Generic({safe.binary('|', a, b)}, {kinds})", INT, 1, 6)
        if roll < 0.9:
            return Value(f"sizeof({declared(self.type(), '')})", UNSIGNED_LONG, 1, 2**20)
        functions = [function for function in self.functions if function.is_pure]
        if functions and roll < 0.96 and self.rounds <= 4:
            function = self.pick(functions)
            return self.read(self.descend(Place(self.call(function, depth), function.result), 0))
        type_ = self.type(1)
        return self.read(self.descend(Place(self.literal(type_, 0), type_), 0))

    def comparison(self, depth=1):
        return f"{self.value(depth)} {self.pick(safe.RELATIONS)} {self.value(0)}"

    def stored(self, type_, depth=2):
        """A value to put into an object of the type."""
        if not isinstance(type_, Integer):
            return self.aggregate(type_, depth)
        value = self.value(min(depth, 1) if self.small else depth)
        return safe.at_most(value, 99) if self.small and value.magnitude() > TAME + DRIFT else value

    def aggregate(self, record, depth):
        found = self.find(record, self.places)
        makers = [f for f in self.functions if f.is_pure and f.result == record]
        if makers and depth > 0 and self.chance(0.4):
            return self.call(self.pick(makers), depth - 1)
        if not found or (depth > 0 and self.chance(0.3)):
            return self.literal(record, 0)
        if depth > 0 and self.chance(0.2):
            return f"({self.comparison(0)} ? {self.pick(found).text} : {self.pick(found).text})"
        return self.pick(found).text

    def literal(self, type_, depth):
        braced = self.initialiser(type_, lambda: self.stored(INT, depth))
        return f"(({declared(type_, '')}){braced if braced[0] == '{' else '{' + braced + '}'})"

    def call(self, function, depth=1):
        arguments = [f"{safe.below(self.value(0), 4)}"] if function.is_recursive else []
        for type_, is_pointer in function.parameters:
            arguments.append(
                f"{self.address(type_, self.places) if is_pointer else self.stored(type_, depth)}"
            )
        return f"{function.name}({', '.join(arguments)})"

    # Initialisers

    def initialiser(self, type_, scalar):
        """`scalar` makes each value."""
        if isinstance(type_, Integer):
            return f"{scalar()}"
        roll = self.random.random()
        if roll < 0.2:
            items = [f"{scalar()}" for _ in range(self.random.randint(1, scalar_count(type_)))]
        elif roll < 0.55:
            items = list(self.designated(type_, scalar))
            self.random.shuffle(items)
        elif isinstance(type_, Array):
            first = self.pick([0, 0, self.random.randrange(type_.count)])
            count = self.random.randint(1, type_.count - first)
            items = [self.initialiser(type_.element, scalar) for _ in range(count)]
            items[0] = f"[{first}] = {items[0]}" if first else items[0]
        else:
            count = 1 if type_.is_union() else len(type_.members) - self.chance(0.3)
            items = [self.initialiser(member, scalar) for _, member in type_.members[:count]]
        return "{" + ", ".join(items) + "}"

    def designated(self, type_, scalar, path=""):
        """Yields at least one item, and none that overrides another."""
        if isinstance(type_, Array):
            first, last = sorted(self.random.sample(range(type_.count), 2))
            if not self.small and self.chance(0.4):
                # gcc 12 cannot repeat an array that is not constant.
                each = scalar if isinstance(type_.element, Integer) else self.constant
                yield f"{path}[{first} ... {last}] = {self.initialiser(type_.element, each)}"
                return
            parts = [(f"[{first}]", type_.element), (f"[{last}]", type_.element)]
        else:
            chosen = self.random.sample(type_.members, 1 if type_.is_union() else 2)
            parts = [(name and f".{name}", member) for name, member in chosen]
        for step, part in parts:
            if not step or (not isinstance(part, Integer) and self.chance(0.5)):
                yield from self.designated(part, scalar, path + step)
            else:
                yield f"{path}{step} = {self.initialiser(part, scalar)}"

    # Effects

    def compound_assignment(self, place):
        """None if it might be undefined."""
        old = self.read(place)
        if place.type.is_odd_field():
            symbol = self.pick("&|^" if place.type.low else "&|^+-")
            return f"{place.text} {symbol}= {safe.cast(UNSIGNED_LONG, self.value(1))}"
        symbol = self.pick("+-" if self.small else [*"++--*/%&|^", "<<", ">>"])
        operand = safe.right_operand(symbol, old, self.constant() if self.small else self.value(1))
        for each in operand, safe.at_most(operand, 99), safe.cast(UNSIGNED_LONG, operand):
            if safe.is_defined(symbol, old, each):
                return f"{place.text} {symbol}= {each}"
        return None

    def change(self):
        """An expression that writes one place."""
        place, roll = self.target(), self.random.random()
        old = self.read(place)
        can_count = all(safe.is_defined(symbol, old, number(1)) for symbol in "+-")
        if roll < 0.25 and can_count and not (place.type.is_odd_field() and place.type.low):
            return self.pick(["++{}", "--{}", "{}++", "{}--"]).format(place.text)
        if roll < 0.6 and (text := self.compound_assignment(place)):
            return text
        # The `+` keeps a store from taking its value straight from an overlapping member.
        return f"{place.text} = {'' if place.has_address else '+'}{self.stored(place.type)}"

    def effect(self):
        """An expression whose effects happen in an order that C fixes."""
        if self.small or self.chance(0.7):
            return self.change()
        a, b = f"(long)({self.change()})", f"(long)({self.change()})"
        return self.pick(
            [
                f"{a} && {b}",
                f"{a} || {b}",
                f"({a}, {b})",
                f"{a} ?: {b}",
                f"{self.comparison()} ? {a} : {b}",
                f"({{ {a}; {b}; }})",
            ]
        )

    def condition(self):
        roll = self.random.random()
        if self.small and roll < 0.6 and not self.is_pure:
            test = self.pick(
                [
                    "__VERIFIER_nondet_int()",
                    "__VERIFIER_nondet_int() > 0",
                    "__VERIFIER_nondet_uchar() % 2",
                    f"__VERIFIER_nondet_int() < {self.value(0)}",
                    "__VERIFIER_nondet_uchar() >= 100",
                ]
            )
            return test if roll < 0.45 else f"{self.comparison(0)} {self.pick(['&&', '||'])} {test}"
        if self.pointers and roll > 0.9:
            pointer = self.pick(self.pointers)
            return f"{pointer.name} {self.pick(['==', '!='])} {self.address(pointer.target, pointer.older)}"
        return f"({self.effect()})" if roll > 0.8 else self.comparison()

    # Statements: each method gives lines, or None if it does not apply here.

    def show(self, text):
        self.shown += self.rounds
        return f"SHOW({text});"

    def showing(self, _):
        return [
            self.show(self.effect() if self.chance(0.4) else f"{self.value(3 - 2 * self.small)}")
        ]

    def assignment(self, _):
        return [f"{self.effect()};"]

    def reading(self, _):
        return [f"{self.target().text} = __VERIFIER_nondet_uchar();"]

    def copy(self, _):
        type_ = self.pick(self.records)
        found = self.find(type_, self.places, lambda place: place.is_writable)
        target, source = found and self.pick(found).text, self.aggregate(type_, 2)
        return [f"{target} = {source};"] if target and target != source else None

    def variable(self, type_, storage=None):
        """`storage` is None for an automatic one."""
        name = self.fresh("v" if storage is None else "g")
        if storage is None and not isinstance(type_, Array) and self.chance(0.5):
            start = self.stored(type_)
        else:
            start = self.initialiser(
                type_, (lambda: self.stored(INT, 0)) if storage is None else self.constant
            )
        self.places.append(Place(name, type_))
        start = "" if storage is not None and self.chance(0.15) else f" = {start}"
        return f"{storage or ''}{declared(type_, name)}{start};"

    def declaration(self, _):
        return [
            self.variable(
                self.type(), "static " if not self.is_pure and self.chance(0.25) else None
            )
        ]

    def add_pointer(self, name, type_):
        self.pointers.append(Pointer(name, type_, tuple(self.places)))
        self.places.append(Place(f"(*{name})", type_))

    def pointee(self):
        parts = all_within(self.pick([place for place in self.places if can_point_to(place)]))
        return self.pick([part for part in parts if can_point_to(part)]).type

    def pointer(self, _):
        name, type_ = self.fresh("p"), self.pointee()
        address = self.address(type_, self.places)
        if not self.small and self.chance(0.2):
            address = self.pick([f"(void *)(char *){address}", f"&{self.literal(type_, 0)}"])
        self.add_pointer(name, type_)
        return [f"{declared(type_, '*' + name)} = {address};"]

    def redirection(self, _):
        if not self.pointers:
            return None
        name, type_, older = self.pick(self.pointers)
        first, second = self.address(type_, older), self.address(type_, older)
        return [f"{name} = {self.pick([first, f'{self.comparison(0)} ? {first} : {second}'])};"]

    def allocation(self, depth):
        name, type_ = self.fresh("h"), self.pick([self.integer(), *self.records])
        is_zeroed = self.chance(0.4)
        call = f"calloc(1, sizeof *{name})" if is_zeroed else f"malloc(sizeof *{name})"
        lines = [f"{declared(type_, '*' + name)} = {call};", f"if (!{name}) return 0;"]
        lines += [] if is_zeroed else [f"*{name} = {self.stored(type_)};"]
        with self.scope(jumps=[]):
            block = Place(f"(*{name})", type_)
            self.places += [block] * (1 + len(self.places) // 2)
            lines += self.statements(depth - 1, 2) + [self.show(self.descend(block, 1).text)]
        return ["{", *indented(lines + [f"free({name});"]), "}"]

    def invocation(self, _):
        functions = [
            f
            for f in self.functions
            if not f.is_pure and f.shown * self.rounds <= MOST_SHOWN_BY_A_CALL
        ]
        if not functions:
            return None
        function = self.pick(functions)
        self.shown += function.shown * self.rounds
        call = self.call(function)
        if self.chance(0.2):
            call = call.replace(
                function.name, f"({self.comparison(0)} ? {function.name} : &{function.name})", 1
            )
        return [self.show(call) if self.chance(0.7) else f"{call};"]

    def idiom(self, _):
        if self.rounds > 2:
            return None
        idiom = self.pick(SMALL_IDIOMS if self.small else IDIOMS)
        if idiom.helpers and idiom.helpers not in self.helpers:
            self.helpers.append(idiom.helpers)
        self.shown += self.rounds * 2 * idiom.body.count("SHOW")
        integer, real = self.integer().name, self.pick(["float", "double"])
        holes = {
            "e": lambda: self.value(1),
            "i": lambda: safe.cast(INT, safe.at_most(self.value(1), 99)),
            "b": lambda: safe.cast(BYTE, self.value(1)),
            "n": lambda: f"((int){safe.below(self.value(0), 5)} + 1)",
            "k": lambda: self.random.randint(1, 5),
            "w": lambda: self.pick(WORDS),
            "s": lambda: f"{self.effect()};",
            "T": lambda: integer,
            "F": lambda: real,
        }
        body = re.sub(r"\$(\w)", lambda hole: f"{holes[hole[1]]()}", idiom.body)
        return ["{", *indented(body.splitlines()), "}"]

    def jump(self, _):
        return [f"if ({self.condition()}) {self.pick(self.jumps)}"] if self.jumps else None

    def block(self, depth, rounds=1, jumps=(), counter=None):
        with self.scope(rounds, self.jumps + list(jumps)):
            self.places += [Place(counter, INT, is_writable=False)] * 2 if counter else []
            return indented(self.statements(depth - 1, self.random.randint(1, 3)))

    def branch(self, depth):
        lines = [f"if ({self.condition()}) {{", *self.block(depth)]
        return lines + (["} else {", *self.block(depth)] if self.chance(0.5) else []) + ["}"]

    def skip(self, depth):
        label = self.fresh("past")
        return ["{", *self.block(depth, jumps=[f"goto {label};"] * 2), f"}} {label}:;"]

    def loop(self, depth):
        i, label, rounds = self.fresh("i"), self.fresh("again"), self.random.randint(2, 4)
        opening, closing = self.pick(
            [
                (f"for (int {i} = 0; {i} < {rounds}; {i}++) {{", "}"),
                (
                    f"for (int {i} = {safe.below(self.value(0), rounds + 1)}; {i} > 0; {i}--) {{",
                    "}",
                ),
                (f"for (int {i} = 0; {i}++ < {rounds} && ({self.condition()});) {{", "}"),
                (f"{{ int {i} = {rounds}; while ({i}--) {{", "} }"),
                (f"{{ int {i} = 0; do {{", f"}} while (++{i} < {rounds}); }}"),
                (f"{{ int {i} = 0; {label}: {{", f"}} if (++{i} != {rounds}) goto {label}; }}"),
            ]
        )
        jumps = [] if label in opening else ["break;", "continue;"]
        return [opening, *self.block(depth, rounds, jumps, i), closing]

    def switch(self, depth):
        labels = ["case 0:", "case 1: case -1:", "case 2 ... 4:", "case -6 ... -3:", "default:"]
        lines = [f"switch ({safe.cast(self.pick([INT, LONG]), safe.at_most(self.value(1), 6))}) {{"]
        for label in self.random.sample(labels, 2 if self.small else 4):
            lines += [
                f"{label} {{",
                *self.block(depth, jumps=["break;"]),
                self.pick(["}", "} break;"]),
            ]
        return lines + ["}"]

    def statement(self, depth):
        weights = {self.assignment: 5, self.declaration: 2, self.copy: 1, self.jump: 2}
        if depth > 0:
            weights |= {self.branch: 3, self.loop: 4, self.switch: 1, self.skip: 0.5}
        if not self.is_pure:
            weights |= {self.showing: 6, self.pointer: 2, self.redirection: 2, self.invocation: 3}
            weights |= {self.reading: 1, self.idiom: 0.7} if self.small else {self.idiom: 3}
            weights |= {self.allocation: 1} if depth > 0 else {}
        while True:
            (kind,) = self.random.choices(list(weights), list(weights.values()))
            if lines := kind(depth):
                return lines

    def statements(self, depth, count):
        return [line for _ in range(count) for line in self.statement(depth)]

    # Functions

    def parameter(self):
        """Declares one. A pointer's type is one that some global has, so every caller can pass it."""
        name, is_pointer = self.fresh("a"), not self.is_pure and self.chance(0.5)
        if is_pointer:
            with self.scope():
                self.places = self.globals
                type_ = self.pointee()
            self.add_pointer(name, type_)
        else:
            type_ = self.pick(self.records) if self.chance(0.3) else self.integer()
            self.places.append(Place(name, type_))
        return declared(type_, "*" * is_pointer + name), (type_, is_pointer)

    def function(self, is_pure):
        self.is_pure, self.shown = is_pure, 0
        name, is_recursive = self.fresh("f"), not is_pure and self.chance(0.5)
        result = self.pick(self.records) if is_pure and self.chance(0.6) else self.integer()
        with self.scope(4 if is_recursive else 1):
            if is_pure:
                self.places = [place._replace(is_writable=False) for place in self.places]
            texts, parameters = zip(*(self.parameter() for _ in range(self.random.randint(1, 3))))
            function = Function(name, result, parameters, is_pure, is_recursive, 0)
            self.jumps = [f"return {self.stored(result, 1)};"]
            body = self.statements(1 - self.small, 2)
            if is_recursive:
                texts = ("int depth", *texts)
                call = self.call(function._replace(is_recursive=False))
                call = call.replace("(", "(depth - 1, ", 1)
                body.append(f"if (depth > 0) {self.show(call)}")
            body += self.statements(0, 1) + [f"return {self.stored(result)};"]
        self.functions.append(function._replace(shown=self.shown))
        return [f"static {declared(result, name)}({', '.join(texts)}) {{", *indented(body), "}"]

    def main(self):
        self.is_pure, self.shown = False, 0
        body = self.pointer(0) + self.loop(1) + (self.invocation(0) or [])
        if self.small:
            body += self.branch(1) + self.statements(2, 2)
        while not self.small and self.shown < 200:
            body += self.statement(2)
        for place in self.globals + self.places[-2:]:
            scalars = [part for part in all_within(place) if isinstance(part.type, Integer)]
            chosen = self.random.sample(scalars, min(len(scalars), 2 if self.small else 6))
            body.append(" ".join(self.show(part.text) for part in chosen))
        return ["int main(void) {", *indented(body + ["return 0;"]), "}"]

    def attempt(self):
        self.count, self.rounds, self.is_pure = 0, 1, False
        self.records, self.functions, self.helpers = [], [], []
        self.places, self.pointers, self.jumps = [], [], []
        if not self.small:
            self.records.append(self.union(f"union {self.fresh('u')}"))
        for _ in range(1 if self.small else 3):
            self.records.append(self.struct(f"struct {self.fresh('s')}"))
        lines = [safe.definition(record) + ";" for record in self.records]
        types = [INT, self.integer(), Array(INT, 3), self.records[-1]]
        if not self.small:
            types += [*self.records[:-1], Array(Array(self.integer(), 3), 2)]
            types += [self.integer() for _ in range(4)]
        lines += [self.variable(type_, self.pick(["", "static "])) for type_ in types]
        self.globals = list(self.places)
        address = self.address(INT, self.places)
        lines.append(f"int *shared = {address};")
        self.add_pointer("shared", INT)
        for is_pure in [False] if self.small else [True, True, False, False, False]:
            lines += self.function(is_pure)
        lines += self.main()
        headers = [f"#include <{name}.h>" for name in (["stdlib"] if self.small else HEADERS)]
        start = [*headers, SHOWING, INPUTS if self.small else PRELUDE, *self.helpers]
        return "\n".join(start + lines) + "\n"

    def program(self):
        while True:
            text = self.attempt()
            if not self.small or (text.count("\n") <= 60 and text.count("_nondet_") > 2):
                return text


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Prints a seeded C program.")
    parser.add_argument("seed", type=int)
    parser.add_argument("--small", action="store_true")
    options = parser.parse_args()
    print(Generator(options.seed, options.small).program(), end="")
