"""Runs the viewer's real window under Xvfb, drives it by xdotool, and takes screenshots."""

import json
import os
import re
import shlex
import struct
import subprocess

import numpy
import OpenImageIO
from harness import SCENE, FaultTest, wait_until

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


class ViewerTest(FaultTest):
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
        self.window = self.do("search", "--sync", "--name", f"{self.scene.name} - Tandem").strip()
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
