"""Instances that differ only in their place and random number, gathered into arrays."""

from array import array

from .common import Record, Rows

NO_INSTANCES = 0xFFFFFFFF
IDENTITY = (1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0)
# Fewer stay objects, so that the viewport can send one that moves without the others.
FEWEST_IN_ARRAY = 64


class Scatter:
    """The instances of one thing by one instancer."""

    def __init__(self) -> None:
        # Unlike numpy's arrays, these can grow, and `==` tells whether they have changed.
        self.transforms = array("f")
        self.random_ids = array("I")

    def add(self, transform: Rows, random_id: int) -> None:
        self.transforms.extend(transform)
        self.random_ids.append(random_id)

    def to_objects(self, shared: Record, arrays: list[Record]) -> list[Record]:
        """Each has the fields of `shared`. Appends to `arrays` what they refer to."""
        if len(self.random_ids) >= FEWEST_IN_ARRAY:
            arrays.append({"transforms": self.transforms, "random_ids": self.random_ids})
            return [shared | {"transform": IDENTITY, "instances": len(arrays) - 1}]
        return [
            shared | {"transform": tuple(self.transforms[12 * i : 12 * i + 12]), "random_id": word}
            for i, word in enumerate(self.random_ids)
        ]
