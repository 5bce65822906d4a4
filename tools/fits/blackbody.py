#!/usr/bin/env python3
"""Planck's law as the CIE observer sees it, for kernel/svm/converter/blackbody.h."""

import numpy as np
from cie import LUMINANCE, RESPONSE, WAVELENGTHS
from fitting import literals, minimax, powers, rounded

KELVINS = np.geomspace(800, 12000, 500)
SECOND_RADIATION_CONSTANT = 1.4388e7  # In nm K.


def main() -> None:
    spectra = WAVELENGTHS**-5 / np.expm1(SECOND_RADIATION_CONSTANT / np.outer(KELVINS, WAVELENGTHS))
    colors = spectra @ RESPONSE
    colors /= (colors @ LUMINANCE)[:, None]
    basis = powers(np.sqrt(800 / KELVINS), 7)
    scale = np.maximum(colors, 1)
    terms = [minimax(basis, colors[:, i], 1 / scale[:, i]) for i in range(3)]
    rows = rounded(np.transpose(terms).round(4), 8)
    print(f"sum = make_float3({literals(rows[-1])});")
    for row in rows[-2::-1]:
        print(f"sum = sum * x + make_float3({literals(row)});")
    print(f"Worst error, relative where over one: {(abs(basis @ rows - colors) / scale).max():.4f}")


if __name__ == "__main__":
    main()
