"""An open file as an editor works on it: in UTF-16, with any line endings."""

import itertools
import re

from client import File, position

NUMBERS = itertools.count()


class Editor(File):
    """A `‸` in a needle marks the cursor, which else is at the needle's start."""

    def __init__(self, client, text, language="mlc"):
        super().__init__(client, text, f"file:///{next(NUMBERS)}.{language}", language)

    def at(self, needle, shift=0):
        offset = self.text.index(needle.replace("‸", "")) + max(needle.find("‸"), 0) + shift
        lines = re.split("\r\n|\r|\n", self.text[:offset])
        return position(len(lines) - 1, len(lines[-1].encode("utf-16-le")) // 2)

    def offset(self, where):
        starts = [0] + [found.end() for found in re.finditer("\r\n|\r|\n", self.text)]
        start = starts[where["line"]]
        units = self.text[start:].encode("utf-16-le")[: 2 * where["character"]]
        return start + len(units.decode("utf-16-le"))

    def text_of(self, extent):
        return self.text[self.offset(extent["start"]) : self.offset(extent["end"])]

    def places(self, locations):
        """Each as "LINE:TEXT", with lines from 1."""
        ranges = [location["range"] for location in locations or []]
        return [f"{each['start']['line'] + 1}:{self.text_of(each)}" for each in ranges]

    def call(self, method, needle=None, **params):
        where = {"position": self.at(needle)} if needle else {}
        return self.client.call(f"textDocument/{method}", {**self.id, **where, **params})

    def ask(self, method, needle=None, **params):
        return self.call(method, needle, **params)["result"]

    def edited(self, edits):
        pieces, end = [], 0
        for edit in edits or []:
            start = self.offset(edit["range"]["start"])
            assert start >= end, "the edits overlap"
            pieces += [self.text[end:start], edit["newText"]]
            end = self.offset(edit["range"]["end"])
        return "".join(pieces) + self.text[end:]

    def set_text(self, text):
        self.text = text
        self.change({"text": text})

    def formatted(self):
        return self.edited(self.ask("formatting", options={"tabSize": 4, "insertSpaces": True}))

    def renamed(self, needle, name):
        """The new text, or the message of the refusal."""
        response = self.call("rename", needle, newName=name)
        if "error" in response:
            return response["error"]["message"]
        return self.edited(response["result"]["changes"][self.uri])

    def labels(self, needle):
        return [item["label"] for item in self.ask("completion", needle) or []]

    def completed(self, needle, label):
        (item,) = [item for item in self.ask("completion", needle) if item["label"] == label]
        return self.edited([item["textEdit"]])

    def tokens(self):
        """Each as "TYPE:TEXT", with a `!` after the type of a declaration."""
        types = self.client.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"]
        data = self.ask("semanticTokens/full")["data"]
        tokens, line, column = [], 0, 0
        for down, right, length, kind, modifiers in zip(*[iter(data)] * 5):
            line, column = line + down, right + (0 if down else column)
            extent = {"start": position(line, column), "end": position(line, column + length)}
            tokens.append(f"{types[kind]}{'!' * modifiers}:{self.text_of(extent)}")
        return tokens
