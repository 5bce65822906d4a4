"""Textures. Files go to Tandem as they are; Blender decodes only what Tandem cannot, and what has
to be converted or made smaller."""

import os
import re
import tempfile
from concurrent.futures import Future
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ..export.common import Record
from ..main_thread import on_main_thread
from ..status import Unsupported
from . import shrinking
from .color_spaces import WORKING, color_space_of, converted, converted_floats, own_space_of
from .decoding import (
    AS_STORED,
    Contents,
    Pixels,
    generated_tile,
    is_grey,
    movie_frame,
    opened,
    pixels_of,
)
from .texture_limit import NO_LIMIT, limit_of, shrunk

# How PNG, JPEG, EXR, HDR, TIFF, WebP, BMP and DDS begin. TGA has no signature.
SIGNATURES = (b"\x89PNG", b"\xff\xd8", b"v/1\x01", b"#?", b"II*", b"MM\0*", b"RIFF", b"BM", b"DDS ")
OF_FLOATS = (b"v/1\x01", b"#?")
ALPHA_TYPES = {
    "STRAIGHT": "unassociated",
    "PREMUL": "associated",
    "CHANNEL_PACKED": "channel_packed",
    "NONE": "ignore",
}
FIRST_TILE = 1001
MISSING = " missing"  # Ends the name of a stand-in.
UNREADABLE = "Images that cannot be read are magenta"
OUT_OF_REACH = "This Blender has no OpenImageIO to convert or shrink images of several layers"
CHANNEL_TYPES = {"uint8": "byte", "uint16": "short", "float16": "half", "float32": "float"}
MAGENTA = {"width": 1, "height": 1, "channels": 3, "bytes": b"\xff\0\xff"}

Source = Contents | Pixels | None  # None if it cannot be read.
Part = Source | shrinking.Shrinking


def frame_of(user: Any, scene_frame: int) -> int:
    length = user.frame_duration
    if length == 0:
        return 0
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


def file_at(path: Path) -> Path | None:
    return path if is_readable(path) else None


def source_of(image: Any, frame: int) -> Source:
    path = path_of(image, frame)
    if image.source == "MOVIE":
        return movie_frame(image, path, frame) if is_readable(path) else None
    if image.source not in ("FILE", "SEQUENCE") or image.is_dirty:
        return pixels_of(image)
    return image.packed_file.data if image.packed_file else file_at(path)


def saved_tile(image: Any, tile: Any) -> Source:
    if not getattr(tile, "is_generated_tile", False):
        for entry in image.packed_files:
            if entry.tile_number == tile.number:
                return entry.packed_file.data
        if path := file_at(path_of(image, 0, tile.number)):
            return path
    # One that has a size and no file is generated, which Blender 4 does not say.
    return generated_tile(image, tile) if all(tile.size) else None


def can_copy_tiles(image: Any) -> bool:
    """Blender no longer holds a tile for generated once it has saved it, even as a copy."""
    copies = "save_copy" in image.bl_rna.functions["save"].parameters
    return copies and not any(getattr(tile, "is_generated_tile", True) for tile in image.tiles)


@on_main_thread
def copied_tiles(image: Any) -> dict[int, Source]:
    with tempfile.TemporaryDirectory(dir=bpy.app.tempdir or None) as folder:
        suffix = path_of(image, 0).suffix
        image.save(filepath=f"{folder}/tile.<UDIM>{suffix}", quality=100, save_copy=True)
        return {int(path.name.split(".")[1]): path.read_bytes() for path in Path(folder).iterdir()}


def is_converted(source: Part) -> bool:
    return isinstance(source, Pixels) and source.is_converted


def alpha_type_of(image: Any, source: Part) -> str:
    """Before 5.1, Cycles went by what the pixels are, and not by what they are said to be."""
    if bpy.app.version < (5, 1) and image.alpha_mode in ("STRAIGHT", "PREMUL"):
        if isinstance(source, Pixels) and source.is_premultiplied:
            return "associated"
        has_bytes = isinstance(source, Pixels) and source.values.dtype != np.float32
        is_blenders = image.packed_file or image.source == "GENERATED"
        if (has_bytes and is_blenders) or path_of(image, 0).suffix.lower() == ".png":
            return "unassociated"
    return ALPHA_TYPES[image.alpha_mode]


def is_straightened(image: Any, contents: Contents) -> bool:
    """Cycles has packed images from Blender, which divides the colours of 8-bit ones by alpha."""
    is_packed = isinstance(contents, bytes) and not contents.startswith(OF_FLOATS)
    return is_packed and image.alpha_mode == "PREMUL" and not image.colorspace_settings.is_data


def image_record(values: np.ndarray) -> Record:
    height, width, channels = values.shape
    return {
        "width": width,
        "height": height,
        "channels": channels,
        "type": CHANNEL_TYPES[values.dtype.name],
        "bytes": values[::-1].tobytes(),
    }


class Images:
    def __init__(self, unsupported: Unsupported) -> None:
        self.unsupported = unsupported
        self.files: dict[str, Contents] = {}
        self._decoded: dict[str, Record] = {}
        self._awaited: dict[str, tuple[str, shrinking.Shrinking]] = {}
        self._unshrunk: dict[str, str] = {}  # Those of them that could not be read.
        self._inputs: dict[tuple[str, int], Record] = {}
        self._numbers: dict[str, int] = {}
        self._settings: tuple[Any, ...] = ()
        self._limit = NO_LIMIT
        self._scene_frame: int | None = None
        # By movie or sequence, the frames that Tandem holds, and those that it now shows.
        self._held: dict[str, list[int]] = {}
        self._shown: set[tuple[str, int]] = set()
        self._has_new_frame = False

    @property
    def decoded(self) -> dict[str, Record]:
        """Waits for those that are being made smaller."""
        while self._awaited:
            key, (title, future) = self._awaited.popitem()
            if (values := future.result()) is None:
                self._unshrunk[key] = title
            self._decoded[key] = MAGENTA if values is None else image_record(values)
        for title in self._unshrunk.values():
            self.unsupported.add(UNREADABLE, title)
        return self._decoded

    def begin_export(self, depsgraph: Any) -> bool:
        """Tells whether shaders must ask for their images again. Blender gives no notice."""
        self._limit = limit_of(depsgraph)
        colors = getattr(bpy.data, "colorspace", None)
        before = self._settings, self._scene_frame
        self._settings = self._limit, colors and colors.working_space
        self._scene_frame = depsgraph.scene_eval.frame_current
        if self._settings != before[0]:
            self._inputs.clear()
        # Only when all shaders ask again is it known which frames are past.
        is_stale = self._has_new_frame or (self._settings, self._scene_frame) != before
        self._has_new_frame = False
        if is_stale:
            self._shown.clear()
        return is_stale

    def forget(self, image: Any) -> None:
        self._inputs = {
            key: held for key, held in self._inputs.items() if key[0] != image.name_full
        }

    def inputs_for(self, image: Any, user: Any, scene_frame: int) -> Record:
        title, frame = image.name_full, 0
        if image.source in ("SEQUENCE", "MOVIE"):
            frame = frame_of(user, scene_frame)
            title += f" {self._place_for(image.name_full, frame)}"
        key = image.name_full, frame
        if key not in self._inputs:
            with self.unsupported.remembering(("image", key)):
                is_tiled = image.source == "TILED"
                sources = self._tiles_of(image) if is_tiled else {0: source_of(image, frame)}
                self._inputs[key] = self._add(image, title, sources)
        self.unsupported.recall(("image", key))
        return self._inputs[key]

    def _place_for(self, title: str, frame: int) -> int:
        """A frame takes the place of one that is past, so that an animation does not pile up."""
        self._shown.add((title, frame))
        held = self._held.setdefault(title, [])
        if frame not in held:
            self._has_new_frame = True
            past = next((each for each in held if (title, each) not in self._shown), None)
            if past is None:
                held.append(frame)
            else:
                self._inputs.pop((title, past), None)
                held[held.index(past)] = frame
        return held.index(frame)

    def _name_for(self, title: str, form: str) -> str:
        """Unique, readable in a warning, and without what has a meaning in Tandem's paths."""
        number = self._numbers.setdefault(f"{form}/{title}", len(self._numbers))
        return f"{number}-{re.sub('[/<>]', '_', title)}"

    def _tiles_of(self, image: Any) -> dict[int, Source]:
        if image.is_dirty and can_copy_tiles(image):
            return copied_tiles(image)
        sources = {tile.number: saved_tile(image, tile) for tile in image.tiles}
        if image.is_dirty:
            sources[image.tiles[0].number] = pixels_of(image)
            if len(sources) > 1:
                self.unsupported.add(
                    "Only the first tile shows paint that is not saved", image.name
                )
        return sources

    def _add(self, image: Any, title: str, sources: dict[int, Source]) -> Record:
        """`sources` go by the numbers of tiles. An image without tiles has one, by the number 0."""
        space = None if any(map(is_converted, sources.values())) else color_space_of(image)
        parts = {tile: self._prepared(image, each, space) for tile, each in sources.items()}
        if any(part is None for part in parts.values()):
            self.unsupported.add(UNREADABLE, image.name)
        # A decoded image hides a file of its name, so each mixture of the two has its own name.
        files = {tile: part for tile, part in parts.items() if isinstance(part, Contents)}
        name = self._name_for(title, str(sorted(files))) + ("" if 0 in parts else ".<UDIM>")
        name += MISSING if parts.get(0, b"") is None else path_of(image, 0).suffix
        for tile, part in parts.items():
            key = name.replace("<UDIM>", str(tile))
            self._awaited.pop(key, None)
            self._unshrunk.pop(key, None)
            if isinstance(part, Future):
                self._awaited[key] = image.name, part
            elif isinstance(part, Pixels):
                self._decoded[key] = image_record(part.values)
            elif part is None:
                self._decoded[key] = MAGENTA
            else:
                self.files[key] = part
        first = next(iter(parts.values()))
        inputs: Record = {
            "filename": name,
            "colorspace": space if space and not is_converted(first) else WORKING,
            "alpha_type": alpha_type_of(image, first),
        }
        return inputs if 0 in parts else inputs | {"tiles": tuple(map(float, parts))}

    def _prepared(self, image: Any, source: Source, space: str | None) -> Part:
        """With no `space`, in the working space."""
        is_averaged = False
        if isinstance(source, Contents):
            is_known = can_decode(source, path_of(image, 0).suffix)
            can_go = is_known and space is not None and not is_straightened(image, source)
            if can_go and self._limit == NO_LIMIT:
                return source
            if can_go and shrinking.library():
                is_straight = space != "data" and alpha_type_of(image, source) == "unassociated"
                suffix = path_of(image, 0).suffix
                return shrinking.within_limit(source, suffix, self._limit, is_straight)
            source, is_averaged = self._by_blender(image, source, space is None, is_known, can_go)
        if not isinstance(source, Pixels):
            return source
        values, alpha = source.values, alpha_type_of(image, source)
        if space is None and not source.is_converted:
            values = converted(values, own_space_of(image), alpha == "associated")
        if is_averaged:
            values = values[..., :3].mean(axis=2, keepdims=True)
        if (divisor := self._limit.divisor_for(values.shape[:2])) > 1:
            values = shrunk(values, divisor, alpha == "unassociated" and space != "data")
        return source._replace(values=values)

    @on_main_thread
    def _by_blender(
        self, image: Any, contents: Contents, converts: bool, is_known: bool, can_go: bool
    ) -> tuple[Source, bool]:
        """Also whether it stays grey, as does a grey file that Cycles reads itself."""
        is_file = isinstance(contents, Path)
        is_raw = not converts and not is_straightened(image, contents)
        mode = image.alpha_mode
        mode = AS_STORED if is_raw or (is_file and mode == "STRAIGHT") else mode
        with opened(contents, "" if is_raw else own_space_of(image), mode) as file:
            if is_known and not all(file.size):
                is_layered = file.type == "MULTILAYER"
                return self._first_layer(image, contents) if is_layered else contents, False
            if can_go and self._limit.divisor_for(file.size) == 1:
                return contents, False
            if is_file and mode == "PREMUL" and not file.is_float:
                file.alpha_mode = AS_STORED
            stays_grey = converts and is_file and is_grey(file)
            return pixels_of(file), stays_grey

    def _first_layer(self, image: Any, contents: Contents) -> Source:
        """Cycles shows that one too."""
        if not shrinking.library():
            self.unsupported.add(OUT_OF_REACH, image.name)
            return contents
        if (values := shrinking.first_layer(contents)) is None:
            return None
        is_premultiplied = image.alpha_mode == "PREMUL"
        return Pixels(converted_floats(values, own_space_of(image), is_premultiplied), True)

    def inputs_for_profile(self, node: Any) -> Record:
        if node.mode == "INTERNAL":
            return {"ies": node.ies.as_string() if node.ies else ""}
        path = absolute(node.filepath, node.id_data)
        if not is_readable(path):
            self.unsupported.add("IES files that cannot be read are ignored", node.filepath)
            return {}
        return {"ies": path.read_text(errors="replace")}
