"""An installation in three wrappers. Each function works in a folder, and returns its file."""

import shutil
import sys
from pathlib import Path

from .. import formats
from ..common import ROOT, VERSION, copy_file, fresh_folder, record_of, texts_of
from .sdk import LIBRARIES

PLATFORM = "windows-x64"
RUNTIMES = ("mingw-w64-ucrt-x86_64-crt-git", "mingw-w64-ucrt-x86_64-winpthreads-git")
INTRODUCTION = """\
Tandem is under the Apache License 2.0, in the file LICENSE. The libraries below are linked into it,
and each has its licence in the folder of its name. So are the runtimes of GCC, whose exception lets
programs under any licence use them, and of mingw-w64. This software is based in part on the work of
the Independent JPEG Group.

"""


def gpl_text() -> Path:
    return texts_of(record_of(Path(sys.prefix), "binutils_impl_win-64")) / "COPYING3"


def write_licences(installed: Path, folder: Path) -> None:
    held = {name: library for name, library in LIBRARIES.items() if library["licence"]}
    for name in held:
        shutil.copytree(installed.with_name("sdk") / "licenses" / name, folder / name)
    for name in RUNTIMES:
        shutil.copytree(texts_of(record_of(Path(sys.prefix), name)), folder / name)
    shutil.copytree(Path(sys.prefix, "share/licenses/gcc"), folder / "gcc")
    copy_file(gpl_text(), folder / "gcc/COPYING")
    copy_file(ROOT / "LICENSE", folder / "LICENSE")
    sources = "".join(f"{name}: {Path(library['file']).name}\n" for name, library in held.items())
    (folder / "README.txt").write_text(INTRODUCTION + sources)


def archive(installed: Path, work: Path, output: Path) -> Path:
    top = fresh_folder(work) / f"tandem-{VERSION}-{PLATFORM}"
    shutil.copytree(installed, top)
    write_licences(installed, top / "share/doc/tandem/licenses")
    return formats.write_zip(top, top.name, output)


def wheel(installed: Path, work: Path, output: Path) -> Path:
    top = formats.start_wheel(installed, work)
    write_licences(installed, top / formats.WHEEL_INFO / "licenses")
    return formats.write_wheel(top, "py3-none-win_amd64", output)


def extension(installed: Path, work: Path, output: Path) -> Path:
    top = formats.start_extension(installed, work)
    names = ("tandem.exe", "tandem.dll", "tandem-worker.exe", "tandem-denoise.exe")
    for name in (*(f"bin/{name}" for name in names), "lib/tandem/tandem-imageio.dll"):
        copy_file(installed / name, top / "engine" / name)
    write_licences(installed, top / "engine/licenses")
    copy_file(gpl_text(), top / "COPYING")
    return formats.write_extension(top, PLATFORM, output)
