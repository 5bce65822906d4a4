"""Materials, the structure of node trees, and images."""

import bpy
from studio import (
    FOLDER,
    aim,
    assign,
    ball,
    feed,
    glow,
    lamp,
    lit_floor,
    material,
    node,
    paint,
    pattern,
    saved,
    shape,
    tiles,
)


def uv(tree):
    return node(tree, "TexCoord").outputs["UV"]


def scene_principled(scene):
    lit_floor()
    ball(-2.3, paint((0.9, 0.6, 0.2), Metallic=1, Roughness=0.35, Anisotropic=0.7))
    ball(-0.8, paint((1, 1, 1), Transmission_Weight=1, Roughness=0.1))
    ball(0.8, paint((0.6, 0.05, 0.05), Coat_Weight=1, Sheen_Weight=0.5))
    ball(2.3, paint((0.3, 0.7, 0.4), Subsurface_Weight=1, Subsurface_Scale=0.2))
    ball(0, paint((0.1, 0.2, 0.9), Alpha=0.4), y=-2)
    ball(-1.6, y=-2)


def scene_closures(scene):
    def mixed(tree):
        first, second = (
            node(tree, "BsdfDiffuse", {0: (0.8, 0.2, 0, 1)}),
            node(tree, "BsdfAnisotropic"),
        )
        return node(tree, "MixShader", {0: node(tree, "LayerWeight"), 1: first, 2: second})

    lit_floor()
    ball(-2.3, material(mixed))
    for x, kind in ((-0.8, "BsdfGlass"), (0.8, "BsdfToon"), (2.3, "BsdfTranslucent")):
        ball(x, material(lambda tree, kind=kind: node(tree, kind, {0: (0.4, 0.8, 0.9, 1)})))
    ball(0, material(lambda tree: node(tree, "RGB")), y=-2)


def scene_rough_diffuse(scene):
    lit_floor()
    for x, color in ((-1.6, (0.9, 0.5, 0.1, 1)), (0, (0.3, 0.3, 0.3, 1)), (1.6, (1, 1, 1, 1))):
        ball(x, material(lambda tree, c=color: node(tree, "BsdfDiffuse", {0: c, "Roughness": 1})))


def scene_bumps_near_the_terminator(scene):
    def tilted(tree):
        return node(
            tree, "BsdfDiffuse", {"Normal": node(tree, "NormalMap", {1: (0.8, 0.3, 0.8, 1)})}
        )

    def bumpy(tree):
        bump = node(
            tree,
            "Bump",
            {"Height": node(tree, "TexNoise", {"Scale": 3, "Detail": 0}), "Distance": 0.3},
        )
        return node(tree, "BsdfDiffuse", {"Normal": bump})

    scene.world, scene.camera.data.lens = None, 90
    lamp("SUN", (5, -3, 3), energy=3)
    ball(-0.8, material(tilted), y=-0.5)
    ball(0.8, material(bumpy), y=0.5)


def scene_rough_glass_lit_from_the_side(scene):
    scene.world, scene.cycles.samples = None, 256
    frosted = material(lambda tree: node(tree, "BsdfGlass", {"Roughness": 0.9}))
    shape("plane", (0, 0, 0), frosted, size=6)
    lamp("POINT", (0, -2, -0.7), energy=200)


def scene_volumes(scene):
    lit_floor()
    smoke = {"Color": (0.9, 0.5, 0.3, 1), "Density": 1.5}
    shape("cube", (-1.3, 0, 1.01), material(lambda t: node(t, "VolumePrincipled", smoke), "Volume"))
    ink = {"Color": (0.2, 0.5, 0.9, 1)}
    shape("cube", (1.3, 0, 1.01), material(lambda t: node(t, "VolumeAbsorption", ink), "Volume"))


def scene_missing_image_that_would_be_clipped(scene):
    lost = assign(bpy.data.images.new("lost", 1, 1), source="FILE", filepath="//no/such.png")
    tiles([glow(lambda tree: node(tree, "TexImage", image=lost, extension="CLIP"))], columns=1)


def scene_textures(scene):
    def shifted(tree):
        made = node(tree, "TexChecker")
        assign(made.texture_mapping, rotation=(0, 0, 0.5), scale=(0.5, 1, 1))
        return made

    plain = [
        ("TexNoise", {"noise_dimensions": "4D"}),
        ("TexWave", {"wave_type": "RINGS", "wave_profile": "SAW"}),
        ("TexMagic", {"turbulence_depth": 3}),
        ("TexBrick", {"offset": 0.3}),
        ("TexGradient", {"gradient_type": "QUADRATIC_SPHERE"}),
        ("Blackbody", {}),
    ]
    # Blender 4 has other cells, as the add-on then says.
    if bpy.app.version >= (5, 0):
        plain.append(("TexVoronoi", {"feature": "SMOOTH_F1", "distance": "MANHATTAN"}))
    materials = [glow(lambda t, k=kind, s=settings: node(t, k, **s)) for kind, settings in plain]
    tiles([*materials, glow(shifted)])


def scene_ramps_and_curves(scene):
    def ramp(tree, interpolation):
        made = node(tree, "ValToRGB", {0: uv(tree)})
        made.color_ramp.interpolation = interpolation
        made.color_ramp.elements.new(0.3).color = 0.9, 0.1, 0.2, 1
        return made

    def curve(tree, kind):
        made = node(tree, kind, {1: uv(tree)})
        for index, channel in enumerate(made.mapping.curves):
            channel.points.new(0.3, 0.75 - 0.2 * index)
        made.mapping.update()
        return made

    def mix(tree):
        inputs = {0: 0.7, 6: uv(tree), 7: (0.9, 0.3, 0.6, 1)}
        return node(tree, "Mix", inputs, data_type="RGBA", blend_type="OVERLAY")

    def steps(tree):
        return node(tree, "MapRange", {0: uv(tree), 4: 0.6}, interpolation_type="STEPPED")

    def fraction(tree):
        return node(tree, "Math", {0: node(tree, "Math", {0: uv(tree)})}, operation="FRACT")

    ramps = [glow(lambda t, i=kind: ramp(t, i)) for kind in ("CONSTANT", "B_SPLINE")]
    curves = [glow(lambda t, k=k: curve(t, k)) for k in ("RGBCurve", "VectorCurve", "FloatCurve")]
    tiles([*ramps, *curves, glow(mix), glow(steps), glow(fraction)])


def group_of(socket_type, build):
    tree = bpy.data.node_groups.new("group", "ShaderNodeTree")
    tree.interface.new_socket("In", in_out="INPUT", socket_type=f"NodeSocket{socket_type}")
    tree.interface.new_socket("Out", in_out="OUTPUT", socket_type="NodeSocketColor")
    inside = build(tree, tree.nodes.new("NodeGroupInput").outputs[0])
    feed(tree, tree.nodes.new("NodeGroupOutput").inputs[0], inside)
    return tree


def scene_groups(scene):
    def use(tree, group, value):
        return node(tree, "Group", {0: value}, node_tree=group)

    def rerouted(tree):
        bend = tree.nodes.new("NodeReroute")
        feed(tree, bend.inputs[0], uv(tree))
        return bend

    def muted_link(tree):
        made = node(tree, "Invert", {1: (0.9, 0.1, 0.5, 1)})
        tree.links.new(uv(tree), made.inputs[1]).is_muted = True
        return made

    invert = group_of("Color", lambda tree, given: node(tree, "Invert", {1: given}))
    grey = group_of("Float", lambda tree, given: given)
    nested = group_of("Color", lambda tree, given: use(tree, invert, use(tree, grey, given)))
    builders = [
        lambda tree: use(tree, invert, (0.8, 0.3, 0.1, 1)),
        lambda tree: use(tree, invert, use(tree, invert, uv(tree))),
        lambda tree: use(tree, grey, uv(tree)),
        lambda tree: use(tree, nested, uv(tree)),
        lambda tree: assign(use(tree, invert, uv(tree)), mute=True),
        lambda tree: node(tree, "Invert", {1: uv(tree)}, mute=True),
        rerouted,
        muted_link,
    ]
    tiles([glow(build) for build in builders])


def tiled_image():
    saved(pattern("first"), "tile.1001.png")
    saved(pattern("second", size=4), "tile.1002.png")
    image = assign(bpy.data.images.load(str(FOLDER / "tile.1001.png")), source="TILED")
    image.filepath = str(FOLDER / "tile.<UDIM>.png")
    image.reload()
    return image


def scene_images(scene):
    def showing(image, **settings):
        def build(tree):
            wider = node(tree, "Mapping", {0: uv(tree), "Scale": (2, 1, 1)})
            made = node(tree, "TexImage", {0: wider}, image=image, **settings)
            if image.source == "SEQUENCE":
                assign(made.image_user, frame_duration=3, frame_offset=1)
            return made

        return glow(build)

    packed = saved(pattern("packed"), "packed.png")
    packed.pack()
    (FOLDER / "packed.png").unlink()
    data = saved(pattern("data"), "data.png")
    data.colorspace_settings.name = "Non-Color"
    wide = saved(pattern("wide", is_float=True), "wide.exr", "OPEN_EXR")
    wide.colorspace_settings.name = "ACEScg"
    saved(pattern("frame", size=2), "frame02.png")
    images = [
        saved(pattern("file", alpha=True), "file.png"),
        packed,
        data,
        wide,
        saved(pattern("linear", is_float=True), "linear.exr", "OPEN_EXR"),
        saved(pattern("rare", size=64), "rare.jp2", "JPEG2000"),
        assign(bpy.data.images.new("grid", 64, 64), generated_type="COLOR_GRID"),
        assign(saved(pattern("frame"), "frame01.png"), source="SEQUENCE"),
        tiled_image(),
    ]
    others = [
        showing(pattern("painted", alpha=True), extension="MIRROR"),
        showing(pattern("float", is_float=True, alpha=True), extension="EXTEND"),
        showing(pattern("coarse", size=4), extension="CLIP", interpolation="Closest"),
    ]
    tiles([*map(showing, images), *others])


def scene_light_off_a_bumpy_wall(scene):
    """Since 5.2 a bump is flatter to a ray that has had a rough bounce."""

    def plaster(tree):
        place = node(tree, "TexCoord").outputs["Object"]
        height = node(tree, "TexNoise", {"Vector": place, "Scale": 30, "Detail": 0})
        bump = node(tree, "Bump", {"Height": height, "Distance": 0.1})
        return node(tree, "BsdfDiffuse", {"Normal": bump})

    scene.camera.data.lens = 300
    aim(scene.camera, (0, 0, 0))
    lamp("POINT", (2, -1, 4), energy=500)
    shape("plane", (-3, 0, 0), paint((0.8, 0.8, 0.8)), size=6)
    shape("plane", (3, 0, 0), paint((0.8, 0.8, 0.8), Metallic=1, Roughness=0.4), size=6)
    shape("plane", (0, 1.2, 1), material(plaster), size=6, rotation=(1.57, 0, 0))


def scene_bump_and_normal_map(scene):
    def bumped(tree):
        inputs = {"Height": node(tree, "TexNoise", {"Detail": 0}), "Distance": 0.3}
        return node(tree, "BsdfDiffuse", {"Normal": node(tree, "Bump", inputs)})

    def mapped(tree):
        normal = node(tree, "NormalMap", {"Color": (0.8, 0.3, 0.9, 1)}, uv_map="UVMap")
        return node(tree, "BsdfDiffuse", {"Normal": normal})

    lit_floor()
    displaced = material(lambda tree: node(tree, "BsdfDiffuse"))
    tree = displaced.node_tree
    height = node(tree, "Displacement", {0: node(tree, "TexNoise", {"Detail": 0}), "Scale": 0.3})
    feed(tree, tree.get_output_node("ALL").inputs["Displacement"], height)
    for x, surface in ((-2, material(bumped)), (0, material(mapped)), (2, displaced)):
        ball(x, surface).scale = 1.3, 1.3, 1.3
