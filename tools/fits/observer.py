#!/usr/bin/env python3
"""The CIE observer as sums of bells, for scene/shader/nodes/observer.cpp.

Each bell is a Gaussian with one width below its peak and another above, the form of Wyman, Sloan
and Shirley 2013. Bells are added one at a time, each where it helps most.
"""

import numpy as np
from cie import RESPONSE, WAVELENGTHS
from fitting import Array, literals
from scipy.optimize import least_squares

BELLS = {"red": 7, "green": 6, "blue": 5}


def total(bells: Array) -> Array:
    height, peak, below, above = bells.reshape(-1, 4).T[..., None]
    width = np.where(WAVELENGTHS < peak, below, above)
    return (height * np.exp(-0.5 * ((WAVELENGTHS - peak) / width) ** 2)).sum(axis=0)


def errors(bells: Array, response: Array) -> Array:
    """Relative, since the Wavelength node shows the dim ends of the spectrum by themselves."""
    return (total(bells) - response) / (abs(response) + 0.1)


def with_another_bell(bells: Array, response: Array) -> Array:
    count = len(bells) // 4 + 1
    bounds = np.tile([-3, 380, 5, 5], count), np.tile([3, 720, 80, 80], count)
    missing = response - total(bells)
    starts = [
        np.append(bells, [float(np.interp(peak, WAVELENGTHS, missing)), peak, 15, 15])
        for peak in range(400, 701, 20)
    ]
    fits = [
        least_squares(errors, start, bounds=bounds, x_scale="jac", max_nfev=100, args=(response,))
        for start in starts
    ]
    return min(fits, key=lambda fit: fit.cost).x


def main() -> None:
    for (name, count), response in zip(BELLS.items(), RESPONSE.T, strict=True):
        found = np.empty(0)
        for _ in range(count):
            found = with_another_bell(found, response)
        rows = sorted(found.reshape(-1, 4), key=lambda bell: bell[1])
        bells = np.array([[bell[0].round(4), *bell[1:].round(2)] for bell in rows])
        print(f"{name}_bells[] = {{{', '.join(f'{{{literals(bell)}}}' for bell in bells)}}};")
        worst = abs(total(bells) - response).max()
        print(f"Worst error: {worst:.4f}; relative {abs(errors(bells, response)).max():.1%}")


if __name__ == "__main__":
    main()
