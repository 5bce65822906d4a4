"""One node tree as a list of Tandem's nodes. Only what reaches an output is translated."""

import functools
from dataclasses import dataclass
from typing import Any, NamedTuple

import bpy
from mathutils import Color

from ..export.common import Record
from ..rna.nodes import STRUCTURAL_NODES
from ..status import Unsupported
from .attributes import Needs
from .grids import jitter_temperatures
from .images import Images
from .leftovers import plain_value, problems_of
from .node_data import Surroundings, data_of, geometry_attribute, layer_attribute, scene_time
from .node_table import Match, choice_of, match_of, plain
from .raycast import sample_behind
from .wiring import Origin, Scope, Wiring, cycles_output, nodes_of_type

LUMINANCE = (0.2126729, 0.7151522, 0.0721750)
KINDS = {
    "VALUE": "float",
    "INT": "integer",
    "BOOLEAN": "integer",
    "RGBA": "color",
    "VECTOR": "vector",
    "SHADER": "closure",
}
# Nodes that change nothing but the type: the node, its inputs, the one to link, and its output.
CONVERTERS: dict[str, tuple[str, Record, str, str]] = {
    "float": ("math", {"value2": 0.0}, "value1", "value"),
    "integer": ("math", {"math_type": "trunc"}, "value1", "value"),
    "vector": ("vector_math", {}, "vector1", "vector"),
    "color": ("mix", {"fac": 0.0}, "color1", "color"),
    "closure": ("emission", {"strength": 1.0}, "color", "emission"),
}
LINKABLE = ("float", "color", "vector", "closure")


class Link(NamedTuple):
    node: int
    output: str


@dataclass
class Context:
    declarations: Record
    images: Images
    unsupported: Unsupported
    depsgraph: Any = None


@functools.cache
def has_setting(kind: Any, name: str) -> bool:
    """Every node has a `color`, a `type` and a `location`, which are the editor's."""
    return name in kind.bl_rna.properties and name not in bpy.types.ShaderNode.bl_rna.properties


def luminance_of(color: Any) -> float:
    if hasattr(bpy.data, "colorspace"):
        color = Color(color).from_scene_linear_to_rec709_linear()
    return sum(part * weight for part, weight in zip(color, LUMINANCE, strict=True))


def converted(value: Any, old: str, new: str) -> Any:
    if old in ("color", "vector"):
        value = (*value, 0.0)[:3]
        if new in ("color", "vector"):
            return value
        value = luminance_of(value) if old == "color" else sum(value) / 3
    if new in ("color", "vector"):
        return (float(value),) * 3
    return int(value) if new == "integer" else float(value)


class Graph:
    def __init__(self, context: Context, owner: Any) -> None:
        self.context = context
        self.owner = owner
        self.needs = Needs()
        self.sampled = Needs()  # Of whatever its rays may hit.
        self.nodes: list[Record] = []
        self.holds_scene_values = False  # They may change with no notice to the owner.
        self._wiring = Wiring()
        self._indices: dict[tuple[int | str, ...], int] = {}
        self._waiting: list[tuple[Any, Scope, Match, Record]] = []

    def translate(self, tree: Any) -> None:
        if output := cycles_output(tree):
            self._index_of(*output)
        else:
            self._add("output")
        for node, scope in nodes_of_type(tree, "ShaderNodeOutputAOV"):
            if not node.mute:
                self._index_of(node, scope)
        while self._waiting:
            self._fill(*self._waiting.pop())
        jitter_temperatures(self.nodes, self.needs)

    def _report(self, problem: str) -> None:
        self.context.unsupported.add(problem, self.owner.name)

    def _add(self, kind: str, inputs: Record | None = None) -> int:
        self.nodes.append({"type": kind, "inputs": dict(inputs or {}), "links": {}})
        return len(self.nodes) - 1

    def _index_of(self, node: Any, scope: Scope, variant: str = "") -> int | None:
        match = match_of(node)
        if match is None or match.type not in self.context.declarations:
            cause = (
                " unless the output's target is All" if node.bl_idname in STRUCTURAL_NODES else ""
            )
            self._report(f"The {node.bl_label} node is ignored{cause}")
            return None
        key = (*(step.as_pointer() for step in (*scope, node)), variant)
        if key not in self._indices:
            index = self._indices[key] = self._add(match.type)
            self._waiting.append((node, scope, match, self.nodes[index]))
        return self._indices[key]

    def _fill(self, node: Any, scope: Scope, match: Match, record: Record) -> None:
        declaration = self.context.declarations[match.type]
        if match.type == "voronoi_texture" and bpy.app.version < (5, 0):
            self._report("Voronoi textures have the random cells of Blender 5")
        sockets = {plain(socket.identifier): socket for socket in node.inputs if socket.enabled}
        taken = set()
        for declared in declaration["inputs"]:
            theirs = match.inputs.get(declared["name"], declared["name"])
            if declared["type"] in LINKABLE and (socket := sockets.pop(plain(theirs), None)):
                self._connect(socket, scope, declared, record)
            elif declared["supported"] and has_setting(node.__class__, theirs):
                self._copy_property(node, theirs, declared, record)
                taken.add(theirs)
        value_at = functools.partial(self._constant_at, scope=scope)
        for problem in problems_of(node, list(sockets.values()), taken, value_at):
            self._report(problem)
        context = self.context
        around = Surroundings(self.needs, context.images, context.depsgraph, self.owner)
        record["inputs"] |= data_of(match.type, node, around)

    def _constant_at(self, socket: Any, scope: Scope) -> Any:
        origin = self._wiring.origin_of(socket, scope)
        source = origin.socket if origin else socket
        return None if source.is_output else plain_value(source)

    def _copy_property(self, node: Any, name: str, declared: Record, record: Record) -> None:
        value = getattr(node, name)
        if declared["type"] == "choice":
            if (choice := choice_of(value, declared["choices"])) is None:
                self._report(f"The {node.bl_label} node has no {name} {value}")
                return
            record["inputs"][declared["name"]] = choice
        elif declared["type"] in ("float", "integer", "boolean"):
            record["inputs"][declared["name"]] = value
        elif declared["type"] == "vector":
            record["inputs"][declared["name"]] = tuple(value)

    def _connect(self, socket: Any, scope: Scope, declared: Record, record: Record) -> None:
        name, kind = declared["name"], declared["type"]
        origin = self._wiring.origin_of(socket, scope) if self._wiring.is_fed(socket) else None
        value = self._value_of(origin, kind) if origin else None
        if value is None:
            value = self._value_of(Origin(socket, scope, ()), kind)
        if isinstance(value, Link):
            record["links"][name] = value._asdict()
        elif value is not None and record["type"] != "output":
            record["inputs"][name] = value

    def _value_of(self, origin: Origin, target: str) -> Any:
        """A link or a constant, converted as each socket on its way would. None if it cannot be."""
        socket = origin.socket
        own = socket.type
        if target == "float" and own == "VALUE" and not origin.kinds and not socket.is_output:
            return getattr(socket, "default_value", None)  # Most sockets are such.
        kinds = [KINDS.get(kind) for kind in (own, *origin.kinds)]
        if None in kinds:
            self._report("Only numbers, colours, vectors and shaders pass along links")
            return None
        kind = KINDS[own]
        value = (
            self._link_from(origin) if socket.is_output else getattr(socket, "default_value", None)
        )
        for new in [*filter(None, kinds), target]:
            if value is None or (kind == "closure" and new != "closure"):
                return None
            if not isinstance(value, Link) and new != "closure":
                value = converted(value, kind, new)
            elif new != kind:
                value = self._convert(value, kind, new)
            kind = new
        return value

    def _convert(self, value: Any, old: str, new: str) -> Link:
        kind, inputs, socket, output = CONVERTERS[new]
        index = self._add(kind, inputs)
        if isinstance(value, Link):
            self.nodes[index]["links"][socket] = value._asdict()
        else:
            self.nodes[index]["inputs"][socket] = converted(value, old, "color")
        return Link(index, output)

    def _link_to_sample(self, naming: Any, output: str, scope: Scope) -> Link | None:
        name = self._constant_at(naming, scope)
        if not isinstance(name, str):
            self._report("A Raycast node samples only attributes whose names are constants")
            return None
        if (index := self._index_of(naming.node, scope, name)) is None:
            return None
        self.nodes[index]["inputs"] |= geometry_attribute(name, self.sampled)
        return Link(index, output)

    def _link_from(self, origin: Origin) -> Any:
        socket, node = origin.socket, origin.socket.node
        if getattr(node, "attribute_type", "") == "VIEW_LAYER":
            self.holds_scene_values = True
            return layer_attribute(node, socket, self.context.depsgraph)
        if node.bl_idname == "GeometryNodeInputSceneTime":
            self.holds_scene_values = True
            return scene_time(socket, self.context.depsgraph)
        if node.bl_idname == "FunctionNodeInputVector":
            # Blender puts one where a constant goes into a socket that has no value of its own.
            return self._convert(node.vector[:3], "vector", "vector")
        if sample := sample_behind(socket):
            return self._link_to_sample(*sample, origin.scope)
        index, match = self._index_of(node, origin.scope), match_of(node)
        if index is None or match is None:
            return None
        outputs = [entry["name"] for entry in self.context.declarations[match.type]["outputs"]]
        wanted = plain(match.outputs.get(socket.identifier, socket.identifier))
        for output in outputs:
            if plain(output) == wanted or len(outputs) == 1:
                return Link(index, output)
        self._report(f"The {socket.name} output of the {node.bl_label} node is ignored")
        return None
