"""Names the uses of translated nodes for which Tandem's picture is not Cycles'."""

from collections.abc import Iterator
from typing import Any

import bpy

from ..export.common import Record

KINDS_OF_BOUNCE = {
    f"is_{kind}_ray" for kind in ("diffuse", "glossy", "singular", "reflection", "transmission")
}


def quirks_of(owner: Any, nodes: list[Record]) -> Iterator[str]:
    links = [(name, link) for node in nodes for name, link in node.get("links", {}).items()]
    outputs = {link["output"] for _, link in links}
    kinds = {node["type"] for node in nodes}
    if isinstance(owner, bpy.types.Material):
        shines = "emission" in outputs or any(name.startswith("emission_") for name, _ in links)
        # Light samples are of no kind, so all depends on how often bounces find it instead.
        if shines and outputs & KINDS_OF_BOUNCE:
            yield "Emission that depends on the kind of ray may light the scene about 10% off"
        if not is_in_rec709() and any(map(has_thin_film, nodes)):
            yield "Thin films have other colours than in Cycles in this working space"
        displaces = getattr(owner, "displacement_method", "BUMP") != "BUMP"
        if bpy.app.version < (5, 3) and displaces and "displacement" in dict(links):
            yield "True displacement treats bump, sharp edges and slots as in Blender 5.3"
        return
    if "tangent" in outputs:
        yield "Lamps and worlds have other tangents than in Cycles"
    if not isinstance(owner, bpy.types.Light):
        return
    if owner.type == "SUN" and "window" in outputs:
        yield "A sun has other window coordinates than in Cycles"
    if bpy.app.version < (5, 0):
        if owner.type == "SUN" and "light_falloff" in kinds:
            yield "A sun with Light Falloff shines, as in Blender 5"
        if kinds & {"object_info", "attribute"} or outputs & {"generated", "object", "camera"}:
            yield "A lamp's shader reads its object and coordinates, as in Blender 5"
        if has_colour_for_a_shader(owner):
            yield "A colour linked to a lamp's output has its full strength, as in Blender 5"


def is_in_rec709() -> bool:
    colors = getattr(bpy.data, "colorspace", None)
    return colors is None or colors.working_space_interop_id == "lin_rec709_scene"


def has_thin_film(node: Record) -> bool:
    name = "thin_film_thickness"
    return name in node.get("links", {}) or node.get("inputs", {}).get(name, 0) > 0


def has_colour_for_a_shader(lamp: Any) -> bool:
    links = lamp.node_tree.links if lamp.use_nodes and lamp.node_tree else []
    return any(link.to_socket.type == "SHADER" != link.from_socket.type for link in links)
