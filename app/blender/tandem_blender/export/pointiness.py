"""The Geometry node's Pointiness. Tandem's own knows only the edges of fans, and not of n-gons."""

import numpy as np


def unit(vectors: np.ndarray) -> np.ndarray:
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    return vectors / np.maximum(lengths, 1e-30)[:, None]


def weld(positions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct places, and each vertex's. `np.unique` by rows takes several times as long."""
    words = (positions + np.float32(0)).view(np.uint32).astype(np.uint64)
    _, columns = np.unique(words[:, 0] << np.uint64(32) | words[:, 1], return_inverse=True)
    keys = columns.astype(np.uint64) << np.uint64(32) | words[:, 2]
    distinct, welded = np.unique(keys, return_inverse=True)
    places = np.empty((len(distinct), 3), np.float32)
    places[welded] = positions
    return places, welded


def pointiness_of(positions: np.ndarray, normals: np.ndarray, edges: np.ndarray) -> np.ndarray:
    """The angle, in half turns, between a vertex's normal and the mean direction of its edges.

    It is averaged with that of the neighbours. Vertices in one place count as one.
    """
    places, welded = weld(positions)

    def sums(vertices: np.ndarray, values: np.ndarray) -> np.ndarray:
        return np.stack([np.bincount(vertices, part, len(places)) for part in values.T], axis=1)

    first, second = welded[edges].T
    keys = np.sort(np.minimum(first, second) * len(places) + np.maximum(first, second))
    low, high = np.divmod(keys[np.diff(keys, prepend=-1) > 0], len(places))
    starts, ends = np.concatenate([low, high]), np.concatenate([high, low])
    degrees = np.bincount(starts, minlength=len(places))
    along = unit(places.take(high, axis=0) - places.take(low, axis=0))
    directions = (sums(low, along) - sums(high, along)) / np.maximum(degrees, 1)[:, None]
    cosines = (unit(sums(welded, normals)) * directions).sum(axis=1)
    angles = np.where(degrees > 0, np.arccos(cosines.clip(-1, 1)) / np.pi, 0)
    return ((angles + np.bincount(starts, angles[ends], len(places))) / (degrees + 1))[welded]
