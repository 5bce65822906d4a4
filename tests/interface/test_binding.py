"""The Python package declares each function and struct as tandem_c.h does."""

import ctypes
import os
import re
import unittest
from pathlib import Path
from typing import Any

from harness import BUILD

os.environ["TANDEM_HOME"] = str(BUILD)
import tandem  # noqa: E402
from tandem import _native as native  # noqa: E402

HEADER = Path(__file__).resolve().parents[2] / "render/include/tandem/tandem_c.h"
CODE = re.sub(r"(?s)/\*.*?\*/", "", HEADER.read_text())

TYPES: dict[str, Any] = {
    "void": None,
    "int": ctypes.c_int,
    "float": ctypes.c_float,
    "double": ctypes.c_double,
    "size_t": ctypes.c_size_t,
    "unsigned char": ctypes.c_ubyte,
    "unsigned long long": ctypes.c_ulonglong,
    "char *": ctypes.c_char_p,
    "void *": ctypes.c_void_p,
    "tandem_status": ctypes.c_int,
    "tandem_scene *": ctypes.c_void_p,
    "tandem_session *": ctypes.c_void_p,
    "tandem_standby *": ctypes.c_void_p,
    "tandem_picture *": ctypes.c_void_p,
    "tandem_value": native.Value,
    "tandem_callbacks": native.Callbacks,
    "tandem_log_callback": native.LogCallback,
    "tandem_progress_callback": native.ProgressCallback,
    "tandem_frame_callback": native.FrameCallback,
    "tandem_view_callback": native.ViewCallback,
}


def type_of(text: str) -> Any:
    plain = " ".join(text.replace("const ", "").replace("*", " * ").split())
    return TYPES[plain] if plain in TYPES else ctypes.POINTER(type_of(plain.removesuffix("*")))


def declared(text: str, separator: str) -> list[tuple[str, Any]]:
    """The names and types of some arguments or fields."""
    parts = [part.strip() for part in text.split(separator)]
    pairs = [re.split(r"(\w+)$", part) for part in parts if part not in ("", "void")]
    return [(name, type_of(kind)) for kind, name, _ in pairs]


def signature(result: str, arguments: str) -> list[Any]:
    return [type_of(result), *(kind for _, kind in declared(arguments, ","))]


class Binding(unittest.TestCase):
    def test_functions(self) -> None:
        found = re.findall(r"(?s)TANDEM_API (.*?)tandem_(\w+)\((.*?)\);", CODE)
        self.assertEqual(len(found), CODE.count("TANDEM_API "))
        self.assertEqual(
            {name: [call.restype, *call.argtypes] for name, call in native.FUNCTIONS.items()},
            {name: signature(result, arguments) for result, name, arguments in found},
        )

    def test_callbacks(self) -> None:
        found = re.findall(r"(?s)typedef (\w+) \(\*(\w+)\)\((.*?)\);", CODE)
        self.assertEqual(len(found), 4)
        for result, name, arguments in found:
            kind = TYPES[name]
            self.assertEqual([kind._restype_, *kind._argtypes_], signature(result, arguments), name)

    def test_structs(self) -> None:
        found = re.findall(r"(?s)typedef struct \{(.*?)\} (\w+);", CODE)
        self.assertEqual(len(found), 2)
        for fields, name in found:
            self.assertEqual(TYPES[name]._fields_, declared(fields, ";"), name)

    def test_a_number_is_not_taken_for_an_address(self) -> None:
        with self.assertRaises(TypeError):
            tandem.Scene()[5]  # type: ignore[index]


if __name__ == "__main__":
    unittest.main()
