"""The viewer's real window under Xvfb, driven by xdotool and judged by screenshots."""

import os
import signal

import numpy
from harness import SCENE, main, wait_until
from viewer_window import (
    FIRST_COLOUR,
    FIRST_FILE,
    HEIGHT,
    PATIENCE,
    PICTURE,
    TURN,
    ViewerTest,
    coarse,
    difference,
    read_png,
)


class Viewer(ViewerTest):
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
