"""Compiles what `--reproducer` writes: it has to hang on the bug, and exit with 0 on its fix."""
import re
import signal
import subprocess
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import PATIENCE, Case, require

require("cc")
BUGS = Path(__file__).resolve().parent / "bugs"
WATCHED = 0.3  # seconds; a fixed version is done at once
SPIN = "void spin(int n) { while (n > 0) {} }\n"


def build(reproducer, *flags):
    """Runs the command of its first comment, in a folder of its own."""
    command = re.search(r"cc .*(?= && )", reproducer.read_text("utf-8"))[0]
    folder = Path(tempfile.mkdtemp(dir=".")).resolve()
    done = subprocess.run(
        ["bash", "-c", f'{command} "$@"', "bash", *flags], cwd=folder, capture_output=True
    )
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return folder / "reproducer"


def outcome(program, seconds):
    quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
    try:
        return subprocess.run([program], timeout=seconds, cwd=program.parent, **quiet).returncode
    except subprocess.TimeoutExpired:
        return "hangs"


class Reproducers(Case):
    def results(self, path, *options, status=1):
        folder = str(Path("out").resolve())
        return self.report(path, "--reproducer", folder, *options, status=status)["results"]

    def try_pair(self, bug, options):
        """Each file in `bugs` is fixed by the macro FIXED, which may also change its layouts."""
        text = bug.read_text()
        goal = ["--goal=termination"] if "int main(" in text else []
        folder = Path(f"out-{bug.stem}{len(options)}").resolve()
        done = self.run_dwindle("prove", "-j1", "--reproducer", folder, *goal, *options, bug)
        written = list(folder.iterdir())
        self.assertEqual(len(written), 1, done.stdout)
        fix = folder / "fixed.c"
        fix.write_text("#define FIXED\n" + text)
        level = "-O0" if options else "-O2"
        hang = outcome(build(written[0], level), WATCHED)
        self.assertIn(hang, ["hangs", -signal.SIGSEGV] if "recursion" in bug.name else ["hangs"])
        fixed = build(written[0], level, f'-DDWINDLE_SOURCE="{fix}"')
        self.assertEqual(outcome(fixed, PATIENCE), 0)

    def test_each_hangs_until_it_is_fixed(self):
        # Without the search, the runs come from the integer refuter.
        pairs = [(bug, []) for bug in sorted(BUGS.glob("*.c"))]
        pairs += [(bug, ["--without=search"]) for bug in sorted(BUGS.glob("integer_*.c"))]
        with ThreadPoolExecutor(4) as pool:
            tries = [(pair, pool.submit(self.try_pair, *pair)) for pair in pairs]
        for (bug, options), attempt in tries:
            with self.subTest(bug=bug.name, options=options):
                attempt.result()

    def test_only_a_hang_of_its_own_gets_one(self):
        Path("a.c").write_text(
            "void stop(void) { for (;;) {} }\n"
            "void outer(int n, int m) { for (int i = 0; i < n; i++)\n"
            "    while (m > 0) {} }\n"
            "void down(int n) { while (n > 0) n--; }\n"
        )
        written = [result.get("reproducer") for result in self.results("a.c")]
        self.assertEqual(written, [None, None, str(Path("out/a.c.loop-3.c").resolve()), None])

    def test_a_stale_one_is_removed(self):
        Path("other").mkdir()
        for path in ("a.c", "other/b.c"):
            Path(path).write_text(SPIN)
            self.results(path)
        Path("out/a.c.loop-7.c").write_text("/* mine */\n")
        for path in ("a.c", "b.c"):
            Path(path).write_text(SPIN.replace("{}", "n--;"))
            self.results(path, status=0)
        left = sorted(path.name for path in Path("out").iterdir())
        self.assertEqual(left, ["a.c.loop-7.c", "b.c.loop-1.c"])

    def test_paths_and_flags_stay_text(self):
        for number, name in enumerate(['a"b', "a\\b", "a*", "a??", "it's $(x) `y`", "é"]):
            with self.subTest(name=name):
                Path(name).mkdir()
                source = Path(name) / f"{number}.c"
                source.write_text(SPIN)
                (result,) = self.results(str(source), "-DTEXT=*/ ??/\n'", f"-I{name}")
                program = build(Path(result["reproducer"]), "-trigraphs")
                self.assertEqual(outcome(program, WATCHED / 3), "hangs")
                source.write_text(SPIN.replace("{}", "n--;"))
                self.results(str(source), status=0)
                self.assertFalse(Path(result["reproducer"]).exists())

    def test_the_result_says_why_there_is_none(self):
        for path, text, why in [
            ("low.c", "void f(void) { while (*(volatile char *)0x2b) {} }", "fixed address"),
            ("own.c", "void f(int n) { static int k; k += n > 0; while (k == 9) {} }", "`k`"),
            ("new\nline.c", SPIN, "cannot name the file"),
        ]:
            with self.subTest(path=path):
                Path(path).write_text(text)
                (result,) = self.results(path)
                self.assertIn(why, result["no_reproducer"])
                self.assertEqual(list(Path("out").iterdir()), [])
        shown = self.run_dwindle("prove", "--reproducer=out", "-", input=SPIN).stdout
        self.assertIn("There is no reproducer, since the source is not saved in a file.", shown)


if __name__ == "__main__":
    unittest.main()
