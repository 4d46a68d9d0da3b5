"""Random loop files. Those whose guards keep them in a small box have a known answer."""

import operator
import random
from itertools import product

from search import has_cycle

RELATIONS = {"<=": operator.le, "<": operator.lt, "=": operator.eq}
BOX = range(-2, 4)


class LoopFile:
    """A constraint is (coefficients of x, y, x' and y', relation, constant)."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.is_boxed = self.random.random() < 0.5
        self.paths = [self.path() for _ in range(self.random.randint(1, 3))]

    def path(self):
        def small():
            return self.random.choice([-2, -1, -1, 0, 0, 0, 1, 1, 2])

        def relation():
            return self.random.choice(["=", "=", "=", "=", "=", "<="])

        constraints = [
            ((small(), small(), 0, 0), self.random.choice(["<=", "<"]), small()),
            (
                (self.random.choice([-1, small()]), small(), self.random.choice([1, 1, 2]), 0),
                relation(),
                small(),
            ),
            ((small(), self.random.choice([-1, small()]), 0, 1), relation(), small()),
        ]
        if self.is_boxed:
            constraints += [
                ((1, 0, 0, 0), "<=", BOX[-1]),
                ((-1, 0, 0, 0), "<=", -BOX[0]),
                ((0, 1, 0, 0), "<=", BOX[-1]),
                ((0, -1, 0, 0), "<=", -BOX[0]),
            ]
        return constraints

    def terminates(self):
        if not self.is_boxed:
            return None
        states = set(product(BOX, BOX))

        def allows(path, values):
            return all(
                RELATIONS[relation](sum(map(operator.mul, row, values)), constant)
                for row, relation, constant in path
            )

        return not has_cycle(
            states,
            {
                a: [b for b in states if any(allows(path, a + b) for path in self.paths)]
                for a in states
            },
        )

    def text(self, is_disguised):
        """The disguise has other names, everything in reverse order, and a dead path."""
        names = ["later", "early"] if is_disguised else ["x", "y"]
        order = -1 if is_disguised else 1
        dead = [[((2, -2, 0, 0), "=", 1), ((1, 0, -1, 0), "=", 0), ((0, 1, 0, -1), "=", 0)]]
        lines = ["!vars", " ".join(names[::order])]
        for path in (self.paths + dead * is_disguised)[::order]:
            lines.append("!path")
            for row, relation, constant in path[::order]:
                terms = zip(row, names + [name + "'" for name in names])
                total = " ".join(f"{'-' if k < 0 else '+'} {abs(k)}*{v}" for k, v in terms if k)
                lines.append(f"0 {total} {relation} {constant}")
        return "\n".join(lines) + "\n"
