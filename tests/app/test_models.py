"""Opening a model with no set-up, the flags that change it, and converting it."""

import json

import numpy
from harness import main
from test_cli import CommandLine, read_image

PYRAMID = """mtllib pyramid.mtl
usemtl red
v -1 0 -1
v -1 0 1
v 1 0 1
v 1 0 -1
v 0 1.5 0
f 4 3 2 1
f 1 2 5
f 2 3 5
f 3 4 5
f 4 1 5
"""
SMALL = ("--device", "cpu", "--samples", 8, "--size", "32x24")


class Models(CommandLine):
    def setUp(self):
        super().setUp()
        self.model = self.folder / "pyramid.obj"
        self.model.write_text(PYRAMID)
        self.materials = self.folder / "pyramid.mtl"
        self.materials.write_text("newmtl red\nKd 0.8 0.05 0.05\n")

    def picture(self, *flags, scene=None):
        image = self.folder / "a.exr"
        run = self.user.run("render", scene or self.model, *SMALL, *flags, "-o", image)
        self.assertEqual(run.status, 0, run)
        return read_image(image)[1]

    def test_gltf_instances_have_their_own_colours(self):
        triangle = [(-1, -9, 0), (1, -9, 0), (0, 9, 0)]
        shifts, colours = [(-1, 0, 0), (1, 0, 0)], [(1, 0.5, 0), (0, 0.25, 1)]
        numpy.array(triangle + shifts + colours, "<f4").tofile(self.folder / "a.bin")
        vectors = {"bufferView": 0, "componentType": 5126, "type": "VEC3"}
        instancing = {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1, "_COLOR_0": 2}}}
        view = {"xmag": 2, "ymag": 1.5, "znear": 0.1, "zfar": 9}
        unlit = {
            "pbrMetallicRoughness": {"baseColorFactor": [0.5, 1, 1, 1]},
            "extensions": {"KHR_materials_unlit": {}},
        }
        document = {
            "asset": {"version": "2.0"},
            "nodes": [
                {"mesh": 0, "extensions": instancing},
                {"camera": 0, "translation": [0, 0, 5]},
            ],
            "cameras": [{"type": "orthographic", "orthographic": view}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
            "materials": [unlit],
            "buffers": [{"byteLength": 84, "uri": "a.bin"}],
            "bufferViews": [{"buffer": 0, "byteLength": 84}],
            "accessors": [
                vectors | {"byteOffset": at, "count": n} for at, n in ((0, 3), (36, 2), (60, 2))
            ],
        }
        (self.folder / "a.gltf").write_text(json.dumps(document))
        pixels = self.picture("--strict", scene=self.folder / "a.gltf")
        numpy.testing.assert_allclose(
            pixels[12, [8, 24], :3], [(0.5, 0.5, 0), (0, 0.25, 1)], 0, 1e-4
        )

    def test_a_model_is_framed_and_lit(self):
        pixels = self.picture("--transparent")
        alpha = pixels[..., 3]
        self.assertGreater(alpha.mean(), 0.2)
        self.assertEqual(max(alpha[[0, -1]].max(), alpha[:, [0, -1]].max()), 0)
        red, green, _ = pixels[alpha == 1, :3].mean(axis=0)
        self.assertTrue(0.25 < red < 1 and red > 4 * green, (red, green))

    def test_camera_flags(self):
        # From above, the base spans half of a view that is four units high.
        above = ("--look-from", "0,10,0", "--look-at", "0,0,0", "--fov", 22.62, "--up", "-z")
        alpha = self.picture("--transparent", *above)[..., 3]
        self.assertAlmostEqual(alpha.sum(), 12 * 12, delta=6)
        upright, inverted = (
            self.picture("--transparent", "--up", up)[..., 3] for up in ("y", "-y")
        )
        self.assertGreater(upright[12:].sum(), upright[:12].sum())
        self.assertLess(inverted[12:].sum(), inverted[:12].sum())

    def test_camera_flags_are_in_a_surveyed_models_own_coordinates(self):
        def picture_at(x, z):
            corners = "".join(f"v {x + dx} 0 {z + dz}\n" for dx, dz in ((0, 0), (0, 1.3), (0.7, 0)))
            self.model.write_text(corners + "f 1 2 3\n")
            view = ("--look-from", f"{x},3,{z + 2}", "--look-at", f"{x},0,{z}")
            return self.picture("--transparent", *view)[..., 3]

        near = picture_at(0, 0)
        self.assertGreater(near.sum(), 20)
        self.assertLess(abs(picture_at(500003, 5400007) - near).sum(), 0.5)

    def test_light_flags(self):
        self.assertEqual(self.picture("--env", "none")[..., :3].max(), 0)
        self.assertGreater(self.picture("--env", "none", "--sun", "20,30")[..., 0].max(), 0.3)
        numpy.testing.assert_allclose(
            self.picture("--env-strength", 2)[..., :3], 2 * self.picture()[..., :3], rtol=1e-3
        )
        self.assertEqual(self.picture("--ground", "--transparent")[-1, :, 3].min(), 1)
        direct = self.picture("--ground", "--bounces", 0)
        self.assertLess(direct[..., 0].mean(), 0.99 * self.picture("--ground")[..., 0].mean())

    def test_a_bare_sun_may_stand_before_the_file(self):
        run = self.user.run("info", "--sun", self.model, "--env", "none", "--json")
        self.assertEqual(json.loads(run.output)["lighting"], "no environment, a sun")

    def test_bad_flags(self):
        for status, pattern, *flags in (
            (2, "a point such as", "--look-from", "1,2"),
            (2, "field of view", "--fov", "180"),
            (2, "no direction", "--up", "0,0,0"),
            (2, "frame rate", "--fps", "0"),
            (1, "pyramid.obj: .*camera", "--camera", "side"),
            (1, "none.hdr", "--env", "none.hdr"),
        ):
            with self.subTest(flags):
                self.check_refused(status, pattern, "render", self.model, "-o", "a.png", *flags)

    def test_a_missing_file_warns_unless_strict(self):
        self.materials.write_text("newmtl red\nmap_Kd gone.png\n")
        converted = self.folder / "a.tandem"
        for words in (("render", *SMALL, "-o", "a.png"), ("info",), ("convert", "-o", converted)):
            with self.subTest(words[0]):
                run = self.user.run(*words, self.model, "--strict")
                self.assertEqual(run.status, 1, run)
                self.assertRegex(run.errors, "error: .*pyramid.obj: .*strict.*gone.png")
                self.assertFalse(converted.exists())
                run = self.user.run(*words, self.model)
                self.assertEqual((run.status, len(run.warnings)), (0, 1), run)

    def test_a_converted_scene_stands_alone_and_keeps_its_flags(self):
        sky = self.folder / "sky.exr"
        self.picture("--env", "daylight")
        (self.folder / "a.exr").rename(sky)
        flags = ("--env", sky, "--env-rotation", 40, "--ground", "--fov", 50)
        expected = self.picture(*flags)
        converted = self.folder / "a.tandem"
        self.assertEqual(self.user.run("convert", self.model, converted, *flags).status, 0)
        for path in (sky, self.model, self.materials):
            path.unlink()
        numpy.testing.assert_array_equal(self.picture(scene=converted), expected)
        self.assertEqual(self.picture("--env", "none", scene=converted)[..., :3].max(), 0)

    def test_info(self):
        self.model.write_text(PYRAMID + "l 1 2\n")
        info = json.loads(self.user.run("info", self.model, "--json").output)
        expected = {"format": "OBJ", "triangles": 6, "camera": "automatic", "lighting": "studio"}
        self.assertEqual(info, info | expected)
        self.assertGreater(info["host_bytes"], info["total_bytes"])
        self.assertRegex(info["warnings"][0], "line")


if __name__ == "__main__":
    main()
