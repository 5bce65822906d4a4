"""Drives a Blender that has a window, and photographs its viewport with each engine."""

import os
import subprocess
import sys
import time
import traceback
from pathlib import Path

import bmesh
import bpy
import numpy as np
from tandem_blender import viewport

CYCLES_SECONDS = 3


def area_of(kind):
    areas = bpy.context.window_manager.windows[0].screen.areas
    return next(area for area in areas if area.type == kind)


def in_view():
    window, area = bpy.context.window_manager.windows[0], area_of("VIEW_3D")
    return bpy.context.temp_override(window=window, area=area, region=area.regions[-1])


def press(key):
    subprocess.run(["xdotool", "mousemove", "400", "400", "sleep", "0.2", "key", key], check=True)


def until(condition):
    deadline = time.monotonic() + 30
    yield 0.7
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        yield 0.2
    yield 0.5


def tandem_is_done():
    return any(view.session.is_finished for view in viewport.open_viewports)


def photograph(name):
    with in_view():
        bpy.ops.screen.screenshot(filepath=str(Path.cwd() / f"{name}.whole.png"))
    whole = bpy.data.images.load(str(Path.cwd() / f"{name}.whole.png"))
    pixels = np.array(whole.pixels[:], np.float32).reshape(whole.size[1], whole.size[0], 4)
    region = area_of("VIEW_3D").regions[-1]
    # Without the header, and the text that says which engine it is.
    part = pixels[region.y : region.y + region.height - 110, region.x : region.x + region.width]
    image = bpy.data.images.new(name, part.shape[1], part.shape[0])
    image.pixels.foreach_set(part.ravel())
    image.filepath_raw = str(Path.cwd() / f"{name}.png")
    image.save()


def views():
    space = area_of("VIEW_3D").spaces[0]
    cube = bpy.data.objects["Cube"]
    color = cube.data.materials[0].node_tree.nodes["Diffuse BSDF"].inputs["Color"]
    space.overlay.show_overlays = False
    space.shading.type = "RENDERED"
    space.region_3d.view_distance = 9
    yield "perspective"
    color.default_value = 0.9, 0.1, 0.05, 1
    cube.location.y = 1
    bpy.data.lights["Light"].energy = 3000
    yield "edited"
    with in_view():
        bpy.ops.object.mode_set(mode="EDIT")
    for vertex in bmesh.from_edit_mesh(cube.data).verts:
        vertex.co.y *= 2
    bmesh.update_edit_mesh(cube.data)
    yield "edit_mode"
    with in_view():
        bpy.ops.object.mode_set(mode="OBJECT")
    space.region_3d.view_perspective = "ORTHO"
    yield "orthographic"
    space.region_3d.view_perspective = "CAMERA"
    space.region_3d.view_camera_offset = 0.1, -0.05
    yield "camera"


def script():
    for engine in ("CYCLES", "TANDEM"):
        bpy.ops.wm.revert_mainfile()
        yield 1
        scene = bpy.context.scene
        scene.render.engine = engine
        scene.render.preview_pixel_size = "2"
        scene.cycles.preview_samples = 8
        area_of("PROPERTIES").spaces[0].context = "RENDER"
        if engine == "TANDEM":
            bpy.ops.tandem.find_devices()
        for name in views():
            yield from until(tandem_is_done) if engine == "TANDEM" else [CYCLES_SECONDS]
            photograph(f"{name}.{engine}")
    area_of("VIEW_3D").spaces[0].shading.type = "SOLID"
    yield from until(lambda: not viewport.open_viewports)
    yield from final_renders(scene)


def final_renders(scene):
    """One that is cancelled with Escape, and one that ends."""
    scene.cycles.samples = 1 << 24
    scene.cycles.use_adaptive_sampling = False
    bpy.context.preferences.view.render_display_type = "NONE"
    press("F12")
    yield 2
    assert bpy.app.is_job_running("RENDER")
    press("Escape")
    yield from until(lambda: not bpy.app.is_job_running("RENDER"))
    bpy.ops.wm.revert_mainfile()
    yield 1
    bpy.context.scene.render.engine = "TANDEM"
    press("F12")
    yield 1
    yield from until(lambda: not bpy.app.is_job_running("RENDER"))
    bpy.data.images["Render Result"].save_render(str(Path.cwd() / "final.png"))


STEPS = script()


def advance():
    try:
        return next(STEPS)
    except StopIteration:
        os._exit(0)
    except Exception:
        traceback.print_exc()
        sys.stderr.flush()
        os._exit(1)


bpy.app.timers.register(advance, first_interval=1, persistent=True)
