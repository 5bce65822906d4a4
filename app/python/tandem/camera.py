"""Cameras as OpenCV and OpenGL describe them."""

import dataclasses
import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

if TYPE_CHECKING:
    from tandem.scene import Scene

Numbers = NDArray[np.float64]


def _scene_of(size: Sequence[int]) -> "Scene":
    """The library does the conversions, on the camera of an empty scene."""
    from tandem.scene import Scene

    scene = Scene()
    scene["camera"] = {"width": size[0], "height": size[1]}
    return scene


@dataclasses.dataclass(frozen=True, eq=False)
class Camera:
    """A perspective camera in OpenCV's terms: X is right, Y down and Z ahead, and (0, 0) is the
    centre of the top left pixel. `distortion` is k1, k2, p1, p2, k3, k4, k5, k6, or the first few.
    """

    K: Numbers
    world_to_camera: Numbers
    size: tuple[int, int]
    distortion: Numbers

    def __init__(
        self,
        K: ArrayLike,  # noqa: N803
        world_to_camera: ArrayLike,
        size: Sequence[int],
        distortion: ArrayLike = (),
    ) -> None:
        """`world_to_camera` is [R | t], of 3 or 4 rows."""
        matrix = np.eye(4)
        rows = np.reshape(np.asarray(world_to_camera, float), (-1, 4))
        matrix[: len(rows)] = rows
        vars(self).update(
            K=np.array(K, float).reshape(3, 3),
            world_to_camera=matrix,
            size=tuple(size),
            distortion=np.array(distortion, float).ravel(),
        )

    @classmethod
    def from_pose(
        cls,
        K: ArrayLike,  # noqa: N803
        pose: ArrayLike,
        size: Sequence[int],
        distortion: ArrayLike = (),
    ) -> "Camera":
        """`pose` is the 4x4 matrix from the camera to the world."""
        return cls(K, np.linalg.inv(np.asarray(pose, float)).round(15), size, distortion)

    @classmethod
    def from_opengl(cls, projection: ArrayLike, view: ArrayLike, size: Sequence[int]) -> "Camera":
        """Both multiply column vectors. The clipping planes are not kept."""
        scene = _scene_of(size)
        scene["camera/opengl"] = {"projection": np.ravel(projection), "view": np.ravel(view)}
        return scene.camera

    @classmethod
    def look_at(
        cls,
        eye: Sequence[float],
        target: Sequence[float] = (0, 0, 0),
        size: Sequence[int] = (512, 512),
        field_of_view: float = 40,
        up: Sequence[float] = (0, 0, 1),
    ) -> "Camera":
        """The field of view is in degrees, across the shorter side."""
        scene = _scene_of(size)
        scene["camera/field_of_view"] = math.radians(field_of_view)
        scene.look_at(eye, target, up)
        return scene.camera

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> "Camera":
        """From what the path "camera/opencv" has."""
        size = record["width"], record["height"]
        return cls(record["K"], record["world_to_camera"], size, record["distortion"])

    def record(self) -> dict[str, Any]:
        """As the path "camera/opencv" has it. It can be written as JSON."""
        matrices = {name: getattr(self, name).tolist() for name in ("K", "world_to_camera")}
        lens = {"distortion": self.distortion.tolist()}
        return {"width": self.size[0], "height": self.size[1]} | matrices | lens

    @property
    def pose(self) -> Numbers:
        """From the camera to the world."""
        return np.linalg.inv(self.world_to_camera).astype(float)

    def opengl(self, near: float = 0.01, far: float = 1000) -> tuple[Numbers, Numbers]:
        """The projection matrix and the view matrix."""
        scene = _scene_of(self.size)
        scene.camera = self
        scene["camera"] = {"near_clip": near, "far_clip": far}
        record = scene["camera/opengl"]
        return np.reshape(record["projection"], (4, 4)), np.reshape(record["view"], (4, 4))
