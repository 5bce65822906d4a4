"""What the latest render had to tell, for the panels."""

import contextlib
import re
from collections.abc import Hashable, Iterator
from typing import Any

MAX_NAMES = 4
COINCIDENT = "Surfaces coincide, where Cycles may show dark patches or other light"
# How those of Tandem's notes begin that tell of a difference in the picture.
LISTED_NOTES = ("a clamp takes some of the light",)


class TandemError(Exception):
    """A failure whose text is meant for the user."""


class Unsupported:
    """The one list of what a render leaves out or replaces."""

    def __init__(self) -> None:
        self._names: dict[str, dict[str, None]] = {}
        self._remembered: dict[Hashable, Unsupported] = {}

    def clear(self) -> None:
        """What is remembered can still be recalled."""
        self._names = {}

    @contextlib.contextmanager
    def remembering(self, key: Hashable) -> Iterator[None]:
        """For a cache, around the making of an item. It recalls the item's lines at each use."""
        made, outer = Unsupported(), self._names
        self._names = made._names
        try:
            yield
        finally:
            self._names = outer
            self.add_all(made)
            self._remembered.pop(key, None)
            if made._names:
                self._remembered[key] = made

    def recall(self, key: Hashable) -> None:
        if self._remembered and key in self._remembered:
            self.add_all(self._remembered[key])

    def add(self, problem: str, name: str = "") -> None:
        names = self._names.setdefault(problem, {})
        if name:
            names[name] = None

    def add_all(self, other: "Unsupported") -> None:
        for problem, names in other._names.items():
            self._names.setdefault(problem, {}).update(names)

    def add_warning(self, warning: str, names: dict[str, list[str]]) -> None:
        """One of Tandem's own, which knows the parts of a scene only by their numbers."""
        # Such as `lights[2]`, or after an edit of it, `lights/2`.
        found = re.fullmatch(r"([a-z]+)[/\[](\d+)\S*: (.*)", warning, re.DOTALL)
        if found is None or int(found[2]) >= len(names.get(found[1], ())):
            self.add(warning)
        # The translation has listed such nodes already, by Blender's names for them.
        elif not re.match(r"the shader node \w+ is not supported", found[3]):
            self.add(found[3][:1].upper() + found[3][1:], names[found[1]][int(found[2])])

    def add_note(self, note: str) -> None:
        if note.startswith(LISTED_NOTES):
            self.add(note[:1].upper() + note[1:])

    def add_coincidences(self, pairs: list[list[str]], names: dict[str, list[str]]) -> None:
        """Tandem knows objects and lights by paths such as `objects/3`."""
        self._names.pop(COINCIDENT, None)
        for pair in pairs:
            paths = (path.split("/") for path in pair)
            first, second = (names[part][int(index)] for part, index in paths)
            self.add(COINCIDENT, first if first == second else f"{first} with {second}")

    def lines(self) -> list[str]:
        # Copies, since the panel reads while a render's thread adds.
        return [line_of(problem, list(names)) for problem, names in list(self._names.items())]


def names_in(scene: dict[str, Any]) -> dict[str, list[str]]:
    parts = "shaders", "objects", "lights"
    users = {placed["mesh"]: placed["name"] for placed in scene["objects"]}
    meshes = [users.get(index, "") for index in range(len(scene["meshes"]))]
    return {part: [item["name"] for item in scene[part]] for part in parts} | {"meshes": meshes}


def line_of(problem: str, names: list[str]) -> str:
    if not names:
        return problem
    rest = f" and {len(names) - MAX_NAMES} more" if len(names) > MAX_NAMES else ""
    return f"{problem} ({', '.join(names[:MAX_NAMES])}{rest})"


class Status:
    def __init__(self) -> None:
        self.unsupported: Unsupported | None = None
        self.devices: list[dict[str, Any]] = []
        self.health: dict[str, dict[str, Any]] = {}
        self.error = ""
        self.timeline: list[dict[str, Any]] = []

    def note_health(self, devices: list[dict[str, Any]]) -> None:
        self.health = {device["id"]: device for device in devices}


latest = Status()
