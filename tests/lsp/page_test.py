"""dwindle/page and dwindle.openPage."""

import html
import json
import re
import unittest
from pathlib import Path
from urllib.parse import unquote

from client import File, ServerTest

LOOP = "!vars\r\né\r\n!path\r\né ≥ 1\r\né' = é - 1\r\n"


def page_of(file):
    return file.client.request("dwindle/page", file.id)


def source_of(file):
    data = re.search(r'<div class="data" hidden>(.*?)</div>', page_of(file)["html"], re.S)
    return json.loads(html.unescape(data[1]))[1]


class Pages(ServerTest):
    def test_the_page_follows_the_goal(self):
        file = File(self.serve(), LOOP, "file:///%3Cb%3E.mlc")
        page = page_of(file)
        self.assertEqual(page["title"], "<b>.mlc")
        self.assertIn("<h1>&lt;b&gt;.mlc</h1>", page["html"])
        self.assertIn('<section class="idle">', page["html"])
        self.assertEqual(file.prove(), ["proved"])
        self.assertEqual(source_of(file)["places"][0], [3, 1, 5, 11])
        file.replace("!vars", "# a comment\r\n!vars")
        source = source_of(file)
        self.assertEqual((source["places"][0], source["lines"]["5"]), ([4, 1, 6, 11], "é ≥ 1"))
        file.replace("- 1", "+ 1")
        outdated = page_of(file)["html"].partition("<main>")[2].partition("</main>")[0]
        self.assertIn("outdated", outdated)
        self.assertNotRegex(outdated, 'Terminates|class="data"')

    def test_a_file_without_goals(self):
        file = File(self.serve(), "int x;\n", "file:///a.c", "c")
        self.assertIn("Nothing to prove", page_of(file)["html"])

    def test_opening_it_in_a_browser(self):
        client = self.spawn()
        client.initialize()
        client.replies["window/showDocument"] = {"success": False}
        file = File(client, LOOP)
        file.prove()
        client.request(
            "workspace/executeCommand", {"command": "dwindle.openPage", "arguments": [file.uri]}
        )
        shown = client.wait_for("window/showDocument")
        path = Path(unquote(shown["uri"].removeprefix("file://")))
        self.assertTrue(shown["external"])
        self.assertEqual(path.read_text(), page_of(file)["html"])
        self.assertIn(str(path), client.wait_for("window/showMessage")["message"])
        self.assertEqual(client.stop(), 0)
        self.assertFalse(path.parent.exists())


unittest.main()
