"""The goals of included files, and the loops that a compile error costs."""
import json
import os
import unittest
from pathlib import Path

from harness import Case

SPIN = "static inline void spin(unsigned char n) {\n    while (n) n -= STEP;\n}\n"
GOOD = "void good(unsigned n) { while (n) n--; }\n"


def write(**files):
    for name, text in files.items():
        Path(".".join(name.rsplit("_", 1))).write_text(text)


def goals(report):
    return [(r.get("file"), r["line"], r["verdict"]) for r in report["results"]]


class IncludedFiles(Case):
    def reports(self, *arguments, status):
        done = self.run_dwindle("prove", "--format=json", *arguments)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return [json.loads(line) for line in done.stdout.splitlines()]

    def test_a_loop_in_an_included_c_file(self):
        write(b_c=SPIN, a_c='#define STEP 0\n#include "b.c"\n' + GOOD)
        report = self.report("a.c", status=1)
        self.assertEqual(goals(report), [(None, 3, "proved"), ("b.c", 2, "refuted")])
        hang = report["results"][1]
        self.assertEqual((hang["function"], hang["column"]), ("spin", 5))
        self.assertEqual({step["file"] for step in hang["counterexample"]["cycle"]}, {"b.c"})
        for form, words in [
            ("text", "b.c:2: ✗"),
            ("sarif", '"uri":"b.c"'),
            ("html", "b.c, included by a.c"),
            ("latex", r"included\ by"),
            ("termcomp", "NO\n"),
        ]:
            done = self.run_dwindle("prove", "--goal=loops", "--format", form, "a.c")
            self.assertIn(words, done.stdout)
            self.assertNotIn("no loop", done.stdout)

    def test_every_kind_of_loop_at_any_depth(self):
        os.mkdir("include")
        write(
            a_c='#include <outer.h>\nvoid body(int n) {\n#include "body.inc"\n}\n',
            body_inc="while (n) {}\n",
        )
        Path("include/outer.h").write_text('#include "inner.h"\n')
        Path("include/inner.h").write_text(
            "static int again(int n) { return again(n); }\n"
            "static void jump(int n) { back: if (n) goto back; }\n"
            "static void once(void) { do {} while (0); }\n"
        )
        self.assertEqual(
            goals(self.report("-Iinclude", "a.c", status=1)),
            [("include/inner.h", 1, "refuted"), ("include/inner.h", 2, "refuted")]
            + [("body.inc", 1, "refuted")],
        )

    def test_steps_of_the_includer(self):
        write(s_h="static void f(int n) { while (n) {} }\n")
        write(a_c='#include "s.h"\nint x;\nint main(void) { x = 1; f(x); }\n')
        self.assertNotIn("initialisation", self.run_dwindle("prove", "a.c").stdout)

    def test_found_through_a_database(self):
        os.makedirs("project/include")
        Path("project/include/s.h").write_text(SPIN)
        Path("project/a.c").write_text('#include "s.h"\n')
        command = "cc -Iinclude -DSTEP=0 -c a.c"
        entry = {"directory": os.path.abspath("project"), "file": "a.c", "command": command}
        Path("project/compile_commands.json").write_text(json.dumps([entry]))
        [result] = self.report("project/a.c", status=1)["results"]
        self.assertTrue(os.path.samefile(result["file"], "project/include/s.h"))

    def test_system_headers_have_no_goals(self):
        write(s_h="#pragma GCC system_header\nstatic void f(int n) { while (n) {} }\n")
        write(a_c='#include <stdlib.h>\n#include "s.h"\n' + GOOD)
        self.assertEqual(goals(self.report("a.c", status=0)), [(None, 3, "proved")])

    def test_listed_once_unless_a_later_includer_differs(self):
        write(s_h=SPIN)
        for name, step in ("a", 1), ("b", 1), ("c", 0), ("d", 0):
            Path(f"{name}.c").write_text(
                f'#define STEP {step}\n#include "./s.h"\nvoid f(int n) {{ spin(n); }}\n'
            )
        self.assertEqual(
            [goals(each) for each in self.reports("a.c", "b.c", "c.c", "d.c", status=1)],
            [[("s.h", 2, "proved")], [], [("s.h", 2, "refuted")], []],
        )

    def test_annotations_of_its_loops(self):
        write(
            a_c='#include "s.h"\n', s_h="void f(unsigned n) {\n//@ loop endless;\nwhile (n) n--; }"
        )
        self.assertEqual(self.report("a.c", status=1)["results"][0]["expected"], "refuted")
        write(s_h="void f(unsigned n) {\n//@ loop endles;\nwhile (n) n--; }")
        [error] = self.report("a.c", status=2)["diagnostics"]
        self.assertEqual((error["file"], error["line"]), ("s.h", 2))

    def test_properties(self):
        write(
            p_h="#ifndef P\n#define P\nextern int x;\n#ifndef OFF\n"
            "//@ ltl invariant zero: []AP(x == 0);\n#endif\n#endif\n",
            a_c='#include "p.h"\nint x;\nint main(void) {\n    x = 1;\n    while (x) x--;\n}\n',
            b_c='#include "p.h"\n' + GOOD,
        )
        library, program = self.reports("b.c", "a.c", status=1)
        self.assertEqual(goals(library), [(None, 2, "proved")])
        self.assertEqual(library["not_tried"], {"loops": 0, "properties": 1})
        self.assertEqual(goals(program), [("p.h", 5, "refuted")])
        self.assertRegex(self.run_dwindle("prove", "a.c").stdout, r"(?s)^p.h:5: ✗.*`?x = 1")
        self.assertEqual(goals(self.report("--goal=ltl", "a.c", status=1)), goals(program))
        self.assertEqual(goals(self.report("-DOFF", "a.c", status=0)), [(None, 5, "proved")])
        write(p_h="extern int x;\n//@ ltl invariant zero: []AP(y == 0);\n")
        [error] = self.report("a.c", status=2)["diagnostics"]
        self.assertEqual((error["file"], error["code"]), ("p.h", "unknown-name"))

    def test_loops_that_are_not_tried(self):
        write(s_h=SPIN, a_c='#define STEP 0\n#include "s.h"\nint main(void) {}\n')
        self.assertEqual(
            self.report("--goal=termination", "a.c", status=0)["not_tried"]["loops"], 1
        )


class LostLoops(Case):
    def test_a_loop_with_an_error_is_unknown(self):
        for body in [
            "while (n > ) n--;",
            "while (missing) n--;",
            "while (n > 0 { n--; }",
            "for (int i = 0; i < n i++) {}",
            "for (missing_t i = 0; i < n; i++) {}",
            "do { n-- } while (n +);",
            "do n--; while (n +);",
            "whlie (n) { n--; }",
            "EACH(n +) {}",
            "list_for_each(n) { n--; }",
            "again: n--; if (n > ) goto again;",
            "bad(n - );",
        ]:
            with self.subTest(body):
                write(a_c=f"#define EACH(x) while (x)\n{GOOD}void bad(int n) {{ {body} }}\n")
                report = self.report("a.c", status=3)
                self.assertEqual(goals(report), [(None, 2, "proved"), (None, 3, "unknown")])
                self.assertEqual(report["results"][1]["function"], "bad")

    def test_after_a_directive_with_any_line_ending(self):
        for ending in "\r", "\r\n":
            text = f"#define A \\\n for\n{GOOD}void bad(int n) {{ while (n > ) n--; }}\n"
            Path("a.c").write_bytes(text.replace("\n", ending).encode())
            self.assertEqual(
                goals(self.report("a.c", status=3)), [(None, 3, "proved"), (None, 4, "unknown")]
            )

    def test_in_an_included_file(self):
        write(a_c=GOOD + '#include "b.h"\n', b_h="\nstatic void f(int n) { while (n > ) n--; }\n")
        self.assertEqual(goals(self.report("a.c", status=3))[1], ("b.h", 2, "unknown"))

    def test_an_error_without_a_loop_costs_nothing(self):
        write(
            a_c=GOOD + "#define ONCE(x) do { x; } while (0)\n"
            'void bad(int n) { ONCE(n = "for"[0]); /* while */ n = ; goto end; end:;\n'
            "#if 0\nwhile (n) {}\n#endif\n#define UNUSED \\\n for (;;)\n}\n"
        )
        self.assertEqual(goals(self.report("a.c", status=0)), [(None, 1, "proved")])


if __name__ == "__main__":
    unittest.main()
