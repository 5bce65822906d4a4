"""Baking. Blender finds the place that each texel shows, and later adds margins and turns normals
into tangent space. In between, Tandem renders the texels as the pixels of one picture."""

from typing import Any

import numpy as np

from . import bake_types, preferences, status
from .bake_types import Recipe
from .export import settings
from .export.bake import Target, export_for_bake, texels_of, with_bake
from .loaded_scene import LoadedScene
from .messages import Message
from .server import POLL_SECONDS, Cancelled, Refused, progress_text, rows_of_pass
from .status import TandemError, names_in
from .timeline import Timeline

__all__ = ["Baker", "Target"]


def read_pass(layer: Any, name: str, size: tuple[int, int]) -> np.ndarray:
    source = layer.passes[name]
    values = np.empty((size[0] * size[1], source.channels), np.float32)
    source.rect.foreach_get(values.ravel())
    return values


class Baker:
    """It exports the scene once, for any number of maps."""

    def __init__(self, loaded: LoadedScene) -> None:
        self.loaded = loaded
        self.server = loaded.server
        self._record: Message = {}
        self._count = 0

    def bake(self, engine: Any, depsgraph: Any, target: Target) -> None:
        scene, timeline = depsgraph.scene_eval, Timeline(follows_evaluation=False)
        recipe = bake_types.recipe_for(target.kind, target.parts)
        # Colour attributes are laid out in no order that a denoiser could follow.
        denoises = recipe.may_denoise and scene.render.bake.target == "IMAGE_TEXTURES"
        denoises = denoises and scene.cycles.use_denoising
        options = preferences.session_options(scene) | settings.final_options(scene)
        options |= {"passes": recipe.passes(), "denoising_guides": denoises, "reusable": True}
        self.server.ask("prepare", options=options, devices=True, denoiser=denoises)
        if not self._record:
            engine.update_stats("", "Exporting the scene")
            with timeline.step("export the scene"):
                self._record = export_for_bake(depsgraph, self.loaded.exporter, engine.test_break)
        # Blender tells the images apart by the names of their layers.
        self._count += 1
        result = engine.begin_result(0, 0, *target.size, layer=f"bake {self._count}")
        is_done = False
        try:
            layer = result.layers[0]
            with timeline.step("read the texels"):
                texels = texels_of(
                    read_pass(layer, "BakePrimitive", target.size),
                    read_pass(layer, "BakeDifferential", target.size),
                )
            record = with_bake(self._record, depsgraph, target, recipe, texels)
            bake_types.list_differences(recipe, record, self.loaded.unsupported)
            self.loaded.start(record, options, timeline)
            started = timeline.now()
            self._follow(engine, names_in(record))
            with timeline.step("read the passes"):
                pixels = self._read(recipe, denoises)
                pixels.reshape(-1, 4)[texels["triangles"] == bake_types.NO_TRIANGLE] = recipe.empty
            with timeline.step("hand the picture to Blender"):
                combined = layer.passes["Combined"]
                combined.rect.foreach_set(pixels[..., : combined.channels].ravel())
            is_done = True
        finally:
            engine.end_result(result, cancel=not is_done)
        timeline.add_report(self.server.ask("report"), started)
        status.latest.timeline = timeline.steps

    def _follow(self, engine: Any, names: dict[str, list[str]]) -> None:
        while not engine.test_break():
            event = self.server.receive(POLL_SECONDS) or {}
            kind = event.get("event")
            if kind == "progress":
                engine.update_progress(event["fraction"])
                engine.update_stats("", progress_text(event))
            elif kind == "warning":
                self.loaded.unsupported.add_warning(event["message"], names)
            elif kind == "info":
                self.loaded.unsupported.add_note(event["message"])
            elif kind == "ended":
                status.latest.note_health(self.server.ask("devices"))
                if event["error"]:
                    raise TandemError(event["error"])
                return
        raise Cancelled

    def _read(self, recipe: Recipe, denoises: bool) -> np.ndarray:
        names = ["combined", *recipe.passes()]
        try:
            picture = self.server.answer_to(self.server.post_read(passes=names, denoise=denoises))
        except Refused as error:
            if not denoises:
                raise
            self.loaded.unsupported.add(f"The picture is not denoised: {error}")
            return self._read(recipe, denoises=False)
        # The texels went in Blender's order of rows, so the server has turned them over.
        return recipe.compose({name: rows_of_pass(picture, name)[::-1] for name in names})
