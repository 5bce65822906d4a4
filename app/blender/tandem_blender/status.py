"""What the latest render had to tell, for the panels."""

import re
from typing import Any

MOST_NAMES = 4


class TandemError(Exception):
    """A failure whose text is meant for the user."""


class Unsupported:
    """The one list of what a render leaves out or replaces."""

    def __init__(self) -> None:
        self._names: dict[str, dict[str, None]] = {}

    def add(self, problem: str, name: str = "") -> None:
        names = self._names.setdefault(problem, {})
        if name:
            names[name] = None

    def add_warning(self, warning: str, shader_names: list[str]) -> None:
        """One of Tandem's own, which knows a shader only by its number."""
        found = re.fullmatch(r"shaders\[(\d+)\]\S*: (.*)", warning, re.DOTALL)
        if found is None or int(found[1]) >= len(shader_names):
            self.add(warning)
        # The translation has listed such nodes already, by Blender's names for them.
        elif not re.match(r"the shader node \w+ is not supported", found[2]):
            self.add(found[2][:1].upper() + found[2][1:], shader_names[int(found[1])])

    def lines(self) -> list[str]:
        # Copies, since the panel reads while a render's thread adds.
        return [line_of(problem, list(names)) for problem, names in list(self._names.items())]


def line_of(problem: str, names: list[str]) -> str:
    if not names:
        return problem
    rest = f" and {len(names) - MOST_NAMES} more" if len(names) > MOST_NAMES else ""
    return f"{problem} ({', '.join(names[:MOST_NAMES])}{rest})"


class Status:
    def __init__(self) -> None:
        self.unsupported: Unsupported | None = None
        self.devices: list[dict[str, Any]] = []
        self.health: dict[str, dict[str, Any]] = {}
        self.error = ""

    def note_health(self, devices: list[dict[str, Any]]) -> None:
        self.health = {device["id"]: device for device in devices}


latest = Status()
