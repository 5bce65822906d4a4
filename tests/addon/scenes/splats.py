"""Gaussian splats, which Blender has from 5.3 on."""

import bpy
import numpy as np
from studio import glow, lit_floor, material, node, paint, place


def splats(x, shader=None, count=400, terms=15, **values):
    """A ball of flakes, each of another shape, opacity and colour."""
    random = np.random.default_rng(count)
    data = bpy.data.pointclouds.new("splats")
    data.resize(count)
    data.type = "GAUSSIAN_SPLAT"
    bases = np.column_stack([random.normal(0, 1, (count, 3)), random.random(count) ** 2])
    for name, kind, numbers in (
        ("position", "FLOAT_VECTOR", random.normal(0, 0.35, (count, 3))),
        ("scale", "FLOAT_VECTOR", np.exp(random.uniform(-5, -1.7, (count, 3)))),
        ("rotation", "QUATERNION", random.normal(0, 1, (count, 4))),
        ("radiance:base", "FLOAT4", bases),
        *(
            (f"radiance:sh_{i}", "FLOAT_VECTOR", random.normal(0, 0.3, (count, 3)))
            for i in range(terms)
        ),
    ):
        attribute = data.attributes.get(name) or data.attributes.new(name, kind, "POINT")
        field = "value" if kind == "QUATERNION" else "vector"
        attribute.data.foreach_set(field, numbers.ravel().astype(np.float32))
    if shader:
        data.materials.append(shader)
    return place(data, (x, 0, 1.1), "splats", **values)


def radiance(tree, output="Color"):
    return node(tree, "Attribute", attribute_name="radiance").outputs[output]


if bpy.app.version >= (5, 3):

    def scene_splats_as_scanned(scene):
        lit_floor()
        first = splats(-1.8)
        place(first.data, (0, 0, 1.1), rotation_euler=(1, 0.4, 2), scale=(1, -0.6, 1.4))
        splats(1.8, glow(lambda tree: radiance(tree, "Fac")), count=40)

    def scene_splats_lit(scene):
        lit_floor()
        splats(-1.8, material(lambda tree: node(tree, "BsdfDiffuse", {"Color": radiance(tree)})))
        splats(0, paint((0.9, 0.6, 0.3), Metallic=1.0, Roughness=0.3), terms=0)
        splats(1.8, paint((0.2, 0.4, 0.9), Alpha=0.5), terms=0)
