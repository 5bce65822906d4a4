"""What 'convert' takes in, and the output settings that a file carries to a farm."""

import json

import numpy
from harness import SCENE, main
from studio import BatchTest, Picture, write_colour, write_panels, write_slider

SECRET = b"BM is how this begins, yet it is no image but a secret"


class Contents(BatchTest):
    def converted(self, scene, *flags):
        archive = self.folder / "out.tandem"
        self.last = self.succeed("convert", scene, archive, *flags)
        return archive.read_bytes()

    def test_what_is_no_image_stays_out(self):
        for name in ("key", "key.tga"):
            (self.folder / name).write_bytes(SECRET)
            self.assertNotIn(SECRET, self.converted(write_panels(self.folder / "s.xml", name)))
            self.assertRegex(self.last.errors, f"warning: .*{name}.*saved without it")

    def test_nor_can_a_gltf_buffer_bring_it_in(self):
        (self.folder / "key").write_bytes(SECRET)
        scene = write_slider(self.folder / "s.gltf")
        document = json.loads(scene.read_text())
        document["buffers"].append({"uri": "key", "byteLength": len(SECRET)})
        document["bufferViews"].append({"buffer": 1, "byteLength": len(SECRET)})
        document["images"] = [{"bufferView": 3, "mimeType": "image/png"}]
        document["textures"] = [{"source": 0}]
        document["materials"][0]["emissiveTexture"] = {"index": 0}
        scene.write_text(json.dumps(document))
        for flags in ((), ("--set", "film/exposure=2")):
            self.assertNotIn(SECRET, self.converted(scene, *flags))

    def test_only_images_that_show_get_in(self):
        images = {
            name: write_colour(self.folder / f"{name}.png", (number / 4, 1, 0)).read_bytes()
            for number, name in enumerate(("shown", "unconnected", "unassigned"))
        }
        scene = write_panels(self.folder / "s.xml", "shown.png", "unassigned.png")
        text = scene.read_text().replace('<state shader="s1">', '<state shader="s0">')
        loose = '<image_texture name="loose" filename="unconnected.png"/><emission'
        scene.write_text(text.replace("<emission", loose))
        archive = self.converted(scene, "--strict")
        self.assertEqual([name for name in images if images[name] in archive], ["shown"])
        again = self.render("--samples", 1, "--strict", scene=self.folder / "out.tandem")
        self.check_same(again, self.render("--samples", 1, scene=scene))


class Settings(BatchTest):
    def archive(self, **output):
        path = self.folder / "shot.tandem"
        self.succeed(
            "convert", SCENE, path, "--samples", 64, "--set", "output=" + json.dumps(output)
        )
        return path

    def test_they_are_as_the_flags_are_and_flags_overrule_them(self):
        shot = self.archive(
            passes=["mist", "sample_count"],
            mist_start=1,
            mist_depth=3,
            noise_threshold=0.2,
            min_samples=16,
            region=[0.25, 0.5, 0.75, 1],
        )
        flags = ("--passes", "mist,sample_count", "--mist", "1,3", "--noise-threshold", 0.2)
        flags += ("--min-samples", 16, "--region", "12,16,24,16", "--samples", 64)
        own = self.render(scene=shot)
        self.assertLess(self.report["mean_samples"], 64)
        self.assertEqual((own.spec.x, own.spec.y), (12, 16))
        self.check_same(own, self.render(*flags))
        self.assertEqual(self.render("--size", "96x64", "--samples", 1, scene=shot).spec.width, 48)
        undoing = ("--passes", "mist", "--mist", "5,25", "--noise-threshold", 0)
        self.check_same(
            self.render(*undoing, "--region", "0,0,48,32", scene=shot),
            self.render("--passes", "mist", "--samples", 64),
        )

    def test_a_region_keeps_its_frame_in_a_png_unless_it_is_cropped(self):
        self.image = self.folder / "a.png"
        edges = [0.25, 0.5, 0.75, 1]
        cropped = self.render(scene=self.archive(region=edges, crop_to_region=True))[""]
        shot = self.archive(region=edges)
        padded = self.render(scene=shot)[""]
        numpy.testing.assert_array_equal(padded, numpy.pad(cropped, ((16, 0), (12, 12), (0, 0))))
        self.assertIn("skipped", self.succeed(*self.words("--skip-existing", scene=shot)).errors)

    def test_the_view_and_denoising_go_with_the_parts(self):
        # It shows each channel's place along its axis, with red and blue swapped.
        table = [65535 * c for r in (0, 1) for g in (0, 1) for b in (0, 1) for c in (b, g, r)]
        shot = self.archive(view={"scale": 2, "table": table}, denoise=True)
        if self.user.run(*self.words(scene=shot)).status != 0:
            self.skipTest("there is no denoiser")
        clean = Picture(self.image)[""]
        self.check_same(Picture(self.image), self.render("--samples", 64, "--denoise"))
        self.check_same(self.render("--no-denoise", scene=shot), self.render("--samples", 64))
        parts = [self.folder / f"{first}.exr" for first in (0, 32)]
        for part, samples in zip(parts, ("0:32", "32:64"), strict=True):
            self.succeed(*self.words("--sample-range", samples, "-o", part, scene=shot))
        image = self.folder / "a.png"
        expected = numpy.log2(1 + 255 * 2 * clean[..., 2::-1]) / 16
        for words in (self.words(scene=shot), ("merge", *parts)):
            self.succeed(*words, "-o", image, "--depth", 16)
            numpy.testing.assert_allclose(Picture(image)[""][..., :3], expected, atol=1e-3)
        self.succeed("merge", *parts, "-o", image, "--depth", 16, "--view", "Raw")
        numpy.testing.assert_allclose(Picture(image)[""], clean.clip(0, 1), atol=2e-3)

    def test_parts_are_not_the_whole_until_they_have_the_files_samples(self):
        part = self.folder / "part.exr"
        self.succeed(*self.words("--sample-range", "0:2", "-o", part, scene=self.archive()))
        self.refuse(1, "samples 2:64 are missing", "merge", part, "-o", self.image)

    def test_what_makes_no_sense_is_refused(self):
        for edit in ("region=[0,0,2,1]", "noise_threshold=2", "view/table=[1,2,3,4]"):
            self.refuse(2, "the output's", *self.words("--set", "output/" + edit))


if __name__ == "__main__":
    main()
