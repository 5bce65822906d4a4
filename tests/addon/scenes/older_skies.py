"""The Preetham and Hosek-Wilkie skies."""

from math import cos, radians, sin

from studio import assign, ball, glow, node, paint, tiles


def sky(tree, model, elevation, inputs=None, **settings):
    sun = 0.6 * cos(radians(elevation)), 0.8 * cos(radians(elevation)), sin(radians(elevation))
    return node(tree, "TexSky", inputs, sky_type=model, sun_direction=sun, **settings)


def dome(model, elevation, gain=1, **settings):
    """A tile that shows the sky from the zenith, in its middle, to below the horizon."""

    def build(tree):
        place = node(tree, "TexCoord").outputs["Object"]
        fall = node(tree, "VectorMath", {0: place, 1: place}, operation="DOT_PRODUCT")
        up = node(
            tree, "CombineXYZ", {2: node(tree, "Math", {0: 1, 1: fall}, operation="SUBTRACT")}
        )
        way = node(
            tree,
            "VectorMath",
            {0: node(tree, "VectorMath", {0: place, 1: up})},
            operation="NORMALIZE",
        )
        color = sky(tree, model, elevation, {0: way}, **settings)
        return node(tree, "VectorMath", {0: color, 1: (gain,) * 3}, operation="MULTIPLY")

    return glow(build)


def scene_preetham_domes(scene):
    scene.cycles.samples = 16
    skies = [(90, 2.2), (40, 1.8), (20, 3), (5, 5), (60, 10), (0, 2.2), (-4, 3), (25, 7.5)]
    tiles([dome("PREETHAM", elevation, 0.5, turbidity=haze) for elevation, haze in skies])


def scene_hosek_wilkie_domes(scene):
    scene.cycles.samples = 16
    skies = [(90, 2.2, 0.3), (40, 1, 0), (20, 3, 1), (6, 5, 0.5)]
    skies += [(60, 10, 0.1), (10, 2.2, 0.3), (-4, 3, 0.3), (25, 7.5, 0.8)]
    tiles([dome("HOSEK_WILKIE", e, 4, turbidity=t, ground_albedo=a) for e, t, a in skies])


def scene_hosek_wilkie_world(scene):
    tree = scene.world.node_tree
    background = tree.nodes["Background"]
    tree.links.new(sky(tree, "HOSEK_WILKIE", 30).outputs[0], background.inputs["Color"])
    background.inputs["Strength"].default_value = 5
    assign(scene.camera, location=(0, -6, 0.2), rotation_euler=(1.75, 0, 0)).data.lens = 24
    ball(-1, paint((0.8, 0.8, 0.8)))
    ball(1, paint((0.9, 0.9, 0.9), Metallic=1, Roughness=0.1))
