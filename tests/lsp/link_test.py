"""A buffer is linked with the other files of its compilation database."""

import json
import unittest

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

    def test_a_verdict_comes_back_with_the_header_of_another_file(self):
        file = self.proved(LOOP)
        self.write("work/step.h", "#define STEP 0\n")
        file.await_states("outdated")
        self.write("work/step.h", "/* as before */\n#define STEP 1\n")
        file.await_states("proved")


if __name__ == "__main__":
    unittest.main()
