"""The viewport's session, without a window: after edits it must show what a new one does."""

import contextlib
import time
import unittest

import bpy
import numpy as np
import studio
from scenes import voxels
from scenes.geometry import scatter
from studio import ball, paint


class View:
    def __init__(self):
        from tandem_blender import live, preferences, servers, status
        from tandem_blender.export.scene import Exporter

        self.session = live.LiveSession(
            servers.pool.borrow(preferences.launch()), status.Unsupported()
        )
        self.exporter = Exporter(self.session.server.node_declarations(), self.session.unsupported)

    def note_updates(self, scene, depsgraph):
        self.exporter.forget_updated(depsgraph)

    def show(self, denoises=False):
        from tandem_blender.export.camera import render_lens

        depsgraph = bpy.context.evaluated_depsgraph_get()
        camera = bpy.context.scene.camera
        lens = render_lens(camera, depsgraph, (48, 32), self.session.unsupported)
        self.scene = self.exporter.export(depsgraph) | {"camera": lens.placed(camera.matrix_world)}
        self.session.show(self.scene, {"devices": "cpu", "denoising_guides": denoises}, False)

    def poll_until(self, condition):
        from tandem_blender.viewport_passes import pixels_to_show

        deadline = time.monotonic() + 600  # Only against a hang.
        while not condition() and time.monotonic() < deadline:
            self.session.poll()
            time.sleep(0.005)
        assert condition()
        return pixels_to_show(self.session.picture) if self.session.picture else None

    def picture(self):
        self.show()
        return self.poll_until(lambda: self.session.is_finished)

    def close(self):
        from tandem_blender.servers import pool

        pool.give_back(self.session.server)


def difference(first, second):
    blocks = (first - second).reshape(8, 4, 12, 4, 4).mean(axis=(1, 3))
    return np.abs(blocks).max()


class LiveEdits(unittest.TestCase):
    def setUp(self):
        studio.assign(studio.preferences(), program="", devices="cpu")
        self.scene = studio.empty_scene()
        studio.lit_floor()
        self.ball = ball(0, paint((0.8, 0.1, 0.1)))
        self.view = View()
        self.addCleanup(self.view.close)
        bpy.app.handlers.depsgraph_update_post.append(self.view.note_updates)

    def stretch_in_edit_mode(self):
        import bmesh  # It is there only once bpy has been imported.

        bpy.ops.object.mode_set(mode="EDIT")
        for vertex in bmesh.from_edit_mesh(self.ball.data).verts:
            vertex.co.z *= 1.5
        bmesh.update_edit_mesh(self.ball.data)

    def edits(self):
        tree = self.ball.data.materials[0].node_tree
        color = tree.nodes["Principled BSDF"].inputs["Base Color"]
        yield studio.assign(self.ball, location=(1, -1, 1))
        yield studio.assign(color, default_value=(0, 1, 0, 1))
        yield studio.feed(tree, color, studio.node(tree, "TexImage", image=studio.pattern("new")))
        yield self.stretch_in_edit_mode()
        bpy.ops.object.mode_set(mode="OBJECT")
        yield self.ball.modifiers.new("row", "ARRAY")
        yield (added := ball(-2, paint((0, 0, 1))))
        yield studio.assign(bpy.data.lights["lamp"], type="POINT", color=(1, 0.5, 0))
        yield scatter(host := studio.shape("grid", (3, 0, 1), size=3), added)
        yield studio.assign(host, location=(2, -3, 1))
        yield bpy.data.objects.remove(host)
        yield bpy.data.objects.remove(added)
        cloud = voxels.vdb(voxels.grid("density", voxels.puff(8)))
        yield (placed := voxels.shown(cloud, voxels.smoke(), (-2, -2, 1), scale=(0.7, 0.7, 0.7)))
        yield studio.assign(cloud.render, clipping=0.9)
        yield bpy.data.objects.remove(placed)
        yield studio.assign(self.scene, world=None)
        yield studio.assign(self.scene.camera.data, lens=25)
        yield bpy.data.objects.remove(self.ball)
        yield bpy.data.objects.remove(bpy.data.objects["lamp"])

    def test_each_edit_gives_the_picture_of_a_new_session(self):
        before = self.view.picture()
        for step, _ in enumerate(self.edits()):
            after = self.view.picture()
            with self.subTest(step), contextlib.closing(View()) as fresh:
                self.assertGreater(difference(after, before), 0.05)
                self.assertLess(difference(after, fresh.picture()), 0.02)
            before = after

    def test_the_picture_is_denoised_as_it_converges_and_edits_still_arrive(self):
        self.scene.cycles.samples = 1 << 20
        session = self.view.session
        seen = []
        take = session._take_picture
        session._take_picture = lambda *given, is_denoised: (
            seen.append(is_denoised),
            take(*given, is_denoised),
        )
        pictures = []
        for x in (0, 1):
            self.ball.location.x = x
            self.view.show(denoises=True)
            self.view.poll_until(lambda: not session._is_edited())
            seen.clear()
            pictures.append(self.view.poll_until(lambda: sum(seen) == 3))
            self.assertEqual(seen, sorted(seen))
            self.assertFalse(session.is_finished)
        self.assertGreater(difference(*pictures), 0.05)

    def test_a_move_sends_no_mesh_or_shader(self):
        from tandem_blender.edits import changes

        self.view.picture()
        before = self.view.scene
        self.ball.location.x = 1
        self.view.picture()
        self.assertEqual([path for path, _ in changes(before, self.view.scene)], ["objects/1"])
