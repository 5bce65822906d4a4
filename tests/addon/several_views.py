"""Stereoscopy, apart from its pictures, which are among the scenes."""

import subprocess
from unittest import mock

import bpy
import numpy as np
from scenes.cameras import animate, stereo
from standing_by import Case
from studio import FOLDER, assign, pixels_of


def render_views(name, animation=False):
    """Not as EXR, which Blender 4 cannot load again as a plain image if it is of one view."""
    render = assign(bpy.context.scene.render, filepath=str(FOLDER / name))
    assign(render.image_settings, file_format="HDR", views_format="INDIVIDUAL")
    bpy.ops.render.render(write_still=True, animation=animation)


class SeveralViews(Case):
    def setUp(self):
        super().setUp()
        self.balls = stereo(self.scene)

    def test_an_animation_is_loaded_once_and_a_second_view_is_only_another_camera(self):
        from tandem_blender.server import Server

        animate(self.balls[0], "location", (-2, -3, 1), (0, -3, 1))
        assign(self.scene.render, use_persistent_data=True)
        self.scene.frame_end = 2
        render_views("still")
        self.scene.frame_set(1)
        with mock.patch.object(Server, "post", autospec=True, side_effect=Server.post) as post:
            render_views("shot#", animation=True)
        self.assertLessEqual([call.args[1] for call in post.mock_calls].count("load"), 1)
        batches = [call.kwargs["edits"] for call in post.mock_calls if call.args[1] == "edit"]
        paths = [[edit["path"] for edit in edits] for edits in batches]
        self.assertEqual([paths[-3], paths[-1]], [["camera", "integrator"]] * 2)
        for side in "LR":
            first, second = (pixels_of(FOLDER / f"shot{frame}_{side}.hdr") for frame in (1, 2))
            np.testing.assert_allclose(first, pixels_of(FOLDER / f"still_{side}.hdr"), atol=0.01)
            self.assertGreater(np.abs(first - second).max(), 0.3)

    def test_an_export_has_a_file_for_each_view(self):
        render_views("eyes")
        bpy.ops.export_scene.tandem(filepath=str(FOLDER / "eyes.tandem"))
        self.assertFalse((FOLDER / "eyes.tandem").exists())
        for side in "LR":
            command = ["render", f"eyes_{side}.tandem", "--device", "cpu", "-o", f"farm_{side}.exr"]
            subprocess.run(["tandem", *command], cwd=FOLDER, check=True, capture_output=True)
            own = pixels_of(FOLDER / f"eyes_{side}.hdr")
            # The file has 8 bits for each colour.
            np.testing.assert_allclose(pixels_of(FOLDER / f"farm_{side}.exr"), own, atol=0.01)

    def test_an_export_refuses_views_that_would_share_a_file(self):
        self.scene.render.views["right"].file_suffix = "_L"
        with self.assertRaisesRegex(RuntimeError, "left, right need a file suffix each"):
            bpy.ops.export_scene.tandem(filepath=str(FOLDER / "alike.tandem"))
