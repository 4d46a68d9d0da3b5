"""Each example says what it shows, and gets the verdict it expects.

Usage: expectations.py DWINDLE FOLDER
"""

import re
import sys
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "support"))
import reports

DWINDLE, FOLDER = sys.argv[1], Path(sys.argv[2])


def prove(name, text=None):
    (report,) = reports.prove(DWINDLE, "--timeout", "120", name, input=text)
    return reports.exit_status([report]), [result["verdict"] for result in report["results"]]


class Examples(unittest.TestCase):
    def test_expectations_are_met(self):
        paths = sorted(FOLDER.rglob("*.mlc"))
        self.assertTrue(paths)
        for path in paths:
            with self.subTest(str(path.relative_to(FOLDER))):
                text = path.read_text("utf-8")
                self.assertTrue(text.startswith("# "))
                expected = re.findall(r"^#@ expect (\S+)$", text, re.MULTILINE)
                self.assertEqual(len(expected), 1)
                self.assertEqual(prove(path), (0, expected))

    def test_a_wrong_expectation_fails(self):
        text = (FOLDER / "countdown.mlc").read_text("utf-8")
        self.assertEqual(prove("-", text.replace("proved", "refuted")), (1, ["proved"]))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
