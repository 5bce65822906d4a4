"""Shadow caustics."""

import numpy as np
from studio import assign, ball, lamp, material, node, paint, shape


def glass(color=(1, 1, 1), roughness=0.0, ior=1.45):
    inputs = {"Color": (*color, 1), "Roughness": roughness, "IOR": ior}
    return material(lambda tree: node(tree, "BsdfGlass", inputs, distribution="GGX"))


def casting(placed):
    placed.cycles.is_caustics_caster = True
    return placed


def receiving_floor():
    floor = shape("plane", material=paint((0.6, 0.6, 0.6)), size=14)
    floor.cycles.is_caustics_receiver = True


def caustics_lamp(kind, location, **values):
    lamp(kind, location, **values).data.cycles.is_caustics_light = True


def scene_shadow_caustics_of_balls(scene):
    receiving_floor()
    caustics_lamp("POINT", (1, 3, 4), energy=500, shadow_soft_size=0.1)
    casting(ball(-1.8, glass((1, 0.6, 0.4))))
    casting(ball(0, glass(roughness=0.2, ior=1.2))).scale = 1, 1.2, 0.5
    ball(1.8, glass())


def under_water():
    receiving_floor()
    water = shape(
        "grid", (0, 0, 1), glass(ior=1.33), True, size=5, x_subdivisions=48, y_subdivisions=48
    )
    for vertex in water.data.vertices:
        vertex.co.z = 0.05 * np.sin(3 * vertex.co.x) * np.cos(2.5 * vertex.co.y)
    assign(casting(water), visible_camera=False)


def scene_shadow_caustics_under_water(scene):
    under_water()
    caustics_lamp("SPOT", (1, 2, 5), energy=900, spot_size=1.1)
    caustics_lamp("AREA", (-3, -2, 4), energy=150, size=0.5)


def scene_shadow_caustics_of_a_sun(scene):
    scene.cycles.samples = 32
    scene.world = None
    under_water()
    caustics_lamp("SUN", (1, 2, 5), energy=3)
