"""The HDRI that a viewport has in place of the scene's world."""

import functools
from pathlib import Path
from typing import Any

from ..shading.shaders import WORLD
from ..status import Unsupported
from .common import Record

# An edit sends a file again unless it is the very same object.
one_path_for = functools.cache(Path)


def link(node: int, output: str = "color") -> Record:
    return {"node": node, "output": output}


def studio_nodes(shading: Any, filename: str, backdrop: tuple[float, ...]) -> list[Record]:
    """All rays but the camera's see the image alone. The camera sees it over the `backdrop`."""
    image = {
        "filename": filename,
        "tex_mapping.type": "vector",
        "tex_mapping.rotation": (0.0, 0.0, shading.studiolight_rotate_z),
    }
    scaling = {"mix_type": "multiply", "fac": 1.0, "color2": (shading.studiolight_intensity,) * 3}
    cover = {"math_type": "multiply", "value2": 1 - shading.studiolight_background_alpha}
    return [
        {"type": "output", "links": {"surface": link(1, "background")}},
        {"type": "background_shader", "inputs": {"strength": 1.0}, "links": {"color": link(2)}},
        {
            "type": "mix",
            "inputs": {"color2": backdrop},
            "links": {"color1": link(3), "fac": link(5, "value")},
        },
        {"type": "mix", "inputs": scaling, "links": {"color1": link(4)}},
        {"type": "environment_texture", "inputs": image},
        {"type": "math", "inputs": cover, "links": {"value1": link(6, "is_camera_ray")}},
        {"type": "light_path"},
    ]


def with_studio_world(
    record: Record, depsgraph: Any, shading: Any, unsupported: Unsupported
) -> Record:
    if shading.use_scene_world_render:
        return record
    path = one_path_for(getattr(shading.selected_studio_light, "path", ""))
    if not path.is_file():
        unsupported.add("The scene's world replaces a studio light that has no file", path.name)
        return record
    world = getattr(depsgraph.view_layer_eval, "world_override", None) or depsgraph.scene_eval.world
    filename = f"studio {path.name}"
    nodes = studio_nodes(shading, filename, world.color[:] if world else (0.0, 0.0, 0.0))
    shaders = list(record["shaders"])
    shaders[WORLD] = {"name": path.name, "nodes": nodes}
    return record | {
        "shaders": shaders,
        "files": record["files"] | {filename: path},
        "world": {"hidden_from": 0} | record["world"] | {"importance_sampled": True},
    }
