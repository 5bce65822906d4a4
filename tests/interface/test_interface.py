"""What programs may rely on is in released.txt, and nothing there may go.

With --add, appends what is new to that list.
"""

import inspect
import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from harness import BUILD, PROGRAM, SCENE

os.environ["TANDEM_HOME"] = str(BUILD)
import tandem  # noqa: E402

HERE = Path(__file__).resolve().parent
RELEASED = HERE / "released.txt"


def output_of(*words):
    return subprocess.run(words, capture_output=True, text=True, check=True).stdout


def flags(*command):
    text = output_of(PROGRAM, *command, "--help")
    own, _, subcommands = text.partition("Subcommands:")
    for names in re.findall(r"(?m)^  (-[-\w,]+)", own):
        yield from (" ".join(["command", *command, name]) for name in names.split(","))
    for name in re.findall(r"(?m)^  (\w+) ", subcommands):
        yield from flags(*command, name)


def declarations():
    headers = HERE.parent.parent / "render/include/tandem"
    plain = re.sub(r"(?s)/\*.*?\*/", "", (headers / "tandem_c.h").read_text())
    for statement in re.findall(r"(?s)TANDEM_API (.*?);", plain) + re.findall(
        r"TANDEM_\w+ = \d+", plain
    ):
        yield "c " + " ".join(statement.split()).replace("( ", "(")
    symbols = output_of(
        "nm", "-DC", "--defined-only", "--format=just-symbols", BUILD / "lib/libtandem.so"
    )
    yield from ("c++ " + name for name in re.findall(r"(?m)^tandem::(\w[\w:~]*)", symbols))
    # A struct's fields are held to their order too, which initialisers go by.
    for header in headers.glob("*.h"):
        text = re.sub(r"//.*", "", header.read_text())
        for name, body in re.findall(r"(?ms)^struct (\w+) \{(.*?)^\};", text):
            lines = [
                line for line in body.split(";") if not re.search("TANDEM_API|using|operator", line)
            ]
            fields = [re.search(r"(\w+)(\{\})?\s*$", line.split(" = ")[0]) for line in lines]
            yield from (
                f"c++ {name} field {i} {field[1]}" for i, field in enumerate(filter(None, fields))
            )


def python_names():
    for name in tandem.__all__:
        yield f"python {name}"
        thing = getattr(tandem, name)
        members = vars(thing).items() if inspect.isclass(thing) else [("", thing)]
        for member, function in members:
            if inspect.isfunction(function) and not re.match("_[a-z]", member):
                yield f"python {name}.{member}"
                for place, argument in enumerate(inspect.signature(function).parameters):
                    yield f"python {name}.{member} argument {place} {argument}"


def options():
    picture = tandem.render(SCENE, samples=1, devices="cpu")
    for kind, attempt in (
        ("load", lambda: tandem.Scene(SCENE, other=1)),
        ("session", lambda: tandem.Session(tandem.Scene(), other=1)),
        ("output", lambda: picture.display(other=1)),
        ("pass", lambda: tandem.Session(tandem.Scene(), passes=["other"])),
    ):
        try:
            attempt()
        except tandem.UsageError as error:
            names = re.findall(r"(\w+)(?:,|$)", str(error).split("there are")[1])
            yield from (f"option {kind} {name}" for name in names)


def json_fields(prefix, value):
    for item in value if isinstance(value, list) else [value]:
        for name, inner in item.items() if isinstance(item, dict) else ():
            yield f"{prefix}.{name}"
            yield from json_fields(f"{prefix}.{name}", inner)


def reports():
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report.json")
        words = ("--samples", "1", "--frames", "1-2", "--device", "opencl:99", "--report", report)
        events = output_of(
            PROGRAM, "render", SCENE, "-o", f"{folder}/#.exr", "--progress", "json", *words
        )
        yield from json_fields("json report", json.loads(report.read_text()))
    for event in map(json.loads, events.splitlines()):
        yield from json_fields(f"json progress {event['event']}", event)
    yield from json_fields("json info", json.loads(output_of(PROGRAM, "info", SCENE, "--json")))
    yield from json_fields("json devices", json.loads(output_of(PROGRAM, "devices", "--json")))


def interface():
    return {*flags(), *declarations(), *python_names(), *options(), *reports()}


class Interface(unittest.TestCase):
    def test_it_is_as_released(self):
        released, present = set(RELEASED.read_text().splitlines()), interface()
        self.assertEqual(released - present, set(), "these were released, and must stay")
        self.assertEqual(present - released, set(), "these are new: run this file with --add")


if __name__ == "__main__":
    if sys.argv[1:] == ["--add"]:
        names = interface() | set(RELEASED.read_text().splitlines())
        RELEASED.write_text("".join(f"{name}\n" for name in sorted(names)))
    else:
        unittest.main()
