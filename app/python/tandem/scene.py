"""What is rendered."""

import ctypes
import os
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tandem import _native as native
from tandem._values import decode
from tandem.camera import Camera
from tandem.group import Group

# A group, the index of an object, or a path.
Part = Group | int | str


def node_types() -> dict[str, Any]:
    """Every shader node, with its sockets."""
    return dict(native.ask("node_types"))


class Scene:
    """A file's scene, or with no path an empty one. Z is up, and lengths are metres.

    `scene["camera/field_of_view"]` reads or sets any part, also while a session renders it.
    Paths and options are in docs/library.md.
    """

    handle: ctypes.c_void_p

    def __init__(self, path: str | os.PathLike[str] | None = None, **options: Any) -> None:
        if path is None and options:
            raise native.UsageError("the options of a scene that is built go to stage()")
        if path is None:
            self.handle = native.make("scene_create")
        else:
            self.handle = native.make(
                "scene_load", path, native.options_of(options), native.LOG_ONLY
            )
        native.free_with(self, "scene_free", self.handle)

    def copy(self) -> "Scene":
        other = object.__new__(Scene)
        other.handle = native.make("scene_copy", self.handle)
        native.free_with(other, "scene_free", other.handle)
        return other

    def __getitem__(self, path: str) -> Any:
        """Arrays are flat: lists if they are short, and else numpy's."""
        value = native.Value()
        native.call("scene_get", self.handle, path, ctypes.byref(value))
        return decode(value.json, ctypes.string_at(value.payload, value.payload_size))

    def __setitem__(self, path: str, value: Any) -> None:
        native.call("scene_set", self.handle, path, native.value_of(value))

    def __delitem__(self, path: str) -> None:
        """Removes one object, light or group. Those after it move up."""
        native.call("scene_remove", self.handle, path)

    def count(self, path: str) -> int:
        count = ctypes.c_int()
        native.call("scene_count", self.handle, path, ctypes.byref(count))
        return count.value

    def add(self, path: str, **fields: Any) -> int:
        """Appends to a list, such as "materials", "meshes" or "lights". Returns the index."""
        index = ctypes.c_int()
        native.call("scene_add", self.handle, path, native.value_of(fields), ctypes.byref(index))
        return index.value

    def add_mesh(
        self,
        positions: ArrayLike,
        triangles: ArrayLike,
        material: int | str = 0,
        smooth: bool = False,
        **fields: Any,
    ) -> int:
        """Adds a mesh, and an object of it with these fields. Returns the object's index."""
        if isinstance(fields.get("group"), Group):
            fields["group"] = self[self._path_of(fields["group"]) + "/id"]
        if any(np.ndim(rows) > 1 and np.shape(rows)[-1] != 3 for rows in (positions, triangles)):
            raise native.UsageError("each position and each triangle must be three numbers")
        mesh = self.add(
            "meshes", positions=positions, triangles=triangles, material=material, smooth=smooth
        )
        return self.add("objects", mesh=mesh, **fields)

    def load(self, path: str | os.PathLike[str], **options: Any) -> Group:
        """Adds a file's objects and lamps. The options are in docs/datasets.md."""
        group = ctypes.c_char_p()
        chosen = native.options_of(options), native.LOG_ONLY
        native.call("scene_add_model", self.handle, path, *chosen, ctypes.byref(group))
        return Group(self, (group.value or b"").decode())

    def add_group(self, name: str = "", **fields: Any) -> Group:
        """An empty one, for add_mesh(..., group=it)."""
        return self._group_at(self.add("groups", name=name, **fields))

    @property
    def groups(self) -> list[Group]:
        return [self._group_at(index) for index in range(self.count("groups"))]

    def _group_at(self, index: int) -> Group:
        return Group(self, f"groups/#{self[f'groups/{index}/id']}")

    def _path_of(self, part: Part) -> str:
        if isinstance(part, Group) and part.scene is not self:
            raise native.UsageError("the group is of another scene")
        return (
            part.path
            if isinstance(part, Group)
            else part
            if isinstance(part, str)
            else f"objects/{part}"
        )

    def remove(self, part: Part) -> None:
        """A group takes with it all that only it used, so meshes and materials after those move
        up. Groups, and names, stay valid."""
        del self[self._path_of(part)]

    def bounds(self, part: Part | None = None) -> NDArray[np.float64]:
        """The lowest corner and the highest, of the whole scene, a group or an object."""
        box = self["bounds" if part is None else self._path_of(part) + "/bounds"]
        return np.array([box["low"], box["high"]], float)

    def tint(self, part: Part, color: Iterable[float]) -> None:
        """Multiplies the base colour of a group, an object or "materials/NAME", in place of its
        last tint."""
        color = tuple(color)
        if len(color) != 3:
            raise native.UsageError("a colour is three numbers")
        native.call("scene_tint", self.handle, self._path_of(part), (ctypes.c_float * 3)(*color))

    def set_material(self, part: Part, material: int | str) -> None:
        """Gives all of a group or an object one material."""
        native.call("scene_set_material", self.handle, self._path_of(part), str(material))

    def set_environment(
        self, environment: str | os.PathLike[str], strength: float = 1, rotation: float = 0
    ) -> None:
        """An equirectangular image, "studio" or "none". The rotation is in degrees."""
        native.call("scene_set_environment", self.handle, environment, strength, rotation)

    @property
    def camera(self) -> Camera:
        return Camera.from_record(self["camera/opencv"])

    @camera.setter
    def camera(self, camera: Camera) -> None:
        self["camera/opencv"] = camera.record()

    def look_at(
        self, eye: Sequence[float], target: Sequence[float], up: Sequence[float] = (0, 0, 1)
    ) -> None:
        if not len(eye) == len(target) == len(up) == 3:
            raise native.UsageError("a point is three numbers")
        vectors = [(ctypes.c_double * 3)(*point) for point in (eye, target, up)]
        native.call("scene_look_at", self.handle, *vectors)

    def stage(self, **options: Any) -> None:
        """Frames and lights a scene that was built, as loading does for a model."""
        native.call("scene_stage", self.handle, native.options_of(options), native.LOG_ONLY)

    def info(self) -> dict[str, Any]:
        return dict(native.ask("scene_info", self.handle))

    def save(self, path: str | os.PathLike[str]) -> None:
        """As a .tandem file."""
        native.call("scene_save", self.handle, path)
