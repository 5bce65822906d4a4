"""Runs the command line on PoCL under the fault layer, and judges what comes out.

TANDEM_TEST_BUILD names the build tree. For binaries that were copied elsewhere, these override it:
TANDEM_TEST_PROGRAM, TANDEM_TEST_LAYER, and TANDEM_TEST_WORK, a folder that keeps PoCL's own cache.
"""

import contextlib
import functools
import json
import os
import shutil
import subprocess
import tempfile
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy
from exr import read_exr

HERE = Path(__file__).resolve().parent
BUILD = Path(os.environ.get("TANDEM_TEST_BUILD", HERE.parent.parent / "build")).resolve()
PROGRAM = Path(os.environ.get("TANDEM_TEST_PROGRAM", BUILD / "bin/tandem")).resolve()
LAYER = Path(os.environ.get("TANDEM_TEST_LAYER", BUILD / "lib/tandem/fault-layer.so")).resolve()
WORK = Path(os.environ.get("TANDEM_TEST_WORK", BUILD / "tests/faults/work")).resolve()
DRIVER = os.environ.get("TANDEM_TEST_ICD", "/etc/OpenCL/vendors/pocl.icd")
SCENE = HERE / "scene.xml"
SAMPLES = 64

# Only a run that is broken takes this long.
PATIENCE_SECONDS = 600
# For runs with a planted hang: still many times what a healthy call takes on a busy machine.
HASTY_CALLS = ("--device-timeout", "4")
# Only for runs in which no build is meant to succeed.
HASTY_BUILDS = ("--build-timeout", "1")


def require(condition, message):
    if not condition:
        raise AssertionError(message)


def wait_until(condition, what, seconds=PATIENCE_SECONDS):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        require(time.monotonic() < deadline, f"gave up waiting until {what}")
        time.sleep(0.02)
    return result


@dataclass
class Run:
    status: int
    output: str
    errors: str
    builds: list  # "LENGTH OPTIONS" of each build from source.
    fired: list  # "PLACE:ACTION PROCESS" of each planted fault that was reached.
    report: dict = None
    image: numpy.ndarray = None

    @property
    def warnings(self):
        return [line for line in self.errors.splitlines() if line.startswith("tandem: warning:")]

    @property
    def fallbacks(self):
        return self.report["fallbacks"]

    @property
    def workers(self):
        """The report's devices that gave samples, by id."""
        return {device["id"]: device for device in self.report["devices"] if device["samples"] > 0}

    def __str__(self):
        return f"status {self.status}\n{self.errors}{json.dumps(self.report, indent=1)}"


class Command:
    """One process under the layer, with a folder for its files and the layer's state."""

    def __init__(self, machine, words, faults, environment, **popen_options):
        self.folder = Path(tempfile.mkdtemp(dir=machine.folder))
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("OCL_ICD", "POCL_"))}
        settings = {
            "OCL_ICD_VENDORS": DRIVER,
            "OPENCL_LAYERS": LAYER,
            "POCL_CACHE_DIR": WORK / "pocl",
            # Batches then have the same sizes on every machine.
            "POCL_MAX_PTHREAD_COUNT": 2,
            "TANDEM_CACHE_DIR": machine.cache,
            "TANDEM_FAULTS": faults,
            "TANDEM_FAULT_STATE": self.folder,
        } | (environment or {})
        with open(self.folder / "out", "w") as output, open(self.folder / "err", "w") as errors:
            self.process = subprocess.Popen(
                [str(word) for word in words],
                env=inherited | {name: str(value) for name, value in settings.items()},
                cwd=self.folder,
                stdout=output,
                stderr=errors,
                **popen_options,
            )
        machine.commands.append(self)

    def lines(self, name):
        path = self.folder / name
        return path.read_text().splitlines() if path.exists() else []

    def processes(self):
        """All that the command started, known by the environment that they inherit."""
        mark = f"TANDEM_FAULT_STATE={self.folder}".encode()
        found = []
        for path in Path("/proc").glob("[0-9]*"):
            with contextlib.suppress(OSError):
                if mark in (path / "environ").read_bytes():
                    found.append(int(path.name))
        return found

    def finish(self):
        status = self.process.wait(PATIENCE_SECONDS)
        wait_until(lambda: not self.processes(), "no process is left behind", seconds=20)
        texts = [(self.folder / name).read_text() for name in ("out", "err")]
        run = Run(status, *texts, self.lines("builds"), self.lines("fired"))
        if (self.folder / "report.json").exists():
            run.report = json.loads((self.folder / "report.json").read_text())
        if (self.folder / "image.exr").exists():
            run.image = read_exr(self.folder / "image.exr")
        return run


class Machine:
    """A user's machine: a cache that lasts from one command to the next."""

    def __init__(self, warm=False):
        (WORK / "pocl").mkdir(parents=True, exist_ok=True)
        self.temporary = tempfile.TemporaryDirectory(dir=WORK)
        self.folder = Path(self.temporary.name)
        self.cache = self.folder / "cache"
        self.commands = []
        if warm:
            shutil.copytree(warm_machine().cache, self.cache)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for command in self.commands:
            command.process.kill()
            command.process.wait()
        self.temporary.cleanup()

    def start(self, *words, faults="", environment=None, program=PROGRAM, **popen_options):
        return Command(self, [program, *words], faults, environment, **popen_options)

    def run(self, *words, **options):
        return self.start(*words, **options).finish()

    def start_render(self, faults="", *flags, scene=SCENE, **options):
        usual = ["--device", "opencl", "--kernel", "mega", "--samples", SAMPLES, "--threads", 2]
        files = ["-o", "image.exr", "--report", "report.json"]
        return self.start("render", scene, *files, *usual, *flags, faults=faults, **options)

    def render(self, faults="", *flags, **options):
        return self.start_render(faults, *flags, **options).finish()


KEPT = contextlib.ExitStack()


@functools.cache
def warm_machine():
    """Its cache holds the scene's megakernel."""
    machine = KEPT.enter_context(Machine())
    run = machine.render("", "--kernel", "mega", "--no-fallback")
    require(run.status == 0 and run.builds, f"PoCL and the layer must work\n{run}")
    return machine


@functools.cache
def cpu_image(scene, samples):
    with Machine() as machine:
        run = machine.render("", "--device", "cpu", "--samples", samples, scene=scene)
    require(run.status == 0 and run.image[..., :3].min() > 0, f"the CPU must work\n{run}")
    return run.image


def is_same_picture(image, expected):
    """The samples are the same, so only the few paths that rounding sends elsewhere differ."""
    error = (numpy.abs(image - expected) / expected).max(axis=2)
    return (error < 5e-4).mean() > 0.98 and abs(image.mean() / expected.mean() - 1) < 5e-4


def check_frame(run, scene=SCENE, samples=SAMPLES):
    """What must hold whatever the driver did."""
    require(run.status == 0, f"the render failed\n{run}")
    require(run.report["samples"] == samples, f"a pixel lacks samples\n{run}")
    counted = sum(device["samples"] for device in run.report["devices"])
    require(abs(counted - samples) < 1e-6, f"the devices' samples add up to {counted}\n{run}")
    require(is_same_picture(run.image, cpu_image(scene, samples)), f"the image is wrong\n{run}")
    require(bool(run.warnings) == bool(run.fallbacks), f"the log and the report disagree\n{run}")


class FaultTest(unittest.TestCase):
    def machine(self, warm=False):
        return self.enterContext(Machine(warm))

    def check_healthy(self, run, on=("opencl:0",), **frame):
        check_frame(run, **frame)
        self.assertEqual(run.fallbacks, [], run)
        self.assertCountEqual(run.workers, on, run)

    def check_survived(self, run, stage, reason, on, **frame):
        """One line tells of the first fault, the outcome, and what to do about it."""
        check_frame(run, **frame)
        self.assertCountEqual(run.workers, on, run)
        self.assertEqual(len(run.warnings), 1, run)
        self.assertEqual(run.fallbacks[0]["stage"], stage, run)
        self.assertRegex(run.fallbacks[0]["reason"], reason)
        advice = r"\. (Update|Raise|Run|Close|Check|Smaller) "
        self.assertRegex(run.warnings[0], f"{stage} failed.*({reason}).*; .*{advice}")
        if list(on) == ["cpu"]:
            self.assertIn("on the CPU", run.warnings[0])

    def for_each(self, cases, check, at_once=3):
        """Several at a time, since much of a case is spent waiting for a deadline."""
        warm_machine()
        cpu_image(SCENE, SAMPLES)
        with ThreadPoolExecutor(at_once) as pool:
            for case, result in [(case, pool.submit(check, *case)) for case in cases]:
                with self.subTest(case=case):
                    result.result()


def main():
    with KEPT:
        unittest.main()
