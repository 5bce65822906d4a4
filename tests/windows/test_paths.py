"""Unicode, drives, backslashes, shares and long names."""

import os
import unittest
from pathlib import Path

from wine import HOME, PROGRAM, on_drive, output, pixels

# isort: split
import numpy
from studio import write_colour

MODEL = "mtllib tuile.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n"
SMALL = ("--device", "cpu", "--size", "32x24", "--samples", 4)


class Paths(unittest.TestCase):
    def check(self, folder, name):
        """`name` is what Windows calls the folder."""
        (folder / "textures").mkdir(parents=True)
        (folder / "tuilé.obj").write_text(MODEL)
        (folder / "tuile.mtl").write_text("newmtl a\nKd 1 1 1\nmap_Kd TEXTURES\\VERT É.exr\n")
        write_colour(folder / "textures/vert É.exr", (0, 0.8, 0))
        render = (PROGRAM, "render", name + "\\tuilé.obj", *SMALL)
        cache = {"TANDEM_CACHE_DIR": name + "\\new\\cache"}

        saving = ("--checkpoint", name + "\\work.checkpoint", "-o", name + "\\空.exr")
        said = output(*render, *saving, **cache)
        self.assertIn(f"wrote {name}\\空.exr", said)
        self.assertNotIn("warning", said)
        picture = pixels(folder / "空.exr")
        self.assertGreater(numpy.max(picture[..., 1] - picture[..., 0]), 0.2)
        self.assertIn("going on from 4", output(*render, *saving, "--samples", 8, "-v", **cache))

        frames = ("--frames", "1", "-o", name + "\\shots\\été\\##.png", "--skip-existing")
        self.assertIn("wrote", output(*render, *frames))
        self.assertTrue((folder / "shots/été/01.png").exists())
        self.assertNotIn("wrote", output(*render, *frames))

        with self.assertRaisesRegex(AssertionError, "cannot be both"):
            output(*render, "-o", name + "/new.png", "--report", name + "\\.\\new.png")
        with self.assertRaisesRegex(AssertionError, "status 2"):
            output(*render, "-o", name + "\\textures\\vert É.exr")

    def test_a_drive(self):
        self.check(HOME / "plain", on_drive(HOME / "plain"))

    def test_a_relative_name(self):
        self.check(HOME / "near/by", "near\\by")

    def test_more_than_260_characters(self):
        deep = HOME.joinpath(*["d" * 100] * 4)
        self.check(deep, on_drive(deep))

    def test_a_share(self):
        share = Path(os.environ["WINEPREFIX"], "dosdevices/unc/studio/work")
        share.parent.mkdir(parents=True, exist_ok=True)
        share.unlink(missing_ok=True)
        share.symlink_to(HOME)
        self.addCleanup(share.unlink)
        self.check(HOME / "shared", r"\\studio\work\shared")
        # The model is local, and only its texture is on the share.
        texture = r"\\studio\work\shared\textures\vert É.exr"
        (HOME / "local").mkdir()
        (HOME / "local/a.obj").write_text(MODEL)
        (HOME / "local/tuile.mtl").write_text(f"newmtl a\nKd 1 1 1\nmap_Kd {texture}\n")
        self.assertNotIn("warning", output(PROGRAM, "render", "local/a.obj", *SMALL, "-o", "a.png"))
