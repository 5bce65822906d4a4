"""The camera and the size of the picture."""

import math
from typing import Any

import bpy
from mathutils import Matrix

from .element import Element, Untranslatable, assign, place, same_names

PI = str(math.pi)
PANORAMA = same_names(
    panorama_type="equirectangular",
    fisheye_fov=PI,
    fisheye_lens="10.5",
    latitude_min=str(-math.pi / 2),
    latitude_max=str(math.pi / 2),
    longitude_min="-" + PI,
    longitude_max=PI,
    central_cylindrical_range_u_min="-" + PI,
    central_cylindrical_range_u_max=PI,
    central_cylindrical_range_v_min="-1",
    central_cylindrical_range_v_max="1",
    **{f"fisheye_polynomial_k{power}": "0" for power in range(5)},
)
FRAMING = same_names(shift_x="0", shift_y="0") | {
    "farclip": ("clip_end", "1e5"),
    "nearclip": ("clip_start", "1e-5"),
}
APERTURE = same_names(aperture_ratio="1") | {
    "blades": ("aperture_blades", "0"),
    "bladesrotation": ("aperture_rotation", "0"),
}

# The axes of Blender's camera, as columns, in the space of each of Cycles' cameras.
PLANAR_AXES = Matrix([(1, 0, 0), (0, 1, 0), (0, 0, -1)])
PANORAMA_AXES = Matrix([(0, 0, -1), (-1, 0, 0), (0, 1, 0)])
MIRROR_BALL_AXES = Matrix([(1, 0, 0), (0, 0, 1), (0, 1, 0)])


def set_sensor(element: Element, camera: Any, render: Any) -> None:
    """Blender takes the sensor's shape from the picture's, so the pixels are stretched to fit."""
    width, height = element.number("sensorwidth", 0.036), element.number("sensorheight", 0.024)
    if camera.panorama_type in ("FISHEYE_EQUISOLID", "FISHEYE_LENS_POLYNOMIAL"):
        camera.sensor_fit = "HORIZONTAL"
        assign(camera, "sensor_width", width)
        stretch = width / height * render.resolution_y / render.resolution_x
        assign(render, "pixel_aspect_x", max(stretch, 1))
        assign(render, "pixel_aspect_y", max(1 / stretch, 1))


def build_camera(element: Element, transform: Matrix) -> None:
    render = bpy.context.scene.render
    size = int(element.number("width", 1024)), int(element.number("height", 512))
    render.resolution_x, render.resolution_y = size
    elongation = max(size) / min(size)
    camera = bpy.data.cameras.new("camera")
    kinds = {"perspective": "PERSP", "orthograph": "ORTHO", "panorama": "PANO"}
    camera.type = kinds[element.text("camera_type", "perspective")]
    element.apply(camera, FRAMING | PANORAMA)
    element.apply(camera.dof, APERTURE)

    # Blender drops a camera's scale, so it goes into the lengths.
    across, up, along = (column.length for column in transform.to_3x3().col)
    if abs(up / across - 1) > 1e-4 or (camera.type != "ORTHO" and abs(along / across - 1) > 1e-4):
        raise Untranslatable("a camera that is scaled unevenly")
    assign(camera, "ortho_scale", 2 * across * elongation)
    half_side = math.tan(element.number("fov", math.pi / 4) / 2) * elongation
    assign(camera, "lens", camera.sensor_width / 2 / half_side)
    assign(camera.dof, "focus_distance", element.number("focaldistance", 10) * along)
    if radius := element.number("aperturesize", 0) * across:
        camera.dof.use_dof = True
        focal_length = 1 if camera.type == "ORTHO" else camera.lens / 1000
        assign(camera.dof, "aperture_fstop", focal_length / (2 * radius))

    axes = PLANAR_AXES
    if camera.type == "PANO":
        set_sensor(element, camera, render)
        axes = MIRROR_BALL_AXES if camera.panorama_type == "MIRRORBALL" else PANORAMA_AXES
    bpy.context.scene.camera = place(camera, transform @ axes.to_4x4())
    element.finish()
