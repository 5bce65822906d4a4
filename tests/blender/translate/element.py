"""Reading XML attributes into Blender's properties, with nothing dropped or clamped unnoticed."""

import re
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import bpy
import numpy as np
from mathutils import Matrix

# For each XML attribute: Blender's property, and Cycles' default as the XML would give it.
Settings = dict[str, tuple[str, str]]

# Choices that Blender names differently, but for case and punctuation.
CHOICES = {
    "axis": "AXIS_ANGLE",
    "black": "CLIP",
    "clamp": "EXTEND",
    "fraction": "FRACT",
    "panorama_central_cylindrical": "CENTRAL_CYLINDRICAL",
    "periodic": "REPEAT",
    "sine": "SIN",
    "true": "DISPLACEMENT",
}


class Untranslatable(Exception):
    """The file asks for something that Blender cannot be made to do."""


def plain(name: str) -> str:
    return re.sub("[^a-z0-9]", "", name.lower())


def numbers(text: str) -> list[float]:
    return [float(word) for word in text.replace(",", " ").split()]


class Element:
    """An XML element that knows which of its attributes nobody has read."""

    def __init__(self, xml: ElementTree.Element, folder: Path) -> None:
        self.tag = xml.tag
        self.unread = dict(xml.attrib)
        self.folder = folder
        self.children = [Element(child, folder) for child in xml]

    def text(self, name: str, default: str = "") -> str:
        return self.unread.pop(name, default)

    def number(self, name: str, default: float) -> float:
        return float(self.text(name, str(default)))

    def numbers(self, name: str, default: str = "") -> list[float]:
        return numbers(self.text(name, default))

    def flag(self, name: str, default: bool) -> bool:
        return self.text(name, str(default)).lower() in ("true", "1")

    def path(self, name: str) -> Path:
        return self.folder / self.text(name)

    def apply(self, owner: Any, settings: Settings) -> None:
        for name, (target, default) in settings.items():
            assign_text(owner, target, self.text(name, default))

    def finish(self, *harmless: str) -> None:
        if left := sorted(set(self.unread) - set(harmless)):
            raise Untranslatable(f"<{self.tag}>: {', '.join(left)}")


def same_names(**defaults: str) -> Settings:
    return {name: (name, default) for name, default in defaults.items()}


def assign(owner: Any, name: str, value: Any) -> None:
    setattr(owner, name, value)
    if not isinstance(value, str) and not np.allclose(getattr(owner, name), value, atol=1e-7):
        raise Untranslatable(f"{name} = {value} is outside Blender's range")


def assign_text(owner: Any, name: str, text: str) -> None:
    definition = owner.bl_rna.properties[name]
    if definition.type == "ENUM":
        choices = {plain(item.identifier): item.identifier for item in definition.enum_items}
        choice = choices.get(plain(text)) or CHOICES.get(text.lower())
        if choice not in choices.values():
            raise Untranslatable(f"{name} = {text}")
        assign(owner, name, choice)
    elif definition.type == "STRING":
        assign(owner, name, text)
    elif definition.type == "BOOLEAN":
        assign(owner, name, text.lower() in ("true", "1"))
    elif definition.type == "INT":
        assign(owner, name, int(text))
    elif definition.array_length:
        assign(owner, name, [*numbers(text), 1][: definition.array_length])
    else:
        assign(owner, name, float(text))


def place(data: Any, transform: Matrix) -> Any:
    """A new object. Only the matrix between parent and child can hold a shear."""
    parent, child = bpy.data.objects.new("parent", None), bpy.data.objects.new("object", data)
    for each in (parent, child):
        bpy.context.scene.collection.objects.link(each)
    child.parent = parent
    child.matrix_parent_inverse = transform
    return child
