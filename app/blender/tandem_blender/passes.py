"""Which of Tandem's passes a view layer asks for, under Blender's names."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import bpy

from .hashes import matte_id, murmur3
from .status import Unsupported

SCATTERING = ("scatter_volume", "principled_volume", "volume_coefficients")
MATTE_KINDS = ("object", "material", "asset")


class Pass(NamedTuple):
    title: str
    layer: str  # In Tandem's picture.
    channels: str = "RGB"
    request: str = ""  # In Tandem's options, if it must be asked for.

    @property
    def socket_type(self) -> str:
        if len(self.channels) == 1:
            return "VALUE"
        return "COLOR" if self.channels[0] in "Rr" else "VECTOR"


COMBINED = Pass("Combined", "combined", "RGBA")
NOISY = Pass("Noisy Image", "noisy_image", "RGBA")
NOISY_CATCHER = Pass("Noisy Shadow Catcher", "noisy_shadow_catcher")


def plain(title: str, name: str, channels: str = "RGB", before_5: str = "") -> Pass:
    return Pass(before_5 if before_5 and bpy.app.version < (5, 0) else title, name, channels, name)


def light_passes() -> Iterator[tuple[str, Pass]]:
    lobes = {"diffuse": "Diff", "glossy": "Gloss", "transmission": "Trans", "volume": "Volume"}
    for lobe, short in lobes.items():
        for part in ("direct", "indirect", "color")[: 2 if lobe == "volume" else 3]:
            name = f"{lobe}_{part}"
            old_title = short + part[:3].title()
            yield f"use_pass_{name}", plain(f"{lobe} {part}".title(), name, before_5=old_title)


# By the property of the view layer, or of its Cycles settings, that turns each on.
SWITCHED = [
    ("use_pass_z", plain("Depth", "depth", "Z")),
    ("use_pass_mist", plain("Mist", "mist", "Z")),
    ("use_pass_position", plain("Position", "position", "XYZ")),
    ("use_pass_normal", plain("Normal", "normal", "XYZ")),
    ("use_pass_vector", plain("Vector", "vector", "XYZW")),
    ("use_pass_uv", plain("UV", "uv", "UVA")),
    ("use_pass_object_index", plain("Object Index", "object_index", "X", "IndexOB")),
    ("use_pass_material_index", plain("Material Index", "material_index", "X", "IndexMA")),
    *light_passes(),
    ("use_pass_volume_scatter", plain("Volume Scatter", "volume_scatter")),
    ("use_pass_volume_transmit", plain("Volume Transmit", "volume_transmit")),
    ("use_pass_volume_majorant", plain("Volume Majorant", "volume_majorant", "Z")),
    ("use_pass_emit", plain("Emission", "emission", before_5="Emit")),
    ("use_pass_environment", plain("Environment", "environment", before_5="Env")),
    ("use_pass_ambient_occlusion", plain("Ambient Occlusion", "ambient_occlusion", before_5="AO")),
    ("use_pass_shadow_catcher", plain("Shadow Catcher", "shadow_catcher")),
    ("pass_debug_sample_count", plain("Debug Sample Count", "sample_count", "X")),
    ("pass_render_time", plain("Render Time", "render_time", "X")),
]
DENOISING_MOTION = [
    plain("Denoising Backward Motion", "denoising_backward_motion", "XYZ"),
    plain("Denoising Specular Motion", "denoising_specular_motion", "XYZ"),
]


def is_on(layer: Any, switch: str) -> bool:
    return getattr(layer, switch, False) or getattr(layer.cycles, switch, False)


def denoises(scene: Any, layer: Any) -> bool:
    return scene.cycles.use_denoising and layer.cycles.use_denoising


def blurs(scene: Any, layer: Any) -> bool:
    return scene.render.use_motion_blur and getattr(layer, "use_motion_blur", True)


def stores_denoising_motion(scene: Any, layer: Any) -> bool:
    stores = layer.cycles.denoising_store_passes and is_on(layer, "denoising_store_motion_passes")
    return stores and not blurs(scene, layer)


def needs_other_frames(scene: Any, layer: Any) -> bool:
    """As in Cycles, the vector pass is empty under motion blur."""
    has_vectors = layer.use_pass_vector and not blurs(scene, layer)
    return has_vectors or stores_denoising_motion(scene, layer)


def denoising_passes(scene: Any, layer: Any) -> Iterator[Pass]:
    yield plain("Denoising Albedo", "albedo")
    yield plain("Denoising Normal", "denoising_normal", "XYZ")
    yield plain("Denoising Depth", "denoising_depth", "Z")
    if bpy.app.version >= (5, 2):
        yield plain("Denoising Specular Albedo", "denoising_specular_albedo")
        yield plain("Denoising Roughness", "denoising_roughness", "X")
    if stores_denoising_motion(scene, layer):
        yield from DENOISING_MOTION


def film_fields(scene: Any, layer: Any) -> dict[str, Any]:
    own = layer.cycles
    return {
        "cryptomatte_levels": layer.pass_cryptomatte_depth,
        "guides_follow_reflections": getattr(own, "denoising_pass_follow_reflections", True),
        "guides_weigh_roughness": getattr(
            own, "denoising_pass_use_albedo_roughness_weighting", True
        ),
        "even_first_scattering": not getattr(scene.cycles, "volume_biased", True),
    }


def matte_kinds(layer: Any) -> list[str]:
    return [kind for kind in MATTE_KINDS if is_on(layer, f"use_pass_cryptomatte_{kind}")]


def passes_of(scene: Any, layer: Any) -> list[Pass]:
    passes = [COMBINED, *(entry for switch, entry in SWITCHED if is_on(layer, switch))]
    if layer.cycles.denoising_store_passes:
        passes += denoising_passes(scene, layer)
    for kind in matte_kinds(layer):
        for pair in range((layer.pass_cryptomatte_depth + 1) // 2):
            name = f"crypto_{kind}"
            passes.append(Pass(f"Crypto{kind.title()}{pair:02}", f"{name}{pair:02}", "rgba", name))
    if denoises(scene, layer):
        passes += [NOISY, NOISY_CATCHER] if layer.cycles.use_pass_shadow_catcher else [NOISY]
    for aov in layer.aovs:
        if aov.is_valid:
            passes.append(
                plain(aov.name, f"aov:{aov.name}", "X" if aov.type == "VALUE" else "RGBA")
            )
    passes += [
        plain(f"Combined_{group.name}", f"light_group:{group.name}") for group in layer.lightgroups
    ]
    return passes


def to_sample(wanted: list[Pass], record: dict[str, Any]) -> list[Pass]:
    """All but an AOV that no shader writes, or an empty light group, which stay black."""
    written = {
        f"aov:{node['inputs'].get('name')}"
        for shader in record["shaders"]
        for node in shader["nodes"]
        if node["type"] == "aov_output"
    }
    if any(entry.layer.startswith("light_group:") for entry in wanted):
        members = [placed["links"] for placed in record["objects"] + record["lights"]]
        written |= {f"light_group:{each['light_group']}" for each in (*members, record["world"])}
    return [entry for entry in wanted if entry.layer in written or ":" not in entry.layer]


def list_missing(layer: Any, unsupported: Unsupported) -> None:
    if layer.cycles.denoising_store_passes and bpy.app.version < (5, 2):
        unsupported.add("The denoising passes are those of Blender 5.3")
    if layer.use_pass_vector and bpy.app.version < (5, 0):
        unsupported.add("The vectors of zooms, panoramas and points are those of Blender 5.3")
    if is_on(layer, "use_pass_volume_scatter") or is_on(layer, "use_pass_volume_transmit"):
        unsupported.add("Volume Scatter and Transmit are sharp, where Cycles blurs them")


def may_be_faint(node: dict[str, Any]) -> bool:
    return (
        node["type"] == "transparent_bsdf"
        or "alpha" in node.get("links", ())
        or node.get("inputs", {}).get("alpha", 1) < 0.5
    )


def list_differences(wanted: list[Pass], record: dict[str, Any], unsupported: Unsupported) -> None:
    """Of the passes that a single path decides, where it may end before it reaches a surface."""
    has_indices = any(entry.layer in ("object_index", "material_index") for entry in wanted)
    if not has_indices and not any(entry.layer in ("depth", "position") for entry in wanted):
        return
    has_voxels = any(mesh.get("volume") for mesh in record["meshes"])
    is_plain_fog_alike = record["film"]["even_first_scattering"] and not has_voxels
    for shader in record["shaders"]:
        if has_indices and any(map(may_be_faint, shader["nodes"])):
            problem = "Index passes have other noise than in Cycles on faint surfaces"
            unsupported.add(problem, shader["name"])
        fog = [node for node in shader["nodes"] if node["type"] in SCATTERING]
        if any(node.get("links") or not is_plain_fog_alike for node in fog):
            problem = "Behind smoke, depth, position and indices have other holes than in Cycles"
            unsupported.add(problem, shader["name"])


def matte_metadata(layer: Any, names: dict[str, Iterable[str]]) -> Iterator[tuple[str, str]]:
    """The header fields by which a compositor finds the mattes and their names."""
    for kind in matte_kinds(layer):
        title = f"{layer.name}.Crypto{kind.title()}"
        prefix = f"cryptomatte/{murmur3(title):08x}"[:-1]
        manifest = {name: f"{matte_id(name):08x}" for name in names[kind]}
        yield f"{prefix}/name", title
        yield f"{prefix}/hash", "MurmurHash3_32"
        yield f"{prefix}/conversion", "uint32_to_float32"
        yield f"{prefix}/manifest", json.dumps(manifest, ensure_ascii=False, separators=(",", ":"))
