"""Meshes go to the server while Blender still exports the others."""

from .messages import Message
from .server import Server

# About a megabyte. Smaller meshes wait for others, since a message has a cost of its own.
BATCH_VERTICES = 1 << 15


class SentAhead:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._meshes: list[Message] = []
        self._sent = 0
        self._waiting_vertices = 0
        self._requests: list[int] = []

    def add(self, mesh: Message) -> None:
        """In the order of the scene's list."""
        self._meshes.append(mesh)
        self._waiting_vertices += len(mesh.get("positions", ()))
        if self._waiting_vertices >= BATCH_VERTICES:
            self._requests.append(self._server.post("hold", meshes=self._meshes[self._sent :]))
            self._sent, self._waiting_vertices = len(self._meshes), 0

    def rest_of(self, record: Message) -> Message:
        """What the `load` that must follow still needs."""
        for request in self._requests:
            self._server.answer_to(request)
        sent = self._meshes[: self._sent]
        if all(first is last for first, last in zip(sent, record["meshes"], strict=False)):
            return record | {"meshes": record["meshes"][self._sent :]}
        self._server.ask("reset")
        return record
