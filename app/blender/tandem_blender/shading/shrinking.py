"""Makes texture files smaller on several threads, with the OpenImageIO that Blender comes with.

Where there is none, Blender decodes them itself: one at a time, into four floats for each pixel.
"""

import functools
import os
import tempfile
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from .decoding import Contents, without_faults
from .texture_limit import TextureLimit, shrunk

# Each holds a whole texture.
MAX_THREADS = 8

Shrinking = Future[np.ndarray | None]  # None if the file is damaged.


@functools.cache
def library() -> Any:
    if hasattr(bpy.utils, "expose_bundled_modules"):
        bpy.utils.expose_bundled_modules()
    try:
        import OpenImageIO
    except ImportError:
        return None
    return OpenImageIO


@functools.cache
def threads() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_THREADS))


def open_file(path: Path) -> Any:
    wishes = library().ImageSpec()
    wishes.attribute("oiio:UnassociatedAlpha", 1)
    file = library().ImageInput.open(str(path), wishes)
    library().geterror()  # One that is not fetched is printed when Blender ends.
    return file


def read_smaller(path: Path, divisor: int, is_straight: bool) -> np.ndarray | None:
    if (file := open_file(path)) is None:
        return None
    kind = str(file.spec().format)
    kind = kind if kind in ("uint8", "uint16", "half") else "float"
    values = file.read_image(0, 0, 0, min(file.spec().nchannels, 4), kind)
    file.geterror()
    file.close()
    if values is None:
        return None
    values = without_faults(values) if values.dtype.kind == "f" else values
    return shrunk(values[::-1], divisor, is_straight)


def first_layer(contents: Contents) -> np.ndarray | None:
    """Of a multilayer EXR, whose pixels Blender does not show to Python."""
    if isinstance(contents, Path):
        return read_smaller(contents, 1, False)
    with tempfile.NamedTemporaryFile(suffix=".exr", dir=bpy.app.tempdir or None) as file:
        Path(file.name).write_bytes(contents)
        return read_smaller(Path(file.name), 1, False)


def within_limit(
    contents: Contents, suffix: str, limit: TextureLimit, is_straight: bool
) -> Contents | Shrinking:
    """The file itself if it is small enough, or if Tandem is to say what is wrong with it."""
    folder = None
    if isinstance(contents, Path):
        path = contents
    else:
        folder = tempfile.TemporaryDirectory(dir=bpy.app.tempdir or None)
        path = Path(folder.name, f"packed{suffix}")
        path.write_bytes(contents)
    divisor = 1
    if (file := open_file(path)) is not None:
        divisor = limit.divisor_for((file.spec().width, file.spec().height))
        file.close()
    if divisor == 1:
        if folder:
            folder.cleanup()
        return contents
    shrinking = threads().submit(read_smaller, path, divisor, is_straight)
    if folder:
        shrinking.add_done_callback(lambda _: folder.cleanup())
    return shrinking
