"""File > Export > Tandem, for farms that have no Blender."""

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, StringProperty
from bpy_extras.io_utils import ExportHelper

from . import archive, status
from .export.scene import export_for_render
from .server import Server
from .status import Unsupported

# Only a render engine is given the scene with its render settings for modifiers and visibility.
# So an export is a render, which finds here the file to write instead.
pending: list[Path] = []


def write(engine: Any, depsgraph: Any, server: Server, unsupported: Unsupported) -> None:
    record = export_for_render(engine, depsgraph, server.node_declarations(), unsupported)
    archive.save(pending[0], record)


def numbered(path: Path, frame: int) -> Path:
    stem = path.stem if "#" in path.stem else path.stem + "####"
    return path.with_stem(re.sub("#+", lambda marks: f"{frame:0{len(marks[0])}}", stem))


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
    pending.append(path)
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
        for line in (status.latest.unsupported or Unsupported()).lines():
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
