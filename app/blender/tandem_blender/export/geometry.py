"""What an object shows: its mesh, curves, points or voxels, or a particle system's hair."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ..shading.attributes import Needs
from ..status import Unsupported
from .arrays import Shape, finite, read
from .common import Record
from .curves import curves_or_points_of, shape_with_radii
from .dicing import adaptive_modifier, dicing_settings
from .meshes import mesh_of, mesh_shape
from .particle_hair import HairSystem, hair_modifiers
from .volumes import smoke_domain, volume_of

# A part is the place of a hair system's modifier, or one of these.
OWN = -1
VOXELS = -2


class Parts:
    """Those that Cycles shows of each instance."""

    def __init__(self, depsgraph: Any) -> None:
        self.depsgraph = depsgraph
        layer = depsgraph.view_layer
        self._shown = {"MESH": layer.use_solid, "POINTCLOUD": True, "CURVES": layer.use_strand}
        self._voxels = [VOXELS] if layer.use_volumes else []
        self._modified: dict[str, tuple[list[int], bool]] = {}

    def of(self, instance: Any, placed: Any, owner: Any) -> list[int]:
        """Text, metaballs and curves with a surface come again, as instances of meshes."""
        kind = placed.type
        parts = [OWN] if self._shown.get(kind) and instance.show_self else []
        # The control curve of a path or a text.
        if kind == "CURVES" and owner.original.type in ("CURVE", "FONT"):
            return []
        if kind == "VOLUME" and instance.show_self:
            return self._voxels
        if kind != "MESH":
            return parts
        if (name := placed.name_full) not in self._modified:
            systems = hair_modifiers(placed, self.depsgraph) if self._shown["CURVES"] else []
            self._modified[name] = systems, smoke_domain(placed) is not None
        hair, is_domain = self._modified[name]
        # What geometry nodes instance has their object's modifiers, but is not its own mesh.
        if not (hair or is_domain) or not is_own_data(instance):
            return parts
        if is_domain:
            parts = self._voxels if instance.show_self else []
        return parts + hair if instance.show_particles else parts


def is_own_data(instance: Any) -> bool:
    return not instance.is_instance or instance.object.data == instance.instance_object.data


def is_adaptive(instance: Any, part: int, depsgraph: Any) -> bool:
    placed = instance.object
    is_mesh = part == OWN and placed.type == "MESH"
    return is_mesh and adaptive_modifier(placed, depsgraph) is not None and is_own_data(instance)


def is_cage(instance: Any, part: int, depsgraph: Any) -> bool:
    """In edit mode Blender gives only a wrapper of the cage, without its attributes."""
    return is_adaptive(instance, part, depsgraph) and not instance.object.original.data.is_editmode


def shape_of(instance: Any, part: int, depsgraph: Any) -> Shape:
    placed = instance.object
    if part != OWN:
        return HairSystem(placed, part, depsgraph).shape()
    if placed.type == "MESH":
        return mesh_shape(placed, is_cage(instance, part, depsgraph))
    return shape_with_radii(placed)


def has_velocities(placed: Any, part: int) -> bool:
    found = placed.data.attributes.get("velocity") if part == OWN else None
    return found is not None and (found.domain, found.data_type) == ("POINT", "FLOAT_VECTOR")


def steps_by_velocity(instance: Any, seconds: float, depsgraph: Any) -> list[Shape | None]:
    """Half of `seconds` before and after."""
    shape = shape_of(instance, OWN, depsgraph)
    way = read(instance.object.data.attributes["velocity"].data, "vector", 3) * np.float32(
        seconds / 2
    )
    if len(way) != len(shape.positions) or not way.any():
        return []
    return [Shape(finite(shape.positions + side * way), radii=shape.radii) for side in (-1, 1)]


def shaders_of_part(placed: Any, part: int, depsgraph: Any, slots: Sequence[Any]) -> Sequence[Any]:
    """As in Cycles, curves and points have only their first."""
    if part == VOXELS:
        return slots
    if part != OWN:
        return [slots[HairSystem(placed, part, depsgraph).slot(len(slots))]]
    return slots if placed.type == "MESH" else slots[:1]


def dicing_of(instance: Any, part: int, depsgraph: Any, unsupported: Unsupported) -> Record | None:
    if not is_cage(instance, part, depsgraph):
        if is_adaptive(instance, part, depsgraph):
            unsupported.add("Subdivision is not adaptive in Edit Mode", instance.object.name)
        return None
    return dicing_settings(instance.object.modifiers[-1], depsgraph, unsupported)


class Wishes(NamedTuple):
    """What to read of a part besides its shape."""

    shaders: Sequence[int]
    needs: Needs
    steps: Sequence[Shape | None]
    dicing: Record | None
    blur: Record  # Of voxels.


def geometry_of(
    placed: Any, part: int, depsgraph: Any, wishes: Wishes, unsupported: Unsupported
) -> Record:
    shaders, needs, steps, dicing, blur = wishes
    if part == VOXELS:
        return volume_of(placed, depsgraph, shaders, needs, blur, unsupported)
    if part != OWN:
        return HairSystem(placed, part, depsgraph).record(shaders[0], needs, steps)
    if placed.type == "MESH":
        return mesh_of(placed, shaders, needs.attributes, steps, dicing, unsupported)
    return curves_or_points_of(placed, depsgraph.scene_eval, shaders[0], needs, steps, unsupported)
