"""The objects and lights of a view layer, with every instance."""

import math
from collections.abc import Hashable
from typing import Any, NamedTuple

from ..archive import Table
from ..hashes import WORD, random_id_of
from ..shading.attributes import Needs, object_constants
from ..shading.shaders import Shaders
from ..status import Unsupported
from .common import CAMERA_RAYS, Record, rays_hidden_from, rows_of
from .lights import light_of
from .mesh_store import MeshStore
from .meshes import mesh_of
from .motion import Motion, identity_of

LEFT_OUT = {
    "CURVES": "Hair curves are left out",
    "VOLUME": "Volume grids are left out",
    "POINTCLOUD": "Point clouds are left out",
    "GPENCIL": "Grease Pencil is drawn by Blender, if at all",
    "GREASEPENCIL": "Grease Pencil is drawn by Blender, if at all",
}
ORIGIN = (0.0, 0.0, 0.0)


class Template(NamedTuple):
    """What the instances of one thing by one instancer have in common."""

    record: Record
    shaders: tuple[int, ...]
    needs: Needs


def asset_of(placed: Any) -> str:
    while placed.parent:
        placed = placed.parent
    return placed.name


def makes_smoke(modifier: Any) -> bool:
    domain = modifier.domain_settings if modifier.type == "FLUID" else None
    return domain is not None and domain.domain_type == "GAS"


def list_missing(placed: Any, unsupported: Unsupported) -> None:
    linking = getattr(placed, "light_linking", None)
    cycles = placed.cycles
    problems = {
        "Light linking is ignored": linking
        and (linking.receiver_collection or linking.blocker_collection),
        "Shadow caustics are left out": cycles.is_caustics_caster or cycles.is_caustics_receiver,
        "The shadow terminator's shading offset is ignored": cycles.shadow_terminator_offset,
        LEFT_OUT["VOLUME"]: any(map(makes_smoke, placed.modifiers)),
        "Adaptive subdivision is not done": any(
            modifier.type == "SUBSURF"
            and modifier.show_render
            and (
                getattr(modifier, "use_adaptive_subdivision", False)
                or getattr(cycles, "use_adaptive_subdivision", False)
            )
            for modifier in placed.modifiers
        ),
    }
    for problem, is_there in problems.items():
        if is_there:
            unsupported.add(problem, placed.name)


def has_hair(placed: Any) -> bool:
    return any(
        modifier.type == "PARTICLE_SYSTEM"
        and modifier.show_render
        and modifier.particle_system.settings.type == "HAIR"
        and modifier.particle_system.settings.render_type == "PATH"
        for modifier in placed.modifiers
    )


class ObjectReader:
    """Blender reuses the memory of an instance for the next, so each is read at once."""

    def __init__(
        self, depsgraph: Any, shaders: Shaders, meshes: MeshStore, unsupported: Unsupported
    ) -> None:
        self.depsgraph = depsgraph
        self.layer = depsgraph.view_layer
        self.shaders = shaders
        self.meshes = meshes
        self.unsupported = unsupported
        self.objects = Table()
        self.lights: list[Record] = []
        self._templates: dict[Hashable, Template] = {}

    def read(self, instance: Any, space: Any, motion: Motion | None) -> None:
        placed = instance.object
        owner = instance.parent if instance.is_instance else placed
        if space and not owner.visible_in_viewport_get(space):
            return
        if not instance.is_instance and has_hair(placed):
            self.unsupported.add(LEFT_OUT["CURVES"], placed.name)
        if not instance.show_self:
            return
        # Text, metaballs and curves with a surface come again, as instances of meshes.
        if placed.type == "MESH" and self.layer.use_solid:
            self._add_object(instance, placed, owner, motion)
        elif placed.type == "LIGHT" and (space is None or space.shading.use_scene_lights_render):
            self._add_light(instance, placed, owner)
        elif placed.type in LEFT_OUT and not is_bare_curve(placed, owner):
            self.unsupported.add(LEFT_OUT[placed.type], owner.name)

    def _transform_of(self, instance: Any) -> tuple[float, ...] | None:
        rows = rows_of(instance.matrix_world)
        if math.isfinite(sum(rows)):
            return rows
        self.unsupported.add("What has no finite place is left out", instance.object.name)
        return None

    def _hidden_from(self, placed: Any, owner: Any) -> int:
        original = owner.original
        is_indirect = original.indirect_only_get(view_layer=self.layer)
        is_indirect = is_indirect and not original.holdout_get(view_layer=self.layer)
        return rays_hidden_from(placed) | rays_hidden_from(owner) | is_indirect * CAMERA_RAYS

    def _add_light(self, instance: Any, placed: Any, owner: Any) -> None:
        list_missing(placed, self.unsupported)
        if transform := self._transform_of(instance):
            record = {
                "transform": transform,
                "shader": self.shaders.index_of(placed.data),
                "hidden_from": self._hidden_from(placed, owner),
            }
            self.lights.append(light_of(placed.data, self.unsupported) | record)

    def _add_object(self, instance: Any, placed: Any, owner: Any, motion: Motion | None) -> None:
        key = placed.data.as_pointer(), placed.name_full, owner.name_full
        template = self._templates.get(key)
        if template is None:
            template = self._templates[key] = self._template_of(placed, owner)
        transform = self._transform_of(instance)
        if transform is None:
            return
        record = template.record | {"transform": transform}
        if motion:
            record["motion"] = motion.of(instance)
        if instance.is_instance:
            record["random_id"] = instance.random_id & WORD
        if template.needs.reads_instancer:
            # Tandem stores these in the mesh, so each instance needs a copy.
            record["mesh"] = self._mesh_index(placed, owner, template, identity_of(instance))
            if instance.is_instance:
                record["instancer_generated"] = tuple(part / 2 - 0.5 for part in instance.orco)
                record["instancer_uv"] = (*instance.uv, 0.0)
        self.objects.append(record)

    def _template_of(self, placed: Any, owner: Any) -> Template:
        list_missing(placed, self.unsupported)
        override = self.depsgraph.view_layer_eval.material_override
        materials = [slot.material for slot in placed.material_slots] or [None]
        shaders = tuple(self.shaders.index_of(override or material) for material in materials)
        record = {
            "name": placed.name,
            "asset": asset_of(placed),
            "hidden_from": self._hidden_from(placed, owner),
            "holdout": placed.is_holdout or owner.original.holdout_get(view_layer=self.layer),
            "catches_shadows": placed.is_shadow_catcher or owner.is_shadow_catcher,
            "terminator_offset": placed.cycles.shadow_terminator_geometry_offset,
            "color": placed.color[:3],
            "alpha": placed.color[3],
            "pass_index": placed.pass_index,
            "random_id": random_id_of(placed.name),
            "instancer_generated": ORIGIN,
            "instancer_uv": ORIGIN,
            "motion": (),
        }
        template = Template(record, shaders, self.shaders.needs_of(shaders))
        if not template.needs.reads_instancer:
            record["mesh"] = self._mesh_index(placed, owner, template, None)
        return template

    def _mesh_index(self, placed: Any, owner: Any, template: Template, copy: Hashable) -> int:
        attributes = frozenset(template.needs.attributes)
        constants = object_constants(template.needs, placed, owner, self.unsupported)

        def build() -> Record:
            return mesh_of(placed, template.shaders, attributes, constants, self.unsupported)

        key = placed.data.as_pointer(), template.shaders, attributes, constants, copy
        return self.meshes.index_of(key, {placed.name_full, owner.name_full}, build)


def is_bare_curve(placed: Any, owner: Any) -> bool:
    """The control curve of a path or a text, which Cycles does not show either."""
    return placed.type == "CURVES" and owner.original.type in ("CURVE", "FONT")
