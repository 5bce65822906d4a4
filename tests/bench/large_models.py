"""Writes a rough landscape of any number of triangles, in each format."""

import json
import math
import struct
from pathlib import Path
from typing import Any

import numpy as np


def landscape(triangles: int) -> tuple[np.ndarray, np.ndarray]:
    side = round(math.sqrt(triangles / 2)) + 1
    x, z = np.meshgrid(*[np.linspace(-1, 1, side, dtype=np.float32)] * 2)
    roughness = np.random.default_rng(1).random(x.shape, np.float32) / side
    points = np.stack([x, 0.2 * np.sin(5 * x) * np.cos(7 * z) + roughness, z], axis=-1)
    corners = np.arange(side * side, dtype=np.uint32).reshape(side, side)[:-1, :-1].reshape(-1, 1)
    faces = corners + np.array([0, side, 1, 1, side, side + 1], np.uint32)
    return points.reshape(-1, 3), faces.reshape(-1, 3)


def write_glb(path: Path, triangles: int, instances: int = 0) -> None:
    """With normals. The instances stand in a square, each a node of its own."""
    points, faces = landscape(triangles)
    normals = np.broadcast_to(np.array([0, 1, 0], np.float32), points.shape)
    arrays = [points, normals, faces]
    starts = np.cumsum([0] + [array.nbytes for array in arrays]).tolist()
    vectors = {"componentType": 5126, "type": "VEC3", "count": len(points)}
    row = math.isqrt(instances) + 1
    nodes: list[dict[str, Any]] = [
        {"mesh": 0, "translation": [2 * (i % row), 0, 2 * (i // row)]}
        for i in range(max(instances, 1))
    ]
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": list(range(len(nodes)))}],
        "nodes": nodes,
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1}, "indices": 2}]}],
        "accessors": [
            vectors | {"bufferView": 0, "min": [-1, -1, -1], "max": [1, 1, 1]},
            vectors | {"bufferView": 1},
            {"bufferView": 2, "componentType": 5125, "type": "SCALAR", "count": faces.size},
        ],
        "bufferViews": [
            {"buffer": 0, "byteOffset": start, "byteLength": array.nbytes}
            for start, array in zip(starts, arrays, strict=False)
        ],
        "buffers": [{"byteLength": starts[-1]}],
    }
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    with path.open("wb") as file:
        file.write(struct.pack("<4sII", b"glTF", 2, 28 + len(text) + starts[-1]))
        file.write(struct.pack("<I4s", len(text), b"JSON") + text)
        file.write(struct.pack("<I4s", starts[-1], b"BIN\0"))
        file.writelines(array.tobytes() for array in arrays)


def write_ply(path: Path, triangles: int) -> None:
    points, faces = landscape(triangles)
    records = np.empty(len(faces), [("count", "u1"), ("corners", "<u4", 3)])
    records["count"], records["corners"] = 3, faces
    header = (
        f"ply\nformat binary_little_endian 1.0\nelement vertex {len(points)}\n"
        "property float x\nproperty float y\nproperty float z\n"
        f"element face {len(faces)}\nproperty list uchar uint vertex_indices\nend_header\n"
    )
    path.write_bytes(header.encode() + points.tobytes() + records.tobytes())


def write_stl(path: Path, triangles: int) -> None:
    points, faces = landscape(triangles)
    records = np.zeros(len(faces), [("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("", "u2")])
    records["corners"] = points[faces]
    path.write_bytes(struct.pack("<80xI", len(faces)) + records.tobytes())


def write_obj(path: Path, triangles: int) -> None:
    points, faces = landscape(triangles)
    with path.open("w") as file:
        for line, rows in (("v %.6f %.6f %.6f\n", points), ("f %d %d %d\n", faces + 1)):
            for part in np.array_split(rows, 100):
                file.write(line * len(part) % tuple(part.ravel().tolist()))


def write_model(path: Path, triangles: int) -> None:
    writers = {".ply": write_ply, ".stl": write_stl, ".obj": write_obj}
    if path.suffix == ".glb":
        write_glb(path, triangles)
    else:
        writers[path.suffix](path, triangles)
