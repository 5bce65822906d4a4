"""Passes, mattes and shadow catchers."""

import json
import re

import numpy
from harness import SCENE, main
from numpy.testing import assert_allclose
from studio import CPU, HERE, KERNELS, PASSES, BatchTest, Picture

ALL = ("--passes", "all", "--samples", 32)
FLOOR = (24, 32)  # A pixel that sees the floor from x = 1 to 1.125, and y = -1.125 to -1.
SKY = (16, 2)
GLASS = (7, 15)
GLOW = (24, 15)

SHADOW, LIT, OBJECT = (16, 7), (2, 29), (16, 16)


def sum_of_light(picture):
    total = sum(
        picture[name] for name in ("Emission", "Environment", "Volume Direct", "Volume Indirect")
    )
    for kind in ("Diffuse", "Glossy", "Transmission"):
        total = total + picture[f"{kind} Color"] * (
            picture[f"{kind} Direct"] + picture[f"{kind} Indirect"]
        )
    return total


class Passes(BatchTest):
    def test_the_parts_of_the_light_add_up_to_the_picture(self):
        picture = self.render(*ALL, "--exposure", 1, scene=PASSES)
        assert_allclose(sum_of_light(picture), picture[""][..., :3], 1e-4, 1e-6)
        for title, values in picture.layers.items():
            if title.endswith(("Direct", "Indirect", "Color")) and title != "Transmission Direct":
                self.assertGreater(values.max(), 0.01, title)
        assert_allclose(picture["Emission"][GLOW], (6, 3, 1.5), 1e-5)
        assert_allclose(picture["Environment"][SKY], (0.9, 1.2, 1.8), 1e-5)

    def test_passes_do_not_change_the_picture_and_none_are_written_unasked(self):
        plain = self.render("--samples", 32, scene=PASSES)
        self.assertEqual(plain.channels, set("RGBA"))
        full = self.render(*ALL, scene=PASSES)
        self.assertGreater(numpy.isclose(full[""], plain[""], 1e-3).mean(), 0.99)
        numpy.testing.assert_array_equal(full["Combined"], full[""])
        some = self.render("--passes", "Depth", "--passes", "diffuse-color", "--samples", 1)
        self.assertEqual(set(some.layers), {"", "Combined", "Depth", "Diffuse Color"})

    def test_data(self):
        picture = self.render(*ALL, "--mist", "6,4", scene=PASSES)
        assert_allclose(picture["Depth"][FLOOR], 8, 1e-5)
        assert_allclose(picture["Depth"][GLASS], 7.1, 1e-5)
        self.assertEqual(picture["Depth"][SKY], 1e10)
        assert_allclose(picture["Position"][FLOOR], (1.0625, -1.0625, 0), atol=1e-4)
        assert_allclose(picture["Normal"][FLOOR], (0, 0, 1), atol=1e-5)
        assert_allclose(picture["UV"][FLOOR], (0.7656, 0.2344, 1), atol=2e-3)
        assert_allclose(picture["Mist"][FLOOR], ((numpy.hypot(8, 1.5026) - 6) / 4) ** 2, 2e-3)
        self.assertEqual(picture["Mist"][SKY], 1)
        assert_allclose(picture["Denoising Albedo"][FLOOR], (0.71, 0.23, 0.04), atol=0.02)
        self.assertTrue((picture["Debug Sample Count"] == 32).all())

    def test_indices_are_never_blended_nor_added_up(self):
        flags = ("--passes", "indices", "--samples", 32)
        whole = self.render(*flags, scene=PASSES)
        for title, floor, glass in (("Object Index", 32767, 7), ("Material Index", 3, 500)):
            values = whole[title]
            self.assertEqual((values[FLOOR], values[GLASS], values[SKY]), (floor, glass, 0))
            self.assertEqual(set(values.ravel()), {0, floor, glass})
        parts = [self.folder / "late.exr", self.folder / "early.exr"]
        for part, samples in zip(parts, ("5:32", "0:5"), strict=True):
            self.succeed("render", PASSES, *CPU, *flags, "--sample-range", samples, "-o", part)
        self.succeed("merge", *parts, "-o", self.image)
        self.check_same(Picture(self.image), whole)

    def test_aovs(self):
        picture = self.render("--passes", "aovs,uv", "--samples", 8, scene=PASSES)
        assert_allclose(picture["where"][FLOOR][:2], picture["UV"][FLOOR][:2], 1e-5)
        self.assertEqual((picture["wet"][GLASS], picture["wet"][FLOOR]), (0.75, 0))
        self.refuse(2, "aov:dry.*aov:wet", *self.words("--passes", "aov:dry", scene=PASSES))

    def test_light_groups_add_up_to_the_picture_also_from_parts(self):
        scene = self.folder / "groups.tandem"
        edits = ("--set", 'world/light_group="Sky"', "--set", 'lights/0/links/light_group="key"')
        self.succeed("convert", SCENE, scene, *edits, "--set", "film/exposure=2")
        flags = ("--passes", "light_groups,ambient_occlusion", "--samples", 8)
        picture = self.render(*flags, scene=scene)
        self.assertGreater(
            min(picture["Combined_Sky"].mean(), picture["Combined_key"].mean()), 0.01
        )
        both = picture["Combined_Sky"] + picture["Combined_key"]
        assert_allclose(both, picture["Combined"][..., :3], 2e-3, 1e-4)
        parts = [self.folder / "early.exr", self.folder / "late.exr"]
        for part, samples in zip(parts, ("0:3", "3:8"), strict=True):
            self.succeed("render", scene, *CPU, *flags, "--sample-range", samples, "-o", part)
        self.succeed("merge", *parts, "-o", self.image)
        self.check_same(Picture(self.image), picture)
        refused = self.words("--passes", "light_group:sky", scene=scene)
        self.refuse(2, "light_group:sky.*light_group:Sky", *refused)

    def test_cryptomatte(self):
        picture = self.render("--passes", "cryptomatte", "--samples", 32, scene=PASSES)
        attributes = {entry.name: entry.value for entry in picture.spec.extra_attribs}
        for kind, floor, glass in (
            ("Object", "floor", "block"),
            ("Material", "paint", "glass"),
            ("Asset", "room", "room"),
        ):
            (key,) = [k[:-4] for k, v in attributes.items() if v == f"ViewLayer.Crypto{kind}"]
            self.assertRegex(key, "^cryptomatte/[0-9a-f]{7}/$")
            self.assertEqual(attributes[key + "hash"], "MurmurHash3_32")
            self.assertEqual(attributes[key + "conversion"], "uint32_to_float32")
            manifest = json.loads(attributes[key + "manifest"])
            ranks = numpy.concatenate([picture[f"Crypto{kind}{i:02}"] for i in range(3)], axis=2)
            ids, cover = ranks.view(numpy.uint32)[..., ::2], ranks[..., 1::2]
            self.assertEqual((ids[FLOOR][0], cover[FLOOR][0]), (int(manifest[floor], 16), 1))
            self.assertEqual(ids[GLASS][0], int(manifest[glass], 16))
            self.assertTrue((numpy.diff(cover) <= 0).all())
            self.assertGreater((cover[..., 1] > 0).sum(), 8)
            # But for what the haze hides, as in Cycles.
            assert_allclose(cover[1:-1, 9:24].sum(axis=2), 1, 1e-5)
            self.assertEqual(cover[SKY].sum(), 0)

    def test_both_kernels_give_the_passes_of_the_cpu(self):
        flags = (*ALL, "--passes", "indices")
        expected = self.render(*flags, scene=PASSES)
        for kernel in KERNELS:
            with self.subTest(kernel=kernel):
                self.check_alike(self.render(*flags, *kernel, scene=PASSES), expected)

    def test_refusals(self):
        self.refuse(2, "no pass 'shiny'.*depth", *self.words("--passes", "shiny"))
        self.refuse(2, "only an .exr", "render", SCENE, "-o", "a.png", "--passes", "depth")
        self.refuse(2, "mist", *self.words("--passes", "mist", "--mist", "1,0"))


class ShadowCatcher(BatchTest):
    def catch(self, *flags, sky=0):
        scene = self.folder / "catcher.xml"
        scene.write_text((HERE / "catcher.xml").read_text().replace("SKY", str(sky)))
        return self.render("--samples", 64, *flags, scene=scene)

    def test_on_a_transparent_background_the_shadow_is_in_the_alpha(self):
        pixels = self.catch("--transparent")[""]
        assert_allclose(
            [pixels[at] for at in (SHADOW, LIT, OBJECT)],
            [(0, 0, 0, 1), (0, 0, 0, 0), (0, 0, 0, 1)],
            atol=1e-5,
        )

    def test_it_darkens_the_world_behind_it(self):
        pixels = self.catch(sky=1)[""]
        assert_allclose(pixels[LIT], 1, atol=0.02)
        # The sun gives 3 cos 45°, and the sky π, of which the square hides about a fifteenth.
        assert_allclose(pixels[SHADOW][:3], 0.93 * numpy.pi / (numpy.pi + 2.12), atol=0.03)

    def test_an_edge_covers_the_world_twice_as_in_cycles(self):
        flags = ("--samples", 1024, "--bounces", 0)
        scene = self.folder / "black.xml"
        text = (HERE / "catcher.xml").read_text().replace("SKY", "1")
        scene.write_text(re.sub(r"(?s)<transform rotate.*?</transform>", "", text))
        row = self.render(*flags, scene=scene)[""][16, :16, 0]
        cover = self.render(*flags, "--passes", "shadow_catcher", scene=scene)[""][16, :16, 3]
        edge = numpy.abs(cover - 0.5).argmin()
        self.assertLess(abs(cover[edge] - 0.5), 0.3)
        assert_allclose(row[edge], (1 - cover[edge]) ** 2 * row[edge - 2], atol=0.04)

    def test_with_its_pass_the_picture_has_no_shadow(self):
        opaque = self.catch("--passes", "shadow_catcher", sky=1)[""]
        self.assertEqual([opaque[at].max() for at in (SHADOW, LIT, OBJECT)], [0, 0, 1])
        picture = self.catch("--transparent", "--passes", "shadow_catcher")
        self.assertEqual([picture[""][at][3] for at in (SHADOW, LIT, OBJECT)], [0, 0, 1])
        assert_allclose(
            [picture["Shadow Catcher"][at][0] for at in (SHADOW, LIT, OBJECT)], [0, 1, 1], atol=1e-5
        )


if __name__ == "__main__":
    main()
