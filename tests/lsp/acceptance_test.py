"""`//@ loop accept` in an editor."""

import unittest

from client import File, ServerTest

TEXT = """\
void spin(unsigned n) {
    //@ loop accept "the caller gives 1";
    while (n != 1) n &= 6;
}
void down(int n) {
    //@ loop accept "old";
    while (n > 0) n--;
}
"""


class Acceptance(ServerTest):
    def setUp(self):
        self.file = File(self.serve(), TEXT, "file:///a.c", "c")
        self.file.prove()

    def test_it_is_no_tick_and_no_warning(self):
        whole, hang, _ = self.file.titles()
        self.assertEqual(whole, "1 of 2 loops terminate · 1 does not · 1 of these is accepted")
        self.assertRegex(hang, r"^✗ Does not terminate \(accepted\)")
        self.assertIn("the caller gives 1", self.file.hover(self.file.at("while (n !=")))
        self.assertIn("is not needed", self.file.hover(self.file.at("while (n >")))
        warned = [each["range"]["start"]["line"] for each in self.file.diagnostics()]
        self.assertEqual(warned, [6])

    def test_it_goes_with_the_annotation(self):
        self.file.replace('//@ loop accept "the caller gives 1";', "")
        self.file.prove()
        self.assertNotIn("accepted", "".join(self.file.titles()))


unittest.main()
