"""What single instances have of their own."""

import bpy
from studio import assign, ball, lit_floor, place, shape

from .strands import shows, through_nodes

POSITION = ("InputPosition",)


def instancer(name):
    return shows("Attribute", attribute_type="INSTANCER", attribute_name=name)


def instancer_since_4_5(name):
    """Python could not reach such attributes before."""
    return instancer(name) if bpy.app.version >= (4, 5) else shows("ObjectInfo", "Random")


def stored(name, value, domain="INSTANCE"):
    return (
        "StoreNamedAttribute",
        {"Name": name, "Value": value},
        {"domain": domain, "data_type": "FLOAT_VECTOR"},
    )


def cubes(shader, size=0.2):
    cube = ("SetMaterial", {"Geometry": ("MeshCube", {"Size": (size,) * 3}), "Material": shader})
    return "InstanceOnPoints", {"Instance": cube}


def scene_attributes_of_instances(scene):
    """A few, many with ids, and a name that objects have too."""
    few = shape("cube", (-2, 0, 1), size=1.2)
    through_nodes(few, cubes(instancer("tint"), 0.5), stored("tint", POSITION))
    many = shape("cube", (0, 0, 1), size=1.4)
    spread = ("DistributePointsOnFaces", {"Density": 12})
    through_nodes(many, spread, stored("tint", POSITION, "POINT"), cubes(instancer("tint")))
    whole = ball(2, instancer("color"))
    through_nodes(whole, ("GeometryToInstance",), stored("color", (-0.9, 0.5, -0.5)))


def scene_attributes_of_nested_instances(scene):
    for x, name in ((-1.5, "inner"), (1.5, "outer")):
        twice = ("DuplicateElements", {"Amount": 2}, {"domain": "INSTANCE"})
        apart = ("TranslateInstances", {"Translation": ("InputIndex",)})
        inner = cubes(instancer(name), 0.5), stored("inner", POSITION)
        outer = ("GeometryToInstance",), twice, apart, stored("outer", POSITION)
        through_nodes(shape("cube", (x, 0, 0.5), size=0.8), *inner, *outer)


def scene_particle_info(scene):
    lit_floor()
    outputs = {"Index": 0.02, "Random": 1, "Age": 0.2, "Location": 0.3, "Size": 3, "Velocity": 0.3}
    for index, (output, scale) in enumerate(outputs.items()):
        grain = ball(0, shows("ParticleInfo", output, scale), 30)
        emitter = shape("plane", (index - 2.5, 0, 0.3), size=0.6)
        settings = emitter.modifiers.new("spray", "PARTICLE_SYSTEM").particle_system.settings
        assign(settings, count=70 if index % 2 else 20, frame_start=1, frame_end=8, normal_factor=6)
        assign(
            settings,
            render_type="OBJECT",
            instance_object=grain,
            particle_size=0.3,
            size_random=0.7,
        )
    for frame in range(1, 10):
        scene.frame_set(frame)


def scene_attributes_of_instances_in_collections(scene):
    """In a collection's instance, in one of those, and in a collection that nodes instance."""
    shader = instancer_since_4_5("tint")
    hidden = assign(shape("cube", (0, 0, 30)), hide_render=True)
    inner = shape("cube", (0, 0, 30), size=0.8)
    through_nodes(inner, cubes(shader, 0.5), stored("tint", POSITION))
    group, outer, child = (bpy.data.collections.new(name) for name in ("group", "outer", "child"))
    group.objects.link(hidden)
    group.children.link(child)
    child.objects.link(inner)
    group.instance_offset = 0, 0, 30
    outer.objects.link(
        place(None, (-2, 0, 1), instance_type="COLLECTION", instance_collection=group)
    )
    place(None, (2, 0, 0), instance_type="COLLECTION", instance_collection=outer)
    whole = "CollectionInfo", {"Collection": group}
    host = shape("plane", (2, 0, 1), size=1.4, rotation=(1.57, 0, 0))
    through_nodes(host, ("InstanceOnPoints", {"Instance": whole}), stored("tint", (0.9, -0.9, 0)))


def scene_attributes_of_instances_on_faces_and_vertices(scene):
    for x, kind in ((-1.6, "VERTS"), (1.6, "FACES")):
        host = shape("cube", (x, 0, 1), size=1.3)
        assign(host, instance_type=kind, show_instancer_for_render=False)
        inner = assign(shape("cube", size=0.4), parent=host)
        through_nodes(inner, cubes(instancer_since_4_5("tint"), 0.3), stored("tint", POSITION))
