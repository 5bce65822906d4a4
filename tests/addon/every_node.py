"""Materials that between them use every shader node of this Blender, in every mode."""

import bpy
from studio import node, place, shape, tree_of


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


def show_every_node():
    mesh = shape("plane", (0, 0, -1)).data
    for name in dir(bpy.types):
        if not name.startswith("ShaderNode") or "Output" in name or "Tree" in name:
            continue
        for settings in settings_of(getattr(bpy.types, name)):
            owner = bpy.data.materials.new(name)
            try:
                made = node(tree_of(owner), name.removeprefix("ShaderNode"), **settings)
            except (RuntimeError, TypeError):
                # An abstract class, or a mode that only geometry nodes have.
                continue
            show(made, mesh).data.materials.append(owner)
