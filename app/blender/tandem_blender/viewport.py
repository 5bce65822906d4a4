"""The rendered view of a 3D viewport."""

import contextlib
from collections.abc import Iterator
from typing import Any

import bpy

from . import preferences, status, warm_up
from .export import settings
from .export.camera import viewport_camera
from .export.scene import Exporter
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


class Viewport:
    def __init__(self, engine: Any) -> None:
        self.engine = engine
        self.session: LiveSession | None = None
        self.scene: dict[str, Any] = {}
        self.error = ""
        self.drawn: Any = None
        self.texture: Any = None
        self.listed: Any = None

    @contextlib.contextmanager
    def showing_failures(self) -> Iterator[None]:
        try:
            yield
        except (TandemError, OSError) as error:
            self.error = status.latest.error = str(error)
            self.close()
            self.engine.tag_redraw()

    def open(self, scene: Any) -> LiveSession:
        unsupported = status.latest.unsupported = Unsupported()
        self.session = LiveSession(server := pool.borrow(preferences.launch()), unsupported)
        open_viewports.append(self)
        server.post("prepare", **warm_up.request_for(scene, scene.cycles.use_preview_denoising))
        self.exporter = Exporter(server.node_declarations(), unsupported)
        self.error = status.latest.error = ""
        bpy.app.timers.register(self.tick, persistent=True)
        return self.session

    def close(self) -> None:
        if self.session:
            pool.give_back(self.session.server)
            self.session = None
            self.scene = {}
            open_viewports.remove(self)

    def tick(self) -> float | None:
        try:
            # Blender gives no notice when it frees an engine, but any use of it then raises.
            self.engine.as_pointer()
            with self.showing_failures():
                if self.session and self.session.poll():
                    self.engine.tag_redraw()
        except ReferenceError:
            self.close()
        latest = status.latest
        listed = latest.unsupported and latest.unsupported.lines(), latest.health, latest.error
        if listed != self.listed:
            self.listed = listed
            redraw_panels()
        if self.session is None:
            return None
        return HURRIED_TICK_SECONDS if self.session.is_settling() else TICK_SECONDS

    def update(self, context: Any, depsgraph: Any) -> None:
        """After a failure, the next edit tries again."""
        with self.showing_failures():
            settings.require_cycles(depsgraph.scene)
            session = self.session or self.open(depsgraph.scene)
            self.exporter.forget_updated(depsgraph)
            self.scene = self.exporter.export(depsgraph, context.space_data)
            settings.list_missing_in_viewport(context, session.unsupported)
            self.send(context, depsgraph, session)

    def send(self, context: Any, depsgraph: Any, session: LiveSession) -> None:
        scene = depsgraph.scene
        pixel_size = self.engine.get_preview_pixel_size(scene)
        camera = viewport_camera(context, depsgraph, pixel_size, session.unsupported)
        options = preferences.session_options(scene) | settings.viewport_options(scene)
        session.denoises_from = settings.first_denoised_sample(scene)
        session.show(self.scene | {"camera": camera}, options, scene.cycles.preview_pause)

    def draw(self, context: Any, depsgraph: Any) -> None:
        with self.showing_failures():
            if self.session and self.scene:
                self.send(context, depsgraph, self.session)
        self.engine.update_stats("Tandem", self.session.text if self.session else self.error)
        if self.session and self.session.pixels is not None:
            self.draw_pixels(context, depsgraph.scene, self.session.pixels)

    def draw_pixels(self, context: Any, scene: Any, pixels: Any) -> None:
        # Without a window, some versions of Blender cannot import these.
        import gpu
        from gpu_extras.presets import draw_texture_2d

        if pixels is not self.drawn:
            data = gpu.types.Buffer("FLOAT", pixels.size, pixels.ravel())
            size = pixels.shape[1], pixels.shape[0]
            self.texture = gpu.types.GPUTexture(size, format="RGBA16F", data=data)
            self.drawn = pixels
        gpu.state.blend_set("ALPHA_PREMULT")
        self.engine.bind_display_space_shader(scene)
        draw_texture_2d(self.texture, (0, 0), context.region.width, context.region.height)
        self.engine.unbind_display_space_shader()
        gpu.state.blend_set("NONE")
