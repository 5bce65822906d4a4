#!/usr/bin/env python3
"""The albedo and shape of the sheen lobe, for kernel/closure/sheen.h.

Cycles' sheen is a linearly transformed cosine (Zeltner, Burley and Chiang 2022), which has three
parameters. Its brightness under three suns gives them, for each roughness and angle of view.
"""

from collections.abc import Callable

import numpy as np
import probes
from fitting import Array, horner, literal, rounded
from numpy.polynomial.polynomial import polyval2d
from scipy.optimize import least_squares

ROUGHNESSES = np.maximum(np.linspace(0, 1, 41), 0.01)
COSINES = np.linspace(0.0125, 0.9875, 40)
R, C = np.meshgrid(ROUGHNESSES, COSINES)
# In the plane of view: the sine towards the viewer, and the cosine.
SUNS = np.array([[0, 1], [-0.8, 0.6], [0.8, 0.6]])


def observe() -> Array:
    """The radiance by sun, cosine of view and roughness."""
    probes.new_scene(len(ROUGHNESSES), 1)
    inputs = [{"Color": (1, 1, 1, 1), "Roughness": each} for each in ROUGHNESSES]
    cloths = [probes.material("BsdfSheen", each, distribution="MICROFIBER") for each in inputs]
    tiles = probes.add_tiles(cloths, len(cloths))
    sun = probes.assign(probes.add_sun(), parent=tiles)
    seen = np.empty((len(SUNS), *R.shape))
    for which, row in np.ndindex(seen.shape[:2]):
        probes.turn_towards(sun, (0, *SUNS[which]))
        tiles.rotation_euler.x = np.arccos(COSINES[row])
        seen[which, row] = probes.render()[0, :, 0]
    return seen


def lobes_of(seen: Array) -> tuple[Array, Array, Array]:
    """The albedo, scale a and shear b. The root of z / radiance is k ((a x + b z)^2 + z^2)."""
    x, z = SUNS.T
    is_lit = (seen > 0).all(axis=0)
    roots = np.sqrt(z[:, None, None] / np.where(is_lit, seen, 1))
    xx, xz, zz = np.tensordot(np.linalg.inv(np.transpose([x * x, 2 * x * z, z * z])), roots, 1)
    k = zz - xz * xz / xx
    scale = np.sqrt(xx / k)
    return is_lit * np.pi / (k * scale) ** 2, scale, scale * xz / xx


def albedo_form(p: Array) -> Array:
    steepness = (C + p[0]) / (R + p[1] * C)
    return np.exp(-np.maximum(polyval2d(steepness, R, p[2:].reshape(3, 3)), 0))


def scale_form(p: Array) -> Array:
    return (p[0] + R * (p[1] + R * p[2] + C * (p[3] - R * R * p[4]))) / (1 + C * p[5])


def shear_form(p: Array) -> Array:
    top = R * (R * (p[0] + R * (p[1] + C * p[2])) - C * p[3]) + C * C * p[4]
    return np.sqrt(1 - C) * (R - 1) * top / (R * R + C * p[5])


def fit(
    error: Callable[[Array], Array], start: list[float], albedo: Array, least: float = -np.inf
) -> Array:
    """Dim lobes count by their relative error, and the few grazing views count less."""
    weight = np.sqrt(np.minimum(5 * C, 1) / (albedo + 0.03))
    found = least_squares(lambda p: (error(p) * weight).ravel(), start, bounds=(least, np.inf))
    return rounded(found.x, 4)


def main() -> None:
    albedo, scale, shear = lobes_of(observe())
    p = fit(lambda p: albedo_form(p) - albedo, [0.03, 0.1, 0, 0, 0, 1, 0, 0, 0, 0, 0], albedo)
    print(f"steepness = (c + {literal(p[0])}) / (r + {literal(p[1])} * c);")
    for name, row in zip(("level", "slope", "bend"), p[2:].reshape(3, 3), strict=True):
        print(f"{name} = {horner(row, 'r')};")
    print(f"Worst error of the albedo: {abs(albedo_form(p) - albedo).max():.3f}")

    p = fit(
        lambda p: albedo * np.log(scale_form(p) / scale), [0.01, 0.5, 0.5, 1, 0.5, 1], albedo, 0
    )
    text = "first = ({} + r * ({} + r * {} + c * ({} - r * r * {}))) / (1.0f + c * {});"
    print(text.format(*map(literal, p)))
    worst = abs(albedo * np.log(scale_form(p) / scale)).max()
    print(f"Worst relative error of the scale, times the albedo: {worst:.3f}")

    p = fit(lambda p: albedo * (shear_form(p) - shear), [0.3, 0, 0, 0, 0, 1], albedo)
    text = "lean = (r * (r * ({} + r * ({} + c * {})) - c * {}) + c * c * {}) / (r * r + c * {});"
    print(text.format(*map(literal, p)))
    worst = abs(albedo * (shear_form(p) - shear)).max()
    print(f"Worst error of the shear, times the albedo: {worst:.3f}")


if __name__ == "__main__":
    main()
