"""8-bit textures in colour spaces that Tandem does not know, converted as Cycles converts them."""

from typing import Any

import numpy as np

from .decoding import in_working_space

# Tandem leaves such colours as they are, and still treats their alpha as a colour's.
WORKING = "scene_linear"
KNOWN = {"sRGB": "sRGB", "Linear Rec.709": "linear", "Linear": "linear", "scene_linear": WORKING}
LARGEST_HALF = 65504
WHITE = 0xFFFFFF


def own_space_of(image: Any) -> str:
    """By Blender's name. An image that was never loaded may have none."""
    return image.colorspace_settings.name or "sRGB"


def color_space_of(image: Any) -> str | None:
    """By Tandem's name, if it has one."""
    return "data" if image.colorspace_settings.is_data else KNOWN.get(own_space_of(image))


def as_halves(values: np.ndarray) -> np.ndarray:
    return values.clip(-LARGEST_HALF, LARGEST_HALF).astype(np.float16)


def converted_floats(values: np.ndarray, space: str, is_premultiplied: bool) -> np.ndarray:
    result = np.ones((*values.shape[:2], 4), np.float32)
    result[..., :3] = values[..., :3] if values.shape[2] >= 3 else values[..., :1]
    if values.shape[2] in (2, 4):
        result[..., 3] = values[..., -1]
    alpha = result[..., 3:]
    weights = np.where((alpha > 0) & is_premultiplied, alpha, 1)
    straight = (result[..., :3] / weights).reshape(-1, 3)
    result[..., :3] = in_working_space(straight, space).reshape(*values.shape[:2], 3) * weights
    return result


def converted(values: np.ndarray, space: str, is_premultiplied: bool) -> np.ndarray:
    """From bytes to halves. Each colour is converted once, and there are far fewer than pixels."""
    codes = values.view("<u4")[..., 0] & WHITE
    is_used = np.zeros(WHITE + 1, bool)
    is_used[codes] = True
    used = np.flatnonzero(is_used).astype("<u4")
    colors = used.view(np.uint8).reshape(-1, 4)[:, :3] / np.float32(255)
    table = np.zeros((WHITE + 1, 4), np.float16)
    table[used, :3] = as_halves(in_working_space(colors, space))
    result = table.view(np.uint64)[:, 0][codes].view(np.float16).reshape(values.shape)
    alpha = values[..., 3]
    result[..., 3] = as_halves(np.arange(256) / 255)[alpha]
    if is_premultiplied:
        is_translucent = (alpha > 0) & (alpha < 255)
        some = values[is_translucent] / np.float32(255)
        straight = in_working_space(some[:, :3] / some[:, 3:], space)
        result[is_translucent, :3] = as_halves(straight * some[:, 3:])
    return result
