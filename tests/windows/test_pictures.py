"""The right pictures, and files that move between Linux and Windows."""

import unittest

from wine import LINUX_PROGRAM, PROGRAM, REPOSITORY, on_drive, output

# isort: split
import numpy
from harness import SCENE
from studio import PASSES, BatchTest, Picture, write_colour, write_panels
from vdb_files import dense, write

TRIANGLE = """<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<library_geometries><geometry id="g"><mesh>
<source id="p"><float_array id="a" count="9">0 0 0 1 0 0 0 1 0</float_array>
<technique_common><accessor source="#a" count="3" stride="3"><param name="X" type="float"/>
<param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="s"><node><instance_geometry url="#g"/></node>
</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>"""


class Conformance(unittest.TestCase):
    def check(self, *words):
        check = REPOSITORY / "tests/conformance/check"
        self.assertIn(" 0 failed", output(check, "--tandem", PROGRAM, *words))

    def test_all_scenes_on_the_cpu(self):
        self.check("--", "--device", "cpu")

    def test_the_core_scenes_in_both_kernels(self):
        for kernel in ("mega", "split"):
            self.check("core-*", "--", "--device", "opencl", "--kernel", kernel, "--no-fallback")


class BothSystems(BatchTest):
    ORDERS = ((PROGRAM, LINUX_PROGRAM), (LINUX_PROGRAM, PROGRAM))

    def check_as_on_linux(self, picture, *flags, scene=SCENE):
        expected = self.render(*flags, scene=scene, program=LINUX_PROGRAM)
        self.assertGreater(expected[""].std(), 0.01)
        self.check_alike(picture, expected)

    def test_what_helpers_read(self):
        write(
            self.folder / "é.vdb", dense("density", numpy.random.default_rng(1).random((9, 9, 9)))
        )
        (self.folder / "é.dae").write_text(TRIANGLE)
        for name in ("é.vdb", "é.dae"):
            flags, scene = ("--size", "32x24", "--samples", 16, "--transparent"), self.folder / name
            self.check_as_on_linux(self.render(*flags, scene=scene), *flags, scene=scene)

    def test_a_scene_moves(self):
        moved = self.folder / "moved.tandem"
        for writer, reader in self.ORDERS:
            self.succeed("convert", PASSES, "-o", moved, program=writer)
            picture = self.render("--samples", 8, scene=moved, program=reader)
            self.check_as_on_linux(picture, "--samples", 8, scene=PASSES)

    def test_a_saved_scene_says_nothing_of_this_machines_folders(self):
        (self.folder / "private/maps").mkdir(parents=True)
        write_colour(self.folder / "private/maps/a.exr", (0.3, 0.5, 0.7))
        scene = write_panels(self.folder / "private/a.xml", "maps/a.exr")
        self.succeed("convert", on_drive(scene), "-o", "../a.tandem")
        self.assertNotRegex((self.folder / "a.tandem").read_bytes(), b"private|maps")

    def scenes(self):
        """A sky, a model's light and ground, and an image are each worked out by both builds."""
        (self.folder / "model.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
        write_colour(self.folder / "sky.exr", (0.3, 0.5, 0.7))
        write_colour(self.folder / "Paint.exr", (0.7, 0.5, 0.3))
        yield write_panels(self.folder / "panels.xml", "PAINT.EXR", "sky.exr"), ()
        yield PASSES, ("--passes", "all")
        yield self.folder / "model.obj", ("--size", "32x24", "--ground")
        yield self.folder / "model.obj", ("--size", "32x24", "--env", self.folder / "sky.exr")

    def test_a_checkpoint_moves(self):
        file = self.folder / "work.checkpoint"
        for scene, flags in self.scenes():
            for first, second in self.ORDERS:
                file.unlink(missing_ok=True)
                saving = (*flags, "--checkpoint", file)
                self.render("--samples", 8, *saving, scene=scene, program=first)
                picture = self.render("--samples", 24, *saving, scene=scene, program=second)
                self.assertEqual(self.report["resumed_samples"], 8)
                self.check_as_on_linux(picture, "--samples", 24, *flags, scene=scene)

    def test_parts_of_both_merge_on_either(self):
        for scene, flags in self.scenes():
            flags = ("--samples", 24, *flags)
            parts = [self.folder / "first.exr", self.folder / "second.exr"]
            for part, samples, program in zip(parts, ("0:8", "8:24"), self.ORDERS[0], strict=True):
                words = self.words(*flags, "--sample-range", samples, "-o", part, scene=scene)
                self.succeed(*words, program=program)
            for program in self.ORDERS[0]:
                self.succeed("merge", "-o", self.folder / "whole.exr", *parts, program=program)
                self.check_as_on_linux(Picture(self.folder / "whole.exr"), *flags, scene=scene)
