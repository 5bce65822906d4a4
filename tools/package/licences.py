"""The licences of all that is in a package, from the packages that it was made of."""

import shutil
import sys
from pathlib import Path
from typing import Any

from .common import RECIPE, ROOT, copy_file, record_of, texts_of

# Under the GPL, but with an exception or a second licence that frees whoever uses them.
FREED = {"GPL-3.0-only WITH GCC-exception-3.1", "GPL-2.0-only OR FTL"}
INTRODUCTION = """\
Tandem is under the Apache License 2.0, in the file LICENSE. This package also holds the libraries
below, each with its licence in the folder of its name. They are conda-forge's builds, but for
OpenImageIO and OpenColorIO, which are their makers'. Their files and symbols have been renamed.

libstdcxx is GCC's C++ runtime, whose exception lets programs under any licence use it. Its source
is that of GCC's release with the same number, at https://gcc.gnu.org/releases.html.

"""
WITHIN_WHEELS = """
OpenImageIO and OpenColorIO have the libraries below linked into them, and their own copies of
several of those above. They also hold libultrahdr, under the Apache License 2.0. FreeType is used
under the FreeType License: portions of this software are copyright The FreeType Project
(www.freetype.org). This software is based in part on the work of the Independent JPEG Group.

"""


def gpl_text() -> Path:
    return texts_of(record_of(Path(sys.prefix), "patchelf")) / "COPYING"


def add(sdk: Path, name: str, folder: Path) -> Any:
    record = record_of(sdk, name)
    if "GPL" in record["license"] and record["license"] not in FREED:
        sys.exit(f"package: {name} is under {record['license']}")
    if name == "libstdcxx":
        shutil.copytree(sdk / "share/licenses/libstdc++", folder / name)
        copy_file(gpl_text(), folder / name / "COPYING")
    else:
        shutil.copytree(texts_of(record), folder / name)
    for pin in RECIPE["wheels"]:
        wheel, version = pin.lower().split("==")
        if name == "lib" + wheel:
            record["version"] = version
            texts = sdk / f"wheels/{wheel}-{version}.dist-info/licenses"
            shutil.copytree(texts, folder / name, dirs_exist_ok=True)
    return record


def write(sdk: Path, parts: list[str], folder: Path) -> None:
    """`parts` are lists of libraries in linux.toml, besides those of every package."""

    def records(lists: list[str]) -> list[Any]:
        pins = (pin for part in lists for pin in RECIPE["libraries"][part])
        names = sorted(Path(pin).name.rsplit("-", 2)[0] for pin in pins)
        return [add(sdk, name, folder) for name in names]

    copy_file(ROOT / "LICENSE", folder / "LICENSE")
    (folder / "README.txt").write_text(
        INTRODUCTION
        + "".join(
            f"{r['name']} {r['version']}: {r['license']}\n" for r in records(["engine", *parts])
        )
        + WITHIN_WHEELS
        + "".join(f"{r['name']}: {r['license']}\n" for r in records(["within_wheels"]))
    )
