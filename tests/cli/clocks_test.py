"""How clocks are named: on the command line, in headers, and across the files of a program."""
import json
import unittest
from pathlib import Path

from harness import Case

DELAY = "void delay(void) { unsigned s = now(); while (now() - s < 9) {} }\n"


class Clocks(Case):
    def verdicts(self, *arguments):
        done = self.run_dwindle("prove", "-j1", "--format=json", *arguments)
        reports = [json.loads(line) for line in done.stdout.splitlines()]
        return [r["verdict"] for report in reports for r in report["results"]], done.stderr

    def test_only_a_name_that_no_file_has_is_reported(self):
        Path("a.c").write_text("unsigned now(void);\n" + DELAY)
        Path("b.c").write_text("int other;\n")
        verdicts, errors = self.verdicts("--clock=now", "--clock=nwo:down", "a.c", "b.c")
        self.assertEqual(verdicts, ["proved"])
        self.assertIn("nwo", errors)
        self.assertEqual(errors.count("no file declares"), 1)

    def test_a_bad_value_is_refused(self):
        for value in "", "a.b.c", "now:up", "now:3", "now:65", "now()", "p->count", "now:8:16":
            with self.subTest(value=value):
                done = self.run_dwindle("prove", f"--clock={value}", "a.c")
                self.assertEqual(done.returncode, 2)
                self.assertIn("STRUCT.FIELD", done.stderr)

    def test_a_header_marks_it_however_it_is_saved(self):
        Path("a.c").write_text('#include "time.h"\n' + DELAY)
        for mark in "//@ clock;", "// @ clock;", "/*@\tclock 32 bits; */", "//@ clock":
            header = f"\ufeff#ifndef T\n#define T\n{mark}\n/* ms */\nunsigned\nnow(void);\n#endif\n"
            Path("time.h").write_bytes(header.replace("\n", "\r\n").encode())
            with self.subTest(mark=mark):
                self.assertEqual(self.verdicts("a.c"), (["proved"], ""))

    def test_a_stray_mark_in_a_header_has_its_place(self):
        Path("a.c").write_text('#include "time.h"\n' + DELAY)
        Path("time.h").write_text("#ifndef T\n//@ clock;\n#define T\nunsigned now(void);\n#endif\n")
        (error,) = self.report("a.c", status=2)["diagnostics"]
        self.assertIn("time.h:2", error["message"])

    def test_a_mark_in_any_file_holds_for_the_linked_program(self):
        mark = "//@ clock;\n"
        definition = "unsigned now(void) { return *(volatile unsigned *)0x40000000; }\n"
        for in_caller, in_callee in (mark, ""), ("", mark):
            Path("a.c").write_text(in_caller + "unsigned now(void);\n" + DELAY)
            Path("b.c").write_text(in_callee + definition)
            with self.subTest(in_caller=in_caller):
                self.assertEqual(self.verdicts("--link", "a.c", "b.c"), (["proved"], ""))

    def test_a_clock_that_cannot_be_driven_has_no_reproducer(self):
        Path("a.c").write_text("volatile unsigned t;\nvoid f(void) { while (t != 5) {} }\n")
        done = self.run_dwindle("prove", "--clock=t", "--reproducer=out", "a.c")
        self.assertIn("needs the clock", " ".join(done.stdout.split()))
        self.assertEqual(list(Path("out").iterdir()), [])


if __name__ == "__main__":
    unittest.main()
