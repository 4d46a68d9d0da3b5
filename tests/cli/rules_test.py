"""`--signed`, `--assume` and `--no-assume`: each changes the answer that it should, and no other."""
import unittest
from pathlib import Path

from harness import Case

DOUBLING = "void grow(int need) { for (int size = 1; size < need;) size *= 2; }\n"
COUNTING_UP = "int main(void) { int x = 1; while (x > 0) x++; }\n"
LINE_END = "const char *end(const char *p) { while (*p != 10) p++; return p; }\n"
STRING_END = "const char *end(const char *p) { while (*p) p++; return p; }\n"
CALL = "void step(void);\nvoid run(void) { for (int i = 0; i < 9; i++) step(); }\n"
STORE = "void zero(int *a, int n) { for (int i = 0; i < n; i++) a[i] = 0; }\n"
TWO_TYPES = "void zero(int *n, float *a) { for (int i = 0; i < *n; i++) a[i] = 0; }\n"
EXCHANGE = """\
void set(int *cell) {
    while (!__sync_bool_compare_and_swap(cell, *cell, 1)) {}
}
"""
UNSEEN_WRITE = """\
int errors;
void poll_sensor(void);
//@ ltl invariant clean: []AP(errors == 0);
int main(void) { poll_sensor(); }
"""
STALL = """\
int done;
int __VERIFIER_nondet_int(void);
void __VERIFIER_ltl_step(void);
//@ ltl invariant ends: <>AP(done);
int main(void) {
    __VERIFIER_ltl_step();
    while (__VERIFIER_nondet_int()) {}
    done = 1;
}
"""
STATUS = {"proved": 0, "refuted": 1, "unknown": 3}


class Rules(Case):
    def result(self, text, verdict, *options):
        (result,) = self.report("-", *options, input=text, status=STATUS[verdict])["results"]
        self.assertEqual(result["verdict"], verdict)
        return result

    def assert_unless(self, kind, words, text, *options):
        (unless,) = self.result(text, "unknown", *options)["unless"]
        self.assertEqual(unless["kind"], kind)
        self.assertIn(words, unless["remedy"])

    def competition_answer(self, text, *options):
        Path("task.c").write_text(text)
        done = self.run_dwindle("prove", "--format=termcomp", *options, "task.c")
        self.assertEqual(done.stderr, "")
        return done.stdout.splitlines()[0]

    def test_signed(self):
        for options in [], ["--signed=machine"]:
            result = self.result(DOUBLING, "refuted", *options)
            self.assertEqual(result["undefined"]["kind"], "overflow")
        self.assertNotIn("undefined", self.result(DOUBLING, "refuted", "--signed=wrap"))
        self.result(DOUBLING, "proved", "--signed=unbounded")

    def test_the_remedy_of_an_unless_gives_a_tick(self):
        for kind, name, text in [
            ("access", "valid-accesses", LINE_END),
            ("writes", "pure-externs", UNSEEN_WRITE),
        ]:
            with self.subTest(name):
                self.assert_unless(kind, f"`--assume {name}`", text)
                self.assertTrue(self.result(text, "proved", "--assume", name)["assumptions"])

    def test_steps_recur(self):
        self.result(STALL, "refuted")
        self.result(STALL, "proved", "--assume=steps-recur")

    def test_a_name_switches_nothing_else_on(self):
        self.assert_unless(
            "access", "valid-accesses", LINE_END, "--assume=pure-externs,steps-recur"
        )
        self.assert_unless("writes", "pure-externs", UNSEEN_WRITE, "--assume=valid-accesses")

    def test_a_proof_that_uses_an_assumption_is_withheld_without_it(self):
        for name, text in [
            ("calls-return", CALL),
            ("stores-in-bounds", STORE),
            ("strict-aliasing", TWO_TYPES),
            ("finite-data", STRING_END),
            ("fair-retries", EXCHANGE),
        ]:
            with self.subTest(name):
                self.result(text, "proved")
                self.assert_unless("assumption", f"`{name}`", text, "--no-assume", name)

    def test_a_proof_that_does_not_use_it_stays(self):
        self.result(STORE, "proved", "--no-assume=calls-return,finite-data,fair-retries")

    def test_lists_add_up_and_the_last_word_counts(self):
        self.result(LINE_END, "proved", "--assume=pure-externs,valid-accesses")
        self.result(LINE_END, "proved", "--assume=valid-accesses", "--assume=pure-externs")
        self.result(LINE_END, "proved", "--no-assume=valid-accesses", "--assume=valid-accesses")
        options = "--assume=valid-accesses", "--no-assume=valid-accesses"
        self.assert_unless("access", "valid-accesses", LINE_END, *options)

    def test_bad_names(self):
        for option in "--assume", "--no-assume":
            for value in "valid", "", "pure-externs,", "pure-externs,x", "pure-externs steps-recur":
                with self.subTest(option=option, value=value):
                    done = self.run_dwindle("prove", option, value, "loops.c")
                    self.assertEqual((done.returncode, done.stdout), (2, ""))
                    self.assertIn("takes a list of `calls-return`, ", done.stderr)

    def test_termcomp_has_the_rules_of_the_competitions(self):
        doubling = DOUBLING + "int main(void) { grow(1500000000); }\n"
        self.result(doubling, "refuted", "--goal=termination")
        self.assertEqual(self.competition_answer(doubling), "YES")
        self.assertEqual(self.competition_answer(COUNTING_UP), "NO")

    def test_a_flag_overrides_those_rules(self):
        doubling = DOUBLING + "int main(void) { grow(1500000000); }\n"
        self.assertEqual(self.competition_answer(doubling, "--signed=wrap"), "NO")
        scan = LINE_END + "char *text(void);\nint main(void) { end(text()); }\n"
        self.assertEqual(self.competition_answer(scan), "YES")
        self.assertEqual(self.competition_answer(scan, "--no-assume=valid-accesses"), "MAYBE")


if __name__ == "__main__":
    unittest.main()
