"""Every coordinate, Object Info and attribute input: on meshes, in volumes, lamps and worlds."""

import functools

import bpy
import numpy as np
from studio import assign, ball, feed, glow, lamp, material, node, paint, shape, tiles, tree_of

COORDINATES = ["Generated", "Normal", "UV", "Object", "Camera", "Window", "Reflection"]
GEOMETRY = ["Position", "Normal", "True Normal", "Incoming", "Parametric", "Backfacing"]
OBJECT_INFO = ["Location", "Color", "Alpha", "Object Index", "Material Index", "Random"]


def source(kind, output, **settings):
    return functools.partial(as_color, kind, output, settings)


def as_color(kind, output, settings, tree):
    """Of any size and sign, between 0 and 1."""
    value = node(tree, kind, **settings).outputs[output]
    wave = node(tree, "VectorMath", {0: value}, operation="SINE")
    return node(
        tree, "VectorMath", {0: wave, 1: (0.5,) * 3, 2: (0.5,) * 3}, operation="MULTIPLY_ADD"
    )


SOURCES = [
    *(source("TexCoord", name) for name in COORDINATES),
    *(source("NewGeometry", name) for name in GEOMETRY),
    *(source("ObjectInfo", name) for name in OBJECT_INFO),
    source("CameraData", "View Vector"),
    source("CameraData", "View Distance"),
    source("Attribute", "Color", attribute_name="tint", attribute_type="OBJECT"),
    source("Attribute", "Color", attribute_name="mood", attribute_type="VIEW_LAYER"),
    source("Attribute", "Color", attribute_name="generated"),
]


def dress(placed):
    placed["tint"] = 1.2, -0.6, 0.3
    bpy.context.scene["mood"] = -0.7, 0.9, 0.1
    return assign(placed, color=(0.9, 0.1, 0.6, 0.5), pass_index=2)


def scene_inputs_on_meshes(scene):
    scene.render.pixel_aspect_x = 1.2
    for square in tiles([glow(build) for build in SOURCES], columns=6):
        dress(square)


def scene_inputs_in_volumes(scene):
    # Cycles takes a minute to bound so many volumes for its exact tracking.
    if hasattr(scene.cycles, "volume_biased"):
        scene.cycles.volume_biased = True

    def shining(build):
        made = material(lambda tree: node(tree, "Emission", {"Color": build(tree)}), "Volume")
        return assign(made, pass_index=1)

    for square in tiles([shining(build) for build in SOURCES], columns=6):
        box = shape("cube", square.location, square.active_material, size=1.8)
        dress(box).scale = *square.scale[:2], 0.5
        bpy.data.objects.remove(square)


def scene_inputs_in_lamps(scene):
    scene.world = None
    scene.cycles.max_bounces = 0
    floors = tiles([paint((1, 1, 1), Specular_IOR_Level=0)] * len(SOURCES), columns=6)
    for square, build in zip(floors, SOURCES, strict=True):
        spot = lamp(
            "SPOT", (*square.location.xy, 0.5), energy=6, spot_size=1.7, shadow_soft_size=0.05
        )
        dress(spot).rotation_euler = 0.1, 0, 0.5
        tree = tree_of(spot.data)
        feed(tree, tree.nodes["Emission"].inputs["Color"], build(tree))


def scene_inputs_in_the_world(scene):
    """A stripe for each."""
    tree = scene.world.node_tree
    across = node(tree, "SeparateXYZ", {0: node(tree, "TexCoord").outputs["Window"]})
    shown = SOURCES[0](tree)
    for index, build in enumerate(SOURCES[1:], 1):
        beyond = node(tree, "Math", {0: across, 1: index / len(SOURCES)}, operation="GREATER_THAN")
        shown = node(tree, "MixRGB", {0: beyond, 1: shown, 2: build(tree)})
    feed(tree, tree.nodes["Background"].inputs["Color"], shown)
    scene["mood"] = -0.7, 0.9, 0.1
    scene.camera.data.lens = 15
    assign(scene.world.cycles, sampling_method="MANUAL", sample_map_resolution=64)


def scene_inputs_in_the_world_of_an_orthographic_camera(scene):
    scene_inputs_in_the_world(scene)
    scene.camera.data.type = "ORTHO"
    ball(0, paint((1, 1, 1), Metallic=1, Roughness=0.5))


def scene_attributes_with_the_names_of_others(scene):
    names = "color density temperature velocity uv tangent generated N position pointiness".split()
    materials = [glow(source("Attribute", "Color", attribute_name=name)) for name in names]
    materials += [
        glow(source("Attribute", "Color", attribute_name=name, attribute_type=kind))
        for name in ("color", "location", "tint")
        for kind in ("OBJECT", "INSTANCER")
    ]
    random = np.random.default_rng(2)
    for square, name in zip(tiles(materials), [*names, *[None] * 6], strict=True):
        dress(square)
        if name not in (None, "position"):
            data = square.data.attributes.new(name, "FLOAT_VECTOR", "POINT").data
            data.foreach_set("vector", random.random(12) * 3)


def scene_uv_maps_with_the_names_of_others(scene):
    names = "tangent", "a.tangent", "UVMap.001"
    shown = [glow(source("UVMap", 0, uv_map=name)) for name in names]
    shown += [glow(source("Tangent", 0, direction_type="UV_MAP", uv_map=name)) for name in names]
    for square, name in zip(tiles(shown, columns=3), names * 2, strict=True):
        square.data.uv_layers.new(name=name).data.foreach_set("uv", (0, 0, 1, 1, 0, 2, -1, 1))


def scene_normals_as_an_attribute(scene):
    normals = glow(source("Attribute", "Vector", attribute_name="N"))
    for x, smooth in ((-1.4, False), (1.4, True)):
        shape("monkey", (x, 0, 0.6), normals, smooth)


def scene_random_per_island(scene):
    colors = glow(source("NewGeometry", "Random Per Island"))
    head = shape("monkey", (-2.4, 0, 1), colors)
    head.modifiers.new("row", "ARRAY").count = 3
    head.scale = 0.8, 1, 1.5
