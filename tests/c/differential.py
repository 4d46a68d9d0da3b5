"""Runs programs compiled and through the model, and compares what they show.

Usage: differential.py RUN_MODEL COMPILER exact|covers FIRST_SEED COUNT
"""

import subprocess
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
from generate import Generator

GAVE_UP = 3
HARNESS = """\
int printf(const char *, ...);
enum colour { RED, GREEN = 5, BLUE };
extern long long out;
void __VERIFIER_ltl_step(void) { printf("%lld\\n", out); }
"""


def compare(run_model, compiler, folder, text, inputs, mode, signed):
    (folder / "program.c").write_text(text)
    definitions = [f"{kind} {name} = {value % 2**64}ULL;" for name, (kind, value) in inputs.items()]
    (folder / "harness.c").write_text(HARNESS + "\n".join(definitions) + "\n")
    subprocess.run([compiler, "-w", "-fwrapv", "-fno-strict-aliasing", "program.c", "harness.c"],
                   cwd=folder, check=True)
    (folder / "trace").write_bytes(subprocess.run(["./a.out"], cwd=folder, check=True,
                                                  capture_output=True).stdout)
    settings = [f"{name}={value}" for name, (_, value) in inputs.items()]
    return subprocess.run([run_model, mode, signed, "program.c", "trace", *settings], cwd=folder,
                          capture_output=True, text=True, check=False)


def main():
    run_model, compiler, mode, first, count = sys.argv[1:]
    cases = [(path.name, path.read_text(), {}, "unbounded")
             for path in sorted((Path(__file__).parent / mode).glob("*.c"))]
    for seed in range(int(first), int(first) + int(count)):
        generator = Generator(seed, mode == "exact", seed % 2 == 1)
        text = generator.program()
        cases.append((f"seed {seed}", text, generator.inputs, "wrap" if seed % 2 else "unbounded"))
    failures = gave_up = steps = 0
    with tempfile.TemporaryDirectory() as folder:
        for name, text, inputs, signed in cases:
            done = compare(run_model, compiler, Path(folder), text, inputs, mode, signed)
            if done.returncode == 0:
                steps += int(done.stdout.splitlines()[-1].split()[0])
            elif done.returncode == GAVE_UP:
                gave_up += 1
            else:
                failures += 1
                print(f"{name}, {signed}, {inputs}: {done.stdout}{done.stderr}")
                if count == "1":
                    print(text)
    print(f"{len(cases)} programs, {steps} values agree, {gave_up} undecided, {failures} differ")
    return 1 if failures or gave_up * 4 > len(cases) or steps < 10 * len(cases) else 0


if __name__ == "__main__":
    sys.exit(main())
