"""Rendering."""

import ctypes
import os
import threading
import time
import weakref
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from tandem import _native as native
from tandem.camera import Camera
from tandem.picture import Picture
from tandem.scene import Scene
from tandem.standby import Standby
from tandem.views import Views

_POLL_SECONDS = 0.05


class Progress(NamedTuple):
    fraction: float
    samples: float
    paths_per_second: float


def list_devices() -> list[dict[str, Any]]:
    return list(native.ask("list_devices"))


def _free(handle: ctypes.c_void_p, callbacks: native.Callbacks, views: Iterable[Views]) -> None:
    """The garbage collector may call this in a session's thread, which cannot wait for itself."""
    if isinstance(threading.current_thread(), threading._DummyThread):
        threading.Thread(target=_free, args=(handle, callbacks, views), daemon=False).start()
    else:
        for unfinished in list(views):
            unfinished.close()
        native.call("session_free", handle)


class Session:
    """Renders a scene, and again whenever that is changed. The options are in docs/library.md.

    `progress` and `frame` are called by the thread that renders. If one raises, the render is
    cancelled, and wait() raises that. Messages go to the logger "tandem".
    """

    scene: Scene

    def __init__(
        self,
        scene: Scene,
        progress: Callable[[Progress], object] | None = None,
        frame: Callable[[Picture], object] | None = None,
        standby: Standby | None = None,
        **options: Any,
    ) -> None:
        self.scene = scene
        handle = self._handle = ctypes.c_void_p()
        failures: list[BaseException] = []
        self._failures = failures

        def attempt(work: Callable[[], object]) -> None:
            try:
                work()
            except BaseException as failure:
                failures.append(failure)
                native.call("session_cancel", handle)

        callbacks = native.Callbacks(log=native.LOG)
        if progress is not None:
            callbacks.progress = native.ProgressCallback(
                lambda _, *now: attempt(lambda: progress(Progress(*now)))
            )
        if frame is not None:
            callbacks.frame = native.FrameCallback(
                lambda _, lent: attempt(lambda: frame(Picture(native.make("picture_copy", lent))))
            )
        chosen = native.options_of({"reusable": True} | options)
        arguments = scene.handle, chosen, ctypes.byref(callbacks), ctypes.byref(handle)
        if standby is None:
            native.call("session_create", *arguments)
        else:
            native.call("session_create_with", standby.handle, *arguments)
        self._views: weakref.WeakSet[Views] = weakref.WeakSet()
        self._close = weakref.finalize(self, _free, handle, callbacks, self._views)

    def render(self) -> Picture:
        """Starts, and waits. Ctrl-C cancels; picture() then has the samples so far."""
        try:
            self.start()
            self.wait()
        except KeyboardInterrupt:
            self.cancel()
            raise
        return self.picture()

    def render_views(
        self,
        cameras: Iterable[Camera],
        labels: Sequence[str] = (),
        edits: Iterable[Mapping[str, Any]] | None = None,
    ) -> Views:
        """Gives a View for each camera, in order. `edits` has, for each, the paths to set before
        it. Do not change the scene in any other way until the last has come."""
        if isinstance(labels, str):
            raise native.UsageError("the labels are a list of names")
        views = [{"camera/opencv": camera.record()} for camera in cameras]
        changes = [{}] * len(views) if edits is None else list(edits)
        if len(changes) != len(views):
            raise native.UsageError(f"there are {len(changes)} edits for {len(views)} cameras")
        for unfinished in list(self._views):
            unfinished.close()
        result = Views(
            self, self._handle, [{**a, **b} for a, b in zip(views, changes, strict=True)], labels
        )
        self._views.add(result)
        return result

    def start(self) -> None:
        """Renders in the background."""
        native.call("session_start", self._handle)

    def wait(self, seconds: float = float("inf")) -> bool | None:
        """Returns whether the picture is done or was cancelled; None if the time runs out."""
        end = time.monotonic() + seconds
        status = native.RUNNING
        while status == native.RUNNING:
            left = max(end - time.monotonic(), 0)
            status = native.call("session_wait", self._handle, min(left, _POLL_SECONDS))
            if status == native.RUNNING and left == 0:
                return None
        if self._failures:
            failure = self._failures[0]
            self._failures.clear()
            raise failure
        return status != native.CANCELLED

    def pause(self) -> None:
        native.call("session_pause", self._handle, 1)

    def resume(self) -> None:
        native.call("session_pause", self._handle, 0)

    def cancel(self) -> None:
        native.call("session_cancel", self._handle)

    def set_options(self, **options: Any) -> None:
        native.call("session_set_options", self._handle, native.options_of(options))

    def set_frame(self, frame: float) -> None:
        native.call("session_set_frame", self._handle, frame)

    def revision(self) -> int:
        """Rises with each edit. A picture whose revision is as high shows every edit so far."""
        revision = ctypes.c_ulonglong()
        native.call("session_revision", self._handle, ctypes.byref(revision))
        return revision.value

    def picture(self) -> Picture:
        return Picture(native.make("session_picture", self._handle))

    def pick(self, x: float, y: float) -> dict[str, Any] | None:
        """What is seen there; from the top left, 0 to 1 each way."""
        found = native.ask("session_pick", self._handle, x, y)
        return None if found is None else dict(found)

    def report(self) -> dict[str, Any]:
        return dict(native.ask("session_report", self._handle))

    def devices(self) -> list[dict[str, Any]]:
        return list(native.ask("session_devices", self._handle))

    def close(self) -> None:
        """Ends its threads and processes."""
        self._close()

    def __enter__(self) -> "Session":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def render(
    scene: Scene | str | os.PathLike[str],
    denoise: bool = False,
    devices: str = "auto",
    passes: list[str] | None = None,
    standby: Standby | None = None,
    **load_options: Any,
) -> Picture:
    """Renders once. The other options are for loading a file; a Scene stays as it is."""
    if isinstance(scene, Scene) and load_options:
        raise native.UsageError("these options are for a file; give them to Scene() or stage()")
    own = scene.copy() if isinstance(scene, Scene) else Scene(scene, **load_options)
    with Session(
        own,
        standby=standby,
        reusable=False,
        devices=devices,
        passes=passes or [],
        denoising_guides=denoise,
    ) as session:
        picture = session.render()
    return picture.denoised() if denoise else picture
