"""What the tools share: minimax fits, and numbers spelled as the source spells them."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]


def minimax(basis: Array, target: Array, weight: ArrayLike = 1.0) -> Array:
    """The mix of the columns of `basis` with the least worst weighted error, by Lawson's method."""
    scale = np.broadcast_to(weight, target.shape)
    rows, wanted = basis * scale[:, None], target * scale
    emphasis = np.ones_like(target)
    for _ in range(2000):
        root = np.sqrt(emphasis)
        mix = np.linalg.lstsq(rows * root[:, None], wanted * root, rcond=None)[0]
        emphasis *= abs(rows @ mix - wanted)
        emphasis /= emphasis.max()
    return mix


def powers(x: Array, count: int) -> Array:
    return x[..., None] ** np.arange(count)


def rounded(values: ArrayLike, digits: int) -> Array:
    """To significant digits. Errors are measured after this, so that they are the source's."""
    return np.vectorize(lambda value: float(f"{value:.{digits}g}"))(values)


def literal(value: float) -> str:
    return f"{float(value)!r}f"


def literals(values: Iterable[float]) -> str:
    return ", ".join(map(literal, values))


def horner(coefficients: Array, x: str) -> str:
    """A polynomial, whose constant term is first, as an expression."""
    first, *rest = coefficients
    if len(rest) == 1:
        return f"{literal(first)} {'-' if rest[0] < 0 else '+'} {x} * {literal(abs(rest[0]))}"
    return f"{literal(first)} + {x} * ({horner(coefficients[1:], x)})"
