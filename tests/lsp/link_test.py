"""A buffer is linked with the other files of its compilation database."""

import json
import unittest

from client import File
from staleness_test import Case

LOOP = "unsigned pace(void);\nvoid f(unsigned n) { while (n) n -= pace(); }\n"
PACE = '#include "step.h"\nunsigned pace(void) { return STEP; }\n'


class Linked(Case):
    def setUp(self):
        super().setUp()
        self.write("work/step.h", "#define STEP 1\n")
        self.write("work/pace.c", PACE)
        entries = [
            {"directory": str(self.folder / "work"), "file": name, "command": "clang -c"}
            for name in ("a.c", "pace.c")
        ]
        self.write("work/compile_commands.json", json.dumps(entries))

    def test_another_file_of_the_program_changes(self):
        file = self.proved(LOOP)
        self.write("work/pace.c", PACE.replace("STEP;", "0;"))
        self.assert_overturned(file)

    def test_a_run_does_not_come_back_with_lines_that_have_moved(self):
        self.write("work/step.h", "#define STEP 0\n")
        text = LOOP + "void g(unsigned n) { while (n) n--; }\n"
        file = File(self.serve({}), text, self.write("work/a.c", text).as_uri(), "c")
        file.start({"command": "dwindle.prove", "arguments": [file.uri]})
        file.await_states("refuted", "proved")
        self.write("work/pace.c", "\n" + PACE)
        file.await_states("outdated", "proved")

    def test_a_verdict_comes_back_with_the_header_of_another_file(self):
        file = self.proved(LOOP)
        self.write("work/step.h", "#define STEP 0\n")
        file.await_states("outdated")
        self.write("work/step.h", "/* as before */\n#define STEP 1\n")
        file.await_states("proved")


if __name__ == "__main__":
    unittest.main()
