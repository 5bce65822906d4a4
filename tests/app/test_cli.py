"""The command line, as a user meets it."""

import contextlib
import json
import os
import pty
import re
import subprocess
import termios

import numpy
import OpenImageIO
from harness import BUILD, PROGRAM, SAMPLES, SCENE, FaultTest, cpu_image, main

ENDLESS = ("--samples", 1 << 24)
QUICK = ("--device", "cpu", "--samples", SAMPLES)


def read_image(path):
    # An ImageBuf would give what it cached of an earlier file of this name.
    image = OpenImageIO.ImageInput.open(str(path))
    return image.spec(), image.read_image(OpenImageIO.FLOAT)


def to_srgb(linear):
    linear = linear.clip(0, 1)
    return numpy.where(linear < 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)


class CommandLine(FaultTest):
    def setUp(self):
        self.user = self.machine()
        self.folder = self.user.folder

    def check_refused(self, status, pattern, *words):
        run = self.user.run(*words)
        self.assertEqual(run.status, status, run)
        self.assertRegex(run.errors, f"^tandem: error: .*{pattern}")
        self.assertEqual(run.output, "")


class Refusals(CommandLine):
    def test_bad_flags(self):
        for flag, value, pattern in (
            ("--samples", "0", "--samples"),
            ("--samples", "1.5", "--samples"),
            ("--size", "64", "such as 1920x1080"),
            ("--size", "0x4", "--size"),
            ("--threads", "-1", "--threads"),
            ("--device", "cuda", "'cuda' is not a device"),
            ("--device", "opencl:x", "is not a device"),
            ("--kernel", "big", "'big' is not auto, mega or split"),
            ("--build-timeout", "0", "timeout"),
            ("--device-timeout", "nan", "timeout"),
            ("--sample", "3", "--sample"),
            ("-o", "image.bmp", r"\.exr, \.png or \.jpg"),
            ("--report", "a.png", "both the report and the image"),
        ):
            with self.subTest(flag=flag, value=value):
                self.check_refused(2, pattern, "render", SCENE, "-o", "a.png", flag, value)

    def test_missing_words(self):
        self.check_refused(2, "--output", "render", SCENE)
        self.check_refused(2, "subcommand", "cache")
        self.check_refused(2, "paint", "paint")
        self.assertEqual(self.user.run().status, 2)

    def test_an_unwritable_output_is_refused_before_rendering(self):
        (self.folder / "folder.png").mkdir()
        for path in ("missing/a.png", SCENE / "a.png", self.folder / "folder.png"):
            with self.subTest(path):
                self.check_refused(1, "cannot write", "render", SCENE, *ENDLESS, "-o", path)
        report = ("--report", "missing/a.json")
        self.check_refused(1, "a.json: cannot", "render", SCENE, *ENDLESS, "-o", "a.png", *report)

    def test_a_bad_scene_gives_file_and_line_and_spares_the_old_image(self):
        image = self.folder / "old.png"
        image.write_text("old")
        scene = self.folder / "bad.xml"
        self.check_refused(1, "bad.xml: cannot read", "render", scene, "-o", image)
        for third_line in ("<camera <", '<camera width="wide" />'):
            scene.write_text(f"<cycles>\n\n{third_line}\n</cycles>\n")
            self.check_refused(1, r"bad\.xml:3: \S", "render", scene, "-o", image)
            self.check_refused(1, r"bad\.xml:3: \S", "info", scene)
        self.assertEqual(image.read_text(), "old")


class Outputs(CommandLine):
    def render(self, name):
        run = self.user.run("render", SCENE, *QUICK, "--no-denoise", "-o", self.folder / name)
        self.assertEqual(run.status, 0, run)
        return read_image(self.folder / name)

    def test_exr_is_linear_rgba(self):
        spec, pixels = self.render("an image é.exr")
        self.assertEqual(spec.channelnames, ("R", "G", "B", "A"))
        numpy.testing.assert_array_equal(pixels, cpu_image(SCENE, SAMPLES))

    def test_png_and_jpeg_are_srgb(self):
        expected = to_srgb(cpu_image(SCENE, SAMPLES))
        _, png = self.render("a.PNG")
        # Dithering takes either of the two nearest levels, and keeps the mean.
        numpy.testing.assert_allclose(png, expected, atol=1 / 255)
        self.assertLess(abs((png - expected).mean()), 0.02 / 255)
        _, jpeg = self.render("a.jpg")
        self.assertLess(numpy.abs(jpeg - expected[..., :3]).mean(), 2 / 255)

    def test_an_empty_scene_shows_the_worlds_colour(self):
        scene = self.folder / "sky.xml"
        sky = re.search("<background>.*</background>", SCENE.read_text(), re.DOTALL)[0]
        scene.write_text(f"<cycles>{sky}</cycles>")
        run = self.user.render("", "--device", "cpu", "--size", "5x3", scene=scene)
        numpy.testing.assert_allclose(run.image, [[[0.3, 0.4, 0.6, 1]] * 5] * 3, rtol=1e-5)

    def test_the_report(self):
        report = self.user.render("launch:abort@1", "--size", "40x20", "--samples", 5).report
        self.assertEqual((report["width"], report["height"], report["samples"]), (40, 20, 5))
        self.assertTrue(0 < report["render_seconds"] < report["total_seconds"])
        (device,) = report["devices"]
        expected = {"id": "opencl:0", "kernel": "mega", "cache": "miss", "samples": 5}
        self.assertEqual(device, device | expected)
        (step,) = report["fallbacks"]
        expected = {"device": "opencl:0", "stage": "launch", "reason": "worker died with SIGABRT"}
        self.assertEqual(step, step | expected)


class Profile(CommandLine):
    def test_every_ray_is_counted(self):
        scene = self.folder / "sky.xml"
        scene.write_text("<cycles />")
        flags = ("--kernel", "split", "--profile", "--size", "40x20", "--samples", 5)
        run = self.user.render("", *flags, scene=scene)
        (device,) = run.report["devices"]
        items = {kernel["name"]: kernel["items"] for kernel in device["profile"]}
        expected = {"split_camera": 4000, "split_intersect": 4000, "split_shadow": 0}
        self.assertEqual(items, items | expected)
        in_kernels = sum(kernel["seconds"] for kernel in device["profile"])
        self.assertTrue(0 < in_kernels <= device["batch_seconds"] < run.report["render_seconds"])
        self.assertRegex(run.output, r"split_intersect +[\d.]+ +[\d.]+% +\d+ +\d+ +1.00 ")


class Console(CommandLine):
    def test_a_log_gets_plain_lines(self):
        run = self.user.run("render", SCENE, *QUICK, "-o", "a.png")
        self.assertRegex(run.errors, r"\A(tandem: [ -~]*\n)+\Z")
        self.assertRegex(run.errors, "100%  64/64 samples.*\ntandem: wrote a.png: 48x32")

    def test_quiet_prints_nothing(self):
        run = self.user.run("render", SCENE, *QUICK, "-o", "a.png", "--quiet")
        self.assertEqual((run.status, run.output, run.errors), (0, "", ""))

    def test_a_terminal_gets_a_bar_that_fits(self):
        columns = 60
        ours, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, (24, columns))
        words = [PROGRAM, "render", SCENE, "--device", "cpu", "-o", self.folder / "a.png"]
        environment = os.environ | {"TERM": "xterm"}
        shown = b""
        with subprocess.Popen(words, stderr=theirs, env=environment) as process:
            os.close(theirs)
            # Reading fails once the other end has closed.
            with open(ours, "rb", buffering=0) as terminal, contextlib.suppress(OSError):
                while more := terminal.read(4096):
                    shown += more
        self.assertEqual(process.returncode, 0)
        bars = re.findall(r"\r(\[[#-]+\].*?)\x1b\[K", shown.decode())
        self.assertRegex(bars[-1], r"\[#+\] 100% .* left")
        self.assertLess(max(map(len, bars)), columns)
        self.assertIn(b"\r\x1b[Ktandem: wrote", shown)


class Commands(CommandLine):
    def test_help_and_version(self):
        self.assertRegex(self.user.run("--version").output, r"^tandem \d+\.\d+\.\d+\n")
        run = self.user.run("render", "--help")
        self.assertEqual(run.status, 0)
        self.assertIn("--no-fallback", run.output)

    def test_devices(self):
        cpu, card = json.loads(self.user.run("devices", "--json", faults="device:gpu").output)
        self.assertEqual((cpu["id"], cpu["used_by_auto"]), ("cpu", True))
        self.assertEqual((card["id"], card["type"]), ("opencl:0", "gpu"))
        self.assertRegex(self.user.run("devices").output, "opencl:0 .*\n.*used only if asked for")

    def test_devices_outlives_a_broken_driver(self):
        run = self.user.run("devices", "--json", faults="list:crash")
        self.assertEqual([device["id"] for device in json.loads(run.output)], ["cpu"])
        self.assertEqual((run.status, len(run.warnings)), (0, 1))

    def test_info(self):
        output = self.user.run("info", SCENE).output
        for row in ("size +48x32", "meshes +2", "triangles +5", "lights +1"):
            self.assertRegex(output, f"(?m)^{row}$")

    def test_an_installation_works_after_it_is_moved(self):
        first, moved = self.folder / "first", self.folder / "moved here"
        install = [os.environ.get("CMAKE", "cmake"), "--install", BUILD, "--prefix", first]
        subprocess.run(install, check=True, stdout=subprocess.DEVNULL)
        first.rename(moved)
        link = self.folder / "tandem"
        link.symlink_to(moved / "bin/tandem")
        self.check_healthy(self.user.render(program=link))
        self.assertEqual(self.user.run("info", moved / "share/tandem/showcase.xml").status, 0)

        (moved / "bin/tandem-worker").unlink()
        self.check_survived(self.user.render(program=link), "start", "moved here", on=["cpu"])


if __name__ == "__main__":
    main()
