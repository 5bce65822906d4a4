"""The rendered view of a 3D viewport."""

import contextlib
from collections.abc import Iterator
from typing import Any

import bpy

from . import panels, preferences, status, viewport_passes, warm_up
from .export import settings
from .export.moves import LiveExporter
from .export.scene import Exporter
from .export.studio_world import with_studio_world
from .export.viewport_camera import Box, Framing
from .live import LiveSession
from .servers import pool
from .status import TandemError, Unsupported

TICK_SECONDS = 1 / 60
# The first picture of an edit takes several messages, each of which waits for a tick.
HURRIED_TICK_SECONDS = 0.002

open_viewports: list["Viewport"] = []


def close_all() -> None:
    for viewport in list(open_viewports):
        viewport.close()


def redraw_panels() -> None:
    for window in bpy.context.window_manager.windows:
        for area in window.screen.areas:
            if area.type == "PROPERTIES":
                area.tag_redraw()


def is_paused(context: Any) -> bool:
    view = context.region_data
    return view.pause_render if panels.blender_has_pause() else context.scene.cycles.preview_pause


def shows_both_eyes(context: Any, framing: Framing) -> bool:
    """Blender then draws the viewport twice, each time with the matrices of one eye."""
    is_stereo = context.scene.render.use_multiview and context.space_data.stereo_3d_camera == "S3D"
    return is_stereo and framing.camera is not None


class Canvas:
    """The session of one eye, and its latest picture as a texture."""

    def __init__(self, scene: Any) -> None:
        self.session = LiveSession(pool.borrow(preferences.launch()), Unsupported())
        request = warm_up.request_for(scene, scene.cycles.use_preview_denoising)
        self.session.server.post("prepare", **request)
        self.drawn: Any = None
        self.texture: Any = None

    def draw(self, engine: Any, scene: Any, box: Box) -> None:
        # Without a window, some versions of Blender cannot import these.
        import gpu
        from gpu_extras.presets import draw_texture_2d

        if self.session.picture is not self.drawn:
            self.drawn = self.session.picture
            pixels = viewport_passes.pixels_to_show(self.drawn)
            data = gpu.types.Buffer("FLOAT", pixels.size, pixels.ravel())
            size = pixels.shape[1], pixels.shape[0]
            self.texture = gpu.types.GPUTexture(size, format="RGBA16F", data=data)
        gpu.state.blend_set("ALPHA_PREMULT")
        engine.bind_display_space_shader(scene)
        draw_texture_2d(self.texture, (box.left, box.bottom), box.width, box.height)
        engine.unbind_display_space_shader()
        gpu.state.blend_set("NONE")


class Viewport:
    def __init__(self, engine: Any) -> None:
        self.engine = engine
        self.canvases: list[Canvas] = []  # The second is the right eye's.
        self.session: LiveSession | None = None  # Of the last redraw.
        self.record: dict[str, Any] = {}
        self.error = ""
        self.listed: Any = None
        # The list is made of those of the last export, of the last redraw and of the session.
        self.unsupported = Unsupported()
        self.of_export = Unsupported()
        self.of_redraw = Unsupported()
        self.timer = self.tick  # Blender knows a timer by its identity.

    @contextlib.contextmanager
    def showing_failures(self) -> Iterator[None]:
        try:
            yield
        except (TandemError, OSError) as error:
            self.error = status.latest.error = str(error)
            self.close()
            self.engine.tag_redraw()

    def open(self, scene: Any) -> None:
        status.latest.unsupported = self.unsupported
        self.canvases = [Canvas(scene)]
        open_viewports.append(self)
        declarations = self.canvases[0].session.server.node_declarations()
        self.exporter = LiveExporter(Exporter(declarations, self.of_export))
        self.error = status.latest.error = ""
        bpy.app.timers.register(self.timer, persistent=True)

    def close(self) -> None:
        if self.canvases:
            self.keep_canvases(0)
            self.record, self.session = {}, None
            open_viewports.remove(self)
        if bpy.app.timers.is_registered(self.timer):
            bpy.app.timers.unregister(self.timer)

    def keep_canvases(self, count: int) -> None:
        while len(self.canvases) > count:
            pool.give_back(self.canvases.pop().session.server)

    def tick(self) -> float | None:
        try:
            # Blender gives no notice when it frees an engine, but any use of it then raises.
            self.engine.as_pointer()
            with self.showing_failures():
                for canvas in self.canvases:
                    if canvas.session.poll() or self.exporter.is_export_due():
                        self.engine.tag_redraw()
        except ReferenceError:
            self.close()
        self.renew_list()
        if not self.canvases:
            return None
        is_settling = any(canvas.session.is_settling() for canvas in self.canvases)
        return HURRIED_TICK_SECONDS if is_settling else TICK_SECONDS

    def renew_list(self) -> None:
        if session := self.session:
            self.unsupported.clear()
            for part in (
                self.of_export,
                self.of_redraw,
                session.warnings.unsupported,
                session.unsupported,
            ):
                self.unsupported.add_all(part)
        latest = status.latest
        listed = latest.unsupported and latest.unsupported.lines(), latest.health, latest.error
        if listed != self.listed:
            self.listed = listed
            redraw_panels()

    def update(self, context: Any, depsgraph: Any) -> None:
        """The redraw that follows sends the scene. After a failure, the next edit tries again."""
        with self.showing_failures():
            settings.require_cycles(depsgraph.scene)
            if not self.canvases:
                self.open(depsgraph.scene)
            self.record = self.exporter.update(depsgraph, context.space_data)
            self.engine.tag_redraw()

    def canvas_for(self, context: Any, framing: Framing) -> Canvas:
        if not shows_both_eyes(context, framing):
            self.keep_canvases(1)
        # Blender declares the value as RIGHT_EYE, and gives it as RIGHT.
        elif context.space_data.stereo_3d_eye.startswith("RIGHT"):
            if len(self.canvases) == 1:
                self.canvases.append(Canvas(context.scene))
            return self.canvases[1]
        return self.canvases[0]

    def send(self, context: Any, depsgraph: Any, framing: Framing, session: LiveSession) -> None:
        scene, shading = depsgraph.scene, context.space_data.shading
        self.of_redraw.clear()
        record = with_studio_world(self.record, depsgraph, shading, self.of_redraw)
        camera = framing.camera_record(self.engine.get_preview_pixel_size(scene))
        shown = viewport_passes.chosen_pass(shading, depsgraph, self.of_redraw)
        options = preferences.session_options(scene) | viewport_passes.options_for(shown, scene)
        session.denoises_from = settings.first_denoised_sample(scene)
        session.show(record | {"camera": camera}, options, is_paused(context))

    def draw(self, context: Any, depsgraph: Any) -> None:
        with self.showing_failures():
            if self.record:
                if self.exporter.is_export_due():
                    self.record = self.exporter.export(depsgraph, context.space_data)
                framing = Framing(context, depsgraph)
                canvas = self.canvas_for(context, framing)
                self.session = canvas.session
                self.send(context, depsgraph, framing, self.session)
                self.session.catch_up()
                if self.session.picture:
                    canvas.draw(self.engine, depsgraph.scene, framing.box)
        self.engine.update_stats("Tandem", self.session.text if self.session else self.error)
