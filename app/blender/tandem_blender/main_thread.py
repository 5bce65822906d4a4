"""Work that a render's thread hands to Blender's main thread.

Whatever makes or changes an image also tells the windows, through a queue that has no lock.
"""

import functools
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from queue import SimpleQueue
from typing import Any, ParamSpec, TypeVar

import bpy

TICK_SECONDS = 0.02
# The main thread serves nothing while it waits for a render to end, as when Blender quits.
PATIENCE_SECONDS = 2.0

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

waiting: SimpleQueue[tuple[Future[Any], Callable[[], Any]]] = SimpleQueue()


def serve() -> float:
    while not waiting.empty():
        future, work = waiting.get()
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)
    return TICK_SECONDS


def on_main_thread(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    @functools.wraps(function)
    def call(*arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
        work = functools.partial(function, *arguments, **named)
        if threading.current_thread() is threading.main_thread():
            return work()
        future: Future[Result] = Future()
        waiting.put((future, work))
        wait([future], PATIENCE_SECONDS)
        return work() if future.cancel() else future.result()

    return call


def attach() -> None:
    bpy.app.timers.register(serve, persistent=True)


def detach() -> None:
    if bpy.app.timers.is_registered(serve):
        bpy.app.timers.unregister(serve)
