"""Lamps and worlds."""

import bpy
from studio import assign, ball, feed, lamp, node, paint, pattern, shape, tree_of


def stage(scene, world_strength):
    shape("plane", material=paint((0.6, 0.6, 0.6), Roughness=0.4), size=14)
    ball(-1, paint((0.8, 0.8, 0.8), Metallic=1, Roughness=0.3))
    ball(1, paint((0.8, 0.3, 0.2)))
    background = scene.world.node_tree.nodes["Background"]
    background.inputs["Strength"].default_value = world_strength
    return scene.world.node_tree, background.inputs["Color"]


def scene_points_and_spots(scene):
    stage(scene, 0)
    lamp("POINT", (-3, -1, 1.5), energy=80, shadow_soft_size=0.5, color=(1, 0.5, 0.2))
    lamp("POINT", (3, 1, 1), energy=40, shadow_soft_size=0.7, use_soft_falloff=False)
    spot = lamp("SPOT", (1, -3, 4), energy=500, spot_size=0.7, spot_blend=0.4, color=(0.3, 0.5, 1))
    spot.scale = 1.5, 0.6, 1


def scene_areas_and_sun(scene):
    stage(scene, 0)
    lamp("SUN", (-3, 1, 2), energy=1, angle=0.2, use_shadow=False)
    lamp("AREA", (2, -2, 3), energy=40, shape="ELLIPSE", size=2, size_y=0.5, spread=1)
    disk = lamp("AREA", (-2, 2, 1.2), energy=15, shape="DISK", color=(0.2, 1, 0.3))
    assign(disk, scale=(1.5, 1, 1), visible_glossy=False)
    if bpy.app.version >= (4, 5):
        assign(disk.data, exposure=1, use_temperature=True, temperature=3000, normalize=False)


def scene_lamp_in_view(scene):
    stage(scene, 0.3)
    lamp("AREA", (0, 2, 1.5), energy=12, size=1.5).visible_camera = True


def scene_lamp_nodes(scene):
    stage(scene, 0.1)
    tree = tree_of(lamp("SPOT", (0, -2, 5), energy=700, spot_size=1.2, shadow_soft_size=0).data)
    checks = node(tree, "TexChecker", {0: node(tree, "TexCoord").outputs["Normal"]})
    feed(tree, tree.nodes["Emission"].inputs["Color"], checks)


def scene_sky(scene):
    tree, color = stage(scene, 0.03)
    feed(tree, color, node(tree, "TexSky", sun_elevation=0.5, sun_rotation=2, sun_size=0.05))
    assign(scene.camera.data, lens=24, shift_y=0.15)


def scene_environment(scene):
    tree, color = stage(scene, 1.5)
    turned = node(tree, "Mapping", {0: node(tree, "TexCoord"), "Rotation": (0, 0, 1)})
    feed(tree, color, node(tree, "TexEnvironment", {0: turned}, image=pattern("sky", True)))
    scene.world.cycles_visibility.glossy = False
    scene.camera.data.lens = 20
