"""Decides the loops of three code bases that Debian ships, and prints the tables of docs/benchmarks.md.

Usage: real_code.py TIME_LOOPS FOLDER [JOBS]

FOLDER has `zlib` (the examples of zlib1g-dev), `stb` (the headers of libstb-dev) and `libc`
(newlib/libc in the tarball of newlib-source). Each loop's row is left in FOLDER/loops.tsv.
"""

import re
import statistics
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

MILLISECONDS = "1000"
STB = "image truetype sprintf image_write image_resize ds c_lexer rect_pack dxt hexwave".split()
NEWLIB = "string stdlib search time argz ctype misc".split()
NEWLIB_FLAGS = [
    "--target=arm-none-eabi",
    "-nostdlibinc",
    "-D_LDBL_EQ_DBL",
    *(f"-Ilibc/{name}" for name in ("include", "locale", "stdio", "stdlib")),
]
LOOP = re.compile(rb"^\s*(for|while|do)\b", re.MULTILINE)


def commands(folder: Path) -> list[list[str]]:
    found = [[f"stb/stb_{name}.h", f"-DSTB_{name.upper()}_IMPLEMENTATION"] for name in STB]
    found += [[f"zlib/{path.name}"] for path in sorted(folder.glob("zlib/*.c"))]
    return found + [
        [f"libc/{part}/{path.name}", *NEWLIB_FLAGS]
        for part in NEWLIB
        for path in sorted(folder.glob(f"libc/{part}/*.c"))
        if LOOP.search(path.read_bytes())
    ]


def print_tables(rows: list[list[str]]) -> None:
    print(
        "| Code | Loops | Proved | Refuted | Crashed | Decided | Median ms |\n" + "|---" * 7 + "|"
    )
    for name in ("libc", "stb", "zlib", ""):
        part = [row for row in rows if row[0].startswith(name)]
        count = Counter(row[1] for row in part)
        share = (count["proved"] + count["refuted"]) / len(part)
        print(
            f"| {name or 'all'} | {len(part)} | {count['proved']} | {count['refuted']} "
            f"| {count['crashed']} | {share:.1%} "
            f"| {statistics.median(float(row[2]) for row in part):.1f} |"
        )
    print("\n| Unknown | Reason |\n|---|---|")
    reasons = Counter(re.sub(r"`[^`]*`", "…", row[3]) for row in rows if row[1] == "unknown")
    for reason, times in reasons.most_common(10):
        print(f"| {times} | {reason} |")


def main() -> None:
    program, folder = Path(sys.argv[1]).resolve(), Path(sys.argv[2])

    def run(command: list[str]) -> str:
        return subprocess.run(
            [program, MILLISECONDS, *command],
            cwd=folder,
            check=True,
            capture_output=True,
            text=True,
        ).stdout

    with ThreadPoolExecutor(int(sys.argv[3]) if sys.argv[3:] else 1) as pool:
        table = "".join(pool.map(run, commands(folder)))
    (folder / "loops.tsv").write_text(table)
    print_tables([line.split("\t") for line in table.splitlines()])


if __name__ == "__main__":
    main()
