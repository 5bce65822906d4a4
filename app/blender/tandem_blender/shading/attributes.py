"""What a shader reads from the objects that it is on."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any

import bpy

from ..export.common import Record

DEFAULT_COLOR = ""
ISLANDS = "random_per_island"
POINTINESS = "pointiness"
NORMALS = "N"
# After a name that the Attribute node may find as a tangent. A UV map can have that name too.
AS_TANGENT = "\n"
# Before 5.3, Cycles kept these names for itself. In a mesh, the first few read as zero.
EMPTY_BEFORE_5_3 = ("color", "density", "flame", "heat", "temperature", "velocity", "particle")
DERIVED_BEFORE_5_3 = ("uv", "tangent")
# Cycles may make these, and Tandem does not.
NOT_DERIVED = ("P", "Ng", "undisplaced", "undisplaced_N", "undeformed", "undisplaced_tangent")
NOT_FOUND = (0.0, 0.0, 0.0, 0.0)


@dataclass
class Needs:
    attributes: set[str] = field(default_factory=set)
    properties: set[tuple[str, str]] = field(default_factory=set)  # OBJECT or INSTANCER; a name.
    reads_instancer: bool = False
    tangents: set[str] = field(default_factory=set)  # By their UV sets.
    reads_particles: bool = False
    reads_uvs: bool = False
    reads_curve_normals: bool = False
    grids: set[str] = field(default_factory=set)  # Besides `attributes`, by their own names.

    def key(self) -> Hashable:
        """Of all that decides what is read of geometry."""
        names = frozenset(self.attributes), frozenset(self.grids)
        return names, self.reads_uvs, self.reads_curve_normals

    def attribute(self, name: str) -> str:
        self.attributes.add(name)
        return stored_name(name)


def stored_name(name: str) -> str:
    """In brackets, since Tandem gives a meaning to `UVMap` and to some endings."""
    return f"[{name}]"


def is_reserved(name: str) -> bool:
    """Whether Cycles passes over a mesh's own attribute of this name."""
    is_its_own = name in EMPTY_BEFORE_5_3 + DERIVED_BEFORE_5_3 or name.endswith(".tangent")
    return is_its_own and bpy.app.version < (5, 3)


def is_tangent(name: str) -> bool:
    return name.rpartition(".")[2] == "tangent"


def constant_attribute(name: str, value: tuple[float, ...]) -> Record:
    values = tuple(map(float, value))
    return {"name": name, "domain": "constant", "width": len(values), "values": values}


def property_name(kind: str, name: str) -> str:
    return f"{kind.lower()}[{name}]"


def as_color(value: Any) -> tuple[float, ...] | None:
    if isinstance(value, int | float):
        return (float(value),) * 3 + (1.0,)
    try:
        numbers = tuple(float(part) for part in value)
    except (TypeError, ValueError):
        return None
    return numbers + (0.0, 0.0, 0.0, 1.0)[len(numbers) :] if 0 < len(numbers) <= 4 else None


def find_property(owners: Iterable[Any], name: str) -> tuple[float, ...] | None:
    """A custom property or a built-in one, of the first owner that has either."""
    for owner in filter(None, owners):
        value = owner.get(name)
        if value is None:
            try:
                value = owner.path_resolve(name)
            except ValueError:
                continue
        if color := as_color(value):
            return color
    return None


def object_constants(needs: Needs, instance: Any) -> tuple[tuple[str, tuple[float, ...]], ...]:
    placed = instance.object
    constants = []
    for kind, name in sorted(needs.properties):
        owners = [placed, placed.data]
        if kind == "INSTANCER" and instance.is_instance:
            particles = instance.particle_system
            owners = [particles and particles.settings, instance.parent, *owners]
        constants.append((property_name(kind, name), find_property(owners, name) or NOT_FOUND))
    return tuple(constants)
