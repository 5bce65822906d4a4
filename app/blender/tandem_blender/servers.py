"""Servers are kept between renders, with their devices open and their programs loaded."""

import atexit
import contextlib
import os
import sys
import threading
from collections.abc import Callable, Iterator
from typing import Any

from .server import Cancelled, Launch, Server
from .status import TandemError

# One for F12 and one for a viewport.
MAX_IDLE = 2
# A server that takes longer than this to let go of a render is ended.
RESET_SECONDS = 3.0


class Pool:
    """Renders, previews and viewports use it from different threads."""

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        # A garbage collection may give a server back at any point.
        self._lock = threading.RLock()
        self._all: list[Server] = []  # The oldest first, which is the one that builds programs.
        self._lent: set[Server] = set()

    def _idle(self, launch: Launch) -> list[Server]:
        """Ends those that were started with other preferences."""
        for server in [server for server in self._all if server not in self._lent]:
            if server.launch[:2] != launch[:2] or not server.is_running():
                self.close(server)
        return [each for each in self._all if each.launch == launch and each not in self._lent]

    def _add(self, launch: Launch) -> Server:
        self._all.append(Server(launch))
        return self._all[-1]

    def prepare(self, launch: Launch, **fields: Any) -> None:
        """Posts that request to the server that the next render will get, unless that is busy."""
        with self._lock:
            idle = self._idle(launch)
            if idle or all(server.launch != launch for server in self._all):
                (idle[0] if idle else self._add(launch)).post("prepare", **fields)

    def borrow(self, launch: Launch, should_stop: Callable[[], bool] = lambda: False) -> Server:
        while True:
            with self._lock:
                idle = self._idle(launch)
                server = idle[0] if idle else self._add(launch)
                self._lent.add(server)
            server.should_stop = should_stop
            try:
                server.wait_until_idle()
                return server
            except Cancelled:
                self.give_back(server)
                raise
            except TandemError:
                self.close(server)
                # What became of one while it was idle is no reason to fail.
                if not idle:
                    raise

    def give_back(self, server: Server) -> None:
        server.should_stop = lambda: False
        with self._lock:
            if server not in self._lent:
                return
            reset = server.post("reset")
            self._lent.remove(server)
            for spare in self._idle(server.launch)[MAX_IDLE:]:
                self.close(spare)
        watch = threading.Timer(RESET_SECONDS, self._end_if_stuck, [server, reset])
        watch.daemon = True
        watch.start()

    def _end_if_stuck(self, server: Server, request: int) -> None:
        if not server.has_answered(request):
            self.close(server)

    @contextlib.contextmanager
    def closing_on_failure(self, server: Server) -> Iterator[Server]:
        try:
            yield server
        except Cancelled:
            self.give_back(server)
            raise
        except BaseException:
            self.close(server)
            raise

    @contextlib.contextmanager
    def lending(
        self, launch: Launch, should_stop: Callable[[], bool] = lambda: False
    ) -> Iterator[Server]:
        with self.closing_on_failure(self.borrow(launch, should_stop)) as server:
            yield server
        self.give_back(server)

    def close(self, server: Server) -> None:
        with self._lock:
            if server not in self._all:
                return
            self._all.remove(server)
            self._lent.discard(server)
        server.close()

    def close_all(self) -> None:
        for server in list(self._all):
            self.close(server)


pool = Pool()
atexit.register(pool.close_all)
# A child of `multiprocessing` has none of the threads, and must leave its parent's servers alone.
if sys.platform != "win32":
    os.register_at_fork(after_in_child=pool.forget)
