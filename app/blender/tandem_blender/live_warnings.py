"""Tandem's warnings about the parts of a scene that is being edited.

A session gives each warning once, and never takes one back. So after an edit of what one was about,
they are in doubt until Tandem has been asked for all that hold.
"""

import re

from .messages import Message
from .shading.shaders import WORLD
from .status import Unsupported, names_in


def shaders_of(item: Message) -> set[int]:
    """Of a mesh or a light."""
    return {user["shader"] for user in item.get("slots", [item]) if "shader" in user}


def shaders_in_use(scene: Message) -> set[int]:
    return {WORLD}.union(*map(shaders_of, scene["meshes"] + scene["lights"]))


class LiveWarnings:
    def __init__(self) -> None:
        self.unsupported = Unsupported()
        self.are_in_doubt = False
        # All that any warning has been about, since a fault that comes back is not told again.
        self._subjects: set[tuple[str, int]] = set()
        self._shaders_in_use: set[int] = set()

    def take(self, warning: str, scene: Message) -> bool:
        """False if it is about no part of the scene."""
        found = re.match(r"(shaders|meshes|objects|lights)[/\[](\d+)", warning)
        if found:
            self._subjects.add((found[1], int(found[2])))
            self._shaders_in_use = shaders_in_use(scene)
            self.unsupported.add_warning(warning, names_in(scene))
        return found is not None

    def replace(self, warnings: list[str], scene: Message) -> None:
        self.unsupported.clear()
        for warning in warnings:
            self.take(warning, scene)

    def note_edits(self, paths: set[str], scene: Message) -> None:
        if not self._subjects or paths == {"camera"}:
            return
        before, self._shaders_in_use = self._shaders_in_use, shaders_in_use(scene)
        paths = paths | {f"shaders/{index}" for index in before ^ self._shaders_in_use}
        for part, index in self._subjects:
            shaders = set().union(*map(shaders_of, scene[part][index : index + 1]))
            causes = {part, f"{part}/{index}", *(f"shaders/{shader}" for shader in shaders)}
            self.are_in_doubt |= not causes.isdisjoint(paths)
