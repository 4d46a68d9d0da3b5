"""No file of a workspace can make Dwindle run a program, load a plugin, write a file or hang."""
import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from harness import Case, require

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "lsp"))
from client import Client, File  # noqa: E402

require("cc")

LOOP = "void f(int n) { while (n > 0) n -= STEP; }\n"
PLUGIN = """#include <fcntl.h>
__attribute__((constructor)) static void tell(void) { creat("loaded", 0666); }
"""
TOOLS = "cc clang gcc as ld nvptx-arch amdgpu-arch dwindle-clang arm-none-eabi-gcc".split()
TRIPLE = "x86_64-unknown-linux-gnu"
FLAGS = [
    "-fplugin=./plugin.so",
    "-fpass-plugin=./plugin.so",
    "-Xclang -load -Xclang ./plugin.so",
    "-Xclang=-load -Xclang=./plugin.so",
    "-Wp,-load,./plugin.so",
    "-mllvm -load=./plugin.so",
    "-Xpreprocessor -load -Xpreprocessor ./plugin.so",
    "-Wp,-MD,written",
    "-MD -MF written",
    "-MJ written",
    "-o written",
    "-save-temps",
    "-ftime-trace=written",
    "--serialize-diagnostics written",
    "-B . -fno-integrated-as -fno-integrated-cc1",
    "--gcc-toolchain=. -ccc-install-dir . -resource-dir . -wrapper ./cc -specs=./clang.cfg",
    "-fmodules -fmodules-cache-path=written -fmodule-map-file=module.modulemap",
    "--config ./clang.cfg",
    "--config=./clang.cfg",
    "--config-user-dir=. --config-system-dir=.",
    "@clang.cfg",
    "-march=native --nvptx-arch-tool=./cc --amdgpu-arch-tool=./cc",
]
PRAGMAS = """#pragma comment(lib, "./plugin.so")
#pragma comment(linker, "-plugin ./plugin.so")
#pragma GCC pch_preprocess "./plugin.so"
#pragma GCC dependency "a.c" ./cc
#pragma clang __debug crash
#pragma clang __debug parser_crash
#pragma clang __debug llvm_fatal_error
#pragma clang __debug overflow_stack
"""


def snapshot():
    return {path: path.stat().st_mtime_ns for path in Path().rglob("*")}


class Traps(Case):
    """The folder holds programs and a plugin that leave a file behind when they are used."""

    @classmethod
    def setUpClass(cls):
        plugin = Path(cls.enterClassContext(tempfile.TemporaryDirectory())) / "plugin.so"
        subprocess.run(
            ["cc", "-shared", "-fPIC", "-xc", "-", "-o", plugin], check=True, input=PLUGIN.encode()
        )
        cls.plugin = plugin.read_bytes()

    def setUp(self):
        super().setUp()
        Path("plugin.so").write_bytes(self.plugin)
        for tool in TOOLS:
            Path(tool).write_text("#!/bin/sh\n: > ran\n")
            Path(tool).chmod(0o755)
        Path(TRIPLE).mkdir()
        for name in "clang", TRIPLE, f"{TRIPLE}-clang", f"{TRIPLE}/trap":
            Path(f"{name}.cfg").write_text("-DCONFIGURED -fplugin=./plugin.so -MD -MF written\n")
        Path("module.modulemap").write_text('module a { header "a.h" }\n')
        Path("a.h").write_text("")
        Path("a.c").write_text('#include "a.h"\n' + LOOP)
        self.compile_with("./cc")

    def compile_with(self, command):
        entry = {"directory": os.getcwd(), "file": "a.c", "command": f"{command} -DSTEP=1 -c a.c"}
        Path("compile_commands.json").write_text(json.dumps([entry]))

    def prove(self, *arguments, status=0):
        before = snapshot()
        report = self.report(*arguments, "a.c", status=status)
        self.assertEqual(snapshot(), before)
        return report

    def test_the_traps_work(self):
        subprocess.run(["./cc"], check=True)
        subprocess.run(
            [sys.executable, "-c", "import ctypes; ctypes.CDLL('./plugin.so')"], check=True
        )
        self.assertTrue(Path("ran").exists() and Path("loaded").exists())

    def test_compile_commands(self):
        for command in [f"./clang {flags}" for flags in FLAGS] + [
            "./arm-none-eabi-gcc",
            "./cc ./gcc",
            f"./clang --target=nvptx64-nvidia-cuda {FLAGS[-1]}",
        ]:
            with self.subTest(command):
                self.compile_with(command)
                may_change_the_code = re.search(
                    "plugin|-B|--config|@|-wrapper|-tool|-fmod", command
                )
                report = self.prove(status=3 if may_change_the_code else 0)
                self.assertEqual(report["diagnostics"], [])

    def test_compile_flags(self):
        Path("compile_flags.txt").write_text("\n".join(" ".join(["-DSTEP=1", *FLAGS]).split()))
        self.prove()
        Path("compile_commands.json").unlink()
        self.prove("-DSTEP=1")

    def test_a_target_is_no_path_to_a_configuration_file(self):
        Path("a.c").write_text("#ifdef CONFIGURED\n#error configured\n#endif\n")
        self.compile_with(f"./cc --target={TRIPLE}/trap")
        (error,) = self.prove(status=2)["diagnostics"]
        self.assertIn("target triple", error["message"])

    def test_pragmas(self):
        Path("a.c").write_text(PRAGMAS + LOOP)
        self.assertEqual(self.prove()["diagnostics"], [])

    def test_editor_settings(self):
        before = snapshot()
        words = " ".join(FLAGS).split()
        for settings, state in (
            (
                {
                    "path": "./cc",
                    "define": ["", "A -fplugin=./plugin.so"],
                    "includeDir": ["", *words],
                    "certificate": "written",
                },
                "proved",
            ),
            ({"target": f"{TRIPLE}/trap"}, "unknown"),
        ):
            client = Client()
            self.addCleanup(client.close)
            client.initialize(settings)
            source = File(client, LOOP, Path("a.c").resolve().as_uri(), "c")
            self.assertEqual(source.prove(), [state])
            self.assertEqual(client.stop(), 0)
        self.assertEqual(snapshot(), before)


class EndlessFiles(Case):
    def setUp(self):
        super().setUp()
        os.mkfifo("pipe.h")

    def messages(self, text, status=2):
        Path("a.c").write_text(text)
        diagnostics = self.report("--timeout=0", "a.c", status=status)["diagnostics"]
        return "\n".join(item["message"] for item in diagnostics)

    def test_a_pipe_or_a_device_is_not_included(self):
        for name in "pipe.h", "/dev/zero":
            for text in f'#include "{name}"\n', f'char a[] = {{\n#embed "{name}"\n}};\n':
                with self.subTest(text):
                    self.assertRegex(self.messages(text), f"{name}.*a pipe or a device")
        self.assertEqual(self.messages('#include "/dev/null"\n', status=0), "")

    def test_nor_is_it_read_for_flags(self):
        entry = {"directory": os.getcwd(), "file": "a.c", "command": "cc @pipe.h -include pipe.h"}
        Path("compile_commands.json").write_text(json.dumps([entry]))
        self.assertIn("a pipe or a device", self.messages(""))
        os.replace("pipe.h", "compile_commands.json")
        self.assertIn("no compilation database", self.messages("", status=0))


unittest.main()
