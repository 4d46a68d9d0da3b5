"""Runs `dwindle prove` on C files whose properties say what to expect: verdicts.py DWINDLE FOLDER

A comment after a property gives its verdict or the code of its diagnostic, and after a colon
some words that the output must have. There must be no other result, diagnostic or vacuity.
A line `// options: ...` gives flags for the file.
"""
import json
import re
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "support"))
import reports

EXPECTATION = re.compile(r"//@ ltl invariant .* // ([a-z-]+)(?:: (.*))?$")


def faults(dwindle, path):
    options = " ".join(re.findall(r"^// options: (.*)", path.read_text(), re.MULTILINE)).split()
    try:
        (report,) = reports.prove(dwindle, "--jobs", "1", "--timeout", "0", *options, path)
    except reports.Breakdown as breakdown:
        yield str(breakdown)
        return
    found = {}
    for item in report["diagnostics"] + report.get("results", []):
        found.setdefault(item["line"], []).append(item)
    for line, text in enumerate(path.read_text().splitlines(), 1):
        match = EXPECTATION.match(text)
        items = found.pop(line, [])
        kinds = [item.get("verdict") or item["code"] for item in items]
        shown = json.dumps(items, ensure_ascii=False)
        words = (match and match[2]) or ""
        if kinds != ([match[1]] if match else []) or words not in shown:
            yield f"{path}:{line}: {text}\n  got {shown[:600]}"
        elif "vacuously" in shown and not words:
            yield f"{path}:{line}: holds only vacuously"
    if found:
        yield f"{path}: unexpected {found}"


def main():
    paths = sorted(Path(sys.argv[2]).glob("*.c"))
    found = [fault for path in paths for fault in faults(sys.argv[1], path)]
    print(*found, f"{len(paths)} files, {len(found)} faults", sep="\n")
    return 1 if found or not paths else 0


if __name__ == "__main__":
    sys.exit(main())
