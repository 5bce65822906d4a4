"""Installs the add-on, and builds the parts that many tests need."""

import os
import tempfile
from pathlib import Path

import bpy
import numpy as np
from mathutils import Vector

WIDTH, HEIGHT = 96, 64
scratch = tempfile.TemporaryDirectory()
FOLDER = Path(scratch.name)


def install():
    bpy.ops.preferences.addon_install(filepath=os.environ["TANDEM_ZIP"])
    bpy.ops.preferences.addon_enable(module="tandem_blender")
    preferences().devices = "cpu"


def preferences():
    return bpy.context.preferences.addons["tandem_blender"].preferences


def assign(target, /, **values):
    for name, value in values.items():
        setattr(target, name, value)
    return target


def place(data, location=(0, 0, 0), name="thing", **values):
    placed = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(placed)
    return assign(placed, location=location, **values)


def aim(placed, target=(0, 0, 0.6)):
    placed.rotation_euler = (Vector(target) - placed.location).to_track_quat("-Z", "Y").to_euler()
    return placed


def lamp(kind, location, **values):
    return aim(place(assign(bpy.data.lights.new("lamp", kind), **values), location, "lamp"))


def shape(kind, location=(0, 0, 0), material=None, smooth=False, **arguments):
    getattr(bpy.ops.mesh, f"primitive_{kind}_add")(location=location, **arguments)
    placed = bpy.context.object
    placed.data.polygons.foreach_set("use_smooth", [smooth] * len(placed.data.polygons))
    if material:
        placed.data.materials.append(material)
    return placed


def ball(x, material=None, y=0):
    return shape("uv_sphere", (x, y, 0.7), material, smooth=True, radius=0.7)


def tiles(materials, columns=4):
    """Squares that fill the view of a camera that looks straight down."""
    rows = -(-len(materials) // columns)
    camera = assign(bpy.context.scene.camera, location=(0, 0, 9), rotation_euler=(0, 0, 0))
    assign(camera.data, type="ORTHO", ortho_scale=6)
    squares = []
    for index, material in enumerate(materials):
        x, y = (index % columns + 0.5) / columns, (index // columns + 0.5) / rows
        squares.append(shape("plane", (6 * x - 3, 2 - 4 * y, 0.1), material))
        squares[-1].scale = 3 / columns, 2 / rows, 1
    return squares


def feed(tree, socket, value):
    if isinstance(value, bpy.types.Node):
        value = next(output for output in value.outputs if output.enabled)
    if isinstance(value, bpy.types.NodeSocket):
        tree.links.new(value, socket)
    else:
        socket.default_value = value


def node(tree, kind, inputs=None, **settings):
    """An input goes by its name or its number, and takes a value, an output or a node."""
    made = assign(tree.nodes.new(f"ShaderNode{kind}"), **settings)
    for key, value in (inputs or {}).items():
        feed(tree, made.inputs[key], value)
    return made


def tree_of(owner):
    if owner.node_tree is None or bpy.app.version < (5, 0):
        owner.use_nodes = True
    return owner.node_tree


def material(build, output="Surface"):
    made = bpy.data.materials.new("material")
    tree = tree_of(made)
    tree.nodes.clear()
    node(tree, "OutputMaterial", {output: build(tree)})
    return made


def paint(color, **inputs):
    named = {name.replace("_", " "): value for name, value in inputs.items()}
    return material(lambda tree: node(tree, "BsdfPrincipled", {"Base Color": (*color, 1)} | named))


def glow(build):
    return material(lambda tree: node(tree, "Emission", {"Color": build(tree)}))


def pattern(name, is_float=False, alpha=False, size=16):
    image = bpy.data.images.new(name, size, size, alpha=True, float_buffer=is_float)
    y, x = np.mgrid[:size, :size] / size
    channels = x, y * y, (x > 0.5) ^ (y > 0.25), 0.2 + 0.8 * x if alpha else np.ones_like(x)
    image.pixels.foreach_set(np.stack(channels, axis=2, dtype=np.float32).ravel())
    return image


def saved(image, name, file_format="PNG"):
    assign(image, filepath_raw=str(FOLDER / name), file_format=file_format).save()
    return bpy.data.images.load(str(FOLDER / name))


def empty_scene():
    bpy.ops.wm.read_homefile(use_empty=True)
    scene = bpy.context.scene
    assign(scene.render, resolution_x=WIDTH, resolution_y=HEIGHT, resolution_percentage=100)
    assign(scene.render, engine="TANDEM", use_compositing=False)
    assign(scene.cycles, samples=64, use_denoising=False, use_adaptive_sampling=False)
    scene.world = bpy.data.worlds.new("world")
    tree_of(scene.world).nodes["Background"].inputs["Color"].default_value = 0.25, 0.3, 0.4, 1
    scene.camera = aim(place(bpy.data.cameras.new("camera"), (1, -8, 3.5), "camera"))
    return scene


def use_gpu(scene):
    """Cycles with CUDA, and Tandem with OpenCL."""
    cycles = bpy.context.preferences.addons["cycles"].preferences
    cycles.compute_device_type = "CUDA"
    cycles.refresh_devices()
    for device in cycles.devices:
        device.use = device.type == "CUDA"
    assert cycles.has_active_device(), "Cycles finds no CUDA device"
    scene.cycles.device = "GPU"
    kernel = os.environ.get("TANDEM_TEST_KERNEL", "auto")
    assign(preferences(), devices="opencl", kernel=kernel, fallback=False)


def lit_floor():
    lamp("AREA", (3, -3, 5), energy=350, size=2)
    return shape("plane", material=paint((0.5, 0.5, 0.5)), size=14)


def render_to(path, layers=False):
    settings = bpy.context.scene.render.image_settings
    if hasattr(settings, "media_type"):
        settings.media_type = "MULTI_LAYER_IMAGE" if layers else "IMAGE"
    assign(settings, file_format="OPEN_EXR_MULTILAYER" if layers else "OPEN_EXR")
    assign(settings, color_mode="RGBA", color_depth="32", views_format="INDIVIDUAL")
    bpy.context.scene.render.filepath = str(path)
    bpy.ops.render.render(write_still=True)


def pixels_of(path):
    image = bpy.data.images.load(str(path))
    return np.array(image.pixels[:]).reshape(image.size[1], image.size[0], -1)


def unsupported():
    from tandem_blender import status

    return status.latest.unsupported.lines()
