"""Where the camera and the objects are while the shutter is open."""

import math
from collections.abc import Hashable
from itertools import pairwise
from typing import Any

from mathutils import Matrix

from ..status import Unsupported
from .common import Rows, rows_of

OPENING = {"START": 0.0, "CENTER": -0.5, "END": -1.0}
# Over this angle a straight blend shrinks a thing by 0.1%.
DEFORMATION = "Deformation is not blurred"
LONGEST_TURN = 0.09
MAX_INTERVALS = 128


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


def list_missing(scene: Any, unsupported: Unsupported) -> None:
    points = scene.render.motion_blur_shutter_curve.curves[0].points
    if len({point.location.y for point in points}) > 1:
        unsupported.add("The shutter opens at once, whatever its curve")


def outline_of(mesh: Any) -> Hashable:
    """A few vertices, enough to notice that a mesh deforms."""
    count = len(mesh.vertices)
    return count, *(mesh.vertices[index].co[:] for index in range(0, count, count // 64 + 1))


class Motion:
    """Moves the scene through the shutter's time, and leaves it in the middle."""

    def __init__(self, engine: Any, depsgraph: Any, camera: Any, unsupported: Unsupported) -> None:
        scene = depsgraph.scene_eval
        list_missing(scene, unsupported)
        self.unsupported = unsupported
        self.camera: list[Any] = []
        self._places: dict[Hashable, list[Matrix]] = {}
        self._outlines: dict[Hashable, Hashable] = {}
        self._lenses: set[float] = set()
        shutter = scene.render.motion_blur_shutter
        opening = scene.frame_current_final + shutter * OPENING[scene.render.motion_blur_position]
        camera_intervals = intervals_of(camera)
        intervals = max(
            2, camera_intervals, *map(intervals_of_instance, depsgraph.object_instances)
        )
        for step in range(intervals + 1):
            go_to(engine, opening + shutter * step / intervals)
            if step * camera_intervals % intervals == 0 and camera_intervals:
                self._note_camera(camera.evaluated_get(depsgraph))
            outlines: dict[int, Hashable] = {}
            for instance in depsgraph.object_instances:
                own = intervals_of_instance(instance) if instance.object.type == "MESH" else 0
                if own and step * own % intervals == 0:
                    self._note_instance(instance, outlines)
        go_to(engine, opening + shutter / 2)
        self.camera = refined(self.camera)

    def _note_camera(self, camera: Any) -> None:
        self.camera.append(camera.matrix_world.copy())
        self._lenses.add(getattr(camera.data, "lens", 0))
        if len(self._lenses) > 1:
            self.unsupported.add("A zoom is not blurred", camera.name)

    def _note_instance(self, instance: Any, outlines: dict[int, Hashable]) -> None:
        """`outlines` keeps those of this moment, by the mesh."""
        identity, placed = identity_of(instance), instance.object
        self._places.setdefault(identity, []).append(instance.matrix_world.copy())
        if not placed.cycles.use_deform_motion:
            return
        if (mesh := placed.data.as_pointer()) not in outlines:
            outlines[mesh] = outline_of(placed.data)
            if "velocity" in placed.data.attributes:
                self.unsupported.add(DEFORMATION, placed.name)
        if self._outlines.setdefault(identity, outlines[mesh]) != outlines[mesh]:
            self.unsupported.add(DEFORMATION, placed.name)

    def of(self, instance: Any) -> Rows:
        """Nothing for what keeps still, or is there for only a part of the time."""
        places = self._places.get(identity_of(instance), [])
        if len(places) != intervals_of_instance(instance) + 1:
            return ()
        return tuple(number for place in refined(places) for number in rows_of(place))
