"""Holds memory cells to the compiler. Usage: stores_test.py DWINDLE COMPILER [PROGRAMS [SEED]]

Each seeded program copies pointers, stores through them and calls recursive helpers. Compiled, it
prints what some places then hold. A loop that goes on while such a place holds that value hangs, so
the abstraction must not prove it. Some loops that wait for the value must be proved, lest a
prover that forgets everything pass.
"""

import random
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "support"))
import reports

START = """#include <stdio.h>
#include <stdlib.h>
struct box { int v; };
unsigned ticks;
int __VERIFIER_nondet_int(void);
static int *boxed(int v) { int *m = malloc(sizeof *m); if (!m) abort(); *m = v; return m; }
static void put(int *u, int *w, int n) { if (n > 0) put(u, w, n - 1); else *u = 7; }
static void swap(int *u, int *w, int n) { if (n > 0) swap(w, u, n - 1); else *u = *w + 1; }
static void fresh(int *u, int *w, int n) { if (n > 0) fresh(boxed(*u), w, n - 1); else *u = 5; }
static int peek(int *u, int n) { if (n <= 0) return *u; --*u; return peek(u, n - 1); }
static void deep(int **g, int n) { if (n > 0) deep(g, n - 1); else **g = 4; }
int main(void) {
int x = 1, i = 0, j = 1, *a = calloc(40, sizeof *a), **h = malloc(sizeof *h);
struct box t = {2}, *s = calloc(1, sizeof *s);
if (!a || !s || !h) abort();
int *p = &x, *q = a, *r = &a[1];
*h = q;
"""
POINTERS = ["p", "q", "r"]
INDICES = ["i", "j", "i + 1", "j + 1", "1", "2"]


def place(rng):
    pointed, element = f"*{rng.choice(POINTERS)}", f"a[{rng.choice(INDICES)}]"
    return rng.choice([pointed, pointed, pointed, element, element, "x", "**h", "s->v", "t.v"])


def pointer(rng):
    return rng.choice([*POINTERS, f"&a[{rng.choice(INDICES)}]", "&x", "*h", "&s->v", "&t.v"])


def simple_statement(rng):
    variable = rng.choice(POINTERS)
    helper = rng.choice(["put", "swap", "fresh"])
    return rng.choice(
        [
            f"{place(rng)} = {rng.randrange(9)};",
            f"{place(rng)} = {place(rng)} + 1;",
            f"{place(rng)} += 1;",
            f"{variable} = {pointer(rng)};",
            f"{variable} = {pointer(rng)};",
            f"{variable} = boxed({place(rng)});",
            f"*h = {pointer(rng)};",
            f"{helper}({pointer(rng)}, {pointer(rng)}, {rng.randrange(4)});",
            f"{{ int y = peek({pointer(rng)}, 2); {place(rng)} = y; }}",
            rng.choice(["i = j;", "j = i;", "i = (i + 1) % 4;", "if (i < 5) i++;"]),
            rng.choice(["deep(h, 2);", "s = &t;", f"*(char *){variable} = 3;"]),
        ]
    )


def statement(rng):
    first, second = simple_statement(rng), simple_statement(rng)
    compound = [
        f"for (int k = 0; k < 2; k++) {{ {first} {second} }}",
        f"if ({place(rng)} > 2) {{ {first} }} else {{ {second} }}",
        f"for (int k = 0; k < {rng.randrange(1, 6)}; k++) a[k] = {rng.randrange(-2, 4)};",
    ]
    return rng.choice(compound) if rng.random() < 0.2 else first


def values_after(compiler, folder, text, places):
    prints = "".join(f'printf("%d ", {each});' for each in places)
    (folder / "run.c").write_text(f"{text}{prints}}}")
    subprocess.run([compiler, "-w", "run.c", "-o", "run"], cwd=folder, check=True)
    return subprocess.check_output([folder / "run"], text=True).split()


def proves_wait(dwindle, compiler, folder, seed):
    """Whether the loop that waits for a value is proved. Exits if one that hangs is."""
    rng = random.Random(seed)
    text = START + "".join(f"{statement(rng)}\n" for _ in range(rng.randrange(3, 8)))
    places = [place(rng) for _ in range(3)]
    first_line = text.count("\n") + 1
    values = values_after(compiler, folder, text, places)
    for each, test, value in zip(places, ["!=", "==", "=="], values):
        text += f"if (__VERIFIER_nondet_int()) while ({each} {test} {value}) ticks++;\n"
    (folder / "loops.c").write_text(text + "}")
    options = ["--goal", "loops", "--jobs", "1", "--timeout", "0", "--signed", "unbounded"]
    options += ["--without", "execution,search,explanations,conditions"]
    options += ["--assume", "valid-accesses,pure-externs"] * (seed % 2)
    (report,) = reports.run(dwindle, *options, str(folder / "loops.c"))
    proved = set()
    for result in report["results"]:
        if reports.FAULT.search(result.get("reason", "")):
            sys.exit(f"seed {seed}: {result['reason']}")
        if result.get("apparent", result)["verdict"] == "proved":
            proved.add(result["line"] - first_line)
    if proved & {1, 2}:
        sys.exit(f"seed {seed}: a loop that hangs is proved in\n{text}}}")
    return 0 in proved


def main(dwindle, compiler, count="10", seed="0"):
    seeds = range(int(seed), int(seed) + int(count))
    with tempfile.TemporaryDirectory() as folder:
        waits = sum(proves_wait(dwindle, compiler, Path(folder), each) for each in seeds)
    print(f"{waits} of {count} waits are proved, and no loop that hangs")
    return 0 if 3 * waits >= len(seeds) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
