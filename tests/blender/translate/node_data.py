"""What some nodes hold besides sockets and plain properties: images, ramps, curves and the like."""

from collections.abc import Callable
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix

from .element import Element, Untranslatable, assign, assign_text, place

COLOR_SPACES = {
    "linear": "Linear Rec.709",
    "scene_linear": "Linear Rec.709",
    "srgb": "sRGB",
    "__builtin_srgb": "sRGB",
    "scene_linear_srgb": "sRGB",
    "data": "Non-Color",
    "non-color": "Non-Color",
    "__builtin_raw": "Non-Color",
}
ALPHA_MODES = {
    "unassociated": "STRAIGHT",
    "associated": "PREMUL",
    "channel_packed": "CHANNEL_PACKED",
    "ignore": "NONE",
}
MAX_RAMP_STOPS = 32


def load_image(element: Element, node: Any) -> None:
    path = element.path("filename")
    files = sorted(path.parent.glob(path.name.replace("<UDIM>", "1[0-9][0-9][0-9]")))
    if not files:
        raise Untranslatable(f"there is no image {path}")
    image = node.image = bpy.data.images.load(str(files[0]))
    if "<UDIM>" in path.name:
        image.source = "TILED"
        image.filepath = str(path)
        image.reload()
        listed = element.numbers("tiles")
        for number in [tile.number for tile in image.tiles]:
            if listed and number not in listed:
                image.tiles.remove(image.tiles.get(number))
    if space := element.text("colorspace"):
        image.colorspace_settings.name = COLOR_SPACES[space.lower()]
    if (alpha := element.text("alpha_type", "auto")) != "auto":
        image.alpha_mode = ALPHA_MODES[alpha]


def load_ies(element: Element, node: Any) -> None:
    node.mode = "INTERNAL"
    node.ies = bpy.data.texts.new("profile")
    node.ies.write(element.text("ies") or element.path("filename").read_text())


def fill_ramp(element: Element, node: Any) -> None:
    colors = np.reshape(element.numbers("ramp"), (-1, 3))
    alphas = element.numbers("ramp_alpha")
    if not 2 <= len(colors) <= MAX_RAMP_STOPS or len(alphas) != len(colors):
        raise Untranslatable(f"a ramp needs 2 to {MAX_RAMP_STOPS} colours, and as many alphas")
    ramp = node.color_ramp
    ramp.interpolation = "LINEAR" if element.flag("interpolate", True) else "CONSTANT"
    for position in np.linspace(0, 1, len(colors))[1:-1]:
        ramp.elements.new(position)
    for stop, color, alpha in zip(ramp.elements, colors, alphas, strict=True):
        assign(stop, "color", [*color, alpha])


def fill_curves(element: Element, node: Any) -> None:
    is_scalar = element.tag == "float_curve"
    values = element.numbers("curve" if is_scalar else "curves")
    channels = list(np.reshape(values, (-1, 1 if is_scalar else 3)).T)
    positions = np.linspace(
        element.number("min_x", 0), element.number("max_x", 1), len(channels[0])
    )
    mapping = node.mapping
    mapping.use_clip = False
    mapping.extend = "EXTRAPOLATED" if element.flag("extrapolate", True) else "HORIZONTAL"
    # A colour's fourth curve applies to all channels, and must change nothing.
    for curve, heights in zip(mapping.curves, [*channels, positions], strict=False):
        for _ in positions[2:]:
            curve.points.new(0, 0)
        for point, x, y in zip(curve.points, positions, heights, strict=True):
            point.location = x, y
            point.handle_type = "VECTOR"
    mapping.update()


def set_object_transform(element: Element, node: Any) -> None:
    rows = np.reshape(element.numbers("ob_tfm", "1 0 0 0 0 1 0 0 0 0 1 0"), (3, 4))
    if element.flag("use_transform", False):
        node.object = place(None, Matrix([*rows, (0, 0, 0, 1)]))


def set_output(name: str, default: str) -> Callable[[Element, Any], None]:
    return lambda element, node: assign_text(
        node.outputs[0], "default_value", element.text(name, default)
    )


NODE_DATA: dict[str, Callable[[Element, Any], None]] = {
    "color": set_output("value", "0 0 0"),
    "environment_texture": load_image,
    "float_curve": fill_curves,
    "ies_light": load_ies,
    "image_texture": load_image,
    "normal": set_output("direction", "0 0 0"),
    "rgb_curves": fill_curves,
    "rgb_ramp": fill_ramp,
    "texture_coordinate": set_object_transform,
    "value": set_output("value", "0"),
    "vector_curves": fill_curves,
}
