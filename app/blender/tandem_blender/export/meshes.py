"""An evaluated mesh as triangles. Its arrays are read in bulk, through numpy."""

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import bpy
import numpy as np

from ..shading.attributes import (
    AS_TANGENT,
    DEFAULT_COLOR,
    ISLANDS,
    NORMALS,
    NOT_DERIVED,
    POINTINESS,
    constant_attribute,
    is_reserved,
    stored_name,
)
from ..status import Unsupported
from .arrays import (
    NOTHING,
    Shape,
    attribute_record,
    finite,
    motion_record,
    picked,
    read,
    read_builtin,
    values_of,
)
from .common import Record
from .dicing import creases_of
from .islands import random_per_vertex
from .pointiness import pointiness_of

# The few corners that are still unmatched after this many get a vertex each.
MAX_SHARED_NORMALS = 8
EMPTY_MESH: Record = {
    "positions": (),
    "normals": (),
    "triangles": (),
    "slots": [{"shader": 0}],
    "triangle_slots": (),
    "continues_polygon": (),
    "attributes": [],
    "kind": "triangles",
    "radii": (),
    "curve_sizes": (),
    "motion": [],
    "dicing": (),
    "splats": (),
    "volume": (),
}


def split_by_normal(
    corner_vertices: np.ndarray, normals: np.ndarray, vertex_count: int
) -> tuple[np.ndarray, np.ndarray]:
    """Tandem has one normal a vertex. Returns each corner's new vertex, and a corner of each."""
    new_vertices = np.empty(len(corner_vertices), np.int32)
    remaining = np.arange(len(corner_vertices), dtype=np.int32)
    leader_of = np.empty(vertex_count, np.int32)
    leaders: list[np.ndarray] = []
    for _ in range(MAX_SHARED_NORMALS):
        vertices = corner_vertices[remaining]
        leader_of[vertices] = remaining
        chosen = leader_of[vertices]
        same = normals.take(remaining, axis=0) == normals.take(chosen, axis=0)
        agrees = same[:, 0] & same[:, 1] & same[:, 2]
        new_vertices[remaining[agrees]] = chosen[agrees]
        leaders.append(remaining[chosen == remaining])
        remaining = remaining[~agrees]
    new_vertices[remaining] = remaining
    corners = np.sort(np.concatenate([*leaders, remaining]))
    numbers = np.empty(len(corner_vertices), np.int32)
    numbers[corners] = np.arange(len(corners))
    return numbers[new_vertices], corners


def has_corner_normals(mesh: Any) -> bool:
    if not hasattr(mesh, "normals_domain"):
        return True
    if bpy.app.version >= (5, 2) or mesh.has_custom_normals:
        return mesh.normals_domain == "CORNER"
    # In Cycles, unlike Blender's viewport, a flat face did not part its neighbours' normals.
    sharp = mesh.attributes.get("sharp_edge")
    return sharp is not None and bool(read(sharp.data, "value", 1, np.bool_).any())


def weights_in(mesh: Any, group: int) -> np.ndarray:
    """Blender has no bulk access to these."""
    weights = (
        sum(member.weight for member in vertex.groups if member.group == group)
        for vertex in mesh.vertices
    )
    return np.fromiter(weights, np.float32)


def texture_space(mesh: Any) -> tuple[np.ndarray, np.ndarray]:
    """The scale and then the offset that take a place to its generated coordinates."""
    space = mesh.texture_mesh or mesh
    size = np.array(space.texspace_size, np.float32)
    scale = finite(np.divide(0.5, size, out=np.zeros_like(size), where=size != 0))
    return scale, finite(0.5 - np.array(space.texspace_location, np.float32) * scale)


def generated_space(scale: np.ndarray, offset: np.ndarray) -> list[Record]:
    return [
        constant_attribute("generated_scale", tuple(finite(scale))),
        constant_attribute("generated_offset", tuple(finite(offset))),
    ]


def positions_of(mesh: Any) -> np.ndarray:
    return read_builtin(mesh, "position", mesh.vertices, "co", 3, np.float32)


def normals_of(mesh: Any) -> np.ndarray:
    if getattr(mesh, "normals_domain", "") == "FACE" and not mesh.has_custom_normals:
        return NOTHING
    if not has_corner_normals(mesh):
        return read(mesh.vertex_normals, "vector", 3)
    if hasattr(mesh, "calc_normals_split"):
        mesh.calc_normals_split()
        return read(mesh.loops, "normal", 3)
    return read(mesh.corner_normals, "vector", 3)


def triangles_of(mesh: Any) -> tuple[np.ndarray, np.ndarray]:
    """The corners of each, and its face."""
    mesh.calc_loop_triangles()
    # Blender copies an array at once only into one of its own type: here 100 times as fast.
    corners = read(mesh.loop_triangles, "loops", 3, np.uint32).view(np.int32)
    if hasattr(mesh, "loop_triangle_polygons"):
        return corners, read(mesh.loop_triangle_polygons, "value", 1, np.int32)
    return corners, read(mesh.loop_triangles, "polygon_index", 1, np.int32)


def fans_of(mesh: Any) -> tuple[np.ndarray, np.ndarray]:
    """As `triangles_of`, but so that Tandem can tell the faces again."""
    starts = read(mesh.polygons, "loop_start", 1, np.int32)
    faces = np.arange(len(starts), dtype=np.int32).repeat(
        np.diff(starts, append=len(mesh.loops)) - 2
    )
    seconds = np.arange(len(faces), dtype=np.int32) + 2 * faces + 1
    return np.stack([starts[faces], seconds, seconds + 1], axis=1), faces


class MeshReader:
    def __init__(self, mesh: Any, vertex_groups: Any, is_cage: bool) -> None:
        self.mesh = mesh
        self.vertex_groups = vertex_groups
        self.corners, self.faces = fans_of(mesh) if is_cage else triangles_of(mesh)
        self.corner_vertices = read_builtin(
            mesh, ".corner_vert", mesh.loops, "vertex_index", 1, np.int32
        )
        # For each of Tandem's vertices, Blender's and one of its corners, unless they are the same.
        self.vertices: np.ndarray | None = None
        self.vertex_corners: np.ndarray | None = None
        self.has_corner_normals = has_corner_normals(mesh) and not is_cage
        self.normals = read(mesh.vertex_normals, "vector", 3) if is_cage else self.read_normals()

    def read_normals(self) -> np.ndarray:
        normals = normals_of(self.mesh)
        if len(normals) == 0 or not self.has_corner_normals:
            return normals
        originals, count = self.corner_vertices, len(self.mesh.vertices)
        self.corner_vertices, self.vertex_corners = split_by_normal(originals, normals, count)
        self.vertices = originals[self.vertex_corners]
        return picked(normals, self.vertex_corners)

    def slots(self, shaders: Sequence[int]) -> tuple[list[Record], np.ndarray]:
        """Those of the mesh, and each triangle's. Flat faces among smooth ones get their own."""
        mesh = self.mesh
        is_smooth = len(self.normals) > 0
        slots = [{"shader": shader, "smooth": is_smooth} for shader in shaders]
        chosen = np.zeros(len(mesh.polygons), np.int32)
        if len(slots) > 1:
            chosen = read_builtin(
                mesh, "material_index", mesh.polygons, "material_index", 1, np.int32
            )
            chosen = chosen.clip(0, len(slots) - 1)
        sharp = mesh.attributes.get("sharp_face")
        if is_smooth and sharp and not self.has_corner_normals:
            chosen += read(sharp.data, "value", 1, np.bool_) * np.int32(len(slots))
            slots += [{"shader": shader, "smooth": False} for shader in shaders]
        return slots, chosen.astype(np.uint16)[self.faces if len(slots) > 1 else slice(0)]

    def shape(self, shaders: Sequence[int]) -> Record:
        slots, triangle_slots = self.slots(shaders)
        continues = np.zeros(len(self.corners), np.bool_)
        earlier, later = self.corners[:-1], self.corners[1:]
        continues[1:] = (later[:, 0] == earlier[:, 0]) & (later[:, 1] == earlier[:, 2])
        return {
            "positions": picked(positions_of(self.mesh), self.vertices),
            "normals": self.normals,
            "triangles": self.corner_vertices.take(self.corners).view(np.uint32),
            "slots": slots,
            "triangle_slots": triangle_slots,
            "continues_polygon": continues,
        }

    def step(self, shape: Shape) -> Record:
        """Normals of another domain than at mid-shutter are not used."""
        rows = self.mesh.vertices if self.vertex_corners is None else self.mesh.loops
        fits = len(self.normals) > 0 and len(shape.normals) == len(rows)
        return {
            "positions": picked(shape.positions, self.vertices),
            "normals": picked(shape.normals, self.vertex_corners) if fits else NOTHING,
        }

    def attribute(self, name: str, domain: str, values: np.ndarray) -> Record:
        ours, rows = {
            "POINT": ("vertex", self.vertices),
            "CORNER": ("corner", self.corners.ravel()),
            "FACE": ("triangle", self.faces),
        }[domain]
        return attribute_record(name, ours, picked(values, rows))

    def generated(self) -> list[Record]:
        """The texture space, and where each vertex lay in it before any modifier moved it."""
        scale, offset = texture_space(self.mesh)
        places = read(self.mesh.vertices, "undeformed_co", 3)
        for axis in range(3):
            places[:, axis] = places[:, axis] * scale[axis] + offset[axis]
        return [
            self.attribute("generated", "POINT", finite(places)),
            *generated_space(scale, offset),
        ]

    def edges(self) -> np.ndarray:
        return read_builtin(self.mesh, ".edge_verts", self.mesh.edges, "vertices", 2, np.int32)

    def islands(self) -> Record:
        return self.attribute(
            ISLANDS, "POINT", random_per_vertex(self.edges(), len(self.mesh.vertices))
        )

    def pointiness(self) -> Record:
        places, normals = positions_of(self.mesh), read(self.mesh.vertex_normals, "vector", 3)
        return self.attribute(POINTINESS, "POINT", pointiness_of(places, normals, self.edges()))

    def normals_as(self, title: str) -> Record:
        if self.has_corner_normals and hasattr(self.mesh, "corner_normals"):
            return self.attribute(title, "CORNER", read(self.mesh.corner_normals, "vector", 3))
        return self.attribute(title, "POINT", read(self.mesh.vertex_normals, "vector", 3))

    def stored(self, name: str, title: str, unsupported: Unsupported) -> Record | None:
        source = self.mesh.attributes.get(name)
        if source is None and (group := self.vertex_groups.get(name)):
            return self.attribute(title, "POINT", weights_in(self.mesh, group.index))
        if source is None:
            layer = self.mesh.uv_layers.get(name)
            return layer and self.attribute(title, "CORNER", read(layer.data, "uv", 2))
        if source.data_type == "INT32_2D":
            return None
        values = values_of(source, unsupported)
        if values is not None and source.domain == "EDGE":
            return self.attribute(title, "POINT", self.mean_at_vertices(values))
        return None if values is None else self.attribute(title, source.domain, values)

    def mean_at_vertices(self, of_edges: np.ndarray) -> np.ndarray:
        ends, count = self.edges().ravel(), len(self.mesh.vertices)
        columns = of_edges.reshape(len(of_edges), -1).T
        sums = [np.bincount(ends, column.repeat(2), count) for column in columns]
        return np.transpose(sums) / np.bincount(ends, minlength=count).clip(1)[:, None]

    def default_color(self) -> str:
        colors = self.mesh.color_attributes
        index = colors.render_color_index
        if 0 <= index < len(colors):
            return colors[index].name
        return next((each.name for each in self.mesh.attributes if "COLOR" in each.data_type), "")

    def default_uv_set(self) -> str:
        return next((layer.name for layer in self.mesh.uv_layers if layer.active_render), "")

    def read_as(self, name: str, unsupported: Unsupported) -> Record | None:
        """What a shader finds under a name: the mesh's own attribute, or else one of Cycles'."""
        title = stored_name(name)
        if name == ISLANDS:
            return self.islands()
        if name == POINTINESS:
            return self.pointiness()
        if name == NORMALS:
            if bpy.app.version >= (5, 0):
                unsupported.add(
                    "The attribute N does not turn with its object, as it may in Cycles"
                )
            return self.normals_as(title)
        if name == DEFAULT_COLOR:
            return self.stored(self.default_color(), title, unsupported)
        if name.endswith(AS_TANGENT):
            name = name.removesuffix(AS_TANGENT)
            own = not is_reserved(name) and self.stored(name, f"{title}.tangent", unsupported)
            uv_set = name.rpartition(".")[0] or self.default_uv_set()
            return own or self.stored(uv_set, title, unsupported)
        if not is_reserved(name) and (found := self.stored(name, title, unsupported)):
            return found
        if name == "uv":
            return self.stored(self.default_uv_set(), title, unsupported)
        if name in NOT_DERIVED or name.endswith("tangent_sign") or name in self.mesh.uv_layers:
            unsupported.add("Attributes that Cycles keeps for its own use read as zero", name)
        return None

    def attributes(self, names: Iterable[str], unsupported: Unsupported) -> list[Record]:
        found = [self.read_as(name, unsupported) for name in sorted(names)]
        found.append(self.stored(self.default_uv_set(), "UVMap", unsupported))
        return [*self.generated(), *filter(None, found)]


@contextlib.contextmanager
def whole_mesh(placed: Any, is_cage: bool) -> Iterator[Any]:
    """In edit mode the evaluated mesh is only a wrapper."""
    if is_cage:
        geometry = placed.evaluated_geometry()  # It owns the mesh.
        yield geometry.mesh_base
    elif placed.data.is_editmode or placed.mode == "EDIT":
        yield placed.to_mesh()
        placed.to_mesh_clear()
    else:
        yield placed.data


def mesh_shape(placed: Any, is_cage: bool) -> Shape:
    with whole_mesh(placed, is_cage) as mesh:
        return Shape(positions_of(mesh), normals_of(mesh))


def mesh_of(
    placed: Any,
    shaders: Sequence[int],
    attributes: Iterable[str],
    steps: Sequence[Shape | None],
    dicing: Record | None,
    unsupported: Unsupported,
) -> Record:
    with whole_mesh(placed, dicing is not None) as mesh:
        if len(mesh.polygons) == 0:
            return dict(EMPTY_MESH)
        if dicing and placed.modifiers[-1].use_creases:
            dicing = dicing | creases_of(mesh)
        reader = MeshReader(mesh, placed.vertex_groups, dicing is not None)
        return (
            EMPTY_MESH
            | reader.shape(shaders)
            | ({"dicing": dicing} if dicing else {})
            | {
                "attributes": reader.attributes(attributes, unsupported),
                "motion": motion_record(steps, len(mesh.vertices), reader.step),
            }
        )
