"""Radial Tiling, the nodes for truth values and whole numbers, and attributes that rays sample."""

import bpy
import numpy as np
from studio import assign, feed, glow, material, node, paint, shape, tiles

RED, BLUE = (1, 0.2, 0.1, 1), (0.1, 0.3, 1, 1)


def scaled(tree, value, factor, offset=0):
    inputs = {0: value, 1: (factor,) * 3, 2: (offset,) * 3}
    return node(tree, "VectorMath", inputs, operation="MULTIPLY_ADD")


def axes(tree, reach):
    """X and Y across a tile, each from -reach to reach."""
    place = scaled(tree, node(tree, "TexCoord").outputs["Object"], reach)
    return node(tree, "SeparateXYZ", {0: place}).outputs


def function(tree, kind, inputs, **settings):
    made = assign(tree.nodes.new(kind), **settings)
    for socket, value in zip(made.inputs, inputs, strict=False):
        if socket.enabled:
            feed(tree, socket, value)
    return made


def has(kind):
    try:
        return bpy.data.node_groups.new("trial", "ShaderNodeTree").nodes.new(kind)
    except RuntimeError:
        return None


def scene_radial_tiling(scene):
    def showing(output, sides, roundness, normalize=False):
        def build(tree):
            place = scaled(tree, node(tree, "TexCoord").outputs["Object"], 1.5)
            inputs = {"Vector": place, "Sides": sides, "Roundness": roundness}
            if sides is None:
                inputs |= {
                    "Sides": scaled(tree, axes(tree, 1)[0], 2, 5),
                    "Roundness": axes(tree, 1)[1],
                }
            tiling = node(tree, "RadialTiling", inputs, normalize=normalize)
            color = scaled(
                tree, tiling.outputs[output], 1 if normalize else 0.5, 0 if normalize else 0.6
            )
            return node(tree, "VectorMath", {0: color}, operation="ABSOLUTE")

        return glow(build)

    scene.cycles.samples = 32
    if not has("ShaderNodeRadialTiling"):
        return
    shapes = [(5, 0), (3.5, 0.5), (4.7, 1), (None, 0)]
    coordinates = [showing(0, *each, normalize) for normalize in (False, True) for each in shapes]
    tiles([*coordinates, *(showing(i, 3.4, 0.6) for i in (1, 2, 3)), showing(0, 2, 0, True)])


def scene_integer_math(scene):
    def showing(operation):
        def build(tree):
            x, y, _ = axes(tree, 4.5)
            result = function(tree, "FunctionNodeIntegerMath", [x, y, 3], operation=operation)
            # Neighbouring numbers get colours that are far apart.
            steps = node(
                tree, "VectorMath", {0: result, 1: (0.37, 0.21, 0.59)}, operation="MULTIPLY"
            )
            return node(
                tree, "VectorMath", {0: scaled(tree, steps, 1, 0.005)}, operation="FRACTION"
            )

        return glow(build)

    if made := has("FunctionNodeIntegerMath"):
        tiles(
            [showing(item.identifier) for item in made.bl_rna.properties["operation"].enum_items], 6
        )


def scene_truth_values_and_switches(scene):
    def logic(operation):
        kind = "FunctionNodeBooleanMath"
        return glow(lambda tree: function(tree, kind, axes(tree, 2), operation=operation))

    def component(tree):
        return function(tree, "FunctionNodeGetVectorComponent", [(0.2, 0.5, 1), axes(tree, 4)[0]])

    def by_index(tree):
        return function(tree, "GeometryNodeIndexSwitch", [axes(tree, 3)[0], RED, BLUE])

    def of_shaders(tree):
        shaders = [node(tree, "Emission", {0: RED}), node(tree, "BsdfDiffuse")]
        return function(
            tree, "GeometryNodeSwitch", [axes(tree, 1)[1], *shaders], input_type="SHADER"
        )

    scene.cycles.samples = 32
    if (made := has("FunctionNodeBooleanMath")) and has("FunctionNodeGetVectorComponent"):
        gates = [logic(item.identifier) for item in made.bl_rna.properties["operation"].enum_items]
        tiles([*gates, glow(component), glow(by_index), material(of_shaders)])


def scene_raycast_attributes(scene):
    def showing(name, kind, output="Attribute_0"):
        def build(tree):
            down = node(tree, "CombineXYZ", {2: -1})
            cast = node(tree, "Raycast", {"Direction": down, "Length": 9})
            cast.sample_attribute_items.new(kind, "sample")
            cast.inputs["Value_0"].default_value = name
            return cast.outputs[output]

        return glow(build)

    made = has("ShaderNodeRaycast")
    if not hasattr(made, "sample_attribute_items"):
        return
    # The meshes that are hit come first, and their own shaders read none of this.
    grid = shape("grid", (0, 0.5, -1), paint((0.5, 0.5, 0.5)), size=5)
    shape("monkey", (-1.5, 1, -0.5), size=0.8)
    random = np.random.default_rng(1)
    for name, kind, domain, key, width in (
        ("tint", "FLOAT_COLOR", "POINT", "color", 4),
        ("wear", "FLOAT", "FACE", "value", 1),
        ("flow", "FLOAT_VECTOR", "CORNER", "vector", 3),
    ):
        values = grid.data.attributes.new(name, kind, domain).data
        values.foreach_set(key, random.random(len(values) * width))
    samples = [("tint", "RGBA"), ("tint", "FLOAT"), ("tint", "RGBA", "Attribute_0_Alpha")]
    samples += [("wear", "RGBA"), ("flow", "VECTOR"), ("UVMap", "VECTOR"), ("flow", "FLOAT")]
    tiles([showing(*each) for each in [*samples, ("absent", "RGBA", "Attribute_0_Alpha")]])
