"""What the tests of batch rendering share."""

import base64
import json
import struct
from pathlib import Path

import numpy
import OpenImageIO
from harness import SCENE, FaultTest

HERE = Path(__file__).resolve().parent
PASSES = HERE / "passes.xml"
ENDLESS = ("--samples", 1 << 24)
CPU = ("--device", "cpu")
KERNELS = [("--device", "opencl", "--no-fallback", "--kernel", form) for form in ("mega", "split")]


class Picture:
    """picture["Normal"] is a layer of an image file, and picture[""] its plain channels."""

    def __init__(self, path):
        file = OpenImageIO.ImageInput.open(str(path))
        assert file, f"{path} cannot be read"
        self.spec = file.spec()
        pixels = file.read_image(OpenImageIO.FLOAT)
        names = list(self.spec.channelnames)
        groups = {}
        for name in sorted(names, key=lambda name: "RGBUVAXYZWrgba".index(name[-1])):
            title = name.removeprefix("ViewLayer.")[:-2]
            groups.setdefault(title, []).append(names.index(name))
        self.layers = {title: pixels[..., indices] for title, indices in groups.items()}
        self.channels = set(names)

    def __getitem__(self, title):
        return self.layers[title]


class BatchTest(FaultTest):
    def setUp(self):
        self.user = self.machine()
        self.folder = self.user.folder
        self.image = self.folder / "a.exr"
        self.report_file = self.folder / "report.json"

    def words(self, *flags, scene=SCENE):
        return ["render", scene, *CPU, "-o", self.image, "--report", self.report_file, *flags]

    def succeed(self, *words, **options):
        run = self.user.run(*words, **options)
        self.assertEqual(run.status, 0, run)
        return run

    def render(self, *flags, scene=SCENE, **options):
        self.last = self.succeed(*self.words(*flags, scene=scene), **options)
        self.report = json.loads(self.report_file.read_text())
        return Picture(self.image)

    def refuse(self, status, pattern, *words, **options):
        run = self.user.run(*words, **options)
        self.assertEqual(run.status, status, run)
        self.assertRegex(run.errors, f"(?s)tandem: error: .*{pattern}")
        return run

    def check_same(self, picture, expected):
        """To rounding."""
        self.assertEqual(picture.channels, expected.channels)
        for title, values in expected.layers.items():
            numpy.testing.assert_allclose(picture[title], values, 2e-4, 2e-6, err_msg=title)

    def check_alike(self, picture, expected):
        """On another device, rounding sends a few paths elsewhere."""
        self.assertEqual(picture.channels, expected.channels)
        for title, values in expected.layers.items():
            close = numpy.isclose(picture[title], values, rtol=2e-3, atol=1e-4).all(axis=2)
            self.assertGreater(close.mean(), 0.95, title)


def write_colour(path, colour):
    OpenImageIO.ImageBuf(numpy.full((4, 4, 3), colour, numpy.float32)).write(str(path))
    return path


def write_panels(path, *textures):
    """Cycles XML in which glowing panels, one for each texture, share the picture's width."""
    text = ""
    for number, texture in enumerate(textures):
        left, right = (-1 + 2 * edge / len(textures) for edge in (number, number + 1))
        text += (
            f'<shader name="s{number}"><image_texture name="t" filename="{texture}"/>'
            '<emission name="e" strength="1"/><connect from="t color" to="e color"/>'
            '<connect from="e emission" to="output surface"/></shader>'
            f'<state shader="s{number}"><mesh nverts="4" verts="0 1 2 3" UV="0 0 1 0 1 1 0 1" '
            f'P="{left} -1 1 {right} -1 1 {right} 1 1 {left} 1 1"/></state>'
        )
    path.write_text(f'<cycles><camera width="16" height="8"/>{text}</cycles>')
    return path


def write_slider(path, moving=0, lit=False, morphs=False):
    """A glTF file in which a unit square faces a camera that sees -2 to 2 in x, and -1 to 1 in y.

    Node `moving`, the square or the camera, goes from x = -1 at frame 0 to x = 1 at frame 2.
    If it `morphs`, a morph target takes the square there.
    """
    corners = [(-0.5, -0.5, 0), (0.5, -0.5, 0), (0.5, 0.5, 0), (-0.5, 0.5, 0)]
    depth = 5 * moving
    arrays = [
        ("VEC3", [corners[i] for i in (0, 1, 2, 0, 2, 3)]),
        ("SCALAR", [(0,), (2 / 24,)]),
        ("SCALAR", [(-1,), (1,)]) if morphs else ("VEC3", [(-1, 0, depth), (1, 0, depth)]),
        ("VEC3", [(1, 0, 0)] * 6),
    ]
    data, views, accessors = b"", [], []
    for kind, rows in arrays:
        packed = struct.pack(f"<{numpy.size(rows)}f", *numpy.ravel(rows))
        accessors.append(
            {"bufferView": len(views), "componentType": 5126, "count": len(rows), "type": kind}
        )
        views.append({"buffer": 0, "byteOffset": len(data), "byteLength": len(packed)})
        data += packed
    glowing = {
        "emissiveFactor": [1, 1, 1],
        "pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]},
    }
    uri = "data:application/octet-stream;base64," + base64.b64encode(data).decode()
    channel = {
        "sampler": 0,
        "target": {"node": moving, "path": "weights" if morphs else "translation"},
    }
    primitive = {"attributes": {"POSITION": 0}, "material": 0}
    if morphs:
        primitive["targets"] = [{"POSITION": 3}]
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0, 1]}],
        "nodes": [{"name": "square", "mesh": 0}, {"camera": 0, "translation": [0, 0, 5]}],
        "cameras": [
            {
                "type": "orthographic",
                "orthographic": {"xmag": 2, "ymag": 1, "znear": 0.1, "zfar": 99},
            }
        ],
        "meshes": [{"primitives": [primitive]}],
        "materials": [{"pbrMetallicRoughness": {"metallicFactor": 0}} if lit else glowing],
        "animations": [{"samplers": [{"input": 1, "output": 2}], "channels": [channel]}],
        "buffers": [{"byteLength": len(data), "uri": uri}],
        "bufferViews": views,
        "accessors": accessors,
    }
    path.write_text(json.dumps(document))
    return path
