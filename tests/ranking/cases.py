"""Runs the loops of cases.txt. A line `? OPTIONS` is a run, and each `> TEXT` or `~ TEXT` after it
is something that its output must, or must not, contain."""
import subprocess
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "support"))
import reports


def main():
    failures = checks = 0
    for case in Path(__file__).with_name("cases.txt").read_text().split("\n\n"):
        lines = case.splitlines()
        loop = "\n".join(line for line in lines if line[0] not in "?>~") + "\n"
        for line in lines:
            mark, text = line[0], line[2:]
            if mark == "?":
                options = text.split()
                command = [sys.argv[1], "prove", *options, "-"]
                done = subprocess.run(
                    command, input=loop, encoding="utf-8", stdout=subprocess.PIPE, check=False
                )
                output = done.stdout
                found = reports.prove(sys.argv[1], *options, "-", input=loop)
                assert done.returncode == reports.exit_status(found), output
            elif mark in ">~":
                checks += 1
                if (text in " ".join(output.split())) != (mark == ">"):
                    failures += 1
                    print(f"{lines[0]}\nwith {options}, not met: {line}\n{output}")
    print(f"{checks} checks, {failures} not met")
    return 1 if failures or not checks else 0


sys.exit(main())
