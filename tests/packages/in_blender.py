"""Run by test_dist.py in a bare system: in_blender.py install ZIP, or in_blender.py render FILE."""

import sys
from pathlib import Path

import bpy

NAME = "bl_ext.user_default.tandem_blender"
step, file = sys.argv[1:]
if step == "install":
    bpy.ops.extensions.package_install_files(
        filepath=file, repo="user_default", enable_on_install=True
    )
    print("installed in", Path(sys.modules[NAME].__file__).parent)
else:
    bpy.ops.preferences.addon_enable(module=NAME)
    scene = bpy.context.scene
    scene.render.resolution_percentage = 5
    scene.cycles.samples = 4
    assert scene.cycles.use_denoising
    for engine in ("TANDEM", "CYCLES"):
        scene.render.engine = engine
        scene.render.filepath = str(Path.cwd() / f"{file}-{engine}.png")
        bpy.ops.render.render(write_still=True)
