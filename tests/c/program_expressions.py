"""Expressions without effects, and initialisers, for whole_programs.py."""

import re

import safe_values as safe
from program_places import Place, all_within, can_point_to, parts_of, scalar_count
from program_types import Types
from safe_values import INT, LONG, UNSIGNED, UNSIGNED_LONG
from safe_values import Array, Integer, Value, declared, number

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


class Expressions(Types):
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
