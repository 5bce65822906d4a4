"""Adaptive sampling, time limits and regions."""

import numpy
from harness import main
from studio import ENDLESS, KERNELS, PASSES, BatchTest, Picture

ADAPTIVE = ("--samples", 512, "--noise-threshold", 0.01, "--passes", "sample_count")


class Stopping(BatchTest):
    def test_samples_go_where_the_noise_is(self):
        picture = self.render(*ADAPTIVE, "--min-samples", 16, scene=PASSES)
        counts = picture["Debug Sample Count"][..., 0]
        self.assertEqual(counts[:, :5].max(), 16)
        self.assertGreater(counts[5:10, 30:35].mean(), 64)
        self.assertAlmostEqual(self.report["mean_samples"], counts.mean(), 3)
        self.assertAlmostEqual(self.report["devices"][0]["samples"], counts.mean(), 3)
        self.assertEqual(self.report["samples"], 16)
        truth = self.render("--samples", 2048, "--seed", 1, scene=PASSES)[""]
        even = self.render("--samples", int(counts.mean()), scene=PASSES)[""]
        self.assertLess(((picture[""] - truth) ** 2).mean(), ((even - truth) ** 2).mean())
        self.assertAlmostEqual(picture[""].mean() / truth.mean(), 1, delta=0.005)

    def test_a_lower_threshold_takes_more_samples(self):
        means = []
        for threshold in (0.1, 0.01, 0.002):
            self.render("--samples", 512, "--noise-threshold", threshold)
            means.append(self.report["mean_samples"])
        self.assertTrue(means[0] < means[1] < means[2] <= 512, means)

    def test_the_bits_do_not_depend_on_the_threads(self):
        one, two = (self.render(*ADAPTIVE, "--threads", count, scene=PASSES) for count in (1, 2))
        numpy.testing.assert_array_equal(one[""], two[""])

    def test_every_device_stops_the_same_pixels(self):
        flags = ("--samples", 96, "--noise-threshold", 0.005, "--min-samples", 16)
        expected = self.render(*flags)
        samples = self.report["mean_samples"]
        self.assertTrue(16 < samples < 96)
        for kernel in KERNELS:
            self.check_alike(self.render(*flags, *kernel), expected)
            self.assertAlmostEqual(self.report["devices"][0]["samples"] / samples, 1, delta=0.02)

    def test_a_time_limit_ends_with_the_same_samples_everywhere(self):
        picture = self.render(*ENDLESS, "--time-limit", 0.3)
        self.assertEqual(self.report["mean_samples"], self.report["samples"])
        self.check_same(picture, self.render("--samples", self.report["samples"]))
        self.render(*ENDLESS, "--time-limit", 1e-9)
        self.assertEqual(self.report["samples"], 1)

    def test_a_region_is_that_part_of_the_whole(self):
        whole = self.render("--samples", 8)
        part = self.render("--samples", 8, "--region", "5,7,20,11")
        spec = part.spec
        self.assertEqual((spec.x, spec.y, spec.full_width, spec.full_height), (5, 7, 48, 32))
        numpy.testing.assert_array_equal(part[""], whole[""][7:18, 5:25])
        self.assertEqual(self.report["devices"][0]["samples"], 8)
        self.check_alike(self.render("--samples", 8, "--region", "5,7,20,11", *KERNELS[0]), part)
        self.succeed(
            *self.words("--samples", 1, "--region", "5,7,20,11", "-o", self.folder / "a.png")
        )
        self.assertEqual(Picture(self.folder / "a.png")[""].shape, (11, 20, 4))

    def test_refusals(self):
        for pattern, *flags in (
            ("not within the image, which is 48x32", "--region", "40,0,9,1"),
            ("region", "--region", "0,0,0,1"),
            ("--region", "--region", "1,2,3"),
            ("threshold", "--noise-threshold", "nan"),
            ("time limit", "--time-limit", "-1"),
        ):
            self.refuse(2, pattern, *self.words(*flags))


if __name__ == "__main__":
    main()
