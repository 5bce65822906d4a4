"""The camera of each view of a render. Without stereoscopy there is one view, which has no name."""

import math
from typing import Any

from mathutils import Matrix

from ..status import TandemError, Unsupported
from . import settings
from .camera import Pose, render_lens
from .common import Record
from .motion import refined, shutter_of

SIDES = {"left": -0.5, "right": 0.5}
# An edit leaves the fields that it does not give as they were.
MONO = {"eye_offset": 0.0}


def magnification_of(lens: Any) -> float:
    return lens.lens / (lens.sensor_height if lens.sensor_fit == "VERTICAL" else lens.sensor_width)


class Eye:
    def __init__(self, engine: Any, depsgraph: Any, view: str) -> None:
        self.engine = engine
        self.depsgraph = depsgraph
        self.view = view
        if view:
            engine.active_view_set(view)
        # Blender has already looked for a camera with the view's suffix.
        camera = engine.camera_override or depsgraph.scene_eval.camera
        if camera is None:
            raise TandemError("the scene has no camera")
        self.camera = camera.original
        self._has_sides = bool(view) and camera.type == "CAMERA"
        self._is_spherical = self._has_sides and engine.use_spherical_stereo(camera)
        self._places: list[Matrix] = []
        self._magnifications: list[float] = []

    def _pose_of(self, camera: Any) -> Pose:
        if not self._has_sides:
            return Pose(camera.matrix_world.copy(), None)
        self.engine.active_view_set(self.view)
        place = self.engine.camera_model_matrix(camera, use_spherical_stereo=self._is_spherical)
        shift = self.engine.camera_shift_x(camera, use_spherical_stereo=self._is_spherical)
        return Pose(place, shift)

    def note_step(self, step: int) -> None:
        """Of its motion, at even times. Only the middle one may come late."""
        camera = self.camera.evaluated_get(self.depsgraph)
        self._places.insert(step, self._pose_of(camera).place)
        if getattr(camera.data, "type", "") == "PERSP":
            self._magnifications.insert(step, magnification_of(camera.data))

    def _stereo_of(self, camera: Any) -> Record:
        if not self._is_spherical:
            return MONO
        stereo = camera.data.stereo
        converges = stereo.convergence_mode != "PARALLEL"
        merges = stereo.use_pole_merge
        return {
            "eye_offset": SIDES.get(self.view, 0) * stereo.interocular_distance,
            "convergence_distance": stereo.convergence_distance if converges else 0.0,
            "pole_merge_from": stereo.pole_merge_angle_from if merges else 0.0,
            "pole_merge_to": stereo.pole_merge_angle_to if merges else 0.0,
        }

    def _zoom_of(self, camera: Any, record: Record) -> tuple[float, ...]:
        if len(set(self._magnifications)) < 2 or record["type"] != "perspective":
            return ()
        half = math.tan(record["field_of_view"] / 2) * magnification_of(camera.data)
        return tuple(2 * math.atan(half / self._magnifications[end]) for end in (0, -1))

    def record(self, blurs: bool, unsupported: Unsupported) -> Record:
        """The scene must be at the middle step."""
        scene, camera = self.depsgraph.scene_eval, self.camera.evaluated_get(self.depsgraph)
        pose = self._pose_of(camera)
        size = self.engine.resolution_x, self.engine.resolution_y
        lens = render_lens(camera, self.depsgraph, size, unsupported, pose)
        record = lens.placed(pose.place, refined(self._places) if blurs else self._places)
        record["stereo"] = self._stereo_of(camera)
        record["zoom"] = self._zoom_of(camera, record)
        if blurs:
            record |= shutter_of(self.depsgraph.scene)
        return settings.jittered(record) if settings.jitters(scene) else record


def eyes_of(engine: Any, depsgraph: Any) -> list[Eye]:
    has_views = depsgraph.scene_eval.render.use_multiview
    names = [view.name for view in engine.get_result().views] if has_views else [""]
    return [Eye(engine, depsgraph, name) for name in names]
