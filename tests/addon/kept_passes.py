"""Passes that need more of the add-on than one render."""

import subprocess
import unittest

import bpy
import numpy as np
import studio
from scenes import film, rare_passes
from studio import FOLDER, assign

READ_CHANNEL = """
import sys, OpenImageIO as oiio
path, name = sys.argv[1:]
for part in range(oiio.ImageBuf(path).nsubimages):
    image = oiio.ImageBuf(path, part, 0)
    if name in (names := image.spec().channelnames):
        sys.stdout.buffer.write(image.get_pixels(oiio.FLOAT)[..., names.index(name)].tobytes())
"""


def channel_of(path, name):
    """Blender's Python cannot read the passes of a file, so the system's does."""
    words = ["/usr/bin/python3", "-c", READ_CHANNEL, path, f"ViewLayer.{name}"]
    return np.frombuffer(subprocess.check_output(words), np.float32).reshape(studio.HEIGHT, -1)


class KeptPasses(unittest.TestCase):
    def setUp(self):
        assign(studio.preferences(), program="", devices="cpu")
        self.scene = studio.empty_scene()
        self.scene.cycles.samples = 2

    def test_vectors_are_the_same_with_persistent_data_and_on_a_farm(self):
        rare_passes.scene_vectors_of_objects_and_instances(self.scene)
        studio.render_to(FOLDER / "fresh.exr", layers=True)
        expected = channel_of(FOLDER / "fresh.exr", "Vector.X")
        self.assertGreater(abs(expected).max(), 1)
        bpy.ops.export_scene.tandem(filepath=str(FOLDER / "moving.tandem"))
        words = ["tandem", "render", "moving.tandem", "-o", "farm.exr", "--device", "cpu", "-q"]
        subprocess.run(words, cwd=FOLDER, check=True)
        assign(self.scene.render, use_persistent_data=True, filepath=str(FOLDER / "kept#"))
        self.scene.frame_end = 2
        bpy.ops.render.render(animation=True)
        for name in ("farm.exr", "kept2.exr"):
            close = np.isclose(channel_of(FOLDER / name, "Vector.X"), expected, atol=1e-3)
            self.assertGreater(close.mean(), 0.99, name)

    def test_a_denoised_catcher_keeps_its_noisy_pass(self):
        film.scene_shadow_catcher_pass(self.scene)
        studio.render_to(FOLDER / "plain.exr", layers=True)
        self.scene.cycles.use_denoising = True
        studio.render_to(FOLDER / "denoised.exr", layers=True)
        noisy = channel_of(FOLDER / "denoised.exr", "Noisy Shadow Catcher.R")
        self.assertLess(noisy.min(), 0.5)
        np.testing.assert_allclose(
            noisy, channel_of(FOLDER / "plain.exr", "Shadow Catcher.R"), 1e-4
        )
