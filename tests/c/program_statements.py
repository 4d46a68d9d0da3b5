"""Statements for whole_programs.py."""

import re

import safe_values as safe
from idioms import IDIOMS, SMALL_IDIOMS, WORDS
from program_effects import Effects
from program_places import Place, Pointer, all_within, can_point_to
from safe_values import BYTE, INT, LONG
from safe_values import Array, declared

MOST_SHOWN_BY_A_CALL = 30


def indented(lines):
    return ["    " + line for line in lines]


class Statements(Effects):
    """Each kind of statement gives lines, or None if it does not apply here."""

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
