#!/usr/bin/env python3
"""The air and sunlight of the physical skies, for scene/shader/nodes/lighting/sky_fit.cpp.

Builds Tandem's sky as a library, and adjusts its numbers, from round physical values, until it
agrees with Cycles' renders of the skies below. Needs a C++ compiler and TBB, and some minutes.
"""

import ctypes
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import bpy
import numpy as np
import probes
from fitting import Array, rounded
from scipy.optimize import least_squares

ROOT = Path(__file__).resolve().parents[2]
# The sun's elevation in degrees, the altitude in kilometres, and the air, aerosol and ozone.
SKIES = [
    (15, 0.1, 1, 1, 1),
    (60, 0.1, 1, 1, 1),
    (5, 0.1, 1, 1, 1),
    (1, 0.1, 1, 1, 1),
    (-3, 0.1, 1, 1, 1),
    (30, 0, 1, 6, 1),
    (10, 0.5, 3, 0, 0),
    (8, 2, 0.5, 2, 4),
    (40, 8, 1, 1, 1),
    (3, 20, 1, 1, 1),
]
UNSEEN_SKIES = [(25, 0.1, 1, 1, 1), (2.5, 1, 1.5, 3, 2), (80, 4, 2, 0.3, 0.5), (-1, 0, 1, 1, 1)]
# The members of each struct in sky_fit.h, in order.
STARTS: dict[str, dict[str, Any]] = {
    "single": {
        "sun_kelvin": 5800,
        "sun_irradiance": 1.8,
        "air_scattering": [0.01, 4],
        "ozone_absorption": [0.002, 600, 50],
    },
    "multiple": {
        "air_scattering": [0.01, 4],
        "aerosol_scattering": [0.02, 1],
        "aerosol_extinction": [0.025, 1],
        "ozone_absorption": [0.002, 600, 50],
        "low_air_height": 10,
        "high_air_height": 6,
        "halfway_height": 10,
        "aerosol_height": 1,
        "ozone_middle": 25,
        "ozone_width": 0.1,
        "daylight": [0.01, 4],
        "dawn_middle": 0.1,
        "dawn_width": 0.1,
        "colors": [[10, -10, 150], [-50, 50, 50], [50, 150, -20], [200, -10, 10]],
    },
}
# The places of kernel/svm/lighting/sky.h's table that are compared, and their directions.
TABLE = 256, 64, 3
COLUMNS, ROWS = np.meshgrid(np.arange(7, 64, 8), np.r_[48:112:16, 136:256:4])
HEIGHTS = 2 * (ROWS + 0.5) / TABLE[0] - 1
ELEVATIONS, TURNS = np.pi / 2 * HEIGHTS * abs(HEIGHTS), np.pi * (COLUMNS / (TABLE[1] - 1)) ** 2
SUN_SIZE = 0.03  # Cycles rounds a smaller one's solid angle too coarsely.


def towards(elevation: Any, turn: Any) -> Array:
    level = np.cos(elevation)
    return np.stack([level * np.sin(turn), level * np.cos(turn), np.sin(elevation)], axis=-1)


def add_sky(tree: Any, target: Any, model: str, sky: tuple[float, ...]) -> Any:
    node = tree.nodes.new("ShaderNodeTexSky")
    tree.links.new(node.outputs[0], target.inputs["Color"])
    probes.assign(node, sky_type=f"{model.upper()}_SCATTERING", sun_size=SUN_SIZE, sun_disc=False)
    probes.assign(node, sun_elevation=np.radians(sky[0]), altitude=1000 * sky[1])
    return probes.assign(node, air_density=sky[2], aerosol_density=sky[3], ozone_density=sky[4])


def observe_sky(model: str, sky: tuple[float, ...]) -> Array:
    probes.new_scene(*ROWS.shape[::-1])
    glow = probes.material("Emission", {})
    mesh = probes.add_tiles([glow] * ROWS.size, ROWS.shape[1]).data
    directions = mesh.attributes.new("direction", "FLOAT_VECTOR", "FACE")
    directions.data.foreach_set("vector", towards(ELEVATIONS, TURNS).ravel())
    tree = glow.node_tree
    source = probes.assign(tree.nodes.new("ShaderNodeAttribute"), attribute_name="direction")
    node = add_sky(tree, tree.nodes["node"], model, sky)
    tree.links.new(source.outputs["Vector"], node.inputs["Vector"])
    return probes.render().reshape(-1, 3)


def observe_sun(model: str, sky: tuple[float, ...]) -> Array:
    """The irradiance that it would give if it were all as bright as its middle."""
    scene = probes.new_scene(4, 4)
    probes.turn_towards(scene.camera, -towards(np.radians(sky[0]), 0))
    tree = bpy.context.scene.world.node_tree
    node = add_sky(tree, tree.nodes["Background"], model, sky)
    without = probes.render()[0, 0]
    node.sun_disc = True
    return (probes.render()[0, 0] - without) * np.pi * (SUN_SIZE / 2) ** 2


def build_library(folder: str) -> ctypes.CDLL:
    sources = [f"scene/shader/nodes/lighting/{name}.cpp" for name in ("atmosphere", "spectrum")]
    sources += ["scene/shader/nodes/lighting/sky_table.cpp", "scene/shader/nodes/observer.cpp"]
    options = "-std=c++20 -O3 -march=native -fno-math-errno -shared -fPIC -I.".split()
    files = [*sources, "tools/fits/sky_bridge.cpp", "-ltbb", "-o", f"{folder}/sky.so"]
    subprocess.run(["c++", *options, *files], cwd=ROOT, check=True)
    return ctypes.CDLL(f"{folder}/sky.so")


def flat(members: dict[str, Any]) -> Array:
    return np.concatenate([np.ravel(value) for value in members.values()], dtype=float)


class Comparison:
    def __init__(self, library: ctypes.CDLL, model: str, skies: list[Any]) -> None:
        self.library, self.model, self.skies = library, model, skies
        self.seen = [(observe_sky(model, sky), observe_sun(model, sky)) for sky in skies]

    def ours(self, numbers: Array, sky: tuple[float, ...]) -> tuple[Array, Array]:
        fit = flat({name: flat(start) for name, start in STARTS.items()} | {self.model: numbers})
        given = np.array([np.radians(sky[0]), *sky[1:], SUN_SIZE / 2])
        result = np.empty(np.prod(TABLE) + 3, np.float32)
        is_multiple = ctypes.c_bool(self.model == "multiple")
        self.library.evaluate_sky(fit.ctypes, is_multiple, given.ctypes, result.ctypes)
        colors = np.maximum(result, 0, dtype=float)
        return colors[:-3].reshape(TABLE)[ROWS, COLUMNS].reshape(-1, 3), colors[-3:]

    def errors(self, numbers: Array) -> Array:
        """By sky, direction and channel; the last direction is the sun's, if it is up."""
        found = []
        for sky, (seen, seen_sun) in zip(self.skies, self.seen, strict=True):
            ours, our_sun = self.ours(numbers, sky)
            floor = 0.1 * (seen.mean(axis=1, keepdims=True) + seen.mean())
            sun = (our_sun - seen_sun) / (seen_sun + 0.1 * seen_sun.mean() + 1e-6) * (sky[0] > 0)
            found.append(np.vstack([(ours - seen) / (seen + floor), sun]))
        return np.array(found)

    def fit(self) -> Array:
        start = flat(STARTS[self.model])
        weights = np.append(np.ones(ROWS.size), 5)[:, None]  # The sun lights most of a picture.

        def cost(factors: Array) -> Array:
            return (self.errors(start * factors) * weights).ravel()

        found = least_squares(cost, np.ones_like(start), diff_step=1e-3, ftol=1e-3, max_nfev=30)
        return rounded(start * found.x, 4)


def spelled(shape: Any, numbers: list[float]) -> str:
    """Takes from `numbers` what fills the nested list `shape`."""
    if not isinstance(shape, list):
        return f"{numbers.pop(0):g}"
    text = ", ".join(spelled(each, numbers) for each in shape)
    return f"{{{{{text}}}}}" if isinstance(shape[0], list) else f"{{{text}}}"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        library = build_library(folder)
    for model, members in STARTS.items():
        fitted = Comparison(library, model, SKIES)
        numbers = fitted.fit()
        rest = list(numbers)
        text = ", ".join(f".{name} = {spelled(shape, rest)}" for name, shape in members.items())
        print(f".{model} = {{{text}}},")
        for name, each in ("fitted", fitted), ("other", Comparison(library, model, UNSEEN_SKIES)):
            found = abs(each.errors(numbers))
            print(f"Worst error in the {name} skies: {found.max():.1%}; mean {found.mean():.2%}")


if __name__ == "__main__":
    main()
