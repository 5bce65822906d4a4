"""Other people's .blend files, as they were saved but for the picture's size and samples."""

import math

import bpy
import studio

SAMPLES = 128


def files_in(folder):
    paths = sorted(folder.rglob("*.blend"))
    return {"-".join(path.relative_to(folder).with_suffix("").parts): path for path in paths}


def stage(path, pixels=320 * 180):
    bpy.ops.wm.open_mainfile(filepath=str(path), use_scripts=False)
    scene = bpy.context.scene
    render = scene.render
    scale = math.sqrt(pixels / (render.resolution_x * render.resolution_y))
    width, height = (
        4 * math.ceil(side * scale / 4 - 1e-6)
        for side in (render.resolution_x, render.resolution_y)
    )
    studio.assign(render, resolution_x=width, resolution_y=height, resolution_percentage=100)
    studio.assign(render, use_compositing=False, use_sequencer=False, use_border=False)
    studio.assign(render, threads_mode="AUTO", use_stamp=False, use_file_extension=True)
    studio.assign(scene.cycles, device="CPU", samples=SAMPLES, time_limit=0)
    studio.assign(scene.cycles, use_denoising=False, use_adaptive_sampling=False)
    scene.cycles.use_layer_samples = "IGNORE"
    if hasattr(render, "save_output"):
        render.save_output = True
    return scene
