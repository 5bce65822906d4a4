"""Nothing is lost: kills, signals, full disks, and checkpoints that do not fit."""

import json
import random
import resource
import shutil
import signal
import subprocess
import time

import numpy
from harness import PROGRAM, SCENE, main, wait_until
from studio import ENDLESS, HERE, KERNELS, PASSES, BatchTest, Picture, write_colour, write_panels


class Checkpoints(BatchTest):
    def setUp(self):
        super().setUp()
        self.file = self.folder / "work.checkpoint"
        self.saving = ("--checkpoint", self.file)

    def saved_samples(self):
        data = self.file.read_bytes()
        description = json.loads(data[32 : 32 + int.from_bytes(data[8:16], "little")])
        return sum(rows * (end - first) for _, rows, first, end in description["done"]) / 32

    def version(self):
        return self.file.exists() and self.file.stat().st_mtime_ns

    def test_fifty_kills_lose_nothing(self):
        chance = random.Random(1)
        flags = ("--passes", "all", *self.saving, "--checkpoint-every", 0)
        saved = [0]
        for kill in range(50):
            before = self.version()
            command = self.user.start(*self.words(*ENDLESS, *flags, scene=PASSES))
            if kill % 5 != 4:
                wait_until(lambda old=before: self.version() != old, "it has saved")
            time.sleep(chance.uniform(0, 0.05))
            command.process.kill()
            self.assertEqual(command.finish().status, -signal.SIGKILL)
            saved.append(self.saved_samples())
            self.assertGreaterEqual(saved[-1], saved[-2] + (kill % 5 != 4) / 32)
        samples = int(saved[-1]) + 40
        resumed = self.render("--samples", samples, *flags, scene=PASSES)
        self.assertAlmostEqual(self.report["resumed_samples"], saved[-1])
        self.assertAlmostEqual(self.report["devices"][0]["samples"], samples - saved[-1])
        self.check_same(resumed, self.render("--samples", samples, "--passes", "all", scene=PASSES))

    def test_samples_are_added_on_any_device(self):
        self.render("--samples", 16, *self.saving)
        self.render("--samples", 40, *self.saving, *KERNELS[0])
        self.assertEqual([device["samples"] for device in self.report["devices"]], [24])
        picture = self.render("--samples", 64, *self.saving)
        for samples in (64, 8):
            self.check_same(self.render("--samples", samples, *self.saving), picture)
            self.assertEqual((self.report["samples"], self.report["devices"]), (64, []))
        self.check_alike(picture, self.render("--samples", 64))

    def test_adaptive_sampling_resumes_to_the_same_picture(self):
        flags = ("--noise-threshold", 0.005, "--min-samples", 16, "--passes", "sample_count")
        for samples in (21, 75, 200):
            resumed = self.render("--samples", samples, *flags, *self.saving)
        self.check_same(resumed, self.render("--samples", 200, *flags))

    def test_signals_save_what_there_is(self):
        for name in ("INT", "TERM", "HUP", "XCPU", "USR1", "USR2"):
            number = signal.Signals["SIG" + name]
            self.file.unlink(missing_ok=True)
            command = self.user.start(*self.words(*ENDLESS, *self.saving, "--progress", "json"))
            wait_until(lambda c=command: c.lines("out"), "it renders")
            command.process.send_signal(number)
            run = command.finish()
            self.assertEqual(run.status, 128 + number, run)
            self.assertIn(f"goes on from {self.file}", run.errors)
            self.assertGreater(Picture(self.image)[""].min(), 0)
            self.assertEqual(
                self.saved_samples(), json.loads(self.report_file.read_text())["mean_samples"]
            )

    def test_a_signal_leaves_a_finished_image_alone(self):
        finished = self.render("--samples", 2)
        command = self.user.start(*self.words(*ENDLESS, "--progress", "json"))
        wait_until(lambda: command.lines("out"), "it renders")
        command.process.send_signal(signal.SIGINT)
        self.assertIn("a.unfinished.exr has the samples", command.finish().errors)
        self.check_same(Picture(self.image), finished)
        self.assertGreater(Picture(self.folder / "a.unfinished.exr")[""].min(), 0)

    def check_refused_and_kept(self, pattern, *flags, scene=SCENE):
        before = self.file.read_bytes()
        self.refuse(
            1,
            f"{self.file}: .*{pattern}.*left as it is",
            *self.words("--samples", 4, *self.saving, *flags, scene=scene),
        )
        self.assertEqual(self.file.read_bytes(), before)

    def test_that_of_another_render_is_refused(self):
        self.render("--samples", 2, *self.saving)
        self.check_refused_and_kept("another scene", scene=PASSES)
        self.check_refused_and_kept("other settings", "--bounces", 1)
        self.check_refused_and_kept("seed is 0, not 3", "--seed", 3)
        self.check_refused_and_kept("size is 48x32, not 8x8", "--size", "8x8")
        self.check_refused_and_kept("passes", "--passes", "depth")
        self.check_refused_and_kept("samples 0:2, not 2:4", "--sample-range", "2:4")

    def test_a_scene_may_move_but_none_of_its_files_may_change(self):
        for name in ("here", "there"):
            (self.folder / name).mkdir()
            shutil.copy(SCENE, self.folder / name / "part.xml")
            scene = self.folder / name / "main.xml"
            scene.write_text('<cycles><include src="part.xml" /></cycles>')
            self.render("--samples", 2, *self.saving, scene=scene)
        self.assertEqual(self.report["resumed_samples"], 2)
        scene.with_name("part.xml").write_text(SCENE.read_text().replace("0.7 0.6", "0.7 0.7"))
        self.check_refused_and_kept("another scene", scene=scene)

    def test_a_file_that_an_edit_names_counts_too(self):
        texture = self.folder / "t.png"
        node = json.dumps({"type": "image_texture", "inputs": {"filename": str(texture)}})
        edit = ("--set", f"shaders/floor/nodes/2={node}")
        texture.write_text("one")
        self.render("--samples", 2, *self.saving, *edit)
        texture.write_text("another")
        self.check_refused_and_kept("another scene", *edit)

    def test_textures_of_one_name_may_not_change_places(self):
        files = [self.folder / side / "albedo.png" for side in ("left", "right")]
        scene = write_panels(self.folder / "s.xml", *files)
        parts = [self.folder / f"{number}.exr" for number in (0, 1)]
        for number, part in enumerate(parts):
            for side, file in enumerate(files):
                file.parent.mkdir(exist_ok=True)
                write_colour(file, (side ^ number, 0, 1))
            self.succeed(
                *self.words("--sample-range", f"{number}:{number + 1}", "-o", part, scene=scene)
            )
            if number == 0:
                self.render("--samples", 2, *self.saving, scene=scene)
        self.check_refused_and_kept("another scene", scene=scene)
        self.refuse(1, "another scene", "merge", *parts, "-o", self.image)

    def test_it_is_of_the_files_as_they_were_read(self):
        texture = write_colour(self.folder / "t.png", (1, 0, 0))
        scene = write_panels(self.folder / "s.xml", texture)
        text = scene.read_text()
        large = text + " " * (1 << 21)
        for before, change, is_saved in (
            (text, lambda: scene.write_text(text.replace('"1"', '"2"')), True),
            (large, lambda: scene.write_text(large.replace('"1"', '"2"')), False),
            (text, lambda: write_colour(texture, (0, 0.5, 1)), False),
        ):
            self.file.unlink(missing_ok=True)
            scene.write_text(before)
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
            with subprocess.Popen([PROGRAM, "serve", "--device", "cpu"], **pipes) as server:

                def ask(**request):
                    print(json.dumps({"id": 1, **request}), file=server.stdin, flush=True)
                    return next(m for m in map(json.loads, server.stdout) if m.get("id") == 1)

                ask(do="load", path=str(scene), options={"samples": 2})
                change()
                ask(do="start", options={"checkpoint": str(self.file)})
                answer = ask(do="wait")
                ask(do="quit")
            self.assertEqual(self.file.exists(), is_saved)
            if is_saved:
                self.check_refused_and_kept("another scene", scene=scene)
            else:
                self.assertIn("changed since the scene was read", answer["error"])

    def test_it_has_one_owner(self):
        owner = self.user.start(*self.words(*ENDLESS, *self.saving, "--progress", "json"))
        wait_until(lambda: owner.lines("out"), "it renders")
        for scene in (SCENE, PASSES):
            words = self.words("--samples", 2, *self.saving, scene=scene)
            self.refuse(1, "work.checkpoint: another render is using it", *words)
        # As one on a file system without locks would.
        self.file.write_text("another's")
        owner.process.send_signal(signal.SIGTERM)
        self.assertIn("another program has written it", owner.finish().errors)
        self.assertEqual(self.file.read_text(), "another's")
        self.assertEqual(list(self.folder.glob(".*")), [])

    def test_a_damaged_one_is_refused(self):
        self.render("--samples", 2, *self.saving)
        whole = self.file.read_bytes()
        flipped = [whole[:at] + bytes([whole[at] ^ 4]) + whole[at + 1 :] for at in (2, 9, 50, 9000)]
        for damaged in (b"", whole[:20], whole[:-1], whole + b"x", *flipped):
            self.file.write_bytes(damaged)
            self.check_refused_and_kept("damaged")

    def test_with_no_room_the_previous_files_stay_whole(self):
        def limited_to(size):
            return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))}

        self.render("--samples", 2, *self.saving)
        checkpoint, image = self.file.read_bytes(), self.image.read_bytes()
        self.refuse(
            1, "a.exr: cannot write.*left whole", *self.words("--samples", 4), **limited_to(9000)
        )
        self.assertEqual(self.image.read_bytes(), image)
        # There is room for the image, so its samples are not lost with the checkpoint.
        words = self.words("--samples", 4, *self.saving)
        self.refuse(1, "work.checkpoint: cannot write.*left whole", *words, **limited_to(28000))
        self.assertEqual(self.file.read_bytes(), checkpoint)
        self.check_same(Picture(self.image), self.render("--samples", 4))
        self.assertEqual(list(self.folder.glob(".*")), [])

    def test_each_frame_has_its_own(self):
        flags = ("--frames", "1-2", "-o", self.folder / "#.exr", *self.saving, "--samples", 2)
        self.succeed(*self.words(*flags))
        self.assertEqual(
            sorted(path.name for path in self.folder.glob("work.*")),
            ["work.0001.checkpoint", "work.0002.checkpoint"],
        )
        self.succeed(*self.words(*flags, "--discard-checkpoint"))
        self.assertEqual(json.loads(self.report_file.read_text())["resumed_samples"], 2)
        self.assertEqual(list(self.folder.glob("work.*")), [])

    def test_the_stored_samples_of_version_1_still_open(self):
        stored = HERE / "version-1"
        flags = ("--size", "12x8", "--passes", "all", "--bounces", 2)
        expected = self.render(*flags, "--samples", 8, scene=stored / "scene.xml")
        shutil.copy(stored / "samples-0-4.checkpoint", self.file)
        resumed = self.render(*flags, "--samples", 8, *self.saving, scene=stored / "scene.xml")
        self.assertEqual(self.report["resumed_samples"], 4)
        self.succeed(
            "merge", stored / "samples-0-4.checkpoint", stored / "samples-4-8.exr", "-o", self.image
        )
        for picture in (resumed, Picture(self.image)):
            self.assertEqual(picture.channels, expected.channels)
            # A later sampler may give other noise.
            for title in ("", "Depth", "Normal", "Diffuse Color", "Debug Sample Count"):
                numpy.testing.assert_allclose(picture[title].mean(), expected[title].mean(), 0.03)

    def test_a_stored_checkpoint_with_edits_of_every_kind_of_value_resumes(self):
        stored = HERE / "version-1"
        edits = (
            "film/exposure=1.5",
            "integrator/max_bounces=2",
            "film/filter=gaussian",
            "materials/floor/color=[0.5,1,0]",
            'objects/1={"holdout":true,"motion":[],"color":[[1],[2,3]]}',
            'meshes/0/slots=[{"shader":2,"smooth":false}]',
        )
        flags = ["--size", "12x8", "--samples", 8, *self.saving, *(f"--set={e}" for e in edits)]
        shutil.copy(stored / "edited.checkpoint", self.file)
        self.refuse(1, "another scene", *self.words(*flags[:-1], scene=stored / "scene.xml"))
        self.render(*flags, scene=stored / "scene.xml")
        self.assertEqual(self.report["resumed_samples"], 4)

    def test_a_stored_shadow_catcher_of_version_1_gives_its_picture_and_resumes(self):
        stored = HERE / "version-1"
        self.succeed("merge", stored / "catcher.checkpoint", "-o", self.image)
        released = Picture(stored / "catcher.exr")[""]
        numpy.testing.assert_allclose(Picture(self.image)[""], released, atol=2e-3)
        shutil.copy(stored / "catcher.checkpoint", self.file)
        flags = ("--size", "12x8", "--samples", 32, *self.saving)
        resumed = self.render(*flags, scene=stored / "catcher.xml")
        self.assertEqual(self.report["resumed_samples"], 16)
        numpy.testing.assert_allclose(resumed[""].mean(), released.mean(), 0.05)


if __name__ == "__main__":
    main()
