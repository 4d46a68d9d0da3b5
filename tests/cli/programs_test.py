"""Which goals a C file poses, and how options reach the front end."""
import json
import unittest
from pathlib import Path

from harness import Case


class Programs(Case):
    def goals(self, *arguments, status, **options):
        return [
            (r["goal"], r.get("name", r["line"]), r["verdict"])
            for r in self.report(*arguments, status=status, **options)["results"]
        ]

    def errors(self, *arguments):
        report = self.report(*arguments, status=2)
        self.assertEqual(report["results"], [])
        return [d for d in report["diagnostics"] if d["severity"] == "error"]

    def test_loops_are_the_default_and_endless_is_an_expectation(self):
        self.assertEqual(
            self.goals("loops.c", status=0), [("loop", 2, "proved"), ("loop", 8, "refuted")]
        )

    def test_an_endless_loop_that_ends(self):
        text = Path("loops.c").read_text().replace("for (;;)", "for (int i = 0; i < 9; i++)")
        self.assertEqual(self.goals("-", input=text, status=1)[1], ("loop", 8, "proved"))

    def test_termination(self):
        self.assertEqual(
            self.goals("--goal=termination", "loops.c", status=1), [("termination", 6, "refuted")]
        )
        self.assertRegex(self.run_dwindle("prove", "--format=termcomp", "loops.c").stdout, "^NO\n")

    def test_properties_are_the_default_if_there_are_any(self):
        self.assertEqual(
            self.goals("toggle.c", status=1),
            [("ltl", "recurs", "proved"), ("ltl", "stays", "refuted")],
        )
        self.assertEqual(self.goals("--goal=loops", "toggle.c", status=1), [("loop", 6, "refuted")])

    def test_a_property_from_outside_replaces_them(self):
        Path("a.prp").write_text('CHECK( init(main()), LTL( G F "on == 0" ) )\n')
        for arguments in ["--ltl", "[]AP(on <= 1)"], ["--property", "a.prp"]:
            self.assertEqual(
                [goal[2] for goal in self.goals(*arguments, "toggle.c", status=0)], ["proved"]
            )

    def test_an_error_in_such_a_property_lies_in_its_own_text(self):
        (error,) = self.errors("--ltl", "[]AP(of == 1)", "toggle.c")
        self.assertEqual((error["file"], error["line"], error["column"]), ("<ltl>", 1, 6))

    def test_no_property(self):
        self.assertEqual(self.errors("--goal=ltl", "loops.c")[0]["code"], "no-property")

    def test_a_broken_property_stops_only_properties(self):
        Path("a.c").write_text("//@ ltl invariant p: [](;\nint main(void) { return 0; }\n")
        self.assertTrue(self.errors("a.c"))
        self.assertEqual(self.goals("--goal=termination", "a.c", status=0)[0][2], "proved")

    def test_flags_reach_the_compiler(self):
        Path("include").mkdir()
        Path("include/step.h").write_text("#define NEXT(n) (n - STEP)\n")
        Path("a.c").write_text("#include <step.h>\nvoid f(int n) { while (n > 0) n = NEXT(n); }\n")
        self.report("-Iinclude", "-D", "STEP=1", "a.c", status=0)
        self.report("-I", "include", "-DSTEP=0", "a.c", status=1)
        Path("out").mkdir()
        Path("out/compile_commands.json").write_text(
            json.dumps(
                [
                    {
                        "directory": str(Path.cwd()),
                        "file": "a.c",
                        "command": "cc -Iinclude -DSTEP=2 a.c",
                    }
                ]
            )
        )
        self.report("-p", "out", "a.c", status=0)

    def test_utf16_is_named(self):
        Path("a.c").write_text("int main(void) {}", "utf-16")
        Path("a.prp").write_text('CHECK( init(main()), LTL( G "1" ) )', "utf-16")
        for arguments in ["a.c"], ["--property=a.prp", "loops.c"]:
            (error,) = self.report(*arguments, status=2)["diagnostics"]
            self.assertEqual(error["code"], "encoding")

    def test_target_and_signed(self):
        narrow = "int main(void) { while (sizeof(int) == 2); }"
        self.report("-", input=narrow, status=0)
        self.report("--target=avr", "-", input=narrow, status=1)
        overflow = "int main(void) { int i = 2147483647; i++; while (i > 0); }"
        self.report("-", input=overflow, status=3)
        self.report("--signed=unbounded", "-", input=overflow, status=1)
        self.report("--signed=wrap", "-", input=overflow, status=0)


unittest.main()
