"""Reading the pages of `--format html`, and inputs that strain them."""
import json
from html.parser import HTMLParser
from pathlib import Path

from harness import DOCS, Case

EXAMPLES = DOCS.parent / "examples"
MARKUP = "</script></div><img src=x onerror=alert(1)>&amp;<!--"
HUGE = 10**400

STRAINING = {
    "<img src=x>&amp;.mlc": f"# {MARKUP}\r\n!vars\r\né $\r\n!path /* {MARKUP} */\r\n"
    "é ≥ 1, é' = é - 1, $' = $\r\n",
    "markup.c": f"/* {MARKUP} */\nint i, script;\n//@ ltl invariant p: []AP(i <script);\n"
    f"int main(void) {{ script = 1;\t/* é😀 */ i = 2; /* {MARKUP} */ }}\n",
    "huge.mlc": f"!vars x y\n!path\nx >= {HUGE}, 3y >= -{HUGE}, x' = x - 1, y' = {HUGE} y\n",
    "huge-endless.mlc": f"!vars x y\n!path\nx >= {HUGE}, x' = {HUGE} x, y' = y + 1\n",
    "fractions.mlc": "#@ domain q\n!vars x y\n!path\nx >= 1, x' = x/3, y' = y/7 + x\n",
    "long.c": "int main(void) { for (int i = 0; i < 1000000; i++); }\n",
    "long-stem.c": "int main(void) {\nint x = 0;\n" + "x++;\nx += 2;\n" * 300 + "while (x);\n}\n",
}


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.elements, self.texts, self.pictures = [], [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        tag, attributes = self.elements[-1] if self.elements else ("", {})
        if attributes.get("class") == "data" and data.strip():
            self.pictures.append(json.loads(data))
        elif tag not in ("script", "style"):
            self.texts.append(data)

    def count(self, tag):
        return sum(name == tag for name, _ in self.elements)


class PageCase(Case):
    def html(self, *arguments):
        return self.run_dwindle("prove", "--format=html", *map(str, arguments)).stdout

    def straining_files(self):
        for name, text in STRAINING.items():
            Path(name).write_bytes(text.encode())
        return list(STRAINING)
