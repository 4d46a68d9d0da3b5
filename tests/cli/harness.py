"""What the tests of the command line share."""
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

DWINDLE = os.path.abspath(os.environ["DWINDLE"])
SCRIPTED = os.path.abspath(os.environ["DWINDLE_SCRIPTED"])
FILES = Path(__file__).resolve().parent / "files"
DOCS = FILES.parents[2] / "docs"
PATH = f"{Path(DWINDLE).parent}:{os.environ['PATH']}"
PATIENCE = 60  # seconds; only a hang takes this long


def require(tool):
    if not shutil.which(tool):
        print(f"SKIPPED: {tool} is not installed", file=sys.stderr)
        sys.exit(1 if os.environ.get("CI") else 77)


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return value


class Case(unittest.TestCase):
    """Runs in a fresh copy of the folder `files`."""

    program = DWINDLE

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        shutil.copytree(FILES, folder.name, dirs_exist_ok=True)
        os.chdir(folder.name)

    def run_dwindle(self, *arguments, **options):
        return subprocess.run(
            [self.program, *arguments],
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE,
            **options,
        )

    def report(self, *arguments, status, **options):
        """The JSON of `prove` for one file."""
        done = self.run_dwindle("prove", "--format=json", *arguments, **options)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return json.loads(done.stdout)

    def start(self, *arguments, **options):
        process = self.enterContext(subprocess.Popen([self.program, *arguments], **options))
        self.addCleanup(process.kill)
        return process
