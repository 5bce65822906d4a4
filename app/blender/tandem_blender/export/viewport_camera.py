"""The part of a 3D viewport that is rendered, and a camera that sees just that part."""

import math
from typing import Any, NamedTuple

from mathutils import Matrix, Vector

from .camera import PINHOLE, Lens, Pose, aperture_of, panoramic_lens, planar_lens
from .common import Record


class Box(NamedTuple):
    """In the viewport's pixels, from its bottom left corner."""

    left: float
    bottom: float
    width: float
    height: float

    @staticmethod
    def around(points: list[Vector]) -> "Box":
        across, up = zip(*points, strict=True)
        return Box(min(across), min(up), max(across) - min(across), max(up) - min(up))

    def part(self, owner: Any, prefix: str) -> "Box":
        """By the four properties of a render region."""
        left, right, bottom, top = (
            getattr(owner, f"{prefix}_{edge}") for edge in ("min_x", "max_x", "min_y", "max_y")
        )
        return Box(
            self.left + left * self.width,
            self.bottom + bottom * self.height,
            (right - left) * self.width,
            (top - bottom) * self.height,
        )

    def pixels_within(self, whole: "Box") -> "Box":
        def span(start: float, length: float, limit: float) -> tuple[int, int]:
            first, end = (int(min(max(edge, 0), limit)) for edge in (start, start + length))
            return first, max(end - first, 0)

        left, width = span(self.left, self.width, whole.width)
        bottom, height = span(self.bottom, self.height, whole.height)
        return Box(left, bottom, width, height)

    def shares_of(self, other: "Box") -> tuple[float, float, float, float]:
        """How far its middle is from the other's, and its size, in the other's width and height."""
        width, height = max(self.width, 1), max(self.height, 1)
        return (
            (self.left + width / 2 - other.left) / other.width - 0.5,
            (self.bottom + height / 2 - other.bottom) / other.height - 0.5,
            width / other.width,
            height / other.height,
        )


def window(left: float, bottom: float, width: float, height: float) -> tuple[float, ...]:
    return left, bottom, left + width, bottom + height


def camera_looked_through(context: Any, depsgraph: Any) -> Any:
    camera = context.space_data.camera
    is_in_use = context.region_data.view_perspective == "CAMERA" and camera
    return camera.evaluated_get(depsgraph) if is_in_use and camera.type == "CAMERA" else None


def frame_of(data: Any, view: Any, whole: Box, scene: Any) -> Box:
    """The camera's. Its middle is found without the matrix, which may hold the shift of an eye."""
    corners = [view.window_matrix @ corner.to_4d() for corner in data.view_frame(scene=scene)]
    size = Box.around([corner.xy / corner.w for corner in corners])
    width, height = size.width * whole.width / 2, size.height * whole.height / 2
    zoom = (math.sqrt(2) + view.view_camera_zoom / 50) ** 2 / 4
    x, y = (0.5 - 2 * zoom * offset for offset in view.view_camera_offset)
    return Box(x * whole.width - width / 2, y * whole.height - height / 2, width, height)


def as_turned(box: Box, view: Any, whole: Box) -> Box:
    """Blender 5.3 can roll and flip a camera's view about the viewport's middle."""
    flip = Matrix.Diagonal((-1 if getattr(view, "use_view_flip_x", False) else 1, 1))
    turn = flip @ Matrix.Rotation(getattr(view, "view_camera_roll", 0), 2)
    middle = Vector((whole.width, whole.height)) / 2
    across, up = (box.left, box.left + box.width), (box.bottom, box.bottom + box.height)
    return Box.around([middle + turn @ (Vector((x, y)) - middle) for x in across for y in up])


class Framing:
    def __init__(self, context: Any, depsgraph: Any) -> None:
        self.view, self.space = context.region_data, context.space_data
        self.camera = camera_looked_through(context, depsgraph)
        self.whole = Box(0, 0, max(context.region.width, 1), max(context.region.height, 1))
        self.frame = box = self.whole
        if self.camera:
            data, render = self.camera.data, depsgraph.scene_eval.render
            frame = frame_of(data, self.view, self.whole, depsgraph.scene_eval)
            self.frame = as_turned(frame, self.view, self.whole)
            if render.use_border:
                box = as_turned(frame.part(render, "border"), self.view, self.whole)
            elif data.type == "PANO" or (data.show_passepartout and data.passepartout_alpha == 1):
                box = self.frame
        elif self.space.use_render_border and self.view.view_perspective != "CAMERA":
            box = self.whole.part(self.space, "render_border")
        self.box = box.pixels_within(self.whole)

    def _window(self) -> tuple[float, ...]:
        """A shader's window coordinates span the frame, whatever part of it is rendered."""
        x, y, width, height = self.box.shares_of(self.frame)
        return window(x + (1 - width) / 2, y + (1 - height) / 2, width, height)

    def _panorama(self, size: tuple[int, int], place: Matrix) -> Lens:
        aspect = self.frame.width / self.frame.height
        lens = panoramic_lens(self.camera, size, aspect, Pose(place, None))
        x, y, width, height = self.box.shares_of(self.frame)
        lens.record["shift_x"] += x
        lens.record["shift_y"] += y
        # A panorama's window coordinates already follow its shift.
        middle_x, middle_y = 0.5 + lens.record["shift_x"], 0.5 + lens.record["shift_y"]
        lens.record["window"] = window(
            middle_x * (1 - width), middle_y * (1 - height), width, height
        )
        lens.record |= {"frame_scale_x": width, "frame_scale_y": height}
        return lens

    def camera_record(self, pixel_size: int) -> Record:
        """It is cropped, since a session that is given a region makes no coarse previews."""
        size = max(int(self.box.width / pixel_size), 1), max(int(self.box.height / pixel_size), 1)
        place = self.view.view_matrix.inverted()
        clip, aperture = (self.space.clip_start, self.space.clip_end), PINHOLE
        if self.camera and self.camera.data.type == "PANO":
            return self._panorama(size, place).placed(place)
        if self.camera:
            clip = self.camera.data.clip_start, self.camera.data.clip_end
            aperture = aperture_of(self.camera, place)
        elif not self.view.is_perspective:
            # Such a view also shows what is behind its eye.
            place = place @ Matrix.Translation((0, 0, self.space.clip_end / 2))
            clip = 0.0, self.space.clip_end
        x, y, width, height = self.box.shares_of(self.whole)
        crop = Matrix.Diagonal((1 / width, 1 / height, 1, 1))
        projection = crop @ Matrix.Translation((-2 * x, -2 * y, 0)) @ self.view.window_matrix
        return planar_lens(projection, size, clip, aperture).placed(place) | {
            "window": self._window()
        }
