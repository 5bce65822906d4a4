"""The Geometry node's Pointiness. Tandem's own knows only the edges of fans, and not of n-gons."""

import numpy as np


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-30)


def pointiness_of(positions: np.ndarray, normals: np.ndarray, edges: np.ndarray) -> np.ndarray:
    """The angle, in half turns, between a vertex's normal and the mean direction of its edges.

    It is averaged with that of the neighbours. Vertices in one place count as one.
    """
    places, welded = np.unique(positions, axis=0, return_inverse=True)
    welded = welded.ravel()

    def sums(vertices: np.ndarray, values: np.ndarray) -> np.ndarray:
        return np.stack([np.bincount(vertices, part, len(places)) for part in values.T], axis=1)

    pairs = np.unique(np.sort(welded[edges], axis=1), axis=0)
    starts, ends = np.concatenate([pairs, pairs[:, ::-1]]).T
    degrees = np.bincount(starts, minlength=len(places))
    directions = sums(starts, unit(places[ends] - places[starts])) / np.maximum(degrees, 1)[:, None]
    cosines = (unit(sums(welded, normals)) * directions).sum(axis=1)
    angles = np.where(degrees > 0, np.arccos(cosines.clip(-1, 1)) / np.pi, 0)
    return ((angles + np.bincount(starts, angles[ends], len(places))) / (degrees + 1))[welded]
