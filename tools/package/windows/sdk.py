"""The pinned libraries, built from source into one prefix. Each is built only once."""

import hashlib
import json
import os
import re
import shutil
import sys
import tomllib
import urllib.request
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..common import ROOT, copy_file, fresh_folder, run

HERE = Path(__file__).parent
LIBRARIES = tomllib.loads((HERE / "libraries.toml").read_text())
MIRROR = os.environ.get("DEBIAN_MIRROR", "http://deb.debian.org/debian")
TOOLS = Path(sys.executable).parent
# On Windows these install no pkg-config file, or one for a DLL. Each has a version and its flags.
DESCRIPTIONS = {
    "OpenColorIO": ("2.1", "-DOpenColorIO_SKIP_IMPORTS -I${include}"),
    "OpenEXR": ("3.1", "-I${include}/OpenEXR -I${include}/Imath"),
    "OpenImageIO": ("2.5", "-DOIIO_STATIC_DEFINE -I${include}"),
}
SYSTEM_LIBRARIES = "advapi32 gdi32 ole32 psapi pthread shell32 user32 winmm ws2_32"


def tool(name: str) -> Path:
    return TOOLS / f"x86_64-w64-mingw32-{name}"


def environment(sdk: Path) -> dict[str, str]:
    """Nothing of the host may be found."""
    folders = f"{sdk}/lib/pkgconfig:{sdk}/share/pkgconfig"
    return {"PATH": f"{TOOLS}:/usr/bin:/bin", "PKG_CONFIG_LIBDIR": folders}


def configure(source: Path, tree: Path, sdk: Path, settings: list[str], flags: str = "") -> None:
    usual = [
        "CMAKE_BUILD_TYPE=Release",
        f"CMAKE_TOOLCHAIN_FILE={HERE / 'toolchain.cmake'}",
        f"CMAKE_FIND_ROOT_PATH={sdk}",
        f"CMAKE_INSTALL_PREFIX={sdk}",
        f"PKG_CONFIG_EXECUTABLE={TOOLS / 'pkg-config.bin'}",
    ]
    words = ["--fresh", "-GNinja", *("-D" + setting for setting in usual + settings)]
    variables = environment(sdk) | {"CFLAGS": flags, "CXXFLAGS": flags}
    run(TOOLS / "cmake", "-S", source, "-B", tree, *words, env=variables)


def compile_target(tree: Path, sdk: Path, target: str) -> None:
    jobs = f"-j{len(os.sched_getaffinity(0))}"
    run(TOOLS / "cmake", "--build", tree, jobs, "--target", target, env=environment(sdk))


def download(library: Any, folder: Path) -> Path:
    file = folder / Path(library["file"]).name
    url = f"{MIRROR}/pool/main/{library['file']}"
    if not file.exists():
        folder.mkdir(parents=True, exist_ok=True)
        try:
            urllib.request.urlretrieve(url, folder / "unfinished")
        except OSError as error:
            sys.exit(f"package: {url}: {error}. Put a copy of that file in {folder}.")
        (folder / "unfinished").rename(file)
    if hashlib.sha256(file.read_bytes()).hexdigest() != library["sha256"]:
        sys.exit(f"package: {file} is not the file that libraries.toml pins")
    return file


def unpack(name: str, library: Any, work: Path) -> Path:
    """Only once, so that a build that was stopped goes on."""
    source = work / "sources" / name
    stamp = source / ".unpacked"
    if not stamp.exists() or stamp.read_text() != library["sha256"]:
        archive = download(library, work / "downloads")
        run("tar", "-xf", archive, "--strip-components=1", "-C", fresh_folder(source))
        stamp.write_text(library["sha256"])
    for file in library.get("absent", "").split():
        (source / file).touch()
    for file in library.get("borrowed", "").split():
        copy_file(work / "sdk/include" / Path(file).name, source / file)
    return source


def build(name: str, library: Any, work: Path) -> None:
    sdk, tree, source = work / "sdk", work / "trees" / name, unpack(name, library, work)
    if "plain" in library:
        configure(HERE / "plain", tree, sdk, [f"SOURCE={source}", *library["plain"].split()])
    else:
        settings = ["BUILD_SHARED_LIBS=OFF", "BUILD_TESTING=OFF", *library.get("cmake", "").split()]
        configure(source / library.get("folder", ""), tree, sdk, settings, library.get("flags", ""))
    compile_target(tree, sdk, "install")
    texts = fresh_folder(sdk / "licenses" / name)
    for file in library["licence"].split():
        shutil.copy(source / file, texts)


def describe_opencl(sdk: Path) -> None:
    """An import library for the OpenCL.dll that comes with Windows' drivers."""
    names = re.findall(r"^(cl[A-Z]\w+)\(", (sdk / "include/CL/cl.h").read_text(), re.MULTILINE)
    definition = sdk / "OpenCL.def"
    definition.write_text("\n".join(["LIBRARY OpenCL.dll", "EXPORTS", *names, ""]))
    run(tool("dlltool"), "-d", definition, "-l", sdk / "lib/libOpenCL.a", env=environment(sdk))


def make(work: Path, names: list[str], say: Callable[[str], None]) -> Path:
    sdk = work / "sdk"
    (sdk / "stamps").mkdir(parents=True, exist_ok=True)
    for name in names:
        recipe = json.dumps([LIBRARIES[name], (HERE / "toolchain.cmake").read_text()])
        stamp = sdk / "stamps" / name
        if not stamp.exists() or stamp.read_text() != recipe:
            say(f"building {name}")
            build(name, LIBRARIES[name], work)
            if name == "opencl-headers":
                describe_opencl(sdk)
            stamp.write_text(recipe)
    return sdk


def build_tandem(work: Path) -> Path:
    """Returns the installation, which has the licences in it."""
    sdk, tree, installed = work / "sdk", work / "tree", work / "installed"
    for name, (version, flags) in DESCRIPTIONS.items():
        fields = f"Name: {name}\nDescription:\nVersion: {version}\nCflags: {flags}\n"
        (sdk / f"lib/pkgconfig/{name}.pc").write_text(f"include={sdk}/include\n{fields}")
    # The pkg-config files of several leave out what a static library needs.
    archives = " ".join(
        f'"{file}"' for file in sorted(sdk.glob("lib/*.a")) if "_main" not in file.name
    )
    system = " ".join(f"-l{name}" for name in SYSTEM_LIBRARIES.split())
    settings = [
        f"CMAKE_CXX_STANDARD_LIBRARIES=-Wl,--start-group {archives} -Wl,--end-group {system}",
        "TANDEM_BUILD_TESTS=OFF",
    ]
    configure(ROOT, tree, sdk, settings)
    compile_target(tree, sdk, "all")
    run(TOOLS / "cmake", "--install", tree, "--strip", "--prefix", fresh_folder(installed))
    return installed
