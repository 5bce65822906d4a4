"""A viewport on a real 3D view. Without a window Blender calls no engine, so this does."""

import time
from types import SimpleNamespace
from unittest import mock

import bpy
import numpy as np

PIXEL_SIZE = 16
# Without one, Blender cannot even work out the matrices of a view.
HAS_GPU = bpy.app.version >= (5, 3)


class Overlaid(SimpleNamespace):
    """One of Blender's structs, but for properties that only Blender's own drawing can set."""

    def __getattr__(self, name):
        return getattr(self.struct, name)


class Pane:
    def __init__(self):
        from tandem_blender.viewport import Viewport

        screen = bpy.context.window_manager.windows[0].screen
        area = next(area for area in screen.areas if area.type == "VIEW_3D")
        self.space, self.region = area.spaces[0], area.regions[-1]
        self.view, self.shading = self.space.region_3d, self.space.shading
        self.shading.type = "RENDERED"
        self.view.view_perspective = "CAMERA"
        self.context = SimpleNamespace(
            scene=bpy.context.scene,
            space_data=self.space,
            region=self.region,
            region_data=self.view,
        )
        self.engine = mock.Mock(get_preview_pixel_size=lambda scene: PIXEL_SIZE)
        self.viewport = Viewport(self.engine)
        self.box = None
        self.update(None, bpy.context.evaluated_depsgraph_get())
        bpy.app.handlers.depsgraph_update_post.append(self.update)

    def update(self, scene, depsgraph):
        if depsgraph.mode == "VIEWPORT":
            self.viewport.update(self.context, depsgraph)

    def close(self):
        bpy.app.handlers.depsgraph_update_post.remove(self.update)
        self.viewport.close()
        assert not bpy.app.timers.is_registered(self.viewport.timer)

    def draw(self):
        depsgraph = bpy.context.evaluated_depsgraph_get()
        if HAS_GPU:
            self.view.update()
        self.viewport.draw(self.context, depsgraph)
        assert not self.viewport.error, self.viewport.error

    def run_until(self, condition):
        """All but the drawing itself, which needs a GPU."""
        from tandem_blender.viewport import Canvas

        deadline = time.monotonic() + 600  # Only against a hang.
        with mock.patch.object(Canvas, "draw", lambda _, *given: setattr(self, "box", given[-1])):
            while True:
                self.viewport.tick()
                self.draw()
                self.viewport.renew_list()
                if condition():
                    return
                assert time.monotonic() < deadline
                time.sleep(0.005)

    def picture(self, eye=0):
        from tandem_blender.viewport_passes import pixels_to_show

        self.run_until(lambda: self.viewport.canvases[eye].session.is_finished)
        return np.array(pixels_to_show(self.viewport.canvases[eye].session.picture))

    def lines(self):
        """Of the Not Supported list, once nothing is left to be asked."""
        session = self.viewport.canvases[0].session
        self.picture()
        self.run_until(lambda: not session.warnings.are_in_doubt and not session._awaited)
        return "\n".join(self.viewport.unsupported.lines())
