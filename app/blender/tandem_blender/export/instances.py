"""Instances that differ only in their place, random number and attributes, gathered into arrays."""

from array import array
from itertools import chain

from ..shading.attributes import NOT_FOUND, constant_attribute
from .common import Record, Rows
from .instance_attributes import Values

NO_INSTANCES = 0xFFFFFFFF
IDENTITY = (1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0)
# Fewer stay objects, so that the viewport can send one that moves without the others.
FEWEST_IN_ARRAY = 64


def attribute_records(values: Values) -> list[Record]:
    return [constant_attribute(*entry) for entry in values.items()]


class Scatter:
    """The instances of one thing by one instancer."""

    def __init__(self) -> None:
        # Unlike numpy's arrays, these can grow, and `==` tells whether they have changed.
        self.transforms = array("f")
        self.random_ids = array("I")
        # By the instance's number, those that differ from the ones that all have.
        self.values: dict[int, Values] = {}

    def add(self, transform: Rows, random_id: int, values: Values | None) -> None:
        if values:
            self.values[len(self.random_ids)] = values
        self.transforms.extend(transform)
        self.random_ids.append(random_id)

    def columns(self, common: Values) -> list[Record]:
        rows = (
            [self.values.get(i, common) for i in range(len(self.random_ids))] if self.values else []
        )
        return [
            {
                "name": name,
                "domain": "instance",
                "width": 4,
                "values": array(
                    "f",
                    chain.from_iterable(
                        row.get(name) or common.get(name, NOT_FOUND) for row in rows
                    ),
                ),
            }
            for name in sorted({name for row in self.values.values() for name in row})
        ]

    def to_objects(self, shared: Record, common: Values, arrays: list[Record]) -> list[Record]:
        """Each has the fields of `shared`. Appends to `arrays` what they refer to."""
        if len(self.random_ids) >= FEWEST_IN_ARRAY:
            arrays.append(
                {
                    "transforms": self.transforms,
                    "random_ids": self.random_ids,
                    "attributes": self.columns(common),
                }
            )
            return [shared | {"transform": IDENTITY, "instances": len(arrays) - 1}]
        return [
            shared
            | {
                "transform": tuple(self.transforms[12 * i : 12 * i + 12]),
                "random_id": word,
                "attributes": attribute_records(common | self.values.get(i, {})),
            }
            for i, word in enumerate(self.random_ids)
        ]
