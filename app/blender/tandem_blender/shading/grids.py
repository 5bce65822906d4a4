"""Which grids a shader reads at a random voxel nearby.

Cycles 5 does so wherever only linear nodes lead to a volume, and so blends what the volume makes of
each voxel. That shows in a temperature, whose fourth power is the glow, and in a smoke's colour.
"""

from collections import Counter

import bpy

from ..export.common import Record
from .attributes import Needs, stored_name

JITTERED = "jittered." if bpy.app.version >= (5, 0) else ""


def is_linear(node: Record) -> bool:
    inputs, links = node["inputs"], node["links"]
    if len(links) != 1 or inputs.get("use_clamp") or inputs.get("clamp"):
        return False
    if node["type"] == "map_range":
        return "value" in links and inputs.get("range_type") == "linear"
    operations = "add", "subtract", "multiply", "multiply_add", *["divide"] * ("value1" in links)
    return node["type"] == "math" and inputs.get("math_type", "add") in operations


def grid_read_by(node: Record, output: str, needs: Needs) -> str | None:
    if node["type"] == "volume_info" and output != "color":
        return output
    if node["type"] != "attribute" or output != "fac":
        return None
    names = {stored_name(name): name for name in needs.attributes}
    return names.get(node["inputs"]["attribute"])


def jitter_temperatures(nodes: list[Record], needs: Needs) -> None:
    volumes = [node for node in nodes if node["type"] == "principled_volume"]
    if not volumes or not JITTERED:
        return
    links = (link for node in nodes for link in node["links"].values())
    uses = Counter((link["node"], link["output"]) for link in links)
    for volume in volumes:
        if name := volume["inputs"]["temperature_attribute"]:
            volume["inputs"]["temperature_attribute"] = JITTERED + name
        link = volume["links"].get("temperature")
        while link and uses[link["node"], link["output"]] == 1:
            source = nodes[link["node"]]
            if name := grid_read_by(source, link["output"], needs):
                link |= {"node": len(nodes), "output": "fac"}
                inputs = {"attribute": JITTERED + name}
                nodes.append({"type": "attribute", "inputs": inputs, "links": {}})
            link = next(iter(source["links"].values())) if is_linear(source) else None
