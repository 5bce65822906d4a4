"""The passes of motion and of volumes, all the denoising data, and deep mattes."""

from studio import assign, ball, lit_floor, material, node, paint, shape

from . import deformation, film, geometry
from .strands import store


def animate(owner, path, *values):
    for frame, value in enumerate(values, 1):
        setattr(owner, path, value)
        owner.keyframe_insert(path, frame=frame)


def store_motion(scene):
    """The judge tells motions apart best if they are of about a pixel."""
    layer = scene.view_layers[0]
    layer.use_pass_vector = True
    scene.render.use_motion_blur = False
    if hasattr(layer.cycles, "denoising_store_motion_passes"):
        assign(layer.cycles, denoising_store_passes=True, denoising_store_motion_passes=True)
    scene.frame_set(2)


def pan(camera):
    x, y, z = camera.rotation_euler
    animate(camera, "rotation_euler", (x, y, z - 0.004), (x, y, z), (x + 0.006, y, z))
    animate(camera, "location", (1, -8, 3.45), (1, -8, 3.5), (1.05, -8.1, 3.5))


def scene_vectors_of_objects_and_instances(scene):
    lit_floor().active_material = paint((0.8, 0.8, 0.8), Metallic=1, Roughness=0)
    spun = shape("cube", (-2, 0, 0.8), size=1.2)
    spun.cycles.use_motion_blur = False
    animate(spun, "rotation_euler", (0, 0, 0.3), (0, 0, 0.5), (0.1, 0, 0.5))
    deformation.bend(ball(-0.5), (0, 0.03, 0.05))
    host = shape("grid", (1.8, 0, 1), x_subdivisions=2, y_subdivisions=2, rotation=(0.9, 0, 0))
    geometry.scatter(host, shape("ico_sphere", (0, 0, 9), radius=0.3))
    animate(host, "scale", (0.9, 1, 1), (1, 1, 1), (1, 1.1, 1))
    late = ball(0.8, y=-2)
    animate(late, "location", (0, -2, 0.7), (0.8, -2, 0.7), (0.9, -2, 0.7))
    animate(late, "hide_render", True, False, False)
    pan(scene.camera)
    animate(scene.camera.data, "lens", 44.5, 45, 46)
    store_motion(scene)


def scene_vectors_of_curves_points_and_velocities(scene):
    deformation.scene_velocities(scene)
    for placed in scene.objects:
        if placed.type == "MESH" and "velocity" in placed.data.attributes:
            placed.data.attributes.remove(placed.data.attributes["velocity"])
            speeds = [(2 * vertex.co.z, 0, 1) for vertex in placed.data.vertices]
            store(placed.data, "velocity", "FLOAT_VECTOR", "POINT", speeds)
    scene.render.fps = 120
    assign(scene.camera.data, type="ORTHO", ortho_scale=7, shift_x=0.05)
    store_motion(scene)


def scene_vectors_in_a_panorama(scene):
    film.still_life()
    assign(scene.camera.data, type="PANO", panorama_type="FISHEYE_EQUISOLID", fisheye_lens=25)
    pan(scene.camera)
    store_motion(scene)


def scene_no_vectors_under_motion_blur(scene):
    deformation.racing_post(scene)
    scene.view_layers[0].use_pass_vector = True


def with_switch_off(scene, switch):
    if hasattr(scene.view_layers[0].cycles, switch):
        film.scene_denoising_passes(scene)
        shape("plane", (-2, -1.5, 1), paint((0.2, 0.8, 0.2), Alpha=0.4)).rotation_euler.x = 1.3
        setattr(scene.view_layers[0].cycles, switch, False)


def scene_denoising_passes_that_stop_at_mirrors(scene):
    with_switch_off(scene, "denoising_pass_follow_reflections")


def scene_denoising_albedo_by_kind_of_lobe(scene):
    with_switch_off(scene, "denoising_pass_use_albedo_roughness_weighting")


def haze(density, color=(0.9, 0.7, 0.5, 1)):
    inputs = {"Color": color, "Density": density}
    return material(lambda tree: node(tree, "VolumePrincipled", inputs), "Volume")


def scene_volume_scatter_transmit_and_majorant(scene):
    lit_floor()
    shape("cube", (0, -4, 1), haze(0.1), size=12)
    assign(scene.cycles, volume_bounces=2, samples=128)
    if hasattr(scene.view_layers[0].cycles, "use_pass_volume_scatter"):
        film.turn_on(scene.view_layers[0].cycles, "volume_scatter volume_transmit volume_majorant")


def scene_depth_and_indices_behind_fog(scene):
    """One path decides, so the picture is large enough for its mean to be sure."""
    assign(scene.render, resolution_x=384, resolution_y=256)
    scene.cycles.samples = 4
    film.turn_on(scene.view_layers[0], "z position object_index")
    shape("cube", (-2, 0, 0.7), haze(0.05), size=1.8)
    shape("cube", (0, 0, 0.7), haze(1), size=1.8)
    smoke = material(
        lambda tree: node(tree, "VolumeScatter", {1: node(tree, "TexNoise")}), "Volume"
    )
    shape("cube", (2, 0, 0.7), smoke, size=1.8)
    assign(shape("plane", (0, 2, 0), size=6), pass_index=2, rotation_euler=(1.5, 0, 0))
    assign(ball(0, y=-2), pass_index=9, is_holdout=True)


def scene_cryptomatte_to_sixteen_levels(scene):
    lit_floor()
    for index in range(12):
        pane = shape("plane", (0, index / 5, 1.2), paint((0.8, 0.8, 0.8), Alpha=0.1), size=2)
        pane.rotation_euler.x = 1.5
    assign(scene.cycles, transparent_max_bounces=16, samples=128)
    assign(scene.view_layers[0], use_pass_cryptomatte_object=True, pass_cryptomatte_depth=16)
