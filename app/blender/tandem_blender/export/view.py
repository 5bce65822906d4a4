"""The scene's view transform as a table, since a farm has not Blender's colour configuration.

Blender itself saves a lattice of colours as it would a render, so the table holds the view, look,
exposure, gamma, curves and white balance alike.
"""

import contextlib
import tempfile
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from .common import Record

# The lattice that docs/tandem-format.md describes.
SIDE = 49
STOPS = 16
SHAPER_GAIN = 255


def lattice(scale: float) -> np.ndarray:
    axis = (np.exp2(np.linspace(0, STOPS, SIDE)) - 1) / (SHAPER_GAIN * scale)
    channels = np.meshgrid(axis, axis, axis, [1], indexing="ij")
    return np.stack(channels, axis=-1).astype(np.float32)


def save_as_plain_png(scene: Any) -> None:
    settings = scene.render.image_settings
    if hasattr(settings, "media_type"):
        settings.media_type = "IMAGE"
    settings.file_format = "PNG"
    settings.color_mode = "RGB"
    settings.color_depth = "16"
    settings.compression = 0
    scene.render.dither_intensity = 0


def baked_view(original: Any) -> Record:
    with contextlib.ExitStack() as stack:
        scene = original.copy()
        stack.callback(bpy.data.scenes.remove, scene)
        save_as_plain_png(scene)
        settings = scene.render.image_settings
        owner = settings if settings.color_management == "OVERRIDE" else scene
        view = owner.view_settings
        scale = 2.0**view.exposure

        linear = bpy.data.images.new("lattice", SIDE * SIDE, SIDE, float_buffer=True)
        stack.callback(bpy.data.images.remove, linear)
        linear.pixels.foreach_set(lattice(scale).ravel())
        path = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "view.png"
        linear.save_render(str(path), scene=scene)

        shown = bpy.data.images.load(str(path))
        stack.callback(bpy.data.images.remove, shown)
        shown.colorspace_settings.is_data = True
        colours = np.empty((SIDE**3, 4), np.float32)
        shown.pixels.foreach_get(colours.ravel())
        return {
            "name": view.view_transform,
            "display": owner.display_settings.display_device,
            "scale": scale,
            "table": np.rint(colours[:, :3] * 65535).astype(np.uint16),
        }
