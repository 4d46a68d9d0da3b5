"""What each method of the prover contributes: the verdicts that are lost without it.

Usage: methods.py DWINDLE SECONDS GOAL:FOLDER...
Prints a Markdown table with a column for each folder. GOAL is the `--goal` for its C files.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

# These add to what is said of a verdict, and decide nothing.
EXPLAINING = ["conditions", "explanations"]

Goal = tuple[str, int]


def decided(command: list[str], paths: list[str], without: list[str]) -> set[Goal]:
    command = [*command, "--without", ",".join(EXPLAINING + without), *paths]
    output = subprocess.run(command, capture_output=True, check=False).stdout
    return {
        (report["file"], number)
        for report in map(json.loads, output.splitlines())
        for number, result in enumerate(report["results"])
        if result["verdict"] != "unknown"
    }


def method_names() -> list[str]:
    table = Path(__file__).resolve().parents[2] / "analysis/model/method.c"
    names = re.findall(r'\] = "([a-z-]+)"', table.read_text())
    return [name for name in names if name not in EXPLAINING]


def main(dwindle: str, seconds: str, *arguments: str) -> None:
    goals, folders = zip(*(argument.split(":", 1) for argument in arguments))
    commands = [
        [dwindle, "prove", "--format=json", f"--timeout={seconds}", f"--goal={goal}"]
        for goal in goals
    ]
    solved = [decided(command, [folder], []) for command, folder in zip(commands, folders)]
    print("| Without |", " | ".join(f"`{Path(folder).name}`" for folder in folders), "|")
    print("|---" * (len(folders) + 1) + "|")
    print("| (decided with all methods) |", " | ".join(str(len(each)) for each in solved), "|")
    for method in method_names():
        losses = [
            len(before - decided(command, sorted({file for file, _ in before}), [method]))
            for command, before in zip(commands, solved)
        ]
        print(f"| `{method}` |", " | ".join(map(str, losses)), "|", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
