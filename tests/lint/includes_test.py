"""The check of include direction accepts what it should, and can fail."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CASES = [
    ("analysis/prove/a.c", '#include "base/arena.h"', None),
    ("analysis/math/a.c", "#include <z3.h>", None),
    ("server/lsp/a.c", '#include "jobs/jobs.h"\n#include <uv.h>', None),
    ("analysis/check/a.c", '#include "integer/rank/farkas.h"', "a.c:1: check must not include"),
    ("analysis/check/a.h", "\n # include <integer/graph/graph.h>", "a.h:2: check must not"),
    ("analysis/check/a.c", '#include "check/../rank/farkas.h"', "from its layer's folder"),
    ("analysis/base/a.c", '#include "math/num.h"', "base must not include math/"),
    ("analysis/c/read/a.c", '#include "prove/prove.h"', "c/read must not include prove/"),
    ("analysis/c/run/a.c", '#include "c/code/code.h"', None),
    ("analysis/c/run/a.c", '#include "c/abstract/flat.h"', "c/run must not include c/abstract/"),
    ("analysis/c/abstract/a.c", "#include <clang-c/Index.h>", "only c/read may include"),
    ("server/clang/a.c", '#include "c/read/read.h"', None),
    ("server/jobs/a.c", '#include "c/read/read.h"', "server must not include c/read/"),
    ("analysis/report/a.c", '#include "jobs/jobs.h"', "report must not include jobs/"),
    ("analysis/integer/rank/a.c", "#include <ppl_c.h>", "only math may include"),
    ("analysis/read/a.c", "#include <unistd.h>", "only server may include"),
    ("analysis/extra/a.c", "", "extra is not among the layers"),
    ("elsewhere/a.c", "", "no sources"),
]


class IncludeDirection(unittest.TestCase):
    def test_cases(self):
        for name, text, fault in CASES:
            with self.subTest(name=name, text=text), tempfile.TemporaryDirectory() as root:
                Path(root, "server/jobs").mkdir(parents=True)
                Path(root, name).parent.mkdir(parents=True, exist_ok=True)
                Path(root, name).write_text(text)
                script = Path(__file__).with_name("includes.py")
                run = subprocess.run([sys.executable, script, root], capture_output=True, text=True)
                self.assertEqual((run.returncode, run.stderr), (1 if fault else 0, ""))
                self.assertIn(fault or "", run.stdout)


if __name__ == "__main__":
    unittest.main()
