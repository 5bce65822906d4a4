"""Where the cameras and the objects are, and what shapes they have, while the shutter is open or
in the frames before and after."""

import math
from abc import ABC, abstractmethod
from collections.abc import Hashable
from itertools import pairwise
from typing import Any

import numpy as np
from mathutils import Matrix

from .arrays import Shape
from .common import Record, Rows, rows_of
from .geometry import VOXELS, Parts, has_velocities, is_own_data, shape_of, steps_by_velocity
from .splats import changes_in

OPENING = {"START": 0.0, "CENTER": -0.5, "END": -1.0}
# Over this angle a straight blend shrinks a thing by 0.1%.
LONGEST_TURN = 0.09
MAX_INTERVALS = 128
SHUTTER_LEVELS = 256


def identity_of(instance: Any) -> Hashable:
    if not instance.is_instance:
        return instance.object.name_full
    return instance.parent.name_full, instance.object.name_full, tuple(instance.persistent_id)


def intervals_of(placed: Any) -> int:
    return 1 << placed.cycles.motion_steps if placed.cycles.use_motion_blur else 0


def intervals_of_instance(instance: Any) -> int:
    own = intervals_of(instance.object)
    if not instance.is_instance:
        return own
    inherited = intervals_of(instance.parent)
    return own and inherited and max(own, inherited)


def turn_between(first: Matrix, second: Matrix) -> float:
    cosine = abs(first.to_quaternion().dot(second.to_quaternion()))
    return 2 * math.acos(cosine) if cosine < 1 else 0.0


def refined(places: list[Matrix]) -> list[Matrix]:
    """Cycles turns a thing between two steps, where Tandem blends the matrices' numbers."""
    if all(place == places[0] for place in places):
        return []
    pairs = list(pairwise(places))
    turn = max(turn_between(*pair) for pair in pairs)
    parts = max(min(math.ceil(turn / LONGEST_TURN), MAX_INTERVALS // len(pairs)), 1)
    shares = [part / parts for part in range(parts)]
    between = [
        start.lerp(end, share) if share else start for start, end in pairs for share in shares
    ]
    return [*between, places[-1]]


def go_to(engine: Any, time: float) -> None:
    engine.frame_set(math.floor(time), time - math.floor(time))


def in_order(steps: dict[int, Any]) -> list[Any]:
    return [steps[step] for step in sorted(steps)]


def shutter_of(scene: Any) -> Record:
    """As fields of the camera. Cycles takes the curve over the range of its points."""
    mapping, cycles = scene.render.motion_blur_shutter_curve, scene.cycles
    curve = mapping.curves[0]
    levels: tuple[float, ...] = ()
    if len({point.location.y for point in curve.points}) > 1:
        mapping.initialize()
        times = np.linspace(curve.points[0].location.x, curve.points[-1].location.x, SHUTTER_LEVELS)
        levels = tuple(max(mapping.evaluate(curve, time), 0) for time in times)
    rolls = cycles.rolling_shutter_type == "TOP"
    return {
        "shutter_curve": levels if any(levels) else (),
        "row_exposure": cycles.rolling_shutter_duration if rolls else 1.0,
    }


def may_deform(instance: Any, depsgraph: Any) -> bool:
    """By Cycles' rules."""
    placed = instance.object.original
    is_made = instance.object.type != "MESH" or not is_own_data(instance)
    return is_made or placed.is_deform_modified(depsgraph.scene, "RENDER")


def are_equal(first: Shape, second: Shape) -> bool:
    return (
        np.array_equal(first.positions, second.positions)
        and np.array_equal(first.radii, second.radii)
        and not changes_in(first.splats, second.splats)
    )


class Motion(ABC):
    """Moves the scene through some frames, and leaves it in the middle of them."""

    blurs: bool

    def __init__(
        self, engine: Any, depsgraph: Any, eyes: list[Any], start: float, frames: float
    ) -> None:
        render = depsgraph.scene_eval.render
        self.depsgraph = depsgraph
        self.moment = object()  # Stands for this render in keys.
        # By the number of the step, among those that the thing has.
        self._places: dict[Hashable, dict[int, Matrix]] = {}
        self._shapes: dict[Hashable, dict[int, Shape]] = {}
        self.seconds = frames * render.fps_base / render.fps
        camera_intervals = {eye: self._camera_intervals(eye.camera) for eye in eyes}
        intervals = max(
            2, *camera_intervals.values(), *map(self._intervals, depsgraph.object_instances)
        )
        # Each step evaluates the scene, so the middle, where it must end, comes last.
        middle = intervals // 2
        for step in sorted(range(intervals + 1), key=lambda step: step == middle):
            go_to(engine, start + frames * step / intervals)
            for eye, own in camera_intervals.items():
                if own and step * own % intervals == 0:
                    eye.note_step(step * own // intervals)
            shapes: dict[Hashable, Any] = {}
            shown = Parts(depsgraph)
            for instance in depsgraph.object_instances:
                placed = instance.object
                parts = shown.of(instance, placed, instance.parent or placed)
                own = self._intervals(instance) if parts else 0
                if own and step * own % intervals == 0:
                    self._note_instance(instance, parts, step * own // intervals, shapes)

    @abstractmethod
    def _camera_intervals(self, camera: Any) -> int: ...

    @abstractmethod
    def _intervals(self, instance: Any) -> int: ...

    @abstractmethod
    def _follows_shape(self, owner: Any) -> bool: ...

    @abstractmethod
    def _places_of(self, instance: Any) -> list[Matrix]:
        """Nothing for what keeps still."""

    @abstractmethod
    def _shapes_of(self, instance: Any, part: int) -> list[Shape]:
        """An odd number of them, or none."""

    def _note_instance(
        self, instance: Any, parts: list[int], step: int, shapes: dict[Hashable, Any]
    ) -> None:
        """`shapes` keeps those of this moment, so that instances share them."""
        identity, placed = identity_of(instance), instance.object
        self._places.setdefault(identity, {})[step] = instance.matrix_world.copy()
        for part in parts:
            key = placed.data.as_pointer(), placed.name_full, part
            if key not in shapes:
                owners = (placed, instance.parent) if instance.is_instance else (placed,)
                is_read = part != VOXELS and all(map(self._follows_shape, owners))
                is_read = is_read and may_deform(instance, self.depsgraph)
                is_read = is_read and not has_velocities(placed, part)
                shapes[key] = shape_of(instance, part, self.depsgraph) if is_read else None
            if shapes[key]:
                self._shapes.setdefault((identity, part), {})[step] = shapes[key]

    def deformation_of(self, instance: Any, part: int) -> list[Shape | None]:
        """None is the shape in the middle. Nothing for what keeps its shape."""
        placed = instance.object
        is_followed = self._intervals(instance) and self._follows_shape(placed)
        if is_followed and has_velocities(placed, part):
            return steps_by_velocity(instance, self.seconds, self.depsgraph)
        shapes = self._shapes_of(instance, part)
        # As in Cycles, nothing of splats is blurred unless some change their places.
        if all(
            shape.splats and np.array_equal(shape.positions, shapes[0].positions)
            for shape in shapes
        ):
            return []
        steps = [None if are_equal(shape, shapes[len(shapes) // 2]) else shape for shape in shapes]
        return steps if any(steps) else []

    def of(self, instance: Any) -> Rows:
        """Nothing for what keeps still."""
        return tuple(number for place in self._places_of(instance) for number in rows_of(place))


class ShutterMotion(Motion):
    """What is there for only a part of the time keeps still."""

    blurs = True

    def __init__(self, engine: Any, depsgraph: Any, eyes: list[Any]) -> None:
        scene = depsgraph.scene_eval
        shutter = scene.render.motion_blur_shutter
        opening = scene.frame_current_final + shutter * OPENING[scene.render.motion_blur_position]
        super().__init__(engine, depsgraph, eyes, opening, shutter)

    def _camera_intervals(self, camera: Any) -> int:
        return intervals_of(camera)

    def _intervals(self, instance: Any) -> int:
        return intervals_of_instance(instance)

    def _follows_shape(self, owner: Any) -> bool:
        return owner.cycles.use_deform_motion

    def _places_of(self, instance: Any) -> list[Matrix]:
        places = in_order(self._places.get(identity_of(instance), {}))
        return refined(places) if len(places) == self._intervals(instance) + 1 else []

    def _shapes_of(self, instance: Any, part: int) -> list[Shape]:
        shapes = in_order(self._shapes.get((identity_of(instance), part), {}))
        return shapes if len(shapes) == self._intervals(instance) + 1 else []


class FrameMotion(Motion):
    """From the frame before to the frame after. As in Cycles, the objects' settings for blur do not
    count, and a thing keeps still towards a frame that lacks it or gives it other vertices."""

    blurs = False

    def __init__(self, engine: Any, depsgraph: Any, eyes: list[Any]) -> None:
        super().__init__(engine, depsgraph, eyes, depsgraph.scene_eval.frame_current_final - 1, 2)

    def _camera_intervals(self, camera: Any) -> int:
        return 2

    def _intervals(self, instance: Any) -> int:
        return 2

    def _follows_shape(self, owner: Any) -> bool:
        return True

    def _places_of(self, instance: Any) -> list[Matrix]:
        now, places = instance.matrix_world, self._places.get(identity_of(instance), {})
        ends = [places.get(step, now) for step in (0, 2)]
        return ends if any(place != now for place in ends) else []

    def _shapes_of(self, instance: Any, part: int) -> list[Shape]:
        shapes = self._shapes.get((identity_of(instance), part), {})
        return [shapes.get(step, shapes[1]) for step in range(3)] if 1 in shapes else []
