"""The pixels of files and movies as Blender decodes them, and its conversion of colours.

The images that this takes belong to no open file, so the artist's own are left as they are.
"""

import contextlib
import ctypes
import struct
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import bpy
import numpy as np

from ..main_thread import on_main_thread
from ..status import TandemError

Contents = bytes | Path

AS_STORED = "CHANNEL_PACKED"  # The alpha mode in which Blender changes no colour.
TIFF_WIDTH = 1024


class Pixels(NamedTuple):
    values: np.ndarray  # Bytes or floats, by row from the bottom, column and channel.
    is_converted: bool = False  # Into the working space.
    is_premultiplied: bool = False  # By Blender.


def without_faults(values: np.ndarray) -> np.ndarray:
    """A pixel that is not finite is black, as in Cycles."""
    is_finite = np.isfinite(values)
    if not is_finite.all():
        values[~is_finite.all(axis=2)] = 0
    return values


def pixels_of(image: Any) -> Pixels | None:
    width, height = image.size
    if width * height == 0:
        return None
    values = np.empty((height, width, image.channels), np.float32)
    image.pixels.foreach_get(values.ravel())
    if image.is_float:
        # Blender converts floats when it loads them.
        is_color = not image.colorspace_settings.is_data
        has_alpha = image.alpha_mode in ("STRAIGHT", "PREMUL")
        return Pixels(without_faults(values), is_color, is_color and has_alpha)
    values *= 255
    return Pixels(np.rint(values, out=values).astype(np.uint8))


def is_grey(image: Any) -> bool:
    """Its pixels have four channels all the same."""
    return image.depth == (32 if image.is_float else 8)


@contextlib.contextmanager
def temporary_data() -> Iterator[Any]:
    with bpy.data.temp_data() as data:
        # Blender 4.2 gives out a reference that it has not counted, and so frees the object twice.
        if bpy.app.version < (5, 3):
            ctypes.pythonapi.Py_IncRef(ctypes.py_object(data))
        yield data


@contextlib.contextmanager
def opened(contents: Contents, space: str = "", alpha_mode: str = AS_STORED) -> Iterator[Any]:
    """Without a colour space, its pixels are the file's own numbers. On the main thread only."""
    with contextlib.ExitStack() as stack:
        if isinstance(contents, bytes):
            # Packing them would take a change of source, for which Blender updates every scene.
            file = stack.enter_context(tempfile.NamedTemporaryFile(dir=bpy.app.tempdir or None))
            path = Path(file.name)
            path.write_bytes(contents)
        else:
            path = contents
        image = stack.enter_context(temporary_data()).images.load(str(path))
        image.alpha_mode = alpha_mode
        if space:
            image.colorspace_settings.name = space
        else:
            image.colorspace_settings.is_data = True
        yield image


@on_main_thread
def movie_frame(original: Any, path: Path, frame: int) -> Pixels | None:
    # Blender learns a movie's colour space when it first opens it, as for its size.
    size = original.size[:]
    with opened(path, original.colorspace_settings.name, original.alpha_mode) as movie:
        if movie.source != "MOVIE":
            movie.source = "MOVIE"
        movie.use_deinterlace = original.use_deinterlace
        # Python is shown the frame that was last asked for, and scaling asks for one.
        try:
            movie.scale(*size, frame=max(frame, 0))
        except RuntimeError:
            return None
        return pixels_of(movie)


@on_main_thread
def generated_tile(original: Any, tile: Any) -> Pixels | None:
    with temporary_data() as data:
        size = tile.generated_width, tile.generated_height
        image = data.images.new("tile", *size, alpha=True, float_buffer=tile.use_generated_float)
        if name := original.colorspace_settings.name:
            image.colorspace_settings.name = name
        image.generated_type = tile.generated_type
        image.generated_color = tile.generated_color
        return pixels_of(image)


def float_tiff(rows: np.ndarray) -> bytes:
    """RGB in one uncompressed strip (TIFF 6.0, sections 2 and 19)."""
    height, width, _ = rows.shape
    start = 8
    fields = {
        256: width,
        257: height,
        258: 32,
        262: 2,
        273: start,
        277: 3,
        279: rows.nbytes,
        339: 3,
    }
    entries = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in fields.items())
    header = b"II*\0" + struct.pack("<I", start + rows.nbytes)
    return b"".join((header, rows.tobytes(), struct.pack("<H", len(fields)), entries, bytes(4)))


@on_main_thread
def in_working_space(colors: np.ndarray, space: str) -> np.ndarray:
    """Of a list of colours. Blender converts them when it loads a file of floats."""
    rows = np.zeros((len(colors) // TIFF_WIDTH + 1, TIFF_WIDTH, 3), "<f4")
    rows.reshape(-1, 3)[: len(colors)] = colors
    with opened(float_tiff(rows), space) as image:
        pixels = pixels_of(image)
    if pixels is None:
        raise TandemError(f"Blender could not convert colours from {space}")
    return pixels.values[::-1].reshape(-1, pixels.values.shape[2])[: len(colors), :3]
