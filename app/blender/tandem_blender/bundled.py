"""The programs that a packaged extension has in its folder `engine`.

Blender's installer drops their execute bits, and the folder may be read-only. So they are run from
a copy in the user's own folder. The library goes with them, since it looks for them beside itself.
"""

import contextlib
import functools
import hashlib
import os
import shutil
import sys
import tempfile
from pathlib import Path

import bpy

from .status import TandemError

ENGINE = Path(__file__).resolve().with_name("engine")
PROGRAM = "bin/tandem.exe" if sys.platform == "win32" else "bin/tandem"
LIBRARY = "lib/libtandem.so.0"


def digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:12]


@functools.cache
def temporary_folder() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="tandem-")


def copy_into(store: Path, files: list[Path]) -> Path:
    """Several Blenders may do this at once, also from different installations."""
    stamps = [(status.st_size, status.st_mtime_ns) for status in map(os.stat, files)]
    prefix = f"engine-{digest(ENGINE)}-"
    copy = store / (prefix + digest(stamps))
    if copy.exists():
        return copy
    store.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=store) as scratch:
        unfinished = Path(scratch, "engine")
        for file in files:
            target = unfinished / file.relative_to(ENGINE)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, target).chmod(0o755)
        (unfinished / "lib/tandem").symlink_to(ENGINE / "lib/tandem")
        try:
            unfinished.rename(copy)
        except OSError:
            if not copy.exists():
                raise
    for outdated in set(store.glob(prefix + "*")) - {copy}:
        shutil.rmtree(outdated, ignore_errors=True)
    return copy


def program() -> str | None:
    """None if this is the add-on alone."""
    if not ENGINE.exists():
        return None
    programs = sorted(ENGINE.glob("bin/*"))
    if all(os.access(file, os.X_OK) for file in programs):
        return str(ENGINE / PROGRAM)
    files = [*programs, ENGINE / LIBRARY]
    # A classic add-on has no such folder, and a farm's user may have no home.
    with contextlib.suppress(ValueError, OSError):
        return str(copy_into(Path(bpy.utils.extension_path_user(__package__)), files) / PROGRAM)
    try:
        return str(copy_into(Path(temporary_folder().name), files) / PROGRAM)
    except OSError as error:
        raise TandemError(f"the programs in {ENGINE} cannot be made runnable: {error}") from error
