"""The Geometry node's Random Per Island, with Cycles' numbers."""

import numpy as np

from ..hashes import WORD, hash_words


def random_per_vertex(edges: np.ndarray, vertex_count: int) -> np.ndarray:
    """A hash of the vertex that stands for each island.

    Which vertex that is follows from joining sets by rank, along the edges in their order, so this
    cannot be done in bulk.
    """
    parents, ranks = list(range(vertex_count)), bytearray(vertex_count)
    for first, second in edges.tolist():
        while first != (parent := parents[first]):
            parents[first] = first = parents[parent]
        while second != (parent := parents[second]):
            parents[second] = second = parents[parent]
        if first == second:
            continue
        if ranks[first] < ranks[second]:
            first, second = second, first
        parents[second] = first
        ranks[first] += ranks[first] == ranks[second]
    roots = np.array(parents, np.int64)
    while (roots != (above := roots[roots])).any():
        roots = above
    return (hash_words(roots) / WORD).astype(np.float32)
