#!/usr/bin/env python3
"""Minimax polynomials for exact functions that are too slow to evaluate as they are."""

import numpy as np
from fitting import Array, horner, literals, minimax, powers, rounded


def arctangent() -> None:
    t = np.linspace(0, 1, 2001)[1:]
    basis = t[:, None] ** 3 * powers(t * t, 8)
    terms = rounded(minimax(basis, np.arctan(t) - t, 1 / np.arctan(t)), 9)
    print(f"fast_atan2() in kernel/math/scalar.h:\n{literals(terms)}")
    print(f"Worst relative error: {abs((t + basis @ terms) / np.arctan(t) - 1).max():.1e}\n")


def srgb_power() -> None:
    x = np.linspace(((0.04045 + 0.055) / 1.055) ** 0.25, 1, 2001)[:-1] - 1
    basis, power = x[:, None] * powers(x, 5), (1 + x) ** 1.6
    terms = rounded(minimax(basis, power - 1, 1 / power), 9)
    print(f"srgb_to_linear() in kernel/math/color.h:\n{literals(terms)}")
    print(f"Worst relative error: {abs((1 + basis @ terms) / power - 1).max():.1e}\n")


def mean_reflectance(ior: Array) -> Array:
    """Fresnel's equations, integrated over the hemisphere with a cosine weight."""
    nodes, weights = np.polynomial.legendre.leggauss(400)
    cosine, n = (nodes + 1) / 2, ior[:, None]
    refracted = np.sqrt(1 - (1 - cosine**2) / n**2)
    across = (cosine - n * refracted) / (cosine + n * refracted)
    along = (n * cosine - refracted) / (n * cosine + refracted)
    return (across**2 + along**2) / 2 * cosine @ weights


def fresnel_mean() -> None:
    """Exact at an index of one and at infinity. Faint reflections count more."""
    x = np.linspace(0, 1, 1001)[1:-1]
    basis, mean = (x * (1 - x))[:, None] * powers(x, 4), mean_reflectance((1 + x) / (1 - x))
    terms = rounded(minimax(basis, mean - x, 1 / (mean + 0.05)), 4)
    print(f"fresnel_dielectric_mean() in kernel/closure/fresnel.h:\nsag = {horner(-terms, 'x')};")
    print(f"Worst error: {abs(x + basis @ terms - mean).max():.1e}")


if __name__ == "__main__":
    arctangent()
    srgb_power()
    fresnel_mean()
