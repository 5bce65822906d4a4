"""Each of Cycles' shader nodes as a node of Blender's.

Sockets and properties are matched by name, whatever the case and punctuation, so the table holds
only the names and the defaults that differ.
"""

from typing import NamedTuple


class Node(NamedTuple):
    kind: str  # After "ShaderNode".
    inputs: str = ""  # Cycles' name = Blender's, for sockets and properties.
    defaults: str = ""  # Cycles' name = Cycles' default.
    outputs: str = ""


def pairs(text: str) -> dict[str, str]:
    return dict(word.split("=") for word in text.split())


GREY = "color=.8,.8,.8"
BLACK = "color=0,0,0"
BLACKS = "color1=0,0,0 color2=0,0,0"
MIX = "use_clamp=clamp_factor"
VECTORS = "a=A_Vector b=B_Vector"
RANGE = "range_type=interpolation_type"

NODES = {
    "absorption_volume": Node("VolumeAbsorption", "", GREY),
    "add_closure": Node("AddShader", "closure1=Shader closure2=Shader_001", "", "closure=Shader"),
    "ambient_occlusion": Node("AmbientOcclusion"),
    "attribute": Node("Attribute", "attribute=attribute_name"),
    "background_shader": Node("Background"),
    "bevel": Node("Bevel", outputs="bevel=Normal"),
    "blackbody": Node("Blackbody", "", "temperature=1200"),
    "brick_texture": Node("TexBrick", "", f"{BLACKS} mortar_smooth=0"),
    "brightness_contrast": Node("BrightContrast", "", BLACK),
    "bump": Node("Bump", "", "distance=.1"),
    "camera_info": Node("CameraData"),
    "checker_texture": Node("TexChecker", "", f"{BLACKS} scale=1"),
    "clamp": Node("Clamp"),
    "color": Node("RGB"),
    "combine_color": Node("CombineColor", "color_type=mode r=Red g=Green b=Blue"),
    "combine_xyz": Node("CombineXYZ"),
    "diffuse_bsdf": Node("BsdfDiffuse"),
    "displacement": Node("Displacement", "", "scale=1"),
    "emission": Node("Emission", "", f"{GREY} strength=10"),
    "environment_texture": Node("TexEnvironment"),
    "float_curve": Node("FloatCurve", "fac=Factor", "fac=0 value=0"),
    "fresnel": Node("Fresnel"),
    "gabor_texture": Node("TexGabor", "type=gabor_type"),
    "gamma": Node("Gamma", "", BLACK),
    "geometry": Node("NewGeometry"),
    "glass_bsdf": Node("BsdfGlass", "", f"{GREY} distribution=ggx thin_film_ior=1.3"),
    "glossy_bsdf": Node("BsdfAnisotropic", "", "distribution=ggx"),
    "gradient_texture": Node("TexGradient"),
    "holdout": Node("Holdout"),
    "hsv": Node("HueSaturation", "", BLACK),
    "ies_light": Node("TexIES"),
    "image_texture": Node("TexImage"),
    "invert": Node("Invert"),
    "layer_weight": Node("LayerWeight"),
    "light_falloff": Node("LightFalloff"),
    "light_path": Node("LightPath"),
    "magic_texture": Node("TexMagic", "depth=turbulence_depth"),
    "map_range": Node("MapRange", RANGE, "clamp=false"),
    "mapping": Node("Mapping", "mapping_type=vector_type"),
    "math": Node(
        "Math", "math_type=operation value1=Value value2=Value_001 value3=Value_002", "value3=0"
    ),
    "metallic_bsdf": Node("BsdfMetallic", "color=BaseColor k=Extinction"),
    "mix": Node("MixRGB", "mix_type=blend_type", BLACKS),
    "mix_closure": Node("MixShader", "closure1=Shader closure2=Shader_001", "", "closure=Shader"),
    "mix_color": Node(
        "Mix",
        f"{MIX} use_clamp_result=clamp_result fac=Factor_Float a=A_Color b=B_Color",
        "data_type=rgba fac=.5 a=0,0,0 b=0,0,0",
        "result=Result_Color",
    ),
    "mix_float": Node(
        "Mix", f"{MIX} fac=Factor_Float a=A_Float b=B_Float", "fac=.5", "result=Result_Float"
    ),
    "mix_vector": Node(
        "Mix",
        f"{MIX} {VECTORS} fac=Factor_Float",
        "data_type=vector fac=.5",
        "result=Result_Vector",
    ),
    "mix_vector_non_uniform": Node(
        "Mix",
        f"{MIX} {VECTORS} fac=Factor_Vector",
        "data_type=vector factor_mode=non_uniform",
        "result=Result_Vector",
    ),
    "noise_texture": Node(
        "TexNoise", "dimensions=noise_dimensions type=noise_type use_normalize=normalize", "scale=1"
    ),
    "normal": Node("Normal", "", "normal=0,0,0"),
    "normal_map": Node("NormalMap", "attribute=uv_map", "base=original"),
    "object_info": Node("ObjectInfo", outputs="random=DependsOnTheObjectsName"),
    "principled_bsdf": Node(
        "BsdfPrincipled",
        "",
        "subsurface_method=random_walk subsurface_scale=.1 subsurface_radius=.1,.1,.1 "
        "thin_film_ior=1.3",
    ),
    "principled_volume": Node("VolumePrincipled", "", "density_attribute= temperature_attribute="),
    "refraction_bsdf": Node("BsdfRefraction", "", f"{GREY} distribution=ggx IOR=.3"),
    "rgb_curves": Node("RGBCurve", "value=Color", "fac=0 value=0,0,0", "value=Color"),
    "rgb_ramp": Node("ValToRGB", "", "fac=0"),
    "rgb_to_bw": Node("RGBToBW", "", BLACK),
    "scatter_volume": Node("VolumeScatter"),
    "separate_color": Node("SeparateColor", "color_type=mode", BLACK, "r=Red g=Green b=Blue"),
    "separate_xyz": Node("SeparateXYZ"),
    "sheen_bsdf": Node("BsdfSheen", "", "roughness=1"),
    "sky_texture": Node("TexSky"),
    "subsurface_scattering": Node(
        "SubsurfaceScattering",
        "method=falloff subsurface_ior=IOR subsurface_roughness=Roughness "
        "subsurface_anisotropy=Anisotropy",
        "method=random_walk scale=.01 radius=.1,.1,.1",
    ),
    "tangent": Node("Tangent", "attribute=uv_map", "axis=x"),
    "texture_coordinate": Node("TexCoord", "from_dupli=from_instancer"),
    "toon_bsdf": Node("BsdfToon"),
    "translucent_bsdf": Node("BsdfTranslucent"),
    "transparent_bsdf": Node("BsdfTransparent"),
    "uvmap": Node("UVMap", "attribute=uv_map from_dupli=from_instancer"),
    "value": Node("Value"),
    "vector_curves": Node("VectorCurve", "value=Vector", "fac=0", "value=Vector"),
    "vector_displacement": Node("VectorDisplacement", "", "scale=1 vector=0,0,0"),
    "vector_map_range": Node(
        "MapRange",
        f"{RANGE} use_clamp=clamp from_min=From_Min_FLOAT3 from_max=From_Max_FLOAT3 "
        "to_min=To_Min_FLOAT3 to_max=To_Max_FLOAT3 steps=Steps_FLOAT3",
        "data_type=float_vector use_clamp=false",
    ),
    "vector_math": Node(
        "VectorMath", "math_type=operation vector1=Vector vector2=Vector_001 vector3=Vector_002"
    ),
    "vector_rotate": Node("VectorRotate", "rotate_type=rotation_type"),
    "vector_transform": Node("VectorTransform", "transform_type=vector_type", "vector=0,0,0"),
    "vertex_color": Node("VertexColor"),
    "volume_coefficients": Node(
        "VolumeCoefficients",
        "scatter_coeffs=ScatterCoefficients absorption_coeffs=AbsorptionCoefficients "
        "emission_coeffs=EmissionCoefficients",
    ),
    "voronoi_texture": Node(
        "TexVoronoi",
        "dimensions=voronoi_dimensions metric=distance use_normalize=normalize",
        "smoothness=5",
    ),
    "wave_texture": Node(
        "TexWave", "profile=wave_profile phase=PhaseOffset", "scale=1 detail_scale=0"
    ),
    "wavelength": Node("Wavelength"),
    "white_noise_texture": Node("TexWhiteNoise", "dimensions=noise_dimensions"),
    "wireframe": Node("Wireframe"),
}
