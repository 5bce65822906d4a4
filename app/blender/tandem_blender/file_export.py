"""File > Export > Tandem, for farms that have no Blender."""

import contextlib
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, StringProperty
from bpy_extras.io_utils import ExportHelper

from . import passes, status
from .export import settings
from .export.common import Record
from .export.scene import Exporter, export_for_render
from .export.view import baked_view
from .messages import scene_value
from .server import Server
from .status import TandemError, Unsupported

# Only a render engine is given the scene with its render settings for modifiers and visibility.
# So an export is a render, which finds here the file to write instead, and the view: an engine must
# not make the images that baking it takes.
pending: list[tuple[Path, Record]] = []


def output_of(depsgraph: Any, record: Record, unsupported: Unsupported) -> Record:
    """What F12 asks of its session."""
    scene, layer = depsgraph.scene_eval, depsgraph.view_layer
    wanted = passes.passes_of(scene, layer)
    passes.list_missing(layer, unsupported)
    sampled = passes.to_sample(wanted, record)
    passes.list_differences(sampled, record, unsupported)
    for entry in wanted:
        if entry not in sampled:
            unsupported.add("An export leaves these passes out", entry.title)
    width, height = record["camera"]["width"], record["camera"]["height"]
    left, top, across, down = settings.border_of(scene.render, width, height)
    if across * down == 0:
        raise TandemError("the render region has no pixels")
    return settings.final_options(scene) | {
        "passes": sorted({entry.request for entry in sampled} - {""}),
        "denoise": passes.denoises(scene, layer),
        "region": (left / width, top / height, (left + across) / width, (top + down) / height),
        "crop_to_region": scene.render.use_crop_to_border,
    }


def paths_of(path: Path, render: Any, views: list[str]) -> list[Path]:
    """As Blender names the pictures of several views."""
    suffixes = [render.views[name].file_suffix for name in views] if len(views) > 1 else [""]
    if len(set(suffixes)) < len(suffixes):
        raise TandemError(f"the views {', '.join(views)} need a file suffix each, and no two alike")
    return [path.parent / f"{path.stem}{suffix}{path.suffix}" for suffix in suffixes]


def write(engine: Any, depsgraph: Any, server: Server, unsupported: Unsupported) -> None:
    path, view = pending[0]
    views = export_for_render(engine, depsgraph, Exporter(server.node_declarations(), unsupported))
    paths = paths_of(path, depsgraph.scene_eval.render, list(views))
    for own_path, record in zip(paths, views.values(), strict=True):
        output = output_of(depsgraph, record, unsupported) | {"view": view}
        scene = scene_value(record | {"output": output})
        server.ask("save", path=os.fsencode(own_path.absolute()), scene=scene)


def numbered(path: Path, frame: int) -> Path:
    """As `tandem render` does it: the last run of #, unless that is one before a digit."""
    places = list(re.finditer(r"##+|#(?!\d)", path.stem))
    start, end = places[-1].span() if places else (len(path.stem),) * 2
    return path.with_stem(f"{path.stem[:start]}{frame:0{end - start or 4}}{path.stem[end:]}")


def left_out_of(context: Any) -> Iterator[str]:
    scene = context.scene
    tree = getattr(scene, "compositing_node_group", None)
    if bpy.app.version < (5, 0) and scene.use_nodes:
        tree = scene.node_tree
    plain = ("R_LAYERS", "COMPOSITE", "GROUP_OUTPUT", "VIEWER", "REROUTE", "FRAME")
    if scene.render.use_compositing and tree and any(node.type not in plain for node in tree.nodes):
        yield "An export is not composited"
    if scene.render.use_stamp:
        yield "An export has no metadata burnt into the image"
    if scene.view_settings.view_transform == "False Color":
        yield "An export blurs the bands of False Color"
    others = [
        layer.name for layer in scene.view_layers if layer.use and layer != context.view_layer
    ]
    if others and not scene.render.use_single_layer:
        yield f"An export leaves the other view layers out: {', '.join(others)}"


@contextlib.contextmanager
def overridden(owner: Any, **values: Any) -> Iterator[None]:
    before = {name: getattr(owner, name) for name in values}
    try:
        for name, value in values.items():
            setattr(owner, name, value)
        yield
    finally:
        for name, value in before.items():
            setattr(owner, name, value)


def export_frame(context: Any, path: Path) -> None:
    pending.append((path, baked_view(context.scene)))
    try:
        bpy.ops.render.render(scene=context.scene.name, layer=context.view_layer.name)
    finally:
        pending.clear()


class ExportScene(bpy.types.Operator, ExportHelper):
    """Write the scene as it would be rendered, with its textures, to a .tandem file"""

    bl_idname = "export_scene.tandem"
    bl_label = "Export Tandem"
    filename_ext = ".tandem"

    filter_glob: StringProperty(default="*.tandem", options={"HIDDEN"})  # type: ignore[valid-type]
    animation: BoolProperty(  # type: ignore[valid-type]
        name="Animation",
        description="Write a file for each frame, with its number in place of #### or at the end",
    )

    def execute(self, context: Any) -> set[str]:
        render = context.scene.render
        try:
            with overridden(render, engine="TANDEM", use_compositing=False, use_sequencer=False):
                self.export(context, Path(bpy.path.abspath(self.filepath)))
        except RuntimeError as error:
            self.report({"ERROR"}, str(error).removeprefix("Error: ").strip())
            return {"CANCELLED"}
        for line in (*(status.latest.unsupported or Unsupported()).lines(), *left_out_of(context)):
            self.report({"WARNING"}, f"Tandem: {line}")
        return {"FINISHED"}

    def export(self, context: Any, path: Path) -> None:
        scene = context.scene
        if not self.animation:
            export_frame(context, path)
            return
        before = scene.frame_current
        try:
            for frame in range(scene.frame_start, scene.frame_end + 1, scene.frame_step):
                scene.frame_set(frame)
                export_frame(context, numbered(path, frame))
        finally:
            scene.frame_set(before)


def draw_menu_item(menu: Any, context: Any) -> None:
    menu.layout.operator(ExportScene.bl_idname, text="Tandem (.tandem)")
