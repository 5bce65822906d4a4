"""No output replaces an input or a finished image, and every output is tried before any work."""

import json
import os
import signal
import subprocess
import unittest

import numpy
from harness import PROGRAM, SCENE, main, wait_until
from studio import CPU, ENDLESS, BatchTest, Picture, write_colour, write_slider

TINY = ("--size", "8x8", "--samples", 1)
NOBODY = {"user": 65534, "group": 65534, "extra_groups": []}
COLLADA = """<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<library_images><image id="i"><init_from>chair2.png</init_from></image></library_images>
<library_effects><effect id="e"><profile_COMMON><technique sid="t"><lambert>
<diffuse><texture texture="i" texcoord="uv"/></diffuse>
</lambert></technique></profile_COMMON></effect></library_effects>
<library_materials><material id="m"><instance_effect url="#e"/></material></library_materials>
<library_geometries><geometry id="g"><mesh>
<source id="p"><float_array id="a" count="9">0 0 0 1 0 0 0 1 0</float_array><technique_common>
<accessor source="#a" count="3" stride="3"><param name="X"/><param name="Y"/><param name="Z"/>
</accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<triangles count="1" material="s"><input semantic="VERTEX" source="#v" offset="0"/>
<input semantic="TEXCOORD" source="#p" offset="0"/><p>0 1 2</p></triangles>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="w"><node><instance_geometry url="#g"><bind_material>
<technique_common><instance_material symbol="s" target="#m"/></technique_common>
</bind_material></instance_geometry></node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#w"/></scene></COLLADA>"""


class Inputs(BatchTest):
    def setUp(self):
        super().setUp()
        self.model = self.folder / "chair.obj"
        self.model.write_text(
            "mtllib chair.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\n"
        )
        self.library = self.folder / "chair.mtl"
        self.library.write_text("newmtl a\nmap_Kd chair2.png\n")
        self.texture = write_colour(self.folder / "chair2.png", (0, 1, 0))

    def check_kept(self, victim, *words):
        before = victim.read_bytes()
        self.refuse(2, "a file that the scene reads", *words)
        self.assertEqual(victim.read_bytes(), before)

    def test_no_output_replaces_one(self):
        sky = write_colour(self.folder / "sky.exr", (0, 0, 1))
        (self.folder / "link").symlink_to(self.folder)
        edit = json.dumps({"type": "image_texture", "inputs": {"filename": str(sky)}})
        for victim, flags in (
            (self.texture, ("-o", self.texture)),
            (self.texture, ("-o", self.folder / "link/chair2.png")),
            (self.texture, ("-o", self.folder / "chair#.png", "--frames", "1-3")),
            (self.library, ("--report", self.library)),
            (self.library, ("--checkpoint", self.library)),
            (sky, ("--env", sky, "-o", sky)),
            (sky, ("--set", f"shaders/a/nodes/2={edit}", "-o", sky)),
        ):
            self.check_kept(victim, *self.words(*TINY, *flags, scene=self.model))
        self.assertFalse((self.folder / "chair1.png").exists())
        self.check_kept(self.texture, "submit", self.model, "-o", self.texture, "--dry-run")

    def test_nor_an_image_that_this_render_leaves_unused(self):
        spare = write_colour(self.folder / "spare part.png", (1, 0, 0))
        self.library.write_text("newmtl a\nKd 1 1 1\nnewmtl b\nmap_Kd spare part.png\n")
        gltf = write_slider(self.folder / "s.gltf")
        gltf.write_text(
            json.dumps(json.loads(gltf.read_text()) | {"images": [{"uri": "spare%20part.png"}]})
        )
        for scene in (self.model, gltf):
            self.check_kept(spare, *self.words(*TINY, "-o", spare, scene=scene))

    def test_a_collada_files_textures_count_as_any_others(self):
        scene = self.folder / "chair.dae"
        scene.write_text(COLLADA)
        self.check_kept(self.texture, *self.words(*TINY, "-o", self.texture, scene=scene))
        words = self.words(*TINY, "--checkpoint", self.folder / "c", scene=scene)
        self.succeed(*words)
        write_colour(self.texture, (1, 0, 0))
        self.refuse(1, "another scene", *words)

    def test_nor_does_an_archive(self):
        texture = self.texture.rename(self.folder / "wood.tandem")
        self.library.write_text("newmtl a\nmap_Kd wood.tandem\n")
        for flags in ((), ("--set", "film/exposure=2")):
            self.check_kept(texture, "convert", self.model, texture, *flags)

    def test_nor_does_a_client_of_the_server(self):
        requests = [
            {"do": "load", "path": str(self.model), "options": {"size": [8, 8], "samples": 1}},
            {"do": "start"},
            {"do": "wait"},
            {"do": "write", "path": str(self.texture), "id": 1},
        ]
        before = self.texture.read_bytes()
        lines = "".join(json.dumps(request) + "\n" for request in requests)
        said = subprocess.check_output([PROGRAM, "serve", *CPU], input=lines, text=True)
        self.assertIn("a file that the scene reads", said)
        self.assertEqual(self.texture.read_bytes(), before)


class Outputs(BatchTest):
    def sequence(self, *flags):
        scene = write_slider(self.folder / "slider.gltf")
        pattern = ("-o", self.folder / "#.exr", "--frames", "1-3", "--progress", "json")
        return self.words(*TINY, *pattern, *flags, scene=scene)

    def frames(self):
        return sorted(path.stem for path in self.folder.glob("?.exr") if path.is_file())

    def test_the_files_of_every_frame_are_tried_first(self):
        for name in ("3.exr", "3.json", "3.checkpoint"):
            (self.folder / name).mkdir()
            more = (
                "--report",
                self.folder / "#.json",
                "--checkpoint",
                self.folder / "#.checkpoint",
            )
            self.refuse(1, f"{name}: cannot write", *self.sequence(*more))
            self.assertEqual(self.frames(), [])
            (self.folder / name).rmdir()

    def test_a_bad_frame_does_not_cost_the_others(self):
        (self.folder / "2.checkpoint").write_text("damaged")
        words = self.sequence("--checkpoint", self.folder / "#.checkpoint")
        run = self.refuse(1, r"1 of 3 frames failed \(2\).*2.checkpoint", *words)
        self.assertEqual(self.frames(), ["1", "3"])
        events = [json.loads(line) for line in run.output.splitlines()]
        self.assertEqual([e["frame"] for e in events if e["event"] == "failed"], [2])

    def test_what_is_wrong_with_every_frame_ends_the_sequence(self):
        (self.folder / "lost.xml").write_text(
            '<cycles><background><environment_texture name="t" filename="lost.png"/>'
            '<connect from="t color" to="output surface"/></background></cycles>'
        )
        words = self.words(
            *TINY, "-o", self.folder / "#.exr", "--frames", "1-99", scene=self.folder / "lost.xml"
        )
        self.refuse(1, "", *words, "--strict")
        self.assertEqual(self.frames(), [])

    @unittest.skipUnless(os.getuid() == 0, "it takes two users")
    def test_other_users_files(self):
        words = [PROGRAM, *map(str, self.sequence("--report", self.folder / "mine.json"))]
        self.succeed(*self.sequence("--frames", 1))
        self.folder.chmod(0o1777)
        (self.folder / "1.exr").chmod(0o666)
        try:
            refused = subprocess.run(words, capture_output=True, text=True, **NOBODY)
        except PermissionError:
            self.skipTest("no other user may run this build")
        self.assertIn("another user's", refused.stderr)
        self.assertEqual(self.frames(), ["1"])
        (self.folder / "1.exr").chmod(0o444)
        subprocess.run([*words, "--skip-existing"], capture_output=True, check=True, **NOBODY)
        self.assertEqual(self.frames(), ["1", "2", "3"])

    def test_standard_output_that_cannot_be_written_fails_the_command(self):
        for words in (
            ["info", SCENE, "--json"],
            ["submit", SCENE, "-o", self.image, "--dry-run"],
            ["--help"],
            self.words(*TINY, "--progress", "json"),
        ):
            with open("/dev/full", "w") as full:
                run = subprocess.run(
                    [PROGRAM, *map(str, words)], stdout=full, stderr=subprocess.PIPE
                )
            self.assertEqual(run.returncode, 1, words)
            self.assertIn(b"standard output", run.stderr)
        self.assertEqual(Picture(self.image).spec.width, 8)

    def test_a_number_sign_before_a_digit_is_text(self):
        for name, flags, written in (
            ("take#2.png", ("--frame", 5), "take#2.png"),
            ("take#3.png", ("--frame", 0.5), "take#3.png"),
            ("###_take#2.png", ("--frames", 7), "007_take#2.png"),
        ):
            self.succeed(*self.words(*TINY, "-o", self.folder / name, *flags))
            self.assertTrue((self.folder / written).exists(), written)
        self.refuse(2, "needs a place", *self.words("-o", "take#2.png", "--frames", "1-2"))


class Finished(BatchTest):
    def is_skipped(self, image, *flags):
        words = self.words("--samples", 2, "-o", image, "--skip-existing", *flags)
        return "skipped" in self.succeed(*words).errors

    def test_a_damaged_image_is_not(self):
        for suffix in (".exr", ".png", ".jpg"):
            image = self.image.with_suffix(suffix)
            self.assertFalse(self.is_skipped(image))
            self.assertTrue(self.is_skipped(image))
            whole = image.read_bytes()
            blanked = (whole[:-90] + bytes(90), whole[:-160] + bytes(120) + whole[-40:])
            for damaged in (whole[:-40], whole[: len(whole) // 2], *blanked, bytes(4096), b"text"):
                image.write_bytes(damaged)
                self.assertFalse(self.is_skipped(image), (suffix, len(damaged)))
                self.assertEqual(image.read_bytes(), whole)

    def test_a_portion_is_finished_only_as_that_portion(self):
        region = ("--region", "1,2,8,4")
        for suffix, flags in (
            (".exr", region),
            (".png", region),
            (".exr", ("--sample-range", "0:1")),
        ):
            image = self.image.with_suffix(suffix)
            self.succeed(*self.words("--samples", 2, "-o", image, *flags))
            self.assertTrue(self.is_skipped(image, *flags))
            self.assertFalse(self.is_skipped(image))
            self.assertTrue(self.is_skipped(image, *flags))

    def test_a_merge_that_lacks_samples_is_not(self):
        part = self.folder / "part.exr"
        self.succeed(*self.words("--samples", 2, "--sample-range", "0:1", "-o", part))
        merging = ("merge", part, "--allow-missing", "-o", self.image)
        self.succeed(*merging)
        self.assertFalse(self.is_skipped(self.image))
        finished = self.image.read_bytes()
        self.succeed(*merging)
        self.assertEqual(self.image.read_bytes(), finished)
        numpy.testing.assert_allclose(
            Picture(self.folder / "a.unfinished.exr")[""], Picture(part)[""]
        )

    def test_a_signal_after_the_last_sample_leaves_a_finished_image_alone(self):
        if self.user.run(*self.words(*TINY, "--denoise")).status != 0:
            self.skipTest("there is no denoiser")
        finished = self.image.read_bytes()
        flags = ("--size", "1200x800", "--samples", 1, "--denoise", "--progress", "json")
        command = self.user.start(*self.words(*flags))
        wait_until(lambda: '"frame_fraction":1.0' in "".join(command.lines("out")), "it denoises")
        command.process.send_signal(signal.SIGTERM)
        self.assertIn("a.unfinished.exr", command.finish().errors)
        self.assertEqual(self.image.read_bytes(), finished)

    def test_a_client_of_the_server_cannot_replace_one_with_less(self):
        self.render("--samples", 2)
        finished = self.image.read_bytes()
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen([PROGRAM, "serve", *CPU], **pipes) as server:
            loading = {"do": "load", "path": str(SCENE), "options": {"samples": ENDLESS[1]}}
            print(json.dumps(loading), '{"do": "start"}', sep="\n", file=server.stdin, flush=True)
            next(line for line in server.stdout if '"event":"frame"' in line)
            said = server.communicate(json.dumps({"do": "write", "path": str(self.image)}) + "\n")
        self.assertIn("it is a finished image", said[0])
        self.assertEqual(self.image.read_bytes(), finished)

    def test_under_nohup_a_hangup_is_ignored(self):
        ignoring = {"preexec_fn": lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN)}
        command = self.user.start(*self.words(*ENDLESS, "--progress", "json"), **ignoring)
        wait_until(lambda: command.lines("out"), "it renders")
        command.process.send_signal(signal.SIGHUP)
        command.process.send_signal(signal.SIGTERM)
        self.assertEqual(command.finish().status, 128 + signal.SIGTERM)


if __name__ == "__main__":
    main()
