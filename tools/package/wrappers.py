"""The bundle in its three wrappers. Each function has a folder to work in, and returns its file."""

import shutil
import sys
from pathlib import Path

from . import formats, licences
from .bundle import LIBRARIES, Bundle
from .common import VERSION, copy_file, fresh_folder, run

PLATFORM = "linux-x64"
WHEEL_TAG = "py3-none-manylinux_2_28_x86_64"
LIBRARY = "lib/libtandem.so.0"


def archive(bundle: Bundle, work: Path, output: Path) -> Path:
    top = fresh_folder(work) / f"tandem-{VERSION}-{PLATFORM}"
    shutil.copytree(bundle.root, top, symlinks=True)
    licences.write(bundle.sdk, ["viewer", "denoiser"], top / "share/doc/tandem/licenses")
    file = work / f"{top.name}.tar.xz"
    owner = ("--owner=0", "--group=0", "--numeric-owner", "--mode=a+rX,go-w")
    xz = f'"{Path(sys.executable).with_name("xz")}" -T0 -2'
    run("tar", "--create", "--sort=name", *owner, "-I", xz, "--file", file, "-C", work, top.name)
    return Path(shutil.move(file, output / file.name))


def wheel(bundle: Bundle, work: Path, output: Path) -> Path:
    top = formats.start_wheel(bundle.root, work)
    # A wheel cannot hold links, so of the library's three names only one is kept.
    copy_file(bundle.root / LIBRARY, top / formats.WHEEL_HOME / LIBRARY)
    licences.write(bundle.sdk, ["viewer", "denoiser"], top / formats.WHEEL_INFO / "licenses")
    return formats.write_wheel(top, WHEEL_TAG, output)


def extension(bundle: Bundle, work: Path, output: Path) -> Path:
    """Blender has a denoiser of its own."""
    top = formats.start_extension(bundle.root, work)
    programs = [f"bin/tandem{name}" for name in ("", "-worker", "-denoise", "-vdb")]
    files = [bundle.root / name for name in (*programs, LIBRARY, f"{LIBRARIES}/tandem-imageio.so")]
    for file in files + bundle.libraries_of(files):
        copy_file(file, top / "engine" / file.relative_to(bundle.root))
    licences.write(bundle.sdk, [], top / "engine/licenses")
    copy_file(licences.gpl_text(), top / "COPYING")
    return formats.write_extension(top, PLATFORM, output)
