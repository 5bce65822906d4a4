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

CYCLES_SECONDS = 5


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
    return any(
        all(canvas.session.is_finished for canvas in view.canvases)
        for view in viewport.open_viewports
    )


def screen_pixels():
    """From the X server's XWD file, since Blender's own screenshots are black under Mesa 25."""
    data = Path("Xvfb_screen0").read_bytes()
    header = np.frombuffer(data, ">u4", 25).tolist()
    start, width, height = header[0] + 12 * header[19], header[4], header[5]
    rows = np.frombuffer(data, np.uint8, 4 * width * height, start).reshape(height, width, 4)
    pixels = np.ones(rows.shape, np.float32)
    pixels[..., :3] = rows[::-1, :, 2::-1] / 255
    return pixels


def until_still():
    """Cycles does not tell a script when its viewport is done."""
    last, still_since = None, 0
    while last is None or time.monotonic() - still_since < CYCLES_SECONDS:
        if not np.array_equal(last, now := screen_pixels()):
            last, still_since = now, time.monotonic()
        yield 0.5


def photograph(name):
    pixels = screen_pixels()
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
    cube.location.z = 1
    yield "moved"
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
    render = bpy.context.scene.render
    render.use_border, render.border_min_x, render.border_max_y = True, 0.4, 0.7
    yield "camera_border"
    bpy.context.scene.camera.data.type = "PANO"
    yield "panorama"
    space.region_3d.view_perspective = "PERSP"
    # Such light is noisier, and Cycles takes long to make a large map of it.
    bpy.context.scene.cycles.preview_samples = 16
    sampling = bpy.context.scene.world.cycles
    sampling.sampling_method, sampling.sample_map_resolution = "MANUAL", 128
    space.shading.use_scene_world_render = space.shading.use_scene_lights_render = False
    space.shading.studio_light = "courtyard.exr"
    space.shading.studiolight_rotate_z = 1
    space.shading.studiolight_background_alpha = 0.5
    yield "studio"
    space.shading.cycles.render_pass = "NORMAL"
    yield "normals"
    space.use_render_border, space.render_border_min_x, space.render_border_max_x = True, 0.5, 0.9
    space.render_border_min_y, space.render_border_max_y = 0.1, 0.6
    yield "region"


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
            yield from until(tandem_is_done) if engine == "TANDEM" else until_still()
            photograph(f"{name}.{engine}")
    area_of("VIEW_3D").spaces[0].shading.type = "SOLID"
    yield from until(lambda: not viewport.open_viewports)
    yield from eyes(scene)
    yield from final_renders(scene)


def eyes(scene):
    """Each alone, and both as an anaglyph. Cycles has no stereo in the viewport."""
    space = area_of("VIEW_3D").spaces[0]
    scene.render.use_multiview, scene.render.use_border = True, False
    scene.camera.data.type = "PERSP"
    scene.camera.data.stereo.interocular_distance = 0.2
    space.region_3d.view_perspective = "CAMERA"
    space.shading.type = "RENDERED"
    space.shading.cycles.render_pass = "COMBINED"
    for eye in ("LEFT", "RIGHT", "S3D"):
        space.stereo_3d_camera = eye
        yield from until(tandem_is_done)
        photograph(f"eye.{eye}")
    space.shading.type = "SOLID"
    yield from until(lambda: not viewport.open_viewports)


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
