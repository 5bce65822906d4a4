#!/usr/bin/env python3
"""The Preetham and Hosek-Wilkie skies, for scene/shader/nodes/lighting/analytic_sky_fit.h.

Both are fitted to Cycles' renders of random skies. Preetham's keeps the formula of its paper. The
logarithm of Hosek and Wilkie's is a sum of a few patterns, whose strengths the settings give.
"""

from typing import NamedTuple

import numpy as np
import probes
from fitting import Array
from numpy.polynomial.chebyshev import chebvander
from scipy.optimize import least_squares

PATTERNS = 14
LEAST_UP = 0.001  # Lower directions have the zenith angle of this one.
XYZ_TO_REC709 = np.array(
    [[3.24097, -1.53738, -0.49861], [-0.96924, 1.87597, 0.04156], [0.05563, -0.20398, 1.05697]]
)


class Views(NamedTuple):
    """Each array is by sky and direction."""

    elevation: Array  # Of the sun.
    turbidity: Array
    albedo: Array
    up: Array  # The cosine of the direction's zenith angle.
    from_sun: Array
    colors: Array


def observe(model: str, skies: int, seed: int, clearest: float = 1) -> Views:
    """The directions crowd towards the horizon and the sun, and a few are below the horizon."""
    random, directions = np.random.default_rng(seed), 48
    shares = np.clip(random.uniform(-0.03, 1.03, (3, skies, 1)), 0, 1)
    elevation, albedo = np.pi / 2 * shares[0] ** 1.5, shares[2]
    turbidity = clearest + (10 - clearest) * shares[1] ** 1.3
    sun = np.stack([np.cos(elevation), 0 * elevation, np.sin(elevation)], axis=-1)
    places = random.normal(size=(skies, directions, 3))
    places[:, ::4, 2] *= 0.1
    places[:, 1::6] = sun + 0.2 * places[:, 1::6] * random.random((skies, directions // 6, 1))
    places[:, 16:, 2] = abs(places[:, 16:, 2])
    places /= np.linalg.norm(places, axis=-1, keepdims=True)

    probes.new_scene(directions, skies)
    glows = [probes.material("Emission", {}) for _ in range(skies)]
    mesh = probes.add_tiles([glow for glow in glows for _ in range(directions)], directions).data
    for index, glow in enumerate(glows):
        tree = glow.node_tree
        node = probes.assign(tree.nodes.new("ShaderNodeTexSky"), sky_type=model)
        probes.assign(node, turbidity=turbidity[index, 0], ground_albedo=albedo[index, 0])
        node.sun_direction = sun[index, 0]
        source = probes.assign(tree.nodes.new("ShaderNodeAttribute"), attribute_name="direction")
        tree.links.new(source.outputs["Vector"], node.inputs["Vector"])
        tree.links.new(node.outputs[0], tree.nodes["node"].inputs["Color"])
        glow.cycles.emission_sampling = "NONE"
    mesh.attributes.new("direction", "FLOAT_VECTOR", "FACE").data.foreach_set(
        "vector", places.ravel()
    )
    from_sun = np.arccos(np.clip((places * sun).sum(axis=-1), -1, 1))
    return Views(elevation, turbidity, albedo, places[..., 2], from_sun, probes.render())


def scaled_turbidity(views: Views) -> Array:
    return (views.turbidity - 5.5) / 4.5


def floor_of(colors: Array) -> Array:
    """Errors are relative to a channel plus this, so that those of a near-black one count less."""
    return 0.1 * (colors.mean(axis=2, keepdims=True) + colors.mean(axis=(1, 2), keepdims=True))


def preetham(numbers: Array, views: Views) -> Array:
    """Perez's formula for the luminance and the two chromaticities, each scaled to its zenith."""
    shapes, light, hues = np.split(numbers, [30, 36])
    haze, elevation = scaled_turbidity(views), views.elevation
    shape = shapes.reshape(3, 5, 2).T[..., None, None]
    a, b, c, d, e = shape[0] + shape[1] * haze

    def perez(up: Array | float, from_sun: Array) -> Array:
        around = 1 + c * np.exp(d * from_sun) + e * np.cos(from_sun) ** 2
        return (1 + a * np.exp(np.minimum(b / up, 50))) * around

    scale, rate, offset = (first + second * haze for first, second in light.reshape(3, 2))
    series = chebvander(haze, 2), hues.reshape(2, 3, 4), chebvander(elevation * 2 / np.pi, 3)
    zenith = [scale * np.tan(rate * elevation) + offset, *np.einsum("sdi,cij,sdj->csd", *series)]
    ratio = perez(np.maximum(views.up, LEAST_UP), views.from_sun) / perez(1, np.pi / 2 - elevation)
    luminance, x, y = np.array(zenith) * ratio
    xyz = np.stack([x, y, 1 - x - y], axis=-1) * (luminance / y)[..., None]
    return xyz @ XYZ_TO_REC709.T


def fit_preetham(views: Views) -> Array:
    shapes = np.zeros((3, 5, 2))
    shapes[..., 0] = [
        [-0.5, -0.5, 3, -2, 0.1],
        [-0.1, -0.3, 0.1, -1, 0.01],
        [-0.1, -0.3, 0.1, -1, 0],
    ]
    start = np.r_[shapes.ravel(), 1, 0.5, 0.8, 0, 0.1, 0, np.tile(np.eye(12)[0] / 3, 2)]
    weights = (views.colors > 0) / (views.colors + floor_of(views.colors) + 1e-3)

    def cost(numbers: Array) -> Array:
        return ((preetham(numbers, views) - views.colors) * weights).ravel()

    return least_squares(cost, start, max_nfev=100).x.round(6)


def setting_terms(views: Views) -> Array:
    """By sky and term."""
    sun = chebvander(2 * np.cbrt(views.elevation[:, 0] * 2 / np.pi) - 1, 10).T
    haze, ground = chebvander(scaled_turbidity(views)[:, 0], 8).T, 2 * views.albedo[:, 0] - 1
    terms = [sun[i] * haze[j] for i in range(11) for j in range(9) if 4 * i + 5 * j < 45]
    terms += [ground * sun[i] * haze[j] for i in range(6) for j in range(6 - i)]
    return np.transpose([*terms, ground**2, ground**2 * sun[1]])


def direction_terms(views: Views) -> Array:
    """By sky, direction and term."""
    height = np.log1p(np.maximum(views.up, LEAST_UP) / 0.03) / np.log1p(1 / 0.03)
    up = chebvander(2 * height - 1, 5)
    away = chebvander(2 * np.sqrt(views.from_sun / np.pi) - 1, 7)
    counts = enumerate([8, 6, 6, 4, 1, 1])
    return np.stack([up[..., i] * away[..., j] for i, count in counts for j in range(count)], -1)


def hosek_wilkie(strengths: Array, patterns: Array, views: Views) -> Array:
    mix = np.einsum("st,pt,pcu->scu", setting_terms(views), strengths, patterns)
    return np.exp(np.einsum("scu,sdu->sdc", mix, direction_terms(views)))


def solve_for_all_skies(normals: Array, sides: Array, terms: Array) -> Array:
    """Each sky has normal equations for a vector, which is to be linear in that sky's terms."""
    size, count = sides.shape[1], terms.shape[1]
    products = (terms[:, :, None] * terms[:, None]).reshape(len(terms), -1)
    whole = (normals.reshape(len(terms), -1).T @ products).reshape(size, size, count, count)
    matrix = whole.swapaxes(1, 2).reshape(size * count, -1)
    return np.linalg.solve(matrix, (sides.T @ terms).ravel()).reshape(size, count)


def fit_hosek_wilkie(views: Views) -> tuple[Array, Array]:
    """By alternating least squares, on the logarithms."""
    colors = np.maximum(views.colors, 1e-6)
    weights = colors / (colors + floor_of(colors))
    settings, weights = setting_terms(views), weights.transpose(2, 0, 1)
    rows = direction_terms(views) * weights[..., None]
    normals = rows.swapaxes(2, 3) @ rows
    sides = np.einsum("csdu,csd->csu", rows, np.log(colors).transpose(2, 0, 1) * weights)
    strengths = np.random.default_rng(0).normal(size=(PATTERNS, settings.shape[1]))
    for _ in range(15):
        amounts = np.linalg.qr(settings @ strengths.T)[0] * np.sqrt(len(settings))
        each = zip(normals, sides, strict=True)
        patterns = np.array([solve_for_all_skies(*channel, amounts) for channel in each])
        reduced = patterns.swapaxes(1, 2)[:, None] @ normals @ patterns[:, None]
        strengths = solve_for_all_skies(reduced.sum(0), (sides @ patterns).sum(0), settings)
    # Each pattern's numbers are then as fine as those of its strength.
    sizes = np.sqrt(np.linalg.norm(patterns, axis=(0, 1)) / np.linalg.norm(strengths, axis=1))
    return (strengths * sizes[:, None]).round(4), (patterns / sizes).transpose(2, 0, 1).round(4)


def spelled(numbers: Array) -> str:
    inner = map(spelled, numbers) if numbers.ndim > 1 else (f"{each + 0:.7g}" for each in numbers)
    return f"{{{', '.join(inner)}}}"


def print_array(name: str, numbers: Array) -> None:
    sizes = "".join(f"[{size}]" for size in numbers.shape)
    print(f"inline constexpr double {name}{sizes} = {spelled(numbers)};")


def print_errors(ours: Array, views: Views) -> None:
    errors = abs(np.maximum(ours, 0) - views.colors) / (
        views.colors + floor_of(views.colors) + 1e-4
    )
    high = errors[(views.elevation > np.radians(5)) & (views.up > np.sin(np.radians(2)))]
    for name, each in ("In other skies", errors), ("With the sun over 5 degrees, and over 2", high):
        most = np.percentile(each, 99)
        print(f"{name}: worst {each.max():.2%}, 99% within {most:.2%}, mean {each.mean():.2%}")


def main() -> None:
    # In clearer air, its formula divides by a number that passes through zero.
    numbers = fit_preetham(observe("PREETHAM", 100, 1, clearest=2))
    print_array("preetham_shapes", numbers[:30].reshape(3, 5, 2))
    print_array("preetham_zenith_luminance", numbers[30:36].reshape(3, 2))
    print_array("preetham_zenith_chromaticity", numbers[36:].reshape(2, 3, 4))
    unseen = observe("PREETHAM", 100, 2, clearest=1.7)
    print_errors(preetham(numbers, unseen), unseen)
    strengths, patterns = fit_hosek_wilkie(observe("HOSEK_WILKIE", 3000, 1))
    print_array("hosek_wilkie_strengths", strengths)
    print_array("hosek_wilkie_patterns", patterns)
    unseen = observe("HOSEK_WILKIE", 300, 2)
    print_errors(hosek_wilkie(strengths, patterns, unseen), unseen)


if __name__ == "__main__":
    main()
