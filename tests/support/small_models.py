"""Models whose labels can be worked out by hand."""

import numpy
import OpenImageIO

SQUARE = [(-0.5, -0.5, 0), (0.5, -0.5, 0), (0.5, 0.5, 0), (-0.5, 0.5, 0)], [(0, 1, 2), (0, 2, 3)]


def write_box(path, size=(1, 1, 1), centre=(0, 0, 0), colour=None):
    """An OBJ file. The arguments are in the scene's axes, where the file's Y is Z."""
    path.parent.mkdir(parents=True, exist_ok=True)
    text = ""
    if colour is not None:
        texels = numpy.full((4, 4, 3), colour, numpy.float32)
        OpenImageIO.ImageBuf(texels).write(str(path.with_suffix(".exr")))
        path.with_suffix(".mtl").write_text(f"newmtl paint\nKd 1 1 1\nmap_Kd {path.stem}.exr\n")
        text = f"mtllib {path.stem}.mtl\nusemtl paint\n"
    for corner in numpy.ndindex(2, 2, 2):
        x, y, z = (numpy.array(corner) - 0.5) * size + centre
        text += f"v {x} {z} {-y}\n"
    for face in ("1243", "5786", "1562", "3487", "1375", "2684"):
        text += "f " + " ".join(f"{index}/1" for index in face) + "\n"
    path.write_text("vt 0.5 0.5\n" + text)
    return path


def hit_box(origin, directions, low, high):
    """How many times its direction each ray goes until it enters the box; zero if it misses."""
    with numpy.errstate(divide="ignore"):
        ends = numpy.stack([(numpy.array(side) - origin) / directions for side in (low, high)])
    enters, leaves = ends.min(axis=0).max(axis=-1), ends.max(axis=0).min(axis=-1)
    return numpy.where((enters < leaves) & (enters > 0), enters, 0)
