"""Adaptive subdivision: the cage under an object's last modifier, and Cycles' settings for it."""

from typing import Any

import numpy as np

from ..status import Unsupported
from .arrays import read, read_builtin
from .camera import render_lens
from .common import Record

UV_SMOOTHING = {
    "SMOOTH_ALL": "all",
    "PRESERVE_CORNERS": "keep_corners",
    "PRESERVE_CORNERS_AND_JUNCTIONS": "keep_junctions",
    "PRESERVE_CORNERS_JUNCTIONS_AND_CONCAVE": "keep_concave",
    "PRESERVE_BOUNDARIES": "keep_boundaries",
    "NONE": "none",
}
FINEST_RATE = 0.1
FINEST_LENGTH = 1e-5
# Of a crease of one. Cycles scales others evenly, and not by their squares as Blender does.
FULL_SHARPNESS = 10


def adaptive_modifier(placed: Any, depsgraph: Any) -> Any:
    """Only the last one can be adaptive. Blender 4 has it elsewhere, and gives no cage."""
    last = placed.modifiers[-1] if placed.modifiers else None
    if last is None or not getattr(last, "use_adaptive_subdivision", False):
        return None
    return (
        last if (last.show_render if depsgraph.mode == "RENDER" else last.show_viewport) else None
    )


def sharpness_in(mesh: Any, name: str) -> np.ndarray:
    creases = mesh.attributes.get(name)
    if creases is None or creases.data_type != "FLOAT":
        return np.empty(0, np.float32)
    return read(creases.data, "value").clip(0, 1) * FULL_SHARPNESS


def creases_of(mesh: Any) -> Record:
    of_edges = sharpness_in(mesh, "crease_edge")
    sharp = np.flatnonzero(of_edges)
    ends = read_builtin(mesh, ".edge_verts", mesh.edges, "vertices", 2, np.int32)
    return {
        "crease_edges": ends[sharp].view(np.uint32),
        "edge_sharpness": of_edges[sharp],
        "vertex_sharpness": sharpness_in(mesh, "crease_vert"),
    }


def dicing_settings(modifier: Any, depsgraph: Any, unsupported: Unsupported) -> Record:
    """All but the creases. No value is an array, so that two can be compared."""
    scene = depsgraph.scene_eval
    cycles = scene.cycles
    rate = cycles.dicing_rate if depsgraph.mode == "RENDER" else cycles.preview_dicing_rate
    settings = {
        "scheme": "linear" if modifier.subdivision_type == "SIMPLE" else "catmull_clark",
        "max_level": cycles.max_subdivisions,
        "keeps_corners": modifier.boundary_smooth == "PRESERVE_CORNERS",
        "uv_smoothing": UV_SMOOTHING[modifier.uv_smooth],
    }
    if modifier.adaptive_space == "OBJECT":
        length = modifier.adaptive_object_edge_length * rate
        return settings | {"edge_length": max(length, FINEST_LENGTH)}
    settings["pixel_size"] = max(modifier.adaptive_pixel_size * rate, FINEST_RATE)
    settings["offscreen_scale"] = cycles.offscreen_dicing_scale
    if cycles.dicing_camera:
        camera, render = cycles.dicing_camera.evaluated_get(depsgraph), scene.render
        width, height = (
            max(side * render.resolution_percentage // 100, 1)
            for side in (render.resolution_x, render.resolution_y)
        )
        lens = render_lens(camera, depsgraph, (width, height), unsupported)
        settings["camera"] = lens.placed(camera.matrix_world)
    return settings
