"""The viewer's real window under Xvfb, driven by xdotool and judged by screenshots."""

import json
import os
import re
import shlex
import signal
import struct
import subprocess

import numpy
import OpenImageIO
from harness import SCENE, FaultTest, main, wait_until

PICTURE = numpy.s_[20:692, :970]
PYRAMID = (485, 330)
TURN = (1250, 308)  # Of the selected object, about Z.
HEIGHT = (1250, 332)  # Its scale along Z.
FIRST_COLOUR = (1170, 404)  # Of its material.
FIRST_FILE = (500, 277)  # In the dialog that opens one.
PATIENCE = 180


def read_png(path):
    return OpenImageIO.ImageInput.open(str(path)).read_image("uint8")[..., :3].astype(float)


def coarse(pixels):
    """Means of 32 pixels a side, which noise hardly moves."""
    rows, columns = pixels.shape[0] // 32, pixels.shape[1] // 32
    return pixels[: 32 * rows, : 32 * columns].reshape(rows, 32, columns, 32, 3).mean(axis=(1, 3))


def difference(a, b):
    return abs(coarse(a) - coarse(b)).max()


class Viewer(FaultTest):
    def setUp(self):
        self.user = self.machine()
        self.scene = self.user.folder / "scene.xml"
        self.scene.write_text(SCENE.read_text())

    def open(self, *flags, dpi=96):
        reading, writing = os.pipe()
        words = [
            "Xvfb",
            "-displayfd",
            str(writing),
            "-screen",
            "0",
            "1600x900x24",
            "-nolisten",
            "tcp",
            "-noreset",
        ]
        screen = subprocess.Popen(
            [*words, "-fbdir", self.user.folder], pass_fds=[writing], stderr=subprocess.DEVNULL
        )
        self.addCleanup(screen.wait)
        self.addCleanup(screen.terminate)
        os.close(writing)
        with open(reading) as number:
            self.display = {"DISPLAY": ":" + number.readline().strip()}
        subprocess.run(
            ["xrdb", "-nocpp"],
            input=f"Xft.dpi: {dpi}\n",
            text=True,
            env=os.environ | self.display,
            check=True,
        )
        self.viewer = self.user.start(
            "view",
            self.scene,
            "-v",
            "--device",
            "cpu",
            "--samples",
            1,
            *flags,
            environment=self.display,
        )
        self.window = self.do("search", "--sync", "--name", "scene.xml - Tandem").strip()
        self.do("windowmove", self.window, 0, 0, "windowfocus", self.window)

    def do(self, *words):
        done = subprocess.run(
            ["xdotool", *map(str, words)],
            env=os.environ | self.display,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def said(self, pattern):
        def find():
            return re.findall(pattern, "\n".join(self.viewer.lines("err")))

        return wait_until(find, f"it says {pattern}", PATIENCE)[-1]

    def screen(self):
        data = (self.user.folder / "Xvfb_screen0").read_bytes()
        header = struct.unpack(">25I", data[:100])
        height, row_bytes, start = header[5], header[12], header[0] + 12 * header[19]
        return (
            numpy.frombuffer(data, numpy.uint8, height * row_bytes, start)
            .reshape(height, -1, 4)[..., 2::-1]
            .astype(float)
        )

    def shows(self, condition, what):
        wait_until(lambda: condition(self.screen()), f"the window shows {what}", PATIENCE)

    def copy_command(self):
        before = len(self.viewer.lines("err"))
        self.do("key", "ctrl+c")
        wait_until(
            lambda: "copied" in "".join(self.viewer.lines("err")[before:]),
            "it has copied",
            PATIENCE,
        )

    def command_picture(self):
        """What the command that the viewer copies gives."""
        self.copy_command()
        command = self.user.start(
            *shlex.split(self.said("copied: tandem (.*)")), "--device", "cpu", "--samples", 1
        )
        self.assertEqual(command.finish().status, 0)
        return read_png(command.folder / "render.png")

    def check_shows_its_command(self, area=PICTURE):
        expected = self.command_picture()
        self.shows(lambda screen: difference(screen[area], expected) < 3, "the command's picture")
        return expected

    def drag(self, button, x, y):
        self.do(
            "mousemove",
            400,
            400,
            "mousedown",
            button,
            "sleep",
            0.2,
            "mousemove",
            400 + x,
            400 + y,
            "sleep",
            0.2,
            "mouseup",
            button,
        )

    def select_pyramid(self):
        self.said("finished")
        self.do("mousemove", *PYRAMID, "click", 1)
        self.shows(lambda screen: screen[FIRST_COLOUR[1], 1260, 0] > 150, "the material's colour")

    def enter(self, place, text):
        self.do("mousemove", *place, "click", 1, "sleep", 0.3, "key", "ctrl+a", "type", text)
        self.do("key", "Return", "sleep", 0.3)

    def edited_transform(self):
        self.copy_command()
        return numpy.reshape(json.loads(self.said(r"objects/\d+/transform=(\[.*?\])")), (3, 4))

    def test_an_object_is_turned_and_scaled_and_that_is_undone_and_redone(self):
        self.open()
        self.select_pyramid()
        self.enter(TURN, "90")
        self.enter(HEIGHT, "2")
        both = self.edited_transform()
        self.do("key", "ctrl+z")
        turned = self.edited_transform()
        self.do("key", "ctrl+z")
        first = self.edited_transform()
        quarter = numpy.array([[0, -1, 0], [1, 0, 0], [0, 0, 1]])
        numpy.testing.assert_allclose(turned[:, :3], quarter @ first[:, :3], atol=1e-5)
        numpy.testing.assert_allclose(both, turned * [1, 1, 2, 1], atol=1e-5)
        self.do("key", "ctrl+shift+z", "key", "ctrl+shift+z")
        numpy.testing.assert_array_equal(self.edited_transform(), both)
        self.do("key", "Escape")
        self.check_shows_its_command()

    def test_a_drag_is_one_step_and_with_none_left_it_quits_without_asking(self):
        self.open()
        self.select_pyramid()
        self.do("mousemove", *TURN, "mousedown", 1)
        for _ in range(4):
            self.do("sleep", 0.2, "mousemove_relative", "--", -20, 0)
        self.do("sleep", 0.2, "mouseup", 1)
        self.assertLess(self.edited_transform()[1, 0], -0.1)
        self.do("key", "ctrl+z", "key", "ctrl+q")
        self.assertEqual(self.viewer.finish().status, 0)

    def test_quitting_offers_to_save_edits(self):
        self.open()
        self.select_pyramid()
        self.enter(HEIGHT, "2")
        self.do("key", "ctrl+q", "sleep", 0.5, "key", "Return", "sleep", 0.5, "key", "Return")
        self.said("saved scene-edited.tandem")
        self.do("key", "ctrl+q")
        self.assertEqual(self.viewer.finish().status, 0)

    def test_a_file_is_picked_from_its_folder(self):
        folder = self.user.folder / "others"
        folder.mkdir()
        (folder / "other.xml").write_text(SCENE.read_text())
        self.open()
        self.said("finished")
        self.do("key", "ctrl+o", "sleep", 0.5, "type", f"{folder}/")
        self.do("sleep", 0.5, "mousemove", *FIRST_FILE, "click", "--repeat", 2, "--delay", 30, 1)
        self.do("search", "--sync", "--name", "other.xml - Tandem")

    def test_orbit_pan_zoom_fly_and_frame(self):
        self.open()
        seen = [self.check_shows_its_command()]
        for move in (
            lambda: self.drag(1, 200, 30),
            lambda: self.drag(2, -150, 0),
            lambda: self.do("click", "--repeat", 3, 4),
            lambda: self.do("keydown", "d", "sleep", 0.6, "keyup", "d"),
            lambda: self.do("key", "f"),
        ):
            move()
            seen.append(self.check_shows_its_command())
            self.assertGreater(difference(seen[-1], seen[-2]), 20)
        self.do("key", "Home")
        self.assertLess(difference(self.check_shows_its_command(), seen[0]), 1)
        self.do("key", "ctrl+q")
        self.assertEqual(self.viewer.finish().status, 0)

    def test_an_edit_is_shown_and_saved(self):
        self.open()
        self.select_pyramid()
        self.enter(FIRST_COLOUR, "#00FF00")
        self.shows(
            lambda screen: (
                (coarse(screen[PICTURE]).mean(axis=(0, 1)) > 40).tolist() == [False, True, False]
            ),
            "green",
        )
        self.do("key", "Escape")
        expected = self.check_shows_its_command()
        self.do("key", "ctrl+s", "sleep", 0.5, "key", "Return")
        self.assertLess(
            difference(read_png(self.viewer.folder / self.said(r"saved (.*\.png)")), expected), 3
        )
        self.do("key", "ctrl+shift+s", "sleep", 0.5, "key", "Return")
        command = self.user.start(
            "render",
            self.viewer.folder / self.said(r"saved (.*\.tandem)"),
            "--device",
            "cpu",
            "-o",
            "a.png",
            "--no-denoise",
        )
        command.finish()
        self.assertEqual(difference(read_png(command.folder / "a.png"), expected), 0)

    def test_a_double_click_sets_the_focus(self):
        self.open()
        self.said("finished")
        self.do("mousemove", 485, 650, "click", "--repeat", 2, "--delay", 30, 1)
        wait_until(
            lambda: self.do("key", "ctrl+c") == "" and "focus_distance" in self.said("copied.*"),
            "it focuses",
            PATIENCE,
        )
        # There the floor is seen 0.27 of the distance below the axis, from 5 m up.
        self.assertAlmostEqual(
            float(self.said(r"focus_distance=([\d.]+)")), 5 / (0.6 + 0.8 * 0.271), delta=0.05
        )

    def test_resizing(self):
        self.open()
        self.said("finished 970x672")
        self.do("windowsize", self.window, 1500, 500)
        self.said("finished 1190x452")
        self.check_shows_its_command(numpy.s_[20:472, :1190])

    def test_an_output_size_keeps_its_shape(self):
        self.open("--size", "97x48")
        self.said("finished 970x480")
        self.assertEqual(self.command_picture().shape, (48, 97, 3))

    def test_a_dense_screen_gets_more_pixels(self):
        self.open(dpi=120)
        width, height = map(int, self.said(r"finished (\d+)x(\d+)"))
        self.assertAlmostEqual(width, 970 * 1.25, delta=2)
        self.assertAlmostEqual(height, 672 * 1.25, delta=6)

    def test_the_file_is_reloaded_unless_it_is_broken(self):
        self.open()
        first = self.check_shows_its_command()
        self.scene.write_text("<cycles><mesh")
        self.said("scene.xml:1: .*stays as it was")
        self.assertLess(difference(self.screen()[PICTURE], first), 3)
        self.scene.write_text(SCENE.read_text().replace("0.7 0.6 0.5", "0.1 0.1 0.9"))
        self.assertGreater(difference(self.check_shows_its_command(), first), 50)

    def test_the_picture_goes_on_when_workers_are_killed(self):
        self.open("--device", "opencl", "--kernel", "split")
        self.said("finished")
        for way in (200, -300):
            worker = self.said(r"process (\d+) renders")
            os.kill(int(worker), signal.SIGKILL)
            self.drag(1, way, 0)
            self.check_shows_its_command()
            self.said("warning: opencl:0.*SIGKILL")
            self.said(rf"process (?!{worker})\d+ renders(?![^$]*process {worker})")

    def test_with_no_display_it_says_so(self):
        run = self.user.run("view", self.scene, environment={"DISPLAY": "", "WAYLAND_DISPLAY": ""})
        self.assertEqual(run.status, 1)
        self.assertRegex(run.errors, "cannot open a window.*'tandem render' does not")


if __name__ == "__main__":
    main()
