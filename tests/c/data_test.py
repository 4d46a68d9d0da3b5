"""Holds the proofs about lists, rings, trees and strings to the runs of generated programs.

Usage: data_test.py ghosts REPLAY FIRST_SEED COUNT
       data_test.py hangs DWINDLE COMPILER FIRST_SEED COUNT

`ghosts` replays the interpreter's runs in the Systems, with each ghost at its true value. `hangs`
compiles the programs, runs them on many inputs, and fails on a tick for a loop that one never leaves.
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).resolve().parents[1] / "support"))
import reports
from data_programs import Program

# Each run is a process, which prints the line of a loop that has gone round too often. What a freed
# node holds is not known, so it leads to itself; but `finite-data` covers the nodes of a caller.
HARNESS = """\
int printf(const char *, ...), fflush(void *), fork(void), wait(int *);
void _exit(int);
static unsigned inputs;
int __VERIFIER_nondet_int(void) {
    inputs = inputs * 1103515245 + 12345;
    return (int)(inputs >> 16) % 4 - (int)(FIRST % 3);
}
void free(void *block) {
    struct node *node = block;
    if (BUILDS && node)
        node->next = node->child = node;
}
int goes_round(int *rounds, int line) {
    if (++*rounds > 20000) {
        printf("%d\\n", line);
        fflush(0);
        _exit(0);
    }
    return 0;
}
int main(void) {
    for (FIRST = 0; FIRST < 24; FIRST++) {
        inputs = FIRST;
        if (!fork())
            _exit(call());
        wait(0);
    }
}
"""


def replay_ghosts(folder, replay, seeds):
    agreeing = given_up = compared = failures = 0
    for seed in seeds:
        program = Program(seed)
        (folder / "program.c").write_text(program.text + program.caller("main"))
        rules = "machine" if seed % 4 else "unbounded"
        aliasing = "strict" if program.has_strict_aliasing else "loose"
        command = [replay, rules, folder / "program.c", str(seed), aliasing, "subject"]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode:
            failures += 1
            print(f"seed {seed}: {done.stdout}{done.stderr}")
        else:
            counts = [int(count) for count in done.stdout.split()]
            agreeing += counts[0]
            given_up += counts[1]
            compared += counts[3]
    print(f"{agreeing} replays agree on {compared} values of ghosts, {given_up} were given up")
    print(f"{failures} programs differ")
    return 1 if failures or compared < 20 * len(seeds) or given_up * 10 > agreeing else 0


def counting_rounds(line, number):
    if not re.search(r"\b(for|while|do)\b.*\{$", line):
        return line
    return f"int rounds{number} = 0; {line} goes_round(&rounds{number}, {number});"


def hanging_lines(folder, compiler, program):
    """Only those of `subject`, since its callees may be given a cycle."""
    lines = program.text.splitlines()
    first = next(i for i, line in enumerate(lines, 1) if "subject(" in line)
    text = "\n".join(counting_rounds(line, i) for i, line in enumerate(lines, 1))
    preamble = f"#define BUILDS {int(program.builds)}\nstatic unsigned FIRST;\n"
    preamble += "int goes_round(int *, int);\n"
    (folder / "run.c").write_text(preamble + text + "\n" + program.caller("call") + HARNESS)
    flags = ["-w", "-fno-builtin", "-Dfree=spoil"]
    subprocess.run([compiler, *flags, "run.c"], cwd=folder, check=True)
    done = subprocess.run("./a.out", cwd=folder, capture_output=True, text=True, check=True)
    return {int(line) for line in done.stdout.split() if int(line) > first}


def compare_hangs(folder, dwindle, compiler, seeds):
    hangs = ticks = failures = 0
    for seed in seeds:
        program = Program(seed)
        hanging = hanging_lines(folder, compiler, program)
        hangs += len(hanging)
        if not hanging and seed % 8:
            continue
        (folder / "program.c").write_text(program.text)
        options = ["--no-assume", "finite-data"] if program.builds else []
        command = f"clang -f{'' if program.has_strict_aliasing else 'no-'}strict-aliasing program.c"
        entry = {"directory": str(folder), "file": "program.c", "command": command}
        (folder / "compile_commands.json").write_text(json.dumps([entry]))
        options += ["--without", "search", "--jobs", "1", "--timeout", "1", folder / "program.c"]
        for result in reports.prove(dwindle, *options, allows_time_limit=True)[0]["results"]:
            ticks += result["verdict"] == "proved"
            if result["verdict"] == "proved" and result["line"] in hanging:
                failures += 1
                print(f"seed {seed}: line {result['line']} is proved, and hangs")
    print(f"{hangs} loops hang, {ticks} are proved, {failures} are both")
    return 1 if failures or hangs * 10 < len(seeds) or ticks * 5 < len(seeds) else 0


def main():
    mode, *programs, first, count = sys.argv[1:]
    seeds = range(int(first), int(first) + int(count))
    with tempfile.TemporaryDirectory() as folder:
        compare = replay_ghosts if mode == "ghosts" else compare_hangs
        return compare(Path(folder), *programs, seeds)


if __name__ == "__main__":
    sys.exit(main())
