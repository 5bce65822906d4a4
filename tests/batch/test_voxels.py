"""OpenVDB files, from the command line and in the library."""

import os
import random
import sys

import numpy
from harness import BUILD, main
from studio import HERE, KERNELS, BatchTest

os.environ["TANDEM_HOME"] = str(BUILD)
sys.path.append(str(HERE.parent / "support"))
import tandem  # noqa: E402
from vdb_files import dense, level_set_ball, write  # noqa: E402

SMALL = ("--size", "32x24", "--samples", 16, "--transparent")
LUMPS = numpy.random.default_rng(1).random((12, 12, 12)) * 4


def depth_through(path, name):
    """The optical depth along the Z axis."""
    scene = tandem.Scene()
    smoke = {"color": (0, 0, 0), "density_attribute": name}
    output = {"type": "output", "links": {"volume": {"node": 1, "output": "volume"}}}
    shader = scene.add("shaders", nodes=[output, {"type": "principled_volume", "inputs": smoke}])
    volume = {"vdb": b"replaced below"}
    scene.add("objects", mesh=scene.add("meshes", slots=[{"shader": shader}], volume=volume))
    scene["meshes/0/volume/vdb"] = path.read_bytes()
    scene["camera"] = dict(width=1, height=1, field_of_view=1e-6)
    scene["camera/transform"] = numpy.eye(4) - 9 * numpy.outer([0, 0, 1, 0], [0, 0, 0, 1])
    scene["film/transparent_background"] = True
    scene["integrator/samples"] = 8192
    return -numpy.log(1 - tandem.render(scene, devices="cpu")["combined"][0, 0, 3])


class Voxels(BatchTest):
    def setUp(self):
        super().setUp()
        self.file = self.folder / "cloud.vdb"

    def coverage(self):
        return self.render(*SMALL, scene=self.file)[""][..., 3]

    def test_a_cloud_is_framed_and_lit(self):
        write(self.file, dense("heat", LUMPS), dense("density", LUMPS))
        picture = self.render(*SMALL, scene=self.file)[""]
        self.assertIn("these grids are not shown: heat", self.last.errors)
        self.assertGreater(picture[8:16, 12:20, 3].min(), 0.5)
        self.assertGreater(picture[8:16, 12:20, :3].mean(), 0.1)
        self.assertEqual(picture[:, [0, -1], 3].max(), 0)

    def test_a_level_set_is_a_solid(self):
        write(self.file, level_set_ball("surface", 3, 0.05))
        alpha = self.coverage()
        self.assertGreater(alpha[8:16, 12:20].min(), 0.99)
        self.assertGreater(((alpha < 0.01) | (alpha > 0.99)).mean(), 0.85)

    def test_it_is_the_same_when_converted_and_on_both_kernels(self):
        write(self.file, dense("density", LUMPS), dense("color", numpy.stack([LUMPS / 4] * 3, 3)))
        expected = self.render(*SMALL[:2], "--samples", 2, scene=self.file)
        self.succeed("convert", self.file, "-o", self.folder / "cloud.tandem")
        self.file.unlink()
        flags = *SMALL[:2], "--samples", 2
        self.check_same(self.render(*flags, scene=self.folder / "cloud.tandem"), expected)
        for kernel in KERNELS:
            picture = self.render(*flags, *kernel, scene=self.folder / "cloud.tandem")
            self.check_alike(picture, expected)

    def test_voxels_have_their_values_however_they_are_stored(self):
        cube = numpy.full((8, 8, 8), 0.5)
        tile = [(-128, -128, 128), (127, 127, 255), 0.25]
        grids = (
            dense("density", cube),
            dense("wider", cube, 4, shares=0),
            dense("half", cube, half=True),
            dense("tiled", cube, 0.25, fills=[tile]),
            dense("vectors", numpy.stack([cube, 2 * cube, 0 * cube], 3)),
        )
        write(self.file, *grids)
        depths = [depth_through(self.file, grid["name"]) for grid in grids]
        numpy.testing.assert_allclose(depths, [1, 2, 1, 1.125, 1], rtol=0.04)

    def test_voxels_that_are_no_numbers_are_named(self):
        write(self.file, dense("density", LUMPS, fills=[[(0, 0, 0), (1, 1, 1), float("inf")]]))
        self.assertTrue(numpy.isfinite(self.coverage()).all())
        self.assertRegex(self.last.errors, "cloud.vdb: grid 'density' has values that are NaN or")

    def test_grids_of_one_name_are_named(self):
        write(self.file, dense("density", LUMPS), dense("density", 2 * LUMPS))
        self.coverage()
        self.assertIn("several grids are called 'density'", self.last.errors)

    def test_files_with_nothing_to_show_are_refused(self):
        words = self.words(scene=self.file)
        write(self.file, dense("density", 0 * LUMPS))
        self.refuse(1, "cloud.vdb: its grid 'density' is empty", *words)
        write(self.file, dense("wind", numpy.ones((2, 2, 2, 3))))
        self.refuse(1, "cloud.vdb: it has no grid of numbers", *words)
        self.file.write_text("smoke")
        self.refuse(1, "cloud.vdb: this is not an OpenVDB file", *words)

    def test_damaged_files_give_a_picture_or_an_error(self):
        whole = write(self.file, dense("density", LUMPS)).read_bytes()
        words = self.words("--size", "4x4", "--samples", 1, scene=self.file)
        for length in (9, 70, 400, len(whole) // 2, len(whole) - 20):
            self.file.write_bytes(whole[:length])
            self.refuse(1, "cloud.vdb: ", *words)
        dice = random.Random(1)
        for _ in range(20):
            damaged = bytearray(whole)
            for _ in range(3):
                damaged[dice.randrange(8, dice.choice((900, len(whole))))] = dice.randrange(256)
            self.file.write_bytes(damaged)
            run = self.user.run(*words)
            self.assertIn(run.status, (0, 1), run)
            self.assertTrue(run.status == 0 or "cloud.vdb: " in run.errors, run)


if __name__ == "__main__":
    main()
