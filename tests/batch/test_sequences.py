"""Frames, turntables, motion blur, and progress for other programs."""

import json
import signal

import numpy
from harness import main, wait_until
from studio import ENDLESS, KERNELS, BatchTest, Picture, write_slider

SMALL = ("--size", "32x16", "--samples", 16)


class Sequences(BatchTest):
    def setUp(self):
        super().setUp()
        self.scene = write_slider(self.folder / "slider.gltf", lit=True)
        self.pattern = self.folder / "out/f###.exr"

    def sequence(self, *flags, **options):
        run = self.succeed(
            *self.words(*SMALL, "-o", self.pattern, *flags, scene=self.scene), **options
        )
        self.report = json.loads(self.report_file.read_text())
        return run

    def frame(self, number):
        return self.folder / f"out/f{number:03}.exr"

    def test_each_frame_is_as_if_rendered_alone(self):
        for flags in ((), ("--turntable", 5, "--ground", "--sun", "--shutter", 0.5)):
            self.sequence("--frames", "0-2", *flags)
            self.assertEqual([entry["frame"] for entry in self.report["frames"]], [0, 1, 2])
            pictures = [Picture(self.frame(number))[""] for number in range(3)]
            self.assertFalse(numpy.allclose(pictures[0], pictures[1], 0.01))
            for number, picture in enumerate(pictures):
                alone = self.render(*SMALL, "--frame", number, *flags, scene=self.scene)
                numpy.testing.assert_array_equal(picture, alone[""])

    def test_one_worker_renders_all_frames_as_the_cpu_does(self):
        flags = ("--frames", "0-2", "--shutter", 1, "--shadow-catcher", "--passes", "depth")
        self.sequence(*flags)
        expected = [Picture(self.frame(number)) for number in range(3)]
        for kernel in KERNELS:
            run = self.sequence(*flags, *kernel, "-v")
            self.assertEqual(run.errors.count(" renders "), 1, run)
            for number in range(3):
                self.check_alike(Picture(self.frame(number)), expected[number])

    def test_a_driver_that_dies_between_frames_loses_nothing(self):
        self.sequence("--frames", "0-2")
        expected = [Picture(self.frame(number)) for number in range(3)]
        flags = ("--frames", "0-2", "--device", "opencl", "--kernel", "mega")
        self.sequence(*flags)
        self.sequence(*flags, faults="read:crash@2-")
        self.assertTrue(self.report["fallbacks"])
        for number in range(3):
            self.check_alike(Picture(self.frame(number)), expected[number])

    def test_an_edit_holds_in_every_frame_and_stops_nothing_else(self):
        for moving, edit, keeps_still in (
            (1, "camera/far_clip=50", False),
            (0, "objects/square/transform=[1,0,0,0, 0,0,-1,0, 0,1,0,0]", True),
        ):
            write_slider(self.scene, moving, lit=True)
            self.sequence("--frames", "0,2", "--set", edit, "--env", "daylight")
            first, last = (Picture(self.frame(number))[""] for number in (0, 2))
            self.assertEqual((first == last).all(), keeps_still)
        self.refuse(2, "cannot be shortened", *self.words("--set", "objects=[]", scene=self.scene))

    def test_lists_of_frames(self):
        self.sequence("--frames", "7,1-5x2,3", "--samples", 1)
        self.assertEqual(
            sorted((self.folder / "out").iterdir()), [self.frame(n) for n in (1, 3, 5, 7)]
        )
        for text in ("5-1", "1-", "a", "1-3x0", "1,", "1-99999999"):
            self.refuse(2, "--frames", *self.words("--frames", text))
        self.refuse(2, "####", *self.words("--frames", "1-2"))

    def test_a_turntable_comes_round(self):
        self.sequence("--turntable", 4, "--camera", "auto")
        self.assertEqual(len(self.report["frames"]), 4)
        self.sequence("--turntable", 4, "--camera", "auto", "--frames", 6)
        self.check_same(Picture(self.frame(6)), Picture(self.frame(2)))

    def test_skipping_leaves_finished_frames_and_redoes_interrupted_ones(self):
        for suffix in (".exr", ".png", ".jpg"):
            self.pattern = self.pattern.with_suffix(suffix)
            first, second = (self.frame(n).with_suffix(self.pattern.suffix) for n in (1, 2))
            self.sequence("--frames", 1)
            before = first.stat().st_mtime_ns
            words = self.words(
                *SMALL,
                *ENDLESS,
                "-o",
                self.pattern,
                "--frames",
                2,
                "--progress",
                "json",
                scene=self.scene,
            )
            command = self.user.start(*words)
            wait_until(lambda c=command: "progress" in "".join(c.lines("out")), "it renders")
            command.process.send_signal(signal.SIGTERM)
            self.assertEqual(command.finish().status, 128 + signal.SIGTERM)
            self.assertTrue(second.exists())
            self.sequence("--frames", "1-3", "--skip-existing")
            self.assertEqual([entry["frame"] for entry in self.report["frames"]], [2, 3])
            self.assertEqual(first.stat().st_mtime_ns, before)

    def test_progress_as_json(self):
        self.sequence("--frames", 1)
        run = self.sequence(
            "--frames", "1-3", "--skip-existing", "--progress", "json", "--view", "Raw"
        )
        events = [json.loads(line) for line in run.output.splitlines()]
        told = [(e["event"], e.get("frame")) for e in events if e["event"] != "progress"]
        self.assertEqual(
            told, [("warning", None), ("skipped", 1), ("image", 2), ("image", 3), ("end", None)]
        )
        fractions = [e["fraction"] for e in events if e["event"] == "progress"]
        self.assertEqual((fractions, fractions[-1]), (sorted(fractions), 1))
        run = self.refuse(1, "none.xml", *self.words("--progress", "json", scene="none.xml"))
        self.assertEqual(json.loads(run.output)["status"], 1)


class MotionBlur(BatchTest):
    def test_a_square_that_moves_by_its_own_width_leaves_a_triangle(self):
        x = (numpy.arange(32) + 0.5) / 8 - 2
        flags = (*SMALL, "--samples", 256, "--frame", 1, "--env", "none", "--transparent")
        for moving in (0, 1):
            scene = write_slider(self.folder / "slider.gltf", moving)
            blurred = self.render(*flags, "--shutter", 1, scene=scene)[""][8]
            for channel in (0, 3):
                numpy.testing.assert_allclose(blurred[:, channel], (1 - abs(x)).clip(0), atol=0.03)
            sharp = self.render(*flags, scene=scene)[""][8, :, 3]
            beyond_filter = abs(abs(x) - 0.5) > 1 / 8
            numpy.testing.assert_array_equal(sharp[beyond_filter], abs(x[beyond_filter]) < 0.5)

    def test_so_does_one_that_a_morph_target_moves(self):
        x = (numpy.arange(32) + 0.5) / 8 - 2
        flags = (*SMALL, "--samples", 256, "--frame", 1, "--env", "none", "--transparent")
        scene = write_slider(self.folder / "slider.gltf", morphs=True)
        blurred = self.render(*flags, "--shutter", 1, scene=scene)[""][8]
        numpy.testing.assert_allclose(blurred[:, 3], (1 - abs(x)).clip(0), atol=0.03)


if __name__ == "__main__":
    main()
