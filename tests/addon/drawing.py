"""Draws a viewport off screen, and reads its pixels back."""

import unittest

import bpy
import numpy as np
import studio
from mathutils import Matrix
from pane import HAS_GPU, PIXEL_SIZE, Pane
from scenes.cameras import landmarks
from studio import assign

BEHIND = np.array((0.5, 0.25, 0.125, 1))


def drawn(pane):
    import gpu

    width, height = pane.region.width, pane.region.height
    screen = gpu.types.GPUOffScreen(width, height, format="RGBA32F")
    with screen.bind(), gpu.matrix.push_pop(), gpu.matrix.push_pop_projection():
        target = gpu.state.active_framebuffer_get()
        target.clear(color=tuple(BEHIND))
        gpu.matrix.load_identity()
        to_pixels = Matrix.Diagonal((2 / width, 2 / height, 1, 1))
        gpu.matrix.load_projection_matrix(Matrix.Translation((-1, -1, 0)) @ to_pixels)
        pane.viewport.draw(pane.context, bpy.context.evaluated_depsgraph_get())
        pixels = target.read_color(0, 0, width, height, 4, 0, "FLOAT")
    screen.free()
    pixels.dimensions = width * height * 4
    return np.array(pixels).reshape(height, width, 4)


def check(pane):
    """The middle of each of the picture's pixels, over what was there; and nothing around it."""
    picture = pane.picture()
    assert picture[..., 3].min() == 0 and picture[..., :3].std() > 0.1
    pixels = drawn(pane)
    left, bottom, width, height = pane.box
    inside = pixels[bottom : bottom + height, left : left + width]
    rows, columns = (
        ((np.arange(count) + 0.5) * length / count).astype(int)
        for count, length in zip(picture.shape[:2], (height, width), strict=True)
    )
    wanted = picture + (1 - picture[..., 3:]) * BEHIND
    # Between two of the screen's pixels, a filtered texture has a share of its neighbours.
    np.testing.assert_allclose(inside[np.ix_(rows, columns)], wanted, atol=1.5 / PIXEL_SIZE)
    inside[:] = BEHIND
    assert (pixels == BEHIND).all()


@unittest.skipUnless(HAS_GPU, "this bpy cannot draw")
class Drawing(unittest.TestCase):
    def with_an_engine(self, action):
        """Only one that Blender has made can bind the display's shader."""
        outcomes = []

        class Lender(bpy.types.RenderEngine):
            bl_idname = bl_label = "LENDER"

            def update_render_passes(self, scene=None, layer=None):
                try:
                    outcomes.append(action(self))
                except Exception as error:
                    outcomes.append(error)

        bpy.utils.register_class(Lender)
        self.addCleanup(bpy.utils.unregister_class, Lender)
        lending = bpy.data.scenes.new("lending")
        lending.render.engine = Lender.bl_idname
        lending.view_layers[0].update_render_passes()
        self.assertEqual(len(outcomes), 1)
        if outcomes[0]:
            raise outcomes[0]

    def test_the_picture_is_drawn_in_its_place_over_what_is_behind(self):
        scene = studio.empty_scene()
        landmarks()
        scene.cycles.preview_samples = 2
        scene.render.film_transparent = True
        scene.camera.rotation_euler.x += 0.2
        pane = Pane()
        self.addCleanup(pane.close)

        def check_both(engine):
            pane.engine.bind_display_space_shader = engine.bind_display_space_shader
            pane.engine.unbind_display_space_shader = engine.unbind_display_space_shader
            check(pane)
            assign(scene.render, use_border=True, border_min_x=0.3, border_min_y=0.2)
            pane.shading.cycles.render_pass = "EMISSION"
            check(pane)
            self.assertLess(pane.box.width, pane.region.width / 2)

        self.with_an_engine(check_both)
