"""The pinned libraries, in one prefix, and Tandem built against them for glibc 2.28."""

import hashlib
import json
import os
import re
import shutil
import sys
import zipfile
from pathlib import Path

from . import elf
from .common import RECIPE, ROOT, copy_file, fresh_folder, record_of, run

# Libraries that others are linked to for parts that Tandem never calls, and those parts' symbols:
# Dear ImGui's back ends, and 45 MB of Unicode tables that Boost's streams do not even refer to.
UNUSED = {
    "libimgui.so": (r"libSDL2|libvulkan", r"SDL_|vk[A-Z]"),
    "libboost_iostreams.so": (r"libicu|libboost_(regex|random)", r"$"),
}


def take_from_wheels(sdk: Path) -> None:
    requirements = sdk / "wheels.txt"
    pins = RECIPE["wheels"].items()
    requirements.write_text("".join(f"{name} --hash=sha256:{digest}\n" for name, digest in pins))
    folder = sdk / "wheels"
    platform = ("--only-binary=:all:", "--platform=manylinux_2_28_x86_64", "--python-version=3.12")
    run(
        sys.executable,
        "-m",
        "pip",
        "download",
        "--no-deps",
        *platform,
        "-r",
        requirements,
        "-d",
        folder,
    )
    for wheel in list(folder.glob("*.whl")):
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(folder)
    for library in folder.rglob("libOpen*.so*"):
        link = sdk / "lib" / re.sub(r"\.so.*", ".so", library.name)
        for replaced in link.parent.glob(link.name + "*"):
            replaced.unlink()
        copy_file(library, link.with_name(library.name))
        if not link.exists():
            link.symlink_to(library.name)


def cut_unused_links(sdk: Path) -> None:
    for name, (libraries, symbols) in UNUSED.items():
        file = (sdk / "lib" / name).resolve()
        copy = copy_file(file, file.with_suffix(".new"))
        for library in elf.needed(copy):
            if re.match(libraries, library):
                elf.edit(copy, "--remove-needed", library)
        missing = [name for name in elf.symbols(copy, is_defined=False) if re.match(symbols, name)]
        if missing:
            elf.rename_symbols(copy, dict.fromkeys(missing, "abort"))
        copy.replace(file)


def fetch(sdk: Path, conda: str) -> None:
    """Does nothing if that was done from the same recipe."""
    stamp = sdk / "recipe.json"
    recipe = json.dumps([RECIPE, UNUSED])
    if stamp.exists() and stamp.read_text() == recipe:
        return
    shutil.rmtree(sdk, ignore_errors=True)
    # The mirror that the tools came from.
    channel = record_of(Path(sys.prefix), "patchelf")["url"].rsplit("/", 2)[0]
    urls = [f"{channel}/{pin}\n" for part in RECIPE["libraries"].values() for pin in part]
    listing = sdk.with_suffix(".txt")
    listing.write_text("@EXPLICIT\n" + "".join(urls))
    run(conda, "create", "--yes", "--prefix", sdk, "--file", listing)
    take_from_wheels(sdk)
    cut_unused_links(sdk)
    stamp.write_text(recipe)


def sysroot() -> Path:
    return Path(run(elf.tool("gcc"), "-print-sysroot").strip()).resolve()


def build(sdk: Path, tree: Path, installed: Path, cmake_flags: list[str]) -> None:
    tools = Path(sys.executable).parent
    # Nothing of the host may be found, whether by CMake, pkg-config or the compiler.
    environment = {
        "PATH": f"{tools}:/usr/bin:/bin",
        "PKG_CONFIG_LIBDIR": f"{sdk}/lib/pkgconfig:{sdk}/share/pkgconfig",
        "LD_LIBRARY_PATH": "",
    }
    settings = {
        "CMAKE_BUILD_TYPE": "Release",
        "CMAKE_C_COMPILER": elf.tool("gcc"),
        "CMAKE_CXX_COMPILER": elf.tool("g++"),
        "CMAKE_MAKE_PROGRAM": tools / "ninja",
        "PKG_CONFIG_EXECUTABLE": tools / "pkg-config.bin",
        "CMAKE_PREFIX_PATH": f"{sdk};{sysroot()}/usr",
        "CMAKE_FIND_USE_CMAKE_SYSTEM_PATH": "OFF",
        "CMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH": "OFF",
        "CMAKE_CXX_FLAGS": f'"-ffile-prefix-map={ROOT}=."',
        "CMAKE_EXE_LINKER_FLAGS": f'-Wl,--as-needed "-Wl,-rpath-link,{sdk}/lib"',
        "CMAKE_SHARED_LINKER_FLAGS": "-Wl,--as-needed",
        "CMAKE_MODULE_LINKER_FLAGS": "-Wl,--as-needed",
        "TANDEM_BUILD_TESTS": "OFF",
    }
    flags = [f"-D{name}={value}" for name, value in settings.items()]
    cmake = tools / "cmake"
    # A build with other flags, as CI makes, leaves the usual one as it is.
    if cmake_flags:
        tree = tree.with_name("tree-" + hashlib.sha256(repr(cmake_flags).encode()).hexdigest()[:8])
    run(
        cmake,
        "--fresh",
        "-S",
        ROOT,
        "-B",
        tree,
        "-G",
        "Ninja",
        *flags,
        *cmake_flags,
        env=environment,
    )
    run(cmake, "--build", tree, "--parallel", str(len(os.sched_getaffinity(0))), env=environment)
    run(cmake, "--install", tree, "--prefix", fresh_folder(installed), env=environment)
