"""C files: the lenses of loops, their results, and `ltl` comments."""

import random
import tempfile
import unittest
from pathlib import Path

from client import File, ServerTest, until

LIBRARY = """\
int sum(int n) {
    int total = 0;
    for (int index = 0; index < n; index++)
        total += 2;
    return total;
}

void drain(unsigned level) {
    while (level != 0)
        level -= 2;
}

void retry(int tries) {
again:
    if (tries-- > 0)
        goto again;
}
"""

HANDLER = """\
int __VERIFIER_nondet_int(void);
int pending, served;
//@ ltl invariant answered: [](AP(pending == 1) ==> <>AP(pending == 0));
/*@ ltl invariant idle:
  @     []AP(served == 0); */
int main(void) {
    int local = 0;
    //@ loop endless;
    while (1) {
        pending = __VERIFIER_nondet_int() > 0;
        if (pending)
            served = 1;
        pending = 0;
    }
}
"""


def c_file(client, text, uri="file:///a.c"):
    return File(client, text, uri, "c")


def lens_lines(file):
    """The lines, from 1, of the lenses of single goals."""
    lenses = [lens for lens in file.lenses() if len(lens["command"]["arguments"]) == 2]
    return [lens["range"]["start"]["line"] + 1 for lens in lenses]


def command_at(file, needle):
    return {"command": "dwindle.prove", "arguments": [file.uri, file.at(needle)]}


class Lenses(ServerTest):
    def test_each_loop_has_one_and_the_file_has_one(self):
        file = c_file(self.serve(), LIBRARY)
        self.assertEqual(file.titles(), ["Prove all loops (3)"] + 3 * ["Prove termination"])
        ranges = [lens["range"] for lens in file.lenses()[1:]]
        self.assertEqual(ranges, [file.range_of(word) for word in ("for", "while", "again")])

    def test_the_setting_goal_chooses_which_goals_have_one(self):
        for goal, lines in ("ltl", [3, 4]), ("loops", [9]), ("termination", [6]):
            with self.subTest(goal):
                file = c_file(self.serve({"goal": goal}), HANDLER)
                until(lambda: lens_lines(file) == lines)
                self.assertEqual(len(file.lenses()) - len(lines), int(goal == "loops"))
                file.start({"command": "dwindle.prove", "arguments": [file.uri]})
                done = {"proved", "refuted"}
                goals = file.goals(lambda goals: goals and all(g["state"] in done for g in goals))
                self.assertEqual(len(goals), len(lines))

    def test_loops_are_found_in_broken_text(self):
        lines = [
            "void f(int n) {",
            '  puts("while (1)"); /* for (;;) */',
            "  do { n--; } while (n);",
            "  do { n++; } while (0);",
            "  if (n) goto out;",
            "  int x = ;",
            "  while (n > ) { n--; }",
            "out:",
            "  for (;;) {",
        ]
        goals = c_file(self.serve(), "\n".join(lines)).goals()
        self.assertEqual([goal["range"]["start"]["line"] + 1 for goal in goals], [3, 7, 9])

    def test_the_compiler_adds_and_removes_loops_and_they_follow_edits(self):
        lines = [
            "#define FOREVER for (;;)",
            "void f(int n) {",
            "#ifdef NEVER",
            "  while (n) n--;",
            "#endif",
            "  FOREVER { n = 0; }",
            "}",
        ]
        file = c_file(self.serve(), "\n".join(lines))
        until(lambda: lens_lines(file) == [6])
        file.replace("void f", "int g;\nvoid f")
        self.assertEqual(lens_lines(file), [7])
        self.assertEqual(file.prove(), ["refuted"])

    def test_proving_all_includes_what_the_compiler_has_yet_to_find(self):
        file = c_file(self.serve(), "int down(int n) { return n > 0 ? down(n - 1) : 0; }\n")
        file.start({"command": "dwindle.proveLoops", "arguments": [file.uri]})
        file.await_states("proved")

    def test_junk_and_deep_nesting_leave_the_server_working(self):
        client = self.serve()
        for text in ("(" * 70000, "void f() " + "{" * 50000, "a ) { ; ] * ( ' " * 15000):
            file = c_file(client, text)
            self.assertEqual(file.lenses(), [])
        file.change({"text": LIBRARY})
        until(lambda: lens_lines(file) == [3, 9, 14])


class Loops(ServerTest):
    def proved(self):
        file = c_file(self.serve(), LIBRARY)
        self.assertEqual(file.prove(file.lenses()[0]["command"]), ["proved", "refuted", "proved"])
        return file

    def test_a_file_without_main(self):
        file = self.proved()
        self.assertEqual(file.titles()[0], "2 of 3 loops terminate · 1 does not")
        self.assertRegex(file.hover(file.at("for")), r"(?s)Terminates.*index")
        self.assertIsNone(file.hover(file.at("total += 2")))
        refuted = file.diagnostic("refuted")
        self.assertEqual(refuted["range"], file.range_of("while"))
        steps = refuted["relatedInformation"]
        self.assertEqual({step["location"]["uri"] for step in steps}, {file.uri})
        self.assertRegex(" ".join(step["message"] for step in steps), r"level = -?\d")

    def test_links_and_tables_go_only_to_clients_that_render_them(self):
        for general, is_rendered in (({"markdown": {"parser": "marked"}}, True), ({}, False)):
            file = c_file(self.serve(general=general), LIBRARY)
            file.prove()
            hover = file.hover(file.at("while"))
            self.assertIn("line 10", hover)
            self.assertEqual(f"]({file.uri}#L10)" in hover, is_rendered)
            self.assertEqual("|---|" in hover, is_rendered)

    def test_a_missing_front_end_is_named_and_the_lenses_stay(self):
        file = c_file(self.serve(program=self.program_without_front_end()), LIBRARY)
        self.assertEqual(file.prove(), 3 * ["unknown"])
        self.assertIn("libclang", file.hover(file.at("while")))

    def test_one_loop_from_anywhere_in_its_body(self):
        file = c_file(self.serve(), LIBRARY)
        self.assertEqual(file.prove(command_at(file, "level -=")), ["idle", "refuted", "idle"])
        self.assertEqual(file.titles()[0], "0 of 3 loops terminate · 1 does not · 2 not tried")

    def test_places_follow_a_new_comment(self):
        file = self.proved()
        steps = file.diagnostic("refuted")["relatedInformation"]
        file.change({"text": "/* a */\n// b\n" + LIBRARY.replace("total;\n", "total; // c\n")})
        moved = file.diagnostic("refuted")["relatedInformation"]
        for step in steps:
            for end in step["location"]["range"].values():
                end["line"] += 2
        self.assertEqual([step["location"] for step in moved], [step["location"] for step in steps])

    def test_what_only_looks_like_a_comment_outdates_results(self):
        client = self.serve()
        loop = "void f(int n) { while (n > 0) n--; }\n"
        for before, after in (
            ('char *s = "//a";\n', 'char *s = "//b";\n'),
            ('char q = \'"\', *s = "/*a*/";\n', 'char q = \'"\', *s = "/*b*/";\n'),
            ("// a\nint x;\n", "// a \\\nint x;\n"),
            ("#define A\nint x;\n", "#define A int x;\n"),
            ("#define A \\\nint x;\n", "#define A \\\n\nint x;\n"),
            ("int x = __LINE__;\n", "\nint x = __LINE__;\n"),
            ("//@ assigns a;\n", "//@ assigns b;\n"),
        ):
            file = c_file(client, before + loop)
            self.assertEqual(file.prove(), ["proved"])
            file.replace(before, after)
            self.assertEqual(file.goals()[0]["state"], "outdated", after)

    def test_results_come_back_where_the_code_has_not_changed(self):
        file = self.proved()
        file.replace("index++)", "index--)\n")
        self.assertEqual([goal["state"] for goal in file.goals()], 3 * ["outdated"])
        file.await_states("outdated", "refuted", "proved")
        self.assertEqual(file.diagnostic("refuted")["range"], file.range_of("while"))

    def test_a_renamed_variable_is_not_shown_under_its_old_name(self):
        file = self.proved()
        for _ in range(3):
            file.replace("index", "count")
        file.await_states("outdated", "refuted", "proved")

    def test_compile_errors_are_not_repeated_but_a_proof_names_them(self):
        file = c_file(self.serve(), LIBRARY.replace("-= 2", "-= missing"))
        self.assertEqual(file.prove(command_at(file, "while")), ["idle", "unknown", "idle"])
        codes = [item["code"] for item in file.diagnostics(lambda found: found)]
        self.assertEqual(codes, ["unknown"])
        self.assertRegex(file.hover(file.at("while")), "(?s)(?=.*line 10).*missing")

    def test_headers_settings_and_unsaved_text(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="é +")))
        (folder / "a.c").write_text("what is saved is not C")
        (folder / "step.h").write_text("#define STEP SIZE\n")
        text = '#include "step.h"\nvoid f(int n) { while (n > 0) n -= STEP; }\n'
        file = c_file(self.serve({"define": ["SIZE=1"]}), text, (folder / "a.c").as_uri())
        self.assertEqual(file.prove(), ["proved"])
        (folder / "step.h").write_text("#define STEP 0\n")
        file.client.notify("workspace/didChangeWatchedFiles", {"changes": []})
        self.assertIn("outdated", file.titles()[1])
        self.assertEqual(file.prove(), ["refuted"])

    def test_main_as_a_whole_is_a_code_action(self):
        file = c_file(self.serve(), "int main(void) {\n  for (int i = 0; i < 9; i++);\n}\n")
        action = file.actions(file.at("main"))[0]
        self.assertEqual(action["title"], "Prove termination of main")
        self.assertEqual(file.prove(action["command"]), ["proved", "idle"])


class RandomEdits(ServerTest):
    def test_a_result_that_is_kept_is_the_one_that_a_new_proof_gives(self):
        pairs = [
            ("index++", "index--"),
            ("index < n", "index <  n"),
            ("total += 2;", "total += 3;\n"),
            ("level != 0", "level > 0"),
            ("level -= 2", "/* é */\nlevel -= 2"),
            ("tries-- > 0", "tries > 0"),
            ("void drain", "int spare;\n\nvoid drain"),
            ("void retry", "// while (1);\nvoid retry"),
        ]
        chance = random.Random(1)
        file = c_file(self.serve(), LIBRARY)
        places = ("for (", "while (level", "again:")
        file.prove()
        kept_count = 0
        for _ in range(12):
            index = chance.randrange(len(pairs))
            file.replace(*pairs[index])
            pairs[index] = pairs[index][::-1]
            file.goals()  # after the edit
            file.goals()  # after the compiler has read it
            kept = [file.hover(file.at(place)) for place in places]
            file.prove()
            for place, hover in zip(places, kept):
                if "outdated" not in hover:
                    self.assertEqual(hover, file.hover(file.at(place)), file.text)
                    kept_count += 1
        self.assertGreaterEqual(kept_count, 12)


class Properties(ServerTest):
    def test_each_has_a_lens_and_a_hover(self):
        file = c_file(self.serve(), HANDLER)
        self.assertEqual(file.titles()[1:], 2 * ["Prove property"] + ["Prove termination"])
        self.assertEqual(lens_lines(file), [3, 4, 9])
        hover = file.hover(file.at("answered"))
        self.assertIn("[](AP(pending == 1) ==> (<>AP(pending == 0)))", hover)
        self.assertIn("eventually `pending == 0`", hover)

    def test_quick_fixes(self):
        file = c_file(self.serve(), HANDLER)
        for right, wrong in (
            ("==>", "->"),
            ("<>AP", "F AP"),
            ("served == 0", "served = 0"),
            ("served == 0", "servd == 0"),
            ("== 0));", "== 0))"),
        ):
            file.replace(right, wrong)
            (error,) = file.diagnostics(lambda found: found)
            file.apply(file.actions(error["range"]["start"], only=["quickfix"])[0])
            self.assertEqual(file.text.replace(" ", ""), HANDLER.replace(" ", ""))
            self.assertEqual(file.diagnostics(), [])
            file.text = HANDLER
            file.change({"text": HANDLER})

    def test_a_local_name_is_an_error_that_spares_the_other_goals(self):
        file = c_file(self.serve(), HANDLER.replace("AP(served", "AP(local"))
        (error,) = file.diagnostics(lambda found: found)
        self.assertEqual(error["range"], file.range_of("local"))
        self.assertEqual(file.prove(), ["proved", "unknown", "refuted"])
        self.assertIn("an error at line 5", file.titles()[2])

    def test_a_skipped_property_has_no_lens(self):
        text = "#ifdef NEVER\n//@ ltl invariant old: []AP(gone);\n#endif\n" + HANDLER
        file = c_file(self.serve(), text)
        until(lambda: lens_lines(file) == [6, 7, 12])

    def test_verdicts(self):
        file = c_file(self.serve(), HANDLER)
        self.assertEqual(file.prove(), ["proved", "refuted", "refuted"])
        whole, answered, idle, _ = file.titles()
        self.assertEqual(whole, "0 of 1 loop terminates · 1 is endless as intended")
        self.assertRegex(answered, "^✓ Holds")
        self.assertRegex(idle, "^✗ Violated")
        (violated,) = file.diagnostics(lambda found: found)
        self.assertEqual(violated["severity"], 1)
        params = {**file.id, "position": file.at("idle")}
        explanation = file.client.request("dwindle/explanation", params)
        self.assertEqual(explanation["steps"], violated["relatedInformation"])
        lines = [step["location"]["range"]["start"]["line"] for step in explanation["steps"]]
        self.assertIn(file.at("served = 1")["line"], lines)

        file.replace("served == 0", "served >= 0")
        file.await_states("proved", "outdated", "refuted")
        self.assertEqual(file.prove(command_at(file, "served >="))[1:], ["proved", "refuted"])


if __name__ == "__main__":
    unittest.main()
