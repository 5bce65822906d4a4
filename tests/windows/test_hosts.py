"""The wheel, the extension and the viewer."""

import functools
import sys
import unittest

import numpy
from wine import EXTENSION, HOME, REPOSITORY, WHEEL, output, pixels, python_with

# isort: split
from harness import SCENE
from viewer_window import ViewerTest

SLOTS = """
import bpy, importlib
name = "bl_ext.user_default.tandem_blender"
bpy.ops.preferences.addon_enable(module=name)
slots = importlib.import_module(name + ".slots")
usual = slots.Slots.payload_of
def telling(self, header):
    payload = usual(self, header)
    if payload is not None:
        print("a picture came through shared memory")
    return payload
slots.Slots.payload_of = telling
bpy.context.scene.render.engine = "TANDEM"
bpy.context.scene.cycles.samples = 1
for bpy.context.scene.render.resolution_percentage in (5, 10):
    bpy.ops.render.render()
"""


class Hosts(unittest.TestCase):
    def test_the_wheel(self):
        python = python_with(WHEEL)
        python(REPOSITORY / "examples/ripples.py")
        self.assertGreater(pixels("ripples-2.png")[..., :3].std(), 0.03)
        self.assertIn("wrote", python("-m", "tandem", "render", SCENE, "-o", "wheel.png"))

    def test_the_extension(self):
        python = functools.partial(python_with("bpy==5.3.1"), BLENDER_USER_RESOURCES=str(HOME))
        [validator] = HOME.rglob("bl_pkg/cli/blender_ext.py")
        tags = validator.parents[3] / "modules/_bpy_internal/extensions/tags.py"
        validate = (sys.executable, validator, "validate", "--valid-tags", tags, EXTENSION)
        self.assertIn("Success", output(*validate))

        blender = functools.partial(python, REPOSITORY / "tests/packages/in_blender.py")
        blender("install", EXTENSION)
        self.assertNotRegex(blender("render", "f12"), "(?i)tandem: (warning|error)")
        ours, cycles = (pixels(f"f12-{engine}.png") for engine in ("TANDEM", "CYCLES"))
        self.assertGreater(cycles[..., :3].std(), 0.03)
        self.assertLess(abs(ours - cycles).mean(), 0.005)
        self.assertGreaterEqual(python("-c", SLOTS).count("through shared memory"), 2)


class Viewer(ViewerTest):
    def test_it_shows_a_scene(self):
        self.open()
        self.said("finished")
        # Wine keeps a window as narrow as the desktop that it started with.
        self.check_shows_its_command(numpy.s_[20:692, : int(self.said(r"finished (\d+)x"))])

    def test_its_command_is_quoted_for_powershell(self):
        self.scene = self.scene.rename(self.scene.with_name("it's 5%.xml"))
        self.open()
        self.said("finished")
        self.copy_command()
        self.assertRegex(self.said("copied: (.*)"), r"^tandem render 'Z:[^']*it''s 5%\.xml' -o ")
