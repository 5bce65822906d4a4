"""Baking, apart from its maps, which are among the scenes."""

from unittest import mock

import bpy
import numpy as np
import studio
from scenes.baking import new_map, select
from standing_by import Case
from studio import paint, shape


class Bakes(Case):
    def setUp(self):
        super().setUp()
        self.target = shape("plane", (0, 0, 1), paint((0.8, 0.2, 0.1)))
        self.image = new_map(self.target, (32, 32))
        select(self.target)

    def baked(self, **arguments):
        bpy.ops.object.bake(**arguments)
        return np.array(self.image.pixels[:]).reshape(32, 32, 4)

    def test_two_images_of_one_object_share_one_loaded_scene(self):
        from tandem_blender.server import Server

        other = shape("plane", (3, 0, 1), paint((0.1, 0.9, 0.3)))
        second = new_map(other, (8, 16))
        select(other, self.target)
        bpy.ops.object.join()
        with mock.patch.object(Server, "post", autospec=True, side_effect=Server.post) as post:
            first = self.baked(type="DIFFUSE", pass_filter={"COLOR"})
        self.assertEqual([call.args[1] for call in post.call_args_list].count("load"), 1)
        np.testing.assert_allclose(first[9, 9], (0.8, 0.2, 0.1, 1), rtol=0.06)
        np.testing.assert_allclose(second.pixels[-4:], (0.1, 0.9, 0.3, 1), rtol=0.06)

    def test_a_failure_is_told(self):
        studio.preferences().program = str(studio.FOLDER)
        with self.assertRaisesRegex(RuntimeError, "is not a program"):
            self.baked(type="COMBINED")

    def test_the_camera_keeps_the_frame_of_a_render(self):
        from tandem_blender.export.bake import resized

        camera = {"width": 200, "height": 100, "shift_x": 0.1, "shift_y": 0.2}
        square = resized(camera, (50, 50))
        self.assertEqual((square["frame_scale_x"], square["frame_scale_y"]), (2, 1))
        self.assertEqual((square["shift_x"], square["shift_y"]), (0.1, 0.4))
