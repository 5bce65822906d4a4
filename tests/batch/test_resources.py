"""A failure of the machine is an error, and never a stand-in for a sound file."""

import json
import os
import resource

import numpy
import OpenImageIO
from harness import main
from studio import BatchTest, Picture

WORLD = """<cycles><camera width="2" height="2" /><background>
<{node} name="t" filename="{file}" />
<background_shader name="sky" strength="1" /><connect from="t {output}" to="sky color" />
<connect from="sky background" to="output surface" /></background></cycles>"""


def cap(mebibytes):
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_AS, (mebibytes << 20,) * 2)}


class Resources(BatchTest):
    def world(self, file, node="environment_texture", output="color"):
        scene = self.folder / "world.xml"
        scene.write_text(WORLD.format(file=file, node=node, output=output))
        return scene

    def green(self, name, side, **attributes):
        image = OpenImageIO.ImageBuf(numpy.full((side, side, 3), (0, 255, 0), numpy.uint8))
        for key, value in attributes.items():
            image.specmod().attribute(key, value)
        self.assertTrue(image.write(str(self.folder / name)))
        return self.world(name)

    def check_caps(self, scene, caps):
        """The picture is green or there is none, and each happens."""
        statuses = set()
        for mebibytes in caps:
            words = self.words("--samples", 1, "--threads", 1, scene=scene)
            run = self.user.run(*words, environment={"SLURM_CPUS_ON_NODE": 1}, **cap(mebibytes))
            statuses.add(run.status)
            if run.status == 0:
                numpy.testing.assert_allclose(Picture(self.image)[""][0, 0], (0, 1, 0, 1), 0, 0.02)
        self.assertEqual(statuses, {0, 1})

    def test_a_texture_that_does_not_fit(self):
        caps = (*range(200, 520, 40), 1 << 16)
        self.check_caps(self.green("a.png", 6000), caps)
        # libjpeg holds all of a progressive file, and reports a lack of room as it does damage.
        self.check_caps(self.green("a.jpg", 6000, **{"jpeg:progressive": 1}), caps)

    def test_codecs_that_do_not_fit(self):
        self.check_caps(self.green("a.tif", 4), (*range(380, 560, 10), 1 << 16))

    def test_a_file_that_cannot_be_read(self):
        # Reading the start of this gives EIO.
        for node in ((), ("ies_light", "fac")):
            scene = self.world("/proc/self/mem", *node)
            self.refuse(1, "Input/output error", *self.words("--samples", 1, scene=scene))

    def test_a_huge_file_of_another_kind_is_not_read(self):
        def huge(name):
            (self.folder / name).write_bytes(b"RIFF\0\0\0\0WAVEfmt ")
            os.truncate(self.folder / name, 1 << 38)
            return self.folder / name

        for name in ("a.gltf", "a.glb"):
            self.refuse(1, f"{name}: this is not glTF", "info", huge(name), **cap(1 << 16))
        for name, node, cause in (
            ("a.tga", (), "not a PNG"),
            ("a.ies", ("ies_light", "fac"), "not valid IES"),
        ):
            self.render("--samples", 1, scene=self.world(huge(name), *node), **cap(1 << 16))
            self.assertIn(cause, self.last.warnings[0])

    def test_threads_follow_a_jobs_allocation(self):
        run = self.succeed("devices", "--json", environment={"SLURM_CPUS_ON_NODE": 1})
        self.assertEqual(json.loads(run.output)[0]["compute_units"], 1)


if __name__ == "__main__":
    main()
