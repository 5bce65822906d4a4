"""The C API, by ctypes, which lets go of the GIL for each call."""

import ctypes
import json
import logging
import os
import sys
import weakref
from ctypes import CFUNCTYPE, POINTER, byref, c_char_p, c_double, c_int, c_size_t, c_void_p
from pathlib import Path
from typing import Any

from tandem._values import encode

LIBRARY = "bin/tandem.dll" if sys.platform == "win32" else "lib/libtandem.so.0"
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
_ERRORS = {1: Error, 2: UsageError, 3: FileError, 4: DeviceError, 5: MemoryError}

LogCallback: Any = CFUNCTYPE(None, c_void_p, c_int, c_char_p)
ProgressCallback: Any = CFUNCTYPE(None, c_void_p, c_double, c_double, c_double)
FrameCallback: Any = CFUNCTYPE(None, c_void_p, c_void_p)


class Value(ctypes.Structure):
    _fields_ = [("json", c_char_p), ("payload", c_void_p), ("payload_size", c_size_t)]


ViewCallback: Any = CFUNCTYPE(c_int, c_void_p, c_void_p, POINTER(Value))


class Callbacks(ctypes.Structure):
    _fields_ = [
        ("user", c_void_p),
        ("log", LogCallback),
        ("progress", ProgressCallback),
        ("frame", FrameCallback),
    ]


_HANDLE = c_void_p
_NEW_HANDLE = POINTER(c_void_p)
_TEXT = c_char_p
_NEW_TEXT = POINTER(c_char_p)
_POINT = POINTER(c_double)

# Each function of tandem_c.h, without "tandem_", and its arguments.
ARGUMENT_TYPES: dict[str, tuple[Any, ...]] = {
    "version": (),
    "c_api_version": (),
    "last_error": (),
    "list_devices": (_NEW_TEXT,),
    "node_types": (_NEW_TEXT,),
    "scene_create": (_NEW_HANDLE,),
    "scene_load": (_TEXT, _TEXT, POINTER(Callbacks), _NEW_HANDLE),
    "scene_copy": (_HANDLE, _NEW_HANDLE),
    "scene_free": (_HANDLE,),
    "scene_get": (_HANDLE, _TEXT, POINTER(Value)),
    "scene_count": (_HANDLE, _TEXT, POINTER(c_int)),
    "scene_set": (_HANDLE, _TEXT, Value),
    "scene_remove": (_HANDLE, _TEXT),
    "scene_add": (_HANDLE, _TEXT, Value, POINTER(c_int)),
    "scene_look_at": (_HANDLE, _POINT, _POINT, _POINT),
    "scene_stage": (_HANDLE, _TEXT, POINTER(Callbacks)),
    "scene_info": (_HANDLE, _NEW_TEXT),
    "scene_save": (_HANDLE, _TEXT),
    "scene_add_model": (_HANDLE, _TEXT, _TEXT, POINTER(Callbacks), _NEW_TEXT),
    "scene_add_instance": (_HANDLE, _TEXT, _NEW_TEXT),
    "scene_normalise": (_HANDLE, _TEXT, c_double, c_int),
    "scene_tint": (_HANDLE, _TEXT, POINTER(ctypes.c_float)),
    "scene_set_material": (_HANDLE, _TEXT, _TEXT),
    "scene_set_environment": (_HANDLE, _TEXT, ctypes.c_float, ctypes.c_float),
    "standby_create": (_NEW_HANDLE,),
    "standby_free": (_HANDLE,),
    "standby_prepare": (_HANDLE, _TEXT),
    "standby_wait": (_HANDLE, c_double),
    "session_create": (_HANDLE, _TEXT, POINTER(Callbacks), _NEW_HANDLE),
    "session_create_with": (_HANDLE, _HANDLE, _TEXT, POINTER(Callbacks), _NEW_HANDLE),
    "session_free": (_HANDLE,),
    "session_render": (_HANDLE,),
    "session_render_views": (_HANDLE, Value, _TEXT, ViewCallback, c_void_p),
    "session_start": (_HANDLE,),
    "session_wait": (_HANDLE, c_double),
    "session_pause": (_HANDLE, c_int),
    "session_cancel": (_HANDLE,),
    "session_set_options": (_HANDLE, _TEXT),
    "session_set_frame": (_HANDLE, c_double),
    "session_revision": (_HANDLE, POINTER(ctypes.c_ulonglong)),
    "session_pick": (_HANDLE, c_double, c_double, _NEW_TEXT),
    "session_report": (_HANDLE, _NEW_TEXT),
    "session_devices": (_HANDLE, _NEW_TEXT),
    "session_picture": (_HANDLE, _NEW_HANDLE),
    "picture_copy": (_HANDLE, _NEW_HANDLE),
    "picture_denoise": (_HANDLE, _NEW_HANDLE),
    "picture_free": (_HANDLE,),
    "picture_size": (_HANDLE, POINTER(c_int), POINTER(c_int)),
    "picture_info": (_HANDLE, _NEW_TEXT),
    "picture_read": (_HANDLE, _TEXT, POINTER(ctypes.c_float), c_size_t),
    "picture_display": (_HANDLE, _TEXT, POINTER(ctypes.c_ubyte), c_size_t),
    "picture_write": (_HANDLE, _TEXT, _TEXT),
}


def _declare(name: str) -> Any:
    function = getattr(_library, "tandem_" + name)
    function.argtypes = ARGUMENT_TYPES[name]
    function.restype = c_char_p if name in ("version", "last_error") else c_int
    return function


FUNCTIONS: dict[str, Any] = {name: _declare(name) for name in ARGUMENT_TYPES}


def _log(_user: int, level: int, message: bytes) -> None:
    severity = (logging.DEBUG, logging.INFO, logging.WARNING)[level]
    logging.getLogger("tandem").log(severity, "%s", message.decode(errors="replace"))


LOG: Any = LogCallback(_log)
LOG_ONLY: Any = ctypes.pointer(Callbacks(log=LOG))


def version() -> str:
    return str(FUNCTIONS["version"]().decode())


def call(name: str, *arguments: Any) -> int:
    """Raises for a failure, and returns any other status. Texts and paths become bytes."""
    given = [
        os.fsencode(item) if isinstance(item, str | os.PathLike) else item for item in arguments
    ]
    try:
        status: int = FUNCTIONS[name](*given)
    except ctypes.ArgumentError as error:
        raise TypeError(f"tandem_{name}: {error}") from None
    if status in _ERRORS:
        raise _ERRORS[status](FUNCTIONS["last_error"]().decode(errors="replace"))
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
