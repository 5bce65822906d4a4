"""Writes the archive, the wheel and the Blender extension."""

import argparse
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import bundle, sdk, wrappers
from .common import ROOT, progress


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run package", description=__doc__)
    parser.add_argument("--conda", required=True, help=argparse.SUPPRESS)
    parser.add_argument("--work", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument(
        "--output", type=Path, default=ROOT / "dist", help="a folder; default: dist"
    )
    parser.add_argument("-D", action="append", default=[], metavar="NAME=VALUE", help="for CMake")
    options = parser.parse_args()
    say = progress()
    work: Path = options.work
    say("fetching the libraries")
    sdk.fetch(work / "sdk", options.conda)
    say("building")
    sdk.build(work / "sdk", work / "tree", work / "installed", ["-D" + flag for flag in options.D])
    say("bundling")
    whole = bundle.make(work / "installed", work / "sdk", work / "bundle")
    say("compressing")
    options.output.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor() as pool:
        jobs = [
            pool.submit(wrap, whole, work / wrap.__name__, options.output.resolve())
            for wrap in (wrappers.archive, wrappers.wheel, wrappers.extension)
        ]
        for file in [job.result() for job in jobs]:
            say(f"{file}, {file.stat().st_size / 1e6:.0f} MB")


main()
