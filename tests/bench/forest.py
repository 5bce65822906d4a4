"""An instanced forest with cut-out leaves, as glTF, since Cycles XML has no instances."""

import base64
import json
import math
import struct
import zlib
from pathlib import Path
from typing import Any

import numpy as np

KINDS_OF_TREE = 4
TREES_IN_A_ROW = 60
LEAVES_ON_A_TREE = 6000


def leaf_png(size: int = 128) -> bytes:
    u, v = np.meshgrid(*[np.linspace(-1, 1, size)] * 2)
    inside = np.abs(u) < 0.75 * (1 - v**2) * (0.8 + 0.2 * np.cos(14 * v))
    vein = 0.85 + 0.15 * np.cos(40 * (v - np.abs(u)))
    pixels = np.stack([95 * vein, 150 * vein, 55 * vein, 255 * inside], axis=-1).astype(np.uint8)

    def chunk(kind: bytes, body: bytes) -> bytes:
        checksum = struct.pack(">I", zlib.crc32(kind + body))
        return struct.pack(">I", len(body)) + kind + body + checksum

    rows = zlib.compress(b"".join(b"\0" + row.tobytes() for row in pixels))
    header = chunk(b"IHDR", struct.pack(">2I5B", size, size, 8, 6, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", rows) + chunk(b"IEND", b"")


def data_uri(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def leaves(rng: np.random.Generator, clumps: np.ndarray) -> np.ndarray:
    """[leaf, corner, axis]"""
    shape = (LEAVES_ON_A_TREE, 3)
    middles = clumps[rng.integers(len(clumps), size=LEAVES_ON_A_TREE)]
    middles = middles + rng.normal(0, 0.3, shape)
    along = unit(rng.normal(size=shape))
    across = unit(np.cross(along, rng.normal(size=shape)))
    corners = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    return np.stack([middles + 0.09 * (a * across + b * along) for a, b in corners], axis=1)


def limb(start: np.ndarray, end: np.ndarray, radius: float) -> np.ndarray:
    """[side, corner, axis]"""
    x = unit(np.cross(end - start, (0.1, 0.2, 1.0)))
    y = unit(np.cross(end - start, x))
    ring = [radius * (x * math.cos(a) + y * math.sin(a)) for a in np.linspace(0, math.tau, 7)]
    return np.array(
        [
            [start + a, start + b, end + b / 3, end + a / 3]
            for a, b in zip(ring, ring[1:], strict=False)
        ]
    )


class Document:
    def __init__(self) -> None:
        self.lists: dict[str, list[Any]] = {}

    def add(self, name: str, entry: dict[str, Any]) -> int:
        self.lists.setdefault(name, []).append(entry)
        return len(self.lists[name]) - 1

    def accessor(self, rows: np.ndarray) -> int:
        content = rows.astype(np.float32).tobytes()
        size = {"byteLength": len(content)}
        buffer = self.add("buffers", size | {"uri": data_uri("application/octet-stream", content)})
        entry = {
            "bufferView": self.add("bufferViews", size | {"buffer": buffer}),
            "componentType": 5126,
            "type": f"VEC{rows.shape[1]}",
            "count": len(rows),
            "min": rows.min(axis=0).tolist(),
            "max": rows.max(axis=0).tolist(),
        }
        return self.add("accessors", entry)

    def quads(self, corners: np.ndarray, material: int) -> dict[str, Any]:
        halves = [0, 1, 2, 0, 2, 3]
        uv = np.tile(np.array([[0, 0], [1, 0], [1, 1], [0, 1]])[halves], (len(corners), 1))
        positions = self.accessor(corners[:, halves].reshape(-1, 3))
        attributes = {"POSITION": positions, "TEXCOORD_0": self.accessor(uv)}
        return {"attributes": attributes, "material": material}

    def material(self, surface: dict[str, Any], **more: Any) -> int:
        matt = {"metallicFactor": 0, "roughnessFactor": 0.6}
        entry = {"pbrMetallicRoughness": matt | surface, "doubleSided": True}
        return self.add("materials", entry | more)


def write_forest(path: Path) -> None:
    rng = np.random.default_rng(4)
    document = Document()
    image = document.add("images", {"uri": data_uri("image/png", leaf_png())})
    texture = {"index": document.add("textures", {"source": image})}
    leaf = document.material({"baseColorTexture": texture}, alphaMode="MASK")
    bark = document.material({"baseColorFactor": [0.2, 0.13, 0.08, 1]})
    soil = document.material({"baseColorFactor": [0.22, 0.2, 0.1, 1]})
    for _ in range(KINDS_OF_TREE):
        clumps = unit(rng.normal(size=(30, 3))) * (1.4, 1.7, 1.4) + (0, 4.2, 0)
        wood = [limb(np.zeros(3), np.array([0, 5.0, 0]), 0.18)]
        wood += [limb(np.array([0, 0.6 * clump[1], 0]), clump, 0.04) for clump in clumps]
        parts = [(leaves(rng, clumps), leaf), (np.concatenate(wood), bark)]
        document.add("meshes", {"primitives": [document.quads(*part) for part in parts]})
    for row, column in np.ndindex(TREES_IN_A_ROW, TREES_IN_A_ROW):
        x, z = 4.5 * (np.array([column - TREES_IN_A_ROW / 2, -row]) + rng.uniform(-0.4, 0.4, 2))
        turn = rng.uniform(0, math.pi)
        tree = {
            "mesh": int(rng.integers(KINDS_OF_TREE)),
            "translation": [x, 0, z],
            "rotation": [0, math.sin(turn), 0, math.cos(turn)],
            "scale": [rng.uniform(0.7, 1.3)] * 3,
        }
        document.add("nodes", tree)
    floor = 400 * np.array([[[-1, 0, 1], [1, 0, 1], [1, 0, -1], [-1, 0, -1]]])
    ground = document.add("meshes", {"primitives": [document.quads(floor, soil)]})
    document.add("nodes", {"mesh": ground})
    lens = {"type": "perspective", "perspective": {"yfov": 0.65, "znear": 0.1, "zfar": 2000}}
    pose = {"translation": [0, 11, 14], "rotation": [-math.sin(0.13), 0, 0, math.cos(0.13)]}
    document.add("nodes", pose | {"camera": document.add("cameras", lens)})
    document.add("scenes", {"nodes": list(range(len(document.lists["nodes"])))})
    path.write_text(json.dumps({"asset": {"version": "2.0"}} | document.lists))
