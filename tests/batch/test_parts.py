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
# Only notes its options, and what the environment asks for.
NOTING_SBATCH = """#!/bin/bash
cat >/dev/null
echo "$*${SBATCH_GPUS:+ SBATCH_GPUS}" >>"${0%/*}/calls"
echo 7
"""
NODES = "cpu* 64 (null)\ncpu* 6 (null)\ngpu 32 gpu:a100:4(S:0-1),scratch:9\ngpu 2 (null)"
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
        self.mock("sbatch", SBATCH)
        self.mock("sinfo", "#!/bin/sh\nexit 1\n")
        self.mock("scontrol", "#!/bin/sh\nexit 1\n")
        self.path = {"PATH": f"{self.folder}:{os.environ['PATH']}"}
        self.place = self.folder / AWKWARD
        self.place.mkdir()

    def mock(self, name, script):
        (self.folder / name).write_text(script)
        (self.folder / name).chmod(0o755)

    def requests(self, *flags, nodes=NODES, **variables):
        """The options of each job that come after those that it always has."""
        self.mock("sbatch", NOTING_SBATCH)
        self.mock("sinfo", f"#!/bin/sh\necho '{nodes}'\n")
        (self.folder / "calls").write_text("")
        self.succeed("submit", SCENE, "-o", self.image, *flags, environment=self.path | variables)
        calls = (self.folder / "calls").read_text().splitlines()
        return tuple(call.rpartition(".log")[2].strip() for call in calls)

    def test_tasks_get_the_cores_and_gpus_that_they_use(self):
        for flags, tasks, finish in (
            ("", "--cpus-per-task=6", ""),
            ("--threads 12", "--cpus-per-task=12", ""),
            ("--sbatch=-pgpu", "--cpus-per-task=8 --gres=gpu:1 -pgpu", "-pgpu"),
            ("--sbatch=-pgpu --device cpu", "--cpus-per-task=2 -pgpu", "-pgpu"),
            ("--device opencl", "--cpus-per-task=4 --gres=gpu:1", ""),
            ("--device cpu,opencl:1", "--cpus-per-task=8 --gres=gpu:2", ""),
        ):
            self.assertEqual(self.requests(*flags.split()), (tasks, finish), flags)
        self.assertEqual(
            self.requests("--device=opencl", nodes="all* 2 (null)")[0], "--cpus-per-task=2"
        )
        self.assertEqual(self.requests(nodes="")[0], "--cpus-per-task=8")

    def test_the_users_options_win_but_the_last_job_gets_no_cores_or_gpus(self):
        for options, tasks, finish in (
            ("-c 3 --gres gpu:t4:2 --time=5", "-c 3 --gres gpu:t4:2 --time=5", "--time=5"),
            ("-G1 --cpus-per-gpu=2 --mem=9G", "-G1 --cpus-per-gpu=2 --mem=9G", "--mem=9G"),
            (
                "--exclusive --gres=scratch:1",
                "--gres=gpu:1,scratch:1 --exclusive",
                "--gres=scratch:1",
            ),
            ("-c2 --gres=scratch:1,gpu:2", "-c2 --gres=scratch:1,gpu:2", "--gres=scratch:1"),
            ("-c2 --gres=none -dafterok:3", "-c2 --gres=none -dafterok:3", "--gres=none"),
        ):
            flags = [f"--sbatch={word}" for word in options.split()]
            self.assertEqual(self.requests("--device=opencl", *flags), (tasks, finish), options)
        self.assertEqual(
            self.requests("--device=opencl", "--sbatch-finish=-c9", SBATCH_GPUS=2),
            ("--cpus-per-task=4 SBATCH_GPUS", "-c9"),
        )

    def test_the_array_is_no_larger_than_the_cluster_allows(self):
        words = ("submit", SCENE, "-o", self.image, "--samples", 6000, "--tasks", 2000, "--dry-run")
        self.assertIn("--array=0-1000 ", self.succeed(*words, environment=self.path).output)
        for settings in ("MaxArraySize   = 3", "SchedulerParameters = defer,max_array_tasks=3"):
            self.mock("scontrol", f"#!/bin/sh\necho '{settings}'\n")
            run = self.succeed(*words, environment=self.path)
            self.assertIn("shares=(0:2000 2000:4000 4000:6000)", run.output)
            self.assertIn("only 3 tasks", run.warnings[0])

    def test_frames_that_the_users_array_leaves_out_are_not_called_done(self):
        words = (
            "submit",
            SCENE,
            *CPU,
            "--samples",
            1,
            "--frames",
            "1-3",
            "-o",
            self.folder / "#.exr",
        )
        self.assertIn("all 3 frames are done", self.succeed(*words, environment=self.path).errors)
        said = self.succeed(*words, "--sbatch=--array=0-1", environment=self.path).errors
        self.assertIn("task 2 did not run", said)
        self.assertNotIn("are done", said)

    def test_old_parts_outlast_a_refusal_but_are_never_merged(self):
        words = ("submit", SCENE, *CPU, "--samples", 2, "--tasks", 2, "-o", self.image)
        only = "#!/bin/bash\n[[ $* {} *--array* ]] || {{ cat >/dev/null; echo 7; exit; }}\n"
        self.mock("sbatch", only.format("==") + SBATCH)
        self.succeed(*words, environment=self.path)
        parts = set(self.folder.glob("a.exr.job/part-*.exr"))
        self.assertEqual(len(parts), 2)
        self.mock("sbatch", "#!/bin/sh\nexit 1\n")
        self.refuse(1, "Slurm did not take", *words, environment=self.path)
        # The tasks are cancelled before they start.
        self.mock("sbatch", only.format("!=") + SBATCH)
        self.assertIn("cannot be merged", self.succeed(*words, environment=self.path).errors)
        self.assertEqual(set(self.folder.glob("a.exr.job/part-*.exr")), parts)
        self.assertFalse(self.image.exists())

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
        words = ("submit", scene, *CPU, *flags, "--tasks", 3, "-o", image, "--dry-run")
        script = self.succeed(*words, environment=self.path).output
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
