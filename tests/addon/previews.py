"""The thumbnails of materials, which Blender renders in a scene of its own."""

import unittest
from unittest import mock

import bpy
import numpy as np
import studio


def thumbnail():
    material = studio.paint((1, 1, 1))
    tree = material.node_tree
    checks = studio.node(tree, "TexChecker", {1: (0.8, 0.2, 0.1, 1)})
    studio.feed(tree, tree.nodes["Principled BSDF"].inputs["Base Color"], checks)
    material.use_fake_user = True
    bpy.ops.wm.previews_ensure()
    pixels = np.array(material.preview.image_pixels_float).reshape(*material.preview.image_size, 4)
    bpy.data.materials.remove(material)
    return pixels


class Previews(unittest.TestCase):
    def test_a_material_looks_as_in_cycles(self):
        from tandem_blender.final import FinalRender

        studio.assign(studio.preferences(), program="", devices="cpu")
        scene = studio.empty_scene()
        bpy.data.worlds.remove(scene.world)
        with mock.patch.object(
            FinalRender, "run", autospec=True, side_effect=FinalRender.run
        ) as run:
            ours = thumbnail()
            self.assertTrue(run.called)
        scene.render.engine = "CYCLES"
        theirs = thumbnail()
        self.assertGreater(theirs[..., :3].std(), 0.1)
        side = len(ours) // 4
        blocks = (ours - theirs).reshape(side, 4, side, 4, 4).mean(axis=(1, 3))
        self.assertLess(np.abs(blocks).max(), 0.03)
