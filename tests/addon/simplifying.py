"""Movies and Simplify: in the viewport, in animations and in exports."""

import subprocess
import threading
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from unittest import mock

import bpy
import numpy as np
import studio
from live_edits import View, difference
from mathutils import Matrix
from scenes import voxels
from scenes.images import in_space, movie, showing, stripes, tiled
from scenes.simplify import culled
from studio import FOLDER, assign, pixels_of, saved, shape, tiles


class Case(unittest.TestCase):
    def setUp(self):
        assign(studio.preferences(), program="", denoiser="", devices="cpu")
        self.scene = studio.empty_scene()
        self.scene.cycles.samples = 4

    def open_view(self):
        view = View()
        self.addCleanup(view.close)
        bpy.app.handlers.depsgraph_update_post.append(view.note_updates)
        return view


class Movies(Case):
    def animation(self, engine, is_persistent):
        render = assign(self.scene.render, engine=engine, use_persistent_data=is_persistent)
        assign(render, filepath=str(FOLDER / "shot#")).image_settings.file_format = "OPEN_EXR"
        bpy.ops.render.render(animation=True)
        return np.array([pixels_of(FOLDER / f"shot{frame}.exr") for frame in range(1, 6)])

    def test_frames_take_the_place_of_past_ones(self):
        from tandem_blender.server import Server

        clip = movie()
        users = {"frame_duration": 3, "use_cyclic": True}, {"frame_duration": 6, "frame_start": 3}
        tiles([showing(clip, user=user) for user in users], columns=2)
        self.scene.frame_end = 5
        expected = self.animation("CYCLES", False)
        with mock.patch.object(Server, "post", autospec=True, side_effect=Server.post) as post:
            frames = self.animation("TANDEM", True)
        self.assertLess(np.abs(frames - expected).mean(axis=(1, 2, 3)).max(), 0.01)
        self.assertGreater(np.abs(np.diff(expected, axis=0)).mean(axis=(1, 2, 3)).min(), 0.02)
        self.assertEqual([call.args[1] for call in post.mock_calls].count("load"), 1)
        edits = [edit["path"] for call in post.mock_calls for edit in call.kwargs.get("edits", ())]
        self.assertEqual([path.split("/")[0] for path in set(edits)].count("images"), 2)
        self.assertEqual([path for path in edits if path.startswith("meshes/")], [])

    def test_dragging_the_offset_piles_up_no_frames(self):
        (square,) = tiles([showing(movie(), user={"frame_duration": 6})], columns=1)
        user = square.active_material.node_tree.nodes["Image Texture"].image_user
        view = self.open_view()
        before = view.picture()
        for user.frame_offset in range(1, 5):
            before, earlier = view.picture(), before
            self.assertGreater(difference(before, earlier), 0.1)
        self.assertLessEqual(len(view.scene["images"]), 2)

    def test_a_render_thread_hands_decoding_to_the_main_one_unless_that_is_busy(self):
        from tandem_blender import main_thread

        where = main_thread.on_main_thread(threading.current_thread)
        with ThreadPoolExecutor(1) as render, mock.patch.object(main_thread, "PATIENCE_SECONDS", 0):
            self.assertIsNot(render.submit(where).result(), threading.main_thread())
            main_thread.PATIENCE_SECONDS = 600  # Only against a hang.
            served = render.submit(where)
            while not served.done():
                time.sleep(main_thread.serve())
            self.assertIs(served.result(), threading.main_thread())


class Simplify(Case):
    def test_the_viewport_follows_its_own_texture_limit(self):
        image = saved(stripes("fine", 512, 256), "fine.png")
        tiles([showing(image, across=0.02, interpolation="Closest")], columns=1)
        view = self.open_view()
        assign(self.scene.cycles, texture_limit="128", texture_limit_render="256")
        full = view.picture()
        self.assertEqual(view.scene["images"], {})
        self.scene.render.use_simplify = True
        self.assertGreater(difference(view.picture(), full), 0.2)
        sizes = [len(record["bytes"]) for record in view.scene["images"].values()]
        self.assertEqual(sizes, [128 * 64 * 4])
        self.scene.render.use_simplify = False
        self.assertLess(difference(view.picture(), full), 0.02)

    def test_the_viewport_gets_the_coarser_grids(self):
        cloud = voxels.vdb(voxels.grid("density", voxels.puff(32)))
        voxels.shown(cloud, voxels.smoke(Density=20))
        view = self.open_view()
        full = view.picture()
        assign(self.scene.render, use_simplify=True, simplify_volumes=0.25)
        self.assertTrue(0.02 < difference(view.picture(), full) < 0.3)

    def test_an_export_holds_the_textures_as_they_are_rendered(self):
        noise = bpy.data.images.new("noise", 1024, 1024)
        noise.pixels.foreach_set(np.random.default_rng(1).random(4 << 20, np.float32))
        row = in_space(tiled("row", noise, studio.pattern("small")), "Display P3")
        tiles([showing(row, across=2), showing(movie(), user={"frame_duration": 6})], columns=2)
        assign(self.scene.render, use_simplify=True)
        self.scene.cycles.texture_limit_render = "128"
        self.scene.frame_set(3)
        studio.render_to(FOLDER / "artist.exr")
        bpy.ops.export_scene.tandem(filepath=str(FOLDER / "farm.tandem"))
        large = FOLDER / "row.1001.png"
        self.assertLess((FOLDER / "farm.tandem").stat().st_size, large.stat().st_size / 2)
        large.unlink()
        words = ["tandem", "render", "farm.tandem", "-o", "farm.exr", "--device", "cpu", "-q"]
        subprocess.run(words, cwd=FOLDER, check=True)
        error = pixels_of(FOLDER / "farm.exr") - pixels_of(FOLDER / "artist.exr")
        self.assertLess(np.abs(error).mean(), 0.002)

    def test_the_viewport_culls_by_its_own_view_and_sends_no_culled_mesh(self):
        self.scene.render.use_simplify = self.scene.cycles.use_camera_cull = True
        for name, x in (("middle", 0), ("aside", 30)):
            culled(assign(shape("cube", (x, 0, 0)), name=name))
        depsgraph = bpy.context.evaluated_depsgraph_get()
        region = SimpleNamespace(view_perspective="PERSP", is_perspective=True)
        region.view_matrix = Matrix.Translation((-30, 0, -9))
        region.window_matrix = self.scene.camera.calc_matrix_camera(depsgraph)
        space = SimpleNamespace(region_3d=region, clip_start=0.1, clip_end=100)
        space.camera = self.scene.camera

        def culled_names():
            from tandem_blender.export.culling import culling_of

            names = (instance.object.name for instance in depsgraph.object_instances)
            pairs = zip(names, culling_of(depsgraph, space, None), strict=True)
            return [name for name, is_culled in pairs if is_culled]

        self.assertEqual(culled_names(), ["middle"])
        region.view_perspective = "CAMERA"
        self.assertEqual(culled_names(), ["aside"])
        self.assertEqual(len(self.open_view().exporter.export(depsgraph)["meshes"]), 1)
