"""Where a render's time goes: Blender's and the add-on's steps, around those of the report."""

import contextlib
import time
from collections.abc import Iterator
from typing import Any

import bpy

# When Blender began to evaluate the scene for the next view layer, if it has told.
began_at: float | None = None


@bpy.app.handlers.persistent
def note_beginning(*_: Any) -> None:
    global began_at
    began_at = time.perf_counter()


class Timeline:
    def __init__(self, follows_evaluation: bool) -> None:
        global began_at
        self.steps: list[dict[str, Any]] = []
        self._origin = time.perf_counter()
        if follows_evaluation and began_at is not None:
            self._origin, began_at = began_at, None
            self._add("evaluate the scene", 0)

    def now(self) -> float:
        return time.perf_counter() - self._origin

    def _add(self, name: str, start: float) -> None:
        step = {"name": name, "device": "", "start_seconds": start, "seconds": self.now() - start}
        self.steps.append(step)

    @contextlib.contextmanager
    def step(self, name: str) -> Iterator[None]:
        start = self.now()
        yield
        self._add(name, start)

    def add_report(self, report: dict[str, Any], start: float) -> None:
        for step in report["timeline"]:
            self.steps.append(step | {"start_seconds": start + step["start_seconds"]})
        self.steps.sort(key=lambda step: step["start_seconds"])
