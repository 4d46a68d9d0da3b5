"""Harnesses that accept `unknown` fail when the prover breaks down. Usage: ... DWINDLE_SCRIPTED"""

import subprocess
import sys
import tempfile
import unittest
from collections import Counter
from itertools import product
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1]
sys.path.append(str(TESTS / "soundness"))
import run as soundness

SCRIPTED = Path(sys.argv.pop(1)).resolve()

# For each harness, a file that it accepts if the goal on its first line is `unknown`.
HARNESSES = [
    ("c/expectations.py", "a.c", "for (;;); // expect: not proved\n"),
    ("c/expectations.py", "a.c", "for (;;); // expect: not refuted\n"),
    ("c/expectations.py", "a.c", "for (;;); // expect: unknown\n"),
    ("ltl/verdicts.py", "a.c", "//@ ltl invariant p: []AP(x); // unknown\n"),
    ("refute/run.py", "ending/a.c", "int main(void) {}\n"),
]

# What tests/cli/scripted_decide.c is told to do, and what the harness must then say.
BREAKDOWNS = {
    "abort": "crashed",
    "kill": "was killed",
    "vanish": "without an answer",
    "exhaust": "memory limit",
    "hang": "time limit",
    "read abort": "not read",
    "reject": "this is a bug",
    "tire": "limits ended",
}


def run_harness(harness, order, ending=""):
    """Runs it on a prover that obeys the order whatever it is asked, and then runs `ending`."""
    script, name, text = harness
    timeout = 0.05 if order == "hang" else 0
    with tempfile.TemporaryDirectory() as folder:
        for part in "ending", "endless":
            Path(folder, part).mkdir()
        Path(folder, name).write_text(text)
        prover = Path(folder, "prover")
        command = f"'{SCRIPTED}' prove --format json --timeout {timeout} -"
        prover.write_text(f"#!/bin/sh\necho '{order}' | {command}\n{ending}\n")
        prover.chmod(0o755)
        command = [sys.executable, "-B", TESTS / script, prover, folder]
        return subprocess.run(command, capture_output=True, text=True, check=False)


class Harnesses(unittest.TestCase):
    def assert_fails(self, done, words):
        self.assertEqual(done.returncode, 1)
        self.assertIn(words, done.stdout)

    def test_an_honest_unknown_passes(self):
        for harness in HARNESSES:
            with self.subTest(harness):
                done = run_harness(harness, "shrug")
                self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def test_a_breakdown_fails(self):
        for harness, (order, words) in product(HARNESSES, BREAKDOWNS.items()):
            with self.subTest(harness, order=order):
                self.assert_fails(run_harness(harness, order), words)

    def test_a_wrong_exit_status_fails(self):
        for harness, ending in product(HARNESSES, ["exit 0", "kill -TERM $$"]):
            with self.subTest(harness, ending=ending):
                self.assert_fails(run_harness(harness, "shrug", ending), "exit status")


class Soundness(unittest.TestCase):
    def test_each_verdict_is_demanded_of_each_kind_of_goal(self):
        cells = list(product(soundness.GOALS, soundness.VERDICTS))
        full = Counter()
        for goal, verdict in cells:
            full[goal, f"to be {verdict}"] = full[goal, f"rightly {verdict}"] = 10
        self.assertEqual(list(soundness.shortfalls(full)), [])
        for goal, verdict in cells:
            halved = full - Counter({(goal, f"rightly {verdict}"): 5})
            self.assertEqual(len(list(soundness.shortfalls(halved))), 1)

    def test_what_is_wrong_with_a_result(self):
        case = soundness.Case("a.c", "", {"termination": {1: ("main", False)}})

        def faults(**result):
            report = {"file": "a.c", "diagnostics": [], "results": [{"line": 1, **result}]}
            return list(soundness.judge(case, "termination", report, {}, Counter()))

        self.assertFalse(faults(verdict="refuted"))
        self.assertFalse(faults(verdict="unknown", reason="no idea"))
        self.assertTrue(faults(verdict="proved"))
        self.assertTrue(faults(verdict="refuted", counterexample={"stem": [{"overflows": True}]}))
        self.assertTrue(faults(verdict="unknown", reason="the memory limit of 9 MB was reached"))


if __name__ == "__main__":
    unittest.main()
