"""Prints what goals cost in large files, on real code, and in a second run. Times are CPU times.

Usage: projects.py DWINDLE [FOLDER]

FOLDER has cJSON.c and cJSON.h of DaveGamble/cJSON at a29814f2, and lfs.c, lfs.h and lfs_util.h of
littlefs-project/littlefs at adad0fbb, in any subfolders. Without it, only the first table is
printed. The exit status is 1 if a figure misses its target.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path

SIZES = 100, 2000
MOST_GROWTH = 1.3
MOST_SECOND_RUN = 0.1
LOOP = "int fN(int x) { while (x > N) x--; return x; }\n"
FLAGS = {"cJSON.c": [], "lfs.c": ["--target=thumbv7em-none-eabihf", "-I/usr/include/newlib"]}
# Each is a title, a file, and the first text after another that gives way to a third.
EDITS = [
    ("a comment at the top", "lfs.c", "", "", "/* new */\n"),
    ("in `cJSON_GetArraySize`", "cJSON.c", "int) cJSON_GetArraySize(", "size++", "size += 2"),
    ("in `lfs_dir_tell_`", "lfs.c", "lfs_soff_t lfs_dir_tell_(", "dir->pos", "dir->pos + 1"),
    ("in `lfs_rename_`", "lfs.c", "static int lfs_rename_(", "== 0x3ff", "== 0x3fe"),
]


def run(*command: str | Path) -> tuple[float, str]:
    """The seconds that the command and its children take, and what it prints."""
    with tempfile.TemporaryFile("w+") as output:
        child = subprocess.Popen(command, stdout=output, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        if os.waitstatus_to_exitcode(status) not in (0, 1, 3):
            sys.exit(f"failed: {command}")
        output.seek(0)
        return usage.ru_utime + usage.ru_stime, output.read()


def repeat(pattern: str, count: int) -> str:
    return "".join(pattern.replace("N", str(number)) for number in range(count))


def loops(count: int) -> str:
    return repeat(LOOP, count)


def loops_on_globals(count: int) -> str:
    return repeat("int gN;\nvoid fN(void) { while (gN > N) gN--; }\n", count)


def properties(count: int) -> str:
    """A file may have at most 1,000."""
    claims = repeat("//@ ltl invariant pN: <>AP(g > -N);\n", count // 2)
    return f"int g;\n{claims}{loops(count)}int main(void) {{ g = 1; }}\n"


def cost_of_goal(program: str, make: Callable[[int], str], size: int) -> float:
    """The milliseconds that proving adds to reading, for each goal; the least of a few runs."""
    Path("many.c").write_text(make(size))
    reading = min(run(program, "check", "many.c")[0] for _ in range(2))
    seconds, output = min(run(program, "prove", "--format=json", "many.c") for _ in range(2))
    results = json.loads(output)["results"]
    if any(result["verdict"] != "proved" for result in results):
        sys.exit(f"{make.__name__}: a goal is not proved")
    return 1000 * (seconds - reading) / len(results)


def growth(program: str) -> bool:
    print("| Goals | ms among 100 functions | among 2,000 | Ratio |\n|---|---|---|---|")
    ratios = []
    for make in loops, loops_on_globals, properties:
        small, large = (cost_of_goal(program, make, size) for size in SIZES)
        ratios.append(large / small)
        title = make.__name__.replace("_", " ")
        print(f"| {title} | {small:.2f} | {large:.2f} | {ratios[-1]:.2f} |", flush=True)
    return max(ratios) <= MOST_GROWTH


def prove(program: str, name: str) -> tuple[float, str]:
    return run(program, "prove", "--cache", "--goal=loops", "--format=json", *FLAGS[name], name)


def first_run(program: str) -> tuple[float, bool]:
    print("\n| File | Proved | Refuted | Conditional | Unknown | Seconds | clang | gcc -O2 |")
    print("|---|---|---|---|---|---|---|---|")
    total = rival = 0.0
    for name, flags in FLAGS.items():
        seconds, output = prove(program, name)
        counts = Counter(
            "conditional" if "apparent" in result else result["verdict"]
            for result in json.loads(output)["results"]
        )
        clang = run("clang-19", "--analyze", "-w", *flags, name, "-o", os.devnull)[0]
        gcc = run("gcc", "-O2", "-w", "-c", name, "-o", os.devnull)[0]
        cells = [counts[kind] for kind in ("proved", "refuted", "conditional", "unknown")]
        print(f"| `{name}` | {' | '.join(map(str, cells))} ", end="")
        print(f"| {seconds:.1f} | {clang:.1f} | {gcc:.1f} |", flush=True)
        total += seconds
        rival += clang
    return total, total <= rival


def second_runs(program: str, first: float) -> bool:
    print("\n| Edit of one line | Seconds for both files | Of the first run |\n|---|---|---|")
    shares = []
    for title, name, mark, old, new in EDITS:
        text = Path(name).read_text("utf-8")
        start = text.index(old, text.rindex(mark) if mark else 0)
        Path(name).write_text(text[:start] + new + text[start + len(old) :], "utf-8")
        seconds = sum(prove(program, each)[0] for each in FLAGS)
        shares.append(seconds / first)
        print(f"| {title} | {seconds:.2f} | {shares[-1]:.1%} |", flush=True)
    return max(shares) < MOST_SECOND_RUN


def main() -> int:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    program = os.path.abspath(sys.argv[1])
    sources = [path.resolve() for folder in sys.argv[2:] for path in Path(folder).rglob("*.[ch]")]
    if sys.argv[2:] and not set(FLAGS) <= {path.name for path in sources}:
        sys.exit(f"{sys.argv[2]} lacks {' or '.join(FLAGS)}")
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        os.environ["XDG_CACHE_HOME"] = scratch
        is_met = growth(program)
        for path in sources:
            shutil.copyfile(path, path.name)
        if sources:
            first, is_quick = first_run(program)
            is_met &= second_runs(program, first) and is_quick
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
