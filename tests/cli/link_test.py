"""Linking as the command line sees it. tests/c/linked has the verdicts."""
import json
import os
import subprocess
import unittest
from pathlib import Path

from harness import DOCS, PATH, PATIENCE, Case, require
from reproducers_test import build, outcome

for tool in "cc", "jq", "parallel":
    require(tool)
MAIN = "unsigned pace(void);\nint x;\nint main(void) {\n    for (x = 9; x; x -= pace()) {}\n}\n"
PACE = "unsigned pace(void) {\n    for (int i = 0; i < 3; i++) {}\n    return 1;\n}\n"


def write_project(**files):
    entries = []
    for name, text in files.items():
        Path(f"{name}.c").write_text(text)
        entries.append({"directory": os.getcwd(), "file": f"{name}.c", "command": "clang -c"})
    os.makedirs("build", exist_ok=True)
    Path("build/compile_commands.json").write_text(json.dumps(entries))


def verdicts(lines):
    return {r["file"]: [g["verdict"] for g in r["results"]] for r in map(json.loads, lines)}


class Linking(Case):
    def verdicts(self, *arguments, status):
        done = self.run_dwindle("prove", "--format=json", *arguments)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return verdicts(done.stdout.splitlines())

    def test_a_database_links_by_itself(self):
        write_project(main=MAIN, pace=PACE)
        both = {"main.c": ["proved"], "pace.c": ["proved"]}
        self.assertEqual(self.verdicts("-p", "build", status=0), both)
        self.assertEqual(self.verdicts("main.c", status=0), {"main.c": ["proved"]})
        self.assertEqual(self.verdicts("--no-link", "main.c", status=3), {"main.c": ["unknown"]})

    def test_the_report_of_a_project_has_the_gravest_first(self):
        write_project(
            a="int ready(void);\nvoid await(void) { while (!ready()) {} }\n" + PACE,
            b='void f(int n) {\n//@ loop accept "r";\nwhile (n) n |= 1;\nwhile (n < 1) n &= 6;\n}\n',
            c="void g(void) { for (unsigned char i = 0; i < 256; i++) {} }\n//@ loop acept;\n",
        )
        done = self.run_dwindle("prove", "-p", "build")
        places = [line.partition(": ")[0] for line in done.stdout.splitlines()]
        self.assertEqual(places[:5], ["c.c:2:5", "b.c:4", "a.c:2", "", "4 goals in 3 files"])
        self.assertIn("Not counted: 1 accepted.", done.stdout)
        self.assertIn("a.c:4: ✓", self.run_dwindle("prove", "-p", "build", "--verbose").stdout)

    def test_a_goal_of_the_whole_program_is_asked_once(self):
        write_project(main=MAIN, pace=PACE)
        once = {"main.c": ["proved"], "pace.c": []}
        self.assertEqual(self.verdicts("-p", "build", "--goal=termination", status=0), once)
        self.assertEqual(self.verdicts("-p", "build", "--ltl", "[]AP(x >= 0)", status=0), once)
        alone = self.verdicts("pace.c", "--ltl", "[]AP(x < 9)", status=1)
        self.assertEqual(alone, {"pace.c": ["refuted"]})

    def test_a_step_in_another_file_names_it(self):
        write_project(main=MAIN, pace=PACE.replace("return 1", "return 0"))
        for method in "execution", "search":
            (result,) = self.report("main.c", "--without", method, status=1)["results"]
            steps = {(step.get("file"), step["line"]) for step in result["counterexample"]["cycle"]}
            self.assertEqual(steps, {(None, 4), ("pace.c", 1), ("pace.c", 2), ("pace.c", 3)})

    def test_an_atom_cannot_name_two_statics(self):
        write_project(main="int main(void) {}\n", a="static int n;\n", b="static int n;\n")
        done = self.run_dwindle("prove", "main.c", "--ltl", "[]AP(n == 0)")
        self.assertEqual(done.returncode, 2)
        self.assertIn("static variable in `a.c` and of one in `b.c`", done.stdout + done.stderr)

    def test_what_is_left_out_is_not_assumed_to_return(self):
        long = "volatile int port;\nvoid far(void) {\n" + "port = 1;" * 10_500 + "for (;;) {}\n}\n"
        write_project(user="void far(void);\nvoid f(unsigned n) { while (n--) far(); }\n", far=long)
        (result,) = self.report("user.c", status=3)["results"]
        self.assertEqual([each["kind"] for each in result["unless"]], ["left-out"])
        self.assertIn("far.c", result["unless"][0]["text"])

    def test_a_reproducer_has_the_other_files(self):
        unneeded = "void gone(void);\nvoid unused(void) { gone(); }\n"
        write_project(
            loop="unsigned pace(void);\nvoid f(unsigned n) { while (n) n -= pace(); }\n",
            main="void f(unsigned);\nint main(void) { f(9); }\n",
            pace="unsigned pace(void) { return 0; }\n" + unneeded,
        )
        (result,) = self.report("loop.c", "--reproducer", os.path.abspath("out"), status=1)[
            "results"
        ]
        reproducer = Path(result["reproducer"])
        self.assertEqual(outcome(build(reproducer), 0.3), "hangs")
        Path("pace.c").write_text("unsigned pace(void) { return 1; }\n" + unneeded)
        self.assertEqual(outcome(build(reproducer), PATIENCE), 0)

    def test_bad_input(self):
        os.mkdir("empty")
        Path("empty/compile_commands.json").write_text("[]")
        for arguments, words in [
            (["-p", "nowhere"], "is missing or is no compilation database"),
            (["-p", "empty"], "lists no C file"),
            (["--link", "-", "a.c"], "cannot link standard input"),
        ]:
            done = self.run_dwindle("prove", *arguments)
            self.assertEqual(done.returncode, 2)
            self.assertIn(words, done.stderr)

    def test_a_file_that_is_gone_costs_only_its_users(self):
        write_project(main=MAIN, pace=PACE, gone="")
        os.remove("gone.c")
        found = self.verdicts("-p", "build", status=2)
        self.assertEqual((found["pace.c"], found["gone.c"]), (["proved"], []))

    def test_the_command_that_splits_a_project(self):
        write_project(main=MAIN, pace=PACE.replace("return 1", "return 0"))
        section = (DOCS / "ci.md").read_text("utf-8").split("## Splitting a project")[1]
        command = section.split("```sh\n")[1].split("```")[0]
        Path("machines").write_text(":\n")
        environment = {**os.environ, "PATH": PATH, "HOME": os.getcwd()}
        done = subprocess.run(["bash", "-c", command], env=environment, capture_output=True)
        self.assertEqual(done.returncode, 1, done.stderr)
        found = verdicts(Path("results.jsonl").read_text().splitlines())
        found = {Path(path).name: each for path, each in found.items()}
        self.assertEqual(found, {"main.c": ["refuted"], "pace.c": ["proved"]})


if __name__ == "__main__":
    unittest.main()
