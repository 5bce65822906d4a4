"""Writes the archive, the wheel and the Blender extension for Windows."""

import argparse
from pathlib import Path

from ..common import ROOT, progress
from . import sdk, wrappers


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run package windows", description=__doc__)
    parser.add_argument("--work", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument(
        "--output", type=Path, default=ROOT / "dist", help="a folder; default: dist"
    )
    parser.add_argument(
        "--only", nargs="+", choices=sdk.LIBRARIES, metavar="LIBRARY", help="build these, and stop"
    )
    options = parser.parse_args()
    say = progress()
    work: Path = options.work
    sdk.make(work, options.only or list(sdk.LIBRARIES), say)
    if options.only:
        return
    say("building Tandem")
    installed = sdk.build_tandem(work)
    say("compressing")
    options.output.mkdir(parents=True, exist_ok=True)
    for wrap in (wrappers.archive, wrappers.wheel, wrappers.extension):
        file = wrap(installed, work / wrap.__name__, options.output.resolve())
        say(f"{file}, {file.stat().st_size / 1e6:.0f} MB")


main()
