"""What `tandem views` did, again with Cycles on a CUDA card, as the usual scripts do it.

views_in_bpy.py MODELS TANDEMS_OUTPUT SKY OUTPUT MOST_MODELS
"""

import json
import sys
from pathlib import Path

import bpy
from mathutils import Matrix

models, theirs, sky, output = map(Path, sys.argv[1:5])
bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.render.engine = "CYCLES"
devices = bpy.context.preferences.addons["cycles"].preferences
devices.compute_device_type = "CUDA"
devices.refresh_devices()
for device in devices.devices:
    device.use = device.type == "CUDA"
assert any(device.use for device in devices.devices), "there is no CUDA card"
scene.cycles.device = "GPU"
scene.cycles.use_denoising = scene.cycles.use_adaptive_sampling = False
scene.render.use_persistent_data = scene.render.film_transparent = True
scene.render.use_compositing = scene.render.use_sequencer = False
scene.view_settings.view_transform = "Standard"
layer = scene.view_layers[0]
layer.use_pass_z = layer.use_pass_normal = layer.use_pass_object_index = True
scene.world = bpy.data.worlds.new("sky")
tree = scene.world.node_tree
texture = tree.nodes.new("ShaderNodeTexEnvironment")
texture.image = bpy.data.images.load(str(sky))
tree.links.new(texture.outputs[0], tree.nodes["Background"].inputs[0])
scene.camera = bpy.data.objects.new("camera", bpy.data.cameras.new("camera"))
scene.collection.objects.link(scene.camera)
scene.camera.data.clip_start = 0.001


def save(path: Path, media: str, kind: str) -> None:
    scene.render.image_settings.media_type = media
    scene.render.image_settings.file_format = kind
    bpy.data.images["Render Result"].save_render(str(path))


for file in sorted(theirs.rglob("transforms.json"))[: int(sys.argv[5])]:
    record = json.loads(file.read_text())
    model = models / record["model"]
    read = bpy.ops.wm.obj_import if model.suffix == ".obj" else bpy.ops.import_scene.gltf
    read(filepath=str(model))
    root = bpy.data.objects.new("root", None)
    scene.collection.objects.link(root)
    root.matrix_world = Matrix(record["model_to_world"])
    for thing in set(scene.objects) - {root, scene.camera}:
        thing.parent = thing.parent or root
        thing.pass_index = 1
        thing.hide_render |= thing.type == "LIGHT"
    scene.render.resolution_x, scene.render.resolution_y = record["w"], record["h"]
    scene.cycles.samples = record["tandem"]["samples"]
    scene.camera.data.angle = record["camera_angle_x"]
    for frame in record["frames"]:
        scene.camera.matrix_world = Matrix(frame["transform_matrix"])
        bpy.ops.render.render()
        image = output / record["model"] / frame["file_path"]
        save(image, "IMAGE", "PNG")
        save(image.with_suffix(".exr"), "MULTI_LAYER_IMAGE", "OPEN_EXR_MULTILAYER")
    bpy.data.batch_remove(set(bpy.data.objects) - {scene.camera})
    bpy.data.orphans_purge(do_recursive=True)
