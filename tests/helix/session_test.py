"""Drives real Helix, with our configuration, in a terminal of tmux."""
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

PATIENCE = float(os.environ.get("PATIENCE", 120))  # seconds; only a failing test waits so long

LOOP = "# Counts down.\n!vars\ncount\n!path\ncount >= 1\ncount' = cuont - 1\n"
PROGRAM = """\
//@ ltl invariant stops: <>AP(n == 3);
int n;
int main(void) {
    for (;;)
        n = 1 - n;
}
"""


class Session(unittest.TestCase):
    def start(self, name, text):
        home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(os.environ["DWINDLE_HELIX"], home / ".config/helix")
        (home / name).write_text(text)
        self.socket = home / "tmux"
        programs = Path(os.environ["DWINDLE"]).resolve().parent
        self.environment = {
            "HOME": str(home),
            "PATH": f"{programs}:{os.environ['PATH']}",
            "LANG": "C.UTF-8",
            "COLORTERM": "truecolor",
        }
        self.tmux("new-session", "-d", "-x", "140", "-y", "40", "-c", home, "hx", name)
        self.addCleanup(self.tmux, "kill-server")

    def tmux(self, *words):
        return subprocess.run(
            ["tmux", "-u", "-f", "/dev/null", "-S", self.socket, *words],
            env=self.environment,
            check=True,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        ).stdout

    def press(self, *keys):
        self.tmux("send-keys", *keys)

    def shows(self, pattern, seconds=PATIENCE):
        deadline = time.monotonic() + seconds
        while not re.search(pattern, self.tmux("capture-pane", "-p")):
            if time.monotonic() > deadline:
                return False
            time.sleep(0.1)
        return True

    def expect(self, pattern):
        self.assertTrue(self.shows(pattern), f"no {pattern} in\n{self.tmux('capture-pane', '-p')}")

    def ask(self, key, pattern):
        """Helix drops a request that comes before the server is ready, so this one is repeated."""
        deadline = time.monotonic() + PATIENCE
        self.press("Space", key)
        while not self.shows(pattern, 3) and time.monotonic() < deadline:
            self.press("Space", key)
        self.expect(pattern)

    def colour_of(self, word):
        screen = self.tmux("capture-pane", "-p", "-e")
        return re.findall(r"\x1b\[38;[\d;]+m", screen[: screen.index(word)])[-1]

    def test_loop_file(self):
        self.start("down.mlc", LOOP)
        self.expect(r"●\s+6\s+count'")
        self.assertNotEqual(self.colour_of("Counts"), self.colour_of("!path"))
        self.press("6gg")
        self.ask("a", "Replace with `count`")
        self.press("Enter")
        self.expect("count' = count - 1")

        self.press("2gg")
        self.ask("a", "Prove termination")
        self.press("Enter")
        self.expect(r"●\s+2\s+!vars")
        self.expect("Terminates")
        self.ask("k", "Assumption: variables range over Z")

        self.press("6gg", "gl", "r", "0")
        self.expect(r"count' = count - 0")
        self.press("2gg")
        self.ask("a", "Prove termination")
        self.assertNotIn("Terminates", self.tmux("capture-pane", "-p"))
        self.press("Enter")
        self.expect("Does not terminate")

    def test_property_in_c(self):
        self.start("blink.c", PROGRAM)
        self.expect("ltl invariant")
        self.press("w", "w", "w", ";")
        self.ask("a", "Prove property")
        self.press("Enter")
        self.expect("Violated")
        self.ask("k", r"Cycle\s+Step")


if __name__ == "__main__":
    for tool in "hx", "tmux":
        if not shutil.which(tool):
            print(f"SKIPPED: THIS TEST NEEDS {tool} ON THE PATH", file=sys.stderr)
            sys.exit(1 if os.environ.get("CI") else 77)
    unittest.main()
