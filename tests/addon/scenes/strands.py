"""Curves, particle hair, point clouds, and their shaders."""

import bpy
import numpy as np
from studio import assign, ball, glow, lamp, lit_floor, material, node, paint, place, shape


def store(data, name, kind, domain, values):
    field = {"FLOAT": "value", "FLOAT_COLOR": "color"}.get(kind, "vector")
    attribute = data.attributes.get(name) or data.attributes.new(name, kind, domain)
    attribute.data.foreach_set(field, np.ravel(values).astype(np.float32))


def curves(points, radii, shader, location=(0, 0, 0), **values):
    """`points` go by curve and vertex."""
    data = bpy.data.hair_curves.new("curves")
    data.add_curves([points.shape[1]] * len(points))
    store(data, "position", "FLOAT_VECTOR", "POINT", points)
    store(data, "radius", "FLOAT", "POINT", np.broadcast_to(radii, points.shape[:2]))
    data.materials.append(shader)
    return place(data, location, "curves", **values)


def cloud(points, radii, shader, location=(0, 0, 0), **values):
    """Through geometry nodes, since Blender 4 has no other way to make one."""
    mesh = bpy.data.meshes.new("points")
    mesh.from_pydata(points.tolist(), [], [])
    store(mesh, "size", "FLOAT", "POINT", np.broadcast_to(radii, len(points)))
    placed = place(mesh, location, "points", **values)
    size = ("InputNamedAttribute", {"Name": "size"})
    return through_nodes(
        placed, ("MeshToPoints", {"Radius": size}), ("SetMaterial", {"Material": shader})
    )


def through_nodes(placed, *steps):
    """Each step is a kind of node, its inputs, which may be other steps, and its settings."""
    tree = bpy.data.node_groups.new("nodes", "GeometryNodeTree")
    for side in ("INPUT", "OUTPUT"):
        tree.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")

    def add(kind, inputs=None, settings=None):
        made = assign(tree.nodes.new(f"GeometryNode{kind}"), **settings or {})
        for name, value in (inputs or {}).items():
            if isinstance(value, tuple) and isinstance(value[0], str):
                tree.links.new(add(*value).outputs[0], made.inputs[name])
            else:
                made.inputs[name].default_value = value
        return made

    last = tree.nodes.new("NodeGroupInput")
    for made in [*(add(*step) for step in steps), tree.nodes.new("NodeGroupOutput")]:
        tree.links.new(last.outputs[0], made.inputs[0])
        last = made
    placed.modifiers.new("nodes", "NODES").node_group = tree
    return placed


def tuft(shader, x=0, count=600, radius=0.012, **values):
    random = np.random.default_rng(1)
    roots = random.normal(size=(count, 1, 3))
    roots /= np.linalg.norm(roots, axis=2, keepdims=True)
    along = np.linspace(0, 1, 5)[:, None]
    bend = random.normal(0, 0.08, roots.shape) + (0, 0, -0.3)
    points = roots * (0.3 + 0.7 * along) + bend * along**2
    return curves(points, np.linspace(radius, radius / 3, 5), shader, (x, 0, 1.3), **values)


def arches(shader, x=0, **values):
    points = np.array(
        [[(-0.7, y, 0.3), (-0.4, y, 1.4), (0.3, y + 0.3, 1.9), (0.7, y, 0.6)] for y in (-1, 0.8)]
    )
    return curves(points, (0.25, 0.1, 0.3, 0.15), shader, (x, 0, 0), **values)


def grains(shader, x=0, count=60, **values):
    random = np.random.default_rng(2)
    points = random.uniform(-0.7, 0.7, (count, 3))
    return cloud(points, random.uniform(0.05, 0.3, count), shader, (x, 0, 1), **values)


def hair_shader(inputs=None, **settings):
    return material(lambda tree: node(tree, "BsdfHairPrincipled", inputs, **settings))


def shows(kind, output=0, scale=1, **settings):
    """Scaled, and about grey."""

    def build(tree):
        value = node(tree, kind, **settings).outputs[output]
        inputs = {0: value, 1: (0.5 * scale,) * 3, 2: (0.5,) * 3}
        return node(tree, "VectorMath", inputs, operation="MULTIPLY_ADD")

    return glow(build)


def in_a_row(make, shaders, width=5.6):
    step = width / len(shaders)
    scale = min(step / 2, 1)
    return [
        make(shader, (index + 0.5) * step - width / 2, scale=(scale, scale, scale))
        for index, shader in enumerate(shaders)
    ]


def thick_curves(scene, kind):
    scene.cycles_curves.shape = kind
    lit_floor()
    chrome = paint((0.9, 0.7, 0.4), Metallic=1, Roughness=0.2)
    in_a_row(arches, [paint((0.8, 0.2, 0.1)), chrome, shows("NewGeometry", "Normal")])


def scene_ribbons(scene):
    thick_curves(scene, "RIBBONS")


def scene_round_curves(scene):
    thick_curves(scene, "THICK")


def scene_linear_curves(scene):
    thick_curves(scene, "THICK_LINEAR" if bpy.app.version >= (5, 0) else "THICK")


def scene_curves_info(scene):
    scene.cycles_curves.subdivisions = 3
    outputs = "Is Strand", "Intercept", "Length", "Thickness", "Tangent Normal", "Random"
    in_a_row(arches, [shows("HairInfo", output) for output in outputs])


def scene_coordinates_on_curves(scene):
    outputs = "Tangent", "True Normal", "Parametric"
    shaders = [shows("NewGeometry", output) for output in outputs]
    shaders += [shows("TexCoord", "Generated"), shows("TexCoord", "UV")]
    shaders += [shows("Attribute", attribute_name=name) for name in ("along", "each")]
    for placed in in_a_row(arches, shaders):
        store(placed.data, "surface_uv_coordinate", "FLOAT2", "CURVE", [(0.9, 0.1), (0.2, 0.8)])
        store(placed.data, "along", "FLOAT_COLOR", "POINT", np.tile(np.eye(4), (2, 1)))
        store(placed.data, "each", "FLOAT", "CURVE", [-0.8, 0.9])


def scene_curves_and_points_under_uneven_scales(scene):
    lit_floor()
    arches(shows("NewGeometry", "Normal"), -2.2, scale=(-0.6, 1, 1.3))
    grains(paint((0.2, 0.6, 0.2)), -0.7, scale=(0.4, 1, 1.4))
    shared = arches(shows("NewGeometry", "Normal"), 0.8, scale=(-0.6, 1, 1.3))
    place(shared.data, (2.2, 0, 0), scale=(1, 0.5, 0.5))


def scene_hair_by_chiang(scene):
    lit_floor()
    coloured = {"Color": (0.7, 0.3, 0.1, 1), "Radial Roughness": 0.6, "Coat": 0.5}
    varied = {"Melanin": 0.3, "Random Color": 0.6, "Random Roughness": 0.5, "Offset": 0.1}
    shaders = [
        hair_shader(coloured, model="CHIANG", parametrization="COLOR"),
        hair_shader(varied, model="CHIANG", parametrization="MELANIN"),
        hair_shader({"Roughness": 0.15}, model="CHIANG", parametrization="ABSORPTION"),
    ]
    in_a_row(tuft, shaders)


def scene_hair_by_huang(scene):
    lit_floor()
    lamp("SUN", (-2, 4, 3), energy=3)
    lobes = {"Reflection": 2, "Transmission": 0.5, "Secondary Reflection": 0.3}
    shaders = [
        hair_shader({"Melanin": 0.2, "Aspect Ratio": 1}, model="HUANG", parametrization="MELANIN"),
        hair_shader(
            {"Color": (0.2, 0.5, 0.8, 1), "Aspect Ratio": 2, "Roughness": 0.7}, model="HUANG"
        ),
        hair_shader(lobes | {"Roughness": 0.6}, model="HUANG", parametrization="ABSORPTION"),
    ]
    in_a_row(tuft, shaders)


def scene_hair_bsdf(scene):
    lit_floor()
    lamp("SUN", (-2, 4, 3), energy=3)

    def lobe(tree, component):
        inputs = {"Color": (0.8, 0.5, 0.3, 1), "Offset": 0.1, "RoughnessU": 0.3, "RoughnessV": 0.6}
        return node(tree, "BsdfHair", inputs, component=component)

    def both(tree):
        return node(tree, "MixShader", {1: lobe(tree, "Reflection"), 2: lobe(tree, "Transmission")})

    alone = [
        material(lambda tree, kind=kind: lobe(tree, kind))
        for kind in ("Reflection", "Transmission")
    ]
    in_a_row(tuft, [*alone, material(both)])


def scene_hair_shaders_on_meshes(scene):
    lit_floor()
    ball(-2, hair_shader({"Color": (0.7, 0.3, 0.1, 1)}, model="CHIANG"))
    ball(0, hair_shader({"Color": (0.7, 0.3, 0.1, 1)}, model="HUANG"))
    ball(2, material(lambda tree: node(tree, "BsdfHair")))


def scene_transparent_hair(scene):
    lit_floor()

    def fading(tree):
        clear = node(tree, "BsdfTransparent", {"Color": (1, 0.6, 0.6, 1)})
        along = node(tree, "HairInfo").outputs["Intercept"]
        return node(tree, "MixShader", {0: along, 1: node(tree, "BsdfDiffuse"), 2: clear})

    tuft(material(fading), -1.2, radius=0.03)
    tuft(paint((0.8, 0.8, 0.8), Alpha=0.1), 1.2, radius=0.05)


def scene_passes_of_hair(scene):
    # With fewer, Cycles cuts each segment into one more piece on the CPU than on a GPU.
    scene.cycles_curves.subdivisions = 4
    lit_floor()
    passes = "glossy_color", "glossy_direct", "transmission_color", "normal", "cryptomatte_object"
    assign(scene.view_layers[0], **{f"use_pass_{name}": True for name in passes})
    colored = {"Color": (0.7, 0.3, 0.1, 1)}
    shaders = [hair_shader(colored, model=model) for model in ("CHIANG", "HUANG")]
    in_a_row(arches, [*shaders, material(lambda t: node(t, "BsdfHair", component="Transmission"))])


def grow_hair(placed, slot=1, **values):
    settings = placed.modifiers.new("hair", "PARTICLE_SYSTEM").particle_system.settings
    usual = {"count": 150, "hair_length": 0.5, "radius_scale": 0.06, "material": slot}
    return assign(settings, type="HAIR", **usual | values)


def scene_particle_hair(scene):
    lit_floor()
    first = ball(-2, paint((0.8, 0.3, 0.1)))
    first.data.materials.append(shows("HairInfo", "Random", 2))
    grow_hair(first, shape=0.5, tip_radius=0.4, use_close_tip=False, count=60)
    grow_hair(first, 2, child_type="SIMPLE", rendered_child_count=4, kink="CURL", count=40)
    second = assign(ball(0, shows("TexCoord", "UV")), rotation_euler=(1, 0, 0), scale=(0.8,) * 3)
    second.show_instancer_for_render = False
    grow_hair(second, child_type="INTERPOLATED", rendered_child_count=3, child_length=0.5)
    grow_hair(ball(2, shows("TexCoord", "Generated")), shape=-0.5, render_step=2)


def scene_particle_hair_in_a_collection_instance(scene):
    lit_floor()
    furry = ball(0, shows("Attribute", attribute_name="paint"))
    colors = furry.data.color_attributes.new("paint", "BYTE_COLOR", "CORNER").data
    colors.foreach_set("color", np.linspace((1, 0, 0, 1), (0, 0.5, 1, 1), len(colors)).ravel())
    grow_hair(furry)
    furry.users_collection[0].objects.unlink(furry)
    asset = bpy.data.collections.new("asset")
    asset.objects.link(furry)
    for x in (-1.4, 1.4):
        place(None, (x, 0, 0.3), instance_type="COLLECTION", instance_collection=asset).scale.z = (
            1 + x / 4
        )


def scene_curves_from_geometry_nodes(scene):
    """Cycles shows those of a Curves object, and not those that a mesh turns into."""
    lit_floor()
    red = paint((0.8, 0.2, 0.1))
    through_nodes(arches(red, -3.6), ("CurveSplineType", {}, {"spline_type": "POLY"}))
    for x, kind in ((-2.2, "POLY"), (-0.7, "BEZIER"), (0.8, "NURBS")):
        through_nodes(
            arches(red, x),
            ("CurveSplineType", {"Selection": ("InputIndex",)}, {"spline_type": kind}),
        )
    through_nodes(arches(red, 2.3), ("SetSplineCyclic", {"Cyclic": True}))
    ring = shape("circle", (0, -2, 1), vertices=5, rotation=(1.3, 0, 0))
    through_nodes(ring, ("MeshToCurve",), ("SetCurveRadius", {"Radius": 0.08}))


def scene_points(scene):
    lit_floor()
    glass = paint((1, 1, 1), Transmission_Weight=1, Roughness=0.1)
    lit = paint((0, 0, 0), Emission_Color=(1, 0.5, 0.2, 1), Emission_Strength=2)
    in_a_row(
        grains,
        [paint((0.8, 0.2, 0.1), Roughness=0.2), glass, paint((0.2, 0.3, 0.8), Alpha=0.4), lit],
    )


def scene_subsurface_on_points_and_curves(scene):
    lit_floor()
    wax = paint((0.8, 0.6, 0.3), Subsurface_Weight=1)
    grains(wax, -1.2)
    arches(wax, 1.2)


def scene_point_info(scene):
    shaders = [
        shows("PointInfo", output, scale)
        for output, scale in (("Position", 0.3), ("Radius", 5), ("Random", 1))
    ]
    shaders += [shows("Attribute", scale=4, attribute_name="size"), shows("TexCoord", "Generated")]
    in_a_row(grains, shaders)


def scene_attributes_of_edges(scene):
    mesh = shape("monkey", (0, 0, 1), shows("Attribute", attribute_name="wear"), size=3).data
    store(mesh, "wear", "FLOAT", "EDGE", np.sin(np.arange(len(mesh.edges)) / 20))
