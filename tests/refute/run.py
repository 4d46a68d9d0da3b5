"""run.py PROGRAM: each file of endless/ must be refuted, and no file of ending/.

In a file's comments, `options: ...` gives flags for `dwindle prove`; `shows: ...` and `hides: ...`
give text that the report must and must not contain.
"""
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent


def directives(name, path):
    return re.findall(rf"^(?:#|//|;) {name}: (.*)", path.read_text(), re.M)


def prove(path, *flags):
    options = [word for line in directives("options", path) for word in shlex.split(line)]
    return subprocess.run([Path(sys.argv[1]).resolve(), "prove", "--jobs", "1", *flags, *options, path.name],
                          cwd=path.parent, capture_output=True, text=True, check=False).stdout


def check_endless(path):
    (result,) = json.loads(prove(path, "--format", "json"))["results"]
    if result["verdict"] != "refuted":
        return [f"{result['verdict']}: {result.get('reason')}"]
    faults = [f"no {field} in the counterexample" for field in ("cycle", "recurrent_set")
              if not result["counterexample"][field]]
    report = " ".join(prove(path).replace("`", "").split())
    faults += [f"'{text}' is not in: {report}" for text in directives("shows", path)
               if text.replace("`", "") not in report]
    return faults + [f"'{text}' is in: {report}" for text in directives("hides", path)
                     if text in report.replace(path.name, "")]


def check_ending(path):
    (result,) = json.loads(prove(path, "--format", "json", "--timeout", "0.5"))["results"]
    is_caught_bug = "bug" in result.get("reason", "")
    return [str(result)] if result["verdict"] == "refuted" or is_caught_bug else []


def main():
    faults = [f"{path}: {fault}"
              for folder, check in (("endless", check_endless), ("ending", check_ending))
              for path in sorted((HERE / folder).iterdir()) for fault in check(path)]
    print("\n".join(faults) or "all as expected")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
