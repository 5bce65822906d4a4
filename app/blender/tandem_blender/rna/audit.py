"""Names the settings that a scene uses and Tandem does not, those of later Blenders included."""

import functools
import operator
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import bpy

from ..status import Unsupported
from .settings import SETTINGS
from .verdicts import Named, Verdicts

# Where a type keeps the structs that are audited with it.
PARTS = ("cycles", "cycles_visibility", "mist_settings", "dof", "light_linking")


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


def test_of_change(entry: Any, default: Any = None) -> Callable[[Any], bool]:
    """Of a value from its default, which the RNA gives unless the caller does.

    A struct that is always there has no default, and never changes.
    """
    if default is not None:
        return lambda value: plain(value) != default
    if entry.type == "POINTER":
        is_optional = not entry.is_readonly and not entry.is_never_none
        return lambda value: is_optional and value is not None
    if entry.type == "COLLECTION":
        return lambda value: len(value) > 0
    if getattr(entry, "is_array", False):
        usual = tuple(entry.default_array)
        return lambda value: tuple(value) != usual
    return functools.partial(
        operator.ne, entry.default_flag if entry.is_enum_flag else entry.default
    )


def audit_unknown(
    owner: Any, unknown: Iterable[tuple[Any, Any]], verdicts: Verdicts
) -> Iterator[str]:
    """Problems with what the table does not know: choices, and properties with their defaults."""
    for entry, default in unknown:
        if test_of_change(entry, default)(getattr(owner, entry.identifier)):
            yield f"The setting {entry.name} of {owner.bl_rna.name} is ignored"
    for name, values in verdicts.choices.items():
        if (value := getattr(owner, name, values[0])) not in values:
            yield f"The {name} {value} of {owner.bl_rna.name} is not supported"


class Checks(NamedTuple):
    """What is looked at in each struct of one type. A scene may have many thousands."""

    verdicts: Verdicts
    named: list[tuple[str, Callable[[Any], bool], Named]]
    unknown: list[tuple[Any, None]]
    parts: list[str]


@functools.cache
def checks_for(kind: Any) -> Checks:
    verdicts = SETTINGS["Light" if issubclass(kind, bpy.types.Light) else kind.__name__]
    entries = kind.bl_rna.properties
    return Checks(
        verdicts,
        [
            (key, test_of_change(entries[key]), named)
            for key, named in verdicts.named.items()
            if key in entries
        ],
        [
            (entry, None)
            for entry in own_properties(kind)
            if entry.identifier not in verdicts.listed
        ],
        [part for part in PARTS if part in verdicts.listed],
    )


def audit(owner: Any, depsgraph: Any, unsupported: Unsupported, name: str = "") -> None:
    """Of one struct and its parts. `name` is what the list calls it."""
    checks = checks_for(owner.__class__)
    for key, is_changed, named in checks.named:
        if is_changed(getattr(owner, key)) and named.matters(owner, depsgraph):
            unsupported.add(named.problem, name)
    for problem in audit_unknown(owner, checks.unknown, checks.verdicts):
        unsupported.add(problem, name)
    for part in checks.parts:
        if (struct := getattr(owner, part, None)) is not None:
            audit(struct, depsgraph, unsupported, name)
