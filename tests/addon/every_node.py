"""Materials that between them use every shader node of this Blender, in every mode."""

import bpy
from studio import assign, node, place, shape, tree_of


def settings_of(kind):
    yield {}
    for setting in kind.bl_rna.properties:
        if (
            setting.type == "ENUM"
            and setting.identifier not in bpy.types.ShaderNode.bl_rna.properties
        ):
            yield from ({setting.identifier: item.identifier} for item in setting.enum_items)


def show(made, mesh):
    tree = made.id_data
    source = node(tree, "NewGeometry")
    for socket in made.inputs:
        if socket.enabled and socket.type != "STRING":
            tree.links.new(source.outputs["Position"], socket)
    total = None
    for socket in made.outputs:
        if socket.enabled:
            total = node(tree, "AddShader", {0: socket} | ({1: total} if total else {}))
    if total:
        side = "Volume" if "Volume" in made.outputs else "Surface"
        tree.links.new(total.outputs[0], tree.get_output_node("ALL").inputs[side])
    return place(mesh.copy())


def every_node():
    """Of any kind that a shader's tree takes, each in a material of its own."""
    trial = tree_of(bpy.data.materials.new("trial"))
    for name in dir(bpy.types):
        kind = getattr(bpy.types, name)
        if not (isinstance(kind, type) and issubclass(kind, bpy.types.Node)):
            continue
        for settings in settings_of(kind):
            try:
                assign(trial.nodes.new(name), **settings)
            except (RuntimeError, TypeError, AttributeError):
                # An abstract class, or a node or a mode that only other trees have.
                continue
            yield assign(tree_of(bpy.data.materials.new(name)).nodes.new(name), **settings)


def show_every_node():
    mesh = shape("plane", (0, 0, -1)).data
    for made in every_node():
        if made.bl_idname.startswith("ShaderNode") and "Output" not in made.bl_idname:
            owner = next(m for m in bpy.data.materials if m.node_tree == made.id_data)
            show(made, mesh).data.materials.append(owner)
