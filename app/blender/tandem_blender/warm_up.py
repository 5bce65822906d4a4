"""Gets a server ready before it is needed. A failure is told by the render that then meets it."""

import contextlib
import time
from typing import Any

import bpy

from . import preferences, timeline
from .panels import ENGINE
from .servers import pool
from .status import TandemError

# A server closes its devices after ten idle minutes. An artist who is at work keeps them open.
RENEWAL_SECONDS = 60.0

renewed_at: float | None = None


def build_programs() -> None:
    with contextlib.suppress(TandemError, OSError):
        pool.prepare(preferences.launch(), options=preferences.device_options(), programs=True)


def request_for(scene: Any, denoises: bool) -> dict[str, Any]:
    return {"options": preferences.session_options(scene), "devices": True, "denoiser": denoises}


@bpy.app.handlers.persistent
def open_devices(*arguments: Any) -> None:
    """Blender calls this before it evaluates a scene for a render, and after it loads a file."""
    global renewed_at
    scene = arguments[0] if isinstance(arguments[0], bpy.types.Scene) else bpy.context.scene
    if scene and scene.render.engine == ENGINE and hasattr(scene, "cycles"):
        renewed_at = time.monotonic()
        with contextlib.suppress(TandemError, OSError):
            pool.prepare(preferences.launch(), **request_for(scene, scene.cycles.use_denoising))


@bpy.app.handlers.persistent
def keep_devices_open(scene: Any, *_: Any) -> None:
    if renewed_at is None or time.monotonic() - renewed_at > RENEWAL_SECONDS:
        open_devices(scene)


def hooks() -> list[tuple[list[Any], Any]]:
    handlers = bpy.app.handlers
    return [
        (handlers.load_post, open_devices),
        (handlers.render_init, open_devices),
        (handlers.render_pre, timeline.note_beginning),
        (handlers.depsgraph_update_post, keep_devices_open),
    ]


def attach() -> None:
    for handlers, hook in hooks():
        handlers.append(hook)
    build_programs()


def detach() -> None:
    for handlers, hook in hooks():
        handlers.remove(hook)
    pool.close_all()
