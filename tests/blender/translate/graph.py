"""Shader graphs."""

from typing import Any

import bpy

from .element import Element, Untranslatable, assign_text, numbers, plain
from .node_data import NODE_DATA
from .node_table import NODES, Node, pairs

COMMON_PROPERTIES = set(bpy.types.ShaderNode.bl_rna.properties.keys())
TEXTURE_MAPPING = {
    "tex_mapping.type": ("vector_type", "texture"),
    "tex_mapping.translation": ("translation", "0 0 0"),
    "tex_mapping.rotation": ("rotation", "0 0 0"),
    "tex_mapping.scale": ("scale", "1 1 1"),
    **{f"tex_mapping.{axis}_mapping": (f"mapping_{axis}", axis) for axis in "xyz"},
}


def find_socket(sockets: Any, name: str) -> Any:
    return next((each for each in sockets if plain(each.identifier) == plain(name)), None)


def set_socket(tree: Any, socket: Any, text: str) -> None:
    try:
        assign_text(socket, "default_value", text)
    except Untranslatable:
        # A socket refuses a negative colour, say, but a link does not.
        source = tree.nodes.new("ShaderNodeCombineXYZ")
        for component, value in zip(source.inputs, numbers(text) * 3, strict=False):
            component.default_value = value
        tree.links.new(source.outputs[0], socket)


def add_node(tree: Any, element: Element) -> tuple[Any, Node]:
    entry = NODES.get("background_shader" if element.tag == "background" else element.tag)
    if entry is None:
        raise Untranslatable(f"the node <{element.tag}>")
    node = tree.nodes.new("ShaderNode" + entry.kind)
    if element.tag in NODE_DATA:
        NODE_DATA[element.tag](element, node)
    if any(name.startswith("tex_mapping.") for name in element.unread):
        element.apply(node.texture_mapping, TEXTURE_MAPPING)
    names = pairs(entry.inputs)
    values = pairs(entry.defaults) | element.unread
    properties = set(node.bl_rna.properties.keys()) - COMMON_PROPERTIES
    # Properties come first, since they decide which sockets there are.
    for name in sorted(values, key=lambda name: names.get(name, name) not in properties):
        target = names.get(name, name)
        if target in properties:
            assign_text(node, target, values[name])
        elif socket := find_socket(node.inputs, target):
            set_socket(tree, socket, values[name])
        else:
            raise Untranslatable(f"<{element.tag}>: {name}")
    return node, entry


def link_end(text: str, nodes: dict[str, tuple[Any, Node]], side: str) -> Any:
    node_name, name = text.split()
    node, entry = nodes[node_name]
    socket = find_socket(getattr(node, side), pairs(getattr(entry, side)).get(name.lower(), name))
    if socket is None or not socket.enabled:
        raise Untranslatable(f"the socket '{text}', in this mode")
    return socket


def build_graph(tree: Any, children: list[Element], output_kind: str) -> None:
    tree.nodes.clear()
    nodes = {"output": (tree.nodes.new("ShaderNode" + output_kind), Node(output_kind))}
    for child in children:
        if child.tag != "connect":
            name = child.text("name")
            nodes[name] = add_node(tree, child)
    for child in children:
        if child.tag == "connect":
            source = link_end(child.text("from"), nodes, "outputs")
            tree.links.new(source, link_end(child.text("to"), nodes, "inputs"))
            child.finish()
