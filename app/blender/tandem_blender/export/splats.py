"""Point clouds that are Gaussian splats."""

from itertools import count, takewhile
from typing import Any

import numpy as np

from ..shading.attributes import stored_name
from ..shading.shaders import RADIANCE
from .arrays import LAYOUTS, read
from .common import Record

MAX_HARMONICS = 16
# Cycles cuts a splat off at the sphere on which its density along its longest axis is this.
LEAST_DENSITY = 0.01


def are_splats(placed: Any) -> bool:
    return placed.type == "POINTCLOUD" and getattr(placed.data, "type", "") == "GAUSSIAN_SPLAT"


def column(cloud: Any, name: str, kinds: tuple[str, ...], default: tuple[float, ...]) -> np.ndarray:
    """One number stands for all."""
    shape = len(cloud.points), len(default)
    stored = cloud.attributes.get(name)
    if stored is None or stored.data_type not in kinds:
        return np.broadcast_to(np.array(default, np.float32), shape)
    values = read(stored.data, *LAYOUTS[stored.data_type])
    return np.broadcast_to(values.reshape(len(values), -1)[:, : len(default)], shape)


def splat_step(cloud: Any) -> Record:
    """All that may change while the shutter is open, but for the places."""
    kinds = "FLOAT", "FLOAT_VECTOR", "FLOAT_COLOR", "FLOAT4"
    bases = column(cloud, "radiance:base", ("FLOAT4",), (0, 0, 0, 0.5))
    rotations = column(cloud, "rotation", ("QUATERNION",), (1, 0, 0, 0))
    return {
        "scales": np.abs(column(cloud, "scale", kinds, (0.001,) * 3)),
        "rotations": np.ascontiguousarray(np.roll(rotations, -1, axis=1)),
        "opacities": bases[:, 3].clip(0),
        "bases": np.ascontiguousarray(bases[:, :3]),
    }


def radii_of(step: Record) -> np.ndarray:
    opacities = np.maximum(step["opacities"], LEAST_DENSITY, dtype=np.float64)
    deviations = np.sqrt(2 * np.log(opacities / LEAST_DENSITY))
    return (step["scales"].max(axis=1) * deviations).astype(np.float32)


def changes_in(step: Record | None, middle: Record | None) -> Record:
    if not step or not middle:
        return {}
    return {name: own for name, own in step.items() if not np.array_equal(own, middle[name])}


def splats_of(cloud: Any, middle: Record, steps: list[Record], reads_color: bool) -> Record:
    """`steps` are for those of the mesh's motion, or none."""
    names = takewhile(cloud.attributes.__contains__, (f"radiance:sh_{i}" for i in count()))
    later = list(names)[: MAX_HARMONICS - 1] if reads_color else []
    terms = [middle["bases"], *(column(cloud, name, ("FLOAT_VECTOR",), (0,) * 3) for name in later)]
    return {name: middle[name] for name in ("scales", "rotations", "opacities")} | {
        "harmonics": np.ascontiguousarray(np.stack(terms, axis=1)).reshape(-1, 3),
        "attribute": stored_name(RADIANCE),
        "motion": steps,
    }
