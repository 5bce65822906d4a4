"""A scene whose pixels are the texels of a map."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ..bake_types import Recipe
from ..status import TandemError
from .camera import render_lens
from .common import Record, rows_of
from .instances import NO_INSTANCES
from .scene import Exporter


class Target(NamedTuple):
    placed: Any
    kind: str
    parts: int  # Blender's pass filter.
    size: tuple[int, int]


def export_for_bake(depsgraph: Any, exporter: Exporter, should_stop: Callable[[], bool]) -> Record:
    """Shaders may read the camera, if there is one, so it keeps the frame of a render."""
    exporter.dices = False  # Blender finds the texels on its own subdivision.
    record = exporter.export(depsgraph, None, None, should_stop)
    scene = depsgraph.scene_eval
    size = scene.render.resolution_x, scene.render.resolution_y
    camera: Record = {"width": size[0], "height": size[1]}
    if scene.camera:
        lens = render_lens(scene.camera, depsgraph, size, exporter.unsupported)
        camera = lens.placed(scene.camera.matrix_world)
    return record | {"camera": camera}


def resized(camera: Record, size: tuple[int, int]) -> Record:
    """With other pixels in the same frame."""
    old = camera["width"], camera["height"]
    fields: Record = {"width": size[0], "height": size[1]}
    for index, axis in enumerate("xy" if camera.get("type") != "panorama" else ""):
        stretch = old[index] / size[index]
        scale = camera.get(f"frame_scale_{axis}", 1) * stretch * min(size) / min(old)
        fields[f"frame_scale_{axis}"] = scale
        fields[f"shift_{axis}"] = camera.get(f"shift_{axis}", 0) * max(old) / max(size) / stretch
    return camera | fields


def texels_of(primitives: np.ndarray, differentials: np.ndarray) -> Record:
    """From Blender's two passes. The first holds two weights, and a triangle's number as bits."""
    if primitives.shape[1] == 4:  # In Blender 4.2, a seed and the number come first.
        primitives = primitives.view(np.uint32)[:, [2, 3, 1]].copy().view(np.float32)
    return {
        "triangles": np.ascontiguousarray(primitives[:, 2]).view(np.uint32),
        "weights": primitives[:, :2],
        "steps": differentials,
    }


def index_of(placed: Any, record: Record) -> int:
    """An object's hair has its name, as do its instances, which are elsewhere."""
    named = [
        index
        for index, item in enumerate(record["objects"])
        if item["name"] == placed.name
        and item["instances"] == NO_INSTANCES
        and len(record["meshes"][item["mesh"]].get("triangles", ())) > 0
    ]
    if not named:
        raise TandemError(f"{placed.name} cannot be baked: this view layer does not render it")
    place = rows_of(placed.matrix_world)
    return max(named, key=lambda index: record["objects"][index]["transform"] == place)


def with_bake(
    record: Record, depsgraph: Any, target: Target, recipe: Recipe, texels: Record
) -> Record:
    index = index_of(target.placed, record)
    objects = list(record["objects"])
    if recipe.catches_shadows:
        objects[index] = objects[index] | {"catches_shadows": True}
    integrator = record["integrator"] | ({} if recipe.bounces else {"max_bounces": 0})
    is_from_camera = depsgraph.scene_eval.render.bake.view_from == "ACTIVE_CAMERA"
    bake = {"object": index, "view": "camera" if is_from_camera else "normal"} | recipe.fields
    film = {"transparent_background": bake["view"] != "world", "transparent_glass_roughness": -1}
    return record | {
        "objects": objects,
        "integrator": integrator,
        "film": record["film"] | film,
        "camera": resized(record["camera"], target.size),
        "bake": bake | texels,
    }
