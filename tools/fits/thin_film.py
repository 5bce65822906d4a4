#!/usr/bin/env python3
"""The CIE observer as bells over wave numbers, for kernel/closure/optics.h.

A film's colour is the Fourier transform of the observer (Belcour and Barla 2017), and a Gaussian's
has a closed form. The three channels share their bells, which are fitted to that transform.
"""

import numpy as np
from cie import RESPONSE, WAVELENGTHS
from fitting import Array, literal, literals
from scipy.optimize import least_squares

BELLS = 6
PATHS = np.linspace(0, 10, 501)  # In micrometres.
# A film of no thickness must stay white, and a thick one's colours are faint.
WEIGHTS = np.append(100, 1 / (1 + PATHS[1:]))[:, None]
EXACT = np.exp(2j * np.pi * np.outer(PATHS, 1000 / WAVELENGTHS)) @ RESPONSE / RESPONSE.sum(axis=0)


def transforms(shapes: Array) -> np.ndarray:
    middle, width = shapes.reshape(2, -1)
    turn = 2 * np.pi * PATHS[:, None]
    return np.exp(1j * turn * middle - 0.5 * (turn * width) ** 2)


def weighted(values: np.ndarray) -> Array:
    return np.vstack([values.real * WEIGHTS, values.imag * WEIGHTS])


def best_colors(shapes: Array) -> Array:
    """Damped a little, so that no two bells nearly cancel."""
    rows = weighted(transforms(shapes))
    return np.linalg.solve(rows.T @ rows + 1e-4 * np.eye(BELLS), rows.T @ weighted(EXACT))


def errors(shapes: Array) -> Array:
    return weighted(transforms(shapes) @ best_colors(shapes) - EXACT).ravel()


def main() -> None:
    random = np.random.default_rng(0)
    starts = [np.append(random.uniform(1.55, 2.35, BELLS), [0.08] * BELLS) for _ in range(30)]
    fits = [least_squares(errors, start, max_nfev=100) for start in starts]
    shapes = abs(min(fits, key=lambda fit: fit.cost).x).reshape(2, -1).round(4)
    shapes = shapes[:, shapes[0].argsort()]
    colors = best_colors(shapes).round(4)
    colors[-1] = (1 - colors[:-1].sum(axis=0)).round(4)
    for (middle, width), color in zip(shapes.T, colors, strict=True):
        shape = f"{literal(middle)}, {literal(width)}"
        print(f"add_bell(&sum, path, {shape}, make_float3({literals(color)}));")
    print(f"Worst error: {abs(transforms(shapes) @ colors - EXACT).max():.4f}")


if __name__ == "__main__":
    main()
