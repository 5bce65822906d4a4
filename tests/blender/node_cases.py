"""The cases of make-node-values: each mode of each node, with seeded inputs and awkward ones."""

import random
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

rng = random.Random(1)

DIMENSIONS = ["1D", "2D", "3D", "4D"]
MATH_BY_OPERANDS = {
    1: "sine cosine tangent sinh cosh tanh arcsine arccosine arctangent round absolute floor ceil "
    "fraction trunc sqrt inversesqrt sign exponent radians degrees",
    2: "add subtract multiply divide power logarithm minimum maximum less_than greater_than "
    "modulo floored_modulo arctan2 snap pingpong",
    3: "multiply_add wrap smoothmin smoothmax compare",
}
AWKWARD_OPERANDS = {
    1: [[0], [-1.5], [2.5]],
    2: [[0, 0], [1.5, 0], [0, -2], [-2, 3], [-2.5, -2], [-3, 0.7], [1, 1]],
    3: [[0, 0, 0], [1, 2, 0], [3, 1, 1], [-1, -1.25, 0.5], [1, 1.5, -2]],
}
VECTOR_MATH_BY_INPUTS = {
    "vector1": "length normalize round floor ceil fraction absolute sign sine cosine tangent",
    "vector1 vector2": "add subtract multiply divide cross_product project reflect dot_product "
    "distance snap modulo power minimum maximum",
    "vector1 vector2 vector3": "faceforward multiply_add wrap",
    "vector1 scale": "scale",
    "vector1 vector2 scale": "refract refract refract",
}
BLENDS = (
    "mix add multiply screen overlay subtract divide difference darken lighten dodge burn hue "
    "saturation value color soft_light linear_light exclusion"
)
AWKWARD_COLORS = ["0,0,0", "0.5,0.5,0.5", "1,0,0", "2.5,0,1.25", "-0.5,0.25,1.5", "0.2,1,1"]


class Case(NamedTuple):
    node: str
    inputs: dict[str, str]
    outputs: list[str]


def case(node: str, outputs: str, /, **inputs: object) -> Case:
    return Case(node, {name: str(value) for name, value in inputs.items()}, outputs.split())


def number(low: float = -3, high: float = 3) -> str:
    return f"{rng.uniform(low, high):.2f}"


def numbers(count: int = 3, low: float = -3, high: float = 3) -> str:
    return ",".join(number(low, high) for _ in range(count))


def color() -> str:
    return numbers(3, 0, 1)


def flag() -> int:
    return rng.randrange(2)


def math_cases() -> Iterator[Case]:
    for count, modes in MATH_BY_OPERANDS.items():
        for mode in modes.split():
            usual = [[number(0, high) for _ in range(count)] for high in (1, 4)]
            for operands in usual + AWKWARD_OPERANDS[count]:
                values = {f"value{index + 1}": each for index, each in enumerate(operands)}
                yield case("math", "value", math_type=mode, **values)
    for value in (-2, 0.25, 3):
        yield case("math", "value", use_clamp=1, value1=value)
        for mode, (low, high) in product(["minmax", "range"], [(-1, 2), (2, -1)]):
            yield case("clamp", "result", clamp_type=mode, value=value, min=low, max=high)
    for mode, clamp in product(["linear", "stepped", "smoothstep", "smootherstep"], [0, 1]):
        for value, start, end in [(0.3, -1, 2), (0.8, 2, -1), (4, 0, 1), (1, 1, 1)]:
            ranges = {"from_min": start, "from_max": end, "to_min": number(), "to_max": number()}
            yield case("map_range", "result", range_type=mode, clamp=clamp, value=value, **ranges)
        yield case(
            "vector_map_range", "vector", range_type=mode, use_clamp=clamp, vector="0.4,5,1",
            from_min="2,0,1", from_max="-1,2,1", to_min=numbers(), to_max=numbers(),
            steps="3,1.5,2",
        )  # fmt: skip
    yield case("map_range", "result", range_type="stepped", value=0.6, to_min=0.5, steps=0)


def vector_cases() -> Iterator[Case]:
    for names, modes in VECTOR_MATH_BY_INPUTS.items():
        for mode in modes.split():
            output = "value" if mode in ("length", "dot_product", "distance") else "vector"
            usual = {name: numbers() for name in ("vector1", "vector2", "vector3")}
            awkward = {"vector1": "-1.5,0,2", "vector2": "2,-1,0", "vector3": "2,1,-1"}
            zero = usual | {"vector2" if "vector2" in names else "vector1": "0,0,0"}
            for given in (usual, awkward, zero):
                inputs = {name: given.get(name, number(0, 1.5)) for name in names.split()}
                yield case("vector_math", output, math_type=mode, **inputs)
    for mode, invert in product(["axis", "x_axis", "y_axis", "z_axis", "euler_xyz"], [0, 1]):
        turn = {"axis": numbers(), "angle": number(-9, 9), "rotation": numbers()}
        place = {"vector": numbers(), "center": numbers()}
        yield case("vector_rotate", "vector", rotate_type=mode, invert=invert, **turn, **place)
    yield case("vector_rotate", "vector", axis="0,0,0", angle=1, vector=numbers())
    for mode, scale in product(["point", "texture", "vector", "normal"], [numbers(), "2,0,-1"]):
        place = {"vector": numbers(), "location": numbers(), "rotation": numbers(), "scale": scale}
        yield case("mapping", "vector", mapping_type=mode, **place)
    yield case("normal", "normal dot", direction=numbers(3, -1, 1), normal=numbers())
    yield case("combine_xyz", "vector", x=number(), y=number(), z=number())
    yield case("separate_xyz", "x y z", vector=numbers())


def mix_cases() -> Iterator[Case]:
    for mode in BLENDS.split():
        yield case(
            "mix", "color", mix_type=mode, use_clamp=1, fac=2, color1=color(), color2=color()
        )
        for factor, a, b in [
            (number(0, 1), "0.2,0.7,0.4", color()),
            (0.7, "0,2.5,-0.5", "1.75,0,0.6"),
            (0.6, "0.5,0.5,0.5", color()),
            (1, color(), "0,0,0"),
            (0, "-0.5,0.25,1.5", color()),
            (rng.choice([-0.5, 1.5]), color(), color()),
        ]:
            yield case("mix_color", "result", blend_type=mode, use_clamp=0, fac=factor, a=a, b=b)
    yield case("mix_color", "result", use_clamp_result=1, fac=0.4, a="-3,0.5,4", b=color())
    for clamp, factor in product([0, 1], [-0.5, 0.3, 1.5]):
        yield case("mix_float", "result", use_clamp=clamp, fac=factor, a=number(), b=number())
        yield case("mix_vector", "result", use_clamp=clamp, fac=factor, a=numbers(), b=numbers())
    for clamp in (0, 1):
        sides = {"fac": "-0.5,0.3,1.5", "a": numbers(), "b": numbers()}
        yield case("mix_vector_non_uniform", "result", use_clamp=clamp, **sides)


def color_cases() -> Iterator[Case]:
    for given in AWKWARD_COLORS + [color() for _ in range(4)]:
        yield case("invert", "color", color=given, fac=number(-0.5, 1.5))
        yield case("gamma", "color", color=given, gamma=rng.choice([0, -1, 0.45, 2, 2.2]))
        yield case("brightness_contrast", "color", color=given, bright=0.1, contrast=number(-1, 2))
        change = {"hue": number(-1, 2), "saturation": number(0, 2), "value": number(0, 2)}
        yield case("hsv", "color", color=given, fac=rng.choice([0.6, 1, 1.5]), **change)
        yield case("rgb_to_bw", "val", color=given)
        for model in ("hsv", "hsl"):
            yield case("separate_color", "r g b", color_type=model, color=given)
    for model, hue in product(["hsv", "hsl"], [-0.3, 0, 0.1, 0.3, 0.45, 0.6, 0.7, 0.9, 1, 1.4]):
        rest = {"g": number(-0.2, 1.3), "b": number(-0.2, 1.3)}
        yield case("combine_color", "color", color_type=model, r=hue, **rest)
    yield case("separate_color", "r g b", color=color())
    yield case("combine_color", "color", r=number(), g=number(), b=number())
    for kelvin in (-5, 800, 1000, 1500, 2200, 3000, 4500, 6500, 9000, 12000, 40000):
        yield case("blackbody", "color", temperature=kelvin)
    for nanometres in (-1, 350, *range(382, 780, 9), 900):
        yield case("wavelength", "color", wavelength=nanometres)


def curve_cases() -> Iterator[Case]:
    ramp = {"ramp": numbers(15, 0, 1), "ramp_alpha": numbers(5, 0, 1)}
    for interpolate, factor in product([0, 1], [-1, 0, 0.2, 0.6, 0.9, 1, 2]):
        yield case("rgb_ramp", "color alpha", interpolate=interpolate, fac=factor, **ramp)
    for extrapolate, factor in product([0, 1], [0.4, 1]):
        shared = {"extrapolate": extrapolate, "fac": factor, "min_x": -1, "max_x": 2}
        for node in ("rgb_curves", "vector_curves"):
            yield case(node, "value", curves=numbers(9, 0, 1), value="-1.5,0.8,2.5", **shared)
        for value in (-1.5, 0.1, 2.5):
            yield case("float_curve", "value", curve=numbers(3, 0, 1), value=value, **shared)


def point_in(dimensions: str) -> dict[str, str]:
    point = {"dimensions": dimensions}
    point |= {"vector": numbers()} if dimensions != "1D" else {}
    return point | ({"w": number()} if dimensions in ("1D", "4D") else {})


def octaves() -> dict[str, str]:
    return {"detail": number(0, 3), "roughness": number(0.2, 0.9), "lacunarity": number(1, 2.5)}


def noise_cases() -> Iterator[Case]:
    kinds = "fBM fBM multifractal hybrid_multifractal ridged_multifractal hetero_terrain"
    for dimensions, kind, distortion in product(DIMENSIONS, kinds.split(), [0, 0.7]):
        shape = {"type": kind, "use_normalize": flag(), "offset": number(0, 1.5)}
        shape |= {"gain": number(0.5, 3), "distortion": distortion, "scale": number()}
        yield case("noise_texture", "color", **point_in(dimensions), **shape, **octaves())
    for awkward in (
        {"detail": -1}, {"detail": 40, "lacunarity": 1.2, "roughness": 0.9}, {"roughness": -1},
        {"roughness": 1.5}, {"lacunarity": 0}, {"scale": 0}, {"scale": 65536}, {"scale": 2**22},
    ):  # fmt: skip
        yield case("noise_texture", "fac", vector="1.53,-2.27,0.41", **awkward)
    for dimensions in DIMENSIONS * 2:
        yield case("white_noise_texture", "value color", **point_in(dimensions))


def voronoi_cases() -> Iterator[Case]:
    metrics = ["euclidean", "manhattan", "chebychev", "minkowski"]
    for dimensions in DIMENSIONS:
        places = {"1D": "w", "4D": "position w"}.get(dimensions, "position")
        modes = [
            (f"distance color {places}", {"feature": feature, "metric": metric})
            for feature, metric in product(["f1", "f2", "smooth_f1"], metrics)
            if dimensions != "1D" or metric == "manhattan"
        ]
        modes += 3 * [("distance", {"feature": "distance_to_edge"})]
        modes += 2 * [("radius", {"feature": "n_sphere_radius"})]
        for outputs, mode in modes:
            extra = {"exponent": number(0.4, 3)} if mode.get("metric") == "minkowski" else {}
            extra |= {"smoothness": number(0, 1.2)} if mode["feature"] == "smooth_f1" else {}
            layered = {"use_normalize": flag(), "randomness": number(0.3, 1), **octaves()}
            for more in ({}, layered):
                inputs = point_in(dimensions) | mode | extra | more
                yield case("voronoi_texture", outputs, scale=number(), **inputs)
    for awkward in (
        {"randomness": 0}, {"randomness": 3}, {"scale": 0}, {"detail": 2, "roughness": 0},
        {"detail": 2, "roughness": 2}, {"feature": "smooth_f1", "smoothness": 0},
        {"use_normalize": 1},
    ):  # fmt: skip
        yield case("voronoi_texture", "distance color position", vector=numbers(), **awkward)


def pattern_cases() -> Iterator[Case]:
    directions = [{"bands_direction": axis} for axis in ("x", "y", "z", "diagonal")]
    directions += [{"wave_type": "rings", "rings_direction": x} for x in (*"xyz", "spherical")]
    for direction, profile in product(directions, ["sine", "saw", "tri"]):
        bend = {"distortion": number(), "detail": number(0, 4), "detail_scale": number(0, 2)}
        bend |= {"detail_roughness": number(0, 1), "phase": number()}
        shape = {"vector": numbers(), "scale": number(), "profile": profile, **direction}
        yield case("wave_texture", "fac", **shape, **(bend if flag() else {}))
    for depth, distortion in [*((each, number(-2, 2)) for each in range(11)), (0, 0), (3, 0)]:
        shape = {"vector": numbers(3, -9, 9), "scale": number(-1, 1), "distortion": distortion}
        yield case("magic_texture", "color fac", depth=depth, **shape)
    for kind in "linear quadratic easing diagonal radial quadratic_sphere spherical".split():
        for point in (numbers(3, 0, 0.6), "-0.3,-0.2,0", "1.5,2,0", "0,0,0"):
            yield case("gradient_texture", "fac", gradient_type=kind, vector=point)
    for _ in range(24):
        rows = {"offset": number(0, 1), "offset_frequency": rng.randint(1, 3)}
        rows |= {"squash": number(0.5, 2), "squash_frequency": rng.randint(1, 3)}
        joints = {"mortar_size": number(0, 0.1), "mortar_smooth": rng.choice([0, 0.4, 1])}
        size = {"brick_width": 0.713, "row_height": 0.317, "bias": number(-0.3, 0.3)}
        paint = {"color1": "1,0,0", "color2": "0,1,0", "mortar": "0,0,1"}
        yield case(
            "brick_texture", "color fac", vector=numbers(), **rows, **joints, **size, **paint
        )
    for kind, anisotropy in product(["2D", "3D"], [-1, 0, 0.3, 0.8, 1, 1, 2]):
        heading = {"orientation_2d": number()} if kind == "2D" else {"orientation_3d": numbers()}
        shape = {"vector": numbers(), "scale": number(), "frequency": number(-1, 4), **heading}
        outputs = "value phase intensity"
        yield case("gabor_texture", outputs, type=kind, anisotropy=anisotropy, **shape)
    yield case("gabor_texture", "value", type="3D", vector=numbers())
    yield case("gabor_texture", "value", vector=numbers())


def all_cases() -> list[Case]:
    families = [math_cases, vector_cases, mix_cases, color_cases, curve_cases]
    families += [noise_cases, voronoi_cases, pattern_cases]
    return [each for family in families for each in family()]
