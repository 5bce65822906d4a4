"""What some nodes hold besides sockets and plain settings: images, ramps, curves and names."""

from collections.abc import Callable
from typing import Any, NamedTuple

import bpy

from ..export.common import Record, rows_of
from .attributes import (
    AS_TANGENT,
    ISLANDS,
    NOT_FOUND,
    POINTINESS,
    Needs,
    find_property,
    is_tangent,
    property_name,
)
from .images import MISSING, Images

# As many as Cycles has, since the steps of a constant ramp fall on them.
TABLE_STEPS = 256
SHARES = [step / TABLE_STEPS for step in range(TABLE_STEPS + 1)]


class Surroundings(NamedTuple):
    needs: Needs
    images: Images
    depsgraph: Any
    owner: Any  # The material, lamp or world.


def ramp(node: Any, around: Surroundings) -> Record:
    colors = [node.color_ramp.evaluate(share) for share in SHARES]
    return {
        "ramp": tuple(part for color in colors for part in color[:3]),
        "ramp_alpha": tuple(color[3] for color in colors),
        "interpolate": node.color_ramp.interpolation != "CONSTANT",
    }


def curves(node: Any, around: Surroundings) -> Record:
    mapping = node.mapping
    mapping.initialize()
    channels = list(mapping.curves)
    low = min(curve.points[0].location.x for curve in channels)
    high = max(curve.points[-1].location.x for curve in channels)
    places = [low + share * (high - low) for share in SHARES]
    # A colour's fourth curve comes before each of the others.
    if len(channels) == 4:
        common = channels.pop()
        places = [mapping.evaluate(common, place) for place in places]
    table = tuple(mapping.evaluate(curve, place) for place in places for curve in channels)
    return {
        "curve" if len(channels) == 1 else "curves": table,
        "min_x": low,
        "max_x": high,
        "extrapolate": mapping.extend == "EXTRAPOLATED",
    }


def attribute(node: Any, around: Surroundings) -> Record:
    name = node.attribute_name
    if node.attribute_type != "GEOMETRY":
        around.needs.properties.add((node.attribute_type, name))
        return {"attribute": property_name(node.attribute_type, name)}
    return geometry_attribute(name, around.needs, isinstance(around.owner, bpy.types.Light))


def geometry_attribute(name: str, needs: Needs, is_on_lamp: bool = False) -> Record:
    if name in (ISLANDS, POINTINESS):
        needs.attributes.add(name)
    if name in ("", "generated", ISLANDS, POINTINESS) or (name == "uv" and is_on_lamp):
        return {"attribute": name}
    if is_tangent(name):
        return {"attribute": needs.attribute(name + AS_TANGENT) + ".tangent"}
    return {"attribute": needs.attribute(name)}


def geometry(node: Any, around: Surroundings) -> Record:
    for output, name in (("Random Per Island", ISLANDS), ("Pointiness", POINTINESS)):
        if node.outputs[output].is_linked:
            around.needs.attributes.add(name)
    return {}


def layer_attribute(node: Any, output: Any, depsgraph: Any) -> Any:
    """It is the same everywhere, so it needs no node."""
    scene = depsgraph.scene_eval
    owners = depsgraph.view_layer_eval, scene, scene.world
    *color, alpha = find_property(owners, node.attribute_name) or NOT_FOUND
    return {"Fac": sum(color) / 3, "Alpha": alpha}.get(output.identifier, color)


def scene_time(output: Any, depsgraph: Any) -> float:
    scene = depsgraph.scene_eval
    seconds_a_frame = scene.render.fps_base / scene.render.fps
    return scene.frame_current_final * (seconds_a_frame if output.identifier == "Seconds" else 1)


def normal_map(node: Any, around: Surroundings) -> Record:
    """Blender 4 has no choice of its base."""
    return uv_set(node, around) | ({"base": "displaced"} if bpy.app.version < (5, 0) else {})


def uv_set(node: Any, around: Surroundings) -> Record:
    around.needs.reads_instancer |= getattr(node, "from_instancer", False)
    if getattr(node, "space", "") == "TANGENT" or getattr(node, "direction_type", "") == "UV_MAP":
        around.needs.tangents.add(node.uv_map)
    return {"attribute": around.needs.attribute(node.uv_map)} if node.uv_map else {}


def coordinates(node: Any, around: Surroundings) -> Record:
    from_instancer = node.from_instancer and not isinstance(around.owner, bpy.types.World)
    around.needs.reads_instancer |= from_instancer
    if node.object is None:
        return {"from_dupli": from_instancer}
    place = node.object.evaluated_get(around.depsgraph).matrix_world
    return {"from_dupli": from_instancer, "use_transform": True, "ob_tfm": rows_of(place)}


def image(node: Any, around: Surroundings) -> Record:
    if node.image is None:
        return {}
    frame = around.depsgraph.scene_eval.frame_current
    inputs = around.images.inputs_for(node.image.original, node.image_user, frame)
    # Blender 5 shows a missing image's colour also where the node would clip it.
    is_missing = inputs["filename"].endswith(MISSING)
    if is_missing and hasattr(node, "extension") and bpy.app.version >= (5, 0):
        return inputs | {"extension": "periodic"}
    return inputs


def color_model(node: Any, around: Surroundings) -> Record:
    """Blender 4 still has a node for each model."""
    return {"color_type": "hsv"} if node.bl_idname.endswith("HSV") else {}


def sky(node: Any, around: Surroundings) -> Record:
    return {"aerosol_density": node.dust_density} if hasattr(node, "dust_density") else {}


def bump(node: Any, around: Surroundings) -> Record:
    """Before there was a setting, the filter was a pixel wide."""
    return {} if "Filter Width" in node.inputs else {"filter_width": 1.0}


def particle_info(node: Any, around: Surroundings) -> Record:
    around.needs.reads_particles = True
    return {}


def principled_hair(node: Any, around: Surroundings) -> Record:
    around.needs.reads_curve_normals |= node.model == "HUANG"
    return {}


def principled_volume(node: Any, around: Surroundings) -> Record:
    titles = "Density Attribute", "Color Attribute", "Temperature Attribute"
    names = {title.lower().replace(" ", "_"): node.inputs[title].default_value for title in titles}
    glow = node.inputs["Blackbody Intensity"]
    count = 3 if glow.is_linked or glow.default_value > 0 else 2
    around.needs.grids.update(list(names.values())[:count])
    return names


def volume_info(node: Any, around: Surroundings) -> Record:
    around.needs.grids.update(
        output.identifier.lower() for output in node.outputs if output.is_linked
    )
    return {}


def texture_mapping(mapping: Any) -> Record:
    axes = mapping.mapping_x, mapping.mapping_y, mapping.mapping_z
    place = mapping.translation[:], mapping.rotation[:], mapping.scale[:]
    if axes == ("X", "Y", "Z") and place == ((0, 0, 0), (0, 0, 0), (1, 1, 1)):
        return {}
    names = "type", "x_mapping", "y_mapping", "z_mapping", "translation", "rotation", "scale"
    values = *(choice.lower() for choice in (mapping.vector_type, *axes)), *place
    return {f"tex_mapping.{name}": value for name, value in zip(names, values, strict=True)}


READERS: dict[str, Callable[[Any, Surroundings], Record]] = {
    "aov_output": lambda node, _: {"name": getattr(node, "aov_name", node.name)},
    "attribute": attribute,
    "bump": bump,
    "color": lambda node, _: {"value": node.outputs[0].default_value[:3]},
    "combine_color": color_model,
    "environment_texture": image,
    "float_curve": curves,
    "geometry": geometry,
    "ies_light": lambda node, around: around.images.inputs_for_profile(node),
    "image_texture": image,
    "normal": lambda node, _: {"direction": node.outputs[0].default_value[:]},
    "normal_map": normal_map,
    "particle_info": particle_info,
    "principled_bsdf": lambda *_: {"anisotropic_transmission": bpy.app.version >= (5, 3)},
    "principled_hair_bsdf": principled_hair,
    "principled_volume": principled_volume,
    "rgb_curves": curves,
    "rgb_ramp": ramp,
    "separate_color": color_model,
    "sky_texture": sky,
    "tangent": uv_set,
    "texture_coordinate": coordinates,
    "uvmap": uv_set,
    "value": lambda node, _: {"value": node.outputs[0].default_value},
    "vector_curves": curves,
    "vertex_color": lambda node, around: {"layer_name": around.needs.attribute(node.layer_name)},
    "volume_info": volume_info,
}


def data_of(kind: str, node: Any, around: Surroundings) -> Record:
    inputs = READERS[kind](node, around) if kind in READERS else {}
    if hasattr(node, "texture_mapping"):
        inputs = inputs | texture_mapping(node.texture_mapping)
    return inputs
