"""The limits that Simplify sets to the size of textures. As in Cycles, a texture is halved until it
is within them, by a box filter over the numbers that it stores."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np


class TextureLimit(NamedTuple):
    side: float = math.inf
    scale: float = 1.0

    def divisor_for(self, size: Sequence[int]) -> int:
        scale = min(self.scale, self.side / max(*size, 1))
        return 2 ** -math.floor(math.log2(scale))


NO_LIMIT = TextureLimit()


def limit_of(depsgraph: Any) -> TextureLimit:
    scene = depsgraph.scene_eval
    if not scene.render.use_simplify:
        return NO_LIMIT
    ending = "_render" if depsgraph.mode == "RENDER" else ""
    side = getattr(scene.cycles, "texture_limit" + ending)
    scale = getattr(scene.cycles, "texture_resolution" + ending, 1.0)
    return TextureLimit(math.inf if side == "OFF" else int(side), scale)


def shrunk(values: np.ndarray, divisor: int, is_straight: bool) -> np.ndarray:
    """Rows and columns that fill no block are dropped. Straight alpha weighs colours."""
    tall, wide = (min(divisor, side) for side in values.shape[:2])
    height, width, channels = values.shape[0] // tall, values.shape[1] // wide, values.shape[2]
    is_whole = values.dtype.kind == "u"
    opaque = np.iinfo(values.dtype).max if is_whole else 1
    is_weighed = is_straight and channels % 2 == 0 and bool((values[..., -1] != opaque).any())
    rows = np.zeros((height, width * wide, channels), np.float32)
    for first in range(tall):
        part = values[first : height * tall : tall, : width * wide]
        if is_weighed:
            part = part.astype(np.float32)
            part[..., :-1] *= part[..., -1:]
        rows += part
    sums = rows[:, ::wide].copy()
    for first in range(1, wide):
        sums += rows[:, first::wide]
    means = sums / (tall * wide)
    if is_weighed:
        np.divide(sums[..., :-1], sums[..., -1:], out=means[..., :-1], where=sums[..., -1:] != 0)
    # Blender gives every image four channels, with which a grey one would save nothing.
    if channels == 4 and (means[..., 3] == opaque).all():
        means = means[..., : 1 if (means[..., 1:3] == means[..., :1]).all() else 4]
    return (np.rint(means) if is_whole else means).astype(values.dtype)
