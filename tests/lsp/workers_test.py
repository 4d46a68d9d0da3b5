"""Running proofs: cancelling, limits, faults, and that no process is left."""

import os
import signal
import unittest

from client import PATIENCE, File, ServerTest, is_alive, until

# The vertices of a box with 40 dimensions are too many to list, so this proof never ends.
NAMES = [f"x{i}" for i in range(40)]
HARD = "\n".join(
    ["# hard", "#@ algorithm LinRF(Q)", "#@ generators on", "!vars", " ".join(NAMES), "!path"]
    + [f"0 <= {name} <= 9, 0 <= {name}' <= 9" for name in NAMES]
    + [" + ".join(f"{name}' - {name}" for name in NAMES) + " <= -1\n"]
)
EASY = "!vars\nx\n!path\nx >= 0\nx' = x - 1\n"


def start_hard_proof(client):
    """Returns the file and its worker, which is paused so that it cannot finish by itself."""
    file = File(client, HARD)
    file.start()
    # A worker that only reads the file is gone long before it has used this much time.
    (worker,) = until(lambda: [pid for pid in client.workers() if processor_ticks(pid) >= 20])
    os.kill(worker, signal.SIGSTOP)
    return file, worker


def processor_ticks(pid):
    try:
        with open(f"/proc/{pid}/stat", encoding="utf-8") as status:
            return sum(map(int, status.read().rpartition(") ")[2].split()[11:13]))
    except OSError:
        return 0


class Workers(ServerTest):
    def assert_stopped(self, file, worker):
        until(lambda: not is_alive(worker))
        self.assertEqual(file.titles(), ["Prove termination"])

    def test_the_cancel_lens(self):
        file, worker = start_hard_proof(self.serve())
        self.assertRegex(file.titles()[0], "^Cancel")
        self.assertEqual(file.actions(file.at("!path"))[0]["title"], "Cancel this proof")
        file.start()
        self.assert_stopped(file, worker)

    def test_cancelling_through_the_progress_report(self):
        file, worker = start_hard_proof(self.serve(window={"workDoneProgress": True}))
        token = file.client.wait_for("$/progress")["token"]
        file.client.notify("window/workDoneProgress/cancel", {"token": token})
        file.client.wait_for("$/progress", lambda report: report["value"]["kind"] == "end")
        self.assert_stopped(file, worker)

    def test_an_edit_stops_the_proof_but_a_comment_does_not(self):
        file, worker = start_hard_proof(self.serve({"jobs": 2}))
        file.replace("# hard", "# very\n# hard")
        self.assertEqual(File(file.client, EASY, "file:///easy.mlc").prove(), ["proved"])
        self.assertRegex(file.titles()[0], "^Cancel")
        self.assertTrue(is_alive(worker))
        file.replace("<= -1", "<= -2")
        self.assert_stopped(file, worker)

    def test_closing_the_file_stops_the_proof(self):
        file, worker = start_hard_proof(self.serve())
        file.client.notify("textDocument/didClose", file.id)
        until(lambda: not is_alive(worker))

    def test_a_killed_worker_costs_one_proof(self):
        file, worker = start_hard_proof(self.serve())
        os.kill(worker, signal.SIGKILL)
        self.assertIn("was killed", file.diagnostic("unknown")["message"])
        file.change({"text": EASY})
        self.assertEqual(file.prove(), ["proved"])

    def test_the_time_limit(self):
        file = File(self.serve({"timeout": 0.05}), HARD)
        self.assertEqual(file.prove(), ["unknown"])
        self.assertIn("time limit", file.hover(file.at("!vars")))

    def test_the_memory_limit(self):
        file = File(self.serve({"memory": 1}), HARD)
        self.assertEqual(file.prove(), ["unknown"])
        self.assertIn("memory limit of 1 MB", file.hover(file.at("!vars")))

    def test_no_worker_outlives_the_server(self):
        for end in (
            lambda client: client.stop(),
            lambda client: client.process.stdin.close(),
            lambda client: client.process.terminate(),
            lambda client: client.process.kill(),
        ):
            client = self.spawn()
            client.initialize()
            _, worker = start_hard_proof(client)
            end(client)
            client.process.wait(PATIENCE)
            until(lambda: not is_alive(worker))


if __name__ == "__main__":
    unittest.main()
