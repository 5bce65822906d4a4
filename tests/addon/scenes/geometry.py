"""Modifiers, instances, normals, attributes and visibility."""

import bpy
import numpy as np
from studio import assign, ball, glow, lamp, lit_floor, material, node, paint, place, shape, tiles


def shows(kind, output=0, **settings):
    return glow(lambda tree: node(tree, kind, **settings).outputs[output])


def scene_modifiers(scene):
    lit_floor()
    checks = material(lambda t: node(t, "BsdfDiffuse", {"Color": node(t, "TexChecker")}))
    head = shape("monkey", (-1.5, 0, 1), checks, smooth=True)
    assign(head.modifiers.new("finer", "SUBSURF"), levels=0, render_levels=2)
    assign(head.modifiers.new("twist", "SIMPLE_DEFORM"), angle=1.2)
    box = shape("cube", (0.5, 0, 0.5), paint((0.8, 0.1, 0.1)), size=0.8)
    box.data.materials.append(paint((0.1, 0.2, 0.8)))
    box.data.polygons[3].material_index = 1
    assign(box.modifiers.new("row", "ARRAY"), count=2, relative_offset_displace=(1.4, 0, 0.5))
    box.material_slots[0].link = "OBJECT"
    box.material_slots[0].material = paint((0.1, 0.8, 0.1))
    shape("cube", (0, -2, 1)).hide_render = True


def scene_normals(scene):
    colors = glow(
        lambda t: node(
            t,
            "VectorMath",
            {0: node(t, "NewGeometry").outputs["Normal"], 1: (0.5,) * 3, 2: (0.5,) * 3},
            operation="MULTIPLY_ADD",
        )
    )
    shape("cone", (-2, 0, 1), colors, smooth=True, vertices=24).data.set_sharp_from_angle(angle=0.2)
    mesh = shape("cube", (0, 0, 0.7), colors, smooth=True, size=1.4).data
    mesh.normals_split_custom_set_from_vertices([(*vertex.co.xy, 2) for vertex in mesh.vertices])
    mirrored = shape("monkey", (2, 0, 1), colors, smooth=True)
    mirrored.scale = -0.8, 1, 1.2
    for face in list(mirrored.data.polygons)[::3]:
        face.use_smooth = False


def scene_flat_faces_beside_smooth_ones(scene):
    lit_floor()
    chrome = paint((0.9, 0.7, 0.5), Metallic=1, Roughness=0.3)
    for x, kind in ((-2.2, "cylinder"), (0, "cone"), (2.2, "uv_sphere")):
        for face in shape(kind, (x, 0, 1.01), chrome, smooth=True).data.polygons:
            face.use_smooth = len(face.vertices) < 5 and face.center.z < 0.5


def scene_free_normals(scene):
    """Of each domain, on smooth faces above flat ones. They are new in Blender 4.5."""
    lit_floor()
    for x, domain in ((-2, "POINT"), (0, "FACE"), (2, "CORNER")):
        for z, smooth in ((0.51, False), (1.7, True)):
            mesh = shape("cylinder", (x, 0, z), smooth=smooth, vertices=8, radius=0.8, depth=1).data
            data = mesh.attributes.new("custom_normal", "FLOAT_VECTOR", domain).data
            data.foreach_set("vector", (0.48, -0.64, 0.6) * len(data))


def scene_pointiness_of_ngons(scene):
    edges = glow(
        lambda t: node(
            t, "MapRange", {0: node(t, "NewGeometry").outputs["Pointiness"], 1: 0.4, 2: 0.7}
        )
    )
    shape("cylinder", (-2, 0, 1), edges, vertices=8).rotation_euler.x = 1
    shape("cone", (0, 0, 1), edges).rotation_euler.x = -1
    text = assign(bpy.data.curves.new("text", "FONT"), body="a", extrude=0.1, size=4)
    place(text, (1, 0, 0), rotation_euler=(1.3, 0, 0)).data.materials.append(edges)


def scene_terminator_offsets(scene):
    scene.world = None
    lamp("SUN", (5, 0, 2), energy=3, angle=0)
    for x, geometry, shading in ((-2.2, 0, 0), (0, 0.6, 0), (2.2, 0.1, 0.5)):
        placed = shape("uv_sphere", (x, x, 1), smooth=True, segments=10, ring_count=6)
        if hasattr(placed, "shadow_terminator_shading_offset"):
            placed.shadow_terminator_geometry_offset = geometry
            placed.shadow_terminator_shading_offset = shading
        else:
            assign(placed.cycles, shadow_terminator_geometry_offset=geometry)
            assign(placed.cycles, shadow_terminator_offset=shading)


def scene_smooth_concave_faces_lit_from_behind(scene):
    lamp("POINT", (-3, 8, 1), energy=3000)
    star = shape("cylinder", (0, 0, 0.6), smooth=True, vertices=24, radius=2, depth=0.1)
    for vertex in star.data.vertices:
        vertex.co.xy *= 1 if vertex.index // 2 % 2 else 0.7
    star.rotation_euler.x = 1.2


def scatter(host, thing):
    tree = bpy.data.node_groups.new("scatter", "GeometryNodeTree")
    for side in ("INPUT", "OUTPUT"):
        tree.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
    points, source = tree.nodes.new("NodeGroupInput"), tree.nodes.new("GeometryNodeObjectInfo")
    source.inputs[0].default_value = thing
    copies = tree.nodes.new("GeometryNodeInstanceOnPoints")
    tree.links.new(points.outputs[0], copies.inputs["Points"])
    tree.links.new(source.outputs["Geometry"], copies.inputs["Instance"])
    tree.links.new(copies.outputs[0], tree.nodes.new("NodeGroupOutput").inputs[0])
    host.modifiers.new("scatter", "NODES").node_group = tree


def scene_instance_arrays(scene):
    lit_floor()
    for x, output, mirror in ((-1.4, "Random", 1), (1.4, "Location", -1)):
        pebble = shape("ico_sphere", (0, 0, 9), shows("ObjectInfo", output), radius=0.12)
        host = shape("grid", (x, 0, 0.8), x_subdivisions=8, y_subdivisions=8, rotation=(0.6, 0, 0))
        scatter(assign(host, scale=(mirror, 1.2, 1)), pebble)


def scene_instances(scene):
    lit_floor()
    random = shows("ObjectInfo", "Random")
    pebble = shape("ico_sphere", (0, 0, 2), random, radius=0.25)
    scatter(shape("grid", (-1.5, 0, 0.3), x_subdivisions=3, y_subdivisions=3), pebble)
    group = bpy.data.collections.new("group")
    ring = shape("torus", material=paint((0.9, 0.5, 0.1)), major_radius=0.4)
    scene.collection.objects.unlink(ring)
    group.objects.link(ring)
    for x in (1, 2.3):
        place(None, (x, 1, 0.7), instance_type="COLLECTION", instance_collection=group)
    host = shape("grid", (1.5, -1.5, 0.3), x_subdivisions=2, y_subdivisions=1)
    assign(host, instance_type="FACES", show_instancer_for_render=False)
    child = shape("cube", material=shows("TexCoord", "UV", from_instancer=True), size=0.6)
    child.parent = host


def scene_particles(scene):
    lit_floor()
    emitter = assign(shape("plane", (0, 0, 1), size=4), show_instancer_for_render=False)
    settings = emitter.modifiers.new("scatter", "PARTICLE_SYSTEM").particle_system.settings
    assign(settings, type="HAIR", count=30, render_type="OBJECT", particle_size=0.1)
    settings.instance_object = ball(9, shows("ObjectInfo", "Random"))


def scene_curves_and_text(scene):
    lit_floor()
    text = assign(bpy.data.curves.new("text", "FONT"), body="Tan", extrude=0.1, size=2)
    text.materials.append(paint((0.8, 0.2, 0.1)))
    place(text, (-2.8, 0, 0.1), rotation_euler=(1.3, 0, 0))
    bpy.ops.curve.primitive_bezier_circle_add(location=(1.5, -1, 0.3), radius=0.8)
    bpy.context.object.data.bevel_depth = 0.2
    bpy.ops.object.metaball_add(location=(1.5, 1, 1.2), radius=1.2)


def scene_attributes(scene):
    kinds = [
        ("FLOAT", "POINT", "value", 1),
        ("FLOAT_VECTOR", "FACE", "vector", 3),
        ("BYTE_COLOR", "CORNER", "color", 4),
        ("FLOAT_COLOR", "POINT", "color", 4),
    ]
    materials = [shows("Attribute", attribute_name=kind) for kind, *_ in kinds] + [
        shows("VertexColor"),
        shows("VertexColor", "Alpha", layer_name="FLOAT_COLOR"),
        shows("TexCoord", "UV"),
        shows("UVMap", uv_map="UVMap"),
        shows("Attribute", attribute_name="tint", attribute_type="OBJECT"),
        shows("Attribute", attribute_name="mood", attribute_type="VIEW_LAYER"),
        shows("Attribute", attribute_name="weights"),
        shows("ObjectInfo", "Color"),
        shows("TexCoord", "Object", object=place(None, (-1, -4, -1), scale=(5, 5, 5))),
    ]
    random = np.random.default_rng(1)
    scene["mood"] = 0.7, 0.2, 0.1
    for square in tiles(materials):
        square["tint"] = 0.1, 0.6, 0.3
        square.color = 0.9, 0.1, 0.6, 1
        square.vertex_groups.new(name="weights").add([0, 1], 0.8, "REPLACE")
        for kind, domain, field, width in kinds:
            data = square.data.attributes.new(kind, kind, domain).data
            data.foreach_set(field, random.random(len(data) * width))
        square.data.color_attributes.render_color_index = 1
        second = square.data.uv_layers.new(name="second")
        second.data.foreach_set("uv", random.random(8))
        second.active_render = True


def scene_visibility(scene):
    lit_floor()
    scene.render.film_transparent = True
    ball(-2.4, paint((0.9, 0.1, 0.1))).visible_camera = False
    ball(-0.8, paint((0.1, 0.9, 0.1))).visible_shadow = False
    ball(0.8).is_holdout = True
    assign(ball(2.4, paint((0, 0, 0), Emission_Strength=3)), visible_diffuse=False)
    for x, switch in ((-1.5, "holdout"), (1.5, "indirect_only"), (0, "exclude")):
        group = bpy.data.collections.new(switch)
        scene.collection.children.link(group)
        placed = ball(x, y=-2)
        scene.collection.objects.unlink(placed)
        group.objects.link(placed)
        setattr(bpy.context.view_layer.layer_collection.children[switch], switch, True)
