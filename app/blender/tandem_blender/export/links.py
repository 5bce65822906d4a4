"""Light linking, shadow linking, light groups and shadow caustics."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import bpy

from ..status import Unsupported
from .common import Record

MAX_SETS = 64


class Relation(NamedTuple):
    """The collections, by name, that include an object and that exclude it."""

    included: frozenset[str] = frozenset()
    excluded: frozenset[str] = frozenset()


def members_of(collection: Any) -> Iterator[tuple[Any, str]]:
    """Each with its state. That of a child collection holds for all that is in it."""
    for child, entry in zip(collection.children, collection.collection_children, strict=True):
        for member in child.all_objects:
            yield member, entry.light_linking.link_state
    for member, entry in zip(collection.objects, collection.collection_objects, strict=True):
        yield member, entry.light_linking.link_state


def can_be_linked(member: Any) -> bool:
    if member.type == "EMPTY":
        return member.instance_collection is not None
    return member.type not in ("LIGHT", "CAMERA", "ARMATURE", "LATTICE", "LIGHT_PROBE", "SPEAKER")


class Sets:
    """Of receivers or of blockers. Objects that all collections treat alike share a set."""

    def __init__(self, collections: set[Any], unsupported: Unsupported) -> None:
        relations: dict[str, Relation] = {}
        for collection in collections:
            for member, state in members_of(collection):
                if can_be_linked(member):
                    included, excluded = relations.get(member.name_full, Relation())
                    this = {collection.name_full}
                    relations[member.name_full] = (
                        Relation(included | this, excluded)
                        if state == "INCLUDE"
                        else Relation(included, excluded | this)
                    )
        numbers = {Relation(): 0}
        self._sets = {}
        for name, relation in sorted(relations.items()):
            if relation in numbers or len(numbers) < MAX_SETS:
                self._sets[name] = numbers.setdefault(relation, len(numbers))
            else:
                unsupported.add(f"Only {MAX_SETS - 1} combinations of links are kept apart", name)
        self._relations = list(numbers)

    def set_of(self, placed: Any, owner: Any) -> int:
        """That of an instancer comes first."""
        if not self._sets:
            return 0
        return self._sets.get(owner.name_full) or self._sets.get(placed.name_full, 0)

    def left_out_by(self, collection: Any) -> tuple[int, ...]:
        """A collection that includes nothing leaves out only what it excludes."""
        if collection is None:
            return ()
        name = collection.name_full
        includes = any(name in relation.included for relation in self._relations)
        return tuple(
            number
            for number, relation in enumerate(self._relations)
            if name in relation.excluded or (includes and name not in relation.included)
        )


class Links:
    def __init__(self, unsupported: Unsupported) -> None:
        users = bpy.data.user_map(subset=bpy.data.collections, value_types={"OBJECT"})
        linkings = [user.light_linking for each in users.values() for user in each]
        receivers = {linking.receiver_collection for linking in linkings} - {None}
        blockers = {linking.blocker_collection for linking in linkings} - {None}
        self._receivers = Sets(receivers, unsupported)
        self._blockers = Sets(blockers, unsupported)

    def of(self, placed: Any, owner: Any) -> Record:
        linking, cycles = placed.light_linking, placed.cycles
        return {
            "receiver_set": self._receivers.set_of(placed, owner),
            "blocker_set": self._blockers.set_of(placed, owner),
            "unlit_sets": self._receivers.left_out_by(linking.receiver_collection),
            "unblocking_sets": self._blockers.left_out_by(linking.blocker_collection),
            "light_group": placed.lightgroup or owner.lightgroup,
            "is_caustics_light": placed.type == "LIGHT" and placed.data.cycles.is_caustics_light,
            "is_caustics_caster": cycles.is_caustics_caster,
            "is_caustics_receiver": cycles.is_caustics_receiver,
        }


def list_differences(
    links: Record, shaders: list[Record], name: str, unsupported: Unsupported
) -> None:
    """Of an object that is no lamp."""
    if links["unblocking_sets"]:
        problem = "In mirrors, a glowing mesh with shadow links is hidden by whatever is in the way"
        unsupported.add(problem, name)
    nodes = (node for shader in shaders for node in shader["nodes"]) if links["unlit_sets"] else ()
    if any(node["type"] == "output" and "volume" in node.get("links", ()) for node in nodes):
        unsupported.add("The camera sees a volume with light links glow; Cycles may hide it", name)


def list_caustics_differences(record: Record, unsupported: Unsupported) -> None:
    """Cycles divides a distant light's caustics twice by the chance of picking it."""
    lights, world = record["lights"], record["world"]
    suns = [light for light in lights if light["type"] == "sun"]
    is_distant = world.get("is_caustics_light") or any(
        sun["links"]["is_caustics_light"] for sun in suns
    )
    has_others = len(lights) + world["importance_sampled"] > 1
    if (
        is_distant
        and has_others
        and any(placed["links"]["is_caustics_caster"] for placed in record["objects"])
    ):
        unsupported.add(
            "Among other lights, Cycles makes the shadow caustics of a sun or the world too bright"
        )
