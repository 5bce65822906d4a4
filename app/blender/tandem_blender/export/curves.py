"""Curves objects and point clouds: vertices with radii."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

import bpy
import numpy as np

from ..shading.attributes import Needs, stored_name
from ..shading.shaders import RADIANCE
from ..status import Unsupported
from .arrays import Shape, attribute_record, finite, motion_record, read, values_of
from .common import Record
from .meshes import EMPTY_MESH
from .splats import are_splats, changes_in, radii_of, splat_step, splats_of

KINDS = {"RIBBONS": "ribbons", "THICK": "round_curves", "THICK_LINEAR": "linear_curves"}
DEFAULT_RADII = {"CURVES": 0.005, "POINTCLOUD": 0.01}
DOMAINS = {"POINT": "vertex", "CURVE": "curve"}
MAX_SUBDIVISIONS = 4
POLY = 1


def curve_settings(scene: Any) -> Record:
    settings = scene.cycles_curves
    subdivisions = min(settings.subdivisions, MAX_SUBDIVISIONS)
    return {"kind": KINDS[settings.shape], "ribbon_subdivisions": subdivisions}


def shape_with_radii(placed: Any) -> Shape:
    attributes = placed.data.attributes
    if len(placed.data.points) == 0:
        return Shape(np.empty((0, 3), np.float32))
    positions = read(attributes["position"].data, "vector", 3)
    if are_splats(placed):
        step = splat_step(placed.data)
        return Shape(positions, radii=radii_of(step), splats=step)
    stored = attributes.get("radius")
    if stored is None or stored.data_type != "FLOAT":
        return Shape(
            positions, radii=np.full(len(positions), DEFAULT_RADII[placed.type], np.float32)
        )
    radii = read(stored.data, "value").clip(0)
    return Shape(
        positions, radii=radii.repeat(sizes_of(placed.data)) if stored.domain == "CURVE" else radii
    )


def sizes_of(curves: Any) -> np.ndarray:
    return np.diff(read(curves.curve_offset_data, "value", 1, np.int32))


def normals_of(curves: Any) -> np.ndarray:
    """Blender makes them for one iteration. `foreach_get` would read them after they are freed."""
    numbers = chain.from_iterable(normal.vector[:] for normal in curves.normals)
    return finite(np.fromiter(numbers, np.float32).reshape(-1, 3))


def are_polylines(curves: Any) -> bool:
    """If all are poly curves, Cycles makes them linear, whatever the scene's shape."""
    types = curves.attributes.get("curve_type") if bpy.app.version >= (5, 3) else None
    return types is not None and bool((read(types.data, "value", 1, np.int32) == POLY).all())


def record_with_radii(shape: Shape, shader: int, steps: Sequence[Shape | None]) -> Record:
    motion = motion_record(
        steps, len(shape.positions), lambda step: {"positions": step.positions, "radii": step.radii}
    )
    return EMPTY_MESH | {
        "positions": shape.positions,
        "radii": shape.radii,
        "slots": [{"shader": shader}],
        "motion": motion,
    }


def attributes_of(placed: Any, needs: Needs, unsupported: Unsupported) -> Iterator[Record]:
    stored = placed.data.attributes
    sources = {stored_name(name): stored.get(name) for name in sorted(needs.attributes)}
    if placed.type == "CURVES":
        uv_sets = (each for each in stored if (each.data_type, each.domain) == ("FLOAT2", "CURVE"))
        sources["UVMap"] = next(uv_sets, None)
        if needs.reads_curve_normals and hasattr(placed.data, "normals"):
            yield attribute_record("N", "vertex", normals_of(placed.data))
    for title, source in sources.items():
        if source is not None and (values := values_of(source, unsupported)) is not None:
            yield attribute_record(title, DOMAINS[source.domain], values)


def curves_or_points_of(
    placed: Any,
    scene: Any,
    shader: int,
    needs: Needs,
    steps: Sequence[Shape | None],
    unsupported: Unsupported,
) -> Record:
    shape = shape_with_radii(placed)
    if len(shape.positions) == 0:
        return dict(EMPTY_MESH)
    record = record_with_radii(shape, shader, steps)
    record["attributes"] = list(attributes_of(placed, needs, unsupported))
    if shape.splats:
        changes = motion_record(
            steps, len(shape.positions), lambda step: changes_in(step.splats, shape.splats)
        )
        record["splats"] = splats_of(
            placed.data, shape.splats, changes, RADIANCE in needs.attributes
        )
    if placed.type == "POINTCLOUD":
        return record | {"kind": "points"}
    record |= curve_settings(scene) | {"curve_sizes": sizes_of(placed.data).view(np.uint32)}
    return record | {"kind": "linear_curves"} if are_polylines(placed.data) else record
