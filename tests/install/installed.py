"""What every installation must be able to do."""
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PACKAGES = Path(os.environ["DWINDLE_PACKAGES"])

LOOP = "!vars\nx\n!path\nx >= 1\nx' = x - 1\n"
PROGRAM = """\
#include <stddef.h>
//@ ltl invariant ends: <>AP(left == 0);
size_t left = 9;
int main(void) {
    while (left > 0)
        left--;
}
"""


def skip(need):
    print(f"SKIPPED: THIS TEST NEEDS {need}", file=sys.stderr)
    sys.exit(1 if os.environ.get("CI") else 77)


def require(*tools):
    for tool in tools:
        if not shutil.which(tool):
            skip(f"{tool} ON THE PATH")


class Case(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="dwindle test ")))
        (self.home / "down.mlc").write_text(LOOP)
        (self.home / "down.c").write_text(PROGRAM)

    def call(self, *words, status=0, **options):
        done = subprocess.run(
            words,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            stdin=subprocess.DEVNULL,
            cwd=self.home,
            **options,
        )
        self.assertEqual(done.returncode, status, f"{words}:\n{done.stdout}")
        return done.stdout

    def prove(self, prefix, name, status=0):
        return self.call(prefix / "bin/dwindle", "prove", name, status=status, env={})

    def assert_proves(self, prefix):
        self.assertIn("Terminates", self.prove(prefix, "down.mlc"))
        self.assertIn("Holds", self.prove(prefix, "down.c"))
        self.assert_ignores_working_directory(prefix)

    def assert_ignores_working_directory(self, prefix):
        """The server works in the user's project, from which no library may come."""
        for program in (prefix / "bin").iterdir():
            paths = re.search(r"R(?:UN)?PATH +(.*)", self.call("objdump", "-p", program))[1]
            for path in paths.split(":"):
                self.assertRegex(path, r"^(/|\$ORIGIN/)")

    def assert_complete(self, prefix):
        for pattern in (
            "man/man1/dwindle.1*",
            "bash-completion/completions/dwindle",
            "zsh/*/_dwindle",
            "fish/vendor_completions.d/dwindle.fish",
            "nvim/site/pack/*/start/dwindle/parser/ltl.so",
            "dwindle/helix/runtime/grammars/loop.so",
            "doc/dwindle/docs/editors.md",
            "doc/dwindle/licenses/tree-sitter",
        ):
            self.assertTrue(
                any(file.stat().st_size for file in prefix.glob(f"share/{pattern}")), pattern
            )
