"""The manual's recipe for GNU parallel, on this machine: interrupted, then resumed."""
import json
import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from harness import DOCS, DWINDLE, PATIENCE, Case, require, wait_for


class Parallel(Case):
    def test_resume(self):
        manual = (DOCS / "command-line.md").read_text("utf-8")
        recipe = re.search(r"^parallel (?:.*\\\n)*.*", manual, re.MULTILINE)[0]
        names = ["countdown.mlc", "forever.mlc", "it's late.mlc", "typo.mlc"]
        shutil.copy("nested.mlc", names[2])
        Path("files.txt").write_text("\n".join(names) + "\n")
        Path("machines.txt").write_text("1/:\n")  # one job at a time, here
        # The third file waits until the run has been interrupted.
        Path("bin").mkdir()
        Path("bin/dwindle").write_text(
            '#!/bin/sh\ncase "$*" in *late*) [ -e waiting ] || { touch waiting; exec sleep 600; };; '
            f'esac\nexec "{DWINDLE}" "$@"\n'
        )
        Path("bin/dwindle").chmod(0o755)
        here = os.getcwd()
        command = {
            "args": ["bash", "-c", "exec " + recipe],
            "stdin": subprocess.DEVNULL,
            "env": {**os.environ, "HOME": here, "PATH": f"{here}/bin:{os.environ['PATH']}"},
        }
        finished = lambda: [
            json.loads(line)["file"] for line in Path("results.jsonl").read_text().splitlines()
        ]

        with subprocess.Popen(**command) as first:
            wait_for(Path("waiting").exists)
            first.terminate()
        self.assertEqual(finished(), names[:2])
        subprocess.run(**command, timeout=PATIENCE)
        self.assertEqual(finished(), names)


require("parallel")
unittest.main()
