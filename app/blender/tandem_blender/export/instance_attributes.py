"""What single instances have of their own: attributes from geometry nodes, and their particles."""

from array import array
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import bpy
import numpy as np

from ..hashes import WORD, hash_words
from ..shading.attributes import Needs, property_name
from ..status import Unsupported
from .arrays import LAYOUTS, read

Values = dict[str, tuple[float, ...]]  # Each has four numbers.
NO_ID = 2**31 - 1
IDS = 8  # For each instance, from the innermost level out.
OUT_OF_REACH = "Attributes are not read if several children on faces or vertices have instances"
TOO_OLD = "Attributes of single instances are not read before Blender 4.5"


def widened(values: np.ndarray) -> np.ndarray:
    """As Blender turns any attribute into a colour."""
    columns = values.reshape(len(values), -1)
    colors = np.ones((len(values), 4), np.float32)
    colors[:, :3] = columns if columns.shape[1] == 1 else 0
    colors[:, : columns.shape[1]] = columns
    return colors


class Level:
    """The instances of one geometry. Blender shows an engine only their ids, level by level."""

    def __init__(self, geometry: Any, own_type: str = "") -> None:
        self._geometry = geometry  # It owns all the rest.
        shown = {
            "MESH": geometry.mesh,
            "CURVES": geometry.curves,
            "VOLUME": geometry.volume,
            "POINTCLOUD": geometry.pointcloud,
        }
        # Beside other things, instances are one level down.
        self.skips_an_id = any(data for kind, data in shown.items() if kind != own_type)
        self._points = geometry.instances_pointcloud()
        self._references = geometry.instance_references() if self._points else []
        self._columns: dict[str, np.ndarray | None] = {}
        self._indices: dict[int, int] | None = None
        if self._points:
            stored = self._points.attributes
            self._handles = read(stored[".reference_index"].data, "value", 1, np.int32)
            if "id" in stored and stored["id"].data_type == "INT":
                ids = read(stored["id"].data, "value", 1, np.int32).tolist()
                self._indices = dict(zip(reversed(ids), reversed(range(len(ids))), strict=True))
        self._latest = -1, -1

    def index_of(self, identifier: int) -> int | None:
        """An id that is taken is replaced by a random one, but instances come in their order."""
        if not self._points:
            return None
        if self._indices is None:
            return identifier if 0 <= identifier < len(self._handles) else None
        if identifier != self._latest[0]:
            following = (self._latest[1] + 1) % len(self._handles)
            self._latest = identifier, self._indices.get(identifier, following)
        return self._latest[1]

    def value(self, name: str, index: int) -> tuple[float, ...] | None:
        if name not in self._columns:
            source = self._points.attributes.get(name)
            is_read = source is not None and source.data_type in LAYOUTS
            self._columns[name] = (
                widened(read(source.data, *LAYOUTS[source.data_type])) if is_read else None
            )
        column = self._columns[name]
        return None if column is None else tuple(column[index].tolist())

    def reference(self, index: int) -> Any:
        """An object, a collection or a geometry. Each is the same Python object every time."""
        return self._references[self._handles[index]]


class Members(NamedTuple):
    """The objects of an instanced collection, by their ids."""

    objects: list[Any]
    skips_an_id: bool = False

    def index_of(self, identifier: int) -> int | None:
        return identifier if 0 <= identifier < len(self.objects) else None

    def value(self, name: str, index: int) -> None:
        return None

    def reference(self, index: int) -> Any:
        return self.objects[index]


class Children(NamedTuple):
    """Of an instancer on faces or vertices. Ids tell the place, but not the child."""

    objects: list[Any]  # Those that have instances of their own.
    skips_an_id: bool = False

    def index_of(self, identifier: int) -> int | None:
        return 0

    def value(self, name: str, index: int) -> None:
        return None

    def reference(self, index: int) -> Any:
        return self.objects[0] if len(self.objects) == 1 else None


AnyLevel = Level | Members | Children


def runs_geometry_nodes(placed: Any) -> bool:
    return any(modifier.type == "NODES" for modifier in placed.original.modifiers)


def has_instances(placed: Any) -> bool:
    return runs_geometry_nodes(placed) or placed.instance_type != "NONE"


def shown_members(collection: Any, hiding: str) -> Iterator[str]:
    if not getattr(collection, hiding):
        yield from (each.name_full for each in collection.objects if not getattr(each, hiding))
        for child in collection.children:
            yield from shown_members(child, hiding)


def particle_values(instance: Any, frame: float) -> Values:
    system, index = instance.particle_system, instance.persistent_id[0]
    if system is None or index >= len(system.particles):
        return {}
    particle = system.particles[index]
    numbers = {
        "index": index,
        "random": hash_words(index, 0) / WORD,
        "age": frame - particle.birth_time,
        "lifetime": particle.lifetime,
        "size": particle.size,
    }
    vectors = {
        name: getattr(particle, name)[:] for name in ("location", "velocity", "angular_velocity")
    }
    vectors |= {name: (number,) * 3 for name, number in numbers.items()}
    return {f"particle_{name}": (*vector, 1.0) for name, vector in vectors.items()}


class InstanceAttributes:
    def __init__(self, depsgraph: Any, unsupported: Unsupported) -> None:
        self.depsgraph = depsgraph
        self.frame = depsgraph.scene_eval.frame_current_final
        self.unsupported = unsupported
        self._levels: dict[Any, AnyLevel | None] = {}
        self._is_too_old = False
        # The ids of the latest instancer's culled instances, since levels count all that come.
        self._passed_owner = None
        self._passed = array("i")

    def pass_over(self, instance: Any) -> None:
        if (owner := instance.parent) != self._passed_owner:
            self._passed_owner, self._passed = owner, array("i")
        self._passed.extend(instance.persistent_id[:])

    def of(self, instance: Any, needs: Needs) -> Values:
        """Only those that it has."""
        values = particle_values(instance, self.frame) if needs.reads_particles else {}
        names = [name for kind, name in needs.properties if kind == "INSTANCER"]
        if not names:
            return values
        if self._passed:
            for first in range(0, len(self._passed), IDS):
                self._follow(self._passed_owner, self._passed[first : first + IDS])
            self._passed = array("i")
        steps, is_lost = self._follow(instance.parent, instance.persistent_id[:])
        for name in names:
            for level, index in steps:
                if value := level.value(name, index):
                    values[property_name("INSTANCER", name)] = value
            if self._is_too_old:
                self.unsupported.add(TOO_OLD, name)
            elif is_lost and runs_geometry_nodes(instance.instance_object):
                self.unsupported.add(OUT_OF_REACH, name)
        return values

    def _follow(
        self, owner: Any, persistent_id: Sequence[int]
    ) -> tuple[list[tuple[AnyLevel, int]], bool]:
        """The levels and the places in them from the outermost in, and whether more lie below."""
        ids = [each for each in persistent_id if each != NO_ID]
        steps = []
        level = self._level_of(owner)
        while level and len(ids) > level.skips_an_id:
            del ids[len(ids) - level.skips_an_id :]
            if (index := level.index_of(ids.pop())) is None:
                break
            steps.append((level, index))
            level = self._level_of(level.reference(index)) if ids else None
        return steps, level is None and len(ids) > 1

    def _level_of(self, source: Any) -> AnyLevel | None:
        if source not in self._levels:
            self._levels[source] = self._new_level(source)
        return self._levels[source]

    def _new_level(self, source: Any) -> AnyLevel | None:
        if isinstance(source, bpy.types.Collection):
            # Geometry nodes count only the objects that are shown, and take two ids for each.
            hiding = "hide_render" if self.depsgraph.mode == "RENDER" else "hide_viewport"
            shown = set(shown_members(source, hiding))
            members = (each for each in source.all_objects if each.name_full in shown)
            return Members([each for each in members for _ in range(2)])
        if not isinstance(source, bpy.types.Object):
            return Level(source) if source is not None else None
        if runs_geometry_nodes(source):
            if hasattr(source, "evaluated_geometry"):
                return Level(source.evaluated_get(self.depsgraph).evaluated_geometry(), source.type)
            self._is_too_old = True
        elif source.instance_type == "COLLECTION" and source.instance_collection:
            return Members(list(source.instance_collection.all_objects))
        elif source.instance_type in ("VERTS", "FACES"):
            children = source.original.children
            return Children([each for each in children if has_instances(each)])
        return None
