"""Colour, wrapping and the progress bar, on a pseudo-terminal."""
import os
import pty
import re
import select
import termios
import unittest
from pathlib import Path

from harness import PATIENCE, SCRIPTED, Case

ESCAPE = re.compile(r"\x1b\[[0-9;]*[mK]")


class Terminal(Case):
    def screen(self, *arguments, columns=80, until=None, **variables):
        main, side = pty.openpty()
        self.addCleanup(os.close, main)
        termios.tcsetwinsize(side, (24, columns))
        environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables}
        self.start(*arguments, stdout=side, stderr=side, env=environment)
        os.close(side)
        output = b""
        while not (until and until in output):
            self.assertTrue(select.select([main], [], [], PATIENCE)[0])
            try:
                output += os.read(main, 4096)
            except OSError:
                break
        return output.decode()

    def test_colour(self):
        self.assertIn("\x1b[1;32m✓ Terminates\x1b[0m", self.screen("prove", "countdown.mlc"))

    def test_no_colour(self):
        for variables in {"NO_COLOR": "1"}, {"TERM": "dumb"}:
            output = self.screen("prove", "countdown.mlc", **variables)
            self.assertIn("✓ Terminates", output)
            self.assertNotRegex(output, r"\x1b\[[0-9;]*m")

    def test_paragraphs_fit(self):
        lines = ESCAPE.sub("", self.screen("prove", "nested.mlc", columns=40)).splitlines()
        self.assertGreater(len(lines), 5)
        self.assertLessEqual(max(map(len, lines)), 40)

    def test_progress(self):
        self.program = SCRIPTED
        Path("quick.c").write_text("fine\n")
        Path("slow" * 20 + ".c").write_text("hang\n")
        output = self.screen(
            "prove",
            "--timeout=0",
            "quick.c",
            "slow" * 20 + ".c",
            columns=60,
            until=b"slow.c\x1b[0m\x1b[K",
        )
        bar = ESCAPE.sub("", output).split("\r")[-1]
        self.assertRegex(bar, r"^━{12}·{12} 1/2 files, \d+ s  [slow]+\.c$")
        self.assertLess(len(bar), 60)


unittest.main()
