"""Names the sockets and settings of a node that its translation does not take."""

import functools
from collections.abc import Callable, Iterator
from typing import Any

import bpy

from ..rna.audit import audit_unknown, has_value, own_properties, plain
from ..rna.nodes import ANY_NODE, NODE_PARTS
from ..rna.verdicts import Verdicts

# The constant that reaches a socket, or None if it varies.
ValueAt = Callable[[Any], Any]


def verdicts_of(node: Any) -> Verdicts:
    return NODE_PARTS.get(node.bl_idname.removeprefix("ShaderNode"), ANY_NODE)


def key_of(socket: Any) -> str:
    return socket.identifier.replace(" ", "_")


def is_listed(node: Any, key: str) -> bool:
    return key in ANY_NODE.listed or key in verdicts_of(node).listed


def plain_value(socket: Any) -> Any:
    """Sockets of shaders hold none, and count as zero."""
    return plain(getattr(socket, "default_value", 0))


@functools.cache
def defaults_of(kind: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """Of sockets and settings. Only a new node tells them, made apart from the user's file."""
    with bpy.data.temp_data() as data:
        node = data.node_groups.new("defaults", "ShaderNodeTree").nodes.new(kind)
        keys = (entry.identifier for entry in node_settings(node.__class__) if has_value(entry))
        sockets = {socket.identifier: plain_value(socket) for socket in node.inputs}
        return sockets, {key: plain(getattr(node, key)) for key in keys}


def problems_of(node: Any, sockets: list[Any], taken: set[str], value_at: ValueAt) -> Iterator[str]:
    """`sockets` are the inputs that were not translated; `taken` names the settings that were."""
    verdicts = verdicts_of(node)
    for socket in sockets:
        names_a_sample = node.bl_idname == "ShaderNodeRaycast" and socket.type == "STRING"
        if names_a_sample or is_listed(node, key_of(socket)):
            continue
        if value_at(socket) != defaults_of(node.bl_idname)[0].get(socket.identifier, 0):
            yield f"The {socket.name} input of the {node.bl_label} node is ignored"
    unknown = [
        (entry, defaults_of(node.bl_idname)[1].get(entry.identifier))
        for entry in node_settings(node.__class__)
        if entry.identifier not in taken and not is_listed(node, entry.identifier)
    ]
    yield from audit_unknown(node, unknown, verdicts)


@functools.cache
def node_settings(kind: type) -> list[Any]:
    return list(own_properties(kind, bpy.types.ShaderNode))
