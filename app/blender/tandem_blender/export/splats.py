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


def scales_of(cloud: Any) -> np.ndarray:
    kinds = "FLOAT", "FLOAT_VECTOR", "FLOAT_COLOR", "FLOAT4"
    return np.abs(column(cloud, "scale", kinds, (0.001,) * 3))


def bases_of(cloud: Any) -> np.ndarray:
    """The constant term of the colour, and the opacity."""
    return column(cloud, "radiance:base", ("FLOAT4",), (0, 0, 0, 0.5))


def radii_of(cloud: Any) -> np.ndarray:
    opacities = np.maximum(bases_of(cloud)[:, 3], LEAST_DENSITY, dtype=np.float64)
    deviations = np.sqrt(2 * np.log(opacities / LEAST_DENSITY))
    return (scales_of(cloud).max(axis=1) * deviations).astype(np.float32)


def splats_of(cloud: Any, reads_color: bool) -> Record:
    bases = bases_of(cloud)
    names = takewhile(cloud.attributes.__contains__, (f"radiance:sh_{i}" for i in count()))
    later = list(names)[: MAX_HARMONICS - 1] if reads_color else []
    terms = [bases[:, :3], *(column(cloud, name, ("FLOAT_VECTOR",), (0,) * 3) for name in later)]
    rotations = column(cloud, "rotation", ("QUATERNION",), (1, 0, 0, 0))
    return {
        "scales": scales_of(cloud),
        "rotations": np.ascontiguousarray(np.roll(rotations, -1, axis=1)),
        "opacities": bases[:, 3].clip(0),
        "harmonics": np.ascontiguousarray(np.stack(terms, axis=1)).reshape(-1, 3),
        "attribute": stored_name(RADIANCE),
    }
