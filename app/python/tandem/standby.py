"""Keeping devices ready from one session to the next."""

import time
import weakref
from typing import Any

from tandem import _native as native

_POLL_SECONDS = 0.05


class Standby:
    """Sessions that are given it share their workers, programs and denoiser.

    It prepares at once, in the background, for sessions with these options.
    """

    def __init__(self, **options: Any) -> None:
        self.handle = native.make("standby_create")
        self._close = weakref.finalize(self, native.call, "standby_free", self.handle)
        native.call("standby_prepare", self.handle, native.options_of(options))

    def wait(self, seconds: float = float("inf")) -> bool:
        """Returns whether all work in the background is done."""
        end = time.monotonic() + seconds
        while True:
            left = max(end - time.monotonic(), 0)
            if native.call("standby_wait", self.handle, min(left, _POLL_SECONDS)) != native.RUNNING:
                return True
            if left == 0:
                return False

    def close(self) -> None:
        """Its threads and processes end once its sessions have."""
        self._close()

    def __enter__(self) -> "Standby":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
