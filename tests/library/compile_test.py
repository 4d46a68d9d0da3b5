"""Compiles the models as the front end does, and checks how they depend on each other.

Usage: compile_test.py ANALYSIS_FOLDER COMPILER [FLAG...]
"""

import re
import subprocess
import sys
from pathlib import Path

FLAGS = "-std=gnu11 -ffreestanding -fno-builtin -nostdinc -fsyntax-only -Wall -Wextra -Wshadow"

# The names that change which macros and definitions there are, in combinations that differ.
USES = [
    "",
    "__errno_location atexit ungetc setvbuf scanf pipe",
    "errno on_exit at_quick_exit fmemopen scanf setlocale signal fesetround socketpair fork"
    " error_print_progname error_message_count error_one_per_line",
    "atexit on_exit fscanf fmemopen ungetc",
    "scanf",
    "scanf tmpfile open_memstream",
]

# The files of the most common functions, which must need no other.
INDEPENDENT = "heap exit errno memory string search ctype ctype_tables random".split()


def code_of(path: Path) -> str:
    return re.sub(r"/\*.*?\*/", "", path.read_text("utf-8"), flags=re.S)


def compile_faults(command: list[str], models: list[Path]) -> list[str]:
    whole = "".join(f'#include "{model}"\n' for model in models)
    found = []
    for uses in USES:
        flags = [*command, "-Werror", *FLAGS.split(), *(f"-DUSES_{use}" for use in uses.split())]
        for files, text in ((map(str, models), ""), (["-xc", "-"], whole)):
            run = subprocess.run([*flags, *files], input=text, text=True, capture_output=True)
            if run.returncode:
                found.append(f"with [{uses}]:\n{run.stderr}")
    return found


def dependence_faults(folder: Path, models: list[Path]) -> list[str]:
    header = code_of(folder / "models.h")
    shared = set(re.findall(r"^(?!static|typedef)\w[\w *]*?(\w+)\(", header, re.M))
    found = []
    for model in models:
        code = code_of(model)
        if re.findall(r"#include.*", code) != ['#include "c/library/models.h"']:
            found.append(f"{model.name} must include models.h alone")
        if model.stem not in INDEPENDENT:
            continue
        own = set(re.findall(r"\w+", "\n".join(re.findall(r"^\w.*", code, re.M))))
        mentioned = set(re.findall(r"\w+", code)) & (shared | {"stdin", "stdout", "stderr"})
        found += [f"{model.name} must not need {name}" for name in sorted(mentioned - own)]
    return found


def main() -> int:
    folder = Path(sys.argv[1]).resolve() / "c" / "library"
    models = sorted(folder.glob("*.c"))
    found = compile_faults([*sys.argv[2:], "-I", sys.argv[1]], models)
    found += dependence_faults(folder, models)
    print(*found, f"{len(models)} files, {len(found)} faults", sep="\n")
    return 1 if found or not models else 0


if __name__ == "__main__":
    sys.exit(main())
