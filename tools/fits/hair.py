#!/usr/bin/env python3
"""What the inputs of Principled Hair mean, for kernel/closure/hair/parameters.h.

Wide, straight ribbons are seen from above under a sun. With the sun behind the camera, a black one
shows only its first reflection, whose profile across the ribbon gives both of Chiang's widths. With
the sun behind the ribbon, the light that crosses its middle gives the absorption.
"""

from typing import Any

import bpy
import numpy as np
import probes
from fitting import Array, horner, literal, literals, minimax, powers, rounded
from scipy.optimize import least_squares
from scipy.special import i0e

WIDTH = 65  # Of a ribbon, in pixels.
IOR = 1.55
ROUGHNESSES = np.linspace(0.1, 1, 37)
OFFSETS = (np.arange(WIDTH) - WIDTH // 2) / (WIDTH / 2)


def observe(settings: list[tuple[str, dict[str, Any]]], suns: list[tuple[float, ...]]) -> Array:
    """By sun, setting, place across the ribbon and channel."""
    scene = probes.new_scene(WIDTH, len(settings))
    probes.assign(scene.cycles, max_bounces=0, blur_glossy=0)
    scene.camera.location.z = 4 * WIDTH
    for row, (parametrization, inputs) in enumerate(settings):
        curves = bpy.data.hair_curves.new("ribbon")
        curves.add_curves([2])
        ends = WIDTH // 2, row - 0.5, 0, WIDTH // 2, row + 0.5, 0
        curves.attributes["position"].data.foreach_set("vector", ends)
        curves.attributes.new("radius", "FLOAT", "POINT").data.foreach_set("value", [WIDTH / 2] * 2)
        inputs = inputs | {"Offset": 0, "IOR": IOR}
        curves.materials.append(
            probes.material(
                "BsdfHairPrincipled", inputs, model="CHIANG", parametrization=parametrization
            )
        )
        probes.place(curves).visible_shadow = False
    sun = probes.add_sun()
    seen = []
    for direction in suns:
        probes.turn_towards(sun, direction)
        seen.append(probes.render()[: len(settings)])
    return np.array(seen)


def fresnel(cosine: Array) -> Array:
    inside = np.sqrt(IOR**2 - 1 + cosine**2)
    across = (cosine - inside) / (cosine + inside)
    along = (IOR**2 * cosine - inside) / (IOR**2 * cosine + inside)
    return (across**2 + along**2) / 2


def first_reflection(variance: float, scale: float, inclination: float) -> Array:
    cosine = np.cos(inclination)
    along = np.exp((cosine - 1) / variance) * i0e(cosine / variance)
    along /= -variance * np.expm1(-2 / variance)
    falloff = np.exp(-abs(2 * np.arcsin(OFFSETS)) / scale)
    around = falloff / (scale * (1 + falloff) ** 2 * np.tanh(np.pi / (2 * scale)))
    return along * around * fresnel(np.sqrt(1 - OFFSETS**2))


def widths_of(profiles: Array, inclinations: list[float]) -> Array:
    """The longitudinal deviation and the azimuthal scale."""

    def error(logs: Array) -> Array:
        deviation, scale = np.exp(logs)
        model = [first_reflection(deviation**2, scale, each) for each in inclinations]
        return ((np.array(model) - profiles) / profiles.max()).ravel()

    return np.exp(least_squares(error, [-1, -1]).x)


def print_width(name: str, widths: Array) -> None:
    """A parabola, and a steep rise to nearly even scattering at the end."""

    def form(p: Array) -> Array:
        return ROUGHNESSES * (p[0] + ROUGHNESSES * p[1]) + p[2] * ROUGHNESSES ** p[3]

    p = rounded(least_squares(lambda p: form(p) / widths - 1, [1, 1, 1, 10]).x, 3)
    print(f"{name} = r * ({literal(p[0])} + r * {literal(p[1])})", end=" ")
    print(f"+ {literal(p[2])} * fast_power(r, {literal(p[3])});")
    print(f"Worst relative error: {abs(form(p) / widths - 1).max():.3f}")


def absorptions_of(settings: list[tuple[str, dict[str, Any]]]) -> Array:
    """Between a clear ribbon and a black one of the same roughness."""

    def crossing(each: list[tuple[str, dict[str, Any]]]) -> Array:
        return observe(each, [(0, 0, -1)])[0, :, WIDTH // 2]

    shapes = [{key: own[key] for key in own if "Roughness" in key} for _, own in settings]
    clear, black = (
        crossing([("ABSORPTION", own | {"Absorption Coefficient": (level,) * 3}) for own in shapes])
        for level in (0, 100)
    )
    return -np.log((crossing(settings) - black) / (clear - black)) / 2


def main() -> None:
    inclinations = [0, 0.1, 0.5, 1.2]
    black = {"Absorption Coefficient": (100, 100, 100)}
    seen = observe(
        [("ABSORPTION", black | {"Roughness": r, "Radial Roughness": r}) for r in ROUGHNESSES],
        [(0, np.sin(each), np.cos(each)) for each in inclinations],
    )
    widths = np.array([widths_of(seen[:, row, :, 0], inclinations) for row in range(seen.shape[1])])
    print_width("deviation", widths[:, 0])
    print_width("scale", widths[:, 1])

    grey, sharp = 0.1, {"Roughness": 0.1}
    colored = [
        ("COLOR", sharp | {"Color": (grey, grey, grey, 1), "Radial Roughness": r})
        for r in ROUGHNESSES
    ]
    depths = -np.log(grey) / np.sqrt(absorptions_of(colored)[:, 0])
    p = rounded(minimax(powers(ROUGHNESSES, 5), depths, 1 / depths), 4)
    print(f"depth = {horner(p, 'r')};")
    print(f"Worst relative error: {abs(powers(ROUGHNESSES, 5) @ p / depths - 1).max():.4f}")

    melanin = {"Melanin": 1 - np.exp(-1), "Radial Roughness": 0.1} | sharp
    pigments = absorptions_of([("MELANIN", melanin | {"Melanin Redness": red}) for red in (0, 1)])
    for name, pigment in zip(("eumelanin", "pheomelanin"), pigments, strict=True):
        print(f"{name} = make_float3({literals(rounded(pigment, 3))});")


if __name__ == "__main__":
    main()
