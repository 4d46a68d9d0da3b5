"""Prints what `dwindle check` takes on large inputs, and on ones ten times as large.

Usage: reading.py DWINDLE
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

SYSTEM = (Path(__file__).resolve().parent.parent / "fuzz/seeds/everything.smt2").read_text()
MAIN = "int x;\nint main(void) { return 0; }\n"


def repeat(pattern, count):
    return "".join(pattern.replace("N", str(number)) for number in range(count))


def paths(count):
    return "!vars\nx y\n" + repeat("!path\nx >= N\ny >= 0\nx' = x - 1\ny' = y + N\n", count)


def variables(count):
    return f"!vars\n{repeat('xN ', count)}\n!path\n" + repeat("xN' = xN - 1\n", count)


def transitions(count):
    step = "(cfg_trans2 pc start pc1 start (and (> x N) (= xP (- x 1)) (= yP y)))\n"
    return SYSTEM.replace("(or\n", "(or\n" + repeat(step, count), 1)


def functions(count):
    return repeat("int fN(int x) {\n  while (x > N)\n    x--;\n  return x;\n}\n", count)


def loops(count):
    return "void f(int x) {\n" + repeat("  while (x > N)\n    x--;\n", count) + "}\n"


def properties(count):
    return repeat("//@ ltl invariant pN: [](AP(x > N) ==> <>AP(x == 0));\n", count) + MAIN


def faults(count):
    return MAIN + repeat("int fN(void) { return missingN; }\n", count)


INPUTS = [
    ("paths of a loop", ".mlc", paths, 1000),
    ("variables of a loop", ".mlc", variables, 1000),
    ("transitions of a system", ".smt2", transitions, 5000),
    ("C functions with a loop", ".c", functions, 1000),
    ("loops in one C function", ".c", loops, 200),
    ("C functions with an error", ".c", faults, 500),
    ("properties", ".c", properties, 100),
]


def measure(program, path, text):
    path.write_text(text)
    child = subprocess.Popen([program, "check", "--timeout=0", path], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    assert os.waitstatus_to_exitcode(status) == (2 if "missing" in text else 0), path
    return f"{1000 * (usage.ru_utime + usage.ru_stime):,.0f} ms, {usage.ru_maxrss >> 10} MB"


def main(program):
    print("| Input | n | At n | At 10 n |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for title, ending, make, count in INPUTS:
            costs = [
                measure(program, Path(folder, "input" + ending), make(size))
                for size in (count, 10 * count)
            ]
            print(f"| {title} | {count:,} | {' | '.join(costs)} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
