#!/usr/bin/env python3
"""The lobes of the Mie phase function, for scene/shader/nodes/closure/volume.cpp.

Jendersie and d'Eon 2023 model water droplets by a Henyey-Greenstein and a Draine lobe. This renders
sunlit fog with Cycles, finds the two lobes that it shows at each diameter, and picks the few
diameters between which straight lines will do.
"""

import bpy
import numpy as np
import probes
from fitting import Array, literal, literals, rounded
from scipy.optimize import least_squares

# In micrometres. Cycles' lobes jump at 1.5.
DIAMETERS = np.union1d(rounded(np.geomspace(0.02, 100, 240), 2), (0, 1.49))
ANGLES = np.append(np.geomspace(0.004, 0.3, 14, endpoint=False), np.linspace(0.3, 3.1, 26))
TOLERANCE = 0.03
LIMITS = (0, -0.2, 0, 0), (0.999, 0.9, 300, 1)


def single_scattering(inputs: list[dict[str, float]], phase: str) -> Array:
    """By box of fog, and by the angle through which the sun's light is turned."""
    scene = probes.new_scene(len(inputs), 1, samples=8)
    scene.cycles.volume_bounces = 0
    for index, each in enumerate(inputs):
        bpy.ops.mesh.primitive_cube_add(size=0.5, location=(index, 0, 0))
        fog = probes.material("VolumeScatter", each | {"Density": 4}, "Volume", phase=phase)
        bpy.context.object.data.materials.append(fog)
    sun = probes.add_sun()
    pictures = []
    for angle in ANGLES:
        probes.turn_towards(sun, (0, np.sin(angle), -np.cos(angle)))
        pictures.append(probes.render()[0, :, 0])
    return np.transpose(pictures)


def observe() -> Array:
    """The same paths through isotropic fog cancel all but the phase function, and the noise."""
    droplets = single_scattering([{"Diameter": each} for each in DIAMETERS], "MIE")
    even = single_scattering([{"Anisotropy": 0}] * len(DIAMETERS), "HENYEY_GREENSTEIN")
    return droplets / even / (4 * np.pi)


def draine(g: Array, alpha: Array | float) -> Array:
    cosine = np.cos(ANGLES)
    lift = (1 + alpha * cosine**2) / (1 + alpha * (1 + 2 * g * g) / 3)
    return (1 - g * g) * lift / (4 * np.pi * (1 + g * g - 2 * g * cosine) ** 1.5)


def errors(lobes: Array, seen: Array) -> Array:
    peak, bulk, alpha, share = lobes.T[..., None]
    return ((1 - share) * draine(peak, 0) + share * draine(bulk, alpha)) / seen - 1


def follow_lobes(seen: Array) -> Array:
    """From large droplets down. Small ones are nearly isotropic, which many pairs of lobes can be,
    so each pair is pulled a little towards the one before."""

    def cost(lobes: Array, row: Array, before: Array) -> Array:
        return np.append(errors(lobes, row), 0.001 * np.log((1 + lobes) / (1 + before)))

    found = [np.array([0.99, 0.5, 30, 0.5])]
    for row in seen[::-1]:
        fits = [
            least_squares(cost, start, bounds=LIMITS, x_scale="jac", args=(row, found[-1]))
            for start in (found[-1], (0.8, 0.4, 200, 0.2))
        ]
        found.append(min(fits, key=lambda fit: fit.cost).x)
    return np.array(found[:0:-1])


def worst_errors(knots: list[int], lobes: Array, seen: Array) -> Array:
    """For each diameter, when only the lobes at `knots` are kept."""
    place = DIAMETERS / (1 + DIAMETERS)
    between = [np.interp(place, place[knots], column) for column in lobes[knots].T]
    return abs(errors(np.transpose(between), seen)).max(axis=1)


def main() -> None:
    seen = observe()
    lobes = follow_lobes(seen)
    lobes = np.column_stack([lobes[:, 0].round(5), rounded(lobes[:, 1:].round(3), 3)])
    knots = list(range(len(DIAMETERS)))
    while True:
        fewer = [[knot for knot in knots if knot != dropped] for dropped in knots[1:-1]]
        best = min(fewer, key=lambda each: (worst_errors(each, lobes, seen) ** 4).sum())
        if worst_errors(best, lobes, seen).max() > TOLERANCE:
            break
        knots = best
    for knot in knots:
        print(f"{{{literal(DIAMETERS[knot])}, {{{literals(lobes[knot])}}}}},")
    worst = worst_errors(knots, lobes, seen)
    print(f"Worst error at any angle: {worst.max():.1%}; mean over diameters {worst.mean():.1%}")


if __name__ == "__main__":
    main()
