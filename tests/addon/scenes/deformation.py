"""Shapes that change while the shutter is open."""

import numpy as np
from studio import assign, ball, lit_floor, material, node, paint, shape

from .strands import arches, grains, grow_hair, shows, store, through_nodes


def open_shutter(scene):
    assign(scene.render, use_motion_blur=True, motion_blur_shutter=1)
    scene.frame_set(2)
    lit_floor()


def bend(placed, values=(0, 0.3, 1)):
    placed.shape_key_add()
    key = placed.shape_key_add()
    for point in key.data:
        point.co.x += 1.5 * (point.co.z + 0.7) ** 2
    for frame, key.value in enumerate(values, 1):
        key.keyframe_insert("value", frame=frame)
    return placed


def scene_deforming_meshes(scene):
    open_shutter(scene)
    bend(ball(-2.6, paint((0.9, 0.7, 0.4), Metallic=1, Roughness=0.2)))
    box = bend(
        shape(
            "cylinder", (-1, 0, 0.8), shows("NewGeometry", "Normal"), True, radius=0.4, depth=1.4
        ),
        (1, 0, 0.5),
    )
    box.data.set_sharp_from_angle(angle=0.5)
    box.cycles.motion_steps = 3
    bend(ball(1, paint((0.2, 0.7, 0.2)), 2)).cycles.use_deform_motion = False
    moving = bend(ball(1.2, paint((0.8, 0.1, 0.1)), -1))
    for frame, moving.location.z in ((1, 0.7), (3, 2)):
        moving.keyframe_insert("location", frame=frame)


def scene_deforming_light_and_wax(scene):
    open_shutter(scene)
    bend(ball(-2, paint((0, 0, 0), Emission_Color=(1, 0.5, 0.2, 1), Emission_Strength=3)))
    bend(ball(0.5, paint((0.8, 0.6, 0.3), Subsurface_Weight=1, Subsurface_Scale=0.3)))


def scene_velocities(scene):
    open_shutter(scene)
    for placed in (
        ball(-2, paint((0.8, 0.1, 0.1))),
        arches(paint((0.1, 0.7, 0.1))),
        grains(paint((0.1, 0.2, 0.8)), 2),
    ):
        count = len(placed.data.attributes["position"].data)
        store(
            placed.data,
            "velocity",
            "FLOAT_VECTOR",
            "POINT",
            np.linspace((-20, 0, 0), (20, 0, 20), count),
        )


def scene_deforming_curves_and_points(scene):
    open_shutter(scene)
    grow_hair(bend(ball(-2.4, paint((0.8, 0.5, 0.1))), (0, 0.1, 0.5)))
    for placed in (arches(paint((0.1, 0.7, 0.1)), -2), grains(paint((0.1, 0.2, 0.8)), 0.3)):
        through_nodes(placed, ("SetPosition", {"Offset": ("InputSceneTime",)}))
        tree = placed.modifiers[-1].node_group
        time, offset = tree.nodes["Scene Time"], tree.nodes["Set Position"].inputs["Offset"]
        tree.links.new(time.outputs["Frame"], offset)
        placed.location.y -= 2
        placed.location.z -= 1.6


def racing_post(scene):
    open_shutter(scene)
    moving = shape("cube", (0, 0, 1.2), paint((0.8, 0.1, 0.1)))
    moving.scale = 0.4, 0.4, 1.2
    for frame, moving.location.x in ((1, -4), (3, 4)):
        moving.keyframe_insert("location", frame=frame)


def scene_shutter_curve(scene):
    racing_post(scene)
    curve = scene.render.motion_blur_shutter_curve
    for point, level in zip(curve.curves[0].points, (0, 0.2, 1), strict=False):
        point.location.y = level
    curve.update()


def scene_rolling_shutter(scene):
    racing_post(scene)
    assign(scene.cycles, rolling_shutter_type="TOP", rolling_shutter_duration=0.2)


def scene_zoom(scene):
    open_shutter(scene)
    ball(-2, paint((0.8, 0.1, 0.1)))
    ball(1, paint((0.1, 0.1, 0.8)))
    for frame, scene.camera.data.lens in ((1, 25), (2, 50), (3, 60)):
        scene.camera.data.keyframe_insert("lens", frame=frame)


def scene_camera_in_a_deforming_volume(scene):
    open_shutter(scene)
    room = shape(
        "cube",
        (0, -3, 2),
        material(
            lambda tree: node(
                tree, "VolumeAbsorption", {"Color": (0.9, 0.5, 0.2, 1), "Density": 0.1}
            ),
            "Volume",
        ),
        size=13,
    )
    room.shape_key_add()
    key = room.shape_key_add()
    for point in key.data:
        point.co.x *= 0.6
    for frame, key.value in ((1, 0), (3, 1)):
        key.keyframe_insert("value", frame=frame)
