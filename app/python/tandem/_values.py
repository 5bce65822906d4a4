"""Python's values as JSON and a payload of arrays, and back: see docs/library.md."""

import json
import os
from typing import Any

import numpy as np

TYPES = {"$f4": "<f4", "$f8": "<f8", "$u4": "<u4"}
MAX_INLINE = 16


def encode(value: Any) -> tuple[bytes, bytes]:
    """Returns the JSON and the payload."""
    payload = bytearray()

    def append(key: str, count: int, data: bytes) -> dict[str, list[int]]:
        payload.extend(data)
        return {key: [len(payload) - len(data), count]}

    def convert(item: Any) -> Any:
        if isinstance(item, os.PathLike):
            return os.fspath(item)
        if isinstance(item, bytes):
            return append("$s", len(item), item)
        array = np.asarray(item)
        if array.dtype.kind not in "biuf":
            raise TypeError(f"{type(item).__name__} is no value for Tandem")
        if array.size <= MAX_INLINE:
            return array.tolist()
        is_index = array.dtype.kind != "f" and array.min() >= 0 and array.max() < 2**32
        key = "$u4" if is_index else "$f4" if array.dtype == np.float32 else "$f8"
        return append(key, array.size, array.astype(TYPES[key], copy=False).tobytes())

    text = json.dumps(value, default=convert, allow_nan=False)
    return text.encode(), bytes(payload)


def decode(text: bytes, payload: bytes) -> Any:
    def convert(fields: dict[str, Any]) -> Any:
        key = next(iter(fields), "")
        if len(fields) != 1 or key not in (*TYPES, "$s"):
            return fields
        offset, count = fields[key]
        if key == "$s":
            return payload[offset : offset + count]
        return np.frombuffer(payload, TYPES[key], count, offset)

    return json.loads(text, object_hook=convert)
