"""The benchmark's scenes, written as Cycles XML so that Cycles can read the same files."""

import lzma
import math
import random
import shutil
import xml.etree.ElementTree as ElementTree
from pathlib import Path

import numpy as np
from forest import write_forest
from scenekit import Link, Mesh, Scene, bsdf, cube, emission, join, mix, node, quad, sphere

Y_UP_TO_Z_UP = np.array([[1, 0, 0, 0], [0, 0, -1, 0], [0, 1, 0, 0], [0, 0, 0, 1]], float)


def asset(source: Path, out: Path) -> str:
    name = f"textures/{source.parent.parent.name}-{source.name.replace(' ', '')}"
    (out / "textures").mkdir(exist_ok=True)
    shutil.copyfile(source, out / name)
    return name


def environment(source: Path, out: Path) -> Link:
    return node("environment_texture", filename=asset(source, out))["color"]


def rock(levels: int, rng: random.Random, octaves: int) -> Mesh:
    mesh = sphere(levels)
    radius = np.ones(len(mesh.points))
    for octave in range(octaves):
        for _ in range(4):
            wave = np.array([rng.uniform(-1, 1) for _ in range(3)]) * 3 * 2**octave
            radius += 0.06 / 1.7**octave * np.sin(mesh.points @ wave + rng.uniform(0, 6))
    return Mesh(mesh.points * radius[:, None], mesh.faces, smooth=True)


def cornell(scene: Scene, data: Path, out: Path) -> None:
    scene.camera((0, -3.9, 1), (0, 0, 1), 37)
    white = scene.shader(bsdf("diffuse", color=(0.73, 0.73, 0.73)))
    scene.add(quad((-1.8, -1, 0), (3.6, 0, 0), (0, 2, 0)), white)
    scene.add(quad((-1.8, -1, 2), (0, 2, 0), (3.6, 0, 0)), white)
    scene.add(quad((-1.8, 1, 0), (3.6, 0, 0), (0, 0, 2)), white)
    scene.add(quad((-1.8, -1, 0), (0, 2, 0), (0, 0, 2)), bsdf("diffuse", color=(0.63, 0.06, 0.05)))
    scene.add(quad((1.8, -1, 0), (0, 0, 2), (0, 2, 0)), bsdf("diffuse", color=(0.14, 0.45, 0.09)))
    scene.add(quad((-0.5, -0.3, 1.99), (0, 0.6, 0), (1, 0, 0)), emission((1, 0.85, 0.65), 14.0))
    scene.add(cube().moved((-0.3, 0.35, 0.601), (0.3, 0.3, 0.6), 0.3), white)
    scene.add(
        sphere(5).moved((0.7, -0.25, 0.41), 0.4),
        bsdf("glass", color=(1, 1, 1), roughness=0.0, IOR=1.5),
    )
    scene.add(
        sphere(5).moved((-1.15, -0.3, 0.36), 0.35),
        bsdf("glossy", color=(0.9, 0.7, 0.3), roughness=0.3),
    )


def read_obj(path: Path, to_world: np.ndarray, flat: bool) -> Mesh:
    rows: dict[str, list[list[str]]] = {"v": [], "vt": [], "vn": [], "f": []}
    for words in map(
        str.split, lzma.decompress(path.with_suffix(".obj.xz").read_bytes()).decode().splitlines()
    ):
        if words and words[0] in rows:
            rows[words[0]].append(words[1:])
    corners: dict[str, int] = {}
    polygons = [[corners.setdefault(corner, len(corners)) for corner in face] for face in rows["f"]]
    faces = np.array(
        [[face[0], face[i], face[i + 1]] for face in polygons for i in range(1, len(face) - 1)]
    )

    def column(kind: str, slot: int) -> np.ndarray:
        return np.array(rows[kind], float)[[int(corner.split("/")[slot]) - 1 for corner in corners]]

    mesh = Mesh(column("v", 0) @ to_world[:3, :3].T + to_world[:3, 3], faces)
    if rows["vt"]:
        mesh.uv = column("vt", 1)[:, :2]
    if rows["vn"] and not flat:
        normals = column("vn", 2) @ np.linalg.inv(to_world[:3, :3])
        mesh.normals = normals / np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-9)
        mesh.smooth = True
    return mesh


def add_mitsuba_scene(scene: Scene, folder: Path, out: Path) -> None:
    """Geometry and camera as authored; each material as the nearest Principled BSDF."""

    def numbers(element: ElementTree.Element) -> np.ndarray:
        return np.array(element.attrib["value"].replace(",", " ").split(), float)

    def to_world(element: ElementTree.Element) -> np.ndarray:
        matrix = element.find("transform/matrix")
        return Y_UP_TO_Z_UP @ (np.eye(4) if matrix is None else numbers(matrix).reshape(4, 4))

    def image(texture: ElementTree.Element) -> Link:
        name = texture.find("string[@name='filename']").attrib["value"]
        file = asset(folder / name, out)
        return node("image_texture", filename=file, colorspace="linear")["color"]

    def material(element: ElementTree.Element) -> Link:
        kind = element.attrib["type"]
        if kind == "twosided":
            return material(element.find("bsdf"))
        if kind == "mask":
            alpha = image(element.find("texture")).node["alpha"]
            return mix(alpha, bsdf("transparent"), material(element.find("bsdf")))
        if kind == "dielectric":
            return bsdf("glass", color=(1, 1, 1), roughness=0.0, IOR=1.5)
        texture, rgb, alpha = (
            element.find("texture"),
            element.find("rgb"),
            element.find("float[@name='alpha']"),
        )
        color = (
            image(texture)
            if texture is not None
            else np.full(3, 0.9)
            if rgb is None
            else np.minimum(numbers(rgb), 0.9)
        )
        roughness = (
            0.8 if "diffuse" in kind else 0.0 if alpha is None else math.sqrt(numbers(alpha)[0])
        )
        return bsdf(
            "principled", base_color=color, roughness=roughness, metallic=float("conductor" in kind)
        )

    root = ElementTree.parse(folder / "scene.xml").getroot()
    sensor = root.find("sensor")
    view = to_world(sensor)
    across = math.radians(numbers(sensor.find("float[@name='fov']"))[0])
    degrees = math.degrees(2 * math.atan(math.tan(across / 2) * scene.height / scene.width))
    scene.camera(view[:3, 3], view[:3, 3] + view[:3, 2], degrees)
    shaders = {
        element.attrib["id"]: scene.shader(material(element)) for element in root.findall("bsdf")
    }
    for shape in root.findall("shape"):
        name = shape.find("string[@name='filename']").attrib["value"]
        flat = shape.find("boolean[@name='faceNormals'][@value='true']") is not None
        scene.add(
            read_obj(folder / name, to_world(shape), flat), shaders[shape.find("ref").attrib["id"]]
        )


def classroom(scene: Scene, data: Path, out: Path) -> None:
    add_mitsuba_scene(scene, data / "classroom", out)
    scene.world((0.7, 0.85, 1.0), 1.6)
    scene.light("distant", (-0.866, 0.277, 0.417), (0, 0, 0), (10, 9, 7.5), angle=0.05)


def living_room(scene: Scene, data: Path, out: Path) -> None:
    add_mitsuba_scene(scene, data / "living-room", out)
    scene.world(environment(data / "living-room/textures/Sky 19.exr", out), 0.7)


def materials(scene: Scene, data: Path, out: Path) -> None:
    rng = random.Random(1)
    scene.camera((0, -10.5, 9), (0, -0.6, 0), 36)
    scene.world(environment(data / "hdri/studio_small_05_1k.hdr", out))
    scene.add(
        quad((-60, -60, 0), (120, 0, 0), (0, 120, 0)),
        bsdf("principled", base_color=(0.4, 0.4, 0.4), roughness=0.4),
    )

    def pattern(kind: int) -> Link:
        scale = rng.uniform(3, 9)
        return [
            node("noise_texture", scale=scale, detail=4.0)["fac"],
            node("voronoi_texture", scale=scale)["distance"],
            node("wave_texture", scale=scale / 2, distortion=3.0)["fac"],
            node("checker_texture", scale=scale)["fac"],
            node("magic_texture", scale=scale)["fac"],
        ][kind % 5]

    for i in range(60):
        first, second = ([rng.uniform(0.05, 0.95) for _ in range(3)] for _ in range(2))
        color = node("mix_color", fac=pattern(i), a=first, b=second)["result"]
        roughness = node("map_range", value=pattern(i // 5), to_min=0.1, to_max=0.6, clamp=True)[
            "result"
        ]
        inputs: dict[str, object] = {"base_color": color, "roughness": roughness}
        inputs.update(
            [
                {},
                {"metallic": 1.0},
                {"coat_weight": 1.0},
                {"transmission_weight": 1.0},
                {"sheen_weight": 1.0},
                {},
            ][i % 6]
        )
        if i % 4 == 0:
            inputs["normal"] = node("bump", height=pattern(0), strength=0.4, distance=0.05)[
                "normal"
            ]
        place = ((i % 10 - 4.5) * 1.4, (i // 10 - 2.5) * 1.4, 0.62)
        scene.add(rock(4, rng, 1).moved(place, 0.52), bsdf("principled", **inputs))


def city(scene: Scene, data: Path, out: Path) -> None:
    rng = random.Random(2)
    scene.camera((-25, -34, 19), (0, -3, 0), 34)
    scene.world((0.01, 0.015, 0.03))
    scene.add(
        quad((-200, -200, 0), (400, 0, 0), (0, 400, 0)),
        bsdf("principled", base_color=(0.25, 0.25, 0.25), roughness=0.3),
    )
    lamp = scene.shader(emission())
    towers: list[Mesh] = []
    windows: list[list[Mesh]] = [[], [], []]
    for x in range(-32, 32, 4):
        for y in range(-24, 40, 4):
            height = rng.uniform(1.5, 7)
            towers.append(cube().moved((x, y, height / 2), (1, 1, height / 2)))
            scene.light(
                "point",
                (x + 2, y + 2, 1.2),
                (x + 2, y + 2, 0),
                np.array([40, 26, 12]) * rng.uniform(0.3, 2),
                lamp,
                size=0.05,
            )
            for floor in np.arange(0.6, height - 0.4, 0.6):
                for along in (-0.8, -0.15, 0.5):
                    for corner, u in (
                        ((x + along, y - 1.01, floor), (0.3, 0, 0)),
                        ((x - 1.01, y + along, floor), (0, 0.3, 0)),
                    ):
                        if rng.random() < 0.45:
                            rng.choice(windows).append(quad(corner, u, (0, 0, 0.3)))
    scene.add(join(towers), bsdf("principled", base_color=(0.6, 0.58, 0.55), roughness=0.6))
    for group, color in zip(windows, ((1, 0.7, 0.35), (0.6, 0.8, 1), (1, 0.4, 0.2)), strict=True):
        scene.add(join(group), emission(color, 3.0))


def boulders(scene: Scene, data: Path, out: Path) -> None:
    rng = random.Random(3)
    scene.camera((0, -9, 4.5), (0, 0, 0), 32)
    scene.world(environment(data / "hdri/noon_grass_1k.hdr", out), 0.6)
    scene.add(
        quad((-99, -99, 0), (198, 0, 0), (0, 198, 0)), bsdf("diffuse", color=(0.35, 0.3, 0.25))
    )
    for i in range(63):
        color = np.array([0.55, 0.5, 0.45]) * rng.uniform(0.5, 1.3)
        place = ((i % 9 - 4) * 1.6 + rng.uniform(-0.3, 0.3), (i // 9 - 2) * 1.6, 0.5)
        scene.add(
            rock(6, rng, 5).moved(place, rng.uniform(0.55, 0.85)),
            bsdf("principled", base_color=color, roughness=0.5),
        )


def cloud(scene: Scene, data: Path, out: Path) -> None:
    """A textured volume and an even one, under a sun and a sky, with a lamp between them."""
    scene.camera((0, -11, 3.5), (0, 0, 1.6), 30)
    scene.world((0.35, 0.5, 0.8), 0.5)
    scene.light("distant", (-0.6, -0.3, 0.7), (0, 0, 0), (3.5, 3.2, 2.7), angle=0.02)
    scene.light("point", (1.7, -1, 0.5), (1.7, -1, 0), (60, 25, 8), size=0.1)
    scene.add(quad((-99, -99, 0), (198, 0, 0), (0, 198, 0)), bsdf("diffuse", color=(0.3, 0.3, 0.3)))
    noise = node("noise_texture", vector=node("geometry")["position"], scale=0.9, detail=3.0)
    density = node(
        "map_range", value=noise["fac"], from_min=0.5, from_max=0.7, to_max=9.0, clamp=True
    )
    wisps = node("scatter_volume", color=(1, 1, 1), density=density["result"], anisotropy=0.4)
    scene.add(
        sphere(3).moved((-1.3, 0, 1.9), (2.8, 1.8, 1.8)), scene.shader(volume=wisps["volume"])
    )
    ink = node("principled_volume", color=(0.9, 0.5, 0.3), density=2.0)
    scene.add(cube().moved((3.2, 0, 1.01), 1.0, 0.5), scene.shader(volume=ink["volume"]))


SCENES = {
    make.__name__.replace("_", "-"): make
    for make in (cornell, classroom, living_room, materials, city, boulders, cloud)
}


NAMES = [*SCENES, "forest"]
NEED_NO_DATA = {"cornell", "city", "cloud"}


def write_scene(name: str, data: Path, out: Path) -> list[str]:
    """Returns the file, and the flags that complete it."""
    if name == "forest":
        write_forest(out / "forest.gltf")
        sky = str(data / "hdri/noon_grass_1k.hdr")
        return [str(out / "forest.gltf"), "--env", sky, "--bounces", "8"]
    scene = Scene(1920, 1080)
    scene.integrator(bounces=8, sample_clamp_indirect=0.0)
    SCENES[name](scene, data, out)
    scene.save(out / f"{name}.xml")
    return [str(out / f"{name}.xml")]
