"""The attributes that a Raycast node samples. Each is a node of its own in Tandem."""

from typing import Any

from .wiring import find_socket, nodes_of_type


def samples_attributes(tree: Any) -> bool:
    casts = nodes_of_type(tree, "ShaderNodeRaycast")
    return any(getattr(node, "sample_attribute_items", None) for node, _ in casts)


def sample_behind(output: Any) -> tuple[Any, str] | None:
    """The input that names the attribute which this output shows, and Tandem's output for it."""
    kind, _, rest = output.identifier.partition("_")
    if output.node.bl_idname != "ShaderNodeRaycast" or kind != "Attribute":
        return None
    number, _, is_alpha = rest.partition("_")
    part = "alpha" if is_alpha else "fac" if output.type == "VALUE" else "color"
    return find_socket(output.node.inputs, f"Value_{number}"), f"attribute_{part}"
