"""What feeds a socket, seen through groups, reroutes and muted nodes."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import bpy

# The group nodes that were entered, from the outside in.
Scope = tuple[Any, ...]
PASSING = ("NodeReroute", "NodeImplicitConversion", "NodeGroupInput")


class Origin(NamedTuple):
    """An output of an ordinary node, or an input that nothing is linked to."""

    socket: Any
    scope: Scope
    kinds: tuple[str, ...]  # The types of the sockets on the way, from the origin on.


def is_group(node: Any) -> bool:
    return node.type == "GROUP" or hasattr(node, "node_tree")


def find_socket(sockets: Any, identifier: str) -> Any:
    return next((socket for socket in sockets if socket.identifier == identifier), None)


def nodes_of_type(tree: Any, kind: str, scope: Scope = ()) -> Iterator[tuple[Any, Scope]]:
    """Those of the tree itself come before those of its groups."""
    yield from ((node, scope) for node in tree.nodes if node.bl_idname == kind)
    for node in tree.nodes:
        if is_group(node) and node.node_tree and not node.mute:
            yield from nodes_of_type(node.node_tree, kind, (*scope, node))


def outputs_in(tree: Any, scope: Scope = ()) -> Iterator[tuple[Any, Scope]]:
    """The one that each tree has for Cycles. Before Blender 5, those of groups came first."""
    own = [(output, scope)] if (output := tree.get_output_node("CYCLES")) else []
    groups = (node for node in tree.nodes if is_group(node) and node.node_tree and not node.mute)
    inner = [found for group in groups for found in outputs_in(group.node_tree, (*scope, group))]
    yield from own + inner if bpy.app.version >= (5, 0) else inner + own


def cycles_output(tree: Any) -> tuple[Any, Scope] | None:
    outputs = list(outputs_in(tree))
    if bpy.app.version < (5, 0):
        return next((found for found in outputs if not found[0].mute), None)
    return min(outputs, key=lambda found: found[0].target != "CYCLES", default=None)


class Wiring:
    def __init__(self) -> None:
        # Blender searches all of a tree's links for each socket that is asked about its own.
        self._links: dict[int, dict[int, Any]] = {}

    def _output_into(self, socket: Any) -> Any:
        tree = socket.id_data
        if tree.as_pointer() not in self._links:
            self._links[tree.as_pointer()] = {
                link.to_socket.as_pointer(): link.from_socket
                for link in tree.links
                if link.is_valid and not link.is_muted and link.from_socket.enabled
            }
        return self._links[tree.as_pointer()].get(socket.as_pointer())

    def is_fed(self, socket: Any) -> bool:
        return self._output_into(socket) is not None

    def origin_of(self, socket: Any, scope: Scope) -> Origin | None:
        """None if the way leads nowhere, so that the socket keeps its own value."""
        kinds: list[str] = []
        has_value = True
        while output := self._output_into(socket):
            node = output.node
            if not (node.mute or node.bl_idname in PASSING or is_group(node)):
                return Origin(output, scope, tuple(reversed(kinds)))
            has_value = node.type != "REROUTE"
            socket, scope = step_through(node, output, scope)
            if socket is None:
                return None
            kinds += [output.type, socket.type]
        return Origin(socket, scope, tuple(reversed(kinds))) if has_value else None


def step_through(node: Any, output: Any, scope: Scope) -> tuple[Any, Scope]:
    """The input whose value comes out of this output, if any."""
    if node.bl_idname in ("NodeReroute", "NodeImplicitConversion"):
        return node.inputs[0], scope
    if node.mute:
        passed = (link.from_socket for link in node.internal_links if link.to_socket == output)
        return next(passed, None), scope
    if node.type == "GROUP_INPUT":
        return find_socket(scope[-1].inputs if scope else [], output.identifier), scope[:-1]
    for inner in node.node_tree.nodes if node.node_tree else []:
        if inner.type == "GROUP_OUTPUT" and inner.is_active_output:
            return find_socket(inner.inputs, output.identifier), (*scope, node)
    return None, scope
