"""run.py PROGRAM FOLDER: each file of its endless/ must be refuted, and no file of its ending/.

In a file's comments, `options: ...` gives flags for `dwindle prove`; `shows: ...` and `hides: ...`
give text that the report must and must not contain. Only a file that sets a time limit may reach it.
"""
import re
import shlex
import subprocess
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "support"))
import reports

DWINDLE, FOLDER = Path(sys.argv[1]).resolve(), Path(sys.argv[2])


def directives(name, path):
    return re.findall(rf"^(?:#|//|;) {name}: (.*)", path.read_text(), re.M)


def arguments(path):
    options = [word for line in directives("options", path) for word in shlex.split(line)]
    return ["--jobs", "1", "--timeout", "0", *options, path.name]


def prove(path):
    has_limit = any("--timeout" in line for line in directives("options", path))
    (report,) = reports.prove(
        DWINDLE, *arguments(path), cwd=path.parent, allows_time_limit=has_limit
    )
    (result,) = report["results"]
    return result


def check_endless(path):
    result = prove(path)
    if result["verdict"] != "refuted":
        return [f"{result['verdict']}: {result.get('reason')}"]
    faults = [
        f"no {field} in the counterexample"
        for field in ("cycle", "recurrent_set")
        if not result["counterexample"][field]
    ]
    command = [DWINDLE, "prove", *arguments(path)]
    done = subprocess.run(command, cwd=path.parent, capture_output=True, text=True, check=False)
    faults += [f"exit status {done.returncode}"] * (done.returncode != 1)
    report = " ".join(done.stdout.replace("`", "").split())
    faults += [
        f"'{text}' is not in: {report}"
        for text in directives("shows", path)
        if text.replace("`", "") not in report
    ]
    return faults + [
        f"'{text}' is in: {report}"
        for text in directives("hides", path)
        if text in report.replace(path.name, "")
    ]


def check_ending(path):
    result = prove(path)
    return [str(result)] if result["verdict"] == "refuted" else []


def main():
    faults = []
    for folder, check in (("endless", check_endless), ("ending", check_ending)):
        for path in sorted((FOLDER / folder).iterdir()):
            try:
                faults += [f"{path}: {fault}" for fault in check(path)]
            except reports.Breakdown as breakdown:
                faults.append(str(breakdown))
    print("\n".join(faults) or "all as expected")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
