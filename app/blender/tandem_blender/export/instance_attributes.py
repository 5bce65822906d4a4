"""What single instances have of their own: attributes from geometry nodes, and their particles."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from ..hashes import WORD, hash_words
from ..shading.attributes import Needs, property_name
from ..status import Unsupported
from .arrays import LAYOUTS, read

Values = dict[str, tuple[float, ...]]  # Each has four numbers.
NO_ID = 2**31 - 1
IN_COLLECTIONS = "Attributes of instances are not read inside an instanced collection"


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
        self._below: dict[int, Level | None] = {}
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

    def below(self, index: int) -> "Level | None":
        handle = int(self._handles[index])
        if handle not in self._below:
            reference = self._references[handle]
            if getattr(reference, "type", "") == "MESH" and runs_geometry_nodes(reference):
                self._below[handle] = Level(reference.evaluated_geometry(), "MESH")
            else:
                is_geometry = hasattr(reference, "instances_pointcloud")
                self._below[handle] = Level(reference) if is_geometry else None
        return self._below[handle]


def runs_geometry_nodes(placed: Any) -> bool:
    return any(modifier.type == "NODES" for modifier in placed.modifiers)


def hides_geometry_nodes(placed: Any) -> bool:
    members = placed.instance_collection.all_objects if placed.instance_collection else []
    return any(runs_geometry_nodes(each) or hides_geometry_nodes(each) for each in members)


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
        self.frame = depsgraph.scene_eval.frame_current_final
        self.unsupported = unsupported
        self._levels: dict[Hashable, Level | None] = {}

    def of(self, instance: Any, needs: Needs) -> Values:
        """Only those that it has."""
        values = particle_values(instance, self.frame) if needs.reads_particles else {}
        names = [name for kind, name in needs.properties if kind == "INSTANCER"]
        level = self._top_level(instance.parent, names) if names else None
        ids = [each for each in instance.persistent_id if each != NO_ID] if level else []
        while level and len(ids) > level.skips_an_id:
            del ids[len(ids) - level.skips_an_id :]
            if (index := level.index_of(ids.pop())) is None:
                break
            for name in names:
                if value := level.value(name, index):
                    values[property_name("INSTANCER", name)] = value
            level = level.below(index)
        return values

    def _top_level(self, owner: Any, names: Sequence[str]) -> Level | None:
        if (key := owner.name_full) not in self._levels:
            self._levels[key] = None
            problem = IN_COLLECTIONS if hides_geometry_nodes(owner.original) else ""
            if runs_geometry_nodes(owner.original):
                if hasattr(owner, "evaluated_geometry"):
                    self._levels[key] = Level(owner.evaluated_geometry(), owner.type)
                else:
                    problem = "Attributes of single instances are not read before Blender 4.5"
            for name in names if problem else ():
                self.unsupported.add(problem, name)
        return self._levels[key]
