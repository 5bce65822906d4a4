"""What a wheel and a Blender extension hold on every system."""

import shutil
import sys
import tomllib
import zipfile
from pathlib import Path

from pyproject_metadata import StandardMetadata

from .common import ROOT, VERSION, fresh_folder, run

WHEEL_INFO = f"tandem-{VERSION}.dist-info"
WHEEL_HOME = "tandem/_install"


def write_zip(top: Path, stem: str, output: Path) -> Path:
    made = Path(shutil.make_archive(str(top.with_name(stem)), "zip", top.parent, top.name))
    return Path(shutil.move(made, output / made.name))


def start_wheel(installed: Path, work: Path) -> Path:
    """Returns its folder, in the shape of the wheel that pip builds from the source."""
    top = fresh_folder(work) / "wheel"
    shutil.copytree(installed / "lib/python3/dist-packages", top)
    stubgen = Path(sys.executable).with_name("stubgen")
    run(stubgen, "--parse-only", "--include-docstrings", "--output", top, "tandem", cwd=top)
    left_out = shutil.ignore_patterns("python3", "cmake", "pkgconfig", "libtandem.*")
    shutil.copytree(installed, top / WHEEL_HOME, ignore=left_out)
    return top


def write_wheel(top: Path, tag: str, output: Path) -> Path:
    info = top / WHEEL_INFO
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    project["project"] |= {"version": VERSION, "dynamic": []}
    metadata = StandardMetadata.from_pyproject(project, ROOT)
    (info / "METADATA").write_bytes(bytes(metadata.as_rfc822()))
    (info / "WHEEL").write_text(f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {tag}\n")
    scripts = "".join(f"{name} = {function}\n" for name, function in metadata.scripts.items())
    (info / "entry_points.txt").write_text("[console_scripts]\n" + scripts)
    run(sys.executable, "-m", "wheel", "pack", top, "--dest-dir", top.parent)
    [file] = top.parent.glob("*.whl")
    return Path(shutil.move(file, output / file.name))


def start_extension(installed: Path, work: Path) -> Path:
    """Returns the add-on's folder. What it runs goes into engine/ there."""
    with zipfile.ZipFile(installed / "share/tandem/tandem_blender.zip") as addon:
        addon.extractall(fresh_folder(work))
    return work / "tandem_blender"


def write_extension(top: Path, platform: str, output: Path) -> Path:
    manifest = top / "blender_manifest.toml"
    section = "\n[permissions]"
    manifest.write_text(
        manifest.read_text().replace(section, f'platforms = ["{platform}"]\n{section}')
    )
    return write_zip(top, f"tandem_blender-{VERSION}-{platform}", output)
