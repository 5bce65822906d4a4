"""Light linking, shadow linking, light groups and Fast GI."""

import bpy
from studio import assign, ball, glow, lamp, lit_floor, material, node, paint, place, shape

from .film import still_life


def linked(emitter, kind, included=(), excluded=()):
    """`kind` is "receiver" or "blocker". The members are objects or collections."""
    collection = bpy.data.collections.new(kind)
    for member in (*included, *excluded):
        is_group = isinstance(member, bpy.types.Collection)
        (collection.children if is_group else collection.objects).link(member)
    for members, entries in (
        (collection.objects, collection.collection_objects),
        (collection.children, collection.collection_children),
    ):
        for member, entry in zip(members, entries, strict=True):
            entry.light_linking.link_state = "EXCLUDE" if member in excluded else "INCLUDE"
    setattr(emitter.light_linking, f"{kind}_collection", collection)
    return emitter


def group_of(*members):
    group = bpy.data.collections.new("group")
    for member in members:
        group.objects.link(member)
    return group


def row_of_balls(scene):
    scene.world, scene.cycles.samples = None, 256
    floor = shape("plane", material=paint((0.6, 0.6, 0.6), Roughness=0.3), size=14)
    steel = paint((0.9, 0.9, 0.9), Metallic=1, Roughness=0.2)
    return floor, ball(-2), ball(0, steel), ball(2, paint((0.8, 0.8, 0.8), Subsurface_Weight=1))


def panel(location, color):
    return assign(shape("plane", location, glow(lambda tree: color)), rotation_euler=(0.5, 0, 0))


def fog(location):
    mist = material(lambda tree: node(tree, "VolumeScatter", {"Density": 0.5}), "Volume")
    return shape("cube", location, mist, size=1.5)


def scene_light_linking(scene):
    floor, matte, steel, wax = row_of_balls(scene)
    cloud = fog((0, 2.5, 1))
    linked(lamp("AREA", (-3, -3, 4), energy=300, size=2, color=(1, 0.2, 0.2)), "receiver", [matte])
    green = lamp("POINT", (3, -3, 3), energy=300, shadow_soft_size=0.6, color=(0.2, 1, 0.2))
    linked(green, "receiver", excluded=[floor, steel, cloud])
    sun = lamp("SUN", (0, -1, 3), energy=2, angle=0.4, color=(0.2, 0.2, 1))
    linked(sun, "receiver", [group_of(floor, steel, wax, cloud)], [wax])
    linked(panel((0, -1, 3.5), (4, 4, 1, 1)), "receiver", [steel, wax])


def scene_light_linking_of_instances(scene):
    floor, matte, steel, wax = row_of_balls(scene)
    pair = group_of(matte, steel)
    copies = [
        place(None, (0, y, 0), instance_type="COLLECTION", instance_collection=pair)
        for y in (2, -2)
    ]
    linked(lamp("SUN", (1, -2, 3), energy=2, color=(1, 0.3, 0.2)), "receiver", [copies[0], floor])
    linked(lamp("SUN", (-1, -2, 3), energy=2, color=(0.2, 0.3, 1)), "receiver", [matte, wax])


def scene_shadow_linking(scene):
    floor, matte, steel, wax = row_of_balls(scene)
    floor.active_material = paint((0.8, 0.8, 0.8), Metallic=0.7, Roughness=0.15)
    veil = shape("plane", (-2, 1, 2), paint((1, 1, 1), Alpha=0.6))
    red = lamp("AREA", (0, 5, 2.5), energy=100, size=3, color=(1, 0.3, 0.2))
    linked(red, "blocker", [matte, veil])
    sun = lamp("SUN", (2, -1, 3), energy=2, angle=0.5, color=(0.2, 0.3, 1))
    linked(sun, "blocker", excluded=[steel, wax, fog((2.5, -2, 1))])


def scene_shadow_linking_past_objects_in_no_collection(scene):
    floor, matte, _, _ = row_of_balls(scene)
    floor.active_material = paint((0.8, 0.8, 0.8), Metallic=1, Roughness=0.2)
    linked(lamp("AREA", (0, 5, 2.5), energy=100, size=3), "blocker", [matte])


def scene_shadow_linking_of_a_mesh(scene):
    _, matte, _, wax = row_of_balls(scene)
    linked(panel((0, -1, 4), (9, 9, 9, 1)), "blocker", [matte, wax])


def scene_light_groups(scene):
    scene.cycles.samples, scene.cycles.film_exposure = 256, 0.5
    for name in ("key", "glow", "sky", "empty"):
        scene.view_layers[0].lightgroups.add(name=name)
    still_life()
    bpy.data.objects["lamp"].lightgroup = scene.world.lightgroup = "key"
    lamp("SUN", (-1, -1, 1), energy=1, angle=0.5).lightgroup = "sky"
    lamp("POINT", (0, -3, 1), energy=30)
    panel((-2, 1, 2.5), (1, 3, 1, 1)).lightgroup = "glow"
    fire = material(lambda tree: node(tree, "VolumePrincipled", {"Emission Strength": 1}), "Volume")
    shape("cube", (2.5, 2, 1.2), fire).lightgroup = "glow"


def fast_gi(scene, method, **settings):
    assign(scene.cycles, use_fast_gi=True, fast_gi_method=method, samples=256, **settings)
    assign(scene.world.light_settings, ao_factor=0.6, distance=1.5)
    floor = lit_floor()
    shape("cube", (0, 3, 2), paint((0.8, 0.2, 0.1))).scale = 4, 0.2, 2.5
    ball(-2, paint((0.9, 0.9, 0.9), Metallic=1, Roughness=0.1))
    ball(0, paint((0.2, 0.8, 0.3), Alpha=0.7))
    ball(2, paint((1, 1, 1), Transmission_Weight=1, Roughness=0.1))
    return floor


def scene_fast_gi(scene):
    fast_gi(scene, "REPLACE")


def scene_fast_gi_after_two_bounces_under_a_sky(scene):
    fast_gi(scene, "REPLACE", ao_bounces_render=2).cycles.ao_distance = 0.3
    tree = scene.world.node_tree
    tree.links.new(node(tree, "TexGradient").outputs[0], tree.nodes["Background"].inputs[0])


def scene_fast_gi_that_adds(scene):
    fast_gi(scene, "ADD")
    scene.view_layers[0].use_pass_ambient_occlusion = True


def scene_ambient_occlusion_pass(scene):
    fast_gi(scene, "ADD")
    assign(scene.cycles, use_fast_gi=False, film_exposure=0.7)
    scene.view_layers[0].use_pass_ambient_occlusion = True
    panel((-2, -1, 2), (1, 1, 1, 1))
    shaded = glow(lambda tree: node(tree, "AmbientOcclusion", {"Distance": 0}))
    shape("cube", (3, -1.5, 0.6), shaded, size=1)
