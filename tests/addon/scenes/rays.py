"""Scenes in which light samples and bounce rays see different things."""

from studio import ball, lamp, lit_floor, material, node, paint, shape


def shining_to(kind):
    def build(tree):
        is_kind = node(tree, "LightPath").outputs[kind]
        return node(tree, "Emission", {"Color": (3, 2, 1, 1), "Strength": is_kind})

    return material(build)


def scene_emitters_for_one_kind_of_ray(scene):
    scene.world, scene.cycles.samples = None, 512
    shape("plane", material=paint((0.6, 0.6, 0.6)), size=14)
    shape("plane", (0, 0, 1.5), shining_to("Is Diffuse Ray"), size=3).rotation_euler.y = 0.4


def scene_ball_that_shines_to_one_kind_of_ray(scene):
    scene.world, scene.cycles.samples = None, 2048
    shape("plane", material=paint((0.6, 0.6, 0.6)), size=14)
    shape("ico_sphere", (0, 0, 1.2), shining_to("Is Diffuse Ray"))


def scene_world_without_shadows(scene):
    lit_floor()
    ball(-1)
    ball(1, paint((0.9, 0.6, 0.2), Metallic=1, Roughness=0.4))
    tree = scene.world.node_tree
    tree.links.new(node(tree, "TexGradient").outputs[0], tree.nodes["Background"].inputs[0])
    if hasattr(scene.world.cycles, "use_shadows"):
        scene.world.cycles.use_shadows = False


def scene_large_lamp_without_shadows(scene):
    shape("plane", material=paint((0.6, 0.6, 0.6), Roughness=0.3), size=14)
    ball(0)
    lamp("AREA", (0, 2, 3), energy=200, size=5, use_shadow=False)


def scene_glass_that_shadows_pass(scene):
    def build(tree):
        is_shadow = node(tree, "LightPath").outputs["Is Shadow Ray"]
        shaders = {1: node(tree, "BsdfGlass"), 2: node(tree, "BsdfTransparent")}
        return node(tree, "MixShader", {0: is_shadow} | shaders)

    scene.cycles.samples = 256
    shape("plane", material=paint((0.6, 0.6, 0.6)), size=14)
    shape("cube", (0, 0, 1.5), material(build)).scale = 2, 1.5, 0.05
    lamp("AREA", (0, 0, 4), energy=200, size=4)
