"""Meshes, with the triangles, normals and generated coordinates of Cycles' standalone program."""

from typing import Any

import bpy
import numpy as np
from mathutils import Matrix

from .element import Element, Untranslatable, place

DOMAINS = {"vertex": "POINT", "corner": "CORNER", "face": "FACE"}
# By width: the attribute's type, and the field that holds its values.
TYPES = {
    1: ("FLOAT", "value"),
    2: ("FLOAT2", "vector"),
    3: ("FLOAT_VECTOR", "vector"),
    4: ("FLOAT_COLOR", "color"),
}


def add_attribute(mesh: Any, name: str, domain: str, values: np.ndarray) -> None:
    kind, field = TYPES[values.shape[1]]
    mesh.attributes.new(name, kind, DOMAINS[domain]).data.foreach_set(field, values.ravel())


def vertex_normals(points: np.ndarray, triangles: np.ndarray) -> np.ndarray:
    """Cycles gives each triangle the same weight, where Blender would weigh them by angle."""
    a, b, c = points[triangles].transpose(1, 0, 2)
    faces = np.cross(b - a, c - a)
    faces /= np.maximum(np.linalg.norm(faces, axis=1, keepdims=True), 1e-30)
    sums = np.zeros_like(points)
    np.add.at(sums, triangles, faces[:, None])
    return sums


def subdivided(mesh: Any, scheme: str, level: int) -> Any:
    cage = place(mesh, Matrix())
    modifier = cage.modifiers.new("subdivision", "SUBSURF")
    modifier.subdivision_type = {"catmull-clark": "CATMULL_CLARK", "linear": "SIMPLE"}[scheme]
    modifier.levels = level
    modifier.quality = 6
    modifier.boundary_smooth = "PRESERVE_CORNERS"
    modifier.uv_smooth = "PRESERVE_BOUNDARIES"
    result = bpy.data.meshes.new_from_object(
        cage.evaluated_get(bpy.context.evaluated_depsgraph_get())
    )
    bpy.data.objects.remove(cage)
    return result


def build_mesh(element: Element, smooth: bool) -> Any:
    points = np.reshape(element.numbers("P"), (-1, 3))
    vertices = np.array(element.numbers("verts"), dtype=int)
    sizes = np.array(element.numbers("nverts"), dtype=int)
    scheme = element.text("subdivision", "none")
    polygons = np.split(np.arange(len(vertices)), np.cumsum(sizes)[:-1])
    # Each of Blender's faces, as the number of a polygon and some of its corners.
    faces = list(enumerate(polygons))
    if scheme == "none":
        faces = [
            (face, ring[[0, i, i + 1]]) for face, ring in faces for i in range(1, len(ring) - 1)
        ]
    mesh = bpy.data.meshes.new("mesh")
    mesh.from_pydata(points.tolist(), [], [vertices[ring].tolist() for _, ring in faces])

    counts = {"vertex": len(points), "corner": len(vertices), "face": len(sizes)}
    rows = {
        "vertex": np.arange(len(points)),
        "corner": np.concatenate([ring for _, ring in faces]),
        "face": np.array([face for face, _ in faces]),
    }
    attributes = [("UVMap", "corner", element.numbers("UV"))]
    for child in element.children:
        attributes.append((child.text("name"), child.text("domain"), child.numbers("values")))
        child.finish()
    for name, domain, values in attributes:
        if values:
            add_attribute(
                mesh, name, domain, np.reshape(values, (counts[domain], -1))[rows[domain]]
            )

    if scheme != "none":
        if "subdivision_level" not in element.unread:
            raise Untranslatable("subdivision with no subdivision_level")
        mesh = subdivided(mesh, scheme, int(element.text("subdivision_level")))
    elif smooth:
        normals = np.reshape(element.numbers("N"), (-1, 3))
        if len(normals) == 0:
            normals = vertex_normals(points, vertices[rows["corner"]].reshape(-1, 3))
        lengths = np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-30)
        add_attribute(mesh, "custom_normal", "vertex", normals / lengths)
    if smooth:
        mesh.shade_smooth()
    if mesh.uv_layers:
        mesh.uv_layers[0].active_render = True
    if mesh.color_attributes:
        mesh.color_attributes.render_color_index = 0
    # The texture space in which generated coordinates are the positions themselves.
    mesh.use_auto_texspace = False
    mesh.texspace_location = mesh.texspace_size = (0.5, 0.5, 0.5)
    element.finish("name", "N")
    return mesh
