"""Walks the RNA of the running Blender, and holds the add-on's tables to it."""

import copy
import pickle
import unittest
from types import SimpleNamespace
from unittest import mock

import bpy
import studio
from every_node import every_node
from properties import change, entries_of, is_plain, structs_of
from scenes.displacement import adaptive
from studio import assign, ball, lamp, material, node, place

# Cycles' other groups of properties: its preferences, the viewport's pass, and empty ones.
NOT_OF_A_PICTURE = {
    "CyclesDeviceSettings",
    "CyclesView3DShadingSettings",
    "CyclesMeshSettings",
    "CyclesCustomCameraSettings",
}
# Read while a viewport draws, which takes a window.
OF_THE_WINDOW = {"preview_pause", "preview_pixel_size"}
# Blender 5 keeps these, but neither engine reads them there.
STALE = {
    "CyclesObjectSettings.shadow_terminator_geometry_offset",
    "CyclesObjectSettings.shadow_terminator_offset",
    "Light.use_nodes",
    "Material.diffuse_color",
    "Material.use_nodes",
    "World.color",
    "World.use_nodes",
}
# Adaptive subdivision is named as missing in Blender 4.
OF_DICING = {
    f"CyclesRenderSettings.{key}"
    for key in ("dicing_rate", "preview_dicing_rate", "max_subdivisions", "offscreen_dicing_scale")
}


def scene_with_everything_on():
    scene = studio.empty_scene()
    rock = material(lambda tree: node(tree, "Displacement"), "Displacement")
    moving = ball(0, rock)
    for frame in (0, 1, 2):
        assign(moving, location=(frame**3, 0, 0)).keyframe_insert("location", frame=frame)
    for kind in ("POINT", "SUN", "SPOT", "AREA"):
        data = lamp(kind, (0, 0, 3)).data
        if hasattr(data, "use_temperature"):
            data.use_temperature = True
    assign(data, shape="RECTANGLE", size_y=2)
    layer = scene.view_layers[0]
    layer.aovs.add()
    layer.cycles.denoising_store_passes = True
    assign(layer, use_pass_mist=True, use_pass_cryptomatte_object=True)
    assign(scene.render, use_simplify=True, use_motion_blur=True, use_border=True)
    scene.render.border_max_x = 0.5
    assign(scene.render, film_transparent=True, threads_mode="FIXED", threads=2)
    assign(scene.cycles, use_adaptive_sampling=True, film_transparent_glass=True)
    assign(scene.cycles, use_denoising=True)
    if hasattr(scene.cycles, "feature_set"):
        scene.cycles.feature_set = "EXPERIMENTAL"
    scene.world.cycles.sampling_method = "MANUAL"
    assign(scene.camera.data.dof, use_dof=True, aperture_blades=5)
    return scene


def camera_of(kind, **values):
    return lambda scene: assign(scene.camera.data, type=kind, **values)


def use_subset(scene):
    if hasattr(scene.cycles, "use_sample_subset"):
        assign(scene.cycles, use_sample_subset=True, sample_subset_length=8)


def without_nodes(scene):
    if bpy.app.version < (5, 0):
        bpy.data.materials[0].use_nodes = scene.world.use_nodes = False


def with_what_is_left_out(scene):
    place(bpy.data.hair_curves.new("fur")).data.add_curves([3])
    place(bpy.data.volumes.new("cloud"))


def with_a_shape_that_changes(scene):
    moving = next(placed for placed in scene.objects if placed.type == "MESH")
    moving.modifiers.new("wave", "WAVE")
    adaptive(moving, adaptive_pixel_size=8)
    scene.cycles.rolling_shutter_type = "TOP"


def with_focus_on_a_bone(scene):
    rig = bpy.context.view_layer.objects.active = place(bpy.data.armatures.new("rig"))
    bpy.ops.object.mode_set(mode="EDIT")
    assign(rig.data.edit_bones.new("other"), head=(0, 2, 0), tail=(0, 2, 1))
    bpy.ops.object.mode_set(mode="OBJECT")
    scene.camera.data.dof.focus_object = rig


def with_culling(kind):
    """The ball is only just culled."""

    def prepare(scene):
        assign(scene.cycles, camera_cull_margin=2, distance_cull_margin=7.5)
        scene.camera.data.shift_x = 3
        for owner in (scene, *scene.objects):
            assign(owner.cycles, **{f"use_{kind}_cull": True})

    return prepare


def circumstances():
    """Some settings count only beside others."""
    yield from (lambda scene: None, use_subset, without_nodes, with_what_is_left_out)
    yield from (with_focus_on_a_bone, with_a_shape_that_changes)
    yield from (with_culling("camera"), with_culling("distance"))
    yield lambda scene: assign(scene.render, use_motion_blur=False)
    yield lambda scene: assign(scene.cycles, use_fast_gi=True)
    yield lambda scene: assign(scene.view_layers[0], samples=900, pass_cryptomatte_depth=2)
    yield from (camera_of("ORTHO"), camera_of("PERSP", sensor_fit="VERTICAL"))
    for item in bpy.types.Camera.bl_rna.properties["panorama_type"].enum_items:
        yield camera_of("PANO", panorama_type=item.identifier)


class Tables(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        from tandem_blender import preferences, servers

        assign(studio.preferences(), program="", devices="cpu")
        with servers.pool.lending(preferences.launch()) as server:
            cls.declarations = server.node_declarations()

    def export(self, scene):
        """All that Tandem would be told, and the Not Supported list."""
        from tandem_blender import passes, preferences, status
        from tandem_blender.export import dicing, settings
        from tandem_blender.export.scene import Exporter, export_for_render
        from tandem_blender.shading.texture_limit import limit_of

        size = {"resolution_x": 96, "resolution_y": 64}
        engine = SimpleNamespace(camera_override=None, test_break=lambda: False, **size)
        engine.frame_set = lambda frame, part: scene.frame_set(frame, subframe=part)
        for owner in (scene, scene.world, *scene.objects, *bpy.data.materials, *bpy.data.lights):
            owner.update_tag()
        unsupported, layer = status.Unsupported(), scene.view_layers[0]
        graph = bpy.context.evaluated_depsgraph_get()
        told = [
            export_for_render(engine, graph, Exporter(self.declarations, unsupported)),
            settings.integrator_of(scene, layer, is_viewport=True),
            settings.final_options(scene) | preferences.session_options(scene),
            settings.viewport_options(scene),
            settings.first_denoised_sample(scene),
            settings.border_of(scene.render, 96, 64),
            passes.passes_of(scene, layer),
        ]
        of_f12 = SimpleNamespace(mode="RENDER", scene_eval=graph.scene_eval)
        told += limit_of(graph), limit_of(of_f12)
        for placed in scene.objects:
            if modifier := dicing.adaptive_modifier(placed, of_f12):
                told.append(dicing.dicing_settings(modifier, of_f12, unsupported))
        return pickle.dumps(told), unsupported.lines()

    def test_every_property_and_choice_is_in_its_table_once(self):
        from tandem_blender.rna.audit import own_properties
        from tandem_blender.rna.settings import SETTINGS

        structs, faults = structs_of(scene_with_everything_on()), set()
        self.assertEqual(structs.keys(), SETTINGS.keys())
        for name, verdicts in SETTINGS.items():
            translated = verdicts.translated.split()
            for entry in (entry for struct in structs[name] for entry in own_properties(struct)):
                key = entry.identifier
                if verdicts.listed.count(key) != 1:
                    faults.add(f"{name}.{key}")
                elif entry.type == "ENUM" and (key in translated or key in verdicts.choices):
                    values = {item.identifier for item in entry.enum_items}
                    faults |= {
                        f"{name}.{key}={v}" for v in values - {*verdicts.choices.get(key, [])}
                    }
        self.assertEqual(sorted(faults), [])

    def test_every_group_of_cycles_has_a_table(self):
        from cycles import properties
        from tandem_blender.rna.settings import SETTINGS

        groups = {kind.__name__ for kind in bpy.types.PropertyGroup.__subclasses__()}
        self.assertEqual(
            groups & vars(properties).keys() - SETTINGS.keys() - NOT_OF_A_PICTURE, set()
        )

    def properties_under(self, keys_of):
        from tandem_blender.rna.settings import SETTINGS

        structs = structs_of(scene_with_everything_on())
        return {
            (name, entry.identifier, index): is_plain(entry)
            for name, verdicts in SETTINGS.items()
            for index, struct in enumerate(structs[name])
            for entry in entries_of(struct, keys_of(verdicts))
        }

    def test_what_is_named_gets_named(self):
        from tandem_blender.rna.settings import SETTINGS

        for name, key, index in self.properties_under(lambda verdicts: verdicts.named):
            with self.subTest(f"{name}.{key}"):
                scene = scene_with_everything_on()
                struct = structs_of(scene)[name][index]
                if getattr(struct.id_data, "type", "") == "CAMERA":
                    continue
                before = self.export(scene)[1]
                self.assertTrue(change(struct, struct.bl_rna.properties[key]))
                new = set(self.export(scene)[1]) - set(before)
                self.assertIn(SETTINGS[name].named[key].problem, "".join(new))

    def test_what_is_translated_reaches_tandem(self):
        def translated(verdicts):
            return {word.partition("=")[0] for word in verdicts.translated.split()} - OF_THE_WINDOW

        waiting = [place for place, plain in self.properties_under(translated).items() if plain]
        for prepare in circumstances():
            scene = scene_with_everything_on()
            prepare(scene)
            for name, key, index in list(waiting):
                if (name, key, index) not in waiting:
                    continue
                struct = structs_of(scene)[name][index]
                before, value = self.export(scene), getattr(struct, key)
                value = value if isinstance(value, str | int | float) else tuple(value)
                change(struct, struct.bl_rna.properties[key])
                if self.export(scene) != before:
                    waiting = [place for place in waiting if place[:2] != (name, key)]
                setattr(structs_of(scene)[name][index], key, value)
        unread = {f"{name}.{key}" for name, key, _ in waiting}
        self.assertEqual(unread, STALE if bpy.app.version >= (5, 0) else OF_DICING)

    def test_a_setting_that_the_tables_lack_is_named_unless_at_its_default(self):
        from tandem_blender.rna import audit, settings

        scene = scene_with_everything_on()
        world = settings.SETTINGS["CyclesWorldSettings"]
        older = type(world)(**{"translated": "sampling_method=NONE|MANUAL"})
        self.addCleanup(audit.checks_for.cache_clear)
        with mock.patch.dict(settings.SETTINGS, CyclesWorldSettings=older):
            audit.checks_for.cache_clear()
            before = set(self.export(scene)[1])
            self.assertNotIn("world", "".join(before))
            assign(scene.world.cycles, max_bounces=3, sampling_method="AUTOMATIC")
            first, second = sorted(set(self.export(scene)[1]) - before)
        self.assertRegex(first, r"sampling_method AUTOMATIC .* not supported \(world\)")
        self.assertRegex(second, r"Max Bounces .* is ignored \(world\)")

    def test_a_socket_that_the_tables_lack_is_named_unless_at_its_default(self):
        scene = studio.empty_scene()
        paint = ball(0, studio.paint((1, 1, 1))).active_material
        older = copy.deepcopy(self.declarations)
        inputs = older["principled_bsdf"]["inputs"]
        inputs[:] = [entry for entry in inputs if entry["name"] not in ("coat_ior", "distribution")]
        with mock.patch.object(self, "declarations", older):
            self.assertEqual(self.export(scene)[1], [])
            bsdf = paint.node_tree.nodes["Principled BSDF"]
            bsdf.inputs["Coat IOR"].default_value = 2
            bsdf.distribution = "GGX"
            self.assertRegex("".join(self.export(scene)[1]), "Coat IOR input.*Distribution")

    def test_every_node_socket_and_choice_is_known(self):
        studio.empty_scene()
        faults = {
            f"{made.bl_idname} {part}" for made in every_node() for part in self.unknown(made)
        }
        self.assertEqual(sorted(faults), [])

    def unknown(self, made):
        from tandem_blender.rna import nodes
        from tandem_blender.shading import leftovers
        from tandem_blender.shading.node_table import choice_of, match_of, plain

        if made.bl_idname in nodes.STRUCTURAL_NODES + nodes.IGNORED_NODES:
            return
        named = nodes.NAMED_CHOICES.get(made.bl_idname.removeprefix("ShaderNode"), {})
        if any(getattr(made, key) in values for key, values in named.items()):
            return
        if (match := match_of(made)) is None:
            yield "itself"
            return
        declaration = self.declarations[match.type]
        inputs = {plain(match.inputs.get(i["name"], i["name"])): i for i in declaration["inputs"]}
        outputs = [plain(entry["name"]) for entry in declaration["outputs"]]
        for socket in (socket for socket in made.inputs if socket.enabled):
            is_listed = leftovers.is_listed(made, leftovers.key_of(socket))
            if plain(socket.identifier) not in inputs and not is_listed:
                yield f"input {socket.identifier}"
        used = [socket.identifier for socket in made.outputs if socket.enabled]
        used = [name for name in used if not leftovers.is_listed(made, name)]
        for name in used:
            if plain(match.outputs.get(name, name)) not in outputs and len(used) > 1:
                yield f"output {name}"
        choices = leftovers.verdicts_of(made).choices
        for key in (entry.identifier for entry in leftovers.node_settings(type(made))):
            declared, value = inputs.get(plain(key)), getattr(made, key)
            if declared is None and not leftovers.is_listed(made, key):
                yield f"setting {key}"
            elif value not in choices.get(key, [value]) or (
                declared
                and declared["type"] == "choice"
                and not choice_of(value, declared["choices"])
            ):
                yield f"choice {key}={value}"
