"""Camera and distance culling, by Cycles' rule, for all instances at once."""

from array import array
from collections.abc import Hashable, Iterator
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
from mathutils import Matrix

from .common import rows_of

GEOMETRY = ("MESH", "CURVE", "SURFACE", "FONT", "META", "CURVES", "POINTCLOUD", "VOLUME")
# Instances at a time, which bounds the memory that their corners take.
BATCH = 1 << 16


class View(NamedTuple):
    place: Matrix
    projection: Matrix
    near: float
    far: float


def camera_view(camera: Any, depsgraph: Any) -> View | None:
    """Panoramas cull nothing."""
    if camera is None or camera.type != "CAMERA" or camera.data.type not in ("PERSP", "ORTHO"):
        return None
    camera, render = camera.evaluated_get(depsgraph), depsgraph.scene_eval.render
    projection = camera.calc_matrix_camera(
        depsgraph,
        x=render.resolution_x,
        y=render.resolution_y,
        scale_x=render.pixel_aspect_x,
        scale_y=render.pixel_aspect_y,
    )
    place = camera.matrix_world.to_3x3().normalized().to_4x4()
    place.translation = camera.matrix_world.translation
    return View(place, projection, camera.data.clip_start, camera.data.clip_end)


def viewport_view(space: Any, depsgraph: Any) -> View | None:
    view = space.region_3d
    if view.view_perspective == "CAMERA":
        return camera_view(space.camera, depsgraph)
    near = space.clip_start if view.is_perspective else 0.0
    return View(view.view_matrix.inverted_safe(), view.window_matrix, near, space.clip_end)


def is_out_of_frame(corners: np.ndarray, view: View, margin: float) -> np.ndarray:
    """`corners` are in the world, by instance, corner and axis. The margin is a share of the frame,
    and is also how far behind the camera a thing may be, in the projection's depth."""
    to_camera, projection = np.array(view.place.inverted_safe()), np.array(view.projection)
    seen = corners @ to_camera[:3, :3].T + to_camera[:3, 3]
    projected = seen @ projection[:, :3].T + projection[:, 3]
    depth = -seen[..., 2]
    depth = (depth - view.near) * view.far if projection[3, 3] == 0 else depth
    with np.errstate(divide="ignore", invalid="ignore"):
        depth /= view.far - view.near
        # From the middle of the frame, which is 1 wide and 1 high.
        offsets = projected[..., :2] / (2 * projected[..., 3:])
    offsets[depth < 0] *= -1
    reach = 0.5 + margin
    is_beside = (offsets >= reach).all(axis=1) | (offsets <= -reach).all(axis=1)
    return is_beside.any(axis=1) | (depth < -margin).all(axis=1)


def is_too_far(corners: np.ndarray, view: View, distance: float) -> np.ndarray:
    eye = np.array(view.place.translation)
    nearest = eye.clip(corners.min(axis=1), corners.max(axis=1))
    return np.linalg.norm(nearest - eye, axis=1) > distance


class Candidates:
    """The instances of one thing that may be culled."""

    def __init__(self, placed: Any, by_camera: bool, by_distance: bool) -> None:
        self.box = np.array(placed.bound_box)
        self.by_camera = by_camera
        self.by_distance = by_distance
        self.numbers = array("I")
        self.transforms = array("f")

    def culled(self, view: View, cycles: Any) -> Iterator[np.ndarray]:
        """Their numbers. What has both kinds of culling goes only if both would have it go."""
        numbers, transforms = np.array(self.numbers), np.array(self.transforms).reshape(-1, 3, 4)
        for first in range(0, len(numbers), BATCH):
            columns = transforms[first : first + BATCH].transpose(0, 2, 1)
            corners = self.box @ columns[:, :3] + columns[:, 3:]
            goes = np.ones(len(corners), bool)
            if self.by_camera:
                goes &= is_out_of_frame(corners, view, cycles.camera_cull_margin)
            if self.by_distance:
                goes &= is_too_far(corners, view, cycles.distance_cull_margin)
            yield numbers[first : first + BATCH][goes]


def culling_of(depsgraph: Any, space: Any, camera: Any) -> Iterator[bool]:
    """For each of the depsgraph's instances in turn, whether it is left out."""
    render, cycles = depsgraph.scene_eval.render, depsgraph.scene_eval.cycles
    by_camera = cycles.use_camera_cull
    by_distance = cycles.use_distance_cull and cycles.distance_cull_margin > 0
    if not render.use_simplify or render.use_multiview or not (by_camera or by_distance):
        return repeat(False)
    view = viewport_view(space, depsgraph) if space else camera_view(camera, depsgraph)
    if view is None:
        return repeat(False)
    things: dict[Hashable, Candidates | None] = {}
    count = 0
    for count, instance in enumerate(depsgraph.object_instances, 1):
        placed = instance.object
        if placed.type not in GEOMETRY:
            continue
        if (key := (placed.data.as_pointer(), placed.name_full)) not in things:
            own = placed.cycles
            ways = by_camera and own.use_camera_cull, by_distance and own.use_distance_cull
            things[key] = Candidates(placed, *ways) if any(ways) else None
        if candidates := things[key]:
            candidates.numbers.append(count - 1)
            candidates.transforms.extend(rows_of(instance.matrix_world))
    is_culled = np.zeros(count, bool)
    for candidates in filter(None, things.values()):
        for numbers in candidates.culled(view, cycles):
            is_culled[numbers] = True
    return iter(is_culled.tolist())
