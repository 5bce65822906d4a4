"""The bundle in its three wrappers. Each function has a folder to work in, and returns its file."""

import shutil
import sys
import tomllib
import zipfile
from pathlib import Path

from pyproject_metadata import StandardMetadata

from . import licences
from .bundle import LIBRARIES, Bundle
from .common import ROOT, VERSION, copy_file, fresh_folder, run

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
    """It has the shape of the wheel that pip builds from the source."""
    top = fresh_folder(work) / "wheel"
    shutil.copytree(bundle.root / "lib/python3/dist-packages", top)
    stubgen = Path(sys.executable).with_name("stubgen")
    run(stubgen, "--parse-only", "--include-docstrings", "--output", top, "tandem", cwd=top)
    # A wheel cannot hold links, so of the library's three names only one is kept.
    left_out = shutil.ignore_patterns("python3", "cmake", "pkgconfig", "libtandem.so*")
    home = top / "tandem/_install"
    shutil.copytree(bundle.root, home, ignore=left_out)
    copy_file(bundle.root / LIBRARY, home / LIBRARY)

    info = top / f"tandem-{VERSION}.dist-info"
    licences.write(bundle.sdk, ["viewer", "denoiser"], info / "licenses")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    project["project"] |= {"version": VERSION, "dynamic": []}
    metadata = StandardMetadata.from_pyproject(project, ROOT)
    (info / "METADATA").write_bytes(bytes(metadata.as_rfc822()))
    (info / "WHEEL").write_text(f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {WHEEL_TAG}\n")
    scripts = "".join(f"{name} = {function}\n" for name, function in metadata.scripts.items())
    (info / "entry_points.txt").write_text("[console_scripts]\n" + scripts)
    run(sys.executable, "-m", "wheel", "pack", top, "--dest-dir", work)
    [file] = work.glob("*.whl")
    return Path(shutil.move(file, output / file.name))


def extension(bundle: Bundle, work: Path, output: Path) -> Path:
    """The add-on, with what it runs in engine/. Blender has a denoiser of its own."""
    with zipfile.ZipFile(bundle.root / "share/tandem/tandem_blender.zip") as addon:
        addon.extractall(fresh_folder(work))
    top = work / "tandem_blender"
    programs = [f"bin/tandem{name}" for name in ("", "-worker", "-denoise", "-vdb")]
    files = [bundle.root / name for name in (*programs, LIBRARY, f"{LIBRARIES}/tandem-imageio.so")]
    for file in files + bundle.libraries_of(files):
        copy_file(file, top / "engine" / file.relative_to(bundle.root))
    licences.write(bundle.sdk, [], top / "engine/licenses")
    copy_file(licences.gpl_text(), top / "COPYING")
    manifest = top / "blender_manifest.toml"
    manifest.write_text(
        manifest.read_text().replace(
            "\n[permissions]", f'platforms = ["{PLATFORM}"]\n\n[permissions]'
        )
    )
    stem = work / f"tandem_blender-{VERSION}-{PLATFORM}"
    made = Path(shutil.make_archive(str(stem), "zip", work, top.name))
    return Path(shutil.move(made, output / made.name))
