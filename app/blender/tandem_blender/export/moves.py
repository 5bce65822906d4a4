"""A viewport's scene. While objects are dragged, only their places are read.

That misses whatever else follows from a move, so all is read again once they rest.
"""

import math
import time
from typing import Any

import bpy

from ..hashes import random_id_of
from .common import Record, Rows, rows_of
from .instances import NO_INSTANCES
from .scene import Exporter

REST_SECONDS = 0.3


def may_place_others(placed: Any) -> bool:
    has_nodes = any(modifier.type == "NODES" for modifier in placed.modifiers)
    return placed.is_instancer or has_nodes or placed.type == "META"


def moves_in(depsgraph: Any) -> dict[str, Rows]:
    """By the objects' names. None at all if more has happened."""
    moves = {}
    for update in depsgraph.updates:
        if isinstance(update.id, bpy.types.Scene | bpy.types.Collection):
            continue
        is_object = isinstance(update.id, bpy.types.Object)
        if not is_object or update.is_updated_geometry or not update.is_updated_transform:
            return {}
        rows = rows_of(update.id.matrix_world)
        if may_place_others(update.id) or not math.isfinite(sum(rows)):
            return {}
        moves[update.id.name] = rows
    return moves


def is_instance(item: Record) -> bool:
    is_scattered = item.get("instances", NO_INSTANCES) != NO_INSTANCES
    return is_scattered or item["random_id"] != random_id_of(item["name"])


def with_moves(record: Record, moves: dict[str, Rows]) -> Record | None:
    """None if they are not all that has to change."""
    lists = {part: list(record[part]) for part in ("objects", "lights")}
    for items in lists.values():
        for index, item in enumerate(items):
            if item["name"] not in moves:
                continue
            # Blender also calls it a move when some other settings of an object change.
            if is_instance(item) or item["transform"] == moves[item["name"]]:
                return None
            items[index] = item | {"transform": moves[item["name"]]}
    return record | lists


class LiveExporter:
    def __init__(self, exporter: Exporter) -> None:
        self.exporter = exporter
        self._record: Record = {}
        self._frame = 0.0
        self._due_at = math.inf

    def update(self, depsgraph: Any, space: Any) -> Record:
        """Must be told of each of the depsgraph's updates."""
        self.exporter.forget_updated(depsgraph)
        is_same_frame = self._record and self._frame == depsgraph.scene.frame_current_final
        moves = moves_in(depsgraph) if is_same_frame else {}
        if moves and (moved := with_moves(self._record, moves)):
            self._record, self._due_at = moved, time.monotonic() + REST_SECONDS
            return moved
        return self.export(depsgraph, space)

    def is_export_due(self) -> bool:
        return time.monotonic() > self._due_at

    def export(self, depsgraph: Any, space: Any) -> Record:
        self._frame, self._due_at = depsgraph.scene.frame_current_final, math.inf
        self.exporter.unsupported.clear()
        self._record = self.exporter.export(depsgraph, space)
        return self._record
