"""The object and material index passes, which are of the ray through the middle of each pixel.

Tandem has no such passes. They come from a second render, of the first sample alone, in which a
matte tells what was hit.
"""

from collections.abc import Iterator

import numpy as np

from .hashes import matte_id
from .passes import Pass
from .server import Message, Server, rows_from_bottom


def indices_in(record: Message) -> dict[str, dict[str, int]]:
    """By the matte that holds the names, the pass index of each."""
    return {
        matte: {item["name"]: item["pass_index"] for item in record[part] if item.get("pass_index")}
        for matte, part in (("crypto_object", "objects"), ("crypto_material", "shaders"))
    }


def index_pixels(matte: np.ndarray, indices: dict[str, int]) -> np.ndarray:
    by_id = {matte_id(name): index for name, index in indices.items()}
    ids, places = np.unique(matte[..., 0].view(np.uint32), return_inverse=True)
    values = np.array([by_id.get(int(word), 0) for word in ids], np.float32)
    return values[places].reshape(*matte.shape[:2], 1)


def render(
    server: Server, wanted: list[Pass], indices: dict[str, dict[str, int]]
) -> Iterator[tuple[Pass, np.ndarray]]:
    server.ask("set", path="integrator/samples", value=1)
    options = {"passes": [entry.request for entry in wanted], "time_limit_seconds": 0}
    server.ask("options", options=options)
    server.ask("wait")
    for entry in wanted:
        pixels = rows_from_bottom(server.ask("read", passes=[entry.layer]), entry.layer)
        yield entry, index_pixels(pixels, indices[entry.request])
