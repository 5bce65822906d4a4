"""What a shader reads from the objects that it is on."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from ..status import Unsupported

DEFAULT_COLOR = ""
# Cycles and Tandem both make these, whatever the mesh holds.
DERIVED = ("uv", "generated", "undisplaced", "N", "tangent", "pointiness", "random_per_island")
NOT_FOUND = (0.0, 0.0, 0.0, 0.0)


@dataclass
class Needs:
    attributes: set[str] = field(default_factory=set)
    properties: set[tuple[str, str]] = field(default_factory=set)  # OBJECT or INSTANCER; a name.
    reads_instancer: bool = False

    def attribute(self, name: str) -> str:
        self.attributes.add(name)
        return stored_name(name)


def stored_name(name: str) -> str:
    """In brackets, since Tandem gives a meaning to `UVMap` and to some endings."""
    return f"[{name}]"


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


def object_constants(
    needs: Needs, placed: Any, instancer: Any, unsupported: Unsupported
) -> tuple[tuple[str, tuple[float, ...]], ...]:
    constants = []
    for kind, name in sorted(needs.properties):
        value = find_property(
            [instancer if kind == "INSTANCER" else None, placed, placed.data], name
        )
        if value is None and kind == "INSTANCER":
            # Python is not shown those of geometry nodes' instances.
            unsupported.add("Attributes of single instances read as zero", name)
        constants.append((property_name(kind, name), value or NOT_FOUND))
    return tuple(constants)
