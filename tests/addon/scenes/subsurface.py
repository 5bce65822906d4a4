"""Each method of subsurface scattering, in dark and bright colours, lit from behind."""

import bpy
from studio import ball, lamp, lit_floor, material, node

DARK, BRIGHT = (0.15, 0.04, 0.01, 1), (0.95, 0.8, 0.5, 1)
METHODS = bpy.types.ShaderNodeSubsurfaceScattering.bl_rna.properties["falloff"].enum_items


def wax(method, color, scale, anisotropy):
    inputs = {"Color": color, "Scale": scale, "Radius": (1, 0.6, 0.3)}

    def build(tree):
        # Some methods hide this input, so it is set first.
        made = node(tree, "SubsurfaceScattering", inputs | {"Anisotropy": anisotropy})
        made.falloff = method
        return made

    return material(build)


def flesh(method, color, scale, anisotropy):
    inputs = {"Base Color": color, "Subsurface Weight": 1, "Subsurface Scale": scale}

    def build(tree):
        made = node(tree, "BsdfPrincipled", inputs)
        by_name = {socket.name: socket for socket in made.inputs}
        by_name["Subsurface Anisotropy"].default_value = anisotropy
        made.subsurface_method = method
        return made

    return material(build)


def backlit_floor(scene):
    scene.cycles.samples = 128
    lit_floor()
    lamp("AREA", (0, 4, 2), energy=300, size=3)


def balls(scene, method, scale):
    backlit_floor(scene)
    # Before the legacy walk had that name, no method took a negative anisotropy.
    backwards = -0.7 if "RANDOM_WALK_LEGACY" in METHODS else 0.3
    ball(-2.3, wax(method, DARK, scale, 0))
    ball(-0.8, wax(method, BRIGHT, scale, backwards))
    ball(0.8, flesh(method, BRIGHT, scale, 0))
    ball(2.3, flesh(method, DARK, scale, backwards))
    ball(-1.2, wax(method, BRIGHT, scale / 4, 0.97), y=-2)
    ball(1.2, flesh(method, (0.8, 0.5, 0.3, 1), scale / 4, 0.8), y=-2)


def scene_subsurface_random_walk(scene):
    balls(scene, "RANDOM_WALK", 0.3)
    scene.cycles.samples = 512


def scene_subsurface_legacy(scene):
    balls(scene, "RANDOM_WALK_LEGACY" if "RANDOM_WALK_LEGACY" in METHODS else "RANDOM_WALK", 2)


def scene_subsurface_skin(scene):
    balls(scene, "RANDOM_WALK_SKIN", 0.5)


def scene_subsurface_burley(scene):
    balls(scene, "BURLEY", 1)


def scene_subsurface_defaults(scene):
    backlit_floor(scene)
    ball(-1, material(lambda tree: node(tree, "SubsurfaceScattering")))
    ball(1, material(lambda tree: node(tree, "BsdfPrincipled", {"Subsurface Weight": 1})))
