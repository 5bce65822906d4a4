"""Writes `.tandem` files, as docs/tandem-format.md describes them."""

import struct
import zlib
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

SIGNATURE = b"\x89TANDEM\n" + struct.pack("<I", 1)
TRAILER_BYTES = 12
KINDS = dict(b1=b"B", u1=b"B", u2=b"H", u4=b"I", i4=b"i", i8=b"q", f4=b"f", f8=b"d")
RAGGED_COLUMNS = ("name", "asset", "motion")


class Table(list[dict[str, Any]]):
    """Records that all have the same fields. By columns, many instances are quick to write."""

    def columns(self) -> dict[str, Any]:
        columns: dict[str, Any] = {}
        for name in self[0]:
            values = [row[name] for row in self]
            if name not in RAGGED_COLUMNS:
                columns[name] = np.array(values)
            elif any(len(value) for value in values):
                columns[name] = values
        return columns


def head(kind: bytes, count: int) -> bytes:
    return struct.pack("<cQ", kind, count)


def encode(value: Any) -> Iterator[Any]:
    """Dicts are records, lists are lists, a path is its file's bytes, and the rest is numbers."""
    if isinstance(value, dict):
        yield head(b"R", len(value))
        for name, item in value.items():
            yield struct.pack("<I", len(name.encode())) + name.encode()
            yield from encode(item)
    elif isinstance(value, Table) and value:
        yield head(b"T", len(value))
        yield from encode(value.columns())
    elif isinstance(value, list):
        yield head(b"L", len(value))
        for item in value:
            yield from encode(item)
    elif isinstance(value, str | bytes | Path):
        data = bytes_of(value)
        yield head(b"s", len(data))
        yield data
    else:
        array = np.ascontiguousarray(value)
        yield head(KINDS[array.dtype.str[1:]], array.size)
        yield array.ravel().view(np.uint8).data


def bytes_of(value: str | bytes | Path) -> bytes:
    if isinstance(value, Path):
        return value.read_bytes()
    return value.encode(errors="replace") if isinstance(value, str) else value


def save(path: Path, scene: dict[str, Any]) -> None:
    """A farm that watches the folder never sees half a file."""
    partial = path.with_name(path.name + ".partial")
    try:
        with partial.open("wb") as file:
            checksum = 0
            for piece in chain([SIGNATURE], encode(scene)):
                file.write(piece)
                checksum = zlib.crc32(piece, checksum)
            size = struct.pack("<Q", file.tell() + TRAILER_BYTES)
            file.write(size + struct.pack("<I", zlib.crc32(size, checksum)))
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
