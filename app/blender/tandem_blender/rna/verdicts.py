"""The form of the tables, which say for one of Blender's types what becomes of each property."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple


class Named(NamedTuple):
    """A line of the Not Supported list."""

    problem: str
    # Given the owner and the depsgraph: whether a value other than the default matters.
    matters: Callable[[Any, Any], Any] = lambda owner, depsgraph: True


@dataclass
class Verdicts:
    """The texts are lists of names. `name=A|B` also lists the values of a choice that are known."""

    # The add-on reads them.
    translated: str = ""
    # Blender applies them, before the scene reaches an engine or after the picture has left it.
    by_blender: str = ""
    # Cycles' picture is the same whatever they are, but for its noise.
    no_effect: str = ""
    # They matter only to something that is named when it is used.
    of_named: str = ""
    named: dict[str, Named] = field(default_factory=dict)

    @cached_property
    def choices(self) -> dict[str, list[str]]:
        entries = (entry.partition("=") for entry in self.translated.split())
        return {name: values.split("|") for name, _, values in entries if values}

    @cached_property
    def listed(self) -> list[str]:
        words = f"{self.translated} {self.by_blender} {self.no_effect} {self.of_named}".split()
        return [word.partition("=")[0] for word in words] + list(self.named)
