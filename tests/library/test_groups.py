"""Scenes that are put together from models."""

import os
import random
import sys

import numpy
from harness import BUILD, HERE, FaultTest, main
from numpy.testing import assert_allclose, assert_array_equal

os.environ["TANDEM_HOME"] = str(BUILD)
sys.path += [str(HERE.parent / "support"), str(HERE.parent / "batch")]
import tandem  # noqa: E402
from small_models import SQUARE, write_box  # noqa: E402
from studio import write_colour, write_slider  # noqa: E402

LISTS = ("groups", "objects", "lights", "meshes", "instances", "shaders", "files", "images")
LISTS += ("group_rigs",)
LAMP = """<cycles><shader name="l"><emission name="e" color="1 1 1" strength="1"/>
<connect from="e emission" to="output surface"/></shader><state shader="l">
<transform translate="0 0 1"><light light_type="point" strength="9 9 9" size="0.1"/></transform>
</state><mesh P="-1 -1 0 1 -1 0 1 1 0 -1 1 0" nverts="4" verts="0 1 2 3"/></cycles>"""


def counts(scene):
    return {name: scene.count(name) for name in LISTS}


def picture(scene):
    return tandem.render(scene, devices="cpu")["combined"]


class GroupTest(FaultTest):
    def setUp(self):
        self.user = self.machine()
        self.folder = self.user.folder
        self.red = write_box(self.folder / "red.obj", colour=(0.8, 0, 0))
        self.long = write_box(self.folder / "long.obj", (4, 2, 1), (10, 20, 30), (0.8, 0.8, 0.8))
        self.slider = write_slider(self.folder / "slider.gltf", lit=True)
        self.morph = write_slider(self.folder / "morph.gltf", lit=True, morphs=True)
        self.lamp = self.folder / "lamp.xml"
        self.lamp.write_text(LAMP)
        self.scene = tandem.Scene()
        self.scene["integrator/samples"] = 8
        self.scene.camera = tandem.Camera.look_at((0, -6, 3), size=(48, 32))
        self.scene.set_environment(write_colour(self.folder / "white.exr", (1, 1, 1)))

    def packed(self, colour):
        """Its image is inside it, under the same name whatever the colour."""
        file = self.folder / f"{colour}.tandem"
        model = write_box(self.folder / "packed.obj", colour=colour)
        self.assertEqual(self.user.run("convert", model, "-o", file).status, 0)
        return file

    def colours(self, *groups):
        """The mean albedo of each."""
        with tandem.Session(self.scene, devices="cpu", passes=["diffuse_color"]) as session:
            [view] = session.render_views([self.scene.camera], ["instance_id"])
        albedo = view.picture["diffuse_color"]
        return [numpy.median(albedo[view["instance_id"] == group.id], axis=0) for group in groups]


class Placing(GroupTest):
    def test_bounds_follow_moves_and_normalising(self):
        group = self.scene.load(self.long)
        self.assertEqual((group.name, self.scene.groups), ("long", [group]))
        assert_allclose(group.bounds(), [(8, 19, 29.5), (12, 21, 30.5)])
        assert_allclose(group.normalise().bounds()[1], (0.5, 0.25, 0.125))
        group.move((1, 0, 0), degrees=(0, 0, 90), scale=2)
        assert_allclose(group.bounds(), [(0.5, -1, -0.25), (1.5, 1, 0.25)], atol=1e-6)
        assert_allclose(group.normalise(4, stands=True).bounds(), [(-1, -2, 0), (1, 2, 1)], 0, 1e-6)
        self.scene.load(self.red).move((0, 0, -5))
        assert_allclose(self.scene.bounds(), [(-1, -2, -5.5), (1, 2, 1)], atol=1e-6)

    def test_a_model_that_lies_far_out_is_where_its_file_says(self):
        group = self.scene.load(write_box(self.folder / "far.obj", centre=(5e6 + 0.25, 4e6, 0)))
        assert_allclose(group.bounds()[0], (5e6 - 0.25, 4e6 - 0.5, -0.5), rtol=0, atol=1e-4)
        assert_allclose(group.normalise().bounds()[1], 0.5, atol=1e-6)

    def test_a_model_with_a_lamp_looks_the_same_at_any_size(self):
        self.scene.set_environment("none")
        group = self.scene.load(self.lamp)
        expected = picture(self.scene)
        self.assertGreater(expected[..., :3].max(), 0.05)
        group.move(scale=10)
        self.scene.camera = tandem.Camera.look_at((0, -60, 30), size=(48, 32))
        assert_allclose(picture(self.scene), expected, rtol=0.01, atol=1e-4)

    def test_lamps_can_be_left_out(self):
        self.scene.load(self.lamp, lights=False)
        self.assertEqual(self.scene.count("lights"), 0)

    def test_a_hidden_group_gives_no_light_and_no_shadow_and_comes_back_as_it_was(self):
        self.scene.load(self.red)
        alone = picture(self.scene)
        group = self.scene.load(self.lamp).move((0, 0, 0.7))
        self.scene["objects/1/hidden_from"] = 32
        shown = picture(self.scene)
        group.hidden = True
        assert_allclose(picture(self.scene).mean(axis=(0, 1)), alone.mean(axis=(0, 1)), rtol=0.005)
        assert_allclose(self.scene.bounds()[1], 0.5)
        group.hidden = False
        assert_array_equal(picture(self.scene), shown)

    def test_instances_share_meshes_and_each_has_its_own_time(self):
        for file, meshes in ((self.slider, 1), (self.morph, 2)):
            first = self.scene.load(file, time=0).move((0, 5, 0))
            second = first.instance()
            self.assertEqual(self.scene.count("meshes"), meshes)
            self.assertAlmostEqual(first.animations[0]["seconds"], 2 / 24)
            second.time = 1.5 / 24
            assert_allclose(first.bounds().mean(axis=0), (-1, 5, 0), atol=1e-6)
            assert_allclose(second.bounds().mean(axis=0), (0.5, 5, 0), atol=1e-6)
            self.scene.remove(first)
            second.time = None
            self.assertIsNone(second.time)
            assert_allclose(second.bounds().mean(axis=0), (0, 5, 0), atol=1e-6)
            self.scene.remove(second)

    def test_meshes_from_arrays_can_be_a_group(self):
        group = self.scene.add_group("tiles", class_id=3)
        self.scene.add_mesh(*SQUARE, group=group)
        assert_allclose(group.move((0, 0, 2)).bounds()[1], (0.5, 0.5, 2))
        self.scene.remove(group)
        self.assertEqual(self.scene.count("meshes"), 0)

    def test_groups_are_saved(self):
        self.scene.load(self.morph, class_id=4, class_name="square", time=0).move((0, 0, 1))
        self.scene.load(self.red).hidden = True
        self.scene.save(self.folder / "saved.tandem")
        again = tandem.Scene(self.folder / "saved.tandem")
        assert_allclose(picture(again), picture(self.scene), rtol=1e-4)
        moving, hidden = again.groups
        moving.time, hidden.hidden = 2 / 24, False
        self.assertEqual((moving.class_id, moving.class_name), (4, "square"))
        assert_allclose(again.bounds(), [(-0.5, -0.5, -0.5), (1.5, 0.5, 1.5)], atol=1e-6)


class Materials(GroupTest):
    def test_models_keep_their_own_images_of_the_same_name(self):
        left = self.scene.load(self.packed((0.8, 0, 0))).move((-1, 0, 0))
        right = self.scene.load(self.packed((0, 0.8, 0))).move((1, 0, 0))
        self.assertEqual([colour.argmax() for colour in self.colours(left, right)], [0, 1])

    def test_a_tint_or_an_override_leaves_other_instances_alone(self):
        left = self.scene.load(self.long).normalise(2).move((-1.2, 0, 0))
        right = left.instance().move((2.4, 0, 0))
        [grey] = self.colours(left)
        left.tint((0.1, 0.1, 0.1)).tint((1, 0.5, 0.25))
        assert_allclose(self.colours(left, right), [grey * (1, 0.5, 0.25), grey], rtol=0.02)
        self.scene.tint("materials/paint", (0.5, 1, 1))
        assert_allclose(self.colours(left, right) / grey, [(0.5, 0.5, 0.25), (0.5, 1, 1)], 0.02)
        right.set_material(self.scene.add("materials", name="blue", base_color=(0, 0, 0.8)))
        tinted, blue = self.colours(left, right)
        assert_allclose([tinted / grey, blue / blue[2]], [(0.5, 0.5, 0.25), (0, 0, 1)], rtol=0.02)

    def test_the_environment_is_swapped_and_the_old_one_freed(self):
        sky = self.folder / "sky.exr"
        for colour in ((1, 2, 3), (3, 2, 1)):
            self.scene.set_environment("studio")
            self.scene.set_environment(write_colour(sky, colour))
            self.scene.set_environment(sky, strength=0.5, rotation=10)
            assert_allclose(picture(self.scene)[0, 0, :3], numpy.multiply(colour, 0.5), rtol=1e-3)
            self.assertEqual(self.scene.count("images"), 1)
        with self.assertRaisesRegex(tandem.FileError, "gone.exr"):
            self.scene.set_environment(self.folder / "gone.exr")
        with self.assertRaisesRegex(tandem.UsageError, "both an output and"):
            tandem.render(self.scene, devices="cpu").write(sky)


class Removing(GroupTest):
    def test_it_frees_all_that_only_the_group_used(self):
        own = self.scene.add("materials", name="own")
        before = counts(self.scene)
        groups = [self.scene.load(file) for file in (self.packed((1, 0, 0)), self.lamp, self.morph)]
        groups += [group.instance() for group in groups]
        groups[0].set_material(own)
        for group in groups:
            self.scene.remove(group)
            picture(self.scene)
        self.assertEqual(counts(self.scene), before)

    def test_mistakes_are_named_and_change_nothing(self):
        gone = self.scene.load(self.red)
        self.scene.remove(gone)
        group = self.scene.load(self.slider)
        before = counts(self.scene), picture(self.scene).tolist()
        for error, pattern, action in (
            (tandem.UsageError, "removed", lambda: gone.move((1, 0, 0))),
            (tandem.UsageError, "use 'hidden'", lambda: group.move(scale=0)),
            (tandem.UsageError, "walk", lambda: setattr(group, "animation", "walk")),
            (tandem.UsageError, "not changed", lambda: setattr(group, "id", 9)),
            (tandem.UsageError, "another scene", lambda: tandem.Scene().remove(group)),
            (tandem.UsageError, "no 'gold'", lambda: group.set_material("gold")),
            (tandem.UsageError, "no option 'size'", lambda: self.scene.load(self.red, size=1)),
            (tandem.UsageError, "negative", lambda: self.scene.load(self.red, class_id=-1)),
            (tandem.UsageError, "no group", lambda: self.scene.add("objects", group=77)),
            (tandem.FileError, "walk", lambda: self.scene.load(self.slider, animation="walk")),
            (tandem.FileError, "none.glb", lambda: self.scene.load(self.folder / "none.glb")),
        ):
            with self.subTest(pattern), self.assertRaisesRegex(error, pattern):
                action()
        self.assertEqual((counts(self.scene), picture(self.scene).tolist()), before)

    def test_a_checkpoint_knows_which_models_are_in_the_scene(self):
        def render(file):
            scene = self.scene.copy()
            scene.load(file)
            with tandem.Session(scene, devices="cpu", checkpoint=self.folder / "work") as session:
                session.render()

        render(self.red)
        render(self.red)
        self.assertRaisesRegex(tandem.FileError, "another scene", render, self.long)

    def test_after_any_changes_a_session_gives_the_picture_of_a_new_one(self):
        chance = random.Random(1)
        files = (self.red, self.long, self.slider, self.morph, self.lamp, self.packed((0, 1, 0)))
        self.scene.add("materials", name="blue", base_color=(0, 0, 1))
        scene = self.scene
        changes = (
            lambda group: scene.remove(group),
            lambda group: scene.remove(group),
            lambda group: group.instance().move((0.3, 0.2, 0.1)),
            lambda group: group.move([chance.uniform(-1, 1) for _ in "xyz"], (0, 0, 20)),
            lambda group: setattr(group, "hidden", not group.hidden),
            lambda group: setattr(group, "time", chance.random() / 12),
            lambda group: group.tint([chance.random() for _ in "rgb"]),
            lambda group: group.set_material("blue"),
            lambda group: scene.set_environment(chance.choice(["studio", self.folder / "red.exr"])),
        )
        with tandem.Session(scene, devices="cpu") as session:
            for step in range(80):
                if scene.count("groups") < 2 or chance.random() < 0.2:
                    scene.load(chance.choice(files)).normalise().move((0, 0, chance.random()))
                chance.choice(changes)(chance.choice(scene.groups))
                assert_array_equal(session.render()["combined"], picture(scene), f"step {step}")


if __name__ == "__main__":
    main()
