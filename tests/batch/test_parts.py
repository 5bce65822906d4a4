"""Sample ranges, merging, and the script for Slurm. tests/slurm/run tries a real one."""

import json
import os
import shutil
import subprocess

from harness import SCENE, main
from studio import CPU, PASSES, BatchTest, Picture, write_slider

# Runs a job at once, in another folder than the one it was submitted from.
SBATCH = """#!/bin/bash
script=$(cat)
last=0
for word; do case $word in --array=*) last=${word##*-} ;; esac; done
cd / && for task in $(seq 0 "$last"); do SLURM_ARRAY_TASK_ID=$task bash -c "$script" >&2; done
echo '7;cluster'
"""
AWKWARD = "a 'b' \"c\" $(touch pwned) `touch pwned`;*%j\\\nTASK\n)"


class Merging(BatchTest):
    def part(self, samples, *flags, scene=SCENE):
        path = self.folder / f"{samples.replace(':', '-')}.exr"
        self.succeed("render", scene, *CPU, "--sample-range", samples, *flags, "-o", path)
        return path

    def test_unequal_parts_add_up_to_the_whole_in_every_pass(self):
        flags = ("--passes", "all,shadow_catcher", "--shadow-catcher", "--region", "1,2,46,28")
        ranges = ("20:48", "0:3", "3:20")
        parts = [self.part(samples, *flags, "--depth", 16, scene=PASSES) for samples in ranges]
        self.succeed("merge", "-o", self.image, *parts)
        self.check_same(Picture(self.image), self.render(*flags, "--samples", 48, scene=PASSES))

    def test_what_is_wrong_is_named(self):
        first = self.part("0:8", "--samples", 32)
        merge = ("merge", "-o", self.image, first)
        self.refuse(
            1, "4-32.exr overlaps .*0-8.exr: both have samples 4:8", *merge, self.part("4:32")
        )
        self.refuse(1, "overlaps", *merge, first)
        self.refuse(1, "samples 8:12 and 20:32 are missing", *merge, self.part("12:20"))
        self.refuse(
            1, "8-32.exr: it does not match .*seed is 1", *merge, self.part("8:32", "--seed", 1)
        )
        self.refuse(1, "8-32.exr: .*another scene", *merge, self.part("8:32", scene=PASSES))
        self.refuse(
            1, "none.exr: .*No such file.*8:32 are missing", *merge, self.folder / "none.exr"
        )
        rest = self.part("8:32")
        rest.write_bytes(rest.read_bytes()[:-100])
        self.refuse(1, "8-32.exr: .*damaged", *merge, rest)
        self.assertFalse(self.image.exists())
        self.assertIn("8:32 are missing", self.succeed(*merge, "--allow-missing").warnings[0])
        self.refuse(1, "a.exr: it is not a part", "merge", "-o", self.folder / "b.exr", self.image)

    def test_bad_ranges(self):
        for samples in ("4:4", "5:2", "-1:2", "4", "0:9"):
            self.refuse(2, "range", *self.words("--samples", 8, f"--sample-range={samples}"))


class Submitting(BatchTest):
    def setUp(self):
        super().setUp()
        (self.folder / "sbatch").write_text(SBATCH)
        (self.folder / "sbatch").chmod(0o755)
        self.path = {"PATH": f"{self.folder}:{os.environ['PATH']}"}
        self.place = self.folder / AWKWARD
        self.place.mkdir()

    def test_names_stay_text(self):
        scene = shutil.copy(SCENE, self.place / f"{AWKWARD}.xml")
        image = self.place / f"{AWKWARD}.exr"
        flags = (
            "--samples",
            10,
            "--passes",
            "depth,uv",
            "--exposure",
            -1,
            "--no-fallback",
            "--sun",
        )
        script = self.succeed(
            "submit", scene, *CPU, *flags, "--tasks", 3, "-o", image, "--dry-run"
        ).output
        self.assertEqual(list(self.place.iterdir()), [scene])
        self.assertIn("--dependency=afterany", script)
        done = subprocess.run(
            ["bash"],
            input=script,
            text=True,
            capture_output=True,
            env=os.environ | self.path,
            cwd=self.folder,
        )
        self.assertEqual((done.returncode, done.stdout), (0, "7 7\n"), done.stderr)
        self.assertEqual(list(self.folder.rglob("pwned")), [])
        shutil.copy(image, self.folder / "merged.exr")
        self.check_same(Picture(self.folder / "merged.exr"), self.render(*flags))

    def test_frames_are_shared_out_and_old_ones_rendered_anew(self):
        scene = write_slider(self.folder / "slider.gltf")
        (self.place / "2.exr").write_text("stale")
        flags = ("--size", "8x4", "--samples", 2, "--turntable", 5)
        words = ("submit", scene, *CPU, *flags, "--tasks", 2, "-o", self.place / "#.exr")
        self.succeed(*words, "--report", self.place / "#.json", environment=self.path)
        for frame in range(1, 6):
            self.assertEqual(json.loads((self.place / f"{frame}.json").read_text())["samples"], 2)
            self.check_same(
                Picture(self.place / f"{frame}.exr"),
                self.render(*flags, "--frame", frame, scene=scene),
            )
        self.assertEqual(list(self.place.rglob("*.checkpoint")), [])

    def test_refusals(self):
        words = ("submit", SCENE, "-o", self.image)
        self.refuse(2, "its own --sample-range", *words, "--sample-range", "0:2")
        self.refuse(2, "not within", *words, "--region", "0,0,99,99")
        self.refuse(1, "none.xml", "submit", "none.xml", "-o", self.image, "--dry-run")
        (self.folder / "sbatch").write_text("#!/bin/sh\nexit 1\n")
        self.refuse(1, "Slurm did not take", *words, environment=self.path)


if __name__ == "__main__":
    main()
