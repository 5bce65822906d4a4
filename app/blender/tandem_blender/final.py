"""A final render of one view layer, in each of its views."""

from typing import Any

import bpy
import numpy as np

from . import passes, preferences, status, warm_up
from .export import settings
from .loaded_scene import LoadedScene
from .messages import Message
from .server import POLL_SECONDS, Refused, progress_text, rows_of_pass
from .status import TandemError, names_in
from .timeline import Timeline


def with_channels(pixels: np.ndarray, count: int) -> np.ndarray:
    """An AOV's width follows its nodes in Tandem, and the view layer in Blender."""
    if pixels.shape[2] == count:
        return pixels
    if count == 1:
        return pixels[..., :3].mean(axis=2, keepdims=True)
    widened = np.ones((*pixels.shape[:2], count), np.float32)
    widened[..., :3] = pixels[..., :3]
    return widened


def sampled_layer(entry: passes.Pass) -> str:
    return "combined" if entry == passes.NOISY else entry.layer.removeprefix("noisy_")


class FinalRender:
    def __init__(
        self, engine: Any, depsgraph: Any, loaded: LoadedScene, timeline: Timeline
    ) -> None:
        self.engine = engine
        self.depsgraph = depsgraph
        self.loaded = loaded
        self.server = loaded.server
        self.unsupported = loaded.unsupported
        self.timeline = timeline
        self.scene = depsgraph.scene_eval
        self.layer = depsgraph.view_layer
        self.passes = passes.passes_of(self.scene, self.layer)
        self.denoises = passes.NOISY in self.passes and not engine.is_preview
        self.sampled: list[passes.Pass] = []
        self.views_done, self.view_count = 0, 1
        self.names: dict[str, list[str]] = {}
        # The request for them: None until it is made, and zero once it is answered or needless.
        self.coincidences: int | None = 0 if engine.is_preview else None
        self.size = engine.resolution_x, engine.resolution_y
        self.region = settings.border_of(self.scene.render, *self.size)
        self.samples = settings.final_samples(self.scene, self.layer)

    def run(self) -> bool:
        """False if the user cancels."""
        if not self.engine.is_preview:
            self.server.ask("prepare", **warm_up.request_for(self.scene, self.denoises))
        passes.list_missing(self.layer, self.unsupported)
        self.engine.update_stats("", "Exporting the scene")
        with self.timeline.step("export the scene"):
            views = self.loaded.export_views(self.engine, self.depsgraph)
        metadata = self.choose_passes(next(iter(views.values())))
        for entry in self.passes[1:]:
            self.engine.add_pass(
                entry.title, len(entry.channels), entry.channels, layer=self.layer.name
            )
        for key, value in metadata:
            self.engine.get_result().stamp_data_add_field(key, value)
        self.view_count = len(views)
        return all(self.render_view(name, record) for name, record in views.items())

    def render_view(self, name: str, record: Message) -> bool:
        """After the first, it is an edit of the scene that is loaded."""
        if name:
            self.engine.active_view_set(name)
        self.engine.update_stats("", "Loading the scene")
        self.loaded.start(record, self.options(), self.timeline)
        started = self.timeline.now()
        result = self.engine.begin_result(0, 0, *self.region[2:], layer=self.layer.name, view=name)
        try:
            if not self.follow(result):
                return False
            self.finish(result)
        finally:
            with self.timeline.step("hand the picture to Blender"):
                self.engine.end_result(result)
        if not self.engine.is_preview:
            self.timeline.add_report(self.server.ask("report"), started)
            status.latest.timeline = self.timeline.steps
        self.take_events()
        self.views_done += 1
        return True

    def choose_passes(self, record: Message) -> list[tuple[str, str]]:
        """Returns their metadata."""
        self.names = names_in(record)
        self.sampled = passes.to_sample(self.passes, record)
        passes.list_differences(self.passes, record, self.unsupported)
        names: dict[str, Any] = {
            "object": self.names["objects"],
            "asset": (placed["asset"] for placed in record["objects"]),
            "material": self.names["shaders"],
        }
        return list(passes.matte_metadata(self.layer, names))

    def options(self) -> Message:
        options = preferences.session_options(self.scene) | settings.final_options(self.scene)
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
            self.engine.update_progress((self.views_done + event["fraction"]) / self.view_count)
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
        self.store(
            result,
            passes.COMBINED,
            rows_of_pass(self.server.answer_to(self.server.post_read()), "combined"),
        )
        self.engine.update_result(result)
        self.note_health()

    def finish(self, result: Any) -> None:
        self.ask_for_coincidences()
        if self.coincidences:
            with self.timeline.step("look for coincidences"):
                self.take_answer(self.server.message_for(self.coincidences))
        cleaned = [entry for entry in self.passes if entry.layer in ("combined", "shadow_catcher")]
        cleaned = cleaned if self.denoises else []
        plain = [entry for entry in self.sampled if entry not in cleaned]
        with self.timeline.step("read the passes"):
            denoising = self.read_passes(result, plain, then_denoise=cleaned)
        if cleaned:
            with self.timeline.step("denoise"):
                self.take_denoised(result, cleaned, denoising)

    def post_read(self, entries: list[passes.Pass], **fields: Any) -> int:
        names = [sampled_layer(entry) for entry in entries]
        return self.server.post_read(passes=names, **fields) if names else 0

    def read_passes(
        self, result: Any, entries: list[passes.Pass], then_denoise: list[passes.Pass]
    ) -> int:
        """The server is one pass ahead: all those of a large picture would take gigabytes.

        Returns the request for the denoised ones.
        """
        batches = [([entry], False) for entry in entries] + [(then_denoise, True)]
        request = self.post_read(batches[0][0], denoise=batches[0][1])
        for entry, (following, denoises) in zip(entries, batches[1:], strict=True):
            awaited, request = request, self.post_read(following, denoise=denoises)
            picture = self.server.answer_to(awaited)
            self.store(result, entry, rows_of_pass(picture, sampled_layer(entry)))
        return request

    def take_denoised(self, result: Any, entries: list[passes.Pass], request: int) -> None:
        self.engine.update_stats("", "Denoising")
        try:
            picture = self.server.answer_to(request)
        except Refused as error:
            self.unsupported.add(f"The picture is not denoised: {error}")
            picture = self.server.answer_to(self.post_read(entries))
        for entry in entries:
            self.store(result, entry, rows_of_pass(picture, entry.layer))

    def take_events(self) -> None:
        """Those that came while answers were awaited, such as a fault of the denoiser's GPU."""
        while event := self.server.receive():
            self.tell(event)

    def store(self, result: Any, entry: passes.Pass, pixels: np.ndarray) -> None:
        pixels = with_channels(pixels, len(entry.channels))
        if entry.layer == "sample_count":
            pixels = pixels / np.float32(self.samples)
        for target in result.layers[0].passes:
            if target.name == entry.title and bpy.app.version >= (4, 2):
                target.rect.foreach_set(pixels.ravel())
            elif target.name == entry.title:
                target.rect = pixels.reshape(-1, len(entry.channels))
