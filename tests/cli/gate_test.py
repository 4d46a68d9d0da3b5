"""What counts against the exit status: `--fail-on`, `loop accept` and baselines; and SARIF."""
import json
import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from harness import DOCS, PATH, Case, require

GOOD = "void down(int n) { while (n > 0) n--; }\n"
KINDS = {
    "refuted": "void spin(unsigned n) { while (n != 1) n &= 6; }\n",
    "undefined": "void clear(void) { int t[4]; for (int i = 0; i <= 4; i++) t[i] = 0; }\n",
    "waits": "extern volatile int SR; void send(void) { while (!SR) {} }\n",
    "unknown": "void poll(void); int n; void run(void) { while (n > 0) { poll(); n--; } }\n",
}
HANG = KINDS["refuted"]
UNSEEN = "int ready(void); void await(void) { while (!ready()) {} }\n"
HEADER = '{"format":"dwindle-baseline","version":1}\n'


def write(text, name="a.c"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


class Gate(Case):
    def prove(self, *arguments, status, **options):
        done = self.run_dwindle("prove", *arguments, **options)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def record(self, text):
        write(text)
        self.prove("a.c", "--write-baseline=base", status=0)

    def novelties(self, text, status):
        write(text)
        results = self.report("a.c", "--baseline=base", status=status)["results"]
        return [result.get("baseline") for result in results]


class FailOn(Gate):
    def test_each_kind_counts_alone(self):
        for kind, text in KINDS.items():
            write(text)
            self.prove("a.c", "--fail-on", kind, status=3 if kind == "unknown" else 1)
            done = self.prove("a.c", "--fail-on", ",".join(set(KINDS) - {kind}), status=0)
            self.assertNotIn("✓", done.stdout)
            self.assertIn("Not counted: 1 left out by `--fail-on`.", done.stdout)

    def test_a_wait_for_unseen_code_is_a_wait(self):
        write(UNSEEN)
        self.prove("a.c", "--fail-on=waits", status=3)
        self.prove("a.c", "--fail-on=refuted,unknown", status=0)

    def test_errors_and_broken_expectations_count(self):
        self.prove("typo.mlc", "--fail-on=waits", status=2)
        write(GOOD.replace("while", "/*@ loop endless; */ while"))
        self.prove("a.c", "--fail-on=refuted", status=1)
        self.assertIn("`waits` or `unknown`", self.prove("a.c", "--fail-on=x", status=2).stderr)


def accepting(text, reason='"the caller gives 1"'):
    return text.replace("while", f"\n//@ loop accept {reason};\nwhile")


class Acceptance(Gate):
    def test_the_result_is_shown_and_does_not_count(self):
        write(accepting(HANG))
        text = self.prove("a.c", status=0).stdout
        self.assertIn("a.c:3: ✗ Does not terminate (accepted)\n", text)
        self.assertIn("the caller gives 1", text)
        write(accepting(KINDS["unknown"]) + HANG)
        accepted, other = self.report("a.c", status=1)["results"]
        self.assertEqual(
            (accepted["verdict"], accepted["accepted"]), ("unknown", "the caller gives 1")
        )
        self.assertNotIn("accepted", other)

    def test_nothing_in_the_reason_is_a_clause(self):
        reason = 'see https://x.org/@me; loop endless; loop variant n; ltl invariant `"é" \\'
        write(accepting(HANG, json.dumps(reason, ensure_ascii=False)))
        report = self.report("a.c", status=0)
        (result,) = report["results"]
        self.assertEqual((result["accepted"], report["diagnostics"]), (reason, []))
        self.assertNotIn("expected", result)

    def test_a_reason_is_required(self):
        for reason in "", '""', '" "', "because", '"open', "“curly”", '"a" b':
            write(accepting(HANG, reason))
            (error,) = self.report("a.c", status=2)["diagnostics"]
            self.assertEqual((error["code"], error["line"]), ("no-reason", 2), reason)

    def test_a_proved_loop_gets_a_warning(self):
        write(accepting(GOOD))
        (result,) = self.report("a.c", status=0)["results"]
        self.assertRegex(result["warnings"][0], "`loop accept` is not needed")
        self.assertNotIn("accepted", result)

    def test_in_a_header_and_before_a_recursion(self):
        write(accepting(HANG), "b.h")
        write('#include "b.h"\n//@ loop accept "r";\nint f(int n) { return n ? f(n) : 0; }\n')
        results = self.report("a.c", status=0)["results"]
        self.assertEqual([each["accepted"] for each in results], ["r", "the caller gives 1"])

    def test_slips_excuse_nothing(self):
        for comment, code, status in [
            ('//@ loop accept "r";\nn++;', "no-loop", 1),
            ('// loop accept "r";', "unmarked-annotation", 1),
            ('//@ loop acept "r";', "unknown-annotation", 2),
        ]:
            write(HANG.replace("while", f"\n{comment}\nwhile"))
            self.assertEqual(self.report("a.c", status=status)["diagnostics"][0]["code"], code)

    def test_the_word_alone_stays_free(self):
        write("//@ accept all;\n" + GOOD)
        self.assertEqual(self.report("a.c", status=0)["diagnostics"], [])


def alike(*loops):
    """Each is a variable's next value and a loop's body."""
    text = "".join(f"n = {start}; while (n > 0) {{ {body} }}\n" for start, body in loops)
    return f"void f(unsigned a, unsigned b, unsigned c) {{ unsigned n;\n{text}}}\n"


class Baselines(Gate):
    def test_version_1_is_written_and_read(self):
        stored = Path("baseline-1.jsonl").read_text()
        self.record("".join(KINDS.values()) + GOOD)
        self.assertEqual(Path("base").read_text(), stored)
        write("\ufeff" + stored.replace("\n", "\r\n\r\n") + stored.splitlines()[1], "base")
        done = self.prove("a.c", "--baseline=base", status=0)
        self.assertEqual((done.stdout.count("(in the baseline)"), done.stderr), (4, ""))

    def test_it_survives_edits_and_fails_on_news(self):
        self.record(HANG)
        edited = (
            "/* while (n != 1) */\r\n" + GOOD + "void spin(unsigned n)\n{\n\tint extra = 0;\n"
            "\twhile ( n!=1 // why\n\t) {\n\t\textra = 1;\n\t\tn &= 6;\n\t}\n}\n"
        )
        self.assertEqual(self.novelties(edited, 0), [None, "known"])
        self.assertEqual(self.novelties(HANG.replace("spin", "copy") + HANG, 1), ["new", "known"])

    def test_alike_loops_are_told_apart(self):
        hang, good, other = ("a", "n |= 1;"), ("b", "n--;"), ("c", "n |= 2;")
        self.record(alike(good, hang))
        self.assertEqual(self.novelties(alike(hang, good), 0), ["known", None])
        self.assertEqual(self.novelties(alike(hang), 0), ["known"])
        self.assertEqual(self.novelties(alike(other, good, hang), 1), ["new", None, "known"])
        self.assertEqual(self.novelties(alike(("b", "n |= 4;"), ("a", "n--;")), 1), ["new", None])
        self.assertEqual(
            self.novelties(alike(("c", "n |= 1;"), good, hang), 1), ["new", None, "known"]
        )

    def test_mending_one_copy_does_not_excuse_the_other(self):
        self.record(alike(("0", "n |= 1;"), ("a", "n |= 1;")))
        self.assertEqual(self.novelties(alike(("b", "n |= 1;"), ("a", "n--;")), 1), ["new", None])

    def test_worse_is_new_and_better_is_not(self):
        worse = KINDS["unknown"].replace("poll(); n--;", "n |= 1;")
        self.record(KINDS["unknown"])
        self.assertEqual(self.novelties(worse, 1), ["worse"])
        self.record(worse)
        self.assertEqual(self.novelties(KINDS["unknown"], 0), ["known"])

    def test_entries_that_no_longer_occur_are_told(self):
        for name in "a.c", "b.c", "c.c":
            write(HANG, name)
        self.prove("a.c", "b.c", "c.c", "--write-baseline=base", status=0)
        write(HANG.replace("n &= 6", "n = 1"))
        os.remove("b.c")
        gone = "dwindle: note: in the baseline, but no longer found: `%s`, in `spin`, "
        self.assertEqual(
            self.prove("a.c", "--baseline=base", status=0).stderr.splitlines(),
            [gone % name + "`while(n!=1)` (refuted)" for name in ("a.c", "b.c")]
            + ["dwindle: note: the baseline has 1 goal that this run did not come to"],
        )

    def test_a_moved_checkout_and_another_folder(self):
        write("static inline " + HANG, "old/include/b.h")
        for name in "ac":
            write('#include "../include/b.h"\n' + UNSEEN, f"old/src/{name}.c")
        shutil.copy("forever.mlc", "old/src")
        self.prove("src", "--write-baseline=src/base", status=0, cwd="old")
        os.mkdir("old/.git")
        self.prove("src", "--write-baseline=../outside", status=0, cwd="old")
        os.renames("old", "else/new")
        for source, baseline, folder in [
            (".", "base", "else/new/src"),
            (os.path.abspath("else/new/src"), "else/new/src/base", "."),
            ("new/src", "../outside", "else"),
        ]:
            done = self.prove(source, "--baseline", baseline, status=0, cwd=folder)
            self.assertEqual((done.stdout.count("(in the baseline)"), done.stderr), (4, ""))

    def test_properties_are_known_by_name(self):
        text = "int x;\n//@ ltl invariant p: []AP(x == 0);\nint main(void) { x = 1; }\n"
        self.record(text)
        more = "//@ ltl invariant q: []AP(x < 1);\n" + text
        self.assertEqual(self.novelties(more, 1), ["new", "known"])

    def test_a_bad_baseline_is_refused_with_place_and_cause(self):
        self.record(HANG)
        entry = Path("base").read_text().splitlines(True)[1]
        for text, words in [
            ("", "line 1: the file is empty"),
            (entry, "line 1: this is no baseline"),
            (HEADER.replace("1", "2") + "?", "line 1: the baseline has version 2"),
            (HEADER + entry + entry[:50], "line 3: the baseline is damaged"),
            (HEADER + "<<<<<<< HEAD\n" + entry, "line 2: a merge conflict"),
            (HEADER + entry.replace('"kind":"r', '"kind":"x'), "line 2: `kind` must be"),
            (HEADER + entry.replace("spin", "spun"), "line 2: `fingerprint` must be"),
            (HEADER + entry.replace('"alike":1', '"alike":1e99'), "line 2: `alike` must be"),
        ]:
            write(text, "base")
            done = self.prove("a.c", "--baseline=base", status=2)
            self.assertIn(f"`base`, {words}", done.stderr)
            self.assertEqual(done.stdout, "")

    def test_writing_loses_nothing(self):
        self.record(HANG)
        before = Path("base").read_text(), sorted(os.listdir())
        self.prove("typo.mlc", "--write-baseline=base", status=2)
        self.assertEqual(self.run_dwindle("check", "a.c", "--write-baseline=base").returncode, 2)
        for target in "a.c", "suite", "missing/base", "-":
            self.assertEqual(self.prove("a.c", "--write-baseline", target, status=2).stdout, "")
        self.assertEqual((Path("base").read_text(), sorted(os.listdir())), before)
        self.assertEqual(Path("a.c").read_text(), HANG)

    def test_it_is_replaced_through_a_link_and_keeps_its_mode(self):
        self.record(HANG)
        os.chmod("base", 0o640)
        os.symlink("base", "link")
        write(accepting(HANG))
        self.prove("a.c", "--baseline=link", "--write-baseline=link", status=0)
        self.assertEqual(Path("base").read_text(), HEADER)
        self.assertEqual(os.stat("base").st_mode & 0o777, 0o640)


class Sarif(Gate):
    def log(self, *arguments, status, **options):
        done = self.prove("--format=sarif", *arguments, status=status, **options)
        (run,) = json.loads(done.stdout)["runs"]
        rules = {rule["id"] for rule in run["tool"]["driver"]["rules"]}
        self.assertLessEqual({result["ruleId"] for result in run["results"]}, rules)
        return run["results"]

    def test_findings_only_with_the_fingerprints_of_baselines(self):
        self.record(GOOD + "void stop(void) { while (1); }\n" + "".join(KINDS.values()))
        stored = [json.loads(line) for line in Path("base").read_text().splitlines()[1:]]
        results = self.log("a.c", status=1)
        self.assertEqual([each["ruleId"] for each in results], list(KINDS))
        self.assertEqual(
            {(r["ruleId"], print) for r in results for print in r["partialFingerprints"].values()},
            {(entry["kind"], entry["fingerprint"]) for entry in stored},
        )
        steps = results[0]["codeFlows"][0]["threadFlows"][0]["locations"]
        self.assertEqual(steps[-1]["location"]["physicalLocation"]["region"]["startLine"], 3)
        self.assertRegex(steps[-1]["location"]["message"]["text"], "^cycle 2: `n &= 6`")

    def test_suppressions(self):
        self.record(UNSEEN)
        write(UNSEEN + accepting(HANG) + accepting(GOOD))
        known, accepted, needless = self.log("a.c", "--baseline=base", status=0)
        self.assertEqual(known["suppressions"][0]["kind"], "external")
        self.assertEqual(
            accepted["suppressions"], [{"kind": "inSource", "justification": "the caller gives 1"}]
        )
        self.assertEqual(
            (needless["ruleId"], needless["suppressions"]), ("needless-acceptance", [])
        )

    def test_paths_start_at_the_checkout(self):
        write(HANG, "top/src/a b.c")
        os.makedirs("top/.git")
        for path, folder in ("a b.c", "top/src"), (os.path.abspath("top/src/a b.c"), "."):
            (result,) = self.log(path, status=1, cwd=folder)
            self.assertEqual(
                result["locations"][0]["physicalLocation"]["artifactLocation"],
                {"uri": "src/a%20b.c", "uriBaseId": "%SRCROOT%"},
            )


class Workflow(Gate):
    def test_the_commands_of_the_page(self):
        page = (DOCS / "ci.md").read_text("utf-8")
        self.assertIn("".join(Path("baseline-1.jsonl").read_text().splitlines(True)[:2]), page)
        first = re.search(r"```sh\n(.*?)```", page, re.S)[1]
        gate, sift = re.findall(r" run: (?:\|\n)?((?:.*\\\n)*.*)", page.split("```")[3])

        def run(command):
            environment = {**os.environ, "PATH": PATH}
            return subprocess.run(["bash", "-ec", command], env=environment, capture_output=True)

        write(HANG, "src/a.c")
        self.assertEqual(run(first).returncode, 0)
        for text, status, alerts in (GOOD + HANG, 0, []), (HANG + KINDS["waits"], 1, ["waits"]):
            write(text, "src/a.c")
            self.assertEqual((run(gate).returncode, run(sift).returncode), (status, 0))
            log = json.loads(Path(re.search("sarif_file: (.*)", page)[1]).read_text())
            self.assertEqual([each["ruleId"] for each in log["runs"][0]["results"]], alerts)


require("jq")
unittest.main()
