"""Cameras. Blender's projection matrix already holds the sensor's fit, the shift and the zoom."""

import math
from typing import Any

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


def focus_distance(camera: Any) -> float:
    depth = camera.data.dof
    target = depth.focus_object
    if target is None:
        return depth.focus_distance
    place = target.matrix_world
    if target.pose and (bone := target.pose.bones.get(depth.focus_subtarget)):
        place = place @ bone.matrix
    axis = camera.matrix_world.col[2].xyz.normalized()
    return abs(axis.dot(place.translation - camera.matrix_world.translation))


def aperture_of(camera: Any) -> Record:
    if camera is None or not camera.data.dof.use_dof:
        return PINHOLE
    depth = camera.data.dof
    focal_length = 1 if camera.data.type == "ORTHO" else camera.data.lens / 1000
    return {
        "radius": focal_length / (2 * max(depth.aperture_fstop, 1e-5)),
        "focus_distance": max(focus_distance(camera), 1e-5),
        "blades": depth.aperture_blades,
        "rotation": depth.aperture_rotation,
        "ratio": depth.aperture_ratio,
    }


def planar_lens(
    projection: Matrix, size: tuple[int, int], clip: tuple[float, float], camera: Any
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
        "aperture": aperture_of(camera),
    }
    return Lens(record, PLANAR_AXES)


def sensor_of(data: Any, aspect: float) -> tuple[float, float]:
    if data.sensor_fit == "VERTICAL":
        return data.sensor_height * aspect, data.sensor_height
    if data.sensor_fit == "HORIZONTAL" or aspect > 1:
        return data.sensor_width, data.sensor_width / aspect
    return data.sensor_width * aspect, data.sensor_width


def panoramic_lens(camera: Any, size: tuple[int, int], pixel_aspect: float) -> Lens:
    data = camera.data
    sensor = sensor_of(data, size[0] / size[1] * pixel_aspect)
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
        "shift_x": data.shift_x,
        "shift_y": data.shift_y,
        "near_clip": data.clip_start,
        "far_clip": data.clip_end,
        "aperture": aperture_of(camera),
        "panorama": panorama,
    }
    return Lens(record, MIRROR_BALL_AXES if data.panorama_type == "MIRRORBALL" else PANORAMA_AXES)


def render_lens(
    camera: Any, depsgraph: Any, size: tuple[int, int], unsupported: Unsupported
) -> Lens:
    render = depsgraph.scene_eval.render
    across, down = render.pixel_aspect_x, render.pixel_aspect_y
    if camera.type != "CAMERA":
        unsupported.add("An object that is no camera is given a 50 mm lens", camera.name)
        focal = 2 * 50 / 36 * max(size)
        projection = Matrix.Diagonal((focal / size[0], focal / size[1], 0, 0))
        return planar_lens(projection, size, (0.1, 100), None)
    audit(camera.data, depsgraph, unsupported, camera.name)
    if camera.data.type == "PANO":
        return panoramic_lens(camera, size, across / down)
    if camera.data.type == "CUSTOM":
        unsupported.add("A custom camera is rendered in perspective", camera.name)
    projection = camera.calc_matrix_camera(
        depsgraph, x=size[0], y=size[1], scale_x=across, scale_y=down
    )
    return planar_lens(projection, size, (camera.data.clip_start, camera.data.clip_end), camera)


def viewport_camera(
    context: Any, depsgraph: Any, pixel_size: int, unsupported: Unsupported
) -> Record:
    view, space, region = context.region_data, context.space_data, context.region
    size = max(region.width // pixel_size, 1), max(region.height // pixel_size, 1)
    place = view.view_matrix.inverted()
    clip = space.clip_start, space.clip_end
    camera = None
    if view.view_perspective == "CAMERA" and space.camera and space.camera.type == "CAMERA":
        camera = space.camera.evaluated_get(depsgraph)
        clip = camera.data.clip_start, camera.data.clip_end
        if camera.data.type == "PANO":
            unsupported.add("In the viewport, a panorama fills the view and not the camera's frame")
            return panoramic_lens(camera, size, 1).placed(place)
    elif not view.is_perspective:
        # Such a view also shows what is behind its eye.
        place = place @ Matrix.Translation((0, 0, space.clip_end / 2))
        clip = 0.0, space.clip_end
    return planar_lens(view.window_matrix, size, clip, camera).placed(place)
