"""Looking at models in the viewer: framing, animations, cameras, light, the grid and the gizmo."""

import re
import sys

import numpy
from harness import HERE, main
from viewer_window import PICTURE, ViewerTest, difference

sys.path += [str(HERE.parent / "support"), str(HERE.parent / "batch")]
from small_models import write_box  # noqa: E402
from studio import write_colour, write_slider  # noqa: E402

ABOVE_TIMELINE = numpy.s_[20:664, :970]
TIMELINE = (680, 678)  # Near its end.
WORLD_TAB, CAMERA_TAB = (1060, 38), (1115, 38)
FIRST_ROW, GROUND = (1190, 62), (1128, 134)


def redness(pixels):
    return pixels[..., 0] - pixels[..., 1]


class Models(ViewerTest):
    def setUp(self):
        self.user = self.machine()
        self.scene = write_box(self.user.folder / "b.obj", (9, 1, 1), colour=(0.8, 0, 0))

    def click(self, *places):
        for place in places:
            self.do("mousemove", *place, "sleep", 0.2, "click", 1, "sleep", 0.3)

    def choose(self, entry):
        """From the list in the first row."""
        self.click(FIRST_ROW, (FIRST_ROW[0], FIRST_ROW[1] + 24 + 18 * entry))

    def command(self):
        self.copy_command()
        return self.said("copied: (.*)")

    def test_a_long_model_fits_beside_the_panel(self):
        self.open()
        self.shows(lambda screen: redness(screen[PICTURE]).max() > 50, "the model")
        columns = numpy.flatnonzero((redness(self.check_shows_its_command()) > 30).any(axis=0))
        self.assertTrue(10 < columns[0] < 150 and 820 < columns[-1] < 960, columns[[0, -1]])

    def test_the_arrow_keys_go_through_the_folder_past_what_is_broken(self):
        write_box(self.user.folder / "a.obj")
        (self.user.folder / "c.glb").write_text("glTF")
        self.open()
        self.do("key", "Right")
        self.said("c.glb.*the scene stays")
        self.do("key", "Right", "search", "--sync", "--name", "a.obj - Tandem")

    def test_the_environment_and_the_ground_are_set_and_edits_stay(self):
        write_colour(self.user.folder / "sky.exr", (0.1, 0.1, 0.9))
        self.open("--env", "daylight")
        self.said("finished")
        self.click((485, 350))
        self.enter((1250, 284), "0.5")
        self.click(WORLD_TAB)
        self.choose(4)
        self.do("sleep", 0.5, "type", self.user.folder / "sky.exr")
        self.do("key", "Return")
        self.shows(lambda screen: screen[30, 10, 2] > screen[30, 10, 0] + 100, "the blue sky")
        self.click(GROUND)
        self.assertRegex(self.command(), r"--ground --env=\S*sky.exr .*objects/0/transform")
        self.check_shows_its_command()

    def test_an_animation_is_scrubbed_and_played(self):
        self.scene = write_slider(self.user.folder / "slider.gltf")
        self.open()
        self.said("finished")
        self.click(TIMELINE)
        self.assertIn("--frame=2 ", self.command())
        self.check_shows_its_command(ABOVE_TIMELINE)
        self.do("key", "p")
        for column in (170, 800, 170):
            self.shows(lambda screen, x=column: screen[340, x, 0] > 245, "the square go by")

    def test_the_files_cameras_are_listed(self):
        self.scene = write_slider(self.user.folder / "slider.gltf")
        self.open("--camera", "auto")
        self.said("finished")
        framed = self.check_shows_its_command(ABOVE_TIMELINE)
        self.click(CAMERA_TAB)
        self.choose(2)
        self.shows(lambda screen: difference(screen[ABOVE_TIMELINE], framed) > 30, "another view")
        self.assertIn("--camera=0 ", self.command())
        self.check_shows_its_command(ABOVE_TIMELINE)

    def test_the_grid_lies_behind_the_model(self):
        self.open()
        self.said("finished")
        self.do("key", "g")

        def shows_axis_around_model(screen):
            rows = (redness(screen[PICTURE]) < -60).any(axis=1)
            return rows[170:230].all() and not rows[260:320].any() and rows[380:500].all()

        self.shows(shows_axis_around_model, "the Y axis, but not where the model is")

    def test_an_arrow_drags_the_object_along_its_axis_as_one_step(self):
        self.scene = write_box(self.user.folder / "cube.obj")
        self.open("--look-from=0,0,5", "--look-at=0,0,0", "--fov=90")
        self.said("finished")
        self.click((485, 356))
        self.shows(lambda screen: redness(screen[356, 540]) > 100, "the red arrow")
        camera = re.findall(r"camera/transform=\S+", self.command())
        self.assertTrue(camera)
        self.do("mousemove", 540, 356, "sleep", 0.2, "mousedown", 1)
        for _ in range(3):
            self.do("sleep", 0.2, "mousemove_relative", 56, 20)
        self.do("sleep", 0.2, "mouseup", 1)
        # 168 of 672 pixels, which span 10 at that depth.
        numpy.testing.assert_allclose(self.edited_transform()[:, 3], (2.5, 0, 0), atol=0.02)
        self.assertEqual(re.findall(r"camera/transform=\S+", self.command()), camera)
        self.do("key", "ctrl+z")
        numpy.testing.assert_array_equal(self.edited_transform()[:, 3], 0)


if __name__ == "__main__":
    main()
