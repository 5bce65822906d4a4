"""True displacement and adaptive subdivision."""

import bpy
from studio import aim, assign, lit_floor, node, paint, pattern, place, shape

from .deformation import bend, open_shutter
from .strands import shows, store


def displaced(build, method="DISPLACEMENT", made=None):
    made = made or paint((0.7, 0.5, 0.3), Roughness=0.35)
    tree = made.node_tree
    output = next(each for each in tree.nodes if each.type == "OUTPUT_MATERIAL")
    tree.links.new(build(tree).outputs[0], output.inputs["Displacement"])
    return assign(made, displacement_method=method)


def hills(tree, source="Object", scale=1.5, **settings):
    inputs = {"Vector": node(tree, "TexCoord").outputs[source], "Scale": scale, "Detail": 0}
    height = node(tree, "TexNoise", inputs)
    return node(tree, "Displacement", {"Height": height, "Scale": 0.8}, **settings)


def globe(x, shader, smooth=True, y=0):
    return shape("ico_sphere", (x, y, 1), shader, smooth, subdivisions=4, radius=0.8)


def adaptive(placed, **values):
    """Blender 4 gets plain subdivision."""
    modifier = placed.modifiers.new("finer", "SUBSURF")
    if bpy.app.version >= (5, 0):
        assign(modifier, use_adaptive_subdivision=True, **values)
    return placed


def scene_true_displacement(scene):
    lit_floor()
    globe(-2, displaced(hills))
    globe(0, displaced(lambda tree: hills(tree, "Generated", 3)), smooth=False)
    globe(2, displaced(lambda tree: hills(tree, space="WORLD"))).scale = 0.6, 1, 1.3


def scene_displacement_with_bump(scene):
    lit_floor()
    globe(-2, displaced(lambda tree: hills(tree, scale=3), "BOTH"))
    globe(0, displaced(lambda tree: hills(tree, "Generated", 4), "BOTH"), smooth=False)
    globe(2, displaced(hills, "BOTH", shows("NewGeometry", "Normal"))).scale = 0.6, 1, 1.3


def scene_displacement_at_sharp_edges_and_slots(scene):
    lit_floor()
    swollen = displaced(lambda t: node(t, "Displacement", {"Height": 0.7}))
    shape("cube", (-2, 0, 1), swollen, size=1.2)
    shape("cylinder", (0, 0, 1), swollen, True, radius=0.6, depth=1.2).data.set_sharp_from_angle(
        angle=0.5
    )
    halved = globe(2, swollen).data
    halved.materials.append(paint((0.1, 0.2, 0.8)))
    for face in halved.polygons:
        face.material_index = face.center.z > 0


def scene_vector_displacement(scene):
    lit_floor()
    for x, space in ((-2, "TANGENT"), (0, "OBJECT"), (2, "WORLD")):

        def build(tree, space=space):
            image = node(tree, "TexImage", image=pattern(space, is_float=True))
            return node(
                tree,
                "VectorDisplacement",
                {"Vector": image, "Midlevel": 0.3, "Scale": 0.5},
                space=space,
            )

        sheet = shape(
            "grid",
            (x, 0, 1),
            displaced(build),
            True,
            x_subdivisions=20,
            y_subdivisions=20,
            size=1.6,
        )
        sheet.rotation_euler.x = 1


def scene_normal_maps_on_displacement(scene):
    for x, base in ((-1.2, "ORIGINAL"), (1.2, "DISPLACED")):
        shader = shows("NormalMap", **{"base": base} if bpy.app.version >= (5, 1) else {})
        shape("uv_sphere", (x, 0, 1), displaced(hills, made=shader), True)


def scene_displacement_that_deforms(scene):
    open_shutter(scene)
    bend(globe(-1.5, displaced(lambda tree: hills(tree, "Generated", 3))))
    bend(
        adaptive(
            shape(
                "cube",
                (1, 0, 0.8),
                displaced(lambda tree: hills(tree, "Generated", 3)),
                True,
                size=1.4,
            )
        )
    )


def scene_adaptive_subdivision(scene):
    lit_floor()
    head = adaptive(shape("monkey", (-2, 0, 1), paint((0.7, 0.5, 0.3), Roughness=0.3), True))
    head.rotation_euler.z = 0.4
    box = adaptive(shape("cube", (0, 0, 0.8), paint((0.2, 0.6, 0.2)), True, size=1.5))
    store(box.data, "crease_edge", "FLOAT", "EDGE", [1, 0.4, 0.4, 1] + [0] * 8)
    store(box.data, "crease_vert", "FLOAT", "POINT", [0] * 5 + [1, 0, 0])
    adaptive(shape("cone", (2, 0, 1), displaced(hills), True, vertices=5))


def scene_attributes_under_adaptive_subdivision(scene):
    shaders = (
        shows("TexCoord", "UV"),
        shows("TexCoord", "Generated"),
        shows("Attribute", attribute_name="wear"),
    )
    for x, shader in zip((-2, 0, 2), shaders, strict=True):
        head = adaptive(shape("monkey", (x, 0, 1.4), shader, True, size=1.5))
        store(
            head.data, "wear", "FLOAT", "POINT", [i % 3 - 1 for i in range(len(head.data.vertices))]
        )
        adaptive(
            shape("plane", (x, -1, 0), shader, size=1.8),
            boundary_smooth="ALL" if x else "PRESERVE_CORNERS",
        )


def scene_diced_ground(scene):
    lit_floor().location.z = -2
    ground = shape(
        "plane", material=displaced(lambda tree: hills(tree, scale=0.8)), smooth=True, size=9
    )
    adaptive(ground, subdivision_type="SIMPLE")
    adaptive(
        shape("cube", (2, 0, 1.4), displaced(hills), True, size=1.2), subdivision_type="SIMPLE"
    )


def scene_dicing_settings(scene):
    """Facets show the rate, where it is a power of two."""
    lit_floor()
    scene.cycles.dicing_camera = aim(place(bpy.data.cameras.new("near"), (-2, -2, 2)), (-2, 0, 1))
    scene.cycles.max_subdivisions = 2
    adaptive(shape("cube", (-2, 0, 1), paint((0.8, 0.3, 0.1))))
    adaptive(
        shape("cube", (1, 0, 1), paint((0.1, 0.3, 0.8))),
        adaptive_space="OBJECT",
        adaptive_object_edge_length=0.8,
    )
