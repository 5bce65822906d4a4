"""The C API, by ctypes, which lets go of the GIL for each call."""

import ctypes
import json
import logging
import os
import weakref
from ctypes import CFUNCTYPE, byref, c_char_p, c_double, c_int, c_size_t, c_void_p
from pathlib import Path
from typing import Any

from tandem._values import encode

LIBRARY = "lib/libtandem.so.0"
CANCELLED: int = 6
RUNNING: int = 7


class Error(Exception):
    """Its text is fit to show to a user."""


class UsageError(Error, ValueError):
    """An argument or option makes no sense."""


class FileError(Error, OSError):
    """A file cannot be read or written, or is malformed."""


class DeviceError(Error):
    """A device failed, and falling back was forbidden."""


def _find_home() -> Path:
    """In a wheel the installation is inside the package; otherwise it is the other way round."""
    here = Path(__file__).resolve().parent
    named = os.environ.get("TANDEM_HOME")
    for home in [Path(named)] if named else [here / "_install", *here.parents[3:4]]:
        if (home / LIBRARY).exists():
            return home
    raise ImportError(f"{LIBRARY} was not found; TANDEM_HOME names a build or an installation")


HOME: Path = _find_home()
_library = ctypes.CDLL(str(HOME / LIBRARY))
_library.tandem_version.restype = _library.tandem_last_error.restype = c_char_p
_ERRORS = {1: Error, 2: UsageError, 3: FileError, 4: DeviceError, 5: MemoryError}

LogCallback: Any = CFUNCTYPE(None, c_void_p, c_int, c_char_p)
ProgressCallback: Any = CFUNCTYPE(None, c_void_p, c_double, c_double, c_double)
FrameCallback: Any = CFUNCTYPE(None, c_void_p, c_void_p)


class Value(ctypes.Structure):
    _fields_ = [("json", c_char_p), ("payload", c_void_p), ("payload_size", c_size_t)]


class Callbacks(ctypes.Structure):
    _fields_ = [
        ("user", c_void_p),
        ("log", LogCallback),
        ("progress", ProgressCallback),
        ("frame", FrameCallback),
    ]


def _log(_user: int, level: int, message: bytes) -> None:
    severity = (logging.DEBUG, logging.INFO, logging.WARNING)[level]
    logging.getLogger("tandem").log(severity, "%s", message.decode(errors="replace"))


LOG: Any = LogCallback(_log)
LOG_ONLY: Any = ctypes.pointer(Callbacks(log=LOG))


def version() -> str:
    return str(_library.tandem_version().decode())


def call(name: str, *arguments: Any) -> int:
    """Raises for a failure, and returns any other status. Texts and paths become bytes."""
    given = [
        os.fsencode(item) if isinstance(item, str | os.PathLike) else item for item in arguments
    ]
    status: int = getattr(_library, "tandem_" + name)(*given)
    if status in _ERRORS:
        raise _ERRORS[status](_library.tandem_last_error().decode(errors="replace"))
    return status


def ask(name: str, *arguments: Any) -> Any:
    """For a function whose last argument takes JSON."""
    text = c_char_p()
    call(name, *arguments, byref(text))
    return json.loads(text.value or b"null")


def make(name: str, *arguments: Any) -> c_void_p:
    """For a function whose last argument takes a handle."""
    handle = c_void_p()
    call(name, *arguments, byref(handle))
    return handle


def free_with(owner: object, name: str, handle: c_void_p) -> None:
    weakref.finalize(owner, call, name, handle).atexit = False


def options_of(options: dict[str, Any]) -> bytes:
    return encode(options)[0]


def value_of(value: Any) -> Value:
    text, payload = encode(value)
    result = Value(text, ctypes.cast(c_char_p(payload), c_void_p), len(payload))
    result.kept_alive = payload
    return result
