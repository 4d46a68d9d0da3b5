"""Compilation databases, files as people save them, and very large input. Usage: ... DWINDLE"""

import json
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "support"))
import reports

DWINDLE = sys.argv.pop(1)
NEEDS_FLAGS = '#include "step.h"\nvoid f(void) { for (unsigned i = 0; i < LIMIT; i += STEP) {} }\n'


class Inputs(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def prove(self, name, *options):
        (self.report,) = reports.prove(DWINDLE, "--timeout", "0", *options, name, cwd=self.folder)
        self.status = reports.exit_status([self.report])
        return [result["verdict"] for result in self.report["results"]]

    def project(self, place, command):
        self.write("src/a.c", NEEDS_FLAGS)
        self.write("my headers/step.h", "#define STEP 1\n")
        entry = {"directory": str(self.folder), "file": "src/a.c", "command": command}
        self.write(f"{place}/compile_commands.json", json.dumps([entry]))

    def test_database_is_found(self):
        self.project(
            "build", "cc -I 'my headers' -DLIMIT=70000 -Werror -fconserve-stack -o a.o -c src/a.c"
        )
        self.assertEqual(self.prove("src/a.c"), ["proved"])
        self.assertEqual(self.prove("src/a.c", "-DLIMIT=5000000000"), ["refuted"])
        self.assertEqual(
            sorted(path.name for path in self.folder.iterdir()), ["build", "my headers", "src"]
        )

    def test_target_comes_from_the_compiler(self):
        self.project("elsewhere", "/opt/bin/avr-gcc '-Imy headers' -DLIMIT=70000 -c src/a.c")
        self.assertEqual(self.prove("src/a.c"), [])
        self.assertEqual(self.prove("src/a.c", "-p", "elsewhere"), ["refuted"])

    def test_broken_database(self):
        self.write("a.c", "void f(int n) { while (n > 0) n--; }\n")
        self.write("compile_commands.json", "[{")
        self.assertEqual(self.prove("a.c"), ["proved"])
        self.assertEqual(self.report["diagnostics"][0]["code"], "compile-commands")
        self.assertEqual(self.prove("a.c", "-p", "."), [])
        self.assertEqual(self.status, 2)

    def test_unknown_target(self):
        self.write("a.c", "void f(int n) { while (n > 0) n--; }\n")
        self.assertEqual(self.prove("a.c", "--target", "nonsense"), [])
        self.assertIn("target", self.report["diagnostics"][0]["message"])

    def test_error_in_a_header_is_shown_at_its_include(self):
        self.write("a.h", "int x = ;\n")
        self.write("a.c", '\n#include "a.h"\nint main(void) {}\n')
        self.assertEqual(self.prove("a.c", "--goal", "termination"), [])
        error = self.report["diagnostics"][0]
        self.assertEqual(error["line"], 2)
        self.assertIn("a.h, line 1", error["message"])

    def test_ways_of_saving(self):
        text = b"/* caf\xe9 */\nvoid f(void) {\n\t//@ loop endless;\n\t// on\n\tfor (;;) {}\n}"
        for saved in (
            text,
            b"\xef\xbb\xbf" + text,
            text.replace(b"\n", b"\r\n"),
            text.replace(b"\n", b"\r"),
        ):
            self.write("a.c", saved)
            self.assertEqual(self.prove("a.c"), ["refuted"])
            result = self.report["results"][0]
            self.assertEqual((self.status, result["line"], result["column"]), (0, 5, 2))

    def test_long_sum_is_refused_by_name(self):
        self.write("a.c", "int main(int n, char **v) { while (n > 0) n = n" + " + n" * 5000 + "; }")
        self.assertEqual(self.prove("a.c", "--goal", "termination"), ["unknown"])
        self.assertIn("nested more than 1000", self.report["results"][0]["reason"])

    def test_calls_that_double_are_not_all_inlined(self):
        chain = [f"static void f{i + 1}(void) {{ f{i}(); f{i}(); }}" for i in range(60)]
        self.write(
            "a.c",
            "\n".join(
                [
                    "static int g; static void f0(void) { g++; }",
                    *chain,
                    "int main(void) { for (int i = 0; i < 3; i++) f60(); }",
                ]
            ),
        )
        self.assertEqual(self.prove("a.c"), ["proved"])

    def test_long_chain_of_assignments(self):
        self.write(
            "a.c", "void f(unsigned x, int n) { while (n > 0) " + "x = x * x + 1, " * 300 + "n--; }"
        )
        self.assertEqual(self.prove("a.c"), ["proved"])


if __name__ == "__main__":
    unittest.main()
