"""Runs a whole Blender: from the command line with -E, and in a window under Xvfb."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import OpenImageIO as oiio

blender, folder = sys.argv[1], Path(sys.argv[2]).resolve()
scene = folder / "cube.blend"
inside = Path(__file__).with_name("in_window.py")
INSTALL = """
import bpy, os
bpy.ops.preferences.addon_install(filepath=os.environ["TANDEM_ZIP"])
bpy.ops.preferences.addon_enable(module="tandem_blender")
bpy.context.preferences.view.show_splash = False
bpy.ops.wm.save_userpref()
# The one surface that is the same in every version.
tree = bpy.data.materials["Material"].node_tree
diffuse = tree.nodes.new("ShaderNodeBsdfDiffuse")
tree.links.new(diffuse.outputs[0], tree.get_output_node("ALL").inputs["Surface"])
scene = bpy.context.scene
scene.render.resolution_percentage = 5
scene.cycles.samples = 16
scene.cycles.use_denoising = False
scene.view_settings.view_transform = "Standard"
bpy.ops.wm.save_as_mainfile(filepath=os.path.abspath("cube.blend"))
"""


def run(*command):
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=400)
    if result.returncode or "Traceback" in result.stderr:
        sys.exit(f"FAIL {' '.join(map(str, command))}\n{result.stdout[-2000:]}\n{result.stderr}")


def read(name):
    return oiio.ImageBuf(str(folder / f"{name}.png")).get_pixels(oiio.FLOAT)[..., :3]


def difference(first, second):
    return float(np.abs(read(first) - read(second)).mean())


run(blender, "-b", "--python-exit-code", "1", "--python-expr", INSTALL)
for engine in ("TANDEM", "CYCLES"):
    run(blender, "-b", scene, "-E", engine, "-o", f"//{engine}#", "-f", "1")
run("xvfb-run", "-a", "-s", "-screen 0 1100x800x24 -fbdir .", blender, scene, "--python", inside)

results = [("blender -b -E TANDEM", difference("TANDEM1", "CYCLES1") < 0.01)]
results.append(("F12", difference("final", "CYCLES1") < 0.01))
previous = None
VIEWS = "perspective edited moved edit_mode orthographic camera camera_border panorama"
VIEWS += " studio normals region"
for view in VIEWS.split():
    error = difference(f"{view}.TANDEM", f"{view}.CYCLES")
    change = difference(f"{view}.CYCLES", f"{previous}.CYCLES") if previous else 1
    # An edit that was not shown would leave an error as large as the change.
    results.append((f"viewport, {view}: {error:.4f} from Cycles", error < min(0.01, change / 3)))
    previous = view
left, right, both = (read(f"eye.{eye}") for eye in ("LEFT", "RIGHT", "S3D"))
error = np.abs(both - np.dstack([left[..., :1], right[..., 1:]])).mean()
results.append(
    (f"viewport, anaglyph: {error:.4f} from its eyes", error < np.abs(both - left).mean() / 3)
)
for title, passed in results:
    print("ok  " if passed else "FAIL", title)
sys.exit(not all(passed for _, passed in results))
