"""Cameras. Blender's projection matrix already holds the sensor's fit, the shift and the zoom."""

import math
from typing import Any, NamedTuple

import bpy
from mathutils import Matrix, Vector

from ..rna.audit import audit
from ..status import Unsupported
from .common import Record, rows_of

# The axes of Tandem's cameras, as columns, in the space of Blender's.
PLANAR_AXES = Matrix([(1, 0, 0), (0, 1, 0), (0, 0, -1)]).to_4x4()
PANORAMA_AXES = Matrix([(0, -1, 0), (0, 0, 1), (-1, 0, 0)]).to_4x4()
MIRROR_BALL_AXES = Matrix([(1, 0, 0), (0, 0, 1), (0, 1, 0)]).to_4x4()
PANORAMAS = {
    "EQUIANGULAR_CUBEMAP_FACE": "cubemap_face",
    "MIRRORBALL": "mirror_ball",
    "FISHEYE_LENS_POLYNOMIAL": "fisheye_polynomial",
}
PINHOLE = {"radius": 0.0}


class Pose(NamedTuple):
    """Where one eye of a camera is. Its `shift_x`, unless that is None, replaces the camera's."""

    place: Matrix
    shift_x: float | None


class Lens:
    """A camera but for its place. `axes` turns Tandem's space into Blender's."""

    def __init__(self, record: Record, axes: Matrix) -> None:
        self.record = record
        self.axes = axes

    def placed(self, matrix: Matrix, motion: list[Matrix] | None = None) -> Record:
        def transform(place: Matrix) -> tuple[float, ...]:
            unscaled = place.to_3x3().normalized().to_4x4()
            unscaled.translation = place.translation
            return rows_of(unscaled @ self.axes)

        steps = tuple(number for step in motion or [] for number in transform(step))
        return self.record | {"transform": transform(matrix), "motion": steps}


def focus_distance(camera: Any, eye: Matrix) -> float:
    depth = camera.data.dof
    target = depth.focus_object
    if target is None:
        return depth.focus_distance
    place = target.matrix_world
    if target.pose and (bone := target.pose.bones.get(depth.focus_subtarget)):
        place = place @ bone.matrix
    axis = eye.col[2].xyz.normalized()
    return abs(axis.dot(place.translation - eye.translation))


def aperture_of(camera: Any, eye: Matrix) -> Record:
    if not camera.data.dof.use_dof:
        return PINHOLE
    depth = camera.data.dof
    focal_length = 1 if camera.data.type == "ORTHO" else camera.data.lens / 1000
    return {
        "radius": focal_length / (2 * max(depth.aperture_fstop, 1e-5)),
        "focus_distance": max(focus_distance(camera, eye), 1e-5),
        "blades": depth.aperture_blades,
        "rotation": depth.aperture_rotation,
        "ratio": depth.aperture_ratio,
    }


def planar_lens(
    projection: Matrix, size: tuple[int, int], clip: tuple[float, float], aperture: Record
) -> Lens:
    width, height = size
    is_perspective = projection[3][3] == 0
    # Half of the shorter side, as measured along each axis. They differ if pixels are not square.
    half = Vector((1 / projection[0][0] / width, 1 / projection[1][1] / height)) * min(size)
    middle = projection.col[2] if is_perspective else -projection.col[3]
    scale = half / half.y if is_perspective else half
    record = {
        "type": "perspective" if is_perspective else "orthographic",
        "width": width,
        "height": height,
        "field_of_view": 2 * math.atan(half.y) if is_perspective else math.pi / 4,
        "shift_x": middle.x / 2 * width / max(size),
        "shift_y": middle.y / 2 * height / max(size),
        "near_clip": clip[0],
        "far_clip": clip[1],
        "frame_scale_x": scale.x,
        "frame_scale_y": scale.y,
        "aperture": aperture,
    }
    return Lens(record, PLANAR_AXES)


def fitted(data: Any, aspect: float) -> tuple[float, float]:
    """A frame's width and height, in lengths of the side that the sensor is fitted to."""
    is_wide = aspect > 1 if data.sensor_fit == "AUTO" else data.sensor_fit == "HORIZONTAL"
    return (1, 1 / aspect) if is_wide else (aspect, 1)


def panoramic_lens(camera: Any, size: tuple[int, int], aspect: float, pose: Pose) -> Lens:
    data = camera.data
    side = data.sensor_height if data.sensor_fit == "VERTICAL" else data.sensor_width
    sensor = [side * share for share in fitted(data, aspect)]
    panorama = {
        "type": PANORAMAS.get(data.panorama_type, data.panorama_type.lower()),
        "longitude": (data.longitude_min, data.longitude_max),
        "latitude": (data.latitude_min, data.latitude_max),
        "fisheye_field_of_view": data.fisheye_fov,
        "fisheye_focal_length": data.fisheye_lens,
        "sensor_width": sensor[0],
        "sensor_height": sensor[1],
        "polynomial": tuple(getattr(data, f"fisheye_polynomial_k{power}") for power in range(5)),
    }
    if data.panorama_type == "CENTRAL_CYLINDRICAL":
        u_min, u_max, v_min, v_max = (
            getattr(data, f"central_cylindrical_range_{end}")
            for end in ("u_min", "u_max", "v_min", "v_max")
        )
        radius = data.central_cylindrical_radius
        panorama["cylinder_longitude"] = u_min, u_max
        panorama["cylinder_height"] = v_min / radius, v_max / radius
    record = {
        "type": "panorama",
        "width": size[0],
        "height": size[1],
        "shift_x": data.shift_x if pose.shift_x is None else pose.shift_x,
        "shift_y": data.shift_y,
        "frame_scale_x": 1.0,
        "frame_scale_y": 1.0,
        "near_clip": data.clip_start,
        "far_clip": data.clip_end,
        "aperture": aperture_of(camera, pose.place),
        "panorama": panorama,
    }
    return Lens(record, MIRROR_BALL_AXES if data.panorama_type == "MIRRORBALL" else PANORAMA_AXES)


def stand_in_lens(placed: Any, size: tuple[int, int], aspect: float) -> Lens:
    """Any object can be a scene's camera. As in Cycles, a lamp's cone sets the lens."""
    millimetres = 35.0 if bpy.app.version >= (5, 3) else 50.0
    if placed.type == "LIGHT":
        millimetres = 16 / math.tan(getattr(placed.data, "spot_size", math.pi / 4) / 2)
    zoom = 2 * millimetres / 36
    projection = Matrix.Diagonal((zoom / min(aspect, 1), zoom * max(aspect, 1), 0, 0))
    return planar_lens(projection, size, (1e-5, 1e5), PINHOLE)


def render_lens(
    camera: Any,
    depsgraph: Any,
    size: tuple[int, int],
    unsupported: Unsupported,
    pose: Pose | None = None,
) -> Lens:
    render = depsgraph.scene_eval.render
    across, down = render.pixel_aspect_x, render.pixel_aspect_y
    aspect = size[0] * across / (size[1] * down)
    pose = pose or Pose(camera.matrix_world, None)
    if camera.type != "CAMERA":
        if camera.type != "LIGHT" and (4, 3) <= bpy.app.version < (5, 3):
            unsupported.add("An object that is no camera is given a 50 mm lens", camera.name)
        return stand_in_lens(camera, size, aspect)
    audit(camera.data, depsgraph, unsupported, camera.name)
    if camera.data.type == "PANO":
        return panoramic_lens(camera, size, aspect, pose)
    if camera.data.type == "CUSTOM":
        unsupported.add("A custom camera is rendered in perspective", camera.name)
    projection = camera.calc_matrix_camera(
        depsgraph, x=size[0], y=size[1], scale_x=across, scale_y=down
    )
    if pose.shift_x is not None:
        move = 2 * (pose.shift_x - camera.data.shift_x) / fitted(camera.data, aspect)[0]
        projection = Matrix.Translation((-move, 0, 0)) @ projection
    clip = camera.data.clip_start, camera.data.clip_end
    return planar_lens(projection, size, clip, aperture_of(camera, pose.place))
