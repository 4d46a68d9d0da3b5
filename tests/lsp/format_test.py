"""Formatting keeps comments, line endings and meaning, and a second time changes nothing."""

import random
import re
import unittest
from pathlib import Path

from client import ServerTest, span
from editor import Editor

EXAMPLES = Path(__file__).resolve().parents[2] / "examples" / "loops"
COMMENT = r"/\*.*?\*/|(?:#|//)[^\r\n]*"

LOOPS = [
    (
        "\n\n  !vars   x ,y\n!path\n\tx>=-1,x'=- 2 * x+3( y-1 ) / 2  \n\n\n\ny'≤2  x- -1\n\n\n",
        "!vars x, y\n!path\nx >= -1, x' = -2*x + 3(y - 1)/2\n\ny' ≤ 2 x - -1\n",
    ),
    (
        "\ufeff !vars é\r\n#@ rank  < é,-é+1 >\r\n!path é>0   # 😀  \r\n  é'=/* a */é/* b\r\n  */ -1",
        "\ufeff!vars é\r\n#@ rank <é, -é + 1>\r\n!path é > 0   # 😀  \r\né' =/* a */é/* b\r\n  */ - 1\r\n",
    ),
    ("!vars x\r!path\r x>0,x'=- -x", "!vars x\r!path\rx > 0, x' = - -x\r"),
    (
        "!vars x\n#@ rank  <x',\n!path\n  x>=  y \nx'=x\n  x>0 x<3\n!ipath\n x>=1  \n",
        "!vars x\n#@ rank  <x',\n!path\n  x>=  y \nx' = x\n  x>0 x<3\n!ipath\n x>=1  \n",
    ),
    ("!vars  x\n!path x'=x\n /* open  \n\n\n", "!vars x\n!path x' = x\n /* open  \n\n\n"),
    ("", ""),
]

PROGRAMS = [
    (
        "int  é;\r\n//@  ltl  invariant p :[] ( AP ( é>0 )==><> ! AP(é  ==1)U X(AP((é))) ) ;  \r\n",
        "int  é;\r\n//@  ltl invariant p: [](AP(é>0) ==> <>!AP(é  ==1) U X (AP((é))));  \r\n",
    ),
    (
        "/*@ ltl invariant p:AP(a)  // why\n  @    &&AP(b);*/\n//@ ltl  invariant q: AP(a)&& ;",
        "/*@ ltl invariant p: AP(a)  // why\n  @    && AP(b);*/\n//@ ltl  invariant q: AP(a)&& ;",
    ),
]


def roughen(text, seed):
    """Other blanks around the operators, more comments, and other line endings."""
    chance = random.Random(seed)

    def respace(found):
        if found["comment"]:
            return found[0]
        blanks = ["", "", " ", "   ", "\t", "\u00a0"]
        comment = f" /* {chance.random()}  é😀 */ " if chance.random() < 0.1 else ""
        return chance.choice(blanks) + found["token"] + comment + chance.choice(blanks)

    pattern = rf"(?P<comment>{COMMENT})| *(?P<token>[<>=]+|[-+*,\n]) *"
    rough = re.sub(pattern, respace, text, flags=re.S)
    return rough.replace("\n", chance.choice(["\n", "\r\n", "\r"]))


class Formatting(ServerTest):
    def test_examples_of_each_rule(self):
        client = self.serve()
        for language, pairs in (("mlc", LOOPS), ("c", PROGRAMS)):
            for before, after in pairs:
                self.assertEqual(Editor(client, before, language).formatted(), after)
                self.assertIsNone(Editor(client, after, language).ask("formatting"))

    def test_a_range(self):
        file = Editor(self.serve(), "!vars  x\n!path\nx>0\nx'=x\n")
        edits = file.ask("rangeFormatting", range=span(2, 0, 3, 0))
        self.assertEqual(file.edited(edits), "!vars  x\n!path\nx > 0\nx'=x\n")

    def test_the_example_loops_with_seeded_spacing(self):
        """The server keeps a result only while the file's meaning is the same."""
        client = self.serve()
        paths = sorted(EXAMPLES.rglob("*.mlc"))
        self.assertGreater(len(paths), 30)
        for path in paths:
            file = Editor(client, path.read_text())
            original, states = file.text, file.prove()
            for seed in range(3):
                with self.subTest(path=path.name, seed=seed):
                    rough = roughen(original, f"{path.name} {seed}")
                    file.set_text(rough)
                    file.set_text(file.formatted())
                    self.assertNotEqual(file.text, rough)
                    self.assertEqual([goal["state"] for goal in file.goals()], states)
                    self.assertEqual(
                        re.findall(COMMENT, file.text, re.S), re.findall(COMMENT, rough, re.S)
                    )
                    self.assertEqual(
                        set(re.findall("\r\n|\r|\n", file.text)),
                        set(re.findall("\r\n|\r|\n", rough)),
                    )
                    self.assertIsNone(file.ask("formatting"))


unittest.main()
