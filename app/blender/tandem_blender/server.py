"""A `tandem serve` process. Threads do all reading and writing, so it can never block Blender."""

import contextlib
import errno
import json
import os
import queue
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import IO, Any, NamedTuple

import numpy as np

from .messages import Message, Request, read_payload, unpack
from .slots import Slots
from .status import TandemError

PROTOCOL = 1
GREETING_SECONDS = 10.0
POLL_SECONDS = 0.05
EXIT_SECONDS = 1.0
LONGEST_LINE = 1 << 26


class Cancelled(Exception):
    """The user stopped the work."""


class Refused(TandemError):
    """A request failed, but the process goes on."""


def progress_text(event: Message) -> str:
    text = f"Sample {int(event['samples'])}/{event['total_samples']}"
    if seconds := event.get("seconds_left"):
        text += f" | Remaining {int(seconds) // 60:02}:{int(seconds) % 60:02}"
    return text


def rows_of_pass(picture: Message, layer: str) -> np.ndarray:
    pixels = np.asarray(picture["pixels"][layer], np.float32)
    return pixels.reshape(picture["height"], picture["width"], -1)


class Launch(NamedTuple):
    """All that tells one server from another."""

    program: str
    environment: dict[str, str]
    is_for_previews: bool = False


class Server:
    def __init__(self, launch: Launch) -> None:
        """Does not wait for the process."""
        self.launch = launch
        self.should_stop: Callable[[], bool] = lambda: False
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self._outgoing: queue.SimpleQueue[Request | None] = queue.SimpleQueue()
        self._incoming: queue.SimpleQueue[Message | None] = queue.SimpleQueue()
        self._held: deque[Message] = deque()
        self._slots = Slots()
        self._count = 0
        self._answered = 0
        self._is_greeted = False
        self._declarations: Message = {}
        self._failure = ""  # Why a message could not be sent or read.
        self._process = self._start()
        threading.Thread(target=self._read, args=[self._process.stdout], daemon=True).start()
        threading.Thread(target=self._write, args=[self._process.stdin], daemon=True).start()

    def _start(self) -> subprocess.Popen[bytes]:
        try:
            # In a group of its own, so that Ctrl-C is Blender's to handle.
            return subprocess.Popen(
                [self.launch.program, "serve"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._log,
                env=self.launch.environment,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError as error:
            self._log.close()
            raise TandemError(f"{self.launch.program} cannot be run: {error.strerror}") from error

    def wait_until_idle(self) -> None:
        """Drops all that it has said so far."""
        if not self._is_greeted:
            hello = self._wait_for(lambda said: said.get("event") == "hello", GREETING_SECONDS)
            if hello.get("protocol") != PROTOCOL:
                raise TandemError(
                    f"{self.launch.program} is of another release; install its own add-on"
                )
            self._slots.open(hello, self._process.pid)
            self._is_greeted = True
        self.message_for(self.post("prepare"), GREETING_SECONDS)
        self._held.clear()

    def is_running(self) -> bool:
        return self._process.poll() is None

    def has_answered(self, number: int) -> bool:
        return self._answered >= number

    def _unpack(self, line: bytes, stream: IO[bytes]) -> Message:
        header = json.loads(line)
        shared = self._slots.payload_of(header)
        return unpack(line, read_payload(header, stream) if shared is None else shared)

    def _read(self, stream: IO[bytes]) -> None:
        with contextlib.suppress(ValueError, AttributeError, TypeError), stream:
            try:
                while line := stream.readline(LONGEST_LINE):
                    message = self._unpack(line, stream)
                    self._answered = message.get("id") or self._answered
                    self._incoming.put(message)
                    del message  # It may hold a picture.
            except OSError as error:
                self._failure = f"a picture cannot be read: {error}"
        self._incoming.put(None)

    def _write(self, stream: IO[bytes]) -> None:
        # A stand-alone Blender, unlike Python, may leave this signal fatal.
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGPIPE])
        with contextlib.suppress(OSError), stream:
            try:
                while request := self._outgoing.get():
                    request.write(stream)
                    del request  # It may hold a whole scene.
            except OSError as error:
                # Closing its input ends the process, which whoever waits then notices.
                is_broken_on_windows = sys.platform == "win32" and error.errno == errno.EINVAL
                if not (isinstance(error, BrokenPipeError) or is_broken_on_windows):
                    self._failure = str(error)

    def _obituary(self) -> str:
        if self._failure:
            return self._failure
        try:
            code = self._process.wait(EXIT_SECONDS)
        except subprocess.TimeoutExpired:
            return f"{self.launch.program} does not answer as Tandem does"
        cause = f"signal {-code}" if code < 0 else f"status {code}"
        self._log.seek(0)
        last_words = self._log.read().decode(errors="replace").strip().splitlines()[-1:]
        return ": ".join([f"{self.launch.program} ended unexpectedly with {cause}", *last_words])

    def _take(self, seconds: float) -> Message | None:
        try:
            message = self._incoming.get(timeout=seconds)
        except queue.Empty:
            return None
        if message is None:
            self._incoming.put(None)
            raise TandemError(self._obituary())
        return message

    def _wait_for(self, is_wanted: Callable[[Message], bool], seconds: float) -> Message:
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            if message := self._take(POLL_SECONDS):
                if is_wanted(message):
                    return message
                self._held.append(message)
            elif self.should_stop():
                raise Cancelled
        raise TandemError(f"{self.launch.program} gave no answer in {seconds:g} seconds")

    def post(self, verb: str, **fields: Any) -> int:
        """Returns the `id` that the answer will have."""
        self._count += 1
        self._outgoing.put(Request({"id": self._count, "do": verb, **fields}))
        return self._count

    def post_read(self, **fields: Any) -> int:
        """Blender's rows go from the bottom up."""
        return self.post("read", bottom_up=True, **self._slots.take_for(self._count + 1), **fields)

    def receive(self, seconds: float = 0) -> Message | None:
        """The next event, or answer that nothing waited for."""
        return self._held.popleft() if self._held else self._take(seconds)

    def message_for(self, number: int, seconds: float = float("inf")) -> Message:
        for message in self._held:
            if message.get("id") == number:
                self._held.remove(message)
                return message
        return self._wait_for(lambda message: message.get("id") == number, seconds)

    def result_of(self, answer: Message) -> Any:
        if "error" in answer:
            raise Refused(answer["error"])
        return answer["result"]

    def answer_to(self, number: int, seconds: float = float("inf")) -> Any:
        return self.result_of(self.message_for(number, seconds))

    def ask(self, verb: str, **fields: Any) -> Any:
        return self.answer_to(self.post(verb, **fields))

    def node_declarations(self) -> Message:
        if not self._declarations:
            self._declarations = self.answer_to(self.post("nodes"), GREETING_SECONDS)
        return self._declarations

    def close(self) -> None:
        self._outgoing.put(None)
        if self.is_running():
            # It holds nothing worth saving, and may be stuck in a driver.
            with contextlib.suppress(ProcessLookupError, subprocess.TimeoutExpired):
                if sys.platform == "win32":
                    self._process.kill()
                else:
                    os.killpg(self._process.pid, signal.SIGKILL)
                self._process.wait(EXIT_SECONDS)
