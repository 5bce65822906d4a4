"""What programs may rely on is in released.txt, and nothing there may go.

That is what the user docs show: the flags in --help, the C API, whose binary interface they promise
as a whole, and each other name that is in a page's code or in an example.

With --add, appends what is newly shown to that list.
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
ROOT = HERE.parent.parent
RELEASED = HERE / "released.txt"
PAGES = [ROOT / "README.md", *sorted(set(ROOT.glob("docs/*.md")) - {ROOT / "docs/architecture.md"})]
API_PAGES = [ROOT / "docs/library.md", ROOT / "docs/serve.md"]


def code_in(pages):
    return "\n".join(
        code for page in pages for code in re.findall(r"(?s)```.*?```|`[^`]+`", page.read_text())
    )


def examples_in(language, suffix):
    blocks = [re.findall(rf"(?s)```{language}\n.*?```", page.read_text()) for page in PAGES]
    files = [path.read_text() for path in ROOT.glob(f"examples/*.{suffix}")]
    return "\n".join(sum(blocks, files))


def has_word(code, word):
    return re.search(rf"(?<![\w-]){re.escape(word)}(?![\w-])", code) is not None


# Each function below yields the names that exist, each with whether the docs show it.


def output_of(*words):
    return subprocess.run(words, capture_output=True, text=True, check=True).stdout


def flags(*command):
    text = output_of(PROGRAM, *command, "--help")
    own, _, subcommands = text.partition("Subcommands:")
    for names in re.findall(r"(?m)^  (-[-\w,]+)", own):
        yield from ((" ".join(["command", *command, name]), True) for name in names.split(","))
    for name in re.findall(r"(?m)^  (\w+) ", subcommands):
        yield from flags(*command, name)


def c_declarations():
    plain = re.sub(r"(?s)/\*.*?\*/", "", (ROOT / "render/include/tandem/tandem_c.h").read_text())
    functions = re.findall(r"(?s)TANDEM_API (.*?);", plain)
    for statement in functions + re.findall(r"TANDEM_\w+ = \d+", plain):
        yield "c " + " ".join(statement.split()).replace("( ", "("), True


def cpp_names():
    code, pages = examples_in("cpp", "cpp"), code_in(PAGES)
    symbols = output_of(
        "nm", "-DC", "--defined-only", "--format=just-symbols", BUILD / "lib/libtandem.so"
    )
    for name in re.findall(r"(?m)^tandem::(\w[\w:]*)[(\[]", symbols):
        owner, _, member = name.rpartition("::")
        is_called = has_word(code, owner) and (owner == member or f".{member}(" in code)
        yield (
            f"c++ {name}",
            bool(owner and is_called) or f"::{member}(" in code or (f"`{name}(" in pages),
        )
    # The options' fields have the same names in every language.
    code += code_in(API_PAGES)
    for header in ROOT.glob("render/include/tandem/*.h"):
        text = re.sub(r"//.*", "", header.read_text())
        for name, body in re.findall(r"(?ms)^struct (\w+) \{(.*?)^\};", text):
            for line in body.split(";"):
                field = re.search(r"(\w+)(\{\})?\s*$", line.split(" = ")[0])
                if field and not re.search("TANDEM_API|using|operator", line):
                    yield (
                        f"c++ {name}::{field[1]}",
                        has_word(code, name) and has_word(code, field[1]),
                    )


def python_names():
    code = examples_in("python", "py")
    for name in tandem.__all__:
        thing = getattr(tandem, name)
        yield f"python {name}", has_word(code, f"tandem.{name}")
        members = vars(thing).items() if inspect.isclass(thing) else [("", thing)]
        for member, function in members:
            if not inspect.isfunction(function) or re.match("_[a-z]", member):
                continue
            title = f"{name}.{member}".removesuffix(".__init__").removesuffix(".")
            called = f"tandem.{name}" if title == name else f".{member}"
            calls = "\n".join(re.findall(rf"{re.escape(called)}\(.*", code))
            yield f"python {title}", bool(calls)
            for argument in inspect.signature(function).parameters:
                yield f"python {title} argument {argument}", f" {argument}=" in calls


def options():
    code = code_in(API_PAGES) + examples_in("python", "py") + examples_in("cpp", "cpp")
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
            # docs/passes.md has every pass, though some only by a rule for their names.
            for name in names:
                yield f"option {kind} {name}", kind == "pass" or has_word(code, name)


def json_fields(prefix, value, page):
    for item in value if isinstance(value, list) else [value]:
        for name, inner in item.items() if isinstance(item, dict) else ():
            yield f"{prefix}.{name}", has_word(code_in([ROOT / "docs" / page]), name)
            yield from json_fields(f"{prefix}.{name}", inner, page)


def reports():
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report.json")
        words = ("--samples", "1", "--frames", "1-2", "--device", "opencl:99", "--report", report)
        events = output_of(
            PROGRAM, "render", SCENE, "-o", f"{folder}/#.exr", "--progress", "json", *words
        )
        yield from json_fields("json report", json.loads(report.read_text()), "usage.md")
    for event in map(json.loads, events.splitlines()):
        yield from json_fields(f"json progress {event['event']}", event, "batch.md")


def interface():
    """The names that exist, and those of them that the docs show."""
    names = [*flags(), *c_declarations(), *cpp_names(), *python_names(), *options(), *reports()]
    return {name for name, _ in names}, {name for name, is_shown in names if is_shown}


class Interface(unittest.TestCase):
    def test_it_is_as_released(self):
        released = set(RELEASED.read_text().splitlines())
        present, shown = interface()
        self.assertEqual(released - present, set(), "these were released, and must stay")
        self.assertEqual(shown - released, set(), "these are new: run this file with --add")


if __name__ == "__main__":
    if sys.argv[1:] == ["--add"]:
        names = interface()[1] | set(RELEASED.read_text().splitlines())
        RELEASED.write_text("".join(f"{name}\n" for name in sorted(names)))
    else:
        unittest.main()
