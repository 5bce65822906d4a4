"""Open Image Denoise. Skipped where it is missing, unless TANDEM_TEST_DENOISER is set."""

import os

import numpy
from harness import SCENE, main
from studio import PASSES, BatchTest, Picture


class Without(BatchTest):
    def test_it_says_how_to_get_it_before_it_reads_the_scene(self):
        words = self.words("--denoise", scene="no-such.xml")
        self.refuse(
            1, "Open Image Denoise 2.*conda-forge", *words, environment={"TANDEM_OIDN": self.folder}
        )

    def test_a_still_for_display_is_written_noisy_without_a_word(self):
        self.image = self.folder / "a.png"
        picture = self.render("--samples", 1, environment={"TANDEM_OIDN": self.folder})
        self.assertEqual(self.last.warnings, [])
        self.check_same(picture, self.render("--samples", 1, "--no-denoise"))


class With(BatchTest):
    def setUp(self):
        super().setUp()
        run = self.user.run(*self.words("--denoise", "--samples", 1, "--size", "1x1"))
        if "was not found" in run.errors and "TANDEM_TEST_DENOISER" not in os.environ:
            self.skipTest("Open Image Denoise is not installed")
        self.assertEqual(run.status, 0, run)

    def test_it_takes_most_of_the_noise_and_keeps_the_rest_of_the_file(self):
        size = ("--size", "144x96")
        truth = self.render(*size, "--samples", 128, "--seed", 1, scene=PASSES)[""]
        flags = (*size, "--samples", 4, "--passes", "albedo")
        noisy = self.render(*flags, scene=PASSES)
        clean = self.render(*flags, "--denoise", scene=PASSES)
        errors = [numpy.abs(picture[""] - truth).mean() for picture in (noisy, clean)]
        self.assertLess(errors[1], 0.6 * errors[0])
        numpy.testing.assert_array_equal(clean["Noisy Image"], noisy[""])
        numpy.testing.assert_array_equal(clean["Denoising Albedo"], noisy["Denoising Albedo"])

    def test_by_default_only_a_whole_still_for_display_is_denoised(self):
        for name, flags, expected in (
            ("a.png", (), "--denoise"),
            ("a.jpg", (), "--denoise"),
            ("a.exr", (), "--no-denoise"),
            ("a.png", ("--region", "0,0,16,16"), "--no-denoise"),
            ("a.png", ("--frames", "1"), "--no-denoise"),
        ):
            self.image = self.folder / name
            picture = self.render("--samples", 2, *flags)
            steps = [step["name"] for step in self.report["timeline"]]
            self.assertEqual("denoise" in steps, expected == "--denoise")
            self.assertEqual((steps[0], steps[-1]), ("load the scene", "write the image"))
            self.check_same(picture, self.render("--samples", 2, *flags, expected))

    def test_a_merge_denoises_as_a_render_does(self):
        expected = self.render("--samples", 8, "--denoise")
        parts = [self.folder / f"{i}.exr" for i in range(2)]
        for guides, warns in (([], True), (["--denoise-guides"], False)):
            for part, samples in zip(parts, ("0:4", "4:8"), strict=True):
                self.succeed(
                    "render",
                    SCENE,
                    "--device",
                    "cpu",
                    "--sample-range",
                    samples,
                    *guides,
                    "-o",
                    part,
                )
            run = self.succeed("merge", *parts, "--denoise", "-o", self.image)
            self.assertEqual(bool(run.warnings), warns, run)
        self.check_alike(Picture(self.image), expected)


if __name__ == "__main__":
    main()
