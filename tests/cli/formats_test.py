"""The formats for programs, with text that each of them has to escape."""
import json
import os
import unittest
from pathlib import Path

from harness import Case

ODD_NAME = 'a "b" {0}%#\\&_$\n\x1b[31m é\udcff.mlc'


class Formats(Case):
    def setUp(self):
        super().setUp()
        os.rename("countdown.mlc", ODD_NAME)

    def test_json_lines_come_in_order(self):
        names = ["nested.mlc", "typo.mlc", "missing.mlc", "forever.mlc"] * 10
        lines = self.run_dwindle("prove", "--format=json", "--jobs=4", *names).stdout.splitlines()
        self.assertEqual([json.loads(line)["file"] for line in lines], names)
        self.assertEqual(lines, lines[:4] * 10)

    def test_json_is_utf8(self):
        self.assertEqual(self.report(ODD_NAME, status=0)["file"], ODD_NAME.replace("\udcff", "ÿ"))

    def test_text_cannot_steer_a_terminal(self):
        first = self.run_dwindle("prove", ODD_NAME).stdout.splitlines()[0]
        self.assertEqual(first, 'a "b" {0}%#\\&_$ �[31m éÿ.mlc:1: ✓ Terminates')

    def test_sarif(self):
        os.replace("forever.mlc", ODD_NAME)
        done = self.run_dwindle(
            "prove",
            "--format=sarif",
            "nested.mlc",
            ODD_NAME,
            "typo.mlc",
            "suite/no-linear.mlc",
            "--timeout=0",
        )
        self.assertEqual(done.returncode, 2)
        (run,) = json.loads(done.stdout)["runs"]
        self.assertEqual(
            [(r["ruleId"], r["level"]) for r in run["results"]],
            [("refuted", "error"), ("undeclared-name", "error")],
        )
        places = [r["locations"][0]["physicalLocation"] for r in run["results"]]
        self.assertEqual(
            places[0]["artifactLocation"]["uri"],
            "a%20%22b%22%20%7B0%7D%25%23%5C%26_%24%0A%1B%5B31m%20%C3%A9%FF.mlc",
        )
        self.assertEqual(
            places[1]["region"], {"startLine": 4, "startColumn": 1, "endLine": 4, "endColumn": 6}
        )
        self.assertEqual(run["results"][0]["message"]["text"], "Does not terminate: from `x = 0`")

    def test_sarif_without_results(self):
        done = self.run_dwindle("check", "--format=sarif", "nested.mlc")
        self.assertEqual(json.loads(done.stdout)["runs"][0]["results"], [])

    def test_latex(self):
        text = self.run_dwindle("prove", "--format=latex", ODD_NAME, "forever.mlc").stdout
        self.assertTrue(text.isascii() and text.endswith("\\end{document}\n"))
        self.assertEqual(text.count("{"), text.count("}"))
        self.assertEqual(text.count("\\begin{"), text.count("\\end{"))
        self.assertIn(r"\symbol{123}0\symbol{125}\symbol{37}\symbol{35}\symbol{92}", text)
        self.assertRegex(text, r"Recurrent set.*\$.* \\ge ")

    def test_certificates_of_equal_names_stay_apart(self):
        done = self.run_dwindle(
            "prove",
            "--format=json",
            "--certificate=new/folder",
            "nested.mlc",
            "./nested.mlc",
            "forever.mlc",
        )
        paths = [json.loads(line)["results"][0]["certificate"] for line in done.stdout.splitlines()]
        self.assertEqual(
            paths,
            [
                "new/folder/nested.mlc.termination.smt2",
                "new/folder/nested.mlc.termination.2.smt2",
                "new/folder/forever.mlc.termination.smt2",
            ],
        )
        for path in paths:
            self.assertIn("(check-sat)", Path(path).read_text())


unittest.main()
