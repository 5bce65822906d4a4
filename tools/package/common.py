"""What the steps share."""

import json
import re
import shutil
import subprocess
import sys
import time
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
RECIPE = tomllib.loads(Path(__file__).with_name("linux.toml").read_text())
VERSION: str = re.findall(r"project\(Tandem VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[
    0
]


def progress() -> Callable[[str], None]:
    start = time.monotonic()
    return lambda text: print(f"package: {time.monotonic() - start:3.0f} s: {text}", flush=True)


def run(*words: str | Path, **options: Any) -> str:
    """Returns what the command printed. If it fails, shows that and ends the program."""
    done = subprocess.run(words, capture_output=True, text=True, **options)
    if done.returncode != 0:
        sys.exit(f"{done.stdout}{done.stderr}package: {words[0]} failed")
    return str(done.stdout)


def fresh_folder(path: Path) -> Path:
    shutil.rmtree(path, ignore_errors=True)
    path.mkdir(parents=True)
    return path


def copy_file(source: Path, destination: Path) -> Path:
    """Follows links, and never writes through the hard links that conda makes to its cache."""
    destination.parent.mkdir(parents=True, exist_ok=True)
    destination.unlink(missing_ok=True)
    return Path(shutil.copy(source, destination))


def record_of(prefix: Path, name: str) -> Any:
    """What conda noted of a package that it installed."""
    records = (json.loads(file.read_text()) for file in prefix.glob(f"conda-meta/{name}-*.json"))
    return next(record for record in records if record["name"] == name)


def texts_of(record: Any) -> Path:
    """The folder of its licences."""
    return Path(record["extracted_package_dir"]) / "info/licenses"
