"""Seeded loops whose answers are known by construction, and small random ones.

    families.py FAMILY SIZE PATHS [MIXES]    prints one loop
"""
import random
import sys
from dataclasses import dataclass, field
from typing import Callable, Optional

Form = dict[int, int]


@dataclass
class Row:
    """before . x + after . x' RELATION bound"""

    before: Form
    relation: str
    bound: int
    after: Form = field(default_factory=dict)


@dataclass
class Loop:
    size: int
    paths: list[list[Row]]
    algorithm: str = "auto"  # the class that suits it
    components: Optional[int] = None  # the least number over Z; None if the loop does not end

    def text(self) -> str:
        names = [f"v{i}" for i in range(self.size)]
        lines = ["!vars", " ".join(names), "!pvars", " ".join(name + "'" for name in names)]
        for path in self.paths:
            lines.append("!path")
            for row in path:
                terms = [
                    f"{a:+}*v{i}{prime}"
                    for form, prime in ((row.after, "'"), (row.before, ""))
                    for i, a in sorted(form.items())
                    if a
                ]
                lines.append(f"{' '.join(terms).lstrip('+') or 0} {row.relation} {row.bound}")
        return "\n".join(lines) + "\n"

    def mix(self, count: int, rng: random.Random) -> None:
        """Shears the coordinates. That maps the integer points onto themselves, so answers stay."""
        forms = [form for path in self.paths for row in path for form in (row.before, row.after)]
        for _ in range(count):
            source, target = rng.sample(range(self.size), 2)
            sign = rng.choice((1, -1))
            for form in forms:
                form[target] = form.get(target, 0) + sign * form.get(source, 0)


def at_least(variable: int, bound: int) -> Row:
    return Row({variable: 1}, ">=", bound)


def adds(variable: int, amount: int) -> Row:
    return Row({variable: -1}, "=", amount, {variable: 1})


def planted(size: int, path_count: int, rng: random.Random) -> Loop:
    """One dense linear function, among up to size / 2 other dense guards on each path."""

    def vector(limit: int) -> Form:
        return {i: rng.randint(-limit, limit) for i in range(size)}

    def dot(a: Form, b: Form) -> int:
        return sum(a[i] * b[i] for i in a)

    function = vector(3) | {0: 1}
    paths = []
    for _ in range(path_count):
        inside, shift = vector(5), vector(3)
        shift[0] -= dot(function, shift) + rng.randint(1, 3)
        normals = [dict(function)] + [vector(3) for _ in range(rng.randint(0, size // 2))]
        paths.append(
            [Row(normal, ">=", dot(normal, inside) - rng.randint(0, 3)) for normal in normals]
            + [adds(i, amount) for i, amount in shift.items()]
        )
    return Loop(size, paths, "linear", 1)


def hidden(size: int, path_count: int, rng: random.Random) -> Loop:
    """The same, but the function is no guard: it is the sum of a path's guards."""
    loop = planted(size, path_count, rng)
    for path in loop.paths:
        first = path[0]
        for other in path[1:-size]:
            first.before = {i: a - other.before[i] for i, a in first.before.items()}
            first.bound -= other.bound + 3
    return loop


def odometer(size: int, path_count: int, _: random.Random) -> Loop:
    """Each path lowers one digit and sets all later ones at will."""
    paths = []
    for k in range(max(size, path_count)):
        lap, digit = divmod(k, size)
        paths.append(
            [at_least(i, 0) for i in range(size)]
            + [adds(i, 0 if i < digit else -1 - lap) for i in range(digit + 1)]
        )
    return Loop(size, paths, "lex", size)


def chain(size: int, path_count: int, rng: random.Random) -> Loop:
    """Each variable moves by the next one, and the last one falls."""
    paths = [
        [at_least(0, 0), adds(size - 1, -1 - k)]
        + [Row({i: -1, i + 1: -1}, "=", -rng.randint(0, 2), {i: 1}) for i in range(size - 1)]
        for k in range(path_count)
    ]
    return Loop(size, paths, "nested", size)


def race(size: int, path_count: int, _: random.Random) -> Loop:
    """A tripling variable overtakes a doubling one. Two variables need `size` phases."""
    paths = [
        [
            at_least(1, k + 1),
            Row({0: 1, 1: -1}, ">=", 0),
            Row({0: -1, 1: 2 ** (size - 1)}, ">=", 0),
            Row({0: -2}, "=", 0, {0: 1}),
            Row({1: -3}, "=", 0, {1: 1}),
        ]
        for k in range(path_count)
    ]
    return Loop(2, paths, "nested", size)


def relay(size: int, _paths: int, _: random.Random) -> Loop:
    """One path for each phase; no nested function exists."""
    paths = [
        [Row({i: 1}, ">=" if i == phase else "<=", 0) for i in range(phase + 1)]
        + [adds(i, -1) for i in range(phase + 1)]
        for phase in range(size)
    ]
    return Loop(size, paths, "multiphase", size)


def odd_cycle(size: int, _paths: int, _: random.Random) -> Loop:
    """An octagon, for an odd size, whose fixed point at one half only the integer hull cuts off."""
    path = [Row({i: 1, (i + 1) % size: 1}, "<=", 1) for i in range(size)]
    return Loop(size, [path + [Row({i: 1}, "=", 1, {i: 1}) for i in range(size)]], "linear", 1)


def ring(size: int, path_count: int, _: random.Random) -> Loop:
    """The paths take turns for ever, and every counter gains 1 in a lap."""
    paths = [
        [Row({0: 1}, "=", turn), Row({}, "=", (turn + 1) % path_count, {0: 1})]
        + [
            row
            for i in range(1, size)
            for row in (at_least(i, 0), adds(i, path_count if i % path_count == turn else -1))
        ]
        for turn in range(path_count)
    ]
    return Loop(size, paths)


FAMILIES: dict[str, Callable[[int, int, random.Random], Loop]] = {
    "planted": planted,
    "hidden": hidden,
    "odometer": odometer,
    "chain": chain,
    "race": race,
    "relay": relay,
    "odd-cycle": odd_cycle,
    "ring": ring,
}


def member(family: str, size: int, path_count: int, mixes: int = 0) -> Loop:
    rng = random.Random(1)
    loop = FAMILIES[family](size, path_count, rng)
    loop.mix(mixes, rng)
    return loop


def small_loop(seed: int) -> Loop:
    """Up to three variables and paths, with a tendency to count down. Its answer is not known."""
    rng = random.Random(seed)
    size = rng.randint(2, 3)
    paths = []
    for _ in range(rng.choice((1, 1, 2, 2, 3))):
        path = [
            at_least(i, rng.randint(-2, 2))
            for i in range(size)
            if rng.random() < (0.5 if i else 0.9)
        ]
        if rng.random() < 0.4:
            path.append(Row({i: rng.randint(-3, 3) for i in range(size)}, ">=", rng.randint(-3, 3)))
        for i in range(size):
            pull = {j: rng.choice((0, 0, 0, -1, -1, 1, 2)) for j in range(i + 1, size)}
            factor = rng.choice((1, 1, 1, 1, 2))
            own = rng.choice((-factor,) * 6 + (-1, 1))
            path.append(
                Row({i: own, **pull}, rng.choice(("=", "=", "<=")), rng.randint(-3, 1), {i: factor})
            )
        paths.append(path)
    return Loop(size, paths)


if __name__ == "__main__":
    if len(sys.argv) not in (4, 5) or sys.argv[1] not in FAMILIES:
        sys.exit(f"{__doc__}\nFamilies: {', '.join(FAMILIES)}")
    print(member(sys.argv[1], *map(int, sys.argv[2:])).text(), end="")
