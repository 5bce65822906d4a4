"""A particle system's hair, read in one go from Blender's path cache. Its Python interface gives
one vertex a call, which takes a second for each million."""

import ctypes
from typing import Any

import bpy
import numpy as np

# The layouts below are tested up to this release.
NEWEST_KNOWN = (5, 3)
# Among the pointers with which Blender's `struct ParticleSystem` starts.
PARTICLES, PATH_CACHE, CHILD_CACHE = 3, 7, 8
# `struct ParticleCacheKey`. Only a hair's first key has its count.
KEY = np.dtype([("position", np.float32, 3), ("rest", np.float32, 11), ("segments", np.int32)])


def array_at(address: int, dtype: Any, count: int) -> np.ndarray:
    memory = (ctypes.c_char * (count * np.dtype(dtype).itemsize)).from_address(address)
    return np.frombuffer(memoryview(memory), dtype)


def cached_hair(placed: Any, system: Any, numbers: range, size: int) -> np.ndarray | None:
    """In world space, by hair and vertex; one that is cut short repeats its last. None unless the
    cache is as expected, and agrees with what the interface says of a few hairs."""

    def asked(number: int, step: int) -> Any:
        return system.co_hair(placed, particle_no=number, step=step)

    # Only a hair that is in the cache has a position, so the last one vouches for its length.
    if bpy.app.version[:2] > NEWEST_KNOWN or len(numbers) < 2 or not any(asked(numbers[-1], 0)):
        return None
    fields = array_at(system.as_pointer(), np.uintp, CHILD_CACHE + 1).tolist()
    cache = fields[CHILD_CACHE if numbers.start else PATH_CACHE]
    if not cache or fields[PARTICLES] != system.particles[0].as_pointer():
        return None
    starts = array_at(cache, np.intp, len(numbers))
    stride = size * KEY.itemsize
    if starts[1] - starts[0] != stride:
        return None
    places = np.empty((len(numbers), size, 3), np.float32)
    last = np.empty(len(numbers), np.int32)
    # Blender allocates many hairs at a time.
    ends = [*(np.flatnonzero(np.diff(starts) != stride) + 1).tolist(), len(numbers)]
    for first, end in zip([0, *ends], ends, strict=False):
        keys = array_at(int(starts[first]), KEY, (end - first) * size).reshape(-1, size)
        places[first:end], last[first:end] = keys["position"], keys["segments"][:, 0].clip(0)
    short = np.flatnonzero(last < size - 1)
    places[short] = places[short[:, None], np.minimum(np.arange(size), last[short, None])]
    grown = np.flatnonzero(last > 0)
    for hair in grown[:: max(len(grown) // 8, 1)].tolist():
        expected = asked(numbers[hair], min(int(last[hair]), size - 1))
        if not np.allclose(places[hair, -1], expected, 0, 1e-5 * expected.length):
            return None
    return places
