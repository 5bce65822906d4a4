"""Import a glTF file into Blender, and render it with Cycles on the CPU.

Needs a Python that has Blender 5.1 as its module bpy (pip install bpy). Points are in glTF's axes,
and each setting means what the flag of `tandem render` with its name does.
"""

import contextlib
import math
import os
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import bpy
import numpy as np
from mathutils import Matrix, Vector

Point = tuple[float, float, float]
# The materials that Tandem takes for outlines, which Blender must be told.
OUTLINES = {"littlest-tokyo": "outline"}
FROM_GLTF = Matrix(((1, 0, 0), (0, 0, -1), (0, 1, 0)))


@dataclass(frozen=True)
class Shot:
    look_from: Point
    look_at: Point
    fov: float  # In degrees, across the shorter side.
    size: tuple[int, int]
    env: Path
    samples: int
    bounces: int = 12
    threads: int = 0
    seed: int = 0

    def tandem_flags(self) -> list[str]:
        """What makes Tandem take the same picture."""
        flags = {
            "frame": 0,
            "camera": "auto",
            "look-from": ",".join(map(str, self.look_from)),
            "look-at": ",".join(map(str, self.look_at)),
            "fov": self.fov,
            "size": "x".join(map(str, self.size)),
            "env": self.env,
            "samples": self.samples,
            "bounces": self.bounces,
            "threads": self.threads,
            "seed": self.seed,
            "lamp-units": "physical",
        }
        return [f"--{name}={value}" for name, value in flags.items()]


@contextlib.contextmanager
def silenced() -> Iterator[None]:
    """Blender writes to the descriptor itself, not through Python."""
    sys.stdout.flush()
    saved = os.dup(1)
    with open(os.devnull, "w") as nowhere:
        os.dup2(nowhere.fileno(), 1)
    try:
        yield
    finally:
        sys.stdout.flush()
        os.dup2(saved, 1)
        os.close(saved)


def find_model(corpus: Path, name: str) -> Path:
    for suffix in ("glb", "gltf"):
        if found := sorted(corpus.glob(f"**/{name}/**/*.{suffix}")):
            return found[0]
    sys.exit(f"{corpus} has no folder {name} with a glTF file")


def import_model(path: Path) -> None:
    """Replace Blender's scene with the file's, at the start of its first animation."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=str(path), disable_bone_shape=True, loglevel=40)
    bpy.context.scene.frame_set(0)


def treat_outlines(model: str) -> None:
    if model in OUTLINES:
        treat_as_outline(OUTLINES[model])


def treat_as_outline(material: str) -> None:
    """Let only the camera see this material, and only its front, as Tandem does with outlines."""
    tree = bpy.data.materials[material].node_tree
    is_seen = tree.nodes.new("ShaderNodeMath")
    is_seen.operation, is_seen.use_clamp = "SUBTRACT", True
    path, geometry = tree.nodes.new("ShaderNodeLightPath"), tree.nodes.new("ShaderNodeNewGeometry")
    tree.links.new(path.outputs["Is Camera Ray"], is_seen.inputs[0])
    tree.links.new(geometry.outputs["Backfacing"], is_seen.inputs[1])
    bsdf = next(node for node in tree.nodes if node.type == "BSDF_PRINCIPLED")
    tree.links.new(is_seen.outputs[0], bsdf.inputs["Alpha"])


def corners() -> np.ndarray:
    """Those of the box around each mesh."""
    to_gltf = FROM_GLTF.transposed()
    return np.array(
        [
            to_gltf @ (each.matrix_world @ Vector(corner))
            for each in bpy.context.evaluated_depsgraph_get().objects
            if each.type == "MESH"
            for corner in each.bound_box
        ]
    )


def set_camera(shot: Shot) -> None:
    scene = bpy.context.scene
    place = FROM_GLTF @ Vector(shot.look_from)
    forward = FROM_GLTF @ Vector(shot.look_at) - place
    lens = bpy.data.cameras.new("shot")
    lens.sensor_fit = "VERTICAL" if shot.size[1] < shot.size[0] else "HORIZONTAL"
    lens.sensor_width = lens.sensor_height = 24
    lens.lens = 12 / math.tan(math.radians(shot.fov) / 2)
    lens.clip_start, lens.clip_end = 1e-4 * forward.length, 1e4 * forward.length
    scene.camera = bpy.data.objects.new("shot", lens)
    scene.camera.location = place
    scene.camera.rotation_euler = forward.to_track_quat("-Z", "Y").to_euler()
    scene.collection.objects.link(scene.camera)
    scene.render.resolution_x, scene.render.resolution_y = shot.size
    scene.render.resolution_percentage = 100


def set_environment(path: Path) -> None:
    bpy.context.scene.world = bpy.data.worlds.new("shot")
    tree = bpy.context.scene.world.node_tree
    texture = tree.nodes.new("ShaderNodeTexEnvironment")
    texture.image = bpy.data.images.load(str(path))
    tree.links.new(texture.outputs["Color"], tree.nodes["Background"].inputs["Color"])


def set_integrator(shot: Shot) -> None:
    scene = bpy.context.scene
    scene.render.engine = "CYCLES"
    scene.render.threads_mode = "FIXED" if shot.threads else "AUTO"
    scene.render.threads = max(shot.threads, 1)
    cycles = scene.cycles
    cycles.seed = shot.seed
    cycles.use_adaptive_sampling = cycles.use_denoising = False
    for kind in ("max", "diffuse", "glossy", "transmission", "volume"):
        setattr(cycles, f"{kind}_bounces", shot.bounces)
    cycles.transparent_max_bounces = 64  # As Tandem has it for a model.


def set_shot(shot: Shot) -> None:
    set_camera(shot)
    set_environment(shot.env)
    set_integrator(shot)


def save(image: bpy.types.Image, path: Path) -> None:
    scene = bpy.context.scene
    scene.view_settings.view_transform = "Standard"
    settings = scene.render.image_settings
    is_exr = path.suffix == ".exr"
    settings.file_format = "OPEN_EXR" if is_exr else "PNG"
    settings.color_mode, settings.color_depth = "RGBA", "32" if is_exr else "8"
    image.save_render(str(path))


def timed_render(samples: int) -> float:
    bpy.context.scene.cycles.samples = samples
    bpy.context.scene.update_tag()
    start = time.perf_counter()
    bpy.ops.render.render()
    return time.perf_counter() - start


def render(shot: Shot, output: Path) -> float:
    """Write the imported model as an EXR. Return the seconds it took, without scene set-up."""
    scene = bpy.context.scene
    set_shot(shot)
    # The first render builds the BVH and loads the images, which the second finds ready.
    scene.render.use_persistent_data = True
    timed_render(1)
    seconds = timed_render(shot.samples)
    save(bpy.data.images["Render Result"], output)
    return seconds


def read_image(path: Path) -> np.ndarray:
    """RGB, with rows from the bottom up."""
    image = bpy.data.images.load(str(path))
    return np.reshape(image.pixels[:], (image.size[1], image.size[0], 4))[..., :3]


def write_image(path: Path, pixels: np.ndarray) -> None:
    """Write linear RGB, with rows from the bottom up, as an EXR or a PNG."""
    height, width = pixels.shape[:2]
    image = bpy.data.images.new(path.name, width, height, float_buffer=True)
    image.colorspace_settings.name = "Linear Rec.709"
    image.pixels = np.dstack([pixels, np.ones((height, width))]).ravel()
    save(image, path)
