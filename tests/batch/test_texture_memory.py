"""Scenes whose textures do not fit."""

import os
import re
import struct

import numpy
import OpenImageIO
from harness import BUILD, main
from studio import CPU, KERNELS, BatchTest, Picture

os.environ["TANDEM_HOME"] = str(BUILD)
import tandem  # noqa: E402

SIDE = 2048
# Each has 16 MiB. The camera sees a corner of "near" enlarged, "far" whole and small, and a corner
# of "behind" in a mirror. "leaves" only casts a shadow, and "hidden" is out of sight.
NAMES = ("near", "far", "behind", "leaves", "hidden")
LIMIT = ("--texture-memory", 12)


def shader(name, suffix):
    image = f'<image_texture name="i" filename="{name}.{suffix}" />'
    if name == "leaves":
        nodes = """<transparent_bsdf name="s" />
            <math name="m" math_type="greater_than" value2="0.2" />
            <connect from="i color" to="m value1" /><connect from="m value" to="s color" />
            <connect from="s BSDF" to="output surface" />"""
    else:
        nodes = """<emission name="s" strength="1" /><connect from="i color" to="s color" />
            <connect from="s emission" to="output surface" />"""
    return f'<shader name="{name}">{image}{nodes}</shader>'


def square(material, x, y, z, reach=1.0):
    corners = f"{x} {y} {z} {x + 1} {y} {z} {x + 1} {y + 1} {z} {x} {y + 1} {z}"
    uv = f"0 0 {reach} 0 {reach} {reach} 0 {reach}"
    mesh = f'<mesh P="{corners}" nverts="4" verts="0 1 2 3" UV="{uv}" />'
    return f'<state shader="{material}">{mesh}</state>'


def scene_text(suffix):
    shaders = "".join(shader(name, suffix) for name in NAMES)
    return f"""<cycles>
        <integrator max_bounce="2" /><camera width="96" height="96" camera_type="orthograph" />
        {shaders}
        <shader name="mirror"><glossy_bsdf name="s" roughness="0" color="1 1 1" />
          <connect from="s BSDF" to="output surface" /></shader>
        <shader name="white"><diffuse_bsdf name="s" />
          <connect from="s BSDF" to="output surface" /></shader>
        <shader name="sun"><emission name="s" color="1 1 1" strength="20" />
          <connect from="s emission" to="output surface" /></shader>
        <transform rotate="180 1 0 0">
          <state shader="sun"><light light_type="distant" angle="0" strength="1 1 1" /></state>
        </transform>
        {square("near", -1, -1, 9, 0.02)} {square("far", 0, -1, 9)}
        {square("mirror", -1, 0, 9)} {square("behind", -1, 0, -1, 0.02)}
        {square("white", 0, 0, 9)} {square("leaves", 0, 0, -1, 0.02)}
        {square("hidden", 50, 50, 50)}
        </cycles>"""


class TextureMemory(BatchTest):
    def write_scene(self, suffix="tif"):
        random = numpy.random.default_rng(1)
        for name in NAMES:
            pixels = random.integers(0, 256, (SIDE, SIDE, 3), numpy.uint8)
            image = OpenImageIO.ImageBuf(pixels)
            path = str(self.folder / f"{name}.{suffix}")
            if suffix == "tx":
                settings = OpenImageIO.ImageSpec()
                settings.attribute("compression", "none")
                OpenImageIO.ImageBufAlgo.make_texture(
                    OpenImageIO.MakeTxTexture, image, path, settings
                )
            else:
                image.specmod().attribute("compression", "none")
                image.write(path)
        self.scene = self.folder / "scene.xml"
        self.scene.write_text(scene_text(suffix))

    def render_with(self, *flags, faults=""):
        run = self.user.run(
            "render", self.scene, "-o", self.image, "--samples", 16, "-v", *flags, faults=faults
        )
        self.assertEqual(run.status, 0, run)
        stored = re.search(r"tiles take (\d+) MiB", run.errors)
        return run, Picture(self.image)[""][..., :3], stored and int(stored[1])

    def check_quarters(self, picture, whole):
        for rows, columns in (
            (slice(50, 94), slice(2, 46)),
            (slice(2, 46), slice(2, 46)),
            (slice(2, 46), slice(50, 94)),
        ):
            self.assertGreater(whole[rows, columns].std(), 0.05, "it must have detail")
            numpy.testing.assert_allclose(
                picture[rows, columns], whole[rows, columns], rtol=0.02, atol=0.02
            )
        far = slice(50, 94), slice(50, 94)
        self.assertAlmostEqual(picture[far].mean() / whole[far].mean(), 1, delta=0.02)

    def test_the_picture_keeps_its_detail_on_each_kernel(self):
        self.write_scene()
        run, whole, stored = self.render_with(*CPU)
        self.assertIsNone(stored, run)
        for device in (CPU, *KERNELS):
            with self.subTest(device):
                run, picture, stored = self.render_with(*device, *LIMIT)
                self.assertLessEqual(stored, 12)
                self.assertEqual(run.warnings, [], run)
                self.check_quarters(picture, whole)

    def test_tx_files_keep_their_brightness(self):
        self.write_scene("tx")
        for space in ("sRGB", "linear"):
            text = scene_text("tx").replace("filename=", f'colorspace="{space}" filename=')
            self.scene.write_text(text)
            _, whole, _ = self.render_with(*CPU)
            _, picture, stored = self.render_with(*CPU, "--texture-memory", 6)
            self.assertLessEqual(stored, 6)
            self.check_quarters(picture, whole)

    def test_a_ktx2_file_may_say_that_it_is_linear(self):
        self.write_scene()
        self.scene.write_text(self.scene.read_text().replace("far.tif", "far.ktx2"))
        for transfer, expected in ((1, 0.2), (2, 0.0331)):
            header = struct.pack(
                "<13I5Q", 9, 1, 1, 1, 0, 0, 1, 1, 0, 104, 16, 0, 0, 0, 0, 120, 1, 1
            )
            descriptor = bytes([0] * 14 + [transfer, 0])
            file = b"\xabKTX 20\xbb\r\n\x1a\n" + header + descriptor + bytes([51])
            (self.folder / "far.ktx2").write_bytes(file)
            _, picture, _ = self.render_with(*CPU)
            self.assertAlmostEqual(picture[72, 72, 0], expected, delta=1e-3)

    def test_after_an_edit_the_picture_is_that_of_a_new_session(self):
        self.write_scene()
        scene = tandem.Scene(self.scene, samples=4)
        with tandem.Session(
            scene, devices="cpu", reusable=True, texture_memory_mebibytes=12
        ) as session:
            before = numpy.array(session.render())
            for shift in (49.5, 0.3):
                transform = numpy.eye(4)
                transform[:2, 3] = shift
                scene["camera/transform"] = transform
                with tandem.Session(
                    scene.copy(), devices="cpu", texture_memory_mebibytes=12
                ) as new:
                    fresh = numpy.array(new.render())
                numpy.testing.assert_array_equal(session.render(), fresh)
                self.assertFalse(numpy.allclose(fresh, before))
            session.set_options(texture_memory_mebibytes=0)
            numpy.testing.assert_array_equal(session.render(), tandem.render(scene, devices="cpu"))

    def test_a_live_view_shrinks_them_all_and_says_so(self):
        self.write_scene()
        scene = tandem.Scene(self.scene, samples=16)
        whole = numpy.array(tandem.render(scene, devices="cpu"))
        options = {"devices": "cpu", "interactive": True, "texture_memory_mebibytes": 12}
        with self.assertLogs("tandem") as log, tandem.Session(scene, **options) as session:
            picture = numpy.array(session.render())
        self.assertIn("at most 512 texels wide", str(log.output))
        near, far = (
            (slice(50, 94), slice(2, 46), slice(3)),
            (slice(50, 94), slice(50, 94), slice(3)),
        )
        self.assertLess(picture[near].std(), 0.7 * whole[near].std())
        self.assertAlmostEqual(picture[far].mean() / whole[far].mean(), 1, delta=0.03)

    def test_too_little_is_said_to_blur(self):
        self.write_scene()
        run, _, stored = self.render_with(*CPU, "--texture-memory", 0.05)
        self.assertEqual(stored, 1)
        self.assertRegex("".join(run.warnings), "blurred: raise --texture-memory")

    def test_a_small_card_renders_what_it_could_not_hold(self):
        self.write_scene()
        big = OpenImageIO.ImageBuf(OpenImageIO.ImageSpec(4096, 4096, 4, "float"))
        big.write(str(self.folder / "hidden.tif"))
        _, whole, _ = self.render_with(*CPU)
        run, picture, stored = self.render_with(*KERNELS[0], faults=f"device:memory={40 << 20}")
        self.assertLessEqual(stored, 28)
        self.assertEqual(run.warnings, [], run)
        self.check_quarters(picture, whole)


if __name__ == "__main__":
    main()
