"""The messages of docs/serve.md: a line of JSON, and a payload that holds its arrays and files."""

import json
import math
from array import array
from pathlib import Path
from typing import IO, Any

import numpy as np

ARRAY_TYPES = {"$f4": np.float32, "$f8": np.float64, "$u4": np.uint32}

Message = dict[str, Any]


def key_for(numbers: np.ndarray) -> str:
    if numbers.dtype.kind in "bu":
        return "$u4"
    return "$f4" if numbers.dtype == np.float32 else "$f8"


def with_arrays_for_infinities(value: Any) -> Any:
    """JSON has no NaN or infinity. In the payload they reach Tandem, which says where they are."""
    if isinstance(value, dict):
        return {name: with_arrays_for_infinities(item) for name, item in value.items()}
    if isinstance(value, list):
        return [with_arrays_for_infinities(item) for item in value]
    if isinstance(value, float | tuple) and not all(map(math.isfinite, np.ravel(value))):
        return np.array(value, np.float64)
    return value


class Request:
    """It refers to its arrays and files until it is written, so a scene is never held twice."""

    def __init__(self, fields: Message) -> None:
        try:
            self._pack(fields)
        except ValueError:
            self._pack(with_arrays_for_infinities(fields))

    def _pack(self, fields: Message) -> None:
        self._pieces: list[tuple[Any, int]] = []
        self._size = 0
        line = json.dumps(fields, default=self._refer, ensure_ascii=False, allow_nan=False)
        self._line = f'{{"bytes":{self._size},{line[1:]}\n'.encode(errors="replace")

    def _refer(self, value: Any) -> Any:
        if isinstance(value, np.generic):
            return value.item()
        if isinstance(value, bytes | Path):
            key = "$s"
            count = size = len(value) if isinstance(value, bytes) else value.stat().st_size
        else:
            value = np.asarray(value)
            key, count = key_for(value), value.size
            size = count * (8 if key == "$f8" else 4)
        self._pieces.append((value, size))
        self._size += size
        return {key: [self._size - size, count]}

    def write(self, stream: IO[bytes]) -> None:
        stream.write(self._line)
        for value, size in self._pieces:
            if isinstance(value, Path):
                data = value.read_bytes()
                if len(data) != size:
                    raise OSError(f"{value} changed while it was being read")
                stream.write(data)
            elif isinstance(value, bytes):
                stream.write(value)
            else:
                stream.write(np.ravel(value).astype(ARRAY_TYPES[key_for(value)], copy=False).data)
        stream.flush()


def column_of(name: str, values: list[Any]) -> Any:
    if values.count(values[0]) == len(values):
        values = values[:1]
    if isinstance(values[0], str | dict):
        return values
    if name == "attributes":
        return [value or array("f") for value in values]
    if name == "motion":
        return [array("f", value) for value in values]
    # Blender's own numbers have single precision.
    return np.array(values, np.uint32 if isinstance(values[0], int) else np.float32)


def as_table(rows: list[Message]) -> Any:
    """Objects, which all have the same fields, by columns: that is far quicker to send and read."""
    if not rows:
        return rows
    columns = {name: column_of(name, [row[name] for row in rows]) for name in rows[0]}
    return {"$rows": len(rows), "$columns": columns}


def scene_value(scene: Message) -> Message:
    return scene | {"objects": as_table(scene["objects"])}


def read_payload(header: Message, stream: IO[bytes]) -> np.ndarray:
    payload = np.empty(header.get("bytes", 0), np.uint8)
    if stream.readinto(payload.data) < len(payload):  # type: ignore[attr-defined]
        raise ValueError("the message is cut short")
    return payload


def unpack(line: bytes, payload: np.ndarray) -> Message:
    def resolve(record: Message) -> Any:
        key = next(iter(record), "")
        if key not in ARRAY_TYPES and key != "$s":
            return record
        start, count = record[key]
        if key == "$s":
            return payload[start : start + count].tobytes().decode(errors="replace")
        return np.frombuffer(payload, ARRAY_TYPES[key], count, start)

    return json.loads(line, object_hook=resolve)
