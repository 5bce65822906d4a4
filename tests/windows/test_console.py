"""Ctrl-C, Ctrl-Break, the progress bar, and a named pipe."""

import contextlib
import os
import pty
import signal
import subprocess

from wine import EXECUTABLE, PROGRAM, on_drive, python_with

# isort: split
from harness import SCENE, wait_until
from studio import ENDLESS, BatchTest, Picture

# Wine's console cannot send this key, so the script does what Windows' would: it starts a thread.
CTRL_BREAK = """
import signal, subprocess, sys
from ctypes import c_void_p, cast, windll
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.PIPE)
child.stdout.readline()
routine = cast(windll.kernelbase.CtrlRoutine, c_void_p)
event = c_void_p(int(signal.CTRL_BREAK_EVENT))
windll.kernel32.CreateRemoteThread(c_void_p(child._handle), None, None, routine, event, 0, None)
child.communicate()
print(f"status={child.returncode}")
"""

CLIENTS = r"""
import json, subprocess, sys, time
name = r"\\.\pipe\tandem-test"
server = subprocess.Popen([sys.argv[1], "serve", "--device", "cpu", "--socket", name])
def connect():
    for _ in range(600):
        try:
            return open(name, "r+b", buffering=0)
        except OSError:
            time.sleep(0.1)
def ask(pipe, request):
    pipe.write(json.dumps({"id": 1} | request).encode() + b"\n")
    while "id" not in (reply := json.loads(pipe.readline())):
        pass
    return reply["result"]
try:
    clients = [connect(), connect()]
    for width, client in enumerate(clients, 7):
        ask(client, {"do": "load", "path": sys.argv[2], "options": {"size": [width, 4]}})
    print("widths", [ask(client, {"do": "get", "path": "camera/width"}) for client in clients])
finally:
    server.kill()
"""


class Console(BatchTest):
    def on_a_terminal(self, *words):
        """All that it shows."""
        reading, writing = pty.openpty()
        streams = dict(stdin=writing, stdout=writing, stderr=writing)
        environment = os.environ | {"TANDEM_CACHE_DIR": str(self.user.cache)}
        words = ["setsid", "--ctty", *map(str, words)]
        with subprocess.Popen(words, cwd=self.folder, env=environment, **streams):
            os.close(writing)
            shown = b""
            with contextlib.suppress(OSError), open(reading, "rb", buffering=0) as terminal:
                while more := terminal.read(4096):
                    shown += more
        return shown.decode()

    def check_saved(self):
        self.assertGreater(Picture(self.image)[""].min(), 0)
        self.render("--samples", 1, "--checkpoint", self.folder / "work")
        self.assertGreater(self.report["resumed_samples"], 0)

    def endless(self):
        return self.words(*ENDLESS, "--checkpoint", self.folder / "work", "--progress", "json")

    def test_ctrl_c_saves(self):
        command = self.user.start(*self.endless())
        wait_until(lambda: command.lines("out"), "it renders")
        command.process.send_signal(signal.SIGINT)
        self.assertEqual(command.finish().status, 128 + signal.SIGINT)
        self.check_saved()

    def test_ctrl_break_saves(self):
        shown = python_with()("-c", CTRL_BREAK, on_drive(EXECUTABLE), *self.endless())
        self.assertIn(f"status={128 + signal.SIGTERM}", shown)
        self.check_saved()

    def test_it_shows_utf8_and_progress(self):
        shown = self.on_a_terminal(PROGRAM, *self.words(*ENDLESS, "--time-limit", 2, "-o", "é.png"))
        self.assertIn("é.png", shown)
        self.assertRegex(shown, r"\d+%")

    def test_serve_listens_on_a_named_pipe(self):
        said = python_with()("-c", CLIENTS, on_drive(EXECUTABLE), SCENE)
        self.assertIn("widths [7, 8]", said)
        self.refuse(2, "named pipe", "serve", "--socket", "file")
