"""Meshes, each read once however many objects show it, and kept until it changes."""

import heapq
from collections.abc import Callable, Hashable
from dataclasses import dataclass

from ..status import Unsupported
from .common import Record
from .meshes import EMPTY_MESH


@dataclass
class Entry:
    index: int
    owners: set[str]  # The objects whose evaluation makes the mesh.
    is_used: bool = True


class MeshStore:
    def __init__(self, unsupported: Unsupported) -> None:
        self.unsupported = unsupported
        self.records: list[Record] = []
        self._entries: dict[Hashable, Entry] = {}
        self._free: list[int] = []
        self.on_appended: Callable[[Record], None] | None = None

    def index_of(self, key: Hashable, owners: set[str], build: Callable[[], Record]) -> int:
        entry = self._entries.get(key)
        # Keys hold addresses, and a new object's mesh may lie where a deleted one's did.
        if entry and not entry.is_used and not entry.owners & owners:
            self._drop(key)
            entry = None
        if entry is None:
            with self.unsupported.remembering(("mesh", key)):
                entry = self._entries[key] = Entry(self._place(build()), set())
        self.unsupported.recall(("mesh", key))
        entry.owners |= owners
        entry.is_used = True
        return entry.index

    def _place(self, record: Record) -> int:
        if not self._free:
            self.records.append(record)
            if self.on_appended:
                self.on_appended(record)
            return len(self.records) - 1
        index = heapq.heappop(self._free)
        self.records[index] = record
        return index

    def _drop(self, key: Hashable) -> None:
        index = self._entries.pop(key).index
        self.records[index] = EMPTY_MESH
        heapq.heappush(self._free, index)

    def forget(self, owners: set[str]) -> None:
        for key in [key for key, entry in self._entries.items() if entry.owners & owners]:
            self._drop(key)

    def end_export(self) -> list[Record]:
        """Indices stay as they are, so what nothing used leaves an empty place."""
        for key, entry in list(self._entries.items()):
            if not entry.is_used:
                self._drop(key)
            entry.is_used = False
        return list(self.records)
