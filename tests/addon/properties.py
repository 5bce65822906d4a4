"""Finds and changes the properties that the add-on's tables speak of."""

import bpy
from studio import assign


def structs_of(scene):
    """By the table's name for their type, all of the scene's."""
    layer, world = scene.view_layers[0], scene.world
    found = [scene.cycles, scene.cycles_curves, scene.render, layer, layer.cycles, *layer.aovs]
    found += [world, world.cycles, world.cycles_visibility, world.mist_settings]
    for camera in bpy.data.cameras:
        found += [camera, camera.dof]
    for owner in (*bpy.data.materials, *bpy.data.lights, *scene.objects):
        found += [owner, owner.cycles]
    structs = {}
    for struct in found + [placed.light_linking for placed in scene.objects]:
        name = "Light" if isinstance(struct, bpy.types.Light) else struct.bl_rna.identifier
        structs.setdefault(name, []).append(struct)
    return structs


def entries_of(struct, keys):
    """Those that this Blender has."""
    return [struct.bl_rna.properties[key] for key in keys if key in struct.bl_rna.properties]


def is_plain(entry):
    return entry.type not in ("POINTER", "COLLECTION") and not entry.is_readonly


def other_values(value, entry):
    if entry.type == "ENUM":
        return [item.identifier for item in entry.enum_items if item.identifier != value]
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, str):
        return ["other"]
    if isinstance(value, int | float):
        step = 1 if entry.type == "INT" else abs(value) / 4 or 0.25
        return [value + step if value + step <= min(entry.soft_max, 1e6) else value - step]
    return [[other_values(part, entry)[0] for part in value]]


def change(struct, entry):
    """To some other value. False if Blender offers none."""
    if entry.type == "COLLECTION":
        getattr(struct, entry.identifier).add()
        return True
    if entry.type == "POINTER":
        assign(struct, **{entry.identifier: bpy.data.collections.new("other")})
        return True
    if struct.is_property_readonly(entry.identifier):
        return False
    before = repr(getattr(struct, entry.identifier))
    for value in other_values(getattr(struct, entry.identifier), entry):
        setattr(struct, entry.identifier, value)
        if repr(getattr(struct, entry.identifier)) != before:
            return True
    return False
