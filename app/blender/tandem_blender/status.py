"""What the latest render had to tell, for the panels."""

from typing import Any

MOST_NAMES = 4


class TandemError(Exception):
    """A failure whose text is meant for the user."""


class Unsupported:
    """The one list of what a render leaves out or replaces."""

    def __init__(self) -> None:
        self._names: dict[str, dict[str, None]] = {}

    def add(self, problem: str, name: str = "") -> None:
        names = self._names.setdefault(problem, {})
        if name:
            names[name] = None

    def lines(self) -> list[str]:
        # Copies, since the panel reads while a render's thread adds.
        return [line_of(problem, list(names)) for problem, names in list(self._names.items())]


def line_of(problem: str, names: list[str]) -> str:
    if not names:
        return problem
    rest = f" and {len(names) - MOST_NAMES} more" if len(names) > MOST_NAMES else ""
    return f"{problem} ({', '.join(names[:MOST_NAMES])}{rest})"


class Status:
    def __init__(self) -> None:
        self.unsupported: Unsupported | None = None
        self.devices: list[dict[str, Any]] = []
        self.health: dict[str, dict[str, Any]] = {}
        self.error = ""

    def note_health(self, devices: list[dict[str, Any]]) -> None:
        self.health = {device["id"]: device for device in devices}


latest = Status()
