"""Names the settings that a scene uses and Tandem does not, those of later Blenders included."""

import functools
from collections.abc import Iterable, Iterator
from typing import Any

import bpy

from ..status import Unsupported
from .settings import SETTINGS
from .verdicts import Verdicts

# Where a type keeps the structs that are audited with it.
PARTS = ("cycles", "cycles_visibility", "mist_settings", "dof", "light_linking")


def type_name_of(owner: Any) -> str:
    return "Light" if isinstance(owner, bpy.types.Light) else owner.bl_rna.identifier


def own_properties(owner: Any, base: Any = bpy.types.ID) -> Iterator[Any]:
    """What a user can set, but for what every ID has, and what other add-ons have added."""
    for entry in owner.bl_rna.properties:
        is_cycles = "cycles" in f"{owner.bl_rna.identifier} {entry.identifier}".lower()
        is_foreign = entry.is_runtime and not is_cycles
        is_result = entry.is_readonly and entry.type not in ("POINTER", "COLLECTION")
        is_result = is_result and entry.identifier != "type"
        if not (entry.identifier in base.bl_rna.properties or is_foreign or is_result):
            yield entry


def plain(value: Any) -> Any:
    """Arrays are copied."""
    return value if isinstance(value, str | int | float | set) else tuple(value or ())


def has_value(entry: Any) -> bool:
    return entry.type not in ("POINTER", "COLLECTION")


def is_changed(owner: Any, entry: Any, default: Any = None) -> bool:
    """From its default, which the RNA gives unless the caller does.

    A struct that is always there has no default, and never is.
    """
    value = getattr(owner, entry.identifier)
    if default is not None:
        return plain(value) != default
    if entry.type == "POINTER":
        return value is not None and not entry.is_readonly and not entry.is_never_none
    if entry.type == "COLLECTION":
        return len(value) > 0
    if getattr(entry, "is_array", False):
        return tuple(value) != tuple(entry.default_array)
    return value != (entry.default_flag if entry.is_enum_flag else entry.default)


def audit_unknown(
    owner: Any, unknown: Iterable[tuple[Any, Any]], verdicts: Verdicts
) -> Iterator[str]:
    """Problems with what the table does not know: choices, and properties with their defaults."""
    for entry, default in unknown:
        if is_changed(owner, entry, default):
            yield f"The setting {entry.name} of {owner.bl_rna.name} is ignored"
    for name, values in verdicts.choices.items():
        if (value := getattr(owner, name, values[0])) not in values:
            yield f"The {name} {value} of {owner.bl_rna.name} is not supported"


@functools.cache
def unknown_properties(kind: type) -> list[tuple[Any, None]]:
    listed = SETTINGS["Light" if issubclass(kind, bpy.types.Light) else kind.__name__].listed
    return [(entry, None) for entry in own_properties(kind) if entry.identifier not in listed]


def audit(owner: Any, depsgraph: Any, unsupported: Unsupported, name: str = "") -> None:
    """Of one struct and its parts. `name` is what the list calls it."""
    verdicts = SETTINGS[type_name_of(owner)]
    entries = owner.bl_rna.properties
    for key, named in verdicts.named.items():
        is_used = key in entries and is_changed(owner, entries[key], named.default)
        if is_used and named.matters(owner, depsgraph):
            unsupported.add(named.problem, named.subject or name)
    for problem in audit_unknown(owner, unknown_properties(owner.__class__), verdicts):
        unsupported.add(problem, name)
    for part in PARTS:
        if part in verdicts.listed and (struct := getattr(owner, part, None)) is not None:
            audit(struct, depsgraph, unsupported, name)
