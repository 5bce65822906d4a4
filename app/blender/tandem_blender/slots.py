"""The server's shared memory, through which pictures come without being copied."""

import contextlib
import mmap
import os
import sys
import weakref
from typing import BinaryIO

import numpy as np

from .messages import Message

SLOT_COUNT = 4


def is_slot_of(pid: int, path: str) -> bool:
    if sys.platform == "win32":
        return os.path.basename(path).startswith(f"tandem-pixels-{pid}-")
    return path.startswith(f"/proc/{pid}/") and "memfd:tandem-pixels" in os.readlink(path)


def open_slot(path: str) -> BinaryIO:
    if sys.platform != "win32":
        return open(path, "r+b")
    import _winapi
    import msvcrt

    # The file ends with the server, so deletion must be shared, which open() does not do.
    access, share_all = _winapi.GENERIC_READ | _winapi.GENERIC_WRITE, 7
    handle = _winapi.CreateFile(path, access, share_all, 0, _winapi.OPEN_EXISTING, 0, 0)
    return open(msvcrt.open_osfhandle(handle, os.O_RDWR), "r+b")


class Slots:
    """A slot is taken from its request until the last array that points into it is gone."""

    def __init__(self) -> None:
        self._free: set[int] = set()
        self._awaited: dict[int, int] = {}  # By request.
        self._mappings: dict[int, mmap.mmap] = {}

    def open(self, hello: Message, pid: int) -> None:
        """A server behind a wrapper may be in a container, where its paths mean something else."""
        path = hello.get("first_slot", "")
        with contextlib.suppress(OSError):
            if is_slot_of(pid, path):
                open_slot(path).close()
                self._free.update(range(SLOT_COUNT))

    def take_for(self, request: int) -> Message:
        """The fields to add to it."""
        slot = min(self._free.copy(), default=None)
        if slot is None:
            return {}
        self._free.remove(slot)
        self._awaited[request] = slot
        return {"slot": slot}

    def payload_of(self, header: Message) -> np.ndarray | None:
        """Must be told of every message."""
        slot = self._awaited.pop(header.get("id") or 0, None)
        if slot is None:
            return None
        if "shared" not in header:
            self._free.add(slot)
            return None
        size = header["shared"]["bytes"]
        if len(self._mappings.get(slot, b"")) < size:
            with open_slot(header["shared"]["path"]) as file:
                self._mappings[slot] = mmap.mmap(file.fileno(), size)
        payload = np.frombuffer(self._mappings[slot], np.uint8, size)
        weakref.finalize(payload, self._free.add, slot)
        return payload
