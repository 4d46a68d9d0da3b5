"""No loop, property, annotation or option is passed over without a word."""
import os
import unittest
from pathlib import Path

from harness import SCRIPTED, Case

FALSE = "ltl invariant p: []AP(x == 0);"
SETS_X = "int x;\nint main(void) { x = 1; }\n"
COUNTS = "int x;\nint main(void) {\n%s\n    for (int i = 0; i < 3; i++) {}\n}\n"
COUNTDOWN = "!vars\nx\n!path\nx >= 0\nx' = x - 1\n"


class SilenceCase(Case):
    def of_text(self, text, *arguments, status, name="a.c"):
        Path(name).write_text(text, encoding="utf-8")
        return self.report(name, *arguments, status=status)

    def codes(self, *arguments, **options):
        return [each["code"] for each in self.of_text(*arguments, **options)["diagnostics"]]


class Annotations(SilenceCase):
    def test_marks_as_people_type_them(self):
        lines = ["// @ ", "///@ ", "/// @", "//!@ ", "//\t@", "//\xa0@ ", "//#@ ", "//@@ "]
        blocks = ["/* @ ", "/**@ ", "/** @", "/*!@ ", "/*\n@ ", "/**\r\n * Why.\r\n * @"]
        for form in [mark + "%s" for mark in lines] + [mark + "%s **/" for mark in blocks]:
            with self.subTest(form):
                [result] = self.of_text(f"{form % FALSE}\n{SETS_X}", status=1)["results"]
                self.assertEqual(result["name"], "p")
                [result] = self.of_text(COUNTS % (form % "loop endless;"), status=1)["results"]
                self.assertEqual(result["expected"], "refuted")
                [result] = self.of_text(COUNTS % (form % "loop variant 3 - i;"), status=0)[
                    "results"
                ]
                self.assertEqual(len(result["candidates"]), 1)

    def test_a_formula_goes_on_after_such_a_mark(self):
        self.of_text("// @ ltl invariant p: AP(1)\n// @ && []AP(x == 0);\n" + SETS_X, status=1)

    def test_documentation_and_other_tools_are_left_alone(self):
        for comment in [
            "/** @brief loop endless until done; */",
            "/**\n * @loop: the event loop;\n * @ltl: a formula\n */",
            "// //@ " + FALSE,
            "/*@ loop invariant 0 <= i; loop assigns i; */",
            r"//@ assert \forall integer loop; loop > 0 || AP(x);",
            "/*@null@*/",
            "#ifdef OFF\n//@ loop bogus;\n#endif",
        ]:
            with self.subTest(comment):
                self.assertEqual(self.codes(COUNTS % comment, status=0), [])

    def test_a_missing_mark(self):
        for clause in FALSE, "loop endless;":
            self.assertEqual(self.codes(COUNTS % f"// {clause}", status=0), ["unmarked-annotation"])

    def test_unknown_words(self):
        for clause, hint in [
            ("loop endles;", "`loop endless`?"),
            ("LOOP ENDLESS;", "`loop endless`?"),
            ("lop endless;", "`loop endless`?"),
            ("loop_endless;", "`loop endless`?"),
            ("loop-endless;", "`loop endless`?"),
            ("endless;", "`loop endless`?"),
            ("loop invariant i >= 0; loop varient 3 - i;", "`loop variant`?"),
            ("loop forever;", "a loop may have"),
            ("loop;", "a loop may have"),
            ("property p: []AP(x == 0);", "`ltl invariant NAME:`"),
        ]:
            with self.subTest(clause):
                [error] = self.of_text(COUNTS % f"//@ {clause}", status=2)["diagnostics"]
                self.assertIn(hint, error["message"])
        text = COUNTS % "//@ loop forever;"
        self.assertEqual(self.codes(text, "--goal=termination", status=0), ["unknown-annotation"])

    def test_endless_after_another_clause(self):
        self.of_text(COUNTS % "/*@ loop invariant 0 <= i;\n  @ loop endless; */", status=1)

    def test_endless_beside_a_property(self):
        report = self.of_text(f"//@ {FALSE}\n" + COUNTS % "//@ loop endless;", status=1)
        self.assertEqual([each["goal"] for each in report["results"]], ["ltl", "loop"])
        self.assertEqual([each.get("function") for each in report["results"]], [None, "main"])
        self.assertNotIn("not_tried", report)

    def test_what_is_not_tried_is_counted(self):
        text = f"//@ {FALSE}\n" + COUNTS % ""
        for arguments, loops, properties in [
            ([], 1, 0),
            (["--goal=loops"], 0, 1),
            (["--goal=termination"], 1, 1),
            (["--ltl=[]AP(x < 1)"], 1, 1),
        ]:
            self.assertEqual(
                self.of_text(text, *arguments, status=0)["not_tried"],
                {"loops": loops, "properties": properties},
            )
        for form in "text", "html", "latex":
            output = self.run_dwindle("prove", "--format", form, "a.c").stdout
            self.assertIn("1 loop was not tried", output)
        self.assertEqual(self.run_dwindle("check", "a.c").stdout, "")


class LoopFiles(SilenceCase):
    def test_a_setting_with_another_mark(self):
        for line in "# @ expect refuted", "##@ domain q", "//@ rank x", "/* @ expect refuted */":
            self.assertEqual(
                self.codes(f"{line}\n{COUNTDOWN}", status=2, name="a.mlc"), ["bad-setting"], line
            )
        self.assertEqual(self.codes(f"# @author me\n{COUNTDOWN}", status=0, name="a.mlc"), [])

    def test_primed_names_out_of_order(self):
        for names, codes in [
            ("y' x'", ["primed-order"]),
            ("y1 x1", ["primed-order"]),
            ("x' y'", []),
            ("u v", []),
        ]:
            path = "x >= 0, {} = x - 1, {} = y".format(*names.split())
            text = f"!vars x y\n!pvars {names}\n!path\n{path}\n"
            self.assertEqual(self.codes(text, status=0, name="a.mlc"), codes)

    def test_no_path_can_run(self):
        for path in "x > 0, x < 0", "2x = 1":
            Path("a.mlc").write_text(f"!vars x\n!path\n{path}, x' = x\n")
            self.assertIn(
                "a.mlc:1: ✓ Terminates, since no path can run\n",
                self.run_dwindle("prove", "a.mlc").stdout,
            )


class Flags(SilenceCase):
    def test_flags_for_other_files(self):
        for arguments, count in [
            (["--domain=q", "countdown.smt2"], 1),
            (["--algorithm=lex", "--compare-classes", "loops.c"], 2),
            (["-DA", "-DB", "countdown.mlc"], 1),
            (["--domain=z", "--goal=termination", "countdown.smt2"], 0),
        ]:
            found = self.report(*arguments, status=0)["diagnostics"]
            self.assertEqual([each["code"] for each in found], ["unused-option"] * count)

    def test_once_for_each_kind_of_file(self):
        done = self.run_dwindle("check", "-DA", "countdown.mlc", "forever.mlc", "countdown.smt2")
        self.assertEqual(done.stdout.count("[unused-option]"), 2)


class Faults(Case):
    program = SCRIPTED

    def test_a_fault_is_not_the_unknown_that_a_file_expects(self):
        self.report("-", input="shrug, and expect unknown\n", status=0)
        for order in "abort", "kill", "vanish", "reject":
            self.report("-", input=f"{order}, and expect unknown\n", status=1)


class Certificates(SilenceCase):
    def left_after(self, text, *arguments, status, name="a.c"):
        self.of_text(text, "--certificate=out", *arguments, status=status, name=name)
        return sorted(os.listdir("out"))

    def test_a_lost_verdict(self):
        for text, status in ("#@ algorithm linear\n!vars x\n!path\nx' = x\n", 3), ("!vars", 2):
            self.assertEqual(len(self.left_after(COUNTDOWN, status=0, name="a.mlc")), 1)
            self.assertEqual(self.left_after(text, status=status, name="a.mlc"), [])

    def test_a_verdict_from_a_run_says_that_it_has_none(self):
        Path("a.c").write_text("int main(void) {\nfor (double x = 1; x < 1e30; x *= 1.5) {}\n}\n")
        done = self.run_dwindle("prove", "--certificate=out", "a.c")
        self.assertEqual((done.returncode, os.listdir("out")), (0, []))
        self.assertIn("line 2 of `a.c` has no certificate", done.stderr)

    def test_a_loop_that_has_moved(self):
        text = "void f(unsigned n) { while (n) n--; }\nint main(void) {}\n"
        self.left_after(text, "--goal=termination", status=0)
        self.assertIn("a.c.loop-1.smt2", self.left_after(text, status=0))
        self.assertNotIn("a.c.loop-1.smt2", self.left_after("\n" + text, status=0))

    def test_other_files_stay(self):
        os.mkdir("other")
        text = "void f(unsigned n) { while (n) n--; }\n"
        self.left_after(text, status=0, name="other/a.c")
        Path("out/a.c.loop-9.smt2").write_text("; a.c:9: mine\n")
        self.assertEqual(
            self.left_after("\n" + text, status=0),
            ["a.c.loop-1.smt2", "a.c.loop-2.smt2", "a.c.loop-9.smt2"],
        )


if __name__ == "__main__":
    unittest.main()
