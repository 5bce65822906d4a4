"""What depends on the working colour space."""

import bpy
from studio import glow, material, node, pattern, saved, shape, tiles

from scenes.functions import axes, scaled
from scenes.older_skies import dome


def picture(image, space=None):
    if space:
        image.colorspace_settings.name = space
    return glow(lambda tree: node(tree, "TexImage", image=image, interpolation="Closest"))


def spectrum(kind, middle, reach):
    return glow(lambda tree: node(tree, kind, {0: scaled(tree, axes(tree, 1)[0], reach, middle)}))


def primaries(tree):
    x, y, _ = axes(tree, 1)
    hue = {0: scaled(tree, x, 0.5, 0.5), 1: 1, 2: scaled(tree, y, 0.3, 0.7)}
    return node(tree, "CombineColor", hue, mode="HSV")


def daylight(tree):
    sky = node(tree, "TexSky", sun_disc=False)
    way = node(tree, "VectorMath", {0: node(tree, "TexCoord").outputs["UV"], 1: (0, -1.2, 0.4)})
    tree.links.new(
        node(tree, "VectorMath", {0: way}, operation="NORMALIZE").outputs[0], sky.inputs[0]
    )
    return scaled(tree, sky, 0.1)


def fire(tree):
    inputs = {"Density": 0, "Blackbody Intensity": 1, "Temperature": 1700}
    return node(tree, "VolumePrincipled", inputs)


def show_colors_in(scene, space):
    if hasattr(bpy.data, "colorspace"):
        bpy.ops.wm.set_working_color_space(working_space=space, convert_colors=False)
    scene.cycles.samples = 32
    linear = "Linear Rec.709"
    squares = tiles(
        [
            spectrum("Blackbody", 2500, 1700),
            spectrum("Wavelength", 550, 150),
            glow(lambda tree: node(tree, "RGBToBW", {0: primaries(tree)})),
            glow(lambda tree: node(tree, "Math", {0: primaries(tree), 1: 0})),
            picture(saved(pattern("bytes"), "bytes.png")),
            picture(saved(pattern("data"), "data.png"), "Non-Color"),
            picture(saved(pattern("floats", True), "floats.exr", "OPEN_EXR"), linear),
            picture(pattern("painted", True)),
            dome("PREETHAM", 10, 0.5),
            glow(daylight),
            picture(pattern("painted bytes")),
            glow(lambda tree: (0, 0, 0, 1)),
        ]
    )
    shape("cube", (*squares[-1].location[:2], 1), material(fire, "Volume"), size=1.2)


def scene_working_space_acescg(scene):
    show_colors_in(scene, "ACEScg")


def scene_working_space_rec2020(scene):
    show_colors_in(scene, "Linear Rec.2020")
