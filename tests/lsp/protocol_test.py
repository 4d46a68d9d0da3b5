"""The lifecycle, and messages that are wrong in every way."""

import io
import os
import signal
import subprocess
import tempfile
import unittest

from client import PATIENCE, PROGRAM, File, ServerTest, frame, position, read_message, span

PARSE_ERROR, INVALID_REQUEST, NO_METHOD, INVALID_PARAMS = -32700, -32600, -32601, -32602
NOT_INITIALIZED = -32002
LOOP = "!vars\nx\n!path\nx >= 0\nx' = x - 1\n"
INITIALIZE = frame({"id": 1, "method": "initialize", "params": {"capabilities": {}}})
FAREWELL = frame({"id": 2, "method": "shutdown"}) + frame({"method": "exit"})


class Lifecycle(ServerTest):
    def test_only_initialize_comes_first_and_only_once(self):
        client = self.spawn()
        File(client, LOOP)
        self.assertEqual(client.call("textDocument/hover", {})["error"]["code"], NOT_INITIALIZED)
        self.assertEqual(client.initialize()["serverInfo"]["name"], "dwindle")
        self.assertEqual(client.call("initialize", {})["error"]["code"], INVALID_REQUEST)
        self.assertEqual(client.unread, [])
        self.assertEqual(client.stop(), 0)

    def test_nothing_is_served_after_shutdown(self):
        client = self.spawn()
        client.initialize()
        self.assertIsNone(client.request("shutdown"))
        self.assertEqual(client.call("textDocument/hover", {})["error"]["code"], INVALID_REQUEST)

    def test_an_end_without_shutdown_is_a_failure(self):
        for end in (
            lambda client: client.notify("exit"),
            lambda client: client.process.stdin.close(),
            lambda client: client.process.send_signal(signal.SIGTERM),
        ):
            client = self.spawn()
            client.initialize()
            end(client)
            self.assertEqual(client.process.wait(PATIENCE), 1)

    def test_files_as_input_and_output(self):
        with tempfile.TemporaryFile() as script, tempfile.TemporaryFile() as log:
            script.write(INITIALIZE + FAREWELL)
            script.seek(0)
            run = subprocess.run([PROGRAM, "lsp", "--stdio"], stdin=script, stdout=log)
            log.seek(0)
            self.assertEqual([read_message(log)["id"] for _ in range(2)], [1, 2])
            self.assertEqual(run.returncode, 0)
        self.assertEqual(subprocess.run([PROGRAM, "lsp"], stdin=subprocess.DEVNULL).returncode, 1)

    def test_the_input_is_left_blocking(self):
        reader, writer = os.pipe()
        os.write(writer, INITIALIZE + FAREWELL)
        subprocess.run([PROGRAM, "lsp"], stdin=reader, stdout=subprocess.DEVNULL, check=True)
        self.assertTrue(os.get_blocking(reader))
        os.close(reader)
        os.close(writer)

    def test_a_truncated_message_is_named(self):
        script = INITIALIZE + FAREWELL[:30]
        run = subprocess.run([PROGRAM, "lsp"], input=script, capture_output=True)
        self.assertEqual(run.returncode, 1)
        self.assertIn(b"in the middle of a message", run.stderr)
        self.assertEqual(read_message(io.BytesIO(run.stdout))["id"], 1)

    def test_a_closed_or_full_output_ends_the_server(self):
        reader, closed = os.pipe()
        os.close(reader)
        for output in (closed, os.open("/dev/full", os.O_WRONLY)):
            pipes = {"stdin": subprocess.PIPE, "stdout": output, "stderr": subprocess.PIPE}
            with subprocess.Popen([PROGRAM, "lsp"], bufsize=0, **pipes) as server:
                os.close(output)
                server.stdin.write(INITIALIZE)
                self.assertEqual(server.wait(PATIENCE), 1)
                self.assertIn(b"cannot write to the editor", server.stderr.read())


class Faults(ServerTest):
    def assert_refused(self, client, data, code):
        client.write(data)
        error = client.response(None)["error"]
        self.assertEqual(error["code"], code, data[:60])
        client.settle()
        self.assertEqual(client.unread, [], data[:60])
        return error["message"]

    def test_bodies_that_are_not_json(self):
        client = self.serve()
        for body in (b"", b"{", b'{"id": 1} x', b'"\\uZZZZ"', b'"\\', b"\0", b"\xff", b"[" * 9999):
            self.assert_refused(client, frame(body), PARSE_ERROR)

    def test_json_that_is_no_request(self):
        client = self.serve()
        for body in (
            b"[]",
            b"1",
            b"{}",
            b'{"jsonrpc": "2.0", "Method": "shutdown"}',
            b'{"jsonrpc": "2.0", "method": "shutdown", "id": {}}',
            b'{"jsonrpc": "2.0", "method": "shutdown", "id": 1e999}',
            b'{"method": "exit"}',
        ):
            self.assert_refused(client, frame(body), INVALID_REQUEST)

    def test_bad_headers(self):
        client = self.serve()
        for data in (
            b"hello there\r\n",
            b'{"id": 1}\n',
            b"Content-Type: text\r\n\r\n{}",
            b"Content-Length: -1\r\n\r\n{}",
            b"Content-Length: two\r\n\r\n{}",
            b"Content-Length: " + b"9" * 30 + b"\r\n\r\n{}",
            b"X: " + b"x" * 10000,
        ):
            self.assert_refused(client, data, PARSE_ERROR)

    def test_a_message_over_the_limit_is_skipped(self):
        message = self.assert_refused(self.serve(), frame(b"x" * (65 << 20)), PARSE_ERROR)
        self.assertIn("64 MB", message)

    def test_lenient_headers_byte_by_byte(self):
        client = self.serve()
        body = b'{"jsonrpc": "2.0", "id": "a", "method": "none"}'
        header = b"content-length:%d \nContent-Type: a/b; charset=utf-8\n\n" % len(body)
        for byte in header + body:
            client.write(bytes([byte]))
        self.assertEqual(client.response("a")["error"]["code"], NO_METHOD)

    def test_ids_come_back_exactly(self):
        client = self.serve()
        for request_id in (0, -7, 2**53 - 1, "", "é😀"):
            client.write(frame({"id": request_id, "method": "none"}))
            self.assertEqual(client.response(request_id)["error"]["code"], NO_METHOD)

    def test_what_needs_no_answer_gets_none(self):
        client = self.serve()
        client.notify("$/cancelRequest", {"id": 99})
        client.notify("no/such/notification")
        client.notify("textDocument/didChange", {"textDocument": {"uri": "file:///closed.mlc"}})
        client.write(frame({"id": 99, "result": None}))
        client.settle()
        self.assertEqual(client.unread, [])

    def test_bad_parameters(self):
        client = self.serve()
        file = File(client, LOOP)
        for method, params in (
            ("textDocument/hover", None),
            ("textDocument/hover", file.id),
            ("textDocument/hover", {**file.id, "position": position(-1, 0)}),
            ("textDocument/hover", {**file.id, "position": position(0.5, 0)}),
            ("textDocument/codeLens", {"textDocument": []}),
            ("textDocument/codeAction", {**file.id, "range": span(2, 0, 1, 0)}),
            ("workspace/executeCommand", {}),
            ("workspace/executeCommand", {"command": "dwindle.none"}),
            ("workspace/executeCommand", {"command": "dwindle.prove"}),
            ("workspace/executeCommand", {"command": "dwindle.prove", "arguments": ["file:///b"]}),
            ("workspace/executeCommand", {"command": "dwindle.prove", "arguments": [file.uri, 1]}),
        ):
            self.assertEqual(client.call(method, params)["error"]["code"], INVALID_PARAMS, params)
        self.assertIsNone(file.hover(position(2**40, 2**40)))

    def test_bad_edits_are_reported_and_the_server_goes_on(self):
        client = self.serve()
        file = File(client, LOOP)
        for change, words in (
            ({"range": span(3, 0, 1, 0), "text": "?"}, "invalid range"),
            ({"range": span(-1, 0, 1, 0), "text": "?"}, "invalid range"),
            ({"range": span(0, 0, 1, 0)}, "no text"),
            ({"range": span(99, 0, 99, 5), "text": "# far\n"}, "past its end"),
        ):
            file.change(change)
            self.assertIn(words, client.wait_for("window/showMessage")["message"])
            self.assertEqual(file.diagnostics(), [])

    def test_an_end_past_the_text_means_its_end(self):
        file = File(self.serve(), LOOP)
        file.change({"range": span(4, 5, 2**31 - 1, 2**31 - 1), "text": "y"})
        self.assertIn(span(4, 5, 4, 6), [item["range"] for item in file.diagnostics()])


if __name__ == "__main__":
    unittest.main()
