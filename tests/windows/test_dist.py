"""The files that `./run package windows` wrote, under Wine. Run it by `tests/windows/run dist`.

Wine passes OpenCL to the Linux loader, so PoCL and the faults' layer of a Linux build serve here.
"""

import functools
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
import zipfile
from pathlib import Path

import OpenImageIO

REPOSITORY = Path(__file__).resolve().parents[2]
SCRATCH = tempfile.TemporaryDirectory()
HOME = Path(SCRATCH.name) / "Zoë 日本"
PROGRAM = Path(SCRATCH.name) / "tandem"
os.environ["TANDEM_TEST_PROGRAM"] = str(PROGRAM)
sys.path.append(str(REPOSITORY / "tests/faults"))
from harness import HASTY_BUILDS, HASTY_CALLS, SCENE, FaultTest  # noqa: E402

[ARCHIVE] = REPOSITORY.glob("dist/tandem-*-windows-x64.zip")
[WHEEL] = REPOSITORY.glob("dist/tandem-*-win_amd64.whl")
[EXTENSION] = REPOSITORY.glob("dist/tandem_blender-*-windows-x64.zip")
# Wine catches a crash on its Linux side, and returns this code. Only a kill ends the worker there.
ACCESS_VIOLATION = str(0xC0000005 - 2**32)
PYTHON = REPOSITORY / "build-package/windows/python"


def setUpModule():
    with zipfile.ZipFile(ARCHIVE) as archive:
        archive.extractall(HOME)
    PROGRAM.write_text(f'#!/bin/sh\nexec wine "{HOME / ARCHIVE.stem}/bin/tandem.exe" "$@"\n')
    PROGRAM.chmod(0o755)


def output(*words, **settings):
    environment = os.environ | {"TANDEM_CACHE_DIR": str(HOME / "cache")} | settings
    done = subprocess.run(
        words, input="", capture_output=True, text=True, cwd=HOME, env=environment
    )
    if done.returncode != 0:
        raise AssertionError(f"{words}: status {done.returncode}\n{done.stdout}{done.stderr}")
    return done.stdout + done.stderr


def pixels(name):
    return OpenImageIO.ImageInput.open(str(HOME / name)).read_image("float")


@functools.cache
def python_with(*wheels):
    """Windows' Python. It needs its own C runtime, since Wine's lacks complex numbers."""
    if not PYTHON.exists():
        create = ("micromamba", "create", "-y", "-c", "conda-forge", "--platform", "win-64")
        output(*create, "-p", PYTHON, "python=3.13", CONDA_OVERRIDE_WIN="10")
    site = Path(tempfile.mkdtemp(dir=HOME))
    platform = ("--only-binary=:all:", "--platform=win_amd64", "--python-version=3.13")
    platform += ("--ignore-requires-python",)
    output(sys.executable, "-m", "pip", "install", "--no-compile", *platform, "-t", site, *wheels)
    overrides = os.environ["WINEDLLOVERRIDES"] + ";ucrtbase=n,b"
    settings = {"PYTHONPATH": str(site), "PYTHONUTF8": "1", "WINEDLLOVERRIDES": overrides}
    return functools.partial(output, "wine", PYTHON / "python.exe", **settings)


class Pictures(unittest.TestCase):
    def check_conformance(self, *words):
        check = REPOSITORY / "tests/conformance/check"
        self.assertIn(" 0 failed", output(check, "--tandem", PROGRAM, *words))

    def test_all_scenes_on_the_cpu(self):
        self.check_conformance("--", "--device", "cpu")

    def test_the_core_scenes_in_both_kernels(self):
        for kernel in ("mega", "split"):
            flags = ("--device", "opencl", "--kernel", kernel, "--no-fallback")
            self.check_conformance("core-*", "--", *flags)

    def test_names_may_be_unicode_and_have_drives_and_backslashes(self):
        shutil.copy(SCENE, HOME / "scène.xml")
        folder = "Z:" + str(HOME).replace("/", "\\")
        output(PROGRAM, "render", folder + "\\scène.xml", "--device", "cpu", "-o", "空.exr")
        said = output(PROGRAM, "render", "scène.xml", "--env", folder + "\\空.exr", "-o", "é.png")
        self.assertIn("wrote é.png", said)
        self.assertGreater(pixels("é.png")[..., :3].std(), 0.03)


class Faults(FaultTest):
    """The harness checks the picture, and that no process is left."""

    def test_the_driver_works(self):
        self.check_healthy(self.machine().render("", "--no-fallback"))

    def test_a_build_that_hangs(self):
        run = self.machine().render("build:hang", *HASTY_BUILDS)
        self.check_survived(run, "build", "timed out after", on=["cpu"])

    def test_a_compiler_that_chokes_on_a_long_source(self):
        length = int(self.machine().render().builds[0].split()[0])
        run = self.machine().render(f"build:crash-over={length - 1}")
        self.check_survived(run, "build", ACCESS_VIOLATION, on=["opencl:0"])
        self.assertEqual(run.workers["opencl:0"]["kernel"], "split")

    def test_a_worker_that_dies_in_a_build_a_read_back_or_a_release(self):
        for place, device in (("build", "cpu"), ("read", "cpu"), ("release", "opencl:0")):
            with self.subTest(place):
                run = self.machine(warm=place != "build").render(f"{place}:kill", *HASTY_CALLS)
                self.check_survived(run, place, "worker (exited|died)", on=[device])


class Hosts(unittest.TestCase):
    def test_the_wheel(self):
        python = python_with(WHEEL)
        python(REPOSITORY / "examples/ripples.py")
        self.assertGreater(pixels("ripples-2.png")[..., :3].std(), 0.03)
        self.assertIn("wrote", python("-m", "tandem", "render", SCENE, "-o", "wheel.png"))

    def test_the_extension(self):
        blender = functools.partial(
            python_with("bpy==5.3.1"),
            REPOSITORY / "tests/packages/in_blender.py",
            BLENDER_USER_RESOURCES=str(HOME),
        )
        blender("install", EXTENSION)
        self.assertNotRegex(blender("render", "f12"), "(?i)tandem: (warning|error)")
        ours, cycles = (pixels(f"f12-{engine}.png") for engine in ("TANDEM", "CYCLES"))
        self.assertGreater(cycles[..., :3].std(), 0.03)
        self.assertLess(abs(ours - cycles).mean(), 0.005)


if __name__ == "__main__":
    unittest.main()
