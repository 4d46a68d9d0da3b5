"""The page in real Chromium, under a policy that admits only its own style and script."""
import json
import os
import subprocess
import unittest
from pathlib import Path

from harness import require
from pages import EXAMPLES, Page, PageCase

POLICY = (
    "<meta http-equiv=Content-Security-Policy "
    "content=\"default-src 'none'; style-src 'nonce-n'; script-src 'nonce-n'\">"
)
LISTEN = """<script>
const seen = { faults: [], revealed: [] };
addEventListener('error', (event) => seen.faults.push(event.message));
document.addEventListener('dwindle:reveal', (event) => seen.revealed.push(event.detail.line));
</script>"""
USE = """<script>
const press = (key) => document.dispatchEvent(new KeyboardEvent('keydown', { key }));
const texts = (selector) => [...document.querySelectorAll(selector)].map((it) => it.textContent);
const marks = () => texts('section:has(.atom) mark');
document.querySelector('section:has(.atom) button').focus();
press('End');
press('Home');
for (let i = 0; i < 20 && !marks().includes('i = 2'); i++) press('ArrowRight');
seen.marks = marks();
seen.atom = texts('.name.atom, .name.atom + .value > :first-child');
seen.runs = texts('figure.run').length;
seen.planes = texts('figure:has(.plane)').length;
const markup = document.querySelector('main').innerHTML;
seen.broken = markup.match(/="[^"]*(NaN|null|undefined|Infinity)/g);
seen.images = document.images.length;
seen.papers = ['light', 'dark'].map((theme) => {
  document.documentElement.dataset.theme = theme;
  return getComputedStyle(document.body).backgroundColor;
});
document.body.replaceChildren(JSON.stringify(seen));
</script>"""


class Browser(PageCase):
    def test_stepping_themes_and_straining_inputs(self):
        text = self.html(*self.straining_files(), EXAMPLES / "loops/non-terminating")
        pictures = [data for data, _ in Page(text).pictures]
        text = text.replace("</title>", "</title>" + POLICY + LISTEN).replace("</body>", USE)
        for tag in ("script", "style"):
            text = text.replace(f"<{tag}>", f"<{tag} nonce=n>")
        Path("page.html").write_text(text)
        sandbox = ["--no-sandbox"] if os.geteuid() == 0 else []  # it refuses to start as root
        done = subprocess.run(
            [
                "chromium",
                "--headless",
                *sandbox,
                "--disable-background-networking",
                "--user-data-dir=profile",
                "--dump-dom",
                Path("page.html").resolve().as_uri(),
            ],
            capture_output=True,
            encoding="utf-8",
            timeout=240,
        )
        seen = json.loads("".join(Page(done.stdout.partition("<body>")[2]).texts))
        self.assertEqual((seen["faults"], seen["broken"], seen["images"]), ([], None, 0))
        self.assertEqual(seen["runs"], len(pictures))
        self.assertEqual(seen["planes"], sum("plane" in data for data in pictures))
        self.assertEqual(seen["marks"], ["i = 2"])
        self.assertEqual(seen["revealed"][-1], 4)
        self.assertEqual(seen["atom"], ["i <script", "false"])
        self.assertEqual(seen["papers"], ["rgb(255, 255, 255)", "rgb(27, 29, 33)"])


require("chromium")
unittest.main()
