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


def scene_clamped_caustics(scene):
    stage(scene, 1)
    scene.cycles.samples = 1024
    assign(scene.cycles, sample_clamp_indirect=2, blur_glossy=1)
    lamp("SPOT", (0, -6, 5), energy=2000, shadow_soft_size=0.3, color=(1, 0.3, 0.2))
    lamp("SPOT", (-5, -3, 5), energy=20000, shadow_soft_size=1, color=(0.3, 1, 0.2))


def scene_clamp_without_a_light_tree(scene):
    stage(scene, 0)
    assign(scene.cycles, samples=512, sample_clamp_indirect=0.5, use_light_tree=False)
    lamp("POINT", (-2, -2, 3), energy=1500, color=(0.2, 1, 0.3))
    for x in range(3):
        lamp("POINT", (x, 3, 3), energy=30)


def fill_world(scene, kind, density):
    tree = scene.world.node_tree
    feed(tree, tree.nodes["World Output"].inputs["Volume"], node(tree, kind, {"Density": density}))


def scene_fog_beyond_the_far_clip(scene):
    stage(scene, 1)
    fill_world(scene, "VolumeAbsorption", 0.02)
    lamp("AREA", (3, -3, 5), energy=350, size=2)
    assign(scene.camera.data, lens=18, clip_end=30)


def scene_beams_in_fog(scene):
    fill_world(scene, "VolumeScatter", 0.03)
    scene.cycles.samples = 512
    lamp("SPOT", (-3, 1, 3), energy=1500, spot_size=0.3, shadow_soft_size=0.1)
    lamp("AREA", (3, 1, 3), energy=20, size=0.3, spread=0.2)
