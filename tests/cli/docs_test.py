"""Runs the commands in the `console` blocks of the README and the tutorial, and checks that links
between the pages lead somewhere. With --update, rewrites the blocks' output."""
import difflib
import re
import shutil
import sys
import tempfile

from harness import DOCS, require
from transcript import replay

ROOT = DOCS.parent


def check_commands(page, folder):
    def rerun(block):
        return "```console\n" + "".join(replay(block[1], folder)) + "```\n"

    expected = page.read_text("utf-8")
    actual = re.sub(r"```console\n(.*?)```\n", rerun, expected, flags=re.S)
    if "--update" in sys.argv:
        page.write_text(actual, "utf-8")
        return []
    return difflib.unified_diff(
        expected.splitlines(True), actual.splitlines(True), page.name, "actual"
    )


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def check_links(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.S)
    for link in re.findall(r"\]\((?!https:)([^)\s]+)\)", prose):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield f"{page.name}: the link {link} leads nowhere\n"


require("cvc5")
problems = []
with tempfile.TemporaryDirectory() as scratch:
    shutil.copytree(ROOT / "examples", f"{scratch}/examples")
    for path in (ROOT / "README.md", DOCS / "tutorial.md"):
        problems += check_commands(path, scratch)
for path in (ROOT / "README.md", *sorted(DOCS.glob("*.md"))):
    problems += check_links(path)
sys.exit("".join(problems) or 0)
