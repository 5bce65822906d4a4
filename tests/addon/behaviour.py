"""What the add-on does besides matching Cycles: failures, the list, export and installing."""

import ctypes
import json
import os
import re
import subprocess
import unittest
from types import SimpleNamespace
from unittest import mock

import bpy
import numpy as np
import studio
from bakes import Bakes  # noqa: F401
from kept_passes import KeptPasses  # noqa: F401
from live_edits import LiveEdits  # noqa: F401
from previews import Previews  # noqa: F401
from several_views import SeveralViews  # noqa: F401
from simplifying import Movies, Simplify  # noqa: F401
from standing_by import Persistence, StandingBy, children, rendered  # noqa: F401
from studio import FOLDER, assign, ball, lit_floor, material, node, paint, pixels_of, place, shape
from tables import Tables  # noqa: F401

HELLO = """echo '{"event":"hello","protocol":1}'"""


class Case(unittest.TestCase):
    def setUp(self):
        self.scene = studio.empty_scene()
        self.scene.cycles.samples = 4
        assign(studio.preferences(), program="", denoiser="", devices="cpu")
        lit_floor()


class Failures(Case):
    def setUp(self):
        from tandem_blender.servers import pool

        super().setUp()
        pool.close_all()

    def use_script(self, text):
        path = FOLDER / "pretender"
        path.write_text(f"#!/bin/sh\n{text}\n")
        path.chmod(0o755)
        studio.preferences().program = str(path)

    def assert_fails(self, text):
        with self.assertRaisesRegex(RuntimeError, text):
            bpy.ops.render.render()
        self.assertEqual(children(), [])

    def test_no_program(self):
        with mock.patch.dict(os.environ, PATH=str(FOLDER)):
            self.assert_fails("tandem is not on the PATH")
        studio.preferences().program = str(FOLDER)
        self.assert_fails("is not a program")

    def test_program_that_dies(self):
        self.use_script(f"{HELLO}; read request; echo out of luck >&2; kill -9 $$")
        self.assert_fails("ended unexpectedly with signal 9: out of luck")

    def test_program_that_dies_while_rendering(self):
        self.scene.cycles.samples = 1 << 20
        self.use_script('exec timeout -s KILL --foreground 1 tandem "$@"')
        self.assert_fails("ended unexpectedly")

    def test_program_that_is_something_else(self):
        self.use_script("echo Welcome; exec sleep 60")
        self.assert_fails("does not answer as Tandem does")

    def test_program_that_is_silent(self):
        self.use_script("exec sleep 60")
        with mock.patch("tandem_blender.server.GREETING_SECONDS", 0.2):
            self.assert_fails("gave no answer")

    def test_a_fault_of_the_add_on_saves_no_frame(self):
        broken = mock.patch("tandem_blender.export.meshes.triangles_of", side_effect=KeyError)
        with (
            broken,
            mock.patch("traceback.print_exc"),
            self.assertRaisesRegex(RuntimeError, "add-on failed"),
        ):
            studio.render_to(FOLDER / "never.exr")
        self.assertFalse((FOLDER / "never.exr").exists())

    def test_unknown_device(self):
        studio.preferences().devices = "abacus"
        self.assert_fails("abacus")

    def test_numbers_that_are_not_finite(self):
        ball(0).data.vertices[0].co.x = float("nan")
        ball(1).scale = 0, 0, 0
        place(bpy.data.meshes.new("empty"))
        self.assertTrue(np.isfinite(rendered()).all())

    def test_a_setting_that_is_not_finite(self):
        with mock.patch("tandem_blender.export.settings.film_of", lambda *_: {"exposure": np.nan}):
            self.assert_fails("exposure")

    def test_a_texture_that_changes_as_it_is_sent(self):
        image = studio.saved(studio.pattern("skin"), "skin.png")
        ball(0, studio.glow(lambda tree: node(tree, "TexImage", image=image)))
        with mock.patch("pathlib.Path.read_bytes", lambda _: b"shorter"):
            self.assert_fails("skin.png changed")


class Rendering(Case):
    def test_motion_blur_evaluates_each_step_once_and_ends_on_the_frame(self):
        times = []

        def note(scene, *_):
            times.append(scene.frame_current_final)

        self.scene.frame_set(5)
        bpy.app.handlers.frame_change_post.append(note)
        self.addCleanup(bpy.app.handlers.frame_change_post.remove, note)
        rendered()
        first, *later = times  # Blender's own.
        assign(self.scene.render, use_motion_blur=True, motion_blur_shutter=0.5)
        for position, wanted in (("CENTER", [4.75, 5.25, 5]), ("START", [5, 5.5, 5.25, 5])):
            self.scene.render.motion_blur_position = position
            times.clear()
            rendered()
            self.assertEqual(times, [first, *wanted, *later])
            self.assertEqual(self.scene.frame_current_final, 5)

    def test_progress_pictures_and_cancel(self):
        from tandem_blender.engine import Engine
        from tandem_blender.final import FinalRender

        shown, fractions = [], []
        show, tell = FinalRender.show, FinalRender.tell

        def watched_show(render, result):
            show(render, result)
            shown.append(result.layers[0].passes[0].rect[0][3])
            if len(shown) == 3:
                render.engine = mock.Mock(wraps=render.engine, test_break=lambda: True)

        def watched_tell(render, event):
            fractions.append(event.get("fraction", 0))
            tell(render, event)

        self.scene.cycles.samples = 1 << 20
        with (
            mock.patch.object(Engine, "shows_progress", True),
            mock.patch.multiple(FinalRender, show=watched_show, tell=watched_tell),
        ):
            picture = rendered()
        self.assertEqual(shown, [1, 1, 1])
        self.assertTrue(0 < max(fractions) < 1)
        self.assertGreater(picture[..., :3].mean(), 0.1)
        server = children()
        self.scene.cycles.samples = 4
        self.assertGreater(rendered()[..., :3].mean(), 0.1)
        self.assertEqual(children(), server)

    def test_animation(self):
        moving = ball(0, paint((0, 0, 0), Emission_Strength=9))
        for frame, x in ((1, -2), (3, 2)):
            assign(moving, location=(x, 0, 1)).keyframe_insert("location", frame=frame)
        assign(self.scene, frame_end=3)
        assign(self.scene.render, filepath=str(FOLDER / "shot#"), use_motion_blur=True)
        self.scene.render.image_settings.file_format = "OPEN_EXR"
        bpy.ops.render.render(animation=True)
        frames = [pixels_of(FOLDER / f"shot{frame}.exr") for frame in (1, 2, 3)]
        columns = [np.nonzero(frame[..., 0] > 6)[1].mean() for frame in frames]
        self.assertTrue((np.diff(columns) > 20).all(), columns)
        self.assertEqual((self.scene.frame_current, self.scene.frame_subframe), (1, 0))

    def test_denoising_cleans_or_says_why_not(self):
        def roughness(picture):
            return np.abs(np.diff(picture[:16], 2, axis=1)).mean()

        noisy = rendered()
        self.scene.cycles.use_denoising = True
        clean = rendered()
        self.assertLess(roughness(clean), roughness(noisy) / 3)
        studio.preferences().denoiser = str(FOLDER)
        np.testing.assert_allclose(rendered(), noisy, atol=1e-3)
        self.assertIn("not denoised", studio.unsupported()[0])

    def test_devices_and_their_health(self):
        from tandem_blender import status

        bpy.ops.tandem.find_devices()
        self.assertIn("cpu", [device["id"] for device in status.latest.devices])
        bpy.ops.tandem.toggle_device(device="opencl:0")
        self.assertEqual(studio.preferences().devices, "cpu,opencl:0")
        bpy.ops.tandem.toggle_device(device="opencl:0")
        rendered()
        self.assertEqual(status.latest.health["cpu"]["state"], "rendering")


class TheList(Case):
    def test_is_empty_for_a_plain_scene(self):
        rendered()
        self.assertEqual(studio.unsupported(), [])

    def test_names_what_is_left_out(self):
        place(assign(bpy.data.volumes.new("cloud"), filepath="/no/such.vdb"), name="cloud")
        worn = material(lambda tree: node(tree, "BsdfDiffuse", {0: node(tree, "ShaderToRGB")}))
        ball(1, assign(worn, name="worn"))
        lost = assign(bpy.data.images.new("lost", 1, 1), source="FILE", filepath="/no/such.png")
        ball(2, studio.glow(lambda tree: node(tree, "TexImage", image=lost)))
        studio.lamp("SUN", (0, 0, 5)).data.cycles.is_caustics_light = True
        ball(-2).cycles.is_caustics_caster = True
        rendered()
        lines = studio.unsupported()
        patterns = [
            r"A volume is left out: .*such.vdb.*cloud",
            r"Shader to RGB .*worn",
            r"magenta .*lost",
            r"shadow caustics of a sun",
        ]
        for pattern in patterns:
            self.assertRegex("\n".join(lines), pattern)
        self.assertEqual(len(lines), len(patterns), lines)

    def listed(self):
        rendered()
        return "\n".join(studio.unsupported())

    def test_names_a_volume_that_its_material_cannot_show(self):
        from scenes import voxels

        voxels.shown(voxels.vdb(voxels.grid("soot", voxels.puff(4))), None).name = "first"
        voxels.shown(voxels.vdb(voxels.grid("density", voxels.puff(4))), paint((1, 1, 1)))
        self.assertRegex(self.listed(), r"reads none of its grids: soot")
        self.assertRegex(self.listed(), r"has no volume output \(volume\)")

    def test_names_a_damaged_volume_behind_a_modifier(self):
        from scenes import voxels

        data = voxels.vdb(voxels.grid("density", voxels.puff()))
        os.truncate(data.filepath, os.path.getsize(data.filepath) - 300)
        placed = voxels.shown(data, None)
        with self.assertRaisesRegex(RuntimeError, r"\.vdb: .*(damaged|cannot read)"):
            rendered()
        voxels.through_nodes(placed, ("Transform", {"Scale": (2, 2, 2)}))
        self.assertRegex(self.listed(), r"file is damaged .*\.vdb")

    def test_names_the_attributes_of_instances_inside_instances_on_vertices(self):
        from scenes.geometry import scatter, shows

        tinted = shows("Attribute", attribute_name="color", attribute_type="INSTANCER")
        field = shape("plane", (0, 0, 1))
        scatter(field, ball(9, tinted))
        self.assertEqual(self.listed() == "", hasattr(field, "evaluated_geometry"))
        field.parent = assign(shape("plane", size=9), instance_type="VERTS")
        self.assertEqual("(color)" in self.listed(), not hasattr(field, "evaluated_geometry"))
        place(field.data, parent=field.parent).modifiers.new("nodes", "NODES")
        self.assertRegex(self.listed(), r"(vertices have instances|before Blender 4.5) \(color\)")

    def test_names_links_past_the_last_set(self):
        from scenes.links import linked

        cubes = [shape("cube", (index / 4, 0, 1), size=0.1) for index in range(64)]
        for bit in range(7):
            members = [cube for index, cube in enumerate(cubes) if (index + 1) >> bit & 1]
            self.assertEqual(self.listed(), "")
            linked(studio.lamp("POINT", (bit, 0, 3)), "receiver", members)
        self.assertRegex(self.listed(), "^Only 63 combinations of links")

    def test_names_the_links_and_the_fast_gi_that_differ(self):
        from scenes.links import fog, linked

        self.scene.cycles.use_fast_gi = True
        cloud = fog((0, 0, 2))
        self.assertEqual(self.listed(), "")
        linked(linked(cloud, "receiver", [ball(2)]), "blocker", [ball(-2)])
        studio.lamp("SUN", (0, 0, 1))
        for pattern in ("In mirrors", "volume with light links", "Fast GI"):
            self.assertIn(pattern, self.listed())

    def test_names_emission_that_depends_on_the_kind_of_ray(self):
        from scenes.rays import shining_to

        ball(0, shining_to("Is Camera Ray"))
        self.assertEqual(self.listed(), "")
        ball(2, assign(shining_to("Is Glossy Ray"), name="sparkle"))
        self.assertRegex(self.listed(), r"kind of ray .*\(sparkle\)")

    def test_names_inputs_that_differ_off_a_mesh(self):
        tree = studio.tree_of(studio.lamp("SUN", (0, 0, 1)).data)
        studio.feed(
            tree, tree.nodes["Emission"].inputs[0], node(tree, "TexCoord").outputs["Window"]
        )
        studio.feed(
            tree, tree.nodes["Emission"].inputs[1], node(tree, "NewGeometry").outputs["Tangent"]
        )
        self.assertRegex(self.listed(), "(?s)other tangents.*other window coordinates")

    def test_names_tangents_of_what_is_no_uv_map(self):
        placed = ball(0, studio.glow(lambda tree: node(tree, "NormalMap", uv_map="flow")))
        placed.data.attributes.new("flow", "FLOAT_VECTOR", "POINT")
        self.assertRegex(self.listed(), "no UV map")

    def test_names_index_passes_behind_faint_surfaces(self):
        ball(0, paint((1, 1, 1), Alpha=0.3))
        self.assertEqual(self.listed(), "")
        self.scene.view_layers[0].use_pass_object_index = True
        self.assertRegex(self.listed(), "^Index passes")

    def test_names_depth_behind_fog(self):
        from scenes.lighting import fill_world

        fill_world(self.scene, "VolumeScatter", 0.01)
        self.assertEqual(self.listed(), "")
        self.scene.view_layers[0].use_pass_z = True
        self.assertEqual(self.listed() == "", hasattr(self.scene.cycles, "volume_biased"))
        tree = self.scene.world.node_tree
        studio.feed(tree, tree.nodes["Volume Scatter"].inputs["Color"], node(tree, "TexChecker"))
        self.assertRegex(self.listed(), "^Behind smoke")

    def test_names_a_clamp_that_takes_light(self):
        ball(0)
        studio.lamp("POINT", (-3, -3, 3), energy=100)
        self.assertEqual(self.listed(), "")
        self.scene.cycles.sample_clamp_direct = 0.1
        self.assertRegex(self.listed(), "^A clamp takes")

    def test_names_surfaces_that_coincide(self):
        assign(shape("cube", (0, 0, 1.01), paint((1, 1, 1), Transmission_Weight=1)), name="ice")
        self.assertEqual(self.listed(), "")
        bpy.data.objects["ice"].location.z = 1
        assign(shape("plane", (3, -3, 5), size=4), name="ceiling")
        bpy.data.objects["lamp"].rotation_euler = 0, 0, 0
        self.assertRegex(self.listed(), "coincide.*ceiling with lamp")
        self.assertRegex(self.listed(), "coincide.*(Plane with ice|ice with Plane)")

    @unittest.skipIf(bpy.app.version < (5, 0), "it needs Blender 5")
    def test_names_adaptive_subdivision_in_edit_mode(self):
        from scenes.displacement import adaptive

        assign(adaptive(shape("cube", (0, 0, 1.5))), name="clay")
        bpy.ops.object.mode_set(mode="EDIT")
        self.assertRegex(self.listed(), r"^Subdivision is not adaptive in Edit Mode \(clay\)$")

    def test_a_surface_that_moves_does_not_coincide_with_itself(self):
        from scenes import SCENES

        SCENES["camera_in_a_deforming_volume"](studio.empty_scene())
        self.assertEqual(self.listed(), "")

    def test_every_node_is_translated_whole_or_listed(self):
        """With each input linked, each output used and each choice made."""
        from every_node import show_every_node

        show_every_node()
        assign(self.scene.render, resolution_x=8, resolution_y=8)
        rendered()
        lacking = (
            "Volume Info|Script|Shader to RGB|Specular BSDF|Squeeze|UV Along"
            "|no filename|single instances|IES files|ies_light has neither|Point Density"
            "|cells of Blender 5|Light Accumulation|Light Iter"
            "|kind of ray|coincide"
        )
        lines = studio.unsupported()
        self.assertEqual([line for line in lines if not re.search(lacking, line)], [])
        self.assertGreater(len(lines), 10)


class Export(Case):
    def test_a_farm_gets_the_same_picture(self):
        image = studio.saved(studio.pattern("skin"), "skin.png")
        box = shape("cube", (0, 0, 1), studio.glow(lambda t: node(t, "TexImage", image=image)))
        assign(box.modifiers.new("finer", "SUBSURF"), levels=0, render_levels=2)
        expected = rendered()
        self.scene.render.engine = "CYCLES"
        bpy.ops.export_scene.tandem(filepath=str(FOLDER / "farm.tandem"))
        self.assertEqual(self.scene.render.engine, "CYCLES")
        (FOLDER / "skin.png").unlink()
        command = "tandem render farm.tandem -o farm.exr --device cpu --strict --quiet"
        subprocess.run(command.split(), cwd=FOLDER, check=True)
        np.testing.assert_allclose(pixels_of(FOLDER / "farm.exr"), expected, atol=2e-3, rtol=2e-3)

    def farm(self, image, *flags):
        bpy.ops.export_scene.tandem(filepath=str(FOLDER / "farm.tandem"))
        words = ["tandem", "render", "farm.tandem", "-o", image, "--device", "cpu", "-q", *flags]
        subprocess.run(words, cwd=FOLDER, check=True)
        return FOLDER / image

    def test_a_farm_gets_the_passes_the_sampling_and_the_denoising(self):
        ball(0)
        layer = assign(self.scene.view_layers[0], use_pass_z=True, use_pass_cryptomatte_object=True)
        layer.use_pass_object_index = True
        assign(layer.aovs.add(), name="unwritten")
        assign(self.scene.cycles, samples=64, use_adaptive_sampling=True, adaptive_threshold=0.1)
        assign(self.scene.cycles, adaptive_min_samples=16, use_denoising=True)
        expected = rendered()
        header = self.farm("farm.exr", "--report", "farm.json").read_bytes()
        for title in (b"Depth.Z", b"CryptoObject02.r", b"Object Index.X", b"Noisy Image.R"):
            self.assertIn(b"ViewLayer." + title, header)
        self.assertLess(json.loads((FOLDER / "farm.json").read_text())["mean_samples"], 40)
        layer.use_pass_z = layer.use_pass_cryptomatte_object = layer.use_pass_object_index = False
        np.testing.assert_allclose(pixels_of(self.farm("farm.exr")), expected, atol=4e-3, rtol=4e-3)

    def test_a_farm_gets_the_view_and_the_region(self):
        shades = [(8 * c, c * c, 0.05 / c, 1) for c in (0.01, 0.05, 0.2, 0.5, 0.9, 1.1, 2, 5)]
        studio.tiles([studio.glow(lambda _, shade=shade: shade) for shade in shades])
        assign(self.scene.render, use_border=True, border_min_x=0.1, border_max_y=0.9)
        self.scene.render.dither_intensity = 0
        for crops, view in (
            (False, {"view_transform": "Standard", "exposure": -0.7}),
            (True, {"view_transform": "AgX", "look": "AgX - Punchy", "exposure": 0}),
            (False, {"view_transform": "Filmic", "gamma": 1.3, "exposure": 1}),
        ):
            assign(self.scene.view_settings, **view)
            self.scene.render.use_crop_to_border = crops
            assign(self.scene.render.image_settings, file_format="PNG", color_depth="8")
            self.scene.render.filepath = str(FOLDER / "artist.png")
            bpy.ops.render.render(write_still=True)
            expected, image = pixels_of(FOLDER / "artist.png"), pixels_of(self.farm("farm.png"))
            self.assertEqual(image.shape, expected.shape)
            self.assertLess(abs(image - expected).mean(), 0.5 / 255, view)
            self.assertLess(abs(image - expected).max(), 4 / 255, view)
        self.assertEqual(len(bpy.data.scenes), 1)
        self.assertEqual({"lattice", "view.png"} & set(bpy.data.images.keys()), set())

    def test_frames(self):
        assign(self.scene, frame_start=9, frame_end=11, frame_step=2)
        bpy.ops.export_scene.tandem(filepath=str(FOLDER / "f##.tandem"), animation=True)
        names = sorted(path.name for path in FOLDER.glob("f??.tandem*"))
        self.assertEqual(names, ["f09.tandem", "f11.tandem"])

    def test_folder_that_is_not_there(self):
        with self.assertRaisesRegex(RuntimeError, "No such file"):
            bpy.ops.export_scene.tandem(filepath=str(FOLDER / "no/such.tandem"))

    def test_instances_share_their_mesh(self):
        from scenes.geometry import scatter

        scatter(shape("grid", x_subdivisions=99, y_subdivisions=99), ball(0))
        bpy.ops.export_scene.tandem(filepath=str(FOLDER / "large.tandem"))
        self.assertLess((FOLDER / "large.tandem").stat().st_size, (48 + 4 + 100) * 10_000)


class ParticleHair(Case):
    def test_the_path_cache_holds_what_blender_tells_vertex_by_vertex(self):
        from scenes.strands import grow_hair
        from tandem_blender.export.particle_hair import HairSystem
        from tandem_blender.export.path_cache import cached_hair

        placed = assign(ball(1), rotation_euler=(1, 2, 0), scale=(2, 1, 1))
        grow_hair(placed, count=1100)
        grow_hair(placed, child_type="SIMPLE", kink="SPIRAL")
        grow_hair(placed, child_type="INTERPOLATED", child_length=0.4, child_length_threshold=0.5)
        depsgraph = bpy.context.evaluated_depsgraph_get()
        for index in range(3):
            hair = HairSystem(placed.evaluated_get(depsgraph), index, depsgraph)
            cached = cached_hair(hair.placed, hair.system, hair.numbers, hair.size)
            np.testing.assert_allclose(cached, hair.asked_positions(), atol=1e-5)


class SharedPictures(unittest.TestCase):
    def test_a_slot_is_not_used_again_while_an_array_points_into_it(self):
        from tandem_blender.slots import SLOT_COUNT, Slots

        with open(ctypes.CDLL(None).memfd_create(b"tandem-pixels", 0), "r+b") as file:
            file.truncate(64)
            path = f"/proc/{os.getpid()}/fd/{file.fileno()}"
            slots = Slots()
            slots.open({"first_slot": path + "99"}, os.getpid())
            self.assertEqual(slots.take_for(1), {})
            slots.open({"first_slot": path}, os.getpid())
            taken = [slots.take_for(request) for request in range(1, SLOT_COUNT + 2)]
            self.assertEqual(taken, [{"slot": slot} for slot in range(SLOT_COUNT)] + [{}])
            view = slots.payload_of({"id": 2, "shared": {"path": path, "bytes": 64}})[8:]
            self.assertEqual(slots.take_for(9), {})
            del view
            self.assertEqual(slots.take_for(9), {"slot": 1})


class Installing(unittest.TestCase):
    def test_cycles_panels_are_shown(self):
        context = SimpleNamespace(engine="TANDEM")
        self.assertTrue(bpy.types.CYCLES_RENDER_PT_light_paths.poll(context))
        bpy.ops.preferences.addon_disable(module="tandem_blender")
        self.addCleanup(studio.install)
        self.assertFalse(bpy.types.CYCLES_RENDER_PT_light_paths.poll(context))

    def test_as_an_extension(self):
        bpy.ops.preferences.addon_disable(module="tandem_blender")
        self.addCleanup(studio.install)
        bpy.ops.extensions.package_install_files(
            filepath=os.environ["TANDEM_ZIP"], repo="user_default", enable_on_install=True
        )
        name = "bl_ext.user_default.tandem_blender"
        self.addCleanup(bpy.ops.preferences.addon_disable, module=name)
        bpy.context.preferences.addons[name].preferences.devices = "cpu"
        studio.empty_scene()
        np.testing.assert_allclose(rendered()[0, 0], (0.25, 0.3, 0.4, 1), atol=1e-4)


studio.install()
unittest.main(warnings="ignore")
