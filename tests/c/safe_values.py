"""C types and integer expressions for whole_programs.py, on a target with 64-bit `long`.

Each expression carries an interval around its values. An operator whose intervals allow undefined
behaviour gets smaller operands, so programs use the plain operators and need no run-time guards.
"""

import operator
from typing import NamedTuple


class Integer(NamedTuple):
    name: str
    low: int
    high: int
    width: int = 0  # of a bit-field

    def promoted(self):
        if INT.low <= self.low and self.high <= INT.high:
            return INT
        if 0 <= self.low and self.high <= UNSIGNED.high:
            return UNSIGNED
        return LONG if self.low < 0 else UNSIGNED_LONG

    def is_odd_field(self):
        """Compilers disagree on the type in which they compute with such a bit-field."""
        return self.width > 0 and "long" in self.name


class Array(NamedTuple):
    element: object
    count: int


class Record(NamedTuple):
    name: str  # "struct" or "union" alone if it is anonymous
    members: tuple  # pairs of a name, empty for an anonymous record, and a type

    def is_union(self):
        return self.name.startswith("union")

    def named_members(self):
        """Triples: also whether an anonymous union, or this one, holds the member."""
        for name, member in self.members:
            inner = [(name, member, False)] if name else member.named_members()
            yield from ((n, m, overlaps or self.is_union()) for n, m, overlaps in inner)


def signed(name, bits, width=0):
    return Integer(name, -(2 ** (bits - 1)), 2 ** (bits - 1) - 1, width)


def unsigned(name, bits, width=0):
    return Integer(name, 0, 2**bits - 1, width)


BOOL, BYTE, SHORT = unsigned("_Bool", 1), unsigned("unsigned char", 8), signed("short", 16)
INT, UNSIGNED = signed("int", 32), unsigned("unsigned", 32)
LONG, UNSIGNED_LONG = signed("long", 64), unsigned("unsigned long", 64)
INTEGERS = [
    BOOL,
    BYTE,
    SHORT,
    INT,
    UNSIGNED,
    LONG,
    UNSIGNED_LONG,
    Integer("char", -128, 255),
    signed("signed char", 8),
    unsigned("unsigned short", 16),
    signed("long long", 64),
    unsigned("unsigned long long", 64),
    unsigned("enum colour", 32),
]
ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul}
RELATIONS = ["<", "<=", ">", ">=", "==", "!="]


def declared(type_, name):
    if isinstance(type_, Array):
        return declared(
            type_.element,
            f"({name})[{type_.count}]" if name.startswith("*") else f"{name}[{type_.count}]",
        )
    if isinstance(type_, Integer) and type_.width:
        return f"{type_.name} {name} : {type_.width}"
    if isinstance(type_, Record) and " " not in type_.name:
        return definition(type_)
    return f"{type_.name} {name}".strip()


def definition(record):
    members = " ".join(f"{declared(member, name)};" for name, member in record.members)
    return f"{record.name} {{ {members} }}"


class Value(NamedTuple):
    text: str
    type: Integer  # after the promotions
    low: int
    high: int

    def __format__(self, _):
        return self.text

    def magnitude(self):
        return max(-self.low, self.high)

    def fits(self, type_):
        return type_.low <= self.low and self.high <= type_.high


def of_type(text, type_):
    return Value(text, type_.promoted(), type_.low, type_.high)


def within(text, type_, low, high):
    """The result of a conversion to `type_`, or of its modular arithmetic."""
    value = Value(text, type_.promoted(), low, high)
    return value if value.fits(type_) else of_type(text, type_)


def number(n):
    return Value(str(n) if n >= 0 else f"({n})", INT, n, n)


def truth(text):
    return Value(f"({text})", INT, 0, 1)


def cast(type_, a):
    text = f"(({type_.name}){a})"
    return of_type(text, type_) if type_.name == "char" else within(text, type_, a.low, a.high)


def common(a, b):
    return max(a.type, b.type, key=[INT, UNSIGNED, LONG, UNSIGNED_LONG].index)


def at_most(a, limit):
    """A value whose magnitude is at most `limit`, which is below the largest `int`."""
    if a.magnitude() <= limit:
        return a
    return Value(f"({a} % {limit + 1})", a.type, -limit if a.low < 0 else 0, limit)


def below(a, count):
    """A value from 0 to `count - 1`."""
    if 0 <= a.low and a.high < count:
        return a
    if count & (count - 1) == 0:
        return Value(f"({a} & {count - 1})", a.type, 0, count - 1)
    return at_most(cast(UNSIGNED, a) if a.low < 0 else a, count - 1)


def extremes(symbol, a, b):
    corners = [ARITHMETIC[symbol](x, y) for x in (a.low, a.high) for y in (b.low, b.high)]
    return min(corners), max(corners)


def is_defined(symbol, a, b):
    """Whether `a symbol b` is, for all their values."""
    type_ = common(a, b)
    if symbol in ARITHMETIC:
        return type_.low == 0 or Value("", type_, *extremes(symbol, a, b)).fits(type_)
    if symbol in ("/", "%"):
        return b.low > 0 or b.high < -1 or (b.high < 0 and a.low > type_.low)
    if symbol in ("<<", ">>"):
        if b.low < 0 or b.high >= (a.type.high - a.type.low).bit_length():
            return False
        return symbol == ">>" or a.type.low == 0 or (a.low >= 0 and a.high << b.high <= a.type.high)
    return True


def right_operand(symbol, a, b):
    """One like `b` that is a valid divisor, or a valid distance to shift `a` by."""
    if is_defined(symbol, a, b):
        return b
    if symbol in ("<<", ">>"):
        return below(b, 8 if symbol == "<<" and a.type.low else 32 if a.type.high < 2**32 else 64)
    if symbol in ("/", "%"):
        # Both signs occur, but never 0 or -1.
        b = at_most(b, 6)
        return binary("-" if b.type.low and len(b.text) % 3 == 0 else "+", b, number(8))
    return b


def binary(symbol, a, b):
    b = right_operand(symbol, a, b)
    if not is_defined(symbol, a, b):
        limit = 30000 if common(a, b) == INT else 2000000000
        a, b = (below(a, 65536), b) if symbol == "<<" else (at_most(a, limit), at_most(b, limit))
    assert is_defined(symbol, a, b)
    text, type_ = f"({a} {symbol} {b})", common(a, b)
    if symbol == "<<":
        return within(text, a.type, 0, a.high << b.high)
    if symbol == ">>":
        return within(text, a.type, min(a.low, 0), max(a.high, 0))
    if symbol in ARITHMETIC:
        return within(text, type_, *extremes(symbol, a, b))
    if symbol == "&" and b.low >= 0:
        return within(text, type_, 0, b.high)
    if not (a.fits(type_) and b.fits(type_)):
        return of_type(text, type_)
    is_natural = a.low >= 0 and b.low >= 0
    if symbol in ("/", "%"):
        most = a.magnitude() if symbol == "/" else b.magnitude() - 1
    else:
        most = 2 ** max(a.magnitude(), b.magnitude()).bit_length()
    return within(text, type_, 0 if is_natural else -most, most)


def unary(symbol, a):
    if symbol == "!":
        return truth(f"!{a}")
    if symbol == "-" and a.low == a.type.low < 0:
        a = at_most(a, 1000000)
    low, high = {"+": (a.low, a.high), "-": (-a.high, -a.low), "~": (~a.high, ~a.low)}[symbol]
    return within(f"({symbol}{a})", a.type, low, high)


def either(text, a, b):
    """For a conditional expression with these results."""
    return within(text, common(a, b), min(a.low, b.low), max(a.high, b.high))
