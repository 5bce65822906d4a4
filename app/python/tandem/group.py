"""A model in a scene."""

import ctypes
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tandem import _native as native

if TYPE_CHECKING:
    from tandem.scene import Scene


class _Field:
    """An attribute that is a field of the group's record."""

    def __set_name__(self, _owner: type, name: str) -> None:
        self._name = name

    def __get__(self, group: "Group", _owner: type) -> Any:
        return self if group is None else group.scene[f"{group.path}/{self._name}"]

    def __set__(self, group: "Group", value: Any) -> None:
        group.scene[f"{group.path}/{self._name}"] = value


class Group:
    """Objects and lamps that are placed, hidden, posed and labelled as one. Scene.load() makes it.

    Set `time`, in seconds, to pose it; None is at rest. `animation` chooses among `animations`.
    """

    __slots__ = ("path", "scene")

    id = _Field()
    name = _Field()
    class_id = _Field()
    class_name = _Field()
    hidden = _Field()
    time = _Field()
    animation = _Field()
    animations = _Field()

    def __init__(self, scene: "Scene", path: str) -> None:
        self.scene = scene
        self.path = path

    @property
    def transform(self) -> NDArray[np.float64]:
        """4x4, from its own space to the world. It is a copy, so set it whole."""
        matrix = np.vstack([np.reshape(self.scene[f"{self.path}/transform"], (3, 4)), [0, 0, 0, 1]])
        matrix.flags.writeable = False
        return matrix.astype(float, copy=False)

    @transform.setter
    def transform(self, matrix: ArrayLike) -> None:
        self.scene[f"{self.path}/transform"] = matrix

    def move(
        self,
        offset: Sequence[float] = (0, 0, 0),
        degrees: Sequence[float] = (0, 0, 0),
        scale: float = 1,
    ) -> "Group":
        """From where it is: scales it, turns it about the world's X, Y and Z, and shifts it."""
        change = np.diag([scale, scale, scale, 1.0])
        for axis, angle in zip(range(3), np.radians(degrees), strict=True):
            plane = [(axis + 1) % 3, (axis + 2) % 3]
            turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
            change[plane] = turn @ change[plane]
        change[:3, 3] = offset
        self.transform = change @ self.transform
        return self

    def normalise(self, size: float = 1, stands: bool = False) -> "Group":
        """Makes its longest side `size`, and puts its middle at the origin; or, if it `stands`,
        the middle of its base."""
        native.call("scene_normalise", self.scene.handle, self.path, size, int(stands))
        return self

    normalize = normalise

    def instance(self) -> "Group":
        """A second one in the same place, which shares its meshes and materials."""
        path = ctypes.c_char_p()
        native.call("scene_add_instance", self.scene.handle, self.path, ctypes.byref(path))
        return Group(self.scene, (path.value or b"").decode())

    def bounds(self) -> NDArray[np.float64]:
        return self.scene.bounds(self)

    def tint(self, color: Iterable[float]) -> "Group":
        self.scene.tint(self, color)
        return self

    def set_material(self, material: int | str) -> "Group":
        self.scene.set_material(self, material)
        return self

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Group) and (self.scene, self.path) == (other.scene, other.path)

    def __hash__(self) -> int:
        return hash(self.path)

    def __repr__(self) -> str:
        return f"<tandem.Group {self.path}>"
