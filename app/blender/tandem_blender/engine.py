"""The render engine that Blender calls."""

import traceback
from collections.abc import Callable
from typing import Any

import bpy

from . import file_export, passes, preferences, status
from .bake import Baker, Target
from .export.settings import require_cycles
from .final import FinalRender
from .loaded_scene import LoadedScene
from .server import Cancelled
from .servers import pool
from .status import TandemError, Unsupported
from .timeline import Timeline
from .viewport import Viewport


class Engine(bpy.types.RenderEngine):
    bl_idname = "TANDEM"
    bl_label = "Tandem"
    bl_use_preview = True
    bl_use_eevee_viewport = True
    bl_use_shading_nodes_custom = False
    bl_use_spherical_stereo = True
    bl_use_stereo_viewport = True

    shows_progress = not bpy.app.background
    viewport: Viewport | None = None
    loaded: LoadedScene | None = None
    baker: Baker | None = None

    def fail(self, cause: str) -> None:
        """Without the report Blender would go on to save the frame, and crash if that is an EXR."""
        status.latest.error = cause
        self.error_set(f"Tandem: {cause}")
        self.report({"ERROR"}, f"Tandem: {cause}")

    def render(self, depsgraph: Any) -> None:
        self.report_on(depsgraph, lambda unsupported: self.render_layer(depsgraph, unsupported))

    def bake(
        self, depsgraph: Any, placed: Any, kind: str, parts: int, width: int, height: int
    ) -> None:
        target = Target(placed, kind, parts, (width, height))
        self.report_on(depsgraph, lambda unsupported: self.bake_map(depsgraph, target, unsupported))

    def report_on(self, depsgraph: Any, work: Callable[[Unsupported], None]) -> None:
        unsupported = self.list_for(depsgraph)
        known = set(unsupported.lines())
        try:
            require_cycles(depsgraph.scene)
            work(unsupported)
        except Cancelled:
            pass
        except (TandemError, OSError) as error:
            self.fail(str(error))
        except Exception as error:
            traceback.print_exc()
            self.fail(f"the add-on failed: {error!r}")
        for line in unsupported.lines():
            if line not in known and not self.is_preview:
                self.report({"WARNING"}, f"Tandem: {line}")

    def list_for(self, depsgraph: Any) -> Unsupported:
        """The view layers of a frame share a list."""
        if self.is_preview:
            return Unsupported()
        frame = depsgraph.scene.frame_current
        if getattr(self, "listed_frame", None) != frame or not status.latest.unsupported:
            self.listed_frame = frame
            status.latest.unsupported = Unsupported()
            status.latest.error = ""
        return status.latest.unsupported

    def render_frame_finish(self) -> None:
        self.listed_frame = None

    def render_layer(self, depsgraph: Any, unsupported: Unsupported) -> None:
        if file_export.pending and not self.is_preview:
            self.loaded = None
            with pool.lending(preferences.launch(), self.test_break) as server:
                file_export.write(self, depsgraph, server, unsupported)
            return
        timeline = Timeline(follows_evaluation=not self.is_preview)
        with timeline.step("start the server"):
            loaded = self.take_scene(depsgraph.view_layer.name)
        try:
            with pool.closing_on_failure(loaded.server):
                is_done = FinalRender(self, depsgraph, loaded, timeline).run()
            if is_done and depsgraph.scene.render.use_persistent_data and not self.is_preview:
                loaded.server.should_stop = lambda: False  # It would keep this engine alive.
                self.loaded = loaded
        finally:
            unsupported.add_all(loaded.unsupported)
            if self.loaded is None:
                loaded.release()

    def bake_map(self, depsgraph: Any, target: Target, unsupported: Unsupported) -> None:
        """Blender asks one engine for all the images and tiles of an object, then frees it."""
        baker, self.baker = self.baker, None
        if baker is None:
            self.loaded = None
            baker = Baker(self.take_scene(depsgraph.view_layer.name))
        loaded = baker.loaded
        loaded.server.should_stop = self.test_break
        try:
            with pool.closing_on_failure(loaded.server):
                baker.bake(self, depsgraph, target)
            loaded.server.should_stop = lambda: False  # It would keep this engine alive.
            self.baker = baker
        finally:
            unsupported.add_all(loaded.unsupported)
            if self.baker is None:
                loaded.release()

    def take_scene(self, layer: str) -> LoadedScene:
        """That of the last render, if Persistent Data has kept it."""
        launch = preferences.launch(self.is_preview)
        kept, self.loaded = self.loaded, None
        if kept and kept.can_serve(layer) and kept.server.launch == launch:
            kept.server.should_stop = self.test_break
            return kept
        if kept:
            kept.release()
        with pool.closing_on_failure(pool.borrow(launch, self.test_break)) as server:
            return LoadedScene(server, layer)

    def update_render_passes(self, scene: Any = None, layer: Any = None) -> None:
        has_settings = hasattr(scene, "cycles")
        for entry in passes.passes_of(scene, layer) if has_settings else [passes.COMBINED]:
            count = len(entry.channels)
            self.register_pass(scene, layer, entry.title, count, entry.channels, entry.socket_type)

    def view_update(self, context: Any, depsgraph: Any) -> None:
        self.viewport = self.viewport or Viewport(self)
        self.viewport.update(context, depsgraph)

    def view_pause(self, context: Any) -> None:
        """Blender offers its button to an engine that has these two. The redraw reads its state."""
        self.tag_redraw()

    def view_resume(self, context: Any) -> None:
        self.tag_redraw()

    def view_draw(self, context: Any, depsgraph: Any) -> None:
        if self.viewport is None:
            self.view_update(context, depsgraph)
        if self.viewport:
            self.viewport.draw(context, depsgraph)
