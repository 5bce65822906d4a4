"""Which output node counts, and what its sockets take."""

import bpy
from studio import assign, ball, lamp, lit_floor, material, node, shape, tiles, tree_of

RED, GREEN, BLUE = (1, 0.1, 0.1, 1), (0.1, 1, 0.1, 1), (0.1, 0.1, 1, 1)
# The last of each is the active one.
TARGETS = [
    ("CYCLES",),
    ("EEVEE",),
    ("CYCLES", "ALL"),
    ("ALL", "CYCLES"),
    ("ALL", "EEVEE"),
    ("CYCLES", "EEVEE"),
    ("ALL", "ALL"),
    ("CYCLES", "CYCLES", "ALL"),
]


def with_outputs(owner, kind, targets):
    tree = tree_of(owner)
    tree.nodes.clear()
    for target, color in zip(targets, (RED, GREEN, BLUE), strict=False):
        shader = node(tree, "Background" if kind == "World" else "Emission", {"Color": color})
        node(tree, f"Output{kind}", {0: shader}, target=target).is_active_output = True
    return owner


def scene_outputs_of_materials(scene):
    tiles([with_outputs(bpy.data.materials.new("m"), "Material", each) for each in TARGETS])


def scene_outputs_in_groups_and_muted(scene):
    def nested(outer, inner):
        made = with_outputs(bpy.data.materials.new("m"), "Material", outer)
        group = bpy.data.node_groups.new("group", "ShaderNodeTree")
        node(group, "OutputMaterial", {0: node(group, "Emission", {0: BLUE})}, target=inner)
        node(made.node_tree, "Group", node_tree=group)
        return made

    muted = with_outputs(bpy.data.materials.new("m"), "Material", ["ALL"])
    muted.node_tree.get_output_node("ALL").mute = True
    outers = [], ["ALL"], ["CYCLES"], ["EEVEE"]
    tiles([muted, *(nested(outer, inner) for outer in outers for inner in ("ALL", "CYCLES"))], 3)


def scene_outputs_of_lamps_and_the_world(scene):
    with_outputs(scene.world, "World", ("EEVEE", "CYCLES", "ALL"))
    for square, targets in zip(tiles([None] * len(TARGETS)), TARGETS, strict=True):
        spot = lamp("SPOT", (*square.location.xy, 1), energy=60, spot_size=1.3)
        with_outputs(assign(spot, rotation_euler=(0, 0, 0)).data, "Light", targets)


def scene_shaders_in_the_wrong_socket(scene):
    lit_floor()
    glowing = {"Emission Strength": 2, "Emission Color": GREEN}
    ball(-2, material(lambda tree: node(tree, "BsdfPrincipled", glowing), "Volume"))
    ball(0, material(lambda tree: node(tree, "Background", {0: RED}), "Volume"))
    shape("cube", (2, 0, 1.01), material(lambda tree: node(tree, "Emission", {0: BLUE}), "Volume"))
