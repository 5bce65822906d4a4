"""tandem views, as someone who makes a data set runs it."""

import json
import signal
import sys

import numpy
import OpenImageIO
from harness import main, wait_until
from numpy.testing import assert_allclose, assert_array_equal
from studio import CPU, ENDLESS, HERE, BatchTest

sys.path.append(str(HERE.parent / "support"))
from small_models import hit_box, write_box  # noqa: E402

SMALL = ("--size", "40x30", "--samples", 4, "--count", 3)
TWO_DEVICES = {"POCL_DEVICES": "pthread pthread"}
NAMES = ["chairs/a.obj", "chairs/deep/é.obj", "lamps/a.obj"]


def read(path, kind="float"):
    return OpenImageIO.ImageInput.open(str(path)).read_image(kind)


class Views(BatchTest):
    def setUp(self):
        super().setUp()
        self.models, self.output = self.folder / "models", self.folder / "out"
        for name in NAMES:
            write_box(self.models / name, (4, 2, 1), (10, 20, 30), (0.8, 0.1, 0.1))

    def words(self, *flags, models=None):
        return ["views", *(models or [self.models]), "-o", self.output, *CPU, *SMALL, *flags]

    def finished(self):
        files = self.output.rglob("transforms.json")
        return sorted(str(file.parent.relative_to(self.output)) for file in files)

    def test_images_labels_masks_and_cameras_agree(self):
        self.succeed(*self.words("--coco", "--labels", "all", "--seed", 3, "--jobs", 2))
        self.assertEqual(self.finished(), NAMES)
        folder = self.output / "lamps/a.obj"
        nerf, coco = (
            json.loads((folder / f"{name}.json").read_text()) for name in ("transforms", "coco")
        )
        self.assertEqual(coco["categories"], [{"id": 2, "name": "lamps"}])
        assert_allclose(numpy.dot(nerf["model_to_world"], (12, 21, 30.5, 1))[:3], nerf["aabb"][1])
        x, y = numpy.meshgrid(numpy.arange(40) + 0.5, numpy.arange(30) + 0.5)
        ahead = [
            (x - nerf["cx"]) / nerf["fl_x"],
            (nerf["cy"] - y) / nerf["fl_y"],
            -numpy.ones_like(x),
        ]
        for frame, mask in zip(nerf["frames"], coco["annotations"], strict=True):
            pose = numpy.array(frame["transform_matrix"])
            rays = numpy.dstack(ahead) @ pose[:3, :3].T
            depth = hit_box(pose[:3, 3], rays, (-0.5, -0.25, -0.125), (0.5, 0.25, 0.125))
            seen = depth > 0
            self.assertFalse(seen[[0, -1]].any() or seen[:, [0, -1]].any())
            assert_allclose(read(folder / frame["depth_path"])[..., 0], depth, rtol=1e-5)
            assert_allclose(
                numpy.linalg.norm(read(folder / frame["normal_path"]), axis=2), seen, 1e-5
            )
            assert_array_equal(read(folder / frame["instance_id_path"], "uint16")[..., 0], seen)
            assert_array_equal(read(folder / frame["class_id_path"], "uint16")[..., 0], 2 * seen)
            image = read(folder / frame["file_path"])
            self.assertLess(abs(image[..., 3] - seen).mean(), 0.03)
            self.assertGreater((image[..., 0] - image[..., 1])[seen].mean(), 0.15)
            runs = mask["segmentation"]["counts"]
            assert_array_equal(numpy.repeat(numpy.arange(len(runs)) % 2, runs), seen.T.ravel())
            rows, columns = numpy.nonzero(seen)
            box = [columns.min(), rows.min(), numpy.ptp(columns) + 1, numpy.ptp(rows) + 1]
            self.assertEqual((mask["bbox"], mask["area"]), (box, seen.sum()))

    def test_a_picture_does_not_depend_on_the_models_before_it(self):
        self.succeed(*self.words("--jobs", 1))
        expected = read(self.output / "lamps/a.obj/002.png")
        self.succeed(*self.words(models=[self.models / "lamps/a.obj"]))
        assert_array_equal(read(self.output / "a.obj/002.png"), expected)

    def test_bad_models_are_named_and_the_others_rendered(self):
        (self.models / "broken.glb").write_text("glTF and nothing else")
        (self.models / "dot.obj").write_text("v 1 1 1\nv 1 1 1\nv 1 1 1\nf 1 2 3\n")
        listed = self.folder / "list.txt"
        listed.write_text("# All.\r\nmodels\r\n\r\n  models/gone.ply \r\n", encoding="utf-16")
        run = self.refuse(1, "3 of 6 models were left out", *self.words(models=[listed]))
        for name in ("broken.glb", "dot.obj", "gone.ply"):
            self.assertRegex(run.errors, f"left out: .*{name}: ")
        self.assertEqual(self.finished(), NAMES)

    def test_a_missing_texture_is_recorded_or_with_strict_refused(self):
        (self.models / "lamps/a.exr").unlink()
        self.refuse(1, "1 of 3", *self.words("--strict"))
        self.assertEqual(self.finished(), NAMES[:2])
        self.succeed(*self.words())
        record = json.loads((self.output / "lamps/a.obj/transforms.json").read_text())
        self.assertIn("a.exr", record["warnings"][0])

    def test_it_resumes_but_never_mixes_settings(self):
        self.succeed(*self.words())
        (self.output / "lamps/a.obj/transforms.json").unlink()
        self.assertIn("3 views of 1 models", self.succeed(*self.words()).errors)
        kept = (self.output / "chairs/a.obj/000.png").read_bytes()
        run = self.refuse(1, "3 of 3", *self.words("--samples", 5))
        self.assertIn("another 'samples'", run.errors)
        write_box(self.models / "chairs/a.obj")
        self.assertIn("model's file", self.refuse(1, "1 of 3", *self.words()).errors)
        self.assertEqual((self.output / "chairs/a.obj/000.png").read_bytes(), kept)

    def test_a_signal_stops_it_and_leaves_nothing_that_counts_as_finished(self):
        command = self.user.start(*self.words(*ENDLESS, "-v"))
        wait_until(lambda: "features" in "".join(command.lines("err")), "it renders")
        command.process.send_signal(signal.SIGTERM)
        self.assertEqual(command.finish().status, 128 + signal.SIGTERM)
        self.assertEqual(self.finished(), [])

    def test_the_tasks_of_a_slurm_array_share_the_models(self):
        array = {"SLURM_ARRAY_TASK_MIN": 1, "SLURM_ARRAY_TASK_MAX": 2, "SLURM_ARRAY_TASK_COUNT": 2}
        self.succeed(*self.words(), environment=array | {"SLURM_ARRAY_TASK_ID": 2})
        self.assertEqual(self.finished(), NAMES[1:2])
        self.assertIn("0 were finished", self.succeed(*self.words("--shard", "0/2")).errors)
        self.assertEqual(self.finished(), NAMES)
        uneven = array | {"SLURM_ARRAY_TASK_ID": 1, "SLURM_ARRAY_TASK_MAX": 7}
        self.refuse(2, "--shard", *self.words(), environment=uneven)

    def test_each_card_gets_models_and_those_that_fail_lose_none(self):
        self.succeed(*self.words("--device", "opencl:0,opencl:1"), environment=TWO_DEVICES)
        expected = read(self.output / "lamps/a.obj/002.png")
        self.output = self.folder / "again"
        words, faults = self.words("--device", "auto"), "device:gpu,build:error"
        run = self.succeed(*words, faults=faults, environment=TWO_DEVICES)
        for card in ("opencl:0", "opencl:1"):
            self.assertRegex(run.errors, f"warning: .*{card} .*on the CPU instead")
        assert_allclose(read(self.output / "lamps/a.obj/002.png"), expected, atol=0.02)

    def test_a_card_builds_the_same_programs_for_different_models(self):
        plain = write_box(self.folder / "plain.obj")
        builds = set()
        for model in (plain, self.models / NAMES[0]):
            user, words = self.machine(), self.words("--device", "opencl", models=[model])
            builds.add(user.run(*words, "--kernel=mega", faults="device:gpu,build:error").builds[0])
        self.assertEqual(len(builds), 1)

    def test_what_would_befall_every_model_ends_it_at_once(self):
        self.refuse(1, "sky.exr", *self.words("--env", "sky.exr"))
        self.refuse(2, "no label 'z'", *self.words("--labels", "depth,z"))
        self.refuse(2, "no model in", *self.words(models=[self.output]))
        (self.output / "chairs").write_text("in the way")
        run = self.refuse(1, "cannot write", *self.words("--jobs", 1))
        self.assertNotIn("left out", run.errors)


if __name__ == "__main__":
    main()
