"""Reading and editing programs and shared libraries, by binutils and patchelf."""

import re
import sys
import tempfile
from pathlib import Path

from .common import run

# The oldest system that is supported, Rocky Linux 8, has these, at these versions of their symbols.
SYSTEM_LIBRARIES = {
    "ld-linux-x86-64.so.2",
    "libc.so.6",
    "libdl.so.2",
    "libgcc_s.so.1",
    "libm.so.6",
    "libpthread.so.0",
    "librt.so.1",
    "libGL.so.1",
}
NEWEST_VERSIONS = {"GLIBC": (2, 28), "GCC": (7, 0, 0)}


def tool(name: str) -> Path:
    """The tools are installed beside this Python."""
    folder = Path(sys.executable).parent
    return folder / (name if name == "patchelf" else f"x86_64-conda-linux-gnu-{name}")


def needed(file: Path) -> list[str]:
    return run(tool("patchelf"), "--print-needed", file).split()


def symbols(file: Path, is_defined: bool) -> set[str]:
    which = "--defined-only" if is_defined else "--undefined-only"
    lines = run(tool("nm"), "-D", "-P", "--without-symbol-versions", which, file).splitlines()
    # Those of the kind A name versions.
    return {name for name, kind, *_ in map(str.split, lines) if kind != "A"}


def optional_symbols(file: Path) -> set[str]:
    """Those that it uses if any library has them."""
    lines = run(tool("nm"), "-D", "-P", "--without-symbol-versions", file).splitlines()
    return {name for name, kind, *_ in map(str.split, lines) if kind in "wv"}


def edit(file: Path, *flags: str) -> None:
    run(tool("patchelf"), *flags, file)


def rename_symbols(file: Path, names: dict[str, str]) -> None:
    with tempfile.NamedTemporaryFile("w") as table:
        table.writelines(f"{old} {new}\n" for old, new in names.items())
        table.flush()
        edit(file, "--rename-dynamic-symbols", table.name)


def require_old_system_suffices(file: Path) -> None:
    """Some packages need a newer C library than they declare."""
    listing = run(tool("readelf"), "--version-info", "--wide", file)
    for family, version in re.findall(r"Name: (GLIBC|GCC)_(\S+) +Flags", listing):
        numbers = tuple(map(int, re.findall(r"\d+", version)))
        if not numbers or numbers > NEWEST_VERSIONS[family]:
            sys.exit(f"package: {file.name} needs {family}_{version}, which is too new")
