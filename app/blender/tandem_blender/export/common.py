"""Matrices and ray visibility, which objects, lights and cameras share."""

from typing import Any

import bpy

Record = dict[str, Any]
Rows = tuple[float, ...]

CAMERA_RAYS = 1
RAYS = {"camera": 1, "diffuse": 2, "glossy": 4, "transmission": 8, "scatter": 16, "shadow": 32}
SWITCHES = [
    ("visible_" + ray.replace("scatter", "volume_scatter"), bit) for ray, bit in RAYS.items()
]
if "visible_raycast" in bpy.types.Object.bl_rna.properties:
    SWITCHES.append(("visible_raycast", 64))


def rows_of(matrix: Any) -> Rows:
    return (*matrix[0], *matrix[1], *matrix[2])


def rays_hidden_from(placed: Any) -> int:
    return sum(bit for switch, bit in SWITCHES if not getattr(placed, switch))
