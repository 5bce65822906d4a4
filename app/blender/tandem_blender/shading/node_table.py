"""Each of Blender's shader nodes as one of Tandem's.

Tandem's declarations say which inputs there are. Sockets, properties and choices are matched to
them by name, whatever the case and punctuation, so only the names that differ are here.
"""

import functools
import re
from typing import Any, NamedTuple

import bpy


class Match(NamedTuple):
    type: str
    inputs: dict[str, str]  # Tandem's name, and Blender's for the socket or property.
    outputs: dict[str, str]  # Blender's name, and Tandem's.


@functools.cache
def plain(name: str) -> str:
    return re.sub("[^a-z0-9]", "", name.lower())


def match(kind: str, outputs: dict[str, str] | None = None, **inputs: str) -> Match:
    return Match(kind, inputs, outputs or {})


SAME_NAMES = {
    "AmbientOcclusion": "ambient_occlusion",
    "Attribute": "attribute",
    "Background": "background_shader",
    "Bevel": "bevel",
    "Blackbody": "blackbody",
    "BrightContrast": "brightness_contrast",
    "BsdfAnisotropic": "glossy_bsdf",
    "BsdfDiffuse": "diffuse_bsdf",
    "BsdfGlass": "glass_bsdf",
    "BsdfGlossy": "glossy_bsdf",
    "BsdfHair": "hair_bsdf",
    "BsdfPrincipled": "principled_bsdf",
    "BsdfRayPortal": "ray_portal_bsdf",
    "BsdfRefraction": "refraction_bsdf",
    "BsdfSheen": "sheen_bsdf",
    "BsdfToon": "toon_bsdf",
    "BsdfTranslucent": "translucent_bsdf",
    "BsdfTransparent": "transparent_bsdf",
    "Bump": "bump",
    "CameraData": "camera_info",
    "Clamp": "clamp",
    "CombineXYZ": "combine_xyz",
    "Displacement": "displacement",
    "Emission": "emission",
    "Fresnel": "fresnel",
    "Gamma": "gamma",
    "Holdout": "holdout",
    "HueSaturation": "hsv",
    "Invert": "invert",
    "LayerWeight": "layer_weight",
    "LightFalloff": "light_falloff",
    "LightPath": "light_path",
    "NewGeometry": "geometry",
    "Normal": "normal",
    "NormalMap": "normal_map",
    "ObjectInfo": "object_info",
    "OutputLight": "output",
    "OutputMaterial": "output",
    "OutputWorld": "output",
    "ParticleInfo": "particle_info",
    "PointInfo": "point_info",
    "RGB": "color",
    "RGBToBW": "rgb_to_bw",
    "SeparateXYZ": "separate_xyz",
    "Tangent": "tangent",
    "TexBrick": "brick_texture",
    "TexChecker": "checker_texture",
    "TexEnvironment": "environment_texture",
    "TexGradient": "gradient_texture",
    "TexIES": "ies_light",
    "TexImage": "image_texture",
    "TexSky": "sky_texture",
    "ValToRGB": "rgb_ramp",
    "Value": "value",
    "VectorDisplacement": "vector_displacement",
    "VertexColor": "vertex_color",
    "VolumeAbsorption": "absorption_volume",
    "VolumeInfo": "volume_info",
    "VolumePrincipled": "principled_volume",
    "VolumeScatter": "scatter_volume",
    "Wavelength": "wavelength",
    "Wireframe": "wireframe",
}
CLOSURES: dict[str, Any] = {"closure1": "Shader", "closure2": "Shader_001"}
MATH: dict[str, Any] = {
    "math_type": "operation",
    "value1": "Value",
    "value2": "Value_001",
    "value3": "Value_002",
}


def mix(kind: str, suffix: str, factor: str = "Float") -> Match:
    return match(
        kind,
        fac=f"Factor_{factor}",
        a=f"A_{suffix}",
        b=f"B_{suffix}",
        use_clamp="clamp_factor",
        use_clamp_result="clamp_result",
    )


# By the name after "ShaderNode", and then the kind of data where that chooses the node.
NODES = {theirs: match(ours) for theirs, ours in SAME_NAMES.items()} | {
    "AddShader": match("add_closure", **CLOSURES),
    "BsdfHairPrincipled": match("principled_hair_bsdf", R="R lobe", TT="TT lobe", TRT="TRT lobe"),
    "BsdfMetallic": match("metallic_bsdf", color="Base Color", k="Extinction"),
    "CombineColor": match("combine_color", color_type="mode", r="Red", g="Green", b="Blue"),
    "CombineHSV": match("combine_color", r="H", g="S", b="V"),
    "CombineRGB": match("combine_color"),
    "FloatCurve": match("float_curve", fac="Factor"),
    "FunctionNodeBooleanMath": match(
        "boolean_math", math_type="operation", boolean1="Boolean", boolean2="Boolean_001"
    ),
    "FunctionNodeGetVectorComponent": match("vector_component"),
    "FunctionNodeIntegerMath": match("integer_math", **MATH),
    "HairInfo": match("hair_info", {"Length": "size", "Random": "index"}),
    "MapRange FLOAT": match("map_range", range_type="interpolation_type"),
    "MapRange FLOAT_VECTOR": match(
        "vector_map_range",
        range_type="interpolation_type",
        use_clamp="clamp",
        from_min="From_Min_FLOAT3",
        from_max="From_Max_FLOAT3",
        to_min="To_Min_FLOAT3",
        to_max="To_Max_FLOAT3",
        steps="Steps_FLOAT3",
    ),
    "Mapping": match("mapping", mapping_type="vector_type"),
    "Math": match("math", **MATH),
    "Mix FLOAT": mix("mix_float", "Float"),
    "Mix RGBA": mix("mix_color", "Color"),
    "Mix VECTOR": mix("mix_vector", "Vector"),
    "Mix NON_UNIFORM": mix("mix_vector_non_uniform", "Vector", "Vector"),
    "MixRGB": match("mix", mix_type="blend_type"),
    "MixShader": match("mix_closure", **CLOSURES),
    "OutputAOV": match("aov_output"),
    "RGBCurve": match("rgb_curves", value="Color"),
    "RadialTiling": match(
        "radial_tiling",
        {"Segment Width": "max_unit_parameter", "Segment Rotation": "x_axis_A_angle_bisector"},
        use_normalize="normalize",
        r_gon_sides="Sides",
        r_gon_roundness="Roundness",
    ),
    "Raycast": match("raycast", {"Self Hit": "is_self_hit"}),
    "SeparateColor": match(
        "separate_color", {"Red": "r", "Green": "g", "Blue": "b"}, color_type="mode"
    ),
    "SeparateHSV": match("separate_color", {"H": "r", "S": "g", "V": "b"}),
    "SeparateRGB": match("separate_color", color="Image"),
    "SubsurfaceScattering": match(
        "subsurface_scattering",
        method="falloff",
        subsurface_ior="IOR",
        subsurface_roughness="Roughness",
        subsurface_anisotropy="Anisotropy",
    ),
    "TexCoord": match("texture_coordinate", from_dupli="from_instancer"),
    "TexGabor": match("gabor_texture", type="gabor_type"),
    "TexMagic": match("magic_texture", depth="turbulence_depth"),
    "TexNoise": match(
        "noise_texture", dimensions="noise_dimensions", type="noise_type", use_normalize="normalize"
    ),
    "TexVoronoi": match(
        "voronoi_texture",
        dimensions="voronoi_dimensions",
        metric="distance",
        use_normalize="normalize",
    ),
    "TexWave": match("wave_texture", profile="wave_profile", phase="Phase Offset"),
    "TexWhiteNoise": match("white_noise_texture", dimensions="noise_dimensions"),
    "UVMap": match("uvmap", from_dupli="from_instancer"),
    "VectorCurve": match("vector_curves", value="Vector"),
    "VectorMath": match(
        "vector_math",
        math_type="operation",
        vector1="Vector",
        vector2="Vector_001",
        vector3="Vector_002",
    ),
    "VectorRotate": match("vector_rotate", rotate_type="rotation_type"),
    "VectorTransform": match("vector_transform", transform_type="vector_type"),
    "VolumeCoefficients": match(
        "volume_coefficients",
        scatter_coeffs="Scatter Coefficients",
        absorption_coeffs="Absorption Coefficients",
        emission_coeffs="Emission Coefficients",
    ),
}
CHOICES = {
    "ABSORPTION": "Absorption coefficient",
    "AXIS_ANGLE": "axis",
    "COLOR": "Direct coloring",
    "MELANIN": "Melanin concentration",
    "CLIP": "black",
    "EXTEND": "clamp",
    "FRACT": "fraction",
    "NISHITA": "single_scattering",
    "REPEAT": "periodic",
    "SIN": "sine",
}
# Where Blender has a legacy walk, its plain one is the newer model.
WALKS = bpy.types.ShaderNodeSubsurfaceScattering.bl_rna.properties["falloff"].enum_items
if "RANDOM_WALK_LEGACY" in WALKS:
    CHOICES["RANDOM_WALK"] = "random_walk_van_de_hulst"


def match_of(node: Any) -> Match | None:
    name = node.bl_idname.removeprefix("ShaderNode")
    if name == "Mix" and node.data_type == "VECTOR" and node.factor_mode == "NON_UNIFORM":
        return NODES["Mix NON_UNIFORM"]
    return NODES.get(f"{name} {node.data_type}" if name in ("Mix", "MapRange") else name)


def choice_of(theirs: str, choices: list[str]) -> str | None:
    wanted = plain(CHOICES.get(theirs, theirs)), plain(theirs)
    return next((choice for name in wanted for choice in choices if plain(choice) == name), None)
