"""The CIE 1931 standard observer, in linear Rec. 709."""

import warnings

import numpy as np
from fitting import Array

with warnings.catch_warnings(action="ignore"):  # Of its optional dependencies.
    import colour

STANDARD = colour.MSDS_CMFS["CIE 1931 2 Degree Standard Observer"]
WAVELENGTHS: Array = STANDARD.wavelengths  # Each nanometre.

# The red, green and blue of ITU-R BT.709, as columns of x, y and z, and the XYZ of D65.
PRIMARIES = np.array([[0.64, 0.3, 0.15], [0.33, 0.6, 0.06], [0.03, 0.1, 0.79]])
WHITE = np.array([0.3127, 0.329, 0.3583]) / 0.329
TO_XYZ = PRIMARIES * np.linalg.solve(PRIMARIES, WHITE)
LUMINANCE: Array = TO_XYZ[1]
RESPONSE: Array = STANDARD.values @ np.linalg.inv(TO_XYZ).T
