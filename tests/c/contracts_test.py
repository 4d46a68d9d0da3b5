"""Seeded preconditions, evaluated here in exact arithmetic: a call is warned of just if it breaks one.
Usage: contracts_test.py DWINDLE [SEED COUNT]"""

import operator
import random
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "support"))
import reports

TYPES = {
    "unsigned char": (0, 255),
    "int": (-(2**31), 2**31 - 1),
    "unsigned": (0, 2**32 - 1),
    "long long": (-(2**63) + 1, 2**63 - 1),
    "unsigned long long": (0, 2**64 - 1),
}
RELATIONS = {"<": operator.lt, "<=": operator.le, "==": operator.eq}


def quotient(a, b):
    return 0 if b == 0 else abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def term(rng, values, depth):
    if not depth:
        name = rng.choice([*values, None])
        constant = rng.choice([0, 1, 3, 255, 2**31, 2**32 - 1])
        return (name, values[name]) if name else (f"{constant}{rng.choice(['', 'u'])}", constant)
    (x, a), (y, b) = term(rng, values, depth - 1), term(rng, values, 0)
    return rng.choice(
        [
            (f"({x} + {y})", a + b),
            (f"({x} - {y})", a - b),
            (f"({x} * 3)", a * 3),
            (f"({x} / {y})", quotient(a, b)),
            (f"({x} % {y})", a - b * quotient(a, b)),
            (f"({x} & 0xff0)", a & 0xFF0),
            (f"({x} << 4)", a << 4),
            (f"(-{x})", -a),
            (f"(~{x})", ~a),
            (f"(unsigned char){x}", a % 256),
            (f"({x} < {y} ? {x} : {y})", min(a, b)),
        ]
    )


def chain(rng, values):
    text, left = term(rng, values, rng.randrange(3))
    truth = True
    for sign in rng.choices([*RELATIONS], k=rng.randint(1, 2)):
        more, right = term(rng, values, rng.randrange(2))
        text, truth, left = f"{text} {sign} {more}", truth and RELATIONS[sign](left, right), right
    return text, truth


def predicate(rng, values):
    (x, a), (y, b), (z, c) = (chain(rng, values) for _ in range(3))
    text, value = term(rng, values, 2)
    exact = f"{text} == {value // 2**32} * 4294967296 + {value % 2**32}"
    return rng.choice(
        [
            (exact, True),
            (f"!({exact})", False),
            (f"{x} ==> {y} ==> {z}", not a or not b or c),
            (f"{x} && {y} || {z}", a and b or c),
            (f"{x} <==> {y} ^^ {z}", a == (b != c)),
        ]
    )


def main():
    seed, count = map(int, sys.argv[2:] or (1, 40))
    rng = random.Random(seed)
    lines, broken = [], set()
    for number in range(1, count + 1):
        types = dict(zip("ab", rng.choices([*TYPES], k=2)))
        values = {name: rng.choice([*TYPES[type], 0, 1, 7]) for name, type in types.items()}
        text, holds = predicate(rng, values)
        arguments = ", ".join(f"{v}{'ull' if v >= 0 else 'll'}" for v in values.values())
        lines.append(
            f"/*@ requires {text}; */ void f{number}({types['a']} a, {types['b']} b);"
            f" void g{number}(void) {{ f{number}({arguments}); }}"
        )
        broken |= set() if holds else {number}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.c").write_text("\n".join(lines) + "\nvoid h(int n) { while (n > 0) n--; }")
        (report,) = reports.prove(str(Path(sys.argv[1]).resolve()), "a.c", cwd=folder)
    found = {(each["line"], each["code"]) for each in report["diagnostics"]}
    wrong = found ^ {(number, "broken-contract") for number in broken}
    for number, code in sorted(wrong):
        print(f"{code}, {'broken' if number in broken else 'kept'}: {lines[number - 1]}")
    return 1 if wrong or not 0 < len(broken) < count else 0


if __name__ == "__main__":
    sys.exit(main())
