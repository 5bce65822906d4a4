"""What lasts from one render to the next: the server, and with Persistent Data the scene."""

import os
import signal
import subprocess
import sys
import time
import unittest
from pathlib import Path
from unittest import mock

import bpy
import numpy as np
import studio
from scenes import displacement
from studio import FOLDER, assign, ball, paint, pixels_of


def children(parent="self"):
    listings = Path(f"/proc/{parent}/task").glob("*/children")
    return sorted(int(word) for listing in listings for word in listing.read_text().split())


def is_alive(process):
    try:
        return ") Z " not in Path(f"/proc/{process}/stat").read_text()
    except OSError:
        return False


def rendered():
    studio.render_to(FOLDER / "picture.exr")
    return pixels_of(FOLDER / "picture.exr")


class Case(unittest.TestCase):
    def setUp(self):
        from tandem_blender.servers import pool

        assign(studio.preferences(), program="", denoiser="", devices="cpu")
        self.scene = studio.empty_scene()
        self.scene.cycles.samples = 4
        studio.lit_floor()
        pool.close_all()


class StandingBy(Case):
    def test_renders_share_a_server_and_blenders_own_denoiser(self):
        self.scene.cycles.use_denoising = True
        first = rendered()
        (server,) = children()
        helpers = children(server)
        np.testing.assert_array_equal(rendered(), first)
        self.assertEqual((children(), children(server)), ([server], helpers))
        mapped = "".join(Path(f"/proc/{helper}/maps").read_text() for helper in helpers)
        self.assertIn("bpy/lib/libOpenImageDenoise", mapped)

    def test_a_server_that_dies_or_hangs_while_idle_is_replaced(self):
        first = rendered()
        for number in (signal.SIGKILL, signal.SIGSTOP):
            (server,) = children()
            os.kill(server, number)
            with mock.patch("tandem_blender.server.GREETING_SECONDS", 3):
                np.testing.assert_array_equal(rendered(), first)
            self.assertFalse(is_alive(server))

    def test_the_timeline_runs_from_blender_to_blender(self):
        from tandem_blender import status

        self.scene.cycles.use_denoising = True
        rendered()
        names = [step["name"] for step in status.latest.timeline]
        wanted = ["evaluate the scene", "export the scene", "send the scene", "build the BVH"]
        wanted += ["sample", "denoise", "hand the picture to Blender"]
        self.assertEqual([name for name in names if name in wanted], wanted)

    def test_disabling_the_add_on_ends_its_servers(self):
        rendered()
        bpy.ops.preferences.addon_disable(module="tandem_blender")
        self.addCleanup(studio.install)
        self.assertEqual(children(), [])

    def test_no_process_outlives_blender(self):
        script = """
import bpy, os, sys, studio, standing_by
studio.install()
studio.empty_scene().cycles.use_denoising = True
bpy.ops.render.render()
(server,) = standing_by.children()
print("\\nprocesses", server, *standing_by.children(server), file=sys.stderr, flush=True)
"""
        for ending in ("", "os.kill(os.getpid(), 9)"):
            words = [sys.executable, "-c", script + ending]
            run = subprocess.run(words, cwd=Path(__file__).parent, capture_output=True, text=True)
            processes = run.stderr.split("\nprocesses")[1].splitlines()[0].split()
            self.assertGreater(len(processes), 1)
            deadline = time.monotonic() + 60  # Only against a hang.
            while any(map(is_alive, processes)) and time.monotonic() < deadline:
                time.sleep(0.05)
            self.assertFalse(any(map(is_alive, processes)), ending)


class Persistence(Case):
    def setUp(self):
        from tandem_blender.server import Server

        super().setUp()
        self.posted = []
        post = Server.post

        def watched_post(server, verb, **fields):
            self.posted += [verb, *(edit["path"] for edit in fields.get("edits", ()))]
            return post(server, verb, **fields)

        self.enterContext(mock.patch.object(Server, "post", watched_post))

    def animation(self, is_persistent):
        assign(self.scene, frame_end=3)
        assign(self.scene.render, filepath=str(FOLDER / "shot#"), use_persistent_data=is_persistent)
        self.scene.render.image_settings.file_format = "OPEN_EXR"
        self.posted.clear()
        bpy.ops.render.render(animation=True)
        return np.array([pixels_of(FOLDER / f"shot{frame}.exr") for frame in (1, 2, 3)])

    def check_alike(self, picture, expected):
        """In another BVH, rounding sends a few paths elsewhere."""
        self.assertGreater(np.isclose(picture, expected, rtol=2e-3, atol=1e-4).mean(), 0.99)

    def test_an_animation_sends_only_what_moved(self):
        moving = ball(0, paint((0.8, 0.1, 0.1)))
        for frame, x in ((1, -2), (3, 2)):
            assign(moving, location=(x, 0, 1)).keyframe_insert("location", frame=frame)
        self.check_alike(self.animation(False), self.animation(True))
        self.assertEqual(self.posted.count("load"), 1)
        self.assertEqual([path for path in self.posted if "/" in path], ["objects/1"] * 2)

    def test_all_that_is_animated_reaches_the_frames(self):
        ball(-2).modifiers.new("wave", "WAVE").speed = 2
        fading, passing = ball(0, paint((1, 0, 0))), ball(2)
        color = fading.active_material.node_tree.nodes["Principled BSDF"].inputs["Base Color"]
        lamp, camera = bpy.data.lights["lamp"], self.scene.camera.data
        for frame in (1, 2, 3):
            for owner, name, value in (
                (color, "default_value", (1 / frame, frame / 3, 0, 1)),
                (passing, "hide_render", frame == 2),
                (lamp, "energy", 300 * frame),
                (camera, "lens", 30 + frame),
            ):
                assign(owner, **{name: value}).keyframe_insert(name, frame=frame)
        for blurs in (False, True):
            self.scene.render.use_motion_blur = blurs
            self.check_alike(self.animation(False), self.animation(True))

    def test_edits_between_stills_arrive(self):
        placed = ball(0, paint((0.8, 0.1, 0.1)))
        color = placed.active_material.node_tree.nodes["Principled BSDF"].inputs["Base Color"]
        edits = [
            lambda: None,
            lambda: assign(color, default_value=(0, 1, 0, 1)),
            lambda: placed.modifiers.new("row", "ARRAY"),
            lambda: displacement.adaptive(placed, adaptive_pixel_size=9),
            lambda: placed.modifiers.remove(placed.modifiers["finer"]),
            lambda: assign(self.scene.view_layers[0], use_pass_z=True),
            lambda: assign(self.scene.render, resolution_x=64),
            lambda: assign(self.scene.cycles, samples=2),
            lambda: bpy.data.objects.remove(placed),
        ]
        for step, edit in enumerate(edits):
            self.scene.render.use_persistent_data = True
            rendered()
            edit()
            kept = rendered()
            self.scene.render.use_persistent_data = False
            with self.subTest(step):
                self.check_alike(kept, rendered())

    def test_a_shader_follows_a_property_of_the_scene(self):
        tree = ball(0, paint((0, 0, 0))).active_material.node_tree
        node = assign(tree.nodes.new("ShaderNodeAttribute"), attribute_type="VIEW_LAYER")
        node.attribute_name = "tint"
        tree.links.new(node.outputs["Color"], tree.nodes["Principled BSDF"].inputs["Base Color"])
        self.scene.render.use_persistent_data = True
        pictures = []
        for tint in ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0)):
            self.scene["tint"] = tint
            self.scene.update_tag()
            pictures.append(rendered())
        self.scene.render.use_persistent_data = False
        self.check_alike(pictures[1], rendered())
        self.assertGreater(abs(pictures[0] - pictures[1]).max(), 0.1)

    def test_turning_it_off_gives_the_server_back(self):
        self.scene.render.use_persistent_data = True
        rendered()
        self.assertNotIn("reset", self.posted)
        self.scene.render.use_persistent_data = False
        self.assertIn("reset", self.posted)
