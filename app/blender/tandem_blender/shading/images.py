"""Textures. Files go to Tandem as they are; Blender decodes only what Tandem cannot."""

import os
import re
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ..export.common import Record
from ..status import Unsupported

# How PNG, JPEG, EXR, HDR, TIFF, WebP, BMP and DDS begin. TGA has no signature.
SIGNATURES = (b"\x89PNG", b"\xff\xd8", b"v/1\x01", b"#?", b"II*", b"MM\0*", b"RIFF", b"BM", b"DDS ")
COLOR_SPACES = {
    "sRGB": "sRGB",
    "Linear Rec.709": "linear",
    "Linear": "linear",
    "scene_linear": "linear",
}
ALPHA_TYPES = {
    "STRAIGHT": "unassociated",
    "PREMUL": "associated",
    "CHANNEL_PACKED": "channel_packed",
    "NONE": "ignore",
}
FIRST_TILE = 1001
MISSING = " missing"  # Ends the name of a stand-in.

Contents = bytes | Path


def color_space_of(image: Any) -> str | None:
    settings = image.colorspace_settings
    return "data" if settings.is_data else COLOR_SPACES.get(settings.name)


def frame_of(user: Any, scene_frame: int) -> int:
    length = max(user.frame_duration, 1)
    frame = scene_frame - user.frame_start + 1
    frame = (frame - 1) % length + 1 if user.use_cyclic else min(max(frame, 0), length)
    return frame + user.frame_offset


def absolute(name: str, owner: Any) -> Path:
    """Blender forgives the backslashes of a scene that was made on Windows."""
    path = bpy.path.abspath(name, library=owner.library)
    return Path(os.path.normpath(path.replace("\\", "/")))


def path_of(image: Any, frame: int, tile: int = FIRST_TILE) -> Path:
    path = absolute(image.filepath_raw, image)
    if image.source == "SEQUENCE":
        stem = re.sub(r"\d+(?=\D*$)", lambda digits: f"{frame:0{len(digits[0])}}", path.stem)
        return path.with_stem(stem) if stem else path
    row, column = divmod(tile - FIRST_TILE, 10)
    name = str(path).replace("<UDIM>", str(tile))
    return Path(name.replace("<UVTILE>", f"u{column + 1}_v{row + 1}"))


def is_readable(path: Path) -> bool:
    return os.path.isfile(path) and os.access(path, os.R_OK)


def can_decode(contents: Contents, suffix: str) -> bool:
    if isinstance(contents, Path):
        with contents.open("rb") as file:
            contents = file.read(4)
    return contents.startswith(SIGNATURES) or suffix.lower() == ".tga"


class Images:
    def __init__(self, unsupported: Unsupported) -> None:
        self.unsupported = unsupported
        self.files: dict[str, Contents] = {}
        self.decoded: dict[str, Record] = {}
        self._inputs: dict[tuple[str, int], Record] = {}
        self._numbers: dict[str, int] = {}

    def forget(self, image: Any) -> None:
        self._inputs = {
            key: held for key, held in self._inputs.items() if key[0] != image.name_full
        }

    def inputs_for(self, image: Any, user: Any, scene_frame: int) -> Record:
        frame = frame_of(user, scene_frame) if image.source == "SEQUENCE" else 0
        key = image.name_full, frame
        if key not in self._inputs:
            self._inputs[key] = {
                "colorspace": color_space_of(image) or "sRGB",
                "alpha_type": ALPHA_TYPES[image.alpha_mode],
            } | (self._add_tiles(image) if image.source == "TILED" else self._add(image, frame))
        return self._inputs[key]

    def _name_for(self, title: str) -> str:
        """Unique, readable in a warning, and without what has a meaning in Tandem's paths."""
        number = self._numbers.setdefault(title, len(self._numbers))
        return f"{number}-{re.sub('[/<>]', '_', title)}"

    def _add(self, image: Any, frame: int) -> Record:
        path = path_of(image, frame)
        name = self._name_for(image.name_full + (f" {frame}" if frame else ""))
        if image.source == "MOVIE":
            self.unsupported.add("A movie shows only one frame", image.name)
        if image.source in ("FILE", "SEQUENCE") and not image.is_dirty:
            contents = image.packed_file.data if image.packed_file else path
            if isinstance(contents, Path) and not is_readable(path):
                return self._add_missing(name, image)
            if color_space_of(image) and can_decode(contents, path.suffix):
                self.files[name + path.suffix] = contents
                return {"filename": name + path.suffix}
            if image.source == "SEQUENCE":
                self.unsupported.add("A sequence of this kind shows only one frame", image.name)
        return self._add_pixels(f"{name} pixels", image)

    def _add_missing(self, name: str, image: Any) -> Record:
        self.unsupported.add("Images that cannot be read are magenta", image.name)
        name += MISSING
        self.decoded[name] = {"width": 1, "height": 1, "channels": 3, "bytes": b"\xff\0\xff"}
        return {"filename": name}

    def _add_pixels(self, name: str, image: Any) -> Record:
        width, height = image.size
        if width * height == 0:
            return self._add_missing(name, image)
        pixels = np.empty(len(image.pixels), np.float32)
        image.pixels.foreach_get(pixels)
        rows = pixels.reshape(height, width, -1)[::-1]
        self.decoded[name] = {
            "width": width,
            "height": height,
            "channels": rows.shape[2],
            "type": "float" if image.is_float else "byte",
            "bytes": (rows if image.is_float else np.rint(rows * 255).astype(np.uint8)).tobytes(),
        }
        inputs = {"filename": name}
        # Blender holds floats linear and premultiplied, whatever their file was.
        if image.is_float and color_space_of(image) != "data":
            inputs["colorspace"] = "linear"
            if image.alpha_mode == "STRAIGHT" and bpy.app.version < (5, 1):
                inputs["alpha_type"] = "associated"
        else:
            self._check_color_space(image)
        return inputs

    def _check_color_space(self, image: Any) -> None:
        if color_space_of(image) is None:
            name = image.colorspace_settings.name
            self.unsupported.add(f"The colour space {name} is read as sRGB", image.name)

    def _add_tiles(self, image: Any) -> Record:
        self._check_color_space(image)
        if image.is_dirty:
            self.unsupported.add("Tiles are shown as they were last saved", image.name)
        name = f"{self._name_for(image.name_full)}.<UDIM>{path_of(image, 0).suffix}"
        packed = {entry.tile_number: entry.packed_file for entry in image.packed_files}
        numbers = [tile.number for tile in image.tiles]
        for number in numbers:
            path = path_of(image, 0, number)
            contents = (
                packed[number].data if number in packed else path if is_readable(path) else b""
            )
            self.files[name.replace("<UDIM>", str(number))] = contents
        return {"filename": name, "tiles": tuple(map(float, numbers))}

    def inputs_for_profile(self, node: Any) -> Record:
        if node.mode == "INTERNAL":
            return {"ies": node.ies.as_string() if node.ies else ""}
        path = absolute(node.filepath, node.id_data)
        if not is_readable(path):
            self.unsupported.add("IES files that cannot be read are ignored", node.filepath)
            return {}
        return {"ies": path.read_text(errors="replace")}
