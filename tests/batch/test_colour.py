"""Views, looks, exposure, dithering, and colour spaces from OpenColorIO."""

import struct
import zlib

import numpy
import OpenImageIO
from harness import main
from numpy.testing import assert_allclose
from studio import BatchTest, Picture

CONFIG = """ocio_profile_version: 2
roles: {default: lin_rec709, scene_linear: lin_rec709}
displays:
  Monitor:
    - !<View> {name: Root, colorspace: root}
    - !<View> {name: Flat, colorspace: lin_rec709}
  Wall:
    - !<View> {name: Dim, colorspace: halved}
  Display P3:
    - !<View> {name: Film, colorspace: halved}
    - !<View> {name: Flat, colorspace: lin_rec709}
  Rec.1886 Rec.709 - Display:
    - !<View> {name: Film, colorspace: halved}
  Rec.2100-PQ:
    - !<View> {name: Film, colorspace: halved}
looks:
  - !<Look> {name: Warm, process_space: lin_rec709, transform: !<CDLTransform> {slope: [2, 1, 1]}}
colorspaces:
  - !<ColorSpace> {name: lin_rec709}
  - !<ColorSpace> {name: root, to_scene_reference: !<ExponentTransform> {value: [2, 2, 2, 1]}}
  - !<ColorSpace> {name: halved, to_scene_reference: !<CDLTransform> {slope: [2, 2, 2]}}
"""
FLAT = """<cycles><camera width="64" height="64" /><background>{nodes}
<connect from="sky background" to="output surface" /></background></cycles>"""


def chunks_of(path):
    data, chunks = path.read_bytes()[8:], {}
    while data:
        length = int.from_bytes(data[:4], "big")
        chunks[data[4:8].decode()] = data[8 : 8 + length]
        data = data[length + 12 :]
    return chunks


def red_and_gamma(profile):
    """Of an ICC profile: the X of its red, and the exponent of its curve."""

    def first_number(tag, skipped):
        (start,) = struct.unpack_from(">I", profile, profile.index(tag, 128) + 4)
        return struct.unpack_from(">i", profile, start + skipped)[0] / 65536

    return first_number(b"rXYZ", 8), first_number(b"rTRC", 12)


class Colour(BatchTest):
    def setUp(self):
        super().setUp()
        (self.folder / "config.ocio").write_text(CONFIG)
        self.ocio = {"OCIO": self.folder / "config.ocio"}
        self.scene = self.folder / "flat.xml"

    def show(self, color, *flags, name="a.png", environment=None):
        if color:
            nodes = f'<background_shader name="sky" color="{color}" strength="1" />'
            self.scene.write_text(FLAT.format(nodes=nodes))
        self.image = self.folder / name
        return self.render(
            "--samples",
            1,
            "--no-denoise",
            *flags,
            scene=self.scene,
            environment=environment or {"OCIO": ""},
        )[""][..., :3]

    def shown(self, *words, **options):
        return self.show(*words, **options).mean(axis=(0, 1), dtype=float)

    def test_a_view_converts_another_working_space(self):
        expected = self.shown("0.5 0 0")
        flag = "film/working_space=rec2020"
        assert_allclose(self.shown("0.3137 0.03455 0.0082", "--set", flag), expected, atol=0.002)

    def test_dithering_keeps_what_lies_between_two_levels(self):
        levels = self.show("0.18 0 1") * 255
        self.assertEqual(set(levels[..., 0].round().ravel()), {117, 118})
        self.assertAlmostEqual(levels[:16, :16, 0].mean(), 117.646, delta=0.02)
        self.assertTrue((levels[..., 1:].round() == (0, 255)).all())
        assert_allclose(self.show("0.18 0 1", "--depth", 16)[0, 0], (0.461356, 0, 1), atol=2e-5)

    def test_exposure(self):
        assert_allclose(self.shown("0.09 0 1", "--exposure", 1), (0.4614, 0, 1), atol=1e-3)
        assert_allclose(self.shown("1 2 4", "--exposure", -1, name="a.exr"), (0.5, 1, 2))

    def test_the_filmic_view_keeps_highlights_and_fades_them_to_white(self):
        greys = [self.shown(f"{v} {v} {v}", "--view", "filmic")[0] for v in (0, 0.18, 1, 4, 16)]
        self.assertTrue((numpy.diff(greys) > 0.02).all() and greys[0] == 0 and greys[-1] < 1, greys)
        self.assertAlmostEqual(greys[1], 0.48, delta=0.02)
        dim, bright = (self.shown(f"{v} 0 0", "--view", "Filmic") for v in (0.2, 200))
        self.assertLess(dim[1], 0.02)
        self.assertGreater(bright[1], 0.9)
        self.assertGreater(
            self.shown("1 1 1", "--view", "Filmic", "--look", "high contrast")[0], greys[2]
        )

    def test_a_configuration(self):
        for flags, expected in (
            ((), (0.4, 0.5, 0.6)),
            (("--view", "Flat"), (0.16, 0.25, 0.36)),
            (("--view", "Flat", "--look", "Warm"), (0.32, 0.25, 0.36)),
            (("--display", "Wall"), (0.08, 0.125, 0.18)),
            (("--view", "sRGB"), (0.4366, 0.5371, 0.6343)),
        ):
            assert_allclose(
                self.shown("0.16 0.25 0.36", *flags, environment=self.ocio), expected, atol=1e-3
            )

    def test_a_picture_is_tagged_with_its_space(self):
        def tags(*flags, **options):
            self.show("0.2 0.2 0.2", *flags, **options)
            return chunks_of(self.image)

        self.assertIn("sRGB", tags())
        self.assertIn("sRGB", tags("--view", "Filmic"))
        self.assertIn("sRGB", tags("--display=Display P3", "--view=sRGB", environment=self.ocio))
        for flags, environment, gamma, red, profile in (
            (["--view=Raw"], None, 1, 0.64, (0.436, 1)),
            (["--view=Root"], self.ocio, 2, 0.64, (0.436, 2)),
            (["--display=Display P3"], self.ocio, 2.2, 0.68, (0.515, 2.4)),
            (["--display=Display P3", "--view=Flat"], self.ocio, 1, 0.64, (0.436, 1)),
            (["--display=Rec.1886 Rec.709 - Display"], self.ocio, 2.4, 0.64, (0.436, 2.4)),
        ):
            chunks = tags(*flags, environment=environment)
            self.assertNotIn("sRGB", chunks)
            self.assertEqual(struct.unpack(">I", chunks["gAMA"])[0], round(1e5 / gamma))
            self.assertEqual(struct.unpack(">8I", chunks["cHRM"])[2], round(1e5 * red))
            in_png = zlib.decompress(chunks["iCCP"].split(b"\0", 1)[1][1:])
            assert_allclose(red_and_gamma(in_png), profile, atol=1e-3)
            self.show(None, *flags, name="a.jpg", environment=environment)
            self.assertIn(b"ICC_PROFILE\0\1\1" + in_png, self.image.read_bytes())
        self.assertEqual(
            tags("--display=Rec.2100-PQ", environment=self.ocio)["cICP"], bytes((9, 16, 0, 1))
        )
        unknown = tags("--display=Wall", environment=self.ocio)
        self.assertEqual(unknown.keys() & {"sRGB", "gAMA", "iCCP", "cICP"}, set())

    def test_a_texture_in_a_space_of_the_configuration(self):
        OpenImageIO.ImageBuf(numpy.full((2, 4, 3), 51, numpy.uint8)).write(
            str(self.folder / "t.png")
        )
        nodes = """<environment_texture name="t" filename="t.png" colorspace="root" />
          <background_shader name="sky" strength="1" /><connect from="t color" to="sky color" />"""
        self.scene.write_text(FLAT.format(nodes=nodes))
        assert_allclose(self.shown(None, name="a.exr", environment=self.ocio), 0.04, 2e-3)
        self.assertEqual(self.last.warnings, [])
        self.shown(None, name="a.exr")
        self.assertIn("root", self.last.warnings[0])

    def test_half_floats_are_for_colours_only(self):
        self.succeed(*self.words("--samples", 1, "--depth", 16, "--passes", "depth"))
        spec = Picture(self.image).spec
        formats = dict(zip(spec.channelnames, map(str, spec.channelformats), strict=True))
        self.assertEqual((formats["R"], formats["ViewLayer.Depth.Z"]), ("half", "float"))

    def test_refusals(self):
        self.image = self.folder / "a.png"
        self.refuse(
            2, "no view 'AgX'.*Filmic", *self.words("--view", "AgX"), environment={"OCIO": ""}
        )
        self.refuse(2, "no look 'Cold'.*Warm", *self.words("--look", "Cold"), environment=self.ocio)
        self.refuse(
            1, "none.ocio.*OCIO", *self.words(), environment={"OCIO": self.folder / "none.ocio"}
        )
        self.refuse(2, "32 bits", *self.words("--depth", 32))


if __name__ == "__main__":
    main()
