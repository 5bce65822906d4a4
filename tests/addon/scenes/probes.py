"""The nodes that trace rays of their own, or send the path elsewhere."""

import bpy
from studio import assign, ball, glow, lit_floor, material, node, paint, shape


def bevelled(radius, samples=4, bumpy=False, **inputs):
    def build(tree):
        bevel = node(tree, "Bevel", {"Radius": radius}, samples=samples)
        if bumpy:
            bump = node(tree, "Bump", {"Height": node(tree, "TexNoise"), "Distance": 0.1})
            tree.links.new(bump.outputs[0], bevel.inputs["Normal"])
        return node(tree, "BsdfPrincipled", {"Normal": bevel, "Roughness": 0.3} | inputs)

    return material(build)


def scene_bevel(scene):
    scene.cycles.samples = 256
    lit_floor()
    shape("cube", (-2.4, 0, 0.8), bevelled(0.3), size=1.5).rotation_euler.z = 0.5
    shape("monkey", (0, 0, 1), bevelled(0.15, 16, Metallic=1))
    shape("cylinder", (2.4, 0, 0.8), bevelled(0.25, bumpy=True)).scale = -0.8, 0.6, 0.7


def scene_bevel_as_a_mask(scene):
    def build(tree):
        # With fewer samples, Cycles gives the four edges of a square different widths.
        bevel = node(tree, "Bevel", {0: 0.3}, samples=16)
        normals = {0: bevel, 1: node(tree, "NewGeometry").outputs["Normal"]}
        return node(tree, "VectorMath", normals, operation="DISTANCE").outputs["Value"]

    scene.cycles.samples = 256
    lit_floor()
    box = shape("cube", (-1.5, 0, 1.1), glow(build))
    assign(shape("plane", (1.8, 0, 1)), data=box.data, rotation_euler=(0.4, 0.3, 0.7))


def scene_raycast(scene):
    def showing(output, only_local=False, direction=None, **inputs):
        def build(tree):
            cast = node(tree, "Raycast", inputs, only_local=only_local)
            if direction:
                way = node(tree, "CombineXYZ", dict(enumerate(direction)))
                tree.links.new(way.outputs[0], cast.inputs["Direction"])
            color = node(tree, "VectorMath", {0: cast.outputs[output]}, operation="ABSOLUTE")
            return node(tree, "BsdfDiffuse", {"Color": color})

        return material(build)

    floor = lit_floor()
    if not hasattr(bpy.types, "ShaderNodeRaycast"):
        return
    floor.active_material = showing("Hit Distance", direction=(0.5, 0, 2), Length=0.8)
    shape("monkey", (-2.4, 0, 1), showing("Self Hit", direction=(0, 0, 1), Length=3))
    ball(0, showing("Hit Normal", direction=(-1, 0, 0), Length=5))
    shape("torus", (2.4, 0, 0.8), showing("Is Hit", only_local=True, Length=4))
    ball(1.2, showing("Hit Position", Length=3), y=-2).visible_raycast = False


def scene_ray_portals(scene):
    def moved(tree):
        place = {0: node(tree, "NewGeometry").outputs["Position"], 1: (2.5, 0.5, -0.5)}
        inputs = {"Color": (1, 0.8, 0.6, 1), "Position": node(tree, "VectorMath", place)}
        return node(tree, "BsdfRayPortal", inputs)

    def turned(tree):
        way = node(tree, "CombineXYZ", {0: -1, 1: 0.5, 2: -0.5})
        shaders = {1: node(tree, "BsdfRayPortal", {"Direction": way}), 2: node(tree, "BsdfDiffuse")}
        return node(tree, "MixShader", shaders)

    def by_depth(tree):
        return node(tree, "LightPath").outputs.get("Portal Depth") or (1, 1, 1, 1)

    scene.cycles.samples = 256
    layer = scene.view_layers[0]
    layer.use_pass_mist = layer.use_pass_normal = True
    lit_floor()
    ball(0, paint((0.8, 0.2, 0.1)), y=2)
    ball(1.2, glow(by_depth), y=2)
    for x, build in ((-1.8, moved), (2, turned)):
        shape("plane", (x, -1, 1.5), material(build)).rotation_euler.x = 1.5
