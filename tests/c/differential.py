"""Holds the interpreter to compilers, and the abstractions to the interpreter.

Usage: differential.py values INTERPRET COMPILER FIRST_SEED COUNT
       differential.py systems REPLAY FIRST_SEED COUNT
"""

import itertools
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
import generate
import whole_programs

SKIPPED = 77
HARNESS = """\
int printf(const char *, ...);
extern long long out;
void __VERIFIER_ltl_step(void) { printf("%lld\\n", out); }
"""


def wrapping_program(seed, is_exact):
    generator = generate.Generator(seed, is_exact, True)
    text = generator.program()
    for name, (kind, value) in generator.inputs.items():
        text += f"\n{kind} {name} = {value % 2**64}ULL;"
    return f"wrapping seed {seed}", text + "\n", "wrap"


def run(folder, *command):
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


def first_difference(wanted, found):
    pairs = itertools.zip_longest(wanted.splitlines(), found.splitlines())
    return next(f"value {i} is {b}, not {a}" for i, (a, b) in enumerate(pairs, 1) if a != b)


def compare_values(folder, interpret, compiler, seeds):
    if not shutil.which(compiler):
        print(f"{compiler} is missing")
        return 1 if os.environ.get("CI") else SKIPPED
    files = sorted((Path(__file__).parent / "exact").glob("*.c"))
    cases = [(path.name, path.read_text(), "unbounded") for path in files]
    for seed in seeds:
        cases.append((f"seed {seed}", whole_programs.Generator(seed).program(), "unbounded"))
        cases.append(wrapping_program(seed, seed % 2 == 0))
    (folder / "harness.c").write_text(HARNESS)
    failures = values = 0
    for name, text, signed in cases:
        (folder / "program.c").write_text(text)
        flags = ["-w", "-std=gnu11", "-Wno-implicit-int", "-fwrapv", "-fno-strict-aliasing"]
        subprocess.run([compiler, *flags, "program.c", "harness.c", "-lm"], cwd=folder, check=True)
        compiled = run(folder, "./a.out")
        done = run(folder, interpret, signed, "program.c")
        values += len(compiled.stdout.splitlines())
        if compiled.returncode < 0 or done.returncode or done.stdout != compiled.stdout:
            failures += 1
            is_same = done.stdout == compiled.stdout
            detail = "it failed" if is_same else first_difference(compiled.stdout, done.stdout)
            print(f"{name}: {detail} {done.stderr}")
    print(f"{len(cases)} programs, {values} values, {failures} programs differ")
    return 1 if failures or values < 10 * len(cases) else 0


def replay_systems(folder, replay, seeds):
    agreeing = given_up = failures = 0
    for seed in seeds:
        small = whole_programs.Generator(seed, small=True).program()
        cases = [(f"seed {seed}", small, "unbounded")]
        if seed % 3 == 0:
            cases.append(wrapping_program(seed, seed % 2 == 0))
        cases += [(f"{name}, machine", text, "machine") for name, text, _ in cases]
        for name, text, signed in cases:
            (folder / "program.c").write_text(text)
            done = run(folder, replay, signed, "program.c", str(seed))
            if done.returncode:
                failures += 1
                print(f"{name}: {done.stdout}{done.stderr}")
            else:
                counts = [int(count) for count in done.stdout.split()]
                agreeing += counts[0]
                given_up += counts[1]
    print(f"{agreeing} replays agree, {given_up} were given up, {failures} programs differ")
    return 1 if failures or agreeing < 10 * len(seeds) or given_up * 10 > agreeing else 0


def main():
    mode, *programs, first, count = sys.argv[1:]
    seeds = range(int(first), int(first) + int(count))
    with tempfile.TemporaryDirectory() as folder:
        compare = compare_values if mode == "values" else replay_systems
        return compare(Path(folder), os.path.abspath(programs[0]), *programs[1:], seeds)


if __name__ == "__main__":
    sys.exit(main())
