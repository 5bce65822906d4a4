"""An installation with every library that it loads, which runs from any folder.

Each library gets a file name of its own, and so does each symbol that it defines. The linker
binds by those two names alone, so nothing of the bundle can then stand in for a library of the host
program or of a driver, nor the other way round. A new file name would not do that: a library that
the host has loaded globally, as Blender has TBB, would still take over our calls.
"""

import os
import re
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from . import elf
from .common import copy_file, fresh_folder, run
from .sdk import sysroot

LIBRARIES = Path("lib/tandem")
DENOISER = LIBRARIES / "oidn/lib"
# A C++ host shares these with the library: memory and exceptions pass between the two.
SHARED_WITH_HOST = re.compile(r"_Z(nw|na|dl|da)|__cxa_get_globals")


class Bundle(NamedTuple):
    root: Path
    sdk: Path

    def libraries_of(self, files: Iterable[Path]) -> list[Path]:
        names = closure(files, self.root / LIBRARIES)
        return [self.root / LIBRARIES / name for name in names]


def closure(files: Iterable[Path], folder: Path) -> list[str]:
    """The libraries in the folder that the files load, directly or not."""
    names: set[str] = set()
    waiting = list(files)
    while waiting:
        file = waiting.pop()
        for name in set(elf.needed(file)) - elf.SYSTEM_LIBRARIES - names:
            if name.startswith(("libtandem.", "libOpenImageDenoise")):
                continue
            if not (folder / name).exists():
                sys.exit(f"package: {file.name} needs {name}, which linux.toml does not provide")
            names.add(name)
            waiting.append(folder / name)
    return sorted(names)


def private_name(library: str) -> str:
    return library.replace(".so", "-tandem.so", 1)


def private_symbols(libraries: list[Path]) -> dict[str, str]:
    system = [sysroot() / "lib64" / name for name in elf.SYSTEM_LIBRARIES]
    theirs = set().union(*(elf.symbols(file, is_defined=True) for file in system if file.exists()))
    ours = set().union(*(elf.symbols(file, is_defined=True) for file in libraries))
    # TBB would take an allocator and more from whichever other TBB is in the process.
    ours = ours.union(*map(elf.optional_symbols, libraries))
    return {name: name + ".tandem" for name in ours - theirs if not SHARED_WITH_HOST.match(name)}


def forget_prefix(file: Path, prefix: Path) -> None:
    """conda writes its prefix into libraries, such as the OpenCL loader's /etc/OpenCL/vendors."""
    name = bytes(prefix)
    text = re.compile(re.escape(name) + rb"[^\0]*")
    data = file.read_bytes()
    if name in data:
        file.write_bytes(text.sub(lambda t: t[0].replace(name, b"").ljust(len(t[0]), b"\0"), data))


def isolate(file: Path, root: Path, libraries: list[str], symbols: dict[str, str]) -> None:
    folders = (root / "lib" if file.parent.name == "bin" else file.parent, root / LIBRARIES)
    ways = dict.fromkeys(f"$ORIGIN/{os.path.relpath(path, file.parent)}" for path in folders)
    flags = ["--set-rpath", ":".join(ways)]
    for name in sorted(set(elf.needed(file)) & set(libraries)):
        flags += ["--replace-needed", name, private_name(name)]
    elf.edit(file, *flags)
    # Last, since each edit adds a copy of the table of names, which this one doubles.
    elf.rename_symbols(file, symbols)


def make(installed: Path, sdk: Path, root: Path) -> Bundle:
    shutil.copytree(installed, fresh_folder(root), symlinks=True, dirs_exist_ok=True)
    if not (root / "bin/tandem-view").exists():
        sys.exit("package: the viewer was not built")
    # It finds its modules by their file names, and runs in a process of its own.
    denoiser = [sdk / "lib/libOpenImageDenoise.so.2", *sdk.glob("lib/libOpenImageDenoise_*.so.*.*")]
    ours = [
        *root.glob("bin/*"),
        (root / "lib/libtandem.so").resolve(),
        *root.glob("lib/tandem/*.so"),
    ]
    ours += [copy_file(file, root / DENOISER / file.name) for file in denoiser]
    names = closure(ours, sdk / "lib")
    libraries = [
        copy_file(sdk / "lib" / name, root / LIBRARIES / private_name(name)) for name in names
    ]
    symbols = private_symbols(libraries)
    for file in ours + libraries:
        file.chmod(0o755)
        run(elf.tool("strip"), "--strip-unneeded", file)
        if file in libraries:
            elf.edit(file, "--set-soname", file.name)
        isolate(file, root, names, symbols)
        forget_prefix(file, sdk)
        elf.require_old_system_suffices(file)
    return Bundle(root, sdk)
