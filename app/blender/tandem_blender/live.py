"""An interactive session, which is sent only what has changed. Nothing here waits for it."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from . import status
from .messages import Message, as_table, scene_value
from .server import Server, progress_text, rows_from_bottom
from .status import TandemError, Unsupported, names_in

# Beyond this, one edit of a whole list is quicker than one for each item.
MAX_SINGLE_EDITS = 64


def changes(old: Message, new: Message) -> Iterator[tuple[str, Any]]:
    """In such an order that nothing is referred to before it is there."""
    for part in ("files", "images"):
        for name, value in new[part].items():
            if old[part].get(name) is not value:
                yield f"{part}/{name}", value
    for index, shader in enumerate(new["shaders"]):
        if index >= len(old["shaders"]) or shader != old["shaders"][index]:
            yield f"shaders/{index}", shader
    for index, mesh in enumerate(new["meshes"]):
        if index >= len(old["meshes"]) or mesh is not old["meshes"][index]:
            yield f"meshes/{index}", mesh
    for index, instances in enumerate(new["instances"]):
        if old["instances"][index : index + 1] != [instances]:
            yield f"instances/{index}", instances
    for part in ("objects", "lights"):
        yield from list_changes(part, old[part], new[part])
    # Shortening the list would send all the others again.
    for index in range(len(new["instances"]), len(old["instances"])):
        yield f"instances/{index}", {"transforms": (), "random_ids": ()}
    for part in ("camera", "film", "integrator", "world"):
        if old[part] != new[part]:
            yield part, new[part]


def list_changes(part: str, old: list[Message], new: list[Message]) -> list[tuple[str, Any]]:
    if old is new:
        return []
    changed = [index for index, item in enumerate(new) if old[index : index + 1] != [item]]
    if len(new) < len(old) or len(changed) > MAX_SINGLE_EDITS:
        return [(part, as_table(new) if part == "objects" else new)]
    return [(f"{part}/{index}", new[index]) for index in changed]


class LiveSession:
    def __init__(self, server: Server, unsupported: Unsupported) -> None:
        self.server = server
        self.unsupported = unsupported
        self.pixels: np.ndarray | None = None
        self.text = "Loading the scene"
        self.is_finished = False
        self._sent: Message = {}
        self._wanted: Message = {}
        self._options: Message = {}
        self._is_paused = False
        self._is_stale = False
        self._can_denoise = True
        # The requests that are under way, by what they are for.
        self._awaited: dict[str, int] = {}

    def show(self, scene: Message, options: Message, is_paused: bool) -> None:
        self._wanted = scene
        if not self._sent:
            self.server.post("load", scene=scene_value(scene))
            self.server.post("start", options=options | {"interactive": True})
            self._sent = scene
        elif options != self._options:
            self.server.post("options", options=options)
        self._options = options
        if is_paused != self._is_paused:
            self.server.post("pause" if is_paused else "resume")
            self._is_paused = is_paused
        self._send_edits()

    def _send_edits(self) -> None:
        """One batch at a time, so that a slow scene skips states instead of falling behind."""
        if "edit" in self._awaited or self._wanted is self._sent:
            return
        edits = [
            {"do": "set", "path": path, "value": value}
            for path, value in changes(self._sent, self._wanted)
        ]
        self._sent = self._wanted
        if edits:
            self._awaited["edit"] = self.server.post("edit", edits=edits)
            self.is_finished = False

    def poll(self) -> bool:
        """Takes in what has arrived, and tells whether there was anything."""
        has_news = False
        while message := self.server.receive():
            has_news = True
            if "event" in message:
                self._take_event(message)
            else:
                self._take_answer(message)
        self._send_edits()
        if self._is_stale and not self._awaited.keys() & {"read", "denoise"}:
            self._is_stale = False
            self._awaited["read"] = self.server.post("read")
        return has_news

    def _take_event(self, event: Message) -> None:
        if event["event"] == "frame":
            self._is_stale = True
        elif event["event"] == "progress":
            self.text = progress_text(event)
        elif event["event"] == "warning":
            self.unsupported.add_warning(event["message"], names_in(self._sent))
        elif event["event"] == "info":
            self.unsupported.add_note(event["message"])
        elif event["event"] == "ended":
            # Another edit may mend the scene, so the session goes on.
            self.text = event["error"] or "Rendering Done"
            self._awaited["devices"] = self.server.post("devices")
            if not event["error"] and "edit" not in self._awaited:
                self._awaited["coincidences"] = self.server.post("coincidences")

    def _take_answer(self, answer: Message) -> None:
        purpose = next((key for key, sent in self._awaited.items() if sent == answer["id"]), "")
        self._awaited.pop(purpose, None)
        if "error" in answer and purpose == "denoise":
            self._can_denoise = False
            self.unsupported.add(f"The picture is not denoised: {answer['error']}")
        elif "error" in answer:
            raise TandemError(answer["error"])
        elif purpose == "coincidences" and "edit" not in self._awaited:
            self.unsupported.add_coincidences(answer["result"], names_in(self._sent))
        elif purpose == "devices":
            status.latest.note_health(answer["result"])
        elif purpose in ("read", "denoise"):
            self._take_picture(answer["result"], is_denoised=purpose == "denoise")

    def _take_picture(self, picture: Message, is_denoised: bool) -> None:
        self.pixels = np.ascontiguousarray(rows_from_bottom(picture, "combined"))
        self.is_finished = picture["finished"] and "edit" not in self._awaited
        wants_denoising = self._options["denoising_guides"] and self._can_denoise
        if self.is_finished and wants_denoising and not is_denoised:
            self._awaited["denoise"] = self.server.post("read", denoise=True)
