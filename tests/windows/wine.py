"""The files that `./run package windows` wrote, under Wine. Run them by `tests/windows/run dist`.

The harness of tests/faults then starts the Windows program. Wine passes OpenCL to the Linux loader,
so PoCL and the faults' layer of a Linux build serve too.
"""

import functools
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import OpenImageIO

REPOSITORY = Path(__file__).resolve().parents[2]
WORK = REPOSITORY / "build-package/windows"
LINUX_PROGRAM = REPOSITORY / "build/bin/tandem"
[ARCHIVE] = REPOSITORY.glob("dist/tandem-*-windows-x64.zip")
[WHEEL] = REPOSITORY.glob("dist/tandem-*-win_amd64.whl")
[EXTENSION] = REPOSITORY.glob("dist/tandem_blender-*-windows-x64.zip")

SCRATCH = tempfile.TemporaryDirectory()
HOME = Path(SCRATCH.name) / "Zoë 日本"
PROGRAM = Path(SCRATCH.name) / "tandem"
os.environ["TANDEM_TEST_PROGRAM"] = str(PROGRAM)
sys.path += [
    str(REPOSITORY / "tests" / folder) for folder in ("faults", "batch", "library", "support")
]


def unpack(folder, starter):
    """Returns the folder of the programs. `starter` becomes a script that runs tandem.exe."""
    with zipfile.ZipFile(ARCHIVE) as archive:
        archive.extractall(folder)
    programs = folder / ARCHIVE.stem / "bin"
    starter.write_text(f'#!/bin/sh\nexec wine "{programs}/tandem.exe" "$@"\n')
    starter.chmod(0o755)
    return programs


EXECUTABLE = unpack(HOME, PROGRAM) / "tandem.exe"


def on_drive(path):
    return "Z:" + str(path).replace("/", "\\")


def overriding(dlls):
    return {"WINEDLLOVERRIDES": f"{os.environ['WINEDLLOVERRIDES']};{dlls}"}


def output(*words, **settings):
    environment = os.environ | {"TANDEM_CACHE_DIR": str(HOME / "cache")} | settings
    done = subprocess.run(
        list(map(str, words)), input="", capture_output=True, text=True, cwd=HOME, env=environment
    )
    if done.returncode != 0:
        raise AssertionError(f"{words}: status {done.returncode}\n{done.stdout}{done.stderr}")
    return done.stdout + done.stderr


def pixels(name):
    return OpenImageIO.ImageInput.open(str(HOME / name)).read_image("float")


def install_wheels(folder, *wheels):
    platform = ("--only-binary=:all:", "--platform=win_amd64", "--python-version=3.13")
    platform += ("--ignore-requires-python",)
    output(sys.executable, "-m", "pip", "install", "--no-compile", *platform, "-t", folder, *wheels)


@functools.cache
def python_with(*wheels):
    """Windows' Python. It needs its own C runtime, since Wine's lacks complex numbers."""
    python = WORK / "python"
    if not python.exists():
        create = ("micromamba", "create", "-y", "-c", "conda-forge", "--platform", "win-64")
        output(*create, "-p", python, "python=3.13", CONDA_OVERRIDE_WIN="10")
    site = Path(tempfile.mkdtemp(dir=HOME))
    if wheels:
        install_wheels(site, *wheels)
    settings = {"PYTHONPATH": str(site), "PYTHONUTF8": "1"} | overriding("ucrtbase=n,b")
    return functools.partial(output, "wine", python / "python.exe", **settings)
