"""Lamps, portals, and the sampling of the world."""

import math
from typing import Any

import bpy

from .element import Element, assign, same_names

KINDS = {"point": "POINT", "spot": "SPOT", "area": "AREA", "distant": "SUN"}
SHAPES = {
    "POINT": {"size": ("shadow_soft_size", "0")},
    "SPOT": {
        "size": ("shadow_soft_size", "0"),
        "spot_angle": ("spot_size", str(math.pi / 4)),
        "spot_smooth": ("spot_blend", "0"),
    },
    "AREA": same_names(spread=str(math.pi)),
    "SUN": same_names(angle="0"),
}
COMMON = same_names(normalize="true") | {
    "cast_shadow": ("use_shadow", "true"),
    "strength": ("color", "1 1 1"),
}
SAMPLING = same_names(max_bounces="1024", is_portal="false") | {
    "use_mis": ("use_multiple_importance_sampling", "false")
}


def sample_world(element: Element) -> None:
    settings = bpy.context.scene.world.cycles
    if element.flag("use_mis", False):
        resolution = int(element.number("map_resolution", 0))
        settings.sampling_method = "MANUAL" if resolution else "AUTOMATIC"
        settings.sample_map_resolution = resolution
    element.apply(settings, same_names(max_bounces="1024"))
    element.finish("name", "strength")


def build_lamp(element: Element, kind: str) -> Any:
    lamp = bpy.data.lights.new("lamp", KINDS[kind])
    lamp.energy = 1
    element.apply(lamp, COMMON | SHAPES[lamp.type])
    element.apply(lamp.cycles, SAMPLING)
    if lamp.type == "AREA":
        size = element.number("size", 0)
        lamp.shape = "ELLIPSE" if element.flag("ellipse", False) else "RECTANGLE"
        assign(lamp, "size", size * element.number("sizeu", 1))
        assign(lamp, "size_y", size * element.number("sizev", 1))
    elif lamp.type != "SUN":
        lamp.use_soft_falloff = not element.flag("is_sphere", True)
    element.finish("name")
    return lamp
