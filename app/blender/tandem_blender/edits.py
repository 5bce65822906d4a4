"""The edits that turn one export of a scene into the next."""

from collections.abc import Iterator
from typing import Any

from .messages import Message, as_table

# Beyond this, one edit of a whole list is quicker than one for each item.
MAX_SINGLE_EDITS = 64


def changes(old: Message, new: Message) -> Iterator[tuple[str, Any]]:
    """In such an order that nothing is referred to before it is there."""
    for part in ("files", "images"):
        for name, value in new[part].items():
            if old[part].get(name) is not value:
                yield f"{part}/{name}", value
    for index, shader in enumerate(new["shaders"]):
        if index >= len(old["shaders"]) or shader != old["shaders"][index]:
            yield f"shaders/{index}", shader
    for index, mesh in enumerate(new["meshes"]):
        if index >= len(old["meshes"]) or mesh is not old["meshes"][index]:
            yield f"meshes/{index}", mesh
    for index, instances in enumerate(new["instances"]):
        if old["instances"][index : index + 1] != [instances]:
            yield f"instances/{index}", instances
    for part in ("objects", "lights"):
        yield from list_changes(part, old[part], new[part])
    # Shortening the list would send all the others again.
    for index in range(len(new["instances"]), len(old["instances"])):
        yield f"instances/{index}", {"transforms": (), "random_ids": ()}
    for part in ("camera", "film", "integrator", "world"):
        if old[part] != new[part]:
            yield part, new[part]
    if old.get("bake") is not new.get("bake"):
        yield "bake", new["bake"]


def list_changes(part: str, old: list[Message], new: list[Message]) -> list[tuple[str, Any]]:
    if old is new:
        return []
    changed = [index for index, item in enumerate(new) if old[index : index + 1] != [item]]
    if len(new) < len(old) or len(changed) > MAX_SINGLE_EDITS:
        return [(part, as_table(new) if part == "objects" else new)]
    return [(f"{part}/{index}", new[index]) for index in changed]


def edits_between(old: Message, new: Message) -> list[Message]:
    return [{"do": "set", "path": path, "value": value} for path, value in changes(old, new)]
