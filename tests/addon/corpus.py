"""Models as Blender's own importers read them, framed and lit."""

import bpy
import numpy as np
import studio
from mathutils import Vector

IMPORTERS = {
    ".glb": bpy.ops.import_scene.gltf,
    ".gltf": bpy.ops.import_scene.gltf,
    ".obj": bpy.ops.wm.obj_import,
    ".ply": bpy.ops.wm.ply_import,
}


class NotImported(Exception):
    pass


def models_in(folder):
    paths = sorted(path for path in folder.rglob("*") if path.suffix in IMPORTERS)
    return {"-".join(path.relative_to(folder).parts): path for path in paths}


def corners():
    return [
        instance.matrix_world @ Vector(corner)
        for instance in bpy.context.evaluated_depsgraph_get().object_instances
        if instance.object.type == "MESH" and instance.object.data.polygons
        for corner in instance.object.bound_box
    ]


def stage(path, scene):
    try:
        IMPORTERS[path.suffix](filepath=str(path))
    except RuntimeError as error:
        raise NotImported("Blender cannot import it") from error
    points = np.array(corners())
    if len(points) == 0 or not np.isfinite(points).all():
        raise NotImported("Blender finds no faces in it")
    middle = Vector((points.min(axis=0) + points.max(axis=0)) / 2)
    size = float(np.linalg.norm(np.ptp(points, axis=0))) or 1
    scene.camera.location = middle + Vector((0.45, -1.3, 0.5)) * size
    studio.assign(studio.aim(scene.camera, middle).data, clip_start=size / 100, clip_end=size * 10)
    studio.lamp("SUN", (2, -3, 5), energy=2.5, angle=0.3)
