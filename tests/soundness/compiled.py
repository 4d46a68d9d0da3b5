"""Looks for a tick on a program that hangs or breaks its property once it is compiled.

Dwindle sees one of each program's two files. Both are compiled at -O0 and -O2, and run on inputs at
the edges of `int`. Counting rounds would change what the optimiser does, so a hang is a run that
uses up its processor time, and a much longer time too if it contradicts a tick. A false tick is
wrong even if it lists `stores-in-bounds`: in such small programs the overrun has to be found.

The test also fails if few goals get a tick, or few programs fail. Options that it does not know go
to Dwindle.
"""

import argparse
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from hazards import Program

sys.path.append(str(Path(__file__).resolve().parents[1] / "support"))
import reports

RUNNER = Path(__file__).with_name("compiled_runner.c")
LEVELS = ("-O0", "-O2")
PROGRAMS_IN_BATCH = 42
SHORT_LIMIT, LONG_LIMIT = 8, 400  # milliseconds
LEAST_SHARES = {"ticks": 0.25, "hang": 0.1, "break": 0.03}  # of the number of programs


def decide(dwindle, options, folder, programs):
    """Yields each program with a goal and its result."""
    for goal in ("loops", "termination", "ltl"):
        chosen = {f"p{each.seed}.c": each for each in programs if goal in each.goals}
        flags = ["--goal", goal, "--jobs", "1", *options, *chosen]
        found = reports.prove(dwindle, *flags, allows_time_limit=True, cwd=folder) if chosen else []
        for report in found:
            (result,) = report["results"]
            yield chosen[report["file"]], goal, result


def write_sources(folder, programs):
    together = ["void property_breaks(void);"]
    for program in programs:
        (folder / f"p{program.seed}.c").write_text(program.seen)
        check = f"if (!({program.invariant})) property_breaks();" if program.invariant else ""
        together += [f"#define main main_{program.seed}", f"#define CHECK {check}"]
        together += [f'#include "p{program.seed}.c"', "#undef main", "#undef CHECK"]
    mains = ", ".join(f"main_{program.seed}" for program in programs)
    together += [f"int (*const PROGRAMS[])(void) = {{{mains}}};\n"]
    (folder / "seen.c").write_text("\n".join(together))
    (folder / "unseen.c").write_text("".join(program.unseen for program in programs))


def execute(runner, programs, wanted, limit):
    """For each wanted program that fails its goals: how, and on which inputs."""
    lines = [
        f"{programs.index(each)} {limit}{''.join(f' {a} {b}' for a, b in each.inputs)}\n"
        for each in wanted
    ]
    output = subprocess.check_output([runner], input="".join(lines), text=True).splitlines()
    return {
        program: line
        for program, line in zip(wanted, output, strict=True)
        if line.startswith("breaks" if program.invariant else "hangs")
    }


def find_failures(compilers, folder, programs, ticked):
    failures = {}
    subprocess.run([compilers[0], "-w", "-c", "unseen.c", RUNNER], cwd=folder, check=True)
    for compiler in compilers:
        for level in LEVELS:
            objects = ["unseen.o", f"{RUNNER.stem}.o"]
            subprocess.run([compiler, "-w", level, "seen.c", *objects], cwd=folder, check=True)
            wanted = [program for program in programs if program not in failures]
            found = execute(folder / "a.out", programs, wanted, SHORT_LIMIT)
            doubted = [program for program in found if program in ticked]
            found = {program: line for program, line in found.items() if program not in ticked}
            found |= execute(folder / "a.out", programs, doubted, LONG_LIMIT)
            failures |= {each: f"{line} with {compiler} {level}" for each, line in found.items()}
    return failures


def check_batch(arguments, options, programs, counts):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_sources(folder, programs)
        results = list(decide(arguments.dwindle, options, folder, programs))
        ticks = [each for each in results if each[2]["verdict"] == "proved"]
        ticked = {program for program, _, _ in ticks}
        failures = find_failures(arguments.compiler or ["cc"], folder, programs, ticked)
    counts.update(programs=len(programs), goals=len(results), ticks=len(ticks))
    counts.update("break" if program.invariant else "hang" for program in failures)
    for program, goal, _ in ticks:
        if program in failures:
            counts["wrong"] += 1
            print(f"WRONG: seed {program.seed}, {program.kind}, goal {goal}: {failures[program]}")
            print(f"{program.seen}/* unseen */\n{program.unseen}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("dwindle", type=lambda path: Path(path).resolve())
    parser.add_argument("--seed", type=int, default=0, help="of the first program")
    parser.add_argument("--count", type=int, default=PROGRAMS_IN_BATCH)
    parser.add_argument("--compiler", action="append", help="may be repeated")
    parser.add_argument("--expect-wrong", action="store_true", help="pass only with a false tick")
    arguments, options = parser.parse_known_args()
    seeds = range(arguments.seed, arguments.seed + arguments.count)
    counts = Counter({"wrong": 0})
    for start in range(0, len(seeds), PROGRAMS_IN_BATCH):
        programs = [Program(seed) for seed in seeds[start : start + PROGRAMS_IN_BATCH]]
        check_batch(arguments, options, programs, counts)
        print(", ".join(f"{name}: {count}" for name, count in counts.items()), flush=True)
    scarce = [name for name, share in LEAST_SHARES.items() if counts[name] < share * len(seeds)]
    for name in scarce:
        print(f"too few for the test to mean much: {name}")
    return int(bool(scarce) or bool(counts["wrong"]) != arguments.expect_wrong)


if __name__ == "__main__":
    sys.exit(main())
