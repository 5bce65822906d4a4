"""What the viewport shows, held to what Cycles renders of the same with F12.

viewports.py OPENGL|VULKAN [TEST...]
"""

import os
import sys
import unittest
from unittest import mock

import bpy
import numpy as np
import studio
from drawing import Drawing  # noqa: F401
from mathutils import Vector
from pane import HAS_GPU, Overlaid, Pane
from standing_by import rendered
from studio import assign, ball, feed, material, node, paint, tree_of

needs_matrices = unittest.skipUnless(HAS_GPU, "this bpy has no view without a window")


def difference(first, second):
    """Of the worst block of 4 by 4 pixels, as a share of its brightness."""
    rows, columns = (side // 4 for side in first.shape[:2])
    first, second = (
        pixels[: 4 * rows, : 4 * columns].reshape(rows, 4, columns, 4, -1).mean(axis=(1, 3))
        for pixels in (first, second)
    )
    return (np.abs(first - second) / (np.abs(second) + 0.5)).max()


class Viewports(unittest.TestCase):
    def setUp(self):
        assign(studio.preferences(), program="", devices="cpu")
        self.scene = studio.empty_scene()
        assign(self.scene.cycles, preview_samples=64, use_preview_adaptive_sampling=False)
        self.floor = studio.lit_floor()
        self.ball = ball(1, paint((0.8, 0.3, 0.1), Roughness=0.6))
        self.pane = Pane()
        self.addCleanup(self.pane.close)
        # Only the camera's frame is then rendered, which fills most of the view.
        self.scene.camera.data.passepartout_alpha = 1
        self.pane.view.view_camera_zoom = 20

    def by_cycles(self, like, title=None):
        """At the size of that picture, but with the shape of the frame."""
        height, width = like.shape[:2]
        stretch = self.pane.box.width / self.pane.box.height * height / width
        scene = self.scene.copy()
        assign(scene.render, engine="CYCLES", resolution_x=width, resolution_y=height)
        assign(scene.render, pixel_aspect_x=max(stretch, 1), pixel_aspect_y=max(1 / stretch, 1))
        with bpy.context.temp_override(scene=scene):
            return rendered()

    @needs_matrices
    def test_the_frame_is_where_blender_projects_it(self):
        self.scene.cycles.preview_samples = 1
        view, region, data = self.pane.view, self.pane.region, self.scene.camera.data
        assign(view, view_camera_zoom=-5, view_camera_offset=(0.05, -0.03))
        assign(data, shift_x=0.1, shift_y=0.05)
        for kind, fit, aspect in (
            ("PERSP", "AUTO", 2),
            ("ORTHO", "VERTICAL", 1),
            ("PANO", "HORIZONTAL", 1),
        ):
            assign(data, type=kind, sensor_fit=fit)
            self.scene.render.pixel_aspect_y = aspect
            assign(view, view_camera_roll=0.3 * (kind == "ORTHO"), use_view_flip_x=kind != "PERSP")
            self.pane.picture()
            projection = view.perspective_matrix @ self.scene.camera.matrix_world
            seen = [projection @ Vector((*at, 1)) for at in data.view_frame(scene=self.scene)]
            corners = np.array([at.xy / at.w for at in seen]) / 2 + 0.5
            corners *= region.width, region.height
            wanted = *corners.min(axis=0), *np.ptp(corners, axis=0)
            np.testing.assert_allclose(self.pane.box, wanted, atol=1.5)

    @needs_matrices
    def test_the_frame_shows_the_picture_and_its_region_a_part_of_it(self):
        self.floor.data.materials[0] = studio.glow(
            lambda tree: node(tree, "TexCoord").outputs["Window"]
        )
        for kind in ("PERSP", "PANO"):
            with self.subTest(kind):
                assign(
                    self.scene.camera.data,
                    type=kind,
                    panorama_type="FISHEYE_EQUISOLID",
                    fisheye_lens=30,
                    shift_x=0.1,
                )
                self.scene.render.use_border = False
                whole = self.pane.picture()
                wanted = self.by_cycles(whole)
                self.assertLess(difference(whole, wanted), 0.06)
                height, width = whole.shape[:2]
                # The size is rounded down, so the region is a trifle more than whole pixels.
                assign(
                    self.scene.render,
                    use_border=True,
                    border_min_x=1 - 48.02 / width,
                    border_max_y=32.02 / height,
                )
                self.assertLess(difference(self.pane.picture(), wanted[:32, -48:]), 0.06)

    @needs_matrices
    def test_the_view_has_a_region_of_its_own(self):
        assign(self.pane.view, view_perspective="PERSP", view_distance=9)
        whole = self.pane.picture()
        height, width = whole.shape[:2]
        space = assign(self.pane.space, use_render_border=True)
        assign(space, render_border_min_x=1 - 60.02 / width, render_border_max_x=1)
        assign(space, render_border_min_y=0, render_border_max_y=40.02 / height)
        self.assertLess(difference(self.pane.picture(), whole[:40, -60:]), 0.06)
        self.assertAlmostEqual(
            self.pane.box.left, self.pane.region.width * (1 - 60 / width), delta=2
        )

    @needs_matrices
    def test_a_studio_world_without_the_scenes_lights(self):
        shading = assign(
            self.pane.shading, use_scene_world_render=False, use_scene_lights_render=False
        )
        assign(shading, studio_light="courtyard.exr", studiolight_rotate_z=1)
        assign(shading, studiolight_intensity=0.3, studiolight_background_alpha=0.25)
        assign(self.scene.world, color=(0, 0.2, 0))
        self.floor.scale = 0.2, 0.2, 1
        shown = self.pane.picture()
        self.assertEqual(self.pane.lines(), "")
        bpy.data.objects["lamp"].hide_render = True
        tree = tree_of(self.scene.world)
        image = node(
            tree, "TexEnvironment", image=bpy.data.images.load(shading.selected_studio_light.path)
        )
        image.texture_mapping.rotation.z = 1
        light = node(tree, "VectorMath", {0: image, 1: (0.3, 0.3, 0.3)}, operation="MULTIPLY")
        seen = node(tree, "MixRGB", {0: 0.25, 1: (0, 0.2, 0, 1), 2: light})
        either = node(tree, "MixRGB", {0: node(tree, "LightPath"), 1: light, 2: seen})
        feed(tree, tree.nodes["Background"].inputs["Color"], either)
        self.assertLess(difference(shown, self.by_cycles(shown)), 0.06)

    @needs_matrices
    def test_each_pass_is_shown(self):
        from cycles.properties import enum_view3d_shading_render_pass

        matte = material(lambda tree: node(tree, "BsdfDiffuse", {"Color": (0.2, 0.4, 0.6, 1)}))
        self.floor.data.materials[0] = matte
        self.scene.cycles.preview_samples = 2
        assign(self.scene.world.mist_settings, start=0, depth=20, falloff="LINEAR")
        assign(self.scene.camera.data, lens=3000)  # It sees one spot of the floor.
        studio.aim(self.scene.camera, (-1, 0, 0))
        mist = (self.scene.camera.location - Vector((-1, 0, 0))).length / 20
        wanted = {"NORMAL": (0, 0, 1), "POSITION": (-1, 0, 0), "MIST": (mist,) * 3}
        wanted |= {"BACKGROUND": (0, 0, 0), "SAMPLE_COUNT": (1, 1, 1), "UV": (3 / 7, 0.5, 1)}
        wanted |= {"DIFFUSE_COLOR": (0.2, 0.4, 0.6), "DENOISING_ALBEDO": (0.2, 0.4, 0.6)}
        wanted |= {"DENOISING_BACKWARD_MOTION": (0, 0, 0), "DENOISING_SPECULAR_MOTION": (0, 0, 0)}
        others = {entry[0] for entry in enum_view3d_shading_render_pass} - {"", *wanted}
        for choice in sorted(others):
            self.pane.shading.cycles.render_pass = choice
            self.assertNotIn("combined pass instead", self.pane.lines())
            layers = self.pane.viewport.canvases[0].session.picture["pixels"]
            self.assertEqual(len(layers) == 1, choice == "COMBINED", choice)
        for choice, color in wanted.items():
            with self.subTest(choice):
                self.pane.shading.cycles.render_pass = choice
                shown = self.pane.picture().mean(axis=(0, 1))
                np.testing.assert_allclose(shown, (*color, 1), atol=0.01)

    @needs_matrices
    def test_each_eye_has_a_session_of_its_own(self):
        self.scene.render.use_multiview = True
        self.scene.cycles.preview_samples = 1
        self.pane.picture()
        # Blender chooses the eye, and moves the view, around each of its two calls.
        eye = self.pane.space.bl_rna.properties["stereo_3d_eye"].enum_items[1].identifier
        self.pane.context.space_data = Overlaid(struct=self.pane.space, stereo_3d_eye=eye)
        with mock.patch.object(self.pane.viewport, "update"):
            self.scene.camera.location.x += 1
            right = self.pane.picture(eye=1)
        left = self.pane.viewport.canvases[0].session
        self.assertTrue(left.is_finished)
        self.assertGreater(
            difference(right, left.picture["pixels"]["combined"].reshape(right.shape)), 0.2
        )
        self.pane.context.space_data = assign(self.pane.space, stereo_3d_camera="LEFT")
        self.pane.picture()
        self.assertEqual(len(self.pane.viewport.canvases), 1)

    @needs_matrices
    def test_the_viewports_own_button_pauses_it(self):
        session = self.pane.viewport.canvases[0].session
        with mock.patch.object(session.server, "post", wraps=session.server.post) as post:
            for is_paused in (True, False):
                self.pane.context.region_data = Overlaid(
                    struct=self.pane.view, pause_render=is_paused
                )
                self.pane.run_until(lambda: session.picture)
        verbs = [call.args[0] for call in post.mock_calls]
        self.assertEqual(
            [verb for verb in verbs if verb in ("pause", "resume")], ["pause", "resume"]
        )

    def test_a_drag_reads_only_places_and_the_rest_follows(self):
        from tandem_blender.export import moves

        self.scene.cycles.preview_samples = 1
        self.pane.picture()
        exporter = self.pane.viewport.exporter
        with (
            mock.patch.object(moves, "REST_SECONDS", 1e9),
            mock.patch.object(exporter.exporter, "export", side_effect=AssertionError),
        ):
            assign(self.ball, location=(-2, 0, 1), pass_index=7)
            bpy.data.objects["lamp"].location.x = -3
            self.pane.picture()
        dragged = self.pane.viewport.record
        self.assertEqual(dragged["objects"][1]["transform"][3], -2)
        exporter._due_at = 0
        self.pane.picture()
        self.assertEqual(self.pane.viewport.record["lights"], dragged["lights"])
        self.assertEqual(
            self.pane.viewport.record["objects"][1], dragged["objects"][1] | {"pass_index": 7}
        )

    def test_a_line_of_the_list_lasts_as_long_as_its_cause(self):
        self.scene.cycles.preview_samples = 1
        tree = self.ball.data.materials[0].node_tree
        inputs = tree.nodes["Principled BSDF"].inputs
        image = assign(bpy.data.images.new("gone", 1, 1), source="FILE", filepath="/no/such.png")
        feed(tree, inputs["Base Color"], node(tree, "TexImage", image=image))
        other = ball(-2, material(lambda tree: node(tree, "ShaderToRGB")))
        lamp = assign(bpy.data.lights["lamp"], size=0)

        def listed():
            lines = self.pane.lines()
            return {word for word in ("magenta", "Shader to RGB", "size is zero") if word in lines}

        self.assertEqual(len(listed()), 3, self.pane.lines())
        inputs["Roughness"].default_value = 0.2
        lamp.energy = 100
        self.assertEqual(len(listed()), 3, self.pane.lines())
        lamp.size = 1
        self.assertEqual(listed(), {"magenta", "Shader to RGB"})
        bpy.data.objects.remove(other)
        tree.links.remove(inputs["Base Color"].links[0])
        self.assertEqual(self.pane.lines(), "")
        lamp.size = 0
        spare = studio.lamp("POINT", (0, 0, 4))
        self.assertEqual(listed(), {"size is zero"})
        bpy.data.objects.remove(spare)
        self.assertEqual(
            self.pane.lines(), "An area light gives no light, because its size is zero (lamp)"
        )
        bpy.data.objects.remove(bpy.data.objects["lamp"])
        self.assertEqual(self.pane.lines(), "")


def start_gpu(backend):
    import gpu

    if backend == "OPENGL":
        # Blender falls back on it where there is no Vulkan driver.
        os.environ["VK_ICD_FILENAMES"] = os.devnull
    gpu.init()
    if gpu.platform.backend_type_get() != backend:
        sys.exit(f"Blender cannot draw with {backend} here; cmake/packages.sh lists Mesa's drivers")


wanted_backend = sys.argv.pop(1)
if HAS_GPU:
    start_gpu(wanted_backend)
studio.install()
unittest.main(warnings="ignore")
