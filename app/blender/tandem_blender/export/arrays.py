"""Blender's arrays, read in bulk through numpy."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..status import Unsupported
from .common import Record

# By the type of an attribute: the field that holds its values, their width and their kind.
LAYOUTS = {
    "FLOAT": ("value", 1, np.float32),
    "INT": ("value", 1, np.int32),
    "INT8": ("value", 1, np.int32),
    "BOOLEAN": ("value", 1, np.bool_),
    "FLOAT2": ("vector", 2, np.float32),
    "INT32_2D": ("value", 2, np.int32),
    "FLOAT_VECTOR": ("vector", 3, np.float32),
    "FLOAT4": ("vector", 4, np.float32),
    "FLOAT_COLOR": ("color", 4, np.float32),
    "BYTE_COLOR": ("color", 4, np.float32),
    "QUATERNION": ("value", 4, np.float32),
}
NOTHING = np.empty(0, np.float32)


class Shape(NamedTuple):
    """The vertices of a mesh, of curves or of points at one time."""

    positions: np.ndarray
    normals: np.ndarray = NOTHING  # Of the vertices, or of the corners.
    radii: np.ndarray = NOTHING
    splats: Record | None = None  # As a step of their motion.


def read(items: Any, field: str, width: int = 1, kind: Any = np.float32) -> np.ndarray:
    values = np.empty(len(items) * width, kind)
    items.foreach_get(field, values)
    if kind == np.float32 and not np.isfinite(values).all():
        values[~np.isfinite(values)] = 0
    return values.reshape(-1, width) if width > 1 else values


def finite(values: np.ndarray) -> np.ndarray:
    return values if np.isfinite(values).all() else np.nan_to_num(values)


def picked(values: np.ndarray, rows: np.ndarray | None) -> np.ndarray:
    """Several times as fast as indexing."""
    return values if rows is None else values.take(rows, axis=0)


def read_builtin(mesh: Any, name: str, items: Any, field: str, width: int, kind: Any) -> np.ndarray:
    """As an attribute it is copied at once, and by its older name one element at a time."""
    attribute = mesh.attributes.get(name)
    if attribute is not None and len(attribute.data) == len(items):
        return read(attribute.data, LAYOUTS[attribute.data_type][0], width, kind)
    return read(items, field, width, kind)


def attribute_record(name: str, domain: str, values: np.ndarray) -> Record:
    width = values.shape[1] if values.ndim > 1 else 1
    values = values.astype(np.float32, copy=False)
    return {"name": name, "domain": domain, "width": width, "values": values}


def values_of(attribute: Any, unsupported: Unsupported) -> np.ndarray | None:
    if attribute.data_type not in LAYOUTS:
        unsupported.add("Attributes that are texts or matrices read as zero", attribute.name)
        return None
    return read(attribute.data, *LAYOUTS[attribute.data_type])


def motion_record(
    steps: Sequence[Shape | None], vertex_count: int, record_of: Callable[[Shape], Record]
) -> list[Record]:
    """None is the shape at mid-shutter. As in Cycles, so is one with other vertices."""
    records = [
        record_of(step) if step and len(step.positions) == vertex_count else {} for step in steps
    ]
    return records if any(records) else []
