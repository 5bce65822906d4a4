"""The shaders of materials, lamps and the world. Each keeps its index while a scene is edited."""

from collections.abc import Iterable
from typing import Any

import bpy

from ..export.common import Record
from ..rna.audit import audit
from ..status import Unsupported
from .attributes import Needs
from .graph import Context, Graph
from .images import Images
from .quirks import quirks_of
from .raycast import samples_attributes
from .wiring import cycles_output

DEFAULT, WORLD = 0, 1
RADIANCE = "radiance"  # The colour that a Gaussian splat shows.
DISPLACEMENT = {"BUMP": "bump", "DISPLACEMENT": "true", "BOTH": "both"}
EMISSION_SAMPLING = {"AUTO": "automatic", "FRONT_BACK": "front_and_back"}


def one_node(kind: str, output: str, target: str = "surface", **inputs: Any) -> list[Record]:
    return [
        {"type": "output", "links": {target: {"node": 1, "output": output}}},
        {"type": kind, "inputs": inputs},
    ]


def uses_nodes(owner: Any) -> bool:
    always_since = (5, 1) if isinstance(owner, bpy.types.Light) else (5, 0)
    return owner.node_tree is not None and (bpy.app.version >= always_since or owner.use_nodes)


def nodes_without_tree(owner: Any) -> list[Record]:
    if isinstance(owner, bpy.types.Light):
        return one_node("emission", "emission", color=(1.0, 1.0, 1.0), strength=1.0)
    if isinstance(owner, bpy.types.World):
        return one_node("background_shader", "background", color=owner.color[:])
    return one_node("diffuse_bsdf", "BSDF", color=owner.diffuse_color[:3])


def may_be_inlined(owner: Any) -> bool:
    """Blender inlines for no engine in particular, so it drops an output that is Cycles' alone."""
    output = cycles_output(owner.node_tree)
    return hasattr(owner, "inline_shader_nodes") and not (output and output[0].target == "CYCLES")


def material_settings(material: Any) -> Record:
    cycles = material.cycles
    sampling = getattr(cycles, "emission_sampling", "AUTO")
    return {
        "emission_sampling": EMISSION_SAMPLING.get(sampling, sampling.lower()),
        "transparent_shadows": getattr(material, "use_transparent_shadow", True),
        "bump_correction": getattr(cycles, "use_bump_map_correction", True),
        "cubic_grids": getattr(cycles, "volume_interpolation", "") == "CUBIC",
        "pass_index": material.pass_index,
        "displacement": DISPLACEMENT[getattr(material, "displacement_method", "BUMP")],
    }


def may_read_uvs(nodes: list[Record]) -> bool:
    outputs = (link["output"] for node in nodes for link in node.get("links", {}).values())
    return "UV" in outputs or any(node["type"] == "image_texture" for node in nodes)


def key_of(owner: Any) -> tuple[bool, str]:
    return isinstance(owner, bpy.types.Light), owner.name_full


class Shaders:
    def __init__(self, declarations: Record, unsupported: Unsupported) -> None:
        self.images = Images(unsupported)
        self.context = Context(declarations, self.images, unsupported)
        plain = {"name": "default_surface", "nodes": one_node("principled_bsdf", "BSDF")}
        if bpy.app.version < (5, 0):
            plain["nodes"] = one_node("diffuse_bsdf", "BSDF")
        self.records: list[Record] = [plain, {}]
        self._needs = {DEFAULT: Needs()}
        self._sampled: dict[int, set[str]] = {}  # The attributes that each one's rays read.
        self._sampled_in_scene: set[str] = set()
        self._indices: dict[tuple[bool, str], int] = {}
        self._defaults: dict[str, int] = {}  # For what has no material.
        self._current: set[tuple[bool, str]] = set()
        self._fleeting: set[tuple[bool, str]] = set()  # Current for one export.

    def forget(self, changed: Any) -> None:
        if isinstance(changed, bpy.types.Material | bpy.types.Light):
            self._current.discard(key_of(changed))
        elif isinstance(changed, bpy.types.Image):
            self.images.forget(changed)
            self._current.clear()
        elif (
            isinstance(changed, bpy.types.ShaderNodeTree) and not changed.original.is_embedded_data
        ):
            self._current.clear()

    def begin_export(self, depsgraph: Any, world: Any) -> None:
        self.context.depsgraph = depsgraph
        self._current -= self._fleeting
        self._fleeting.clear()
        if self.images.begin_export(depsgraph):
            self._current.clear()
        black = {"name": "world", "nodes": [{"type": "output"}]}
        self.records[WORLD] = self._translate(world, WORLD) if world else black
        self._find_sampled_attributes(depsgraph)

    def _find_sampled_attributes(self, depsgraph: Any) -> None:
        """Every mesh needs them, so they must be known before the first is read."""
        self._sampled_in_scene = set()
        if not hasattr(bpy.types, "ShaderNodeRaycast"):
            return
        for owner in depsgraph.ids:
            if isinstance(owner, bpy.types.Material) and uses_nodes(owner):
                if key_of(owner) in self._current or samples_attributes(owner.node_tree):
                    self._sampled_in_scene |= self._sampled[self.index_of(owner)]

    def _add_default(self, name: str, nodes: list[Record], needs: Needs) -> int:
        index = self._defaults.setdefault(name, len(self.records))
        self.records[index : index + 1] = [{"name": name, "nodes": nodes}]
        self._needs[index] = needs
        return index

    def _default_of(self, geometry: str) -> int:
        needs = Needs()
        if geometry == "VOLUME":
            nodes = one_node("principled_volume", "volume", "volume", density_attribute="density")
            return self._add_default("default_volume", nodes, needs)
        if geometry == "SPLATS":
            nodes = one_node("emission", "emission", strength=1.0)
            nodes[1]["links"] = {"color": {"node": 2, "output": "color"}}
            nodes.append({"type": "attribute", "inputs": {"attribute": needs.attribute(RADIANCE)}})
            return self._add_default("default_splats", nodes, needs)
        return DEFAULT

    def index_of(self, owner: Any, geometry: str = "") -> int:
        if owner is None:
            return self._default_of(geometry)
        key = key_of(owner)
        index = self._indices.setdefault(key, len(self.records))
        if key not in self._current:
            with self.context.unsupported.remembering(("shader", key)):
                self.records[index : index + 1] = [self._translate(owner, index)]
            self._current.add(key)
        self.context.unsupported.recall(("shader", key))
        return index

    def needs_of(self, indices: Iterable[int]) -> Needs:
        parts = [self._needs[index] for index in indices]
        return Needs(
            {name for part in parts for name in part.attributes} | self._sampled_in_scene,
            {name for part in parts for name in part.properties},
            any(part.reads_instancer for part in parts),
            {name for part in parts for name in part.tangents},
            any(part.reads_particles for part in parts),
            any(part.reads_uvs for part in parts),
            any(part.reads_curve_normals for part in parts),
            {name for part in parts for name in part.grids},
        )

    def _translate(self, owner: Any, index: int) -> Record:
        owner = owner.evaluated_get(self.context.depsgraph)
        graph = Graph(self.context, owner)
        if not uses_nodes(owner):
            graph.nodes = nodes_without_tree(owner)
        elif may_be_inlined(owner):
            # This unrolls repeat zones, closures and bundles. The tree dies with its holder.
            holder = owner.inline_shader_nodes()
            graph.translate(holder.node_tree)
        else:
            graph.translate(owner.node_tree)
        graph.needs.reads_uvs = may_read_uvs(graph.nodes)
        self._needs[index] = graph.needs
        self._sampled[index] = graph.sampled.attributes
        if graph.holds_scene_values:
            self._fleeting.add(key_of(owner))
        for problem in quirks_of(owner, graph.nodes):
            self.context.unsupported.add(problem, owner.name)
        record = {"name": owner.name, "nodes": graph.nodes}
        if not isinstance(owner, bpy.types.Material):
            return record
        audit(owner, self.context.depsgraph, self.context.unsupported, owner.name)
        return record | material_settings(owner)
