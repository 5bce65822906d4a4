"""The objects and lights of a view layer, with every instance."""

import math
from collections.abc import Hashable
from typing import Any, NamedTuple

import bpy
import numpy as np

from ..hashes import WORD, random_id_of
from ..rna.audit import audit
from ..shading.attributes import Needs, object_constants
from ..shading.shaders import Shaders
from ..status import Unsupported
from .arrays import read
from .common import CAMERA_RAYS, Record, rays_hidden_from, rows_of
from .curves import curve_settings
from .geometry import OWN, VOXELS, Parts, Wishes, dicing_of, geometry_of, shaders_of_part
from .instance_attributes import InstanceAttributes, Values
from .instances import NO_INSTANCES, Scatter, attribute_records
from .lights import light_of
from .links import Links, list_differences
from .mesh_store import MeshStore
from .motion import Motion, identity_of
from .splats import are_splats
from .volumes import blur_of, state_of

ORIGIN = (0.0, 0.0, 0.0)


class Template(NamedTuple):
    """What the instances of one thing by one instancer have in common."""

    record: Record
    part: int
    shaders: tuple[int, ...]
    needs: Needs
    constants: Values
    scatter: Scatter


def asset_of(placed: Any) -> str:
    while placed.parent:
        placed = placed.parent
    return placed.name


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
        self,
        depsgraph: Any,
        shaders: Shaders,
        meshes: MeshStore,
        unsupported: Unsupported,
        dices: bool,
    ) -> None:
        self.dices = dices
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
        self._parts = Parts(depsgraph)
        self._links = Links(unsupported)
        self._instance_attributes = InstanceAttributes(depsgraph, unsupported)
        self._curve_settings = tuple(curve_settings(depsgraph.scene_eval).values())
        self._needs: dict[tuple[int, ...], Needs] = {}

    def read(self, instance: Any, space: Any, motion: Motion | None) -> None:
        placed = instance.object
        owner = instance.parent if instance.is_instance else placed
        if space and not owner.visible_in_viewport_get(space):
            return
        if placed.name_full not in self._listed:
            self._listed.add(placed.name_full)
            audit(placed, self.depsgraph, self.unsupported, placed.name)
        kind = placed.type
        for part in self._parts.of(instance, placed, owner):
            self._add_object(instance, placed, owner, part, motion)
        if kind == "MESH" or not instance.show_self:
            return
        if kind == "LIGHT" and (space is None or space.shading.use_scene_lights_render):
            self._add_light(instance, placed, owner)
        elif kind in ("GPENCIL", "GREASEPENCIL"):
            self.unsupported.add("Grease Pencil is drawn by Blender, if at all", owner.name)

    def pass_over(self, instance: Any) -> None:
        """In place of `read`, for one that is culled."""
        if instance.is_instance:
            self._instance_attributes.pass_over(instance)

    def finish(self) -> None:
        """After the last `read`."""
        for template in self._templates.values():
            if template.scatter.random_ids:
                self.objects += template.scatter.to_objects(
                    template.record, template.constants, self.instances
                )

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
        constants = dict(object_constants(needs, instance))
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
                "attributes": attribute_records(constants),
                "links": self._links.of(placed, owner),
            }
        )

    def _add_object(
        self, instance: Any, placed: Any, owner: Any, part: int, motion: Motion | None
    ) -> None:
        key = placed.data.as_pointer(), placed.name_full, owner.name_full, part
        template = self._templates.get(key)
        if template is None:
            template = self._templates[key] = self._template_of(instance, owner, part, motion)
        transform = self._transform_of(instance)
        if transform is None:
            return
        moves = motion.of(instance) if motion else ()
        needs, own = template.needs, None
        if (needs.properties or needs.reads_particles) and instance.is_instance:
            own = self._instance_attributes.of(instance, needs)
        if instance.is_instance and not moves and not needs.reads_instancer:
            template.scatter.add(transform, instance.random_id & WORD, own)
            return
        record = template.record | {"transform": transform, "motion": moves}
        if own:
            record["attributes"] = attribute_records(template.constants | own)
        if instance.is_instance:
            record["random_id"] = instance.random_id & WORD
        if template.needs.reads_instancer:
            # Tandem stores these in the mesh, so each instance needs a copy.
            record["mesh"] = self._mesh_index(
                instance, owner, template, motion, identity_of(instance)
            )
            record |= {f"instancer_{key}": at for key, at in place_on_instancer(instance).items()}
        self.objects.append(record)

    def _template_of(self, instance: Any, owner: Any, part: int, motion: Motion | None) -> Template:
        placed = instance.object
        override = self.depsgraph.view_layer_eval.material_override
        slots = [slot.material for slot in placed.material_slots] or [None]
        materials = shaders_of_part(placed, part, self.depsgraph, slots)
        kind = "SPLATS" if are_splats(placed) else placed.type
        shaders = tuple(self.shaders.index_of(override or material, kind) for material in materials)
        record = object_info(placed, owner) | terminator_offsets(placed)
        record |= {
            "asset": asset_of(placed),
            "hidden_from": self._hidden_from(placed, owner),
            "holdout": placed.is_holdout or owner.original.holdout_get(view_layer=self.layer),
            "instancer_generated": ORIGIN,
            "instancer_uv": ORIGIN,
            "motion": (),
            "instances": NO_INSTANCES,
            "links": self._links.of(placed, owner),
            "ambient_distance": placed.cycles.ao_distance or owner.cycles.ao_distance,
        }
        used = [self.shaders.records[index] for index in shaders]
        list_differences(record["links"], used, placed.name, self.unsupported)
        if shaders not in self._needs:
            self._needs[shaders] = self.shaders.needs_of(shaders)
        constants = dict(object_constants(self._needs[shaders], instance))
        record["attributes"] = attribute_records(constants)
        template = Template(record, part, shaders, self._needs[shaders], constants, Scatter())
        if part == OWN and placed.type == "MESH":
            list_other_tangents(placed, template.needs.tangents, self.unsupported)
        if not template.needs.reads_instancer:
            record["mesh"] = self._mesh_index(instance, owner, template, motion, None)
        return template

    def _mesh_index(
        self, instance: Any, owner: Any, template: Template, motion: Motion | None, copy: Hashable
    ) -> int:
        placed, part, needs = instance.object, template.part, template.needs
        dicing = dicing_of(instance, part, self.depsgraph, self.unsupported) if self.dices else None
        steps = motion.deformation_of(instance, part) if motion else []
        scene = self.depsgraph.scene_eval
        blur = blur_of(placed, scene) if motion and motion.blurs and part == VOXELS else {}

        def build() -> Record:
            wishes = Wishes(template.shaders, needs, steps, dicing, blur)
            return geometry_of(placed, part, self.depsgraph, wishes, self.unsupported)

        is_shared = part == OWN or placed.type == "VOLUME"
        source = placed.data.as_pointer(), None if is_shared else (placed.name_full, part)
        style: Hashable = None
        if part == VOXELS:
            style = state_of(placed, scene), *blur.values()
        elif part != OWN or placed.type == "CURVES":
            style = self._curve_settings
        moment = motion.moment if motion and steps else None
        key = source, style, template.shaders, needs.key(), repr(dicing), copy, moment
        return self.meshes.index_of(key, {placed.name_full, owner.name_full}, build)
