"""What a render gives."""

import ctypes
import os
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tandem import _native as native


class Picture:
    """`picture["depth"]` is a pass as [row, column, channel], and `numpy.asarray(picture)` the
    image: linear, premultiplied R G B A. Jupyter shows it."""

    width: int
    height: int
    samples: float
    finished: bool
    revision: int
    passes: dict[str, str]

    def __init__(self, handle: ctypes.c_void_p) -> None:
        self._handle = handle
        native.free_with(self, "picture_free", handle)
        vars(self).update(native.ask("picture_info", handle))

    def read(
        self, name: str = "combined", out: NDArray[np.float32] | None = None
    ) -> NDArray[np.float32]:
        """Into `out`, if that is given."""
        if out is None:
            out = np.empty((self.height, self.width, len(self.passes.get(name, ""))), np.float32)
        if out.dtype != np.float32 or not out.flags.c_contiguous or not out.flags.writeable:
            raise native.UsageError("the array must be of float32, contiguous and writable")
        place = out.ctypes.data_as(ctypes.POINTER(ctypes.c_float))
        native.call("picture_read", self._handle, name, place, out.size)
        return out

    def __getitem__(self, name: str) -> NDArray[np.float32]:
        return self.read(name)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return self.read().astype(dtype or np.float32, copy=False)

    def display(self, **options: Any) -> NDArray[np.uint8]:
        """What a PNG would hold. The options are `view`, `look`, `display` and `exposure`."""
        out = np.empty((self.height, self.width, 4), np.uint8)
        place = out.ctypes.data_as(ctypes.POINTER(ctypes.c_ubyte))
        native.call("picture_display", self._handle, native.options_of(options), place, out.size)
        return out

    def denoised(self) -> "Picture":
        return Picture(native.make("picture_denoise", self._handle))

    def write(self, path: str | os.PathLike[str], **options: Any) -> None:
        """As .exr, .png or .jpg. The options are those of display(), and `depth`."""
        native.call("picture_write", self._handle, path, native.options_of(options))

    def __repr__(self) -> str:
        return f"<tandem.Picture {self.width}x{self.height}, {self.samples:g} samples>"

    def _repr_png_(self) -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            self.write(path := Path(folder, "picture.png"))
            return path.read_bytes()
