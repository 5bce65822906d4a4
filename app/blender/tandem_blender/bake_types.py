"""How each of Blender's bake types is made of Tandem's passes."""

from typing import Any, NamedTuple

import numpy as np

from .status import TandemError, Unsupported

NO_TRIANGLE = 0xFFFFFFFF
# The bits of Blender's pass filter.
EMIT, DIFFUSE, GLOSSY, TRANSMISSION, DIRECT, INDIRECT, COLOR = 2, 4, 8, 16, 64, 128, 256
LOBES = {"diffuse": DIFFUSE, "glossy": GLOSSY, "transmission": TRANSMISSION}
UNLIT = {"direct_light": False}


class Recipe(NamedTuple):
    # Fields of Tandem's bake.
    fields: dict[str, Any]
    # These layers are summed, and multiplied by the factor's. With none, it is the combined one.
    terms: tuple[str, ...] = ()
    factor: str = ""
    bounces: bool = False
    may_denoise: bool = False
    catches_shadows: bool = False
    is_opaque: bool = False
    # What a texel gets that shows nothing.
    empty: tuple[float, ...] = (0.0, 0.0, 0.0, 0.0)

    def passes(self) -> list[str]:
        return [*self.terms, *filter(None, [self.factor])]

    def compose(self, layers: dict[str, np.ndarray]) -> np.ndarray:
        pixels = np.array(layers["combined"])
        if self.terms:
            pixels[..., :3] = layers[self.terms[0]]
        for term in self.terms[1:]:
            pixels[..., :3] += layers[term]
        if self.factor:
            pixels[..., :3] *= layers[self.factor]
        if self.is_opaque:
            pixels[..., 3] = 1
        return pixels


BLACK = 0.0, 0.0, 0.0, 1.0
FIXED = {
    "POSITION": Recipe(UNLIT, ("position",), is_opaque=True),
    "NORMAL": Recipe(UNLIT, ("normal",), is_opaque=True),
    "UV": Recipe(UNLIT, ("uv",), is_opaque=True),
    "AO": Recipe(UNLIT, ("ambient_occlusion",), is_opaque=True),
    "EMIT": Recipe(UNLIT, is_opaque=True),
    "ROUGHNESS": Recipe({"shows_roughness": True}, is_opaque=True, empty=BLACK),
    "ENVIRONMENT": Recipe({"view": "world"}),
    "SHADOW": Recipe(
        {},
        ("shadow_catcher",),
        bounces=True,
        may_denoise=True,
        catches_shadows=True,
        is_opaque=True,
        empty=(1.0, 1.0, 1.0, 1.0),
    ),
}


def lobe_recipe(lobe: str, parts: int) -> Recipe:
    fields = {name: name == lobe for name in LOBES} | {"direct_light": bool(parts & DIRECT)}
    lights = {f"{lobe}_direct": DIRECT, f"{lobe}_indirect": INDIRECT}
    terms = tuple(name for name, bit in lights.items() if parts & bit)
    if not terms:
        return Recipe(fields, (f"{lobe}_color",))
    return Recipe(fields, terms, f"{lobe}_color" if parts & COLOR else "", bool(parts & INDIRECT))


def recipe_for(kind: str, parts: int) -> Recipe:
    if kind == "COMBINED":
        bits = LOBES | {"emission": EMIT, "direct_light": DIRECT}
        fields = {name: bool(parts & bit) for name, bit in bits.items()}
        return Recipe(fields, bounces=bool(parts & INDIRECT), may_denoise=True)
    if kind.lower() in LOBES:
        return lobe_recipe(kind.lower(), parts)
    if kind not in FIXED:
        raise TandemError(f"the bake type {kind} is not known")
    return FIXED[kind]


def glows(node: dict[str, Any]) -> bool:
    strength = node.get("inputs", {}).get("emission_strength", 0)
    return node["type"] == "emission" or strength != 0 or "emission_strength" in node["links"]


def list_differences(recipe: Recipe, record: dict[str, Any], unsupported: Unsupported) -> None:
    """Cycles' filters act on the bounces that find a glowing mesh, but not on its light samples."""
    fields = recipe.fields
    if (
        recipe.terms
        or "emission" not in fields
        or fields["emission"] == fields["direct_light"] == 1
    ):
        return
    for index in {slot["shader"] for mesh in record["meshes"] for slot in mesh["slots"]}:
        if any(map(glows, record["shaders"][index]["nodes"])):
            unsupported.add(
                "Without Emit or Direct, Cycles bakes another share of a glowing mesh's light",
                record["shaders"][index]["name"],
            )
