"""Render settings, passes and view layers."""

import bpy
from properties import change, entries_of, is_plain, structs_of
from studio import assign, ball, lamp, lit_floor, material, node, paint, place, shape

from . import shading

# They choose Cycles' device or its debugging aids, or add a pass that only EEVEE fills.
OF_THE_RUN = ("device", "direct_light_sampling_type")


def still_life():
    floor = lit_floor()
    left = ball(-1.7, paint((0.8, 0.2, 0.1), Emission_Color=(0, 1, 0, 1), Emission_Strength=0.3))
    ball(0, paint((0.9, 0.9, 1), Transmission_Weight=1, Roughness=0.3))
    ball(1.7, paint((0.9, 0.7, 0.3), Metallic=1)).parent = place(None, name="asset")
    bpy.context.scene.camera.data.lens = 40
    return floor, left


def turn_on(layer, names):
    assign(layer, **{f"use_pass_{name}": True for name in names.split()})


def scene_settings(scene):
    still_life()
    assign(scene.cycles, diffuse_bounces=0, transmission_bounces=1, film_exposure=1.7)
    assign(scene.cycles, pixel_filter_type="GAUSSIAN", filter_width=4, caustics_reflective=False)


def scene_border(scene):
    still_life()
    assign(scene.render, use_border=True, border_min_x=0.3, border_max_x=0.9)
    assign(scene.render, border_min_y=0.1, border_max_y=0.7)
    assign(scene.render, resolution_x=192, resolution_y=128, resolution_percentage=50)


def scene_adaptive_with_clear_glass(scene):
    still_life()[0].hide_render = True
    scene.render.film_transparent = True
    assign(scene.cycles, film_transparent_glass=True, film_transparent_roughness=0.5)
    assign(scene.cycles, use_adaptive_sampling=True, adaptive_threshold=0.02, samples=128)


def scene_light_passes(scene):
    still_life()
    # A closed ball is lit only indirectly, and a small lamp's caustics are mostly noise.
    pane = paint((0.5, 0.9, 0.7), Transmission_Weight=1, Roughness=0.4)
    shape("plane", (-1, 2.5, 1.01), pane).rotation_euler.x = 1.57
    bpy.data.lights["lamp"].size = 6
    scene.cycles.samples = 1024
    turn_on(scene.view_layers[0], "emit environment")
    for lobe in ("diffuse", "glossy", "transmission"):
        turn_on(scene.view_layers[0], f"{lobe}_direct {lobe}_indirect {lobe}_color")


def scene_data_passes(scene):
    floor, left = still_life()
    floor.pass_index, left.pass_index, left.active_material.pass_index = 1, 7, 3
    tree = left.active_material.node_tree
    layer = scene.view_layers[0]
    turn_on(layer, "z mist position normal uv object_index material_index")
    turn_on(layer, "cryptomatte_object cryptomatte_material cryptomatte_asset")
    layer.cycles.pass_debug_sample_count = True
    assign(scene.world.mist_settings, start=2, depth=14)
    for name, kind, socket in (("coordinates", "COLOR", 0), ("height", "VALUE", 1)):
        assign(layer.aovs.add(), name=name, type=kind)
        node(tree, "OutputAOV", {socket: node(tree, "TexCoord")}, aov_name=name)


def scene_depth_of_faint_surfaces(scene):
    """One path decides, so the picture is large enough for its mean to be sure."""
    assign(scene.render, resolution_x=384, resolution_y=256)
    scene.cycles.samples = 4
    turn_on(scene.view_layers[0], "z position")
    for x, alpha in ((-2, 0), (0, 0.4)):
        pane = shape("plane", (x, 0, 0.7), paint((0.8, 0.2, 0.1), Alpha=alpha), size=1.8)
        pane.rotation_euler.x = 1.5
    ink = material(lambda tree: node(tree, "VolumeAbsorption"), "Volume")
    shape("cube", (2, 0, 0.7), ink, size=1.5)
    shape("plane", (0, 2, 0), size=3).rotation_euler.x = 1.5


def scene_denoising_passes(scene):
    still_life()
    ball(-0.8, paint((0.9, 0.9, 1), Transmission_Weight=1, Roughness=0), y=-2)
    ball(0.8, paint((0.9, 0.5, 0.5), Metallic=1, Roughness=0.15), y=-2)
    scene.cycles.samples = 256
    scene.view_layers[0].cycles.denoising_store_passes = True


def scene_pixel_jitter(scene):
    still_life()
    if hasattr(scene.cycles, "use_pixel_jitter"):
        scene.cycles.use_pixel_jitter = True


def scene_settings_without_effect(scene):
    """Cycles' picture would part from Tandem's if the tables were wrong about one."""
    from tandem_blender.rna.settings import SETTINGS

    still_life()
    lamp("SPOT", (-3, -3, 4), energy=300)
    lamp("SUN", (0, 3, 4), energy=0.5)
    scene.cycles.samples = 256
    for name, structs in structs_of(scene).items():
        for struct in structs:
            for entry in entries_of(struct, SETTINGS[name].no_effect.split()):
                if is_plain(entry) and entry.identifier not in OF_THE_RUN:
                    change(struct, entry)


def scene_volume_passes(scene):
    shading.scene_volumes(scene)
    scene.cycles.volume_bounces = 2
    turn_on(scene.view_layers[0].cycles, "volume_direct volume_indirect")


def scene_shadow_catcher(scene):
    still_life()[0].is_shadow_catcher = True
    scene.render.film_transparent = True


def scene_shadow_catcher_over_a_world(scene):
    lit_floor().is_shadow_catcher = True
    cage = shape("ico_sphere", (0, 0, 1.5), paint((0.05, 0.05, 0.05)), radius=1.5)
    cage.modifiers.new("wires", "WIREFRAME").thickness = 0.1
    scene.cycles.samples = 256


def scene_shadow_catcher_that_is_a_holdout(scene):
    assign(still_life()[0], is_shadow_catcher=True, is_holdout=True)


def scene_shadow_catcher_with_an_added_lamp(scene):
    scene_shadow_catcher(scene)
    lamp("POINT", (-2, -2, 3), energy=150).is_shadow_catcher = False


def scene_shadow_catcher_pass(scene):
    still_life()[0].is_shadow_catcher = True
    scene.render.film_transparent = True
    scene.view_layers[0].cycles.use_pass_shadow_catcher = True


def scene_shadow_catcher_pass_over_a_world(scene):
    scene_shadow_catcher_pass(scene)
    scene.render.film_transparent = False


def scene_view_layers(scene):
    still_life()
    scene.view_layers.new("Clay").material_override = paint((0.2, 0.4, 0.8))
    scene.view_layers.new("Night").use_sky = False


def scene_linear_mist_and_a_low_alpha_threshold(scene):
    still_life()
    shape("plane", (0, -2, 1), paint((1, 1, 1), Alpha=0.3)).rotation_euler.x = 1.2
    assign(scene.world.mist_settings, falloff="LINEAR", start=4, depth=10)
    assign(scene.view_layers[0], pass_alpha_threshold=0.2, use_pass_mist=True, use_pass_normal=True)
