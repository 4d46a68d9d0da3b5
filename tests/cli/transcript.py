"""Replays a transcript in a copy of the folder `files`; with --update, rewrites it.

A line that starts with "$ " is a shell command. What it prints follows, then "[N]" unless its exit
status is 0. A line that starts with "## " is a comment.
"""
import difflib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import FILES, PATH, PATIENCE


def replay(transcript, folder):
    for line in transcript.splitlines(keepends=True):
        if line.startswith(("$ ", "## ")):
            yield line
        if line.startswith("$ "):
            done = subprocess.run(
                ["bash", "-o", "pipefail", "-c", line[2:]],
                cwd=folder,
                env={**os.environ, "PATH": PATH, "LC_ALL": "C"},
                encoding="utf-8",
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                timeout=PATIENCE,
            )
            yield done.stdout + (f"[{done.returncode}]\n" if done.returncode else "")


def main(path):
    expected = path.read_text("utf-8")
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree(FILES, scratch, dirs_exist_ok=True)
        actual = "".join(replay(expected, scratch))
    if "--update" in sys.argv:
        path.write_text(actual, "utf-8")
    elif actual != expected:
        sys.exit(
            "".join(
                difflib.unified_diff(
                    expected.splitlines(True), actual.splitlines(True), "expected", "actual"
                )
            )
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
