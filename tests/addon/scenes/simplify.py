"""Culling, and what else Simplify does to geometry."""

import bpy
from studio import assign, ball, lamp, lit_floor, material, node, paint, place, shape

from . import voxels
from .geometry import scatter
from .instances import POSITION, cubes, instancer_since_4_5, stored
from .strands import grow_hair, shows, through_nodes


def culled(placed, by_camera=True, by_distance=False):
    assign(placed.cycles, use_camera_cull=by_camera, use_distance_cull=by_distance)
    return placed


def field_in_a_mirror(scene):
    """A ball in the middle of the view shows what is beside and behind the camera."""
    assign(scene.render, use_simplify=True, resolution_x=128, resolution_y=96)
    assign(scene.camera, location=(0, 0, 4), rotation_euler=(1.3, 0, 0.2), scale=(2, 2, 2))
    mirror = material(lambda tree: node(tree, "BsdfAnisotropic", {"Roughness": 0}))
    shape("ico_sphere", (-0.6, 3, 3.3), mirror, smooth=True, radius=0.75, subdivisions=4)
    block = shape("cube", (0, 0, -50), shows("ObjectInfo", "Random", 4), size=1.6)
    host = shape("grid", (0.3, 0, 1), size=36, x_subdivisions=12, y_subdivisions=12)
    scatter(host, block)
    return host


def scene_camera_culling(scene):
    """Lamps stay, and an instance goes by the switch of its object, and not of its instancer."""
    culled(field_in_a_mirror(scene))
    assign(scene.cycles, use_camera_cull=True, camera_cull_margin=0.4)
    scene.camera.data.shift_x = 0.1
    red = paint((1, 0.1, 0.1))
    culled(lamp("POINT", (0, -2, 5), energy=900))
    culled(shape("cube", (-3, 0, 6), red))
    culled(shape("cube", (3, 0, 6), red), by_camera=False)
    group = bpy.data.collections.new("group")
    group.objects.link(culled(shape("cube", (0, 0, 90), red)))
    group.objects.link(shape("cube", (0, 0, 93), paint((0.1, 1, 0.1))))
    place(None, (0, -4, -85), instance_type="COLLECTION", instance_collection=group)


def scene_margin_of_camera_culling(scene):
    """Of a swarm above and beside the frame, only what is in the margin casts shadows into it."""
    assign(scene.render, use_simplify=True, pixel_aspect_y=1.2)
    assign(scene.cycles, use_camera_cull=True, camera_cull_margin=0.3)
    assign(scene.camera, location=(0, 0, 9), rotation_euler=(0, 0, 0)).data.shift_x = 0.05
    shape("plane", material=paint((0.5, 0.5, 0.5)), size=14)
    lamp("SUN", (4, 3, 3.6), energy=4)
    host = culled(shape("grid", (3.9, 2.9, 3), size=3.6, x_subdivisions=14, y_subdivisions=14))
    scatter(host, shape("cube", (0, 0, -50), size=0.17))


def scene_camera_and_distance_culling(scene):
    """With both, a thing stays if it is either in view or near."""
    culled(field_in_a_mirror(scene), by_distance=True)
    assign(scene.cycles, use_camera_cull=True, use_distance_cull=True, distance_cull_margin=6)
    assign(scene.camera.data, type="ORTHO", ortho_scale=4)
    for y in (5, 6.3, 8):
        culled(shape("cube", (y / 2 - 5, y, 3.4), paint((1, 0, 0)), size=0.6), False, True)


def scene_attributes_of_instances_that_are_not_culled(scene):
    """Their ids are all the same, so that only their order tells them apart."""
    scene.render.use_simplify = True
    assign(scene.cycles, use_distance_cull=True, distance_cull_margin=9)
    host = shape("grid", (0, 0, 0.5), size=5, rotation=(0, 0, 3))
    same = "StoreNamedAttribute", {"Name": "id", "Value": 7}, {"data_type": "INT"}
    through_nodes(host, same, cubes(instancer_since_4_5("tint"), 0.4), stored("tint", POSITION))
    culled(host, by_camera=False, by_distance=True)


def scene_simplified_geometry(scene):
    lit_floor()
    assign(scene.render, use_simplify=True, simplify_subdivision_render=1, simplify_volumes=0.3)
    assign(scene.render, simplify_child_particles_render=0.2, use_simplify_normals=True)
    assign(scene.render, simplify_subdivision=0, simplify_child_particles=0.6)
    shape("cube", (-2, 0, 1), paint((0.8, 0.3, 0.1))).modifiers.new("round", "SUBSURF")
    grow_hair(ball(0, paint((0.1, 0.5, 0.1))), count=60, child_type="INTERPOLATED")
    voxels.shown(voxels.vdb(voxels.grid("density", voxels.puff(8))), voxels.smoke(), (2, 0, 1))
