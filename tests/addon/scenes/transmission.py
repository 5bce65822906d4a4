"""Thin walls, dispersion and anisotropic glass."""

from studio import ball, feed, lamp, lit_floor, material, node, paint, shape


def where_known(made, **inputs):
    """Sets the inputs that this Blender has. A value may be a function of the tree."""
    tree = made.node_tree
    shader = tree.get_output_node("ALL").inputs[0].links[0].from_node
    for socket in shader.inputs:
        if (value := inputs.get(socket.identifier.replace(" ", "_"))) is not None:
            feed(tree, socket, value(tree) if callable(value) else value)
    return made


def chequered_sky(scene):
    scene.cycles.samples = 512
    tree = scene.world.node_tree
    checker = node(tree, "TexChecker", {"Color2": (0, 0, 0, 1), "Scale": 3})
    tree.links.new(checker.outputs[0], tree.nodes["Background"].inputs[0])


def thin(color, **inputs):
    return where_known(paint(color, **inputs), Thin_Wall=True)


def scene_thin_glass(scene):
    scene.cycles.samples = 256
    lit_floor()
    ball(-2.4, thin((1, 0.6, 0.3), Transmission_Weight=1, Roughness=0))
    ball(-0.8, thin((0.5, 1, 0.6), Transmission_Weight=1, Roughness=0.5))
    ball(0.8, thin((1, 1, 1), Transmission_Weight=0.8, Roughness=0, Coat_Weight=1, Metallic=0.2))
    ball(2.4, thin((1, 1, 1), Transmission_Weight=1, Roughness=0, Thin_Film_Thickness=400))
    pane = paint((0.5, 0.6, 1), Transmission_Weight=1, Roughness=0)
    where_known(pane, Thin_Wall=lambda tree: node(tree, "TexChecker", {"Scale": 2}).outputs[1])
    shape("plane", (0, -1, 2), pane, size=2)


def scene_thin_leaves(scene):
    scene.cycles.samples = 256
    lit_floor()
    lamp("AREA", (0, 4, 3), energy=300, size=1)
    for x, anisotropy, roughness in ((-2.2, 0, 0), (0, 0.8, 1), (2.2, -0.5, 0.5)):
        leaf = thin((0.3, 0.8, 0.2), Subsurface_Weight=0.8)
        where_known(leaf, Subsurface_Anisotropy=anisotropy, Diffuse_Roughness=roughness)
        shape("plane", (x, 0, 1.1), leaf).rotation_euler.x = 1.3


def scene_dispersion(scene):
    chequered_sky(scene)
    for x, scale, roughness in ((-2, 1, 0), (0, 0.3, 0), (2, 1, 0.2)):
        glass = paint((1, 1, 1), Transmission_Weight=1, Roughness=roughness)
        where_known(
            glass, Transmission_Dispersion_Scale=scale, Transmission_Dispersion_Abbe_Number=3
        )
        shape("ico_sphere", (x, 0, 0.7), glass, subdivisions=1)


def scene_anisotropic_glass(scene):
    chequered_sky(scene)
    for x, anisotropy, turns in ((-2.4, 0.8, 0), (-0.8, -0.6, 0.15)):
        glass = material(lambda tree: node(tree, "BsdfGlass", {"Roughness": 0.3}))
        ball(x, where_known(glass, Anisotropy=anisotropy, Rotation=turns))
    for x, turns in ((0.8, 0), (2.4, 0.2)):
        inputs = {"Roughness": 0.35, "Anisotropic": 1, "Anisotropic_Rotation": turns}
        ball(x, paint((1, 1, 1), Transmission_Weight=1, **inputs))
    scene.camera.data.lens = 45
