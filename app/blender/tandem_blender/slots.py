"""The server's shared memory, through which pictures come without being copied."""

import contextlib
import mmap
import os
import weakref

import numpy as np

from .messages import Message

SLOT_COUNT = 4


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
            if path.startswith(f"/proc/{pid}/") and "memfd:tandem-pixels" in os.readlink(path):
                os.close(os.open(path, os.O_RDWR))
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
            with open(header["shared"]["path"], "r+b") as file:
                self._mappings[slot] = mmap.mmap(file.fileno(), size)
        payload = np.frombuffer(self._mappings[slot], np.uint8, size)
        weakref.finalize(payload, self._free.add, slot)
        return payload
