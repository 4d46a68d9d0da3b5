"""What .dwindle.yaml sets, and what it refuses; and contracts as people save them."""
import os
import unittest
from pathlib import Path

from harness import Case

LOOP = "!vars\nx\n!pvars\nx'\n!path\nx >= 1\nx' = x - 1\n"
STEPS = "void f(unsigned s) {\n  for (unsigned i = 0; i < 9; i += s) {}\n}\n"
LAUGHS = "a: &a [x, x]\n" + "".join(
    f"{chr(98 + i)}: &{chr(98 + i)} [{f'*{chr(97 + i)}, ' * 9}x]\n" for i in range(20)
)
FAULTS = {
    "timeot: 3": "line 1, column 1: there is no key `timeot` here; did you mean `timeout`?",
    "timeout: soon": "line 1, column 10: `timeout` takes a number of seconds",
    "timeout: [1]": "line 1, column 10: `timeout` takes one value",
    "verbose:": "line 1, column 1: `verbose` takes one value",
    "define: [A, [B]]": "line 1, column 13: `define` takes a value, or a list of values",
    "define: |\n A\n B": "line 1, column 9: `define` takes a value on one line",
    "timeout: 1\ntimeout: 2": "line 2, column 1: `timeout` is given at line 1 already",
    "max-depth: 1\nmaxDepth: 2": "line 2, column 1: `max-depth` is given twice",
    "novel: 1\nversion: 2": "line 2, column 10: `version` takes `1`",
    "certificate: out": "line 1, column 1: `certificate` cannot be set here",
    "reproducer: out": "line 1, column 1: `reproducer` cannot be set here",
    "write-baseline: out": "line 1, column 1: `write-baseline` cannot be set here",
    "expect: proved": "line 1, column 1: `expect` belongs in a `#@` line",
    "- timeout": "line 1, column 1: this is no list of `key: value` lines",
    "timeout: 1\n---\ntimeout: 2": "line 2, column 1: a second document",
    "contracts: [f]": "line 1, column 12: `contracts` takes functions or `STRUCT.FIELD`",
    "contracts:\n  cfg->read: {assigns: x}": "line 2, column 3: `contracts` takes functions or",
    "contracts:\n  f: x > 0": "line 2, column 6: `f` takes the keys `requires`",
    "contracts:\n  f:\n    require: x": "line 3, column 5: there is no key `require` here; did",
    "contracts:\n  f:\n    assigns: []": "line 3, column 14: `assigns` takes a location",
    "contracts:\n  f:\n    assigns: *p": "line 3, column 14: aliases, anchors and tags are not",
    "contracts:\n  f:\n    requires: !p": "line 3, column 15: aliases, anchors and tags are not",
    'contracts:\n  f:\n    ensures: "\\result"': "line 3, column 14: in double quotes, a backslash",
    "contracts:\n  f:\n    parameters: [a, a]": "line 3, column 21: `parameters` takes a list of",
    "contracts:\n\tf: 1": "line 2, column 1: YAML is indented with spaces",
    "timeout:\u00a01\njobs: 1": "line 1, column 9: YAML does not take this no-break space",
    "facts:\n  s.size: size > 0": "line 2, column 3: `facts` takes tags or typedef names",
    "accept:\n  f: ' '": "line 2, column 6: `f` takes one value",
    "timeout: 1\n\0": "line 2, column 1: this is no text in UTF-8",
    LAUGHS: "line 1, column 4: aliases, anchors and tags are not read",
    "a: " + "[" * 100000: "line 1, column 12: this is nested deeper than the limit of 8",
    "# long\n" * 40000: "the file is larger than the limit of 256 KB",
}


def write(name, text, encoding="utf-8"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(text.encode(encoding))


class Options(Case):
    def test_the_nearest_file_counts_and_has_paths_of_its_own(self):
        write(".dwindle.yaml", "no such key: 1\n")
        write("p/.dwindle.yaml", "include-dir: headers\ndefine: [A=1, B=1]\n")
        write("p/headers/step.h", "#define STEP (A * B)\n")
        write("p/src/a.c", '#include "step.h"\nvoid f(int n) { while (n > 0) n -= STEP; }\n')
        self.report("p/src/a.c", status=0)
        self.report("a.c", status=0, cwd="p/src")
        self.report("-DB=0", "p/src/a.c", status=1)

    def test_a_line_of_the_file_and_a_flag_override_it(self):
        def domain(*flags):
            return self.report(*flags, "a.mlc", status=0)["results"][0]["assumptions"][0][-1]

        write(".dwindle.yaml", "domain: q\n")
        write("a.mlc", LOOP)
        self.assertEqual([domain(), domain("--domain=z")], ["Q", "Z"])
        write("a.mlc", "#@ domain z\n" + LOOP)
        self.assertEqual([domain(), domain("--domain=q")], ["Z", "Q"])

    def test_those_of_a_whole_run(self):
        write("a.c", STEPS)
        write(".dwindle.yaml", "format: json\nfail-on: [waits, unknown]\n")
        done = self.run_dwindle("prove", "a.c")
        self.assertEqual((done.returncode, done.stdout[0]), (0, "{"))
        done = self.run_dwindle("prove", "--format=text", "--fail-on=refuted", "a.c")
        self.assertEqual((done.returncode, done.stdout[:4]), (1, "a.c:"))

    def test_an_accepted_function(self):
        write("a.c", STEPS)
        write(".dwindle.yaml", "accept: {f: the watchdog ends it}\n")
        self.assertIn("the watchdog ends it", str(self.report("a.c", status=0)))
        write(".dwindle.yaml", "accept: {g: the watchdog ends it}\n")
        self.report("a.c", status=1)

    def test_a_value_is_never_a_flag_of_its_own(self):
        write("a.c", "void f(int n) { while (n > 0) n--; }\n")
        before = sorted([*os.listdir(), ".dwindle.yaml"])
        for key in "define", "include-dir", "isystem", "target":
            write(".dwindle.yaml", f"{key}: '-MD -MF written'\n")
            self.run_dwindle("prove", "a.c")
            self.assertEqual(sorted(os.listdir()), before)


class Faults(Case):
    def fault(self):
        report = self.report("a.mlc", status=2)
        self.assertEqual(report["results"], [])
        (diagnostic,) = report["diagnostics"]
        self.assertTrue(diagnostic["message"].startswith("in `.dwindle.yaml`, "))
        return diagnostic["message"]

    def test_each_has_its_place_and_cause(self):
        write("a.mlc", LOOP)
        for text, words in FAULTS.items():
            write(".dwindle.yaml", text)
            self.assertIn(words, self.fault())

    def test_a_pipe_is_not_opened(self):
        write("a.mlc", LOOP)
        os.mkfifo(".dwindle.yaml")
        self.assertIn("no regular file", self.fault())

    def test_a_clause_or_a_field_that_the_code_lacks(self):
        write("a.c", "struct s { int n; };\n" + STEPS)
        write(".dwindle.yaml", "contracts:\n  f: {requires: t > 0}\n  s.n: {assigns: \\nothing}\n")
        messages = [each["message"] for each in self.report("a.c", status=3)["diagnostics"]]
        self.assertRegex(messages[0], r"`.dwindle.yaml`, line 2: .*`t` is no parameter")
        self.assertRegex(messages[1], r"line 3: `struct s` has no field `n` that points to a")

    def test_a_fact_about_what_other_stores_can_change(self):
        walk = "void f(struct s *p) { for (unsigned i = 0; i < 9; i += *p->n * g) {} }\n"
        write("a.c", "unsigned g; struct s { unsigned *n; };\n" + walk)
        write(".dwindle.yaml", "facts: {s: ['*n == 1', n != 0 ==> g == 1]}\n")
        messages = [each["message"] for each in self.report("a.c", status=3)["diagnostics"]]
        self.assertEqual(["more than the struct itself" in each for each in messages], [True] * 2)

    def test_a_linked_file_without_the_fact_has_to_keep_it(self):
        record = "struct s { unsigned n; };\n"
        walk = "void f(struct s *p) { for (unsigned i = 0; i < 9; i += p->n) {} }\n"
        write("x/.dwindle.yaml", "facts: {s: n == 1}\n")
        write("x/a.c", record + walk)
        for value, status in (1, 0), (0, 3):
            write("y/b.c", record + f"void g(struct s *p) {{ p->n = {value}; }}\n")
            self.assertEqual(
                self.run_dwindle("prove", "--link", "x/a.c", "y/b.c").returncode, status
            )


class AsSaved(Case):
    def test_a_project_file(self):
        write("a.c", STEPS)
        text = "\ufeff# é\r\ncontracts:\r\n  f:\r\n    requires: >\r\n      0 < s\r\n      < 5;\r\n"
        for encoding in "utf-8", "utf-16-le":
            write(".dwindle.yaml", text, encoding)
            self.assertEqual(self.report("a.c", status=0)["diagnostics"], [])

    def test_an_annotation(self):
        comments = (
            "\ufeff/*@\r\n\t@ requires\u00a0small: 1 ≤ s ≤ 5; // why\r\n\t@*/\r\n",
            "//@ requires 0 < s\r//@   && s < 0b101\r",
            "// @ requires 0 < s;\n// @ requires s < '\\n';\n",
            "/**\n * Walks.\n * @requires 0 < s < 5;\n */\n",
            "/*@ requires 0 < s */ /* more */ /*@ requires s < 5; */\n__attribute__((cold))\n",
        )
        write("a.c", "".join(c + STEPS.replace("f(", f"f{i}(") for i, c in enumerate(comments)))
        self.assertEqual(self.report("a.c", status=0)["diagnostics"], [])

    def test_a_clause_past_a_limit(self):
        macros = "#define M0 s\n" + "".join(f"#define M{i + 1} M{i}+M{i}\n" for i in range(40))
        texts = "(" * 100000 + "s", "M40 > 0", "(0 < " * 40 + "s" + " < 1 ? 1 : 0)" * 40
        write("a.c", macros + "".join(f"//@ requires {text};\n" for text in texts) + STEPS)
        messages = [each["message"] for each in self.report("a.c", status=3)["diagnostics"]]
        for words, message in zip(
            ("1000 tokens", "more than 1000", "too large"), messages, strict=True
        ):
            self.assertIn(words, message)


if __name__ == "__main__":
    unittest.main()
