"""Many views of one scene, with labels."""

import contextlib
import ctypes
import dataclasses
import json
import queue
import threading
import weakref
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tandem import _native as native
from tandem._values import decode
from tandem.camera import Camera
from tandem.picture import Picture

_POLL_SECONDS = 0.05


@dataclasses.dataclass(frozen=True, eq=False)
class View:
    """`view["depth"]` is a label: [row, column], or [row, column, channel] if it has several.

    `instances` has the "name", "class_id" and "class_name" of each id that the labels show.
    """

    index: int
    picture: Picture
    camera: Camera | None
    labels: dict[str, NDArray[Any]]
    instances: dict[int, dict[str, Any]]

    def __getitem__(self, name: str) -> NDArray[Any]:
        return self.labels[name]


def _view_of(lent: int, value: native.Value) -> View:
    record = decode(value.json, ctypes.string_at(value.payload, value.payload_size))
    picture = Picture(native.make("picture_copy", lent))
    labels = {}
    for name, numbers in record["labels"].items():
        label = np.array(numbers, np.int32 if name.endswith("_id") else np.float32)
        label = label.reshape(picture.height, picture.width, -1)
        labels[name] = label[..., 0] if label.shape[2] == 1 else label
    camera = Camera.from_record(record["camera"]) if record["camera"] else None
    instances = {instance.pop("id"): instance for instance in record["instances"]}
    return View(record["index"], picture, camera, labels, instances)


class _Producer:
    """Runs the library's call in a thread, so that Ctrl-C and `break` can stop it."""

    def __init__(self, *arguments: Any) -> None:
        self.results: queue.Queue[View | BaseException | None] = queue.Queue(1)
        self.is_stopped = False
        self._thread = threading.Thread(target=self._render, args=arguments, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self.is_stopped = True
        if threading.current_thread() is not self._thread:
            self._thread.join()

    def _give(self, result: View | BaseException | None) -> None:
        while not self.is_stopped:
            with contextlib.suppress(queue.Full):
                return self.results.put(result, timeout=_POLL_SECONDS)

    def _take(self, _user: int, picture: int | None, value: Any) -> bool:
        try:
            if picture:
                self._give(_view_of(picture, value.contents))
        except BaseException as failure:
            self._give(failure)
        return self.is_stopped

    def _render(self, *arguments: Any) -> None:
        try:
            callback = native.ViewCallback(self._take)
            status = native.call("session_render_views", *arguments, callback, None)
            is_cancelled = status == native.CANCELLED
            self._give(native.Error("the views were cancelled") if is_cancelled else None)
        except BaseException as failure:
            self._give(failure)


class Views(Iterator[View]):
    """Renders a few views ahead of its reader, until it is closed or dropped."""

    def __init__(
        self,
        owner: object,
        session: ctypes.c_void_p,
        views: Sequence[Mapping[str, Any]],
        labels: Sequence[str],
    ) -> None:
        self._owner = owner  # The session must outlive this.
        edits = [[{"path": path, "value": value} for path, value in view.items()] for view in views]
        self._producer = _Producer(session, native.value_of(edits), json.dumps(list(labels)))
        self.close = weakref.finalize(self, self._producer.stop)

    def __next__(self) -> View:
        try:
            while not self._producer.is_stopped:
                with contextlib.suppress(queue.Empty):
                    result = self._producer.results.get(timeout=_POLL_SECONDS)
                    if isinstance(result, View):
                        return result
                    raise result or StopIteration
            raise StopIteration
        except BaseException:
            self.close()
            raise
