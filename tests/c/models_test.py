"""The front end finds each model of the library, and all that it needs.

Usage: models_test.py INTERPRET COMPILER
"""

import subprocess
import sys
import tempfile
from pathlib import Path

ANALYSIS = Path(__file__).resolve().parents[2] / "analysis"


def output(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def defined_functions(compiler, model, folder):
    output(compiler, "-c", "-w", "-ffreestanding", "-I", ANALYSIS, model, "-o", folder / "model.o")
    rows = [row.split() for row in output("nm", "--defined-only", folder / "model.o").splitlines()]
    names = [name for _, kind, name in rows if kind == "T"]
    return [name for name in names if not name.startswith(("__dwindle_", "__model_"))]


def main():
    interpret, compiler = sys.argv[1:]
    missing = []
    count = 0
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for model in sorted(ANALYSIS.glob("c/library/*.c")):
            names = defined_functions(compiler, model, folder)
            count += len(names)
            declarations = "".join(f"void {name}(void);\n" for name in names)
            (folder / "system.h").write_text("#pragma GCC system_header\n" + declarations)
            (folder / "user.c").write_text(
                f'#include "system.h"\nint out;\nvoid (*all[])(void) = {{{", ".join(names)}}};\n'
                "int main(void) {}\n"
            )
            unlinked = output(interpret, "links", folder / "user.c").split()
            own = ("__dwindle_", "__builtin_", "reach_error", "abs", "labs", "llabs")
            missing += [f"{model.name}: {name}" for name in unlinked if not name.startswith(own)]
    print("\n".join(missing) or f"{count} functions have their models")
    return 1 if missing or count < 300 else 0


if __name__ == "__main__":
    sys.exit(main())
