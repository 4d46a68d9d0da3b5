"""The server follows .dwindle.yaml, and shows its errors in it."""

import unittest
from urllib.parse import unquote

from client import File
from staleness_test import LOOP, Case

CALL = "unsigned part(void);\nvoid f(void) { for (unsigned i = 0; i < 9; i += part()) {} }\n"


class ProjectFile(Case):
    def test_it_overrides_a_setting_and_is_followed(self):
        self.write(".dwindle.yaml", "signed: unbounded\n")
        text = "void f(int n) { while (n > 0) n++; }\n"
        path = self.write("work/a.c", text)
        file = File(self.serve({"signed": "wrap"}), text, path.as_uri(), "c")
        self.assertEqual(file.prove(), ["refuted"])
        self.write("work/.dwindle.yaml", "# nothing\n")
        file.await_states("outdated")
        self.assertEqual(file.prove(), ["proved"])

    def test_a_change_to_a_contract_outdates_a_verdict(self):
        self.write(".dwindle.yaml", "contracts: {part: {ensures: \\result == 1}}\n")
        file = self.proved(CALL)
        self.write(".dwindle.yaml", "contracts: {part: {ensures: \\result == 0}}\n")
        file.await_states("outdated")
        self.assertEqual(file.prove(), ["unknown"])

    def test_an_edit_of_an_annotation_or_of_a_caller_does_too(self):
        text = (
            "//@ requires s == 1;\nvoid f(unsigned s) { for (unsigned i = 0; i < 9; i += s) {} }\n"
        )
        for old, new, state in ("== 1", "== 0", "refuted"), ("f(1)", "f(0)", "unknown"):
            file = self.proved(text + "void g(void) { f(1); }\n")
            file.replace(old, new)
            file.await_states("outdated")
            self.assertEqual(file.prove(), [state])

    def test_an_error_comes_and_goes(self):
        uri = self.write(".dwindle.yaml", "define: STEP=1\n").resolve().as_uri()
        file = self.proved(LOOP)

        def faults():
            method = "textDocument/publishDiagnostics"
            return file.client.wait_for(method, lambda params: ".yaml" in params["uri"])

        self.write(".dwindle.yaml", "define: STEP=1\nsigned:  maybe\n")
        told = faults()
        self.assertEqual(unquote(told["uri"]), unquote(uri))
        (fault,) = told["diagnostics"]
        self.assertEqual(fault["range"]["start"], {"line": 1, "character": 9})
        self.assertIn("line 2, column 10", file.diagnostic("project-file")["message"])
        self.write(".dwindle.yaml", "define: STEP=1\n")
        self.assertEqual(faults()["diagnostics"], [])
        file.await_states("proved")


if __name__ == "__main__":
    unittest.main()
