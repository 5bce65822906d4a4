"""Names of any bytes reach logs, tables, JSON and headers as text."""

import json
import os

from harness import main
from studio import CPU, BatchTest, write_slider

FORGED = "x\x1b[2J\x9b\ntandem: wrote final.exr"
SHOWN = r"x\x1b[2J\u009b\ntandem: wrote final.exr"


class Names(BatchTest):
    def test_controls_are_spelled_out(self):
        scene = write_slider(self.folder / "a.gltf")
        document = json.loads(scene.read_text())
        document["scenes"][0]["name"] = FORGED
        document["extensionsUsed"] = [FORGED]
        scene.write_text(json.dumps(document))
        info = self.succeed("info", scene)
        self.assertIn(f"0  {SHOWN}\n", info.output)
        self.assertIn(SHOWN, info.warnings[0])
        as_json = self.succeed("info", scene, "--json").output
        self.assertTrue(as_json.isascii())
        self.assertEqual(json.loads(as_json)["scenes"], [FORGED])
        self.assertIn(SHOWN, self.refuse(1, "No such file", "info", FORGED).errors)
        self.assertIn(SHOWN, self.refuse(2, "", "info", scene, "--set", FORGED).errors)

    def test_a_file_name_that_is_not_utf8_in_json(self):
        scene = write_slider(self.folder / "a.gltf")
        image = self.folder / os.fsdecode(b"T\xfcr#.exr")
        flags = ("--size", "4x2", "--samples", 1, "--frames", "1-2", "--progress", "json")
        run = self.succeed("render", scene, *CPU, *flags, "-o", image, "--report", "report.json")
        expected = [rf"{self.folder}/T\xfcr{frame}.exr" for frame in (1, 2)]
        events = map(json.loads, run.output.splitlines())
        self.assertEqual([event["file"] for event in events if "file" in event], expected)
        self.assertEqual([frame["file"] for frame in run.report["frames"]], expected)

    def manifest_of(self, *names):
        faces = b"".join(
            b"usemtl %s\nv %d 0 0\nv %d 0 0\nv %d 0 1\nv %d 1 1\nf -4 -3 -2 -1\n"
            % (name, i, i + 1, i + 1, i)
            for i, name in enumerate(names)
        )
        (self.folder / "a.mtl").write_bytes(b"".join(b"newmtl %s\n" % name for name in names))
        (self.folder / "a.obj").write_bytes(b"mtllib a.mtl\n" + faces)
        flags = ("--size", "32x32", "--samples", 1, "--passes", "crypto_material")
        picture = self.render(*flags, scene=self.folder / "a.obj")
        text = next(a.value for a in picture.spec.extra_attribs if a.name.endswith("/manifest"))
        manifest = json.loads(text)
        seen = {f"{bits:08x}" for bits in picture["CryptoMaterial00"][..., 0].view("<u4").ravel()}
        self.assertLessEqual(seen - {"00000000"}, set(manifest.values()))
        return manifest

    def test_cryptomatte_names_in_latin_1(self):
        names = ("Tür", "Tör")
        expected = self.manifest_of(*(name.encode() for name in names))
        self.assertEqual(self.manifest_of(*(name.encode("latin-1") for name in names)), expected)
        self.assertEqual(
            self.manifest_of("Tür".encode("latin-1"), "Tür".encode()),
            self.manifest_of("Tür (Latin-1)".encode(), "Tür".encode()),
        )

    def test_a_path_may_hold_an_absolute_file_name(self):
        scene = self.folder / "a.xml"
        scene.write_text(
            """<cycles><camera width="2" height="2" /><background>
            <environment_texture name="t" filename="/nowhere/sky.hdr" />
            <background_shader name="sky" strength="1" /><connect from="t color" to="sky color" />
            <connect from="sky background" to="output surface" /></background></cycles>"""
        )
        # One pixel of 0.25, 0.375 and 0.4375, times 2 to the -2.
        file = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n@`p~"
        edit = f"files//nowhere/sky.hdr={json.dumps(file)}"
        picture = self.render("--samples", 1, "--set", edit, scene=scene)
        self.assertEqual(self.last.warnings, [])
        self.assertAlmostEqual(picture[""][0, 0, 1], 0.375 / 4, delta=1e-3)


if __name__ == "__main__":
    main()
