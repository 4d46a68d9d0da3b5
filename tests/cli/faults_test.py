"""Workers that crash, hang or grow; a front end that does; and a parent that is killed."""
import os
import resource
import shutil
import signal
import subprocess
import sys
import unittest
from pathlib import Path

from harness import DWINDLE, PATIENCE, SCRIPTED, Case, wait_for

# What precedes the words of a scripted worker that answers.
SAID = "the worker process "
FINE = SAID + "fine"


def children(pid):
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            if int(stat.read_text().rpartition(")")[2].split()[1]) == pid:
                found.append(int(stat.parent.name))
        except OSError:
            pass
    return found


def is_gone(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "Z"
    except OSError:
        return True


class Workers(Case):
    program = SCRIPTED

    def results(self, script, *arguments, **options):
        return self.report("-", *arguments, input=script, status=3, **options)["results"]

    def reasons(self, script, *arguments, **options):
        return [result["reason"] for result in self.results(script, *arguments, **options)]

    def test_a_fault_costs_one_goal(self):
        self.assertEqual(
            self.reasons("abort\nfine\nkill\nvanish\nexhaust\nfine\n", "--jobs=3"),
            [
                "the worker process crashed (Aborted), which is a bug",
                FINE,
                "the worker process was killed, perhaps because the system ran out of memory",
                "the worker process ended without an answer",
                "the memory limit of 2048 MB was reached",
                FINE,
            ],
        )

    def test_a_fault_in_an_explanation_spares_the_verdict(self):
        self.assertEqual(self.reasons("inexplicable\n"), ["No linear ranking function over Z"])

    def test_time_limit(self):
        self.assertEqual(
            self.reasons("hang\n", "--timeout=0.05"), ["the time limit of 0.05 s was reached"]
        )

    def test_memory_limit(self):
        self.assertEqual(
            self.reasons("grow\n", "--memory=40", "--timeout=0"),
            ["the memory limit of 40 MB was reached"],
        )

    def test_steps_survive_a_crash(self):
        self.assertEqual(self.results("abort\n", "--verbose")[0]["steps"], ["started"])

    def test_a_reply_larger_than_a_pipe(self):
        self.assertEqual(self.reasons("x" * 300_000 + "\n"), [SAID + "x" * 300_000])

    def test_a_worker_is_cut_off_from_its_parents_files(self):
        with open("countdown.mlc") as inherited:
            self.assertEqual(
                self.reasons("descriptors\nprint\n", pass_fds=[inherited.fileno()]),
                [SAID + "4 descriptors", SAID + "printed"],
            )

    def test_children_that_are_ignored(self):
        ignore = lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN)
        self.assertIn("crashed", self.reasons("abort\n", preexec_fn=ignore)[0])

    def test_more_jobs_than_descriptors(self):
        limit = lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (24, 24))
        self.assertEqual(self.reasons("fine\n" * 40, "--jobs=40", preexec_fn=limit), [FINE] * 40)

    def test_a_crash_while_reading(self):
        report = self.report("-", input="read abort\n", status=2)
        self.assertEqual(report["results"], [])
        self.assertIn("crashed", report["diagnostics"][0]["message"])

    def test_jobs_and_the_end_of_the_parent(self):
        Path("a.c").write_text("hang\n" * 5)
        for ending in signal.SIGKILL, signal.SIGTERM:
            parent = self.start("prove", "--jobs=3", "--timeout=0", "a.c")
            wait_for(lambda: len(children(parent.pid)) >= 3)
            workers = children(parent.pid)
            self.assertEqual(len(workers), 3)
            parent.send_signal(ending)
            wait_for(lambda: all(map(is_gone, workers)))

    def test_pipes_that_do_not_block(self):
        unblock = lambda: [os.set_blocking(descriptor, False) for descriptor in (0, 1)]
        self.assertEqual(
            self.reasons("x" * 999_999 + "\n", preexec_fn=unblock), [SAID + "x" * 999_999]
        )

    def test_a_closed_pipe_ends_the_run(self):
        Path("a.c").write_text("fine\nhang\n")
        for is_default in True, False:  # Python itself ignores SIGPIPE
            reader, writer = os.pipe()
            os.close(reader)
            parent = self.start(
                "prove",
                "--timeout=0",
                "a.c",
                stdout=writer,
                stderr=subprocess.PIPE,
                restore_signals=is_default,
            )
            os.close(writer)
            self.assertEqual(parent.wait(PATIENCE), -signal.SIGPIPE if is_default else 2)
            self.assertEqual(parent.stderr.read(), b"")


class FrontEnd(Case):
    def setUp(self):
        super().setUp()
        self.program = os.path.abspath(shutil.copy(DWINDLE, "."))

    def fake(self, script):
        Path("dwindle-clang").write_text(f"#!/bin/sh\n{script}\n")
        Path("dwindle-clang").chmod(0o755)

    def error(self, *flags):
        (diagnostic,) = self.report(*flags, "loops.c", status=2)["diagnostics"]
        return diagnostic["message"]

    def test_missing(self):
        self.assertIn("libclang", self.error())
        self.report("countdown.mlc", status=0)

    def test_crash(self):
        self.fake("kill -SEGV $$")
        self.assertIn("the C front end crashed", self.error())

    def test_its_memory_is_watched(self):
        self.fake(
            f"exec '{sys.executable}' -c 'held = b\"x\" * (2200 << 20); "
            "import signal; signal.pause()'"
        )
        self.assertIn("the memory limit of 2048 MB was reached", self.error("--timeout=0"))

    def test_nonsense(self):
        self.fake("echo nonsense")
        self.assertIn("cannot be read", self.error())

    def test_it_ends_with_the_parent(self):
        self.fake("echo $$ > pid.new; mv pid.new pid; exec sleep 600")
        parent = self.start("prove", "loops.c")
        wait_for(Path("pid").exists)
        parent.kill()
        wait_for(lambda: is_gone(int(Path("pid").read_text())))


unittest.main()
