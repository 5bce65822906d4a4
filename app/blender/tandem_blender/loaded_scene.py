"""The scene of a final render, in its server. With Persistent Data it outlives the render, and the
next one sends only what has changed."""

import weakref
from typing import Any

from .edits import edits_between
from .export.scene import Exporter, export_for_render
from .messages import Message, scene_value
from .sent_ahead import SentAhead
from .server import Server
from .servers import pool
from .status import Unsupported
from .timeline import Timeline


def stock_of(record: Message) -> int:
    return len(record["shaders"]) + len(record["files"]) + len(record["images"])


class LoadedScene:
    def __init__(self, server: Server, layer: str) -> None:
        self.server = server
        self.layer = layer
        # What is not read again is not listed again, so the list lasts as long as the scene.
        self.unsupported = Unsupported()
        self.exporter = Exporter(server.node_declarations(), self.unsupported)
        self._ahead: SentAhead | None = SentAhead(server)
        self.exporter.meshes.on_appended = self._ahead.add
        self._sent: Message = {}
        self._options: Message = {}
        self._first_stock = 0
        # Blender gives no notice when it frees an engine, but lets go of what that holds.
        self.release = weakref.finalize(self, pool.give_back, server)
        self.release.atexit = False

    def can_serve(self, layer: str) -> bool:
        """Edits leave shaders and images behind, such as the past frames of a sequence."""
        is_lean = bool(self._sent) and stock_of(self._sent) <= 2 * self._first_stock
        return self.release.alive and is_lean and layer == self.layer and self.server.is_running()

    def export_views(self, engine: Any, depsgraph: Any) -> dict[str, Message]:
        if self._sent:
            self.exporter.forget_updated(depsgraph)
        return export_for_render(engine, depsgraph, self.exporter)

    def start(self, record: Message, options: Message, timeline: Timeline) -> None:
        with timeline.step("send the scene"):
            if self._sent and options == self._options:
                self._edit(record)
            else:
                self._load(record, options)
        self._sent, self._options = record, options
        self._first_stock = self._first_stock or stock_of(record)

    def _load(self, record: Message, options: Message) -> None:
        if self._sent:
            self.server.ask("reset")
            self.server.wait_until_idle()
        rest = self._ahead.rest_of(record) if self._ahead else record
        self._ahead = self.exporter.meshes.on_appended = None
        self.server.ask("load", scene=scene_value(rest))
        self.server.ask("start", options=options)

    def _edit(self, record: Message) -> None:
        """The render starts again after an edit, and also after options that are the same."""
        before = self.server.ask("revision")
        self.server.ask("edit", edits=edits_between(self._sent, record))
        if self.server.ask("revision") == before:
            self.server.ask("options", options=self._options)
