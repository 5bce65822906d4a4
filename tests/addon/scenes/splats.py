"""Gaussian splats, which Blender has from 5.3 on."""

import bpy
import numpy as np
from studio import assign, glow, lit_floor, material, node, paint, place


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


def store_in_time(placed, name, kind, values, rise=0.02):
    """Geometry nodes give the attribute the second value in frame 1, and the first beside it."""
    tree = bpy.data.node_groups.new(name, "GeometryNodeTree")
    for side in ("INPUT", "OUTPUT"):
        tree.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
    store = assign(tree.nodes.new("GeometryNodeStoreNamedAttribute"), data_type=kind)
    store.inputs["Name"].default_value = name
    tree.links.new(tree.nodes.new("NodeGroupInput").outputs[0], store.inputs[0])
    move = tree.nodes.new("GeometryNodeSetPosition")
    tree.links.new(store.outputs[0], move.inputs[0])
    tree.links.new(move.outputs[0], tree.nodes.new("NodeGroupOutput").inputs[0])
    for frame, value in enumerate((*values, values[0])):
        store.inputs["Value"].default_value = value
        store.inputs["Value"].keyframe_insert("default_value", frame=frame)
        move.inputs["Offset"].default_value = 0, 0, rise * frame
        move.inputs["Offset"].keyframe_insert("default_value", frame=frame)
    placed.modifiers.new(name, "NODES").node_group = tree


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

    def scene_splats_that_change(scene):
        """In shape, turn, or opacity and colour. The last keeps its place, and is not blurred."""
        lit_floor()
        assign(scene.render, use_motion_blur=True, motion_blur_shutter=1)
        scene.frame_set(1)
        for x, name, kind, swing in (
            (-2, "scale", "FLOAT_VECTOR", ((0.02, 0.3, 0.02), (0.6, 0.02, 0.02))),
            (0, "rotation", "QUATERNION", ((0, -1.2, 0), (0, 1.2, 0))),
        ):
            ball = splats(x, count=12, terms=3)
            ball.data.attributes["scale"].data.foreach_set("vector", [0.35, 0.05, 0.05] * 12)
            store_in_time(ball, name, kind, swing)
        # No node stores four numbers.
        ball = splats(2, count=12, terms=3)
        store_in_time(ball, "scale", "FLOAT_VECTOR", ((0.2, 0.2, 0.1),) * 2)

        def tint(now, _):
            base = (-2, -2, 3, 1) if now.frame_current_final == 1 else (3, -2, -2, 0.2)
            ball.data.attributes["radiance:base"].data.foreach_set("vector", base * 12)
            ball.data.update_tag()

        bpy.app.handlers.frame_change_pre.append(tint)
        ball = assign(splats(0, count=12, terms=3), location=(-1, -2, 0.6))
        store_in_time(ball, "scale", "FLOAT_VECTOR", ((0.6, 0.3, 0.3), (0.1, 0.1, 0.05)), rise=0)
