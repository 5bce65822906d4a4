#!/usr/bin/env python3
"""How the legacy random walk departs from van de Hulst's relation, for kernel/subsurface/walk.h.

Cycles 5.3 has both walks. With the same albedo of one event they take the same random paths, so the
colour with which the new one gives the legacy one's picture can be found almost without noise. Van
de Hulst's relation then says what that albedo is.
"""

import numpy as np
import probes
from fitting import Array, literals, powers, rounded
from scipy.optimize import least_squares

COLORS, G = np.meshgrid(
    np.append([0.002, 0.005, 0.01, 0.02, 0.035], np.linspace(0.05, 1, 20)), np.linspace(0, 0.9, 19)
)
TERMS = 9, 4  # In the anisotropy, and in the root of the colour.


def half_space(method: str, colors: Array, radii: Array) -> Array:
    """What white light shows of each."""
    probes.new_scene(G.shape[1], G.shape[0], samples=2048)
    probes.set_world(1)
    inputs = [
        {"Color": (color, color, color, 1), "Radius": (1, 1, 1), "Scale": radius, "Anisotropy": g}
        for color, radius, g in zip(colors.flat, radii.flat, G.flat, strict=True)
    ]
    waxes = [probes.material("SubsurfaceScattering", each, falloff=method) for each in inputs]
    probes.add_tiles(waxes, G.shape[1])
    return probes.render()[..., 0]


def observe() -> Array:
    reach = np.full_like(G, 0.002)
    wanted = half_space("RANDOM_WALK_LEGACY", COLORS, 4 * np.pi * reach)
    colors = COLORS
    for _ in range(20):
        colors = np.minimum(colors * wanted / half_space("RANDOM_WALK", colors, reach * (1 - G)), 1)
    return colors


def loss_for(color: Array) -> Array:
    """Van de Hulst's s^2."""
    middle = 1.139 + 1.17 * color
    return (2 * (1 - color) / (middle + np.sqrt(middle**2 - 4 * 0.139 * (1 - color)))) ** 2


def color_for(loss: Array) -> Array:
    """A walk's limit on steps is like a little more loss: white comes out at about 0.9."""
    s = np.sqrt(0.002 + 0.998 * np.maximum(loss, 0))
    return (1 - s) * (1 - 0.139 * s) / (1 + 1.17 * s)


def main() -> None:
    seen = color_for(loss_for(observe()))
    root = np.sqrt(COLORS)
    by_g, by_color = powers(G / 0.45 - 1, TERMS[0]), root[..., None] * powers(root, TERMS[1])

    def errors(terms: Array) -> Array:
        gain = (by_g @ terms.reshape(TERMS) * by_color).sum(axis=-1)
        return ((color_for(loss_for(COLORS) - gain) - seen) / (seen + 0.05)).ravel()

    terms = least_squares(errors, np.zeros(np.prod(TERMS))).x
    terms = rounded(least_squares(lambda p: 1e4 * errors(p) ** 2, terms).x.round(5), 6)
    print(f"sum = make_float4({literals(terms[-TERMS[1] :])});")
    for row in terms.reshape(TERMS)[-2::-1]:
        print(f"sum = sum * t + make_float4({literals(row)});")
    for name, each in (("With the fit", terms), ("Without", 0 * terms)):
        found = abs(errors(each))
        print(f"{name}, the colour's worst error is {found.max():.1%}; the mean {found.mean():.2%}")


if __name__ == "__main__":
    main()
