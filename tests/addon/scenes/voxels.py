"""Volume objects, grids from geometry nodes, and smoke."""

import atexit
import contextlib
import ctypes
import functools
import runpy
from pathlib import Path

import bpy
import numpy as np
from studio import FOLDER, assign, feed, lamp, lit_floor, material, node, paint, place, shape

from .strands import through_nodes

vdb_files = runpy.run_path(str(Path(__file__).parents[2] / "support/vdb_files.py"))
grid = vdb_files["dense"]


def puff(side=24, seed=0):
    """A ball with a ragged inside, from 0 to 1."""
    x, y, z = np.mgrid[-1 : 1 : side * 1j, -1 : 1 : side * 1j, -1 : 1 : side * 1j]
    waves = 0.6 + 0.4 * np.sin(7 * x + seed) * np.sin(5 * y + 9 * z)
    return np.clip(3 * (1 - np.sqrt(x * x + y * y + z * z)), 0, 1) * waves * (x + z < 0.8)


def vdb(*grids):
    path = vdb_files["write"](FOLDER / f"{len(list(FOLDER.glob('*.vdb')))}.vdb", *grids)
    return assign(bpy.data.volumes.new("volume"), filepath=str(path))


def smoke(**inputs):
    named = {name.replace("_", " "): value for name, value in inputs.items()}
    return medium(lambda tree: node(tree, "VolumePrincipled", {"Density": 6} | named))


def medium(build):
    return material(build, "Volume")


def shown(data, shader, location=(0, 0, 1.1), **values):
    # Cycles takes seconds to prepare each, which its second render is spared.
    bpy.context.scene.render.use_persistent_data = True
    if shader:
        data.materials.append(shader)
    return place(data, location, "volume", **values)


def glowing(build):
    """Absorbs as much as it is dense, and shines in a colour."""

    def shader(tree):
        density = node(tree, "VolumeInfo").outputs["Density"]
        strength = node(tree, "Math", {0: density, 1: 5}, operation="MULTIPLY")
        inputs = {"Color": (0, 0, 0, 1), "Density": 5, "Emission Strength": strength}
        return node(tree, "VolumePrincipled", inputs | {"Emission Color": build(tree)})

    return medium(shader)


def scene_vdb_files(scene):
    """With no material; scaled, where the density follows the object; and where it does not."""
    lit_floor()
    scene.cycles.volume_bounces = 2
    shown(vdb(grid("density", 8 * puff())), None, (-2, 0, 1.1))
    for x, space in ((0, "OBJECT"), (2, "WORLD")):
        data = vdb(grid("density", puff(), size=6))
        data.render.space = space
        shader = smoke(Color=(0.9, 0.5, 0.2, 1), Density=2, Anisotropy=0.4)
        shown(data, shader, (x, 0, 1.1), scale=(0.3, -0.25, 0.4), rotation_euler=(0.3, 0.2, 1))


def scene_fire_and_colour_grids(scene):
    lit_floor()
    shape_of_it = puff()
    color = np.stack([shape_of_it, puff(seed=2), 1 - shape_of_it], axis=3)
    grids = grid("density", shape_of_it), grid("tint", color), grid("temperature", puff(12, 1), 1.5)
    shown(vdb(*grids), smoke(Color=(1, 1, 1, 1), Color_Attribute="tint"), (-1.3, 0, 1.1))
    fire = smoke(Density=2, Blackbody_Intensity=1, Temperature=2200, Color_Attribute="none")
    shown(vdb(*grids), fire, (1.3, 0, 1.1))


def scene_sharp_flames(scene):
    """Cycles 5 blends the glow of coarse voxels, and not their temperatures."""

    def through_math(tree):
        heat = node(tree, "VolumeInfo").outputs["Temperature"]
        kelvins = node(tree, "Math", {0: heat, 1: 1500}, operation="MULTIPLY")
        inputs = {"Blackbody Intensity": 1, "Temperature": kelvins, "Temperature Attribute": ""}
        return node(tree, "VolumePrincipled", inputs)

    scene.cycles.samples = 256
    heat = grid("temperature", np.random.default_rng(1).random((4, 4, 4)) > 0.6)
    grids = heat, grid("density", np.ones((4, 4, 4)))
    shown(vdb(*grids), smoke(Density=1, Blackbody_Intensity=1, Temperature=1500), (-1.3, 0, 0.9))
    shown(vdb(*grids), medium(through_math), (1.6, 0, 0.9))


def scene_grids_as_attributes(scene):
    """The box shows too, since the shader of the last is dense beyond its grid."""
    wind = np.stack([puff(seed=seed) for seed in range(3)], axis=3)
    grids = grid("density", puff()), grid("wind", wind), grid("flame", puff(10), 1.5)
    sources = (
        lambda tree: node(tree, "Attribute", attribute_name="wind").outputs["Vector"],
        lambda tree: node(tree, "Attribute", attribute_name="wind").outputs["Fac"],
        lambda tree: node(tree, "VolumeInfo").outputs["Flame"],
        lambda tree: node(tree, "TexCoord").outputs["Generated"],
    )
    for index, source in enumerate(sources):
        shown(vdb(*grids), glowing(source), (1.4 * index - 2.1, 0, 1.6), scale=(0.7,) * 3)
    solid = vdb_files["level_set_ball"]("surface", 0.5, 0.02)

    def inside(tree):
        distance = node(tree, "Attribute", attribute_name="surface").outputs["Fac"]
        density = node(tree, "MapRange", {0: distance, 1: 0.02, 2: 0, 3: 0.5, 4: 6})
        return node(tree, "VolumeAbsorption", {"Density": density, "Color": (0.8, 0.1, 0.1, 1)})

    shown(vdb(solid), medium(inside), (0, -1, 0))


def scene_linear_and_cubic_grids(scene):
    values = (np.random.default_rng(1).random((4, 4, 4)) > 0.8) * 1.0
    for x, interpolation in ((-1.4, "LINEAR"), (1.4, "CUBIC")):
        shader = glowing(lambda tree: (1, 0.7, 0.4, 1))
        shader.cycles.volume_interpolation = interpolation
        shown(vdb(grid("density", values)), shader, (x, 0, 0.9))


def scene_overlapping_grids(scene):
    """Two have the very same box, two stand in a row, and the camera is in a fifth."""
    lit_floor()
    for color, turn in (((0.9, 0.2, 0.1, 1), 0), ((0.1, 0.3, 0.9, 1), 2)):
        data = vdb(grid("density", puff(seed=turn)))
        shown(data, smoke(Color=color, Density=2), (-1, 0, 1.1))
        shown(data, None, (1 + 0.3 * turn, 0, 1.1))
    shown(vdb(grid("density", 0.01 * puff(), 24)), smoke(), (0, -3, 2))


def scene_grids_from_nodes(scene):
    lit_floor()
    shader = smoke(Color=(0.8, 0.8, 0.9, 1), Density=3)
    filled = ("MeshToVolume", {"Voxel Amount": 24}), ("SetMaterial", {"Material": shader})
    through_nodes(shape("monkey", (-1.4, 0, 1)), *filled)
    sources = shape("grid", (1.5, 0, 0.8), x_subdivisions=1, y_subdivisions=1, size=1.4)
    cube = ("VolumeCube", {"Density": 4, "Min": (-0.3, -0.3, -0.6), "Max": (0.3, 0.3, 0.6)})
    through_nodes(sources, ("InstanceOnPoints", {"Instance": cube}))


def scene_volume_sequence_and_modifier(scene):
    lit_floor()
    for frame in (1, 2, 3):
        density = grid("density", puff(seed=2 * frame), size=frame * 0.7)
        path = vdb_files["write"](FOLDER / f"puff_{frame:03}.vdb", density)
    data = assign(bpy.data.volumes.new("sequence"), filepath=str(path))
    assign(data, is_sequence=True, frame_duration=3, frame_start=5, sequence_mode="REPEAT")
    shown(data, smoke(), (-1.4, 0, 1.1))
    source = assign(shape("torus", (1.4, 0, 1), rotation=(1, 0, 0)), hide_render=True)
    filled = shown(bpy.data.volumes.new("empty"), smoke(Color=(0.2, 0.8, 0.3, 1)))
    assign(filled.modifiers.new("fill", "MESH_TO_VOLUME"), object=source, voxel_amount=40)
    scene.frame_set(9)


def drifting(scene):
    """A ball, and a wind that shears it."""
    # Cycles' majorants ignore motion, so that only its ray marching finds all that has moved.
    if hasattr(scene.cycles, "volume_biased"):
        scene.cycles.volume_biased = True
    wind = np.zeros((30, 30, 30, 3))
    wind[..., 0], wind[..., 2] = 0.9, np.linspace(-1.5, 1.5, 30)[:, None, None]
    return grid("density", puff(12), 1), wind, glowing(lambda tree: (1, 0.7, 0.4, 1))


def scene_velocity_grids(scene):
    """As vectors, as three grids of numbers, and none in an object that moves."""
    scene.render.use_motion_blur = True
    density, wind, shader = drifting(scene)
    shown(vdb(density, grid("velocity", wind, 2.5)), shader, (-1.8, 0, 1))
    parts = [grid(f"vel.{axis}", 40 * wind[..., index], 2.5) for index, axis in enumerate("xyz")]
    data = vdb(density, *parts)
    data.grids.load()
    shown(assign(data, velocity_grid="vel", velocity_unit="SECOND"), shader, (0, 0, 1))
    carried = shown(vdb(density), shader)
    for frame, height in ((0, -1), (2, 3)):
        assign(carried, location=(1.9, 0, height)).keyframe_insert("location", frame=frame)


def scene_velocity_grid_before_the_end_of_the_frame(scene):
    assign(scene.render, use_motion_blur=True, motion_blur_position="END")
    density, wind, shader = drifting(scene)
    shown(vdb(density, grid("velocity", wind, 2.5)), shader, (-1, 0, 0.6), scale=(2, 2, 2))


@functools.cache
def mend_mantaflow():
    """In PyPI's bpy, its classes have lost their bases, so no fluid can be simulated or loaded."""
    import manta

    def inherit(name, *bases):
        derived = getattr(manta, name)
        words = (ctypes.c_void_p * 64).from_address(id(derived))
        order = derived, *(getattr(manta, base) for base in bases), manta.PbClass, object
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(order))
        words[list(words).index(id(derived.__mro__))] = id(order)
        ctypes.pythonapi.PyType_Modified(ctypes.py_object(derived))

    grids = {"LevelsetGrid": "RealGrid", "MACGrid": "VecGrid", "FlagGrid": "IntGrid"}
    for derived, base in grids.items():
        inherit(derived, base, "GridBase")
        inherit(base, "GridBase")
    inherit("Solver")
    # It aborts if a domain outlives Python.
    atexit.register(bpy.ops.wm.read_homefile, use_empty=True)


def simulated(scene, shader, **settings):
    mend_mantaflow()
    domain = shape("cube", (0, 0, 1.3), shader, size=2.6)
    domain.modifiers.new("fluid", "FLUID").fluid_type = "DOMAIN"
    cache = {"cache_directory": str(FOLDER / "smoke"), "cache_frame_end": 12, "cache_type": "ALL"}
    assign(
        domain.modifiers[0].domain_settings, resolution_max=20, time_scale=3, **cache, **settings
    )
    source = assign(shape("ico_sphere", (0.3, 0, 0.6), radius=0.45), hide_render=True)
    source.modifiers.new("fluid", "FLUID").fluid_type = "FLOW"
    flow = source.modifiers[0].flow_settings
    assign(flow, flow_type="BOTH", flow_behavior="INFLOW", smoke_color=(0.2, 0.5, 0.9))
    # It keeps its noise in the working folder.
    with bpy.context.temp_override(object=domain, active_object=domain), contextlib.chdir(FOLDER):
        bpy.ops.fluid.free_all()
        bpy.ops.fluid.bake_all()
        scene.frame_set(10)


# Before 5.2, Mantaflow also leaves an exception behind in bpy.
if bpy.app.version >= (5, 2):

    def scene_smoke_and_fire(scene):
        lit_floor()
        fire = {"Blackbody_Intensity": 1, "Temperature": 700}
        simulated(scene, smoke(Color=(1, 1, 1, 1), Color_Attribute="color", **fire))

    def scene_smoke_with_noise_in_an_adaptive_domain(scene):
        lamp("SUN", (3, -3, 5), energy=4)
        shape("plane", material=paint((0.5, 0.5, 0.5)), size=14)
        shader = smoke()
        tree = shader.node_tree
        flame = node(tree, "Attribute", attribute_name="flame").outputs["Fac"]
        feed(tree, tree.nodes["Principled Volume"].inputs["Emission Strength"], flame)
        scene.render.use_motion_blur = True
        simulated(scene, shader, use_noise=True, use_adaptive_domain=True, velocity_scale=4)
