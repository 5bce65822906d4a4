"""The time and memory that a command takes."""

import contextlib
import os
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Usage:
    seconds: float
    largest_bytes: int  # The peak of whichever process was the largest, as `time -v` gives it.
    together_bytes: int  # Of all processes at once. Pages that two of them share count twice.


def resident_bytes(root: int) -> int:
    total = 0
    parents, pages = {}, {}
    for path in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError, IndexError):
            fields = (path / "stat").read_text().rpartition(")")[2].split()
            parents[int(path.name)], pages[int(path.name)] = int(fields[1]), int(fields[21])
    for process, parent in parents.items():
        total += pages[process] if root in (process, parent) else 0
    return total * os.sysconf("SC_PAGE_SIZE")


def usage_of(command: list[str], watch_children: bool = False) -> Usage:
    """The peak is never less than this process's own, which a child inherits."""
    start = time.monotonic()
    together = 0
    with subprocess.Popen(command) as process:
        while True:
            ended, status, resources = os.wait4(process.pid, os.WNOHANG if watch_children else 0)
            if ended:
                break
            together = max(together, resident_bytes(process.pid))
            time.sleep(0.005)
    if status != 0:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
    largest = resources.ru_maxrss * 1024
    return Usage(time.monotonic() - start, largest, max(together, largest))
