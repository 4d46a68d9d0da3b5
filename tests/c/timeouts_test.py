"""Holds the verdicts on seeded timeouts to a search of all the states of a clock of 5 bits.

Usage: timeouts_test.py DWINDLE SEED COUNT
"""

import random
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "support"))
import reports

DIAL = 32
STEPS = range(DIAL // 16 + 1)
# Each means the same in C and in Python. `t` has just been read, and `s` earlier.
TESTS = [
    "((t - s) & 31) < {}",
    "((s - t) & 31) < {}",
    "((t - s) & 31) <= {}",
    "((t - s) & 31) > {}",
    "((t - s) & 31) != {}",
    "((t - s + {}) & 31) < 16",
    "t - s < {}",
    "t < {}",
]
# What follows the test: in C, and the new `s` after a further read, if it makes one.
BODIES = [
    (";", None),
    (";", None),
    (";", None),
    ("NOW();", lambda s, t: s),
    ("s = NOW();", lambda s, t: t),
]


def hangs(test, update, sign):
    """Whether some state has a way round the loop for ever on which the clock keeps advancing."""
    holds = eval(f"lambda s, t: {test}")
    rounds = {(s, t): [] for s in range(DIAL) for t in range(DIAL)}
    for (s, t), successors in rounds.items():
        for step in STEPS:
            read = (t + sign * step) % DIAL
            for more in (STEPS if update else [0]) if holds(s, read) else []:
                last = (read + sign * more) % DIAL
                if step or more or (update and update(s, last) != s):
                    successors.append((update(s, last) if update else s, last))
    # A round in which it stands still and `s` stays changes nothing, and `s` cannot keep changing.
    live = set(rounds)
    while dead := {state for state in live if live.isdisjoint(rounds[state])}:
        live -= dead
    return any((t, t) in live for t in range(DIAL))


def main():
    dwindle, seed, count = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
    chance = random.Random(seed)
    lines = ["//@ clock 5;", "unsigned char up(void);", "//@ clock down 5;", "int down(void);"]
    expected = {}
    for number in range(count):
        test = chance.choice(TESTS).format(chance.choice([1, 2, 3, 9, 16, 27, 28, 29, 30, 31]))
        body, update = chance.choice(BODIES)
        name, sign = chance.choice([("up", 1), ("down", -1)])
        loop = f"unsigned char t, s = NOW(); while (t = NOW(), {test}) {body}".replace("NOW", name)
        lines.append(f"void timeout_{number}(void) {{ {loop} }}")
        expected[len(lines)] = "refuted" if hangs(test, update, sign) else "proved"
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "timeouts.c").write_text("\n".join(lines) + "\n")
        flags = ["--jobs", "1", "--timeout", "0", "timeouts.c"]
        (report,) = reports.prove(str(Path(dwindle).resolve()), *flags, cwd=folder)
    found = {result["line"]: result["verdict"] for result in report["results"]}
    misses = [line for line in expected if found[line] != expected[line]]
    for line in misses:
        print(f"{lines[line - 1]}\n    is {found[line]}, and should be {expected[line]}")
    is_wrong = any(found[line] != "unknown" for line in misses)
    return is_wrong or len(misses) > count // 8 or len(set(expected.values())) < 2


if __name__ == "__main__":
    sys.exit(main())
