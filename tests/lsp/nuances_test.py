"""Results between a plain tick and a plain cross, as the prover finds them and editors show them."""

import tempfile
import unittest
from pathlib import Path

from client import File, ServerTest

TEXT = """\
int ready(void);
void poll(void);
extern volatile unsigned SR;
int done;
void grow(void) { int need = 1500000000, p = 1; while (p < need) p *= 2; }
void clear(void) { int table[4]; for (int i = 0; i <= 4; i++) table[i] = 0; }
void send(void) { while (!(SR & 32)) {} }
void await(void) { while (!ready()) {} }
void idle(void) { done = 0; while (!done) poll(); }
int find(const char *s, unsigned long n) { for (unsigned long i = n; i >= 0; i--) if (s[i]) return 1; }
void never(int n) { if (n > 5 && n < 3) while (n) {} }
"""

EXPECTED = [
    ("undefined", "✗ Hangs after p *= 2 overflows"),
    ("undefined", "✗ Leaves table at i = 4"),
    ("waits", "✗ Waits for SR & 32"),
    ("conditional", "? Hangs if ready() keeps returning 0"),
    ("conditional", "? Hangs if poll() writes nothing that ends it"),
    ("conditional", "? Ends unless s[i] is invalid"),
    ("unreached", "✓ Never reached"),
]


class Nuances(ServerTest):
    def setUp(self):
        self.file = File(self.serve(), TEXT, "file:///a.c", "c")
        self.file.start()
        self.goals = self.file.goals(lambda goals: all("nuance" in goal for goal in goals))

    def test_lenses(self):
        whole, *titles = self.file.titles()
        shown = [(goal["nuance"], title.split(":")[0]) for goal, title in zip(self.goals, titles)]
        self.assertEqual(shown, EXPECTED)
        self.assertEqual(whole, "1 of 7 loops terminate · 2 undefined · 1 waits · 3 conditional")

    def test_a_condition_is_a_related_place_with_a_hover(self):
        found = self.file.diagnostics(lambda found: len(found) == 6)
        self.assertEqual([item["code"] for item in found], [each[0] for each in EXPECTED[:6]])
        place = found[5]["relatedInformation"][0]
        self.assertIn("--assume valid-accesses", place["message"])
        self.assertIn("To settle it", self.file.hover(place["location"]["range"]["start"]))

    def test_only_a_run_has_steps(self):
        for needle, has_steps in ("while (!ready", True), ("for (unsigned", False):
            params = {**self.file.id, "position": self.file.at(needle)}
            steps = self.file.client.request("dwindle/explanation", params)["steps"]
            self.assertEqual(bool(steps), has_steps)


class OtherFiles(ServerTest):
    def test_a_place_in_a_header_is_related_there(self):
        header = Path(self.enterContext(tempfile.TemporaryDirectory())) / "a.h"
        header.write_text("\nstatic int twice(int p) { return p * 2; }\n")
        text = '#include "a.h"\nint main(void) { for (int p = 1; p < 1500000000; p = twice(p)); }\n'
        file = File(self.serve(), text, header.with_suffix(".c").as_uri(), "c")
        self.assertEqual(file.prove(), ["refuted"])
        location = file.diagnostic("undefined")["relatedInformation"][0]["location"]
        self.assertEqual(location["uri"], header.as_uri())
        self.assertEqual(location["range"]["start"]["line"], 1)


class Callers(ServerTest):
    def test_one_that_makes_an_access_invalid_takes_the_tick(self):
        text = (
            "static int a[4];\nstatic void clear(int n) { for (int i = 0; i < n; i++) a[i] = 0; }\n"
            "int main(void) { clear(4); }\n"
        )
        file = File(self.serve(), text, "file:///a.c", "c")
        self.assertEqual(file.prove(), ["proved"])
        file.replace("clear(4)", "clear(5)")
        file.goals()  # after the edit
        self.assertEqual(file.goals()[0]["state"], "outdated")  # after the compiler has read it
        self.assertEqual(file.prove(), ["refuted"])


if __name__ == "__main__":
    unittest.main()
