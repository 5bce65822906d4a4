"""Small renders by Blender's Cycles, from which the tools learn how it behaves."""

import contextlib
import os
import sys
import tempfile
from collections.abc import Iterator
from typing import Any

import bpy
import numpy as np
from fitting import Array
from mathutils import Vector
from numpy.typing import ArrayLike


def assign(target: Any, **values: Any) -> Any:
    for name, value in values.items():
        setattr(target, name, value)
    return target


def place(data: Any) -> Any:
    placed = bpy.data.objects.new("thing", data)
    bpy.context.scene.collection.objects.link(placed)
    return placed


def turn_towards(placed: Any, direction: ArrayLike) -> None:
    """A camera then looks from that direction, and a sun shines from it."""
    placed.rotation_euler = Vector(direction).to_track_quat("Z", "Y").to_euler()


def new_scene(width: int, height: int, samples: int = 1) -> Any:
    """A black world. Pixel (i, j) looks straight down at the point (i, j, 0)."""
    height = max(height, 4)  # Blender's least.
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    scene = bpy.context.scene
    assign(scene.render, engine="CYCLES", resolution_x=width, resolution_y=height)
    assign(scene.render.image_settings, file_format="OPEN_EXR", color_depth="32")
    assign(scene.cycles, samples=samples, filter_width=0.01, sample_clamp_indirect=0)
    assign(scene.cycles, use_denoising=False, use_adaptive_sampling=False)
    scene.world = bpy.data.worlds.new("world")
    set_world(0)
    lens = assign(bpy.data.cameras.new("lens"), type="ORTHO", ortho_scale=max(width, height))
    scene.camera = assign(place(lens), location=((width - 1) / 2, (height - 1) / 2, 10))
    return scene


def set_world(radiance: float) -> None:
    background = bpy.context.scene.world.node_tree.nodes["Background"]
    background.inputs["Color"].default_value = radiance, radiance, radiance, 1


def add_sun() -> Any:
    """Of unit irradiance and no size, so that one sample gives the exact value."""
    return place(assign(bpy.data.lights.new("sun", "SUN"), angle=0, energy=1))


def material(kind: str, inputs: dict[str, Any], output: str = "Surface", **settings: Any) -> Any:
    """Of a single node."""
    made = bpy.data.materials.new("material")
    tree = made.node_tree
    tree.nodes.clear()
    node = assign(tree.nodes.new(f"ShaderNode{kind}"), name="node", **settings)
    for name, value in inputs.items():
        node.inputs[name].default_value = value
    tree.links.new(node.outputs[0], tree.nodes.new("ShaderNodeOutputMaterial").inputs[output])
    return made


def add_tiles(materials: list[Any], width: int) -> Any:
    """A square under each pixel, row by row."""
    corners = [
        (index % width + x, index // width + y, 0)
        for index in range(len(materials))
        for x, y in [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
    ]
    mesh = bpy.data.meshes.new("tiles")
    mesh.from_pydata(corners, [], np.arange(len(corners)).reshape(-1, 4).tolist())
    slots = {each: slot for slot, each in enumerate(dict.fromkeys(materials))}
    for each in slots:
        mesh.materials.append(each)
    mesh.polygons.foreach_set("material_index", [slots[each] for each in materials])
    return place(mesh)


@contextlib.contextmanager
def silence() -> Iterator[None]:
    sys.stdout.flush()
    console = os.dup(1)
    with open(os.devnull, "w") as nowhere:
        os.dup2(nowhere.fileno(), 1)
    try:
        yield
    finally:
        os.dup2(console, 1)
        os.close(console)


def render() -> Array:
    """Rows of RGB, from the bottom up."""
    with tempfile.TemporaryDirectory() as folder, silence():
        bpy.ops.render.render()
        bpy.data.images["Render Result"].save_render(f"{folder}/picture.exr")
        image = bpy.data.images.load(f"{folder}/picture.exr")
        pixels = np.reshape(image.pixels[:], (image.size[1], image.size[0], 4))
        bpy.data.images.remove(image)
    return pixels[..., :3]
