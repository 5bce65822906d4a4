"""A final render of one view layer."""

from typing import Any

import bpy
import numpy as np

from . import passes, preferences, status
from .export import settings
from .export.scene import export_for_render
from .messages import Message, scene_value
from .server import POLL_SECONDS, Refused, Server, progress_text, rows_from_bottom
from .status import TandemError, Unsupported, names_in


def with_channels(pixels: np.ndarray, count: int) -> np.ndarray:
    """An AOV's width follows its nodes in Tandem, and the view layer in Blender."""
    if pixels.shape[2] == count:
        return pixels
    if count == 1:
        return pixels[..., :3].mean(axis=2, keepdims=True)
    widened = np.ones((*pixels.shape[:2], count), np.float32)
    widened[..., :3] = pixels[..., :3]
    return widened


class FinalRender:
    def __init__(
        self, engine: Any, depsgraph: Any, server: Server, unsupported: Unsupported
    ) -> None:
        self.engine = engine
        self.depsgraph = depsgraph
        self.server = server
        self.unsupported = unsupported
        self.scene = depsgraph.scene_eval
        self.layer = depsgraph.view_layer
        self.passes = passes.passes_of(self.scene, self.layer)
        self.denoises = passes.NOISY in self.passes and not engine.is_preview
        self.sampled: list[passes.Pass] = []
        self.names: dict[str, list[str]] = {}
        # The request for them: None until it is made, and zero once it is answered or needless.
        self.coincidences: int | None = 0 if engine.is_preview else None
        self.size = engine.resolution_x, engine.resolution_y
        self.region = settings.border_of(self.scene.render, *self.size)
        self.samples = settings.final_samples(self.scene, self.layer)

    def run(self) -> None:
        passes.list_missing(self.layer, self.unsupported)
        metadata = self.load_scene()
        for entry in self.passes[1:]:
            self.engine.add_pass(
                entry.title, len(entry.channels), entry.channels, layer=self.layer.name
            )
        self.server.ask("start", options=self.options())
        result = self.engine.begin_result(0, 0, *self.region[2:], layer=self.layer.name)
        try:
            if self.follow(result):
                self.finish(result)
                for key, value in metadata:
                    self.engine.get_result().stamp_data_add_field(key, value)
        finally:
            self.engine.end_result(result)

    def load_scene(self) -> list[tuple[str, str]]:
        self.engine.update_stats("", "Exporting the scene")
        declarations = self.server.node_declarations()
        record = export_for_render(self.engine, self.depsgraph, declarations, self.unsupported)
        self.engine.update_stats("", "Loading the scene")
        self.server.ask("load", scene=scene_value(record))
        self.names = names_in(record)
        self.sampled = passes.to_sample(self.passes, record["shaders"])
        passes.list_differences(self.passes, record["shaders"], self.unsupported)
        names: dict[str, Any] = {
            "object": self.names["objects"],
            "asset": (placed["asset"] for placed in record["objects"]),
            "material": self.names["shaders"],
        }
        return list(passes.matte_metadata(self.layer, names))

    def options(self) -> Message:
        options = preferences.device_options(self.scene) | settings.final_options(self.scene)
        options["passes"] = sorted({entry.request for entry in self.sampled} - {""})
        options["denoising_guides"] = self.denoises
        # Coincidences are asked of the same session.
        options["reusable"] = True
        if self.region[2:] != self.size:
            options["region"] = self.region
        if self.engine.is_preview:
            # A thumbnail is done before a GPU's programs are built.
            options["devices"] = "cpu"
        return options

    def follow(self, result: Any) -> bool:
        """Shows the picture as it grows. False if the user cancels."""
        is_stale = False
        while not self.engine.test_break():
            event = self.server.receive(0 if is_stale else POLL_SECONDS)
            if event is None:
                if is_stale:
                    self.show(result)
                is_stale = False
            elif "event" not in event:
                self.take_answer(event)
            elif event["event"] == "ended":
                self.note_health()
                if event["error"]:
                    raise TandemError(event["error"])
                return True
            elif event["event"] == "frame":
                is_stale = self.engine.shows_progress
            else:
                self.tell(event)
        return False

    def tell(self, event: Message) -> None:
        if event["event"] == "progress":
            self.engine.update_progress(event["fraction"])
            self.engine.update_stats("", progress_text(event))
            if event["samples"] > 0:
                self.ask_for_coincidences()
        elif event["event"] == "warning":
            self.unsupported.add_warning(event["message"], self.names)
        elif event["event"] == "info":
            self.engine.update_stats("", event["message"])
            self.unsupported.add_note(event["message"])

    def ask_for_coincidences(self) -> None:
        """Once the scene is compiled. The search goes on beside the render."""
        if self.coincidences is None:
            self.coincidences = self.server.post("coincidences")

    def take_answer(self, answer: Message) -> None:
        self.coincidences = 0
        self.unsupported.add_coincidences(self.server.result_of(answer), self.names)

    def note_health(self) -> None:
        if not self.engine.is_preview:
            status.latest.note_health(self.server.ask("devices"))

    def show(self, result: Any) -> None:
        self.store(result, passes.COMBINED, self.read("combined"))
        self.engine.update_result(result)
        self.note_health()

    def finish(self, result: Any) -> None:
        self.ask_for_coincidences()
        if self.coincidences:
            self.take_answer(self.server.message_for(self.coincidences))
        # One at a time, since all the passes of a large picture take gigabytes.
        for entry in self.sampled:
            self.store(
                result, entry, self.read("combined" if entry == passes.NOISY else entry.layer)
            )
        if self.denoises:
            self.denoise(result)

    def read(self, layer: str) -> np.ndarray:
        return rows_from_bottom(self.server.ask("read", passes=[layer]), layer)

    def denoise(self, result: Any) -> None:
        self.engine.update_stats("", "Denoising")
        cleaned = [entry for entry in self.passes if entry.layer in ("combined", "shadow_catcher")]
        try:
            names = [entry.layer for entry in cleaned]
            picture = self.server.ask("read", passes=names, denoise=True)
        except Refused as error:
            self.unsupported.add(f"The picture is not denoised: {error}")
            return
        for entry in cleaned:
            self.store(result, entry, rows_from_bottom(picture, entry.layer))

    def store(self, result: Any, entry: passes.Pass, pixels: np.ndarray) -> None:
        pixels = with_channels(pixels, len(entry.channels))
        if entry.layer == "sample_count":
            pixels = pixels / np.float32(self.samples)
        for target in result.layers[0].passes:
            if target.name == entry.title and bpy.app.version >= (4, 2):
                target.rect.foreach_set(pixels.ravel())
            elif target.name == entry.title:
                target.rect = pixels.reshape(-1, len(entry.channels))
