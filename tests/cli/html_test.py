"""`--format html`: what the pictures say is true, and users' text stays text."""
import re
import unittest
from fractions import Fraction
from pathlib import Path

from pages import EXAMPLES, MARKUP, Page, PageCase


def lanes(run, kind):
    return {lane["name"]: lane for lane in run["lanes"] if lane["kind"] == kind}


class Pictures(PageCase):
    def draw(self, text, name="a.mlc"):
        Path(name).write_text(text)
        (pictures,) = Page(self.html(name)).pictures
        return pictures

    def test_a_sample_is_a_run_of_the_loop(self):
        data, source = self.draw(
            "!vars x y\n!path\nx >= 1, x' = x - 1, y' >= 0\n"
            "!path\nx >= 0, y >= 1, x' = x, y' = y - 1\n"
        )
        run = data["run"]
        states = list(zip(*(map(int, lane["values"]) for lane in lanes(run, "variable").values())))
        taken = [moment["label"] for moment in run["moments"][1:]]
        self.assertEqual(set(taken), {"path 1", "path 2"})
        for path, (x, y), (next_x, next_y) in zip(taken, states, states[1:]):
            if path == "path 1":
                self.assertTrue(x >= 1 and next_x == x - 1 and next_y >= 0)
            else:
                self.assertTrue(x >= 0 and y >= 1 and (next_x, next_y) == (x, y - 1))
        self.assertIn("no path can run", run["caption"])
        self.assertEqual(states[-1], (0, 0))
        lines = {tuple(source["places"][moment["place"]][::2]) for moment in run["moments"][1:]}
        self.assertEqual(lines, {(2, 3), (4, 5)})

    def test_in_each_example_a_component_accounts_for_each_step(self):
        pictures = Page(self.html(EXAMPLES / "loops")).pictures
        ranked = [data["run"] for data, _ in pictures if lanes(data["run"], "component")]
        self.assertGreaterEqual(len(ranked), 20)
        for run in ranked:
            components = lanes(run, "component")
            falls = sorted(step for lane in components.values() for step in lane["falls"])
            if not any(name.startswith("component ") for name in components):
                self.assertEqual(falls, list(range(1, len(run["moments"]))))
            for name, lane in components.items():
                values = list(map(Fraction, lane["values"]))
                for step in lane["falls"]:
                    self.assertTrue(values[step - 1] >= 0 and values[step] < values[step - 1])
                for step, value in enumerate(values if not name.startswith("component ") else []):
                    state = {
                        variable: Fraction(each["values"][step])
                        for variable, each in lanes(run, "variable").items()
                    }
                    self.assertEqual(eval(name, {}, state), value)

    def test_points_hull_and_recurrent_set(self):
        data, _ = self.draw(
            "!vars x y\n!path\n2x >= 1, x + y >= 0, x' = x + y, y' = y + 1\n"
            "!path\nx <= -1, 2x' = x, y' = y\n"
        )
        plane = data["plane"]
        first = plane["paths"][0]
        self.assertEqual(set(first["guard"].split(", ")), {"2*x >= 1", "x + y >= 0"})
        self.assertEqual(set(first["hull"].split(", ")), {"x >= 1", "x + y >= 0"})
        (view,) = plane["views"]
        grid = view["grid"]
        low_x, low_y = (
            int(ticks[0][1]) - round(ticks[0][0] * (size - 1))
            for ticks, size in zip(view["ticks"], (len(grid[0]), len(grid)))
        )
        recurrent = plane["recurrent"].replace("&&", "and").replace("||", "or")
        for y, row in enumerate(grid, low_y):
            for x, kind in enumerate(row, low_x):
                inside = (x >= 1 and x + y >= 0) or x <= -1
                stuck = x <= -1 and x % 2 == 1
                recurs = eval(recurrent, {}, {"x": x, "y": y})
                self.assertEqual(kind, inside + 2 * stuck + 4 * recurs, (x, y))
        self.assertEqual(
            min(x for x, _ in view["hulls"][0]), round((1 - low_x) / (len(grid[0]) - 1), 5)
        )

    def test_atoms_are_as_the_property_sees_them(self):
        data, source = self.draw(
            "void __VERIFIER_ltl_step(void);\nint x;\n//@ ltl invariant p: []AP(x < 2);\n"
            "int main(void) {\n__VERIFIER_ltl_step();\nx = 5;\nx = 3;\n"
            "for (;;)\n__VERIFIER_ltl_step();\n}\n",
            "a.c",
        )
        run = data["run"]
        seen = {}
        for step, moment in enumerate(run["moments"]):
            if "place" in moment:
                seen[source["places"][moment["place"]][0]] = (
                    lanes(run, "variable")["x"]["values"][step],
                    lanes(run, "atom")["x < 2"]["values"][step],
                )
        self.assertEqual(
            [seen[line] for line in (5, 6, 7, 9)], [("0", "1"), ("5", "1"), ("3", "1"), ("3", "0")]
        )

    def test_a_loop_of_c_has_a_sample(self):
        data, _ = self.draw("void f(int n) { while (n > 0) n -= 2; }\n", "a.c")
        values = list(map(int, lanes(data["run"], "variable")["n"]["values"]))
        self.assertEqual(values, list(range(values[0], -2, -2)))
        self.assertGreater(len(values), 2)

    def test_huge_numbers_and_long_runs(self):
        for name in self.straining_files():
            text = self.html(name)
            ((data, _),) = Page(text).pictures
            self.assertLess(len(text), 300_000, name)
            self.assertLess(len(data["run"]["moments"]), 500, name)
            for lane in data["run"]["lanes"]:
                self.assertTrue(all(0 <= (height or 0) <= 1 for height in lane["heights"]), name)
            self.assertEqual("plane" in data, name.endswith(".mlc"), name)


class Markup(PageCase):
    def test_users_text_stays_text(self):
        Path("bad.mlc").write_text("#@ </script><img>\n!vars x\n!path\nx <img> 1\n")
        text = self.html(*self.straining_files(), "bad.mlc")
        page = Page(text)
        self.assertEqual([page.count(tag) for tag in ("script", "style", "img")], [1, 1, 0])
        self.assertIn("<img src=x>&amp;.mlc", page.texts)
        self.assertIn("error", page.texts)
        for _, source in page.pictures[:2]:
            self.assertIn(MARKUP, source["lines"]["1"])
        names = {name for _, attributes in page.elements for name in attributes}
        self.assertEqual(
            names, {"lang", "charset", "name", "content", "class", "data-line", "hidden"}
        )
        self.assertEqual(
            re.findall(r"url\(|@import|https?://[^']*", text), ["http://www.w3.org/2000/svg"]
        )


unittest.main()
