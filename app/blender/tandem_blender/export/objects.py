"""The objects and lights of a view layer, with every instance."""

import math
from collections.abc import Hashable
from typing import Any, NamedTuple

import bpy
import numpy as np

from ..hashes import WORD, random_id_of
from ..rna.audit import audit
from ..rna.settings import ADAPTIVE_SUBDIVISION
from ..shading.attributes import Needs, constant_attribute, object_constants
from ..shading.shaders import Shaders
from ..status import Unsupported
from .common import CAMERA_RAYS, Record, rays_hidden_from, rows_of
from .instances import NO_INSTANCES, Scatter
from .lights import light_of
from .mesh_store import MeshStore
from .meshes import mesh_of, read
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
    scatter: Scatter


def asset_of(placed: Any) -> str:
    while placed.parent:
        placed = placed.parent
    return placed.name


def makes_smoke(modifier: Any) -> bool:
    domain = modifier.domain_settings if modifier.type == "FLUID" else None
    return domain is not None and domain.domain_type == "GAS"


def is_hair(modifier: Any) -> bool:
    settings = modifier.particle_system.settings if modifier.type == "PARTICLE_SYSTEM" else None
    return settings is not None and (settings.type, settings.render_type) == ("HAIR", "PATH")


def list_missing(placed: Any, depsgraph: Any, unsupported: Unsupported) -> None:
    audit(placed, depsgraph, unsupported, placed.name)
    layer = depsgraph.view_layer
    for modifier in placed.modifiers:
        if not (modifier.show_render if depsgraph.mode == "RENDER" else modifier.show_viewport):
            continue
        if makes_smoke(modifier) and layer.use_volumes:
            unsupported.add(LEFT_OUT["VOLUME"], placed.name)
        elif is_hair(modifier) and layer.use_strand:
            unsupported.add(LEFT_OUT["CURVES"], placed.name)
        elif getattr(modifier, "use_adaptive_subdivision", False):
            unsupported.add(ADAPTIVE_SUBDIVISION, placed.name)


def list_other_tangents(placed: Any, uv_sets: set[str], unsupported: Unsupported) -> None:
    mesh = placed.data
    if not uv_sets:
        return
    if any(name in mesh.attributes and name not in mesh.uv_layers for name in uv_sets):
        unsupported.add(
            "Tangents follow an attribute that is no UV map, where Cycles has none", placed.name
        )
    sharp = mesh.attributes.get("sharp_face")
    flat = read(sharp.data, "value", 1, bool) if sharp else np.zeros(1, bool)
    is_mixed = flat.any() and not flat.all()
    if bpy.app.version < (5, 0) and (mesh.has_custom_normals or is_mixed or not mesh.uv_layers):
        unsupported.add("Normal maps and tangents are those of Blender 5", placed.name)
    elif mesh.has_custom_normals and flat.any():
        unsupported.add(
            "Flat faces with custom normals have other tangents than in Cycles", placed.name
        )


def terminator_offsets(placed: Any) -> Record:
    """They moved to the object itself, and Cycles' own are stale since."""
    if hasattr(placed, "shadow_terminator_shading_offset"):
        offsets = placed.shadow_terminator_geometry_offset, placed.shadow_terminator_shading_offset
    else:
        cycles = placed.cycles
        offsets = cycles.shadow_terminator_geometry_offset, cycles.shadow_terminator_offset
    return {"terminator_offset": offsets[0], "terminator_shading_offset": min(offsets[1], 1.0)}


def object_info(placed: Any, owner: Any) -> Record:
    """What meshes and lamps have alike."""
    return {
        "name": placed.name,
        "catches_shadows": placed.is_shadow_catcher or owner.is_shadow_catcher,
        "color": placed.color[:3],
        "alpha": placed.color[3],
        "pass_index": placed.pass_index,
        "random_id": random_id_of(placed.name),
    }


def place_on_instancer(instance: Any) -> dict[str, tuple[float, ...]]:
    if not instance.is_instance:
        return {"generated": ORIGIN, "uv": ORIGIN}
    return {"generated": tuple(part / 2 - 0.5 for part in instance.orco), "uv": (*instance.uv, 0.0)}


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
        self.objects: list[Record] = []
        self.instances: list[Record] = []
        self.lights: list[Record] = []
        self._templates: dict[Hashable, Template] = {}
        self._listed: set[str] = set()
        self._needs: dict[tuple[int, ...], Needs] = {}

    def read(self, instance: Any, space: Any, motion: Motion | None) -> None:
        placed = instance.object
        owner = instance.parent if instance.is_instance else placed
        if space and not owner.visible_in_viewport_get(space):
            return
        if placed.name_full not in self._listed:
            self._listed.add(placed.name_full)
            list_missing(placed, self.depsgraph, self.unsupported)
        if not instance.show_self:
            return
        # Text, metaballs and curves with a surface come again, as instances of meshes.
        if placed.type == "MESH" and self.layer.use_solid:
            self._add_object(instance, placed, owner, motion)
        elif placed.type == "LIGHT" and (space is None or space.shading.use_scene_lights_render):
            self._add_light(instance, placed, owner)
        elif placed.type in LEFT_OUT and self._is_shown(placed, owner):
            self.unsupported.add(LEFT_OUT[placed.type], owner.name)

    def finish(self) -> None:
        """After the last `read`."""
        for template in self._templates.values():
            if template.scatter.random_ids:
                self.objects += template.scatter.to_objects(template.record, self.instances)

    def _is_shown(self, placed: Any, owner: Any) -> bool:
        """By Cycles, for one of the kinds that are left out."""
        if placed.type == "CURVES":
            return self.layer.use_strand and not is_bare_curve(placed, owner)
        return placed.type != "VOLUME" or self.layer.use_volumes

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
        hidden = rays_hidden_from(placed) | is_indirect * CAMERA_RAYS
        return hidden if owner is placed else hidden | rays_hidden_from(owner)

    def _add_light(self, instance: Any, placed: Any, owner: Any) -> None:
        transform = self._transform_of(instance)
        if transform is None:
            return
        audit(placed.data, self.depsgraph, self.unsupported, placed.name)
        shader = self.shaders.index_of(placed.data)
        needs = self.shaders.needs_of([shader])
        constants = dict(object_constants(needs, instance, self.unsupported))
        if needs.reads_instancer:
            constants |= {f"dupli_{key}": at for key, at in place_on_instancer(instance).items()}
        record = light_of(placed.data) | object_info(placed, owner)
        if instance.is_instance:
            record["random_id"] = instance.random_id & WORD
        self.lights.append(
            record
            | {
                "transform": transform,
                "shader": shader,
                "hidden_from": self._hidden_from(placed, owner),
                "attributes": [constant_attribute(*entry) for entry in constants.items()],
            }
        )

    def _add_object(self, instance: Any, placed: Any, owner: Any, motion: Motion | None) -> None:
        key = placed.data.as_pointer(), placed.name_full, owner.name_full
        template = self._templates.get(key)
        if template is None:
            template = self._templates[key] = self._template_of(instance, placed, owner)
        transform = self._transform_of(instance)
        if transform is None:
            return
        moves = motion.of(instance) if motion else ()
        if instance.is_instance and not moves and not template.needs.reads_instancer:
            template.scatter.add(transform, instance.random_id & WORD)
            return
        record = template.record | {"transform": transform, "motion": moves}
        if instance.is_instance:
            record["random_id"] = instance.random_id & WORD
        if template.needs.reads_instancer:
            # Tandem stores these in the mesh, so each instance needs a copy.
            record["mesh"] = self._mesh_index(instance, owner, template, identity_of(instance))
            record |= {f"instancer_{key}": at for key, at in place_on_instancer(instance).items()}
        self.objects.append(record)

    def _template_of(self, instance: Any, placed: Any, owner: Any) -> Template:
        override = self.depsgraph.view_layer_eval.material_override
        materials = [slot.material for slot in placed.material_slots] or [None]
        shaders = tuple(self.shaders.index_of(override or material) for material in materials)
        record = object_info(placed, owner) | terminator_offsets(placed)
        record |= {
            "asset": asset_of(placed),
            "hidden_from": self._hidden_from(placed, owner),
            "holdout": placed.is_holdout or owner.original.holdout_get(view_layer=self.layer),
            "instancer_generated": ORIGIN,
            "instancer_uv": ORIGIN,
            "motion": (),
            "instances": NO_INSTANCES,
        }
        if shaders not in self._needs:
            self._needs[shaders] = self.shaders.needs_of(shaders)
        template = Template(record, shaders, self._needs[shaders], Scatter())
        list_other_tangents(placed, template.needs.tangents, self.unsupported)
        if not template.needs.reads_instancer:
            record["mesh"] = self._mesh_index(instance, owner, template, None)
        return template

    def _mesh_index(self, instance: Any, owner: Any, template: Template, copy: Hashable) -> int:
        placed = instance.object
        attributes = frozenset(template.needs.attributes)
        constants = object_constants(template.needs, instance, self.unsupported)

        def build() -> Record:
            return mesh_of(placed, template.shaders, attributes, constants, self.unsupported)

        key = placed.data.as_pointer(), template.shaders, attributes, constants, copy
        return self.meshes.index_of(key, {placed.name_full, owner.name_full}, build)


def is_bare_curve(placed: Any, owner: Any) -> bool:
    """The control curve of a path or a text, which Cycles does not show either."""
    return placed.type == "CURVES" and owner.original.type in ("CURVE", "FONT")
