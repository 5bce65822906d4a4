"""What becomes of shader nodes, and of those of their parts that Tandem's nodes do not declare.

Sockets go by their identifiers, with `_` for a space.
"""

from .verdicts import Verdicts

# Cycles has no use for these either, or Blender resolves them before an engine sees the tree.
STRUCTURAL_NODES = """
    NodeFrame NodeComment NodeReroute NodeGroupInput NodeGroupOutput ShaderNodeGroup
    NodeImplicitConversion NodeEnableOutput NodeClosureInput NodeClosureOutput NodeEvaluateClosure
    NodeCombineBundle NodeSeparateBundle NodeJoinBundle GeometryNodeRepeatInput
    GeometryNodeRepeatOutput GeometryNodeMenuSwitch GeometryNodeWarning GeometryNodeInputSceneTime
    FunctionNodeInputBool FunctionNodeInputInt FunctionNodeInputMenu FunctionNodeInputVector
    FunctionNodeInputString FunctionNodeInputSpecialCharacters FunctionNodeFindInString
    FunctionNodeFormatString FunctionNodeMatchString FunctionNodeReplaceString
    FunctionNodeReverseString FunctionNodeSetStringCase FunctionNodeSliceString
    FunctionNodeStringLength FunctionNodeStringToValue FunctionNodeTrimString
    FunctionNodeValueToString ShaderNodeOutputLineStyle GeometryNodeSwitch GeometryNodeIndexSwitch
""".split()

# OSL, and what Cycles 5 does not render either. Each is named where its result is used and is not a
# constant. So is any node that is unknown.
IGNORED_NODES = """
    ShaderNodeScript ShaderNodeTexPointDensity ShaderNodeUVAlongStroke ShaderNodeSqueeze
    ShaderNodeShaderToRGB ShaderNodeEeveeSpecular ShaderNodeShadowRaycast ShaderNodeLightInfo
    ShaderNodeLightAccumulation ShaderNodeLightEvaluation ShaderNodeLightIterInternalInput
    ShaderNodeLightIterInternalOutput
""".split()

ANY_NODE = Verdicts(translated="texture_mapping", no_effect="color_mapping Weight")
OUTPUT = Verdicts(translated="is_active_output target=ALL|EEVEE|CYCLES", no_effect="Thickness")
CURVE = Verdicts(translated="mapping")
IMAGE = Verdicts(translated="image image_user")
UV_SET = Verdicts(translated="uv_map")

# By the name after "ShaderNode".
NODE_PARTS = {
    "Attribute": Verdicts(
        translated="attribute_name attribute_type=GEOMETRY|OBJECT|INSTANCER|VIEW_LAYER",
        of_named="LightIndex",
    ),
    "FloatCurve": CURVE,
    "MapRange": Verdicts(translated="data_type=FLOAT|FLOAT_VECTOR"),
    "Mix": Verdicts(
        translated="""
            data_type=FLOAT|VECTOR|RGBA factor_mode=UNIFORM|NON_UNIFORM blend_type clamp_result
        """
    ),
    "MixRGB": Verdicts(no_effect="use_alpha"),
    "NormalMap": UV_SET,
    "OutputAOV": Verdicts(translated="aov_name"),
    "OutputLight": OUTPUT,
    "OutputMaterial": OUTPUT,
    "OutputWorld": OUTPUT,
    "RGBCurve": CURVE,
    "Raycast": Verdicts(
        translated="sample_attribute_items", no_effect="__extend__ active_index active_item"
    ),
    "Tangent": UV_SET,
    "TexCoord": Verdicts(translated="object"),
    "TexEnvironment": IMAGE,
    "TexIES": Verdicts(translated="filepath mode=INTERNAL|EXTERNAL"),
    "TexImage": IMAGE,
    "TexSky": Verdicts(translated="dust_density"),
    "UVMap": UV_SET,
    "ValToRGB": Verdicts(translated="color_ramp"),
    "VectorCurve": CURVE,
    "VectorTransform": Verdicts(of_named="LightIndex"),
    "VolumePrincipled": Verdicts(
        translated="Color_Attribute Density_Attribute Temperature_Attribute"
    ),
}

# Values of choices that only EEVEE has, or that no shader offers. Each is named when it is used.
NAMED_CHOICES = {
    "Attribute": {"attribute_type": ["LIGHT"]},
    "Mix": {"data_type": ["ROTATION"]},
    "VectorTransform": {"convert_from": ["LIGHT"], "convert_to": ["LIGHT"]},
}
