"""The code action that opens a hang's reproducer."""

import subprocess
import tempfile
import unittest
from pathlib import Path
from urllib.parse import unquote

from client import File, ServerTest

TITLE = "Write a reproducer"
TEXT = """\
void spin(int step) { for (int i = 0; i < 9; i += step & 1) {} }
void down(int n) { while (n > 0) n--; }
void stop(void) { do {} while (1); }
void poll(void) { while (*(volatile char *)0x2b) {} }
"""


class Reproducers(ServerTest):
    def setUp(self):
        self.path = Path(self.enterContext(tempfile.TemporaryDirectory())) / "a b.c"
        self.path.write_text(TEXT)
        self.file = File(self.serve(), TEXT, self.path.as_uri(), "c")

    def offered(self, needle):
        actions = self.file.actions(self.file.at(needle))
        return [action["command"] for action in actions if action["title"] == TITLE]

    def test_it_is_offered_on_a_hang_of_the_present_text(self):
        self.assertEqual(self.offered("for"), [])
        self.file.prove()
        counts = [len(self.offered(needle)) for needle in ("for", "while (n", "do {", "while (*")]
        self.assertEqual(counts, [1, 0, 0, 1])
        self.file.replace("& 1", "| 1")
        self.assertEqual(self.offered("for"), [])

    def test_it_opens_a_file_that_hangs_until_the_source_is_fixed(self):
        self.file.prove()
        self.file.replace("void spin", "/* moved */\nvoid spin")
        client = self.file.client
        client.replies["window/showDocument"] = {"success": True}
        client.request("workspace/executeCommand", *self.offered("for"))
        shown = Path(unquote(client.wait_for("window/showDocument")["uri"].removeprefix("file://")))
        self.assertEqual(shown.name, "a b.c.loop-2.c")
        self.assertIn(f"'{shown}' -o reproducer", shown.read_text())
        self.assertEqual(list(self.path.parent.iterdir()), [self.path])
        program = self.path.with_suffix("")
        subprocess.run(["cc", "-w", shown, "-o", program], check=True)
        self.assertRaises(subprocess.TimeoutExpired, subprocess.run, [program], timeout=0.2)
        self.path.write_text(TEXT.replace("& 1", "| 1"))
        subprocess.run(["cc", "-w", shown, "-o", program], check=True)
        subprocess.run([program], check=True, timeout=60)

    def test_it_says_why_there_is_none(self):
        self.file.prove()
        answer = self.file.client.call("workspace/executeCommand", *self.offered("while (*"))
        self.assertRegex(answer["error"]["message"], "^There is no reproducer, since .* address")


unittest.main()
