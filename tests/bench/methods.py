"""What each method of the prover contributes: the verdicts that are lost without it.

Usage: methods.py DWINDLE SECONDS FOLDER...
Prints a Markdown table with a column for each folder. C files are asked whether `main` ends.
"""

import json
import re
import subprocess
import sys
from pathlib import Path


def decided(dwindle: str, seconds: str, paths: list[str], *options: str) -> list[str]:
    command = [dwindle, "prove", "--format", "json", "--goal", "termination", "--timeout", seconds]
    output = subprocess.run([*command, *options, *paths], capture_output=True, check=False).stdout
    reports = [json.loads(line) for line in output.splitlines()]
    return [
        report["file"]
        for report in reports
        if report["results"] and all(r["verdict"] != "unknown" for r in report["results"])
    ]


def method_names() -> list[str]:
    table = Path(__file__).resolve().parents[2] / "analysis/model/method.c"
    return re.findall(r'\] = "([a-z-]+)"', table.read_text())


def main(dwindle: str, seconds: str, *folders: str) -> None:
    solved = [decided(dwindle, seconds, [folder]) for folder in folders]
    print("| Without |", " | ".join(f"`{Path(folder).name}`" for folder in folders), "|")
    print("|---" * (len(folders) + 1) + "|")
    print("| (decided with all methods) |", " | ".join(str(len(files)) for files in solved), "|")
    for method in method_names():
        kept = [decided(dwindle, seconds, files, "--without", method) for files in solved]
        losses = [str(len(before) - len(after)) for before, after in zip(solved, kept)]
        print(f"| `{method}` |", " | ".join(losses), "|", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
