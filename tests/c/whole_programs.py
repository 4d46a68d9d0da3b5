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

import safe_values as safe
from program_places import Function, Place, all_within
from program_statements import Statements, indented
from safe_values import INT
from safe_values import Array, Integer, declared

SHOWING = """\
void __VERIFIER_ltl_step(void);
long long out;
#define SHOW(e) do { out = (e); __VERIFIER_ltl_step(); } while (0)"""
HEADERS = ["stdarg", "stdatomic", "stddef", "stdint", "stdio", "stdlib", "string"]
PRELUDE = """\
enum colour { RED, GREEN = 5, BLUE };
static unsigned digest(const char *text) { return *text ? digest(text + 1) * 33 + *text : 0; }"""
INPUTS = "int __VERIFIER_nondet_int(void); unsigned char __VERIFIER_nondet_uchar(void);"


class Generator(Statements):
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
