"""Each of these returns a function that bakes, and saves the maps in place of a picture."""

import bpy
import numpy as np
from studio import (
    FOLDER,
    HEIGHT,
    WIDTH,
    assign,
    ball,
    lamp,
    lit_floor,
    material,
    node,
    paint,
    pixels_of,
    shape,
)

LIGHT = {"DIRECT", "INDIRECT"}
SPACES = "OBJECT", "TANGENT"
LOBES = {"DIFFUSE", "GLOSSY", "TRANSMISSION", "EMIT"}


def new_map(placed, size=(WIDTH, HEIGHT), tiled=False):
    image = bpy.data.images.new("map", *size, alpha=True, float_buffer=True, tiled=tiled)
    for slot in placed.material_slots:
        tree = slot.material.node_tree
        tree.nodes.active = assign(node(tree, "TexImage", image=image), select=True)
    return image


def select(*objects):
    """The last becomes the active one."""
    for placed in bpy.context.scene.objects:
        placed.select_set(placed in objects)
    bpy.context.view_layer.objects.active = objects[-1]


def pixels_in(image):
    return np.array(image.pixels[:], np.float32).reshape(HEIGHT, WIDTH, 4)


def bakes(read, jobs, **common):
    """Each job is a type, or the arguments of the operator."""

    def shoot(path):
        maps = {}
        for name, job in jobs.items():
            arguments = {"margin": 2, "use_clear": True} | common
            arguments |= {"type": job} if isinstance(job, str) else job
            assert bpy.ops.object.bake(**arguments) == {"FINISHED"}
            maps[f"ViewLayer.{name}"] = read()[::-1]
        np.savez(path.with_suffix(".npz"), **maps)

    return shoot


def worn_paint(tree):
    noise = node(tree, "TexNoise", {"Scale": 3})
    checks = node(tree, "TexChecker", {"Vector": node(tree, "UVMap"), "Color2": (0, 0, 0, 1)})
    inputs = {
        "Base Color": noise.outputs["Color"],
        "Roughness": noise,
        "Normal": node(tree, "Bump", {"Height": noise, "Distance": 0.1}),
        "Emission Color": checks,
        "Emission Strength": 0.2,
    }
    return node(tree, "BsdfPrincipled", inputs)


def monkey_on_floor(build=worn_paint):
    lit_floor()
    ball(1.9, paint((0.8, 0.1, 0.1)))
    monkey = shape("monkey", (0, 0, 1), material(build), smooth=True)
    assign(monkey, rotation_euler=(0.2, 0, 0.5), scale=(1, 1.2, 0.9))
    monkey.modifiers.new("smooth", "SUBSURF").render_levels = 1
    select(monkey)
    return monkey


def scene_bake_data(scene):
    scene.cycles.samples = 32
    image = new_map(monkey_on_floor())
    jobs = {name.title(): name for name in ("UV", "ROUGHNESS", "EMIT", "AO")}
    jobs |= {f"In {space}": {"type": "NORMAL", "normal_space": space} for space in SPACES}
    jobs["Albedo"] = {"type": "DIFFUSE", "pass_filter": {"COLOR"}}
    return bakes(lambda: pixels_in(image), jobs)


def scene_bake_position(scene):
    """Cycles sums the samples' positions, where Tandem gives one."""
    scene.cycles.samples = 1
    image = new_map(monkey_on_floor())
    return bakes(lambda: pixels_in(image), {"Position": "POSITION"})


def scene_bake_light(scene):
    image = new_map(monkey_on_floor())
    jobs = {
        "Combined": {"type": "COMBINED", "pass_filter": LIGHT | LOBES},
        "Diffuse": {"type": "DIFFUSE", "pass_filter": LIGHT | {"COLOR"}},
        "Bounced": {"type": "DIFFUSE", "pass_filter": {"INDIRECT"}},
        "Highlights": {"type": "GLOSSY", "pass_filter": {"DIRECT", "COLOR"}},
        "Shadow": "SHADOW",
    }
    return bakes(lambda: pixels_in(image), jobs)


def scene_bake_parts_of_combined(scene):
    def build(tree):
        inputs = {"Base Color": (0.3, 0.7, 0.4, 1), "Transmission Weight": 0.5, "Alpha": 0.7}
        return node(tree, "BsdfPrincipled", inputs)

    image = new_map(monkey_on_floor(build))
    scene.render.bake.view_from = "ACTIVE_CAMERA"
    jobs = {
        "Combined": {"type": "COMBINED", "pass_filter": LIGHT | {"DIFFUSE"}},
        "Shine": {"type": "COMBINED", "pass_filter": {"DIRECT", "GLOSSY"}},
        "Bounced": {"type": "COMBINED", "pass_filter": {"INDIRECT"} | LOBES},
        "Through": {"type": "TRANSMISSION", "pass_filter": LIGHT | {"COLOR"}},
    }
    return bakes(lambda: pixels_in(image), jobs)


def scene_bake_cut_outs(scene):
    """Its subdivision is adaptive, which a bake does not heed."""

    def build(tree):
        checks = node(tree, "TexChecker", {"Color1": (0.6, 0.6, 0.6, 1), "Color2": (0, 0, 0, 1)})
        return node(tree, "BsdfPrincipled", {"Alpha": checks.outputs["Color"]})

    scene.cycles.samples = 16
    monkey = monkey_on_floor(build)
    if bpy.app.version >= (5, 0):
        monkey.modifiers[0].use_adaptive_subdivision = True
    image = new_map(monkey)
    return bakes(lambda: pixels_in(image), {"Combined": "NORMAL", "Occlusion": "AO"})


def scene_bake_environment(scene):
    tree = scene.world.node_tree
    tree.links.new(node(tree, "TexNoise").outputs["Color"], tree.nodes["Background"].inputs[0])
    bpy.data.objects.remove(scene.camera)
    scene.cycles.samples = 4
    image = new_map(shape("uv_sphere", (0.2, 0, 0), paint((1, 1, 1))))
    return bakes(lambda: pixels_in(image), {"Combined": "ENVIRONMENT"})


def scene_bake_selected_to_active(scene):
    """The sources are one merged mesh, and one that is mirrored and has another user."""
    scene.cycles.samples = 16
    sources = [shape("monkey", (x, 0, 0), material(worn_paint), smooth=True) for x in (-1.5, 1.5)]
    sources[1].scale.x = -1
    shape("cube", (0, 5, 0)).data = sources[1].data
    low = shape("plane", material=paint((1, 1, 1)), rotation=(np.pi / 2, 0, 0))
    cage = shape("plane", (0, -1.2, 0), rotation=(np.pi / 2, 0, 0))
    low.scale = cage.scale = 3, 1.2, 1
    cage.hide_render = True
    image = new_map(low)
    select(*sources, low)
    jobs = {
        "Combined": {"type": "NORMAL", "use_cage": True, "cage_object": cage.name},
        "Albedo": {"type": "DIFFUSE", "pass_filter": {"COLOR"}, "cage_extrusion": 1.2},
    }
    return bakes(lambda: pixels_in(image), jobs, use_selected_to_active=True)


def scene_bake_tiles(scene):
    """The floor is on two UDIM tiles."""
    lamp("AREA", (3, -3, 5), energy=350, size=2)
    ball(0)
    floor = shape("grid", material=paint((0.6, 0.5, 0.2)), size=4, x_subdivisions=4)
    for corner in floor.data.uv_layers[0].data:
        corner.uv.x *= 2
    image = new_map(floor, tiled=True)
    with bpy.context.temp_override(edit_image=image):
        bpy.ops.image.tile_add(number=1002, width=WIDTH, height=HEIGHT, float=True, fill=True)
    select(floor)

    def read():
        assign(image, filepath_raw=str(FOLDER / "map.<UDIM>.exr"), file_format="OPEN_EXR").save()
        tiles = [pixels_of(FOLDER / f"map.{number}.exr") for number in (1001, 1002)]
        return np.hstack(tiles)[:, ::2].astype(np.float32)

    return bakes(read, {"Combined": {"type": "COMBINED", "pass_filter": LIGHT | LOBES}})


def scene_bake_color_attribute(scene):
    lit_floor()
    ball(0.3).location.z = 1.2
    grid = shape(
        "grid",
        (0, 0, 0.3),
        material(worn_paint),
        size=4,
        x_subdivisions=WIDTH - 1,
        y_subdivisions=HEIGHT - 1,
    )
    scene.cycles.samples = 16
    scene.render.bake.target = "VERTEX_COLORS"
    grid.data.color_attributes.active_color = grid.data.color_attributes.new(
        "baked", "FLOAT_COLOR", "POINT"
    )
    select(grid)

    def read():
        colors = np.empty((HEIGHT, WIDTH, 4), np.float32)
        grid.data.color_attributes["baked"].data.foreach_get("color", colors.ravel())
        return colors

    jobs = {"Combined": {"type": "COMBINED", "pass_filter": LIGHT | LOBES}}
    return bakes(read, jobs, target="VERTEX_COLORS")
