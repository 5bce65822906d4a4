"""Compares each pass of the pictures in a folder by the conformance measure."""

import json
import re
import runpy
import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np
import OpenImageIO as oiio

measure = runpy.run_path(str(Path(__file__).parents[1] / "conformance/check"))
SIGNED = ("Normal", "Position", "Denoising Normal", "Vector")
SIGNED += ("Denoising Backward Motion", "Denoising Specular Motion")
BLURRED_BY_CYCLES = ("Volume Scatter", "Volume Transmit")
FAR = 1e9
MISSING = "missing, or of another size"


class Known(NamedTuple):
    cause: str
    errors: tuple[float, float]
    first: tuple[int, int] = (4, 2)
    last: tuple[int, int] = (99, 0)


# Differences that remain, by the picture and the versions of Blender: the errors of the mean and of
# the blocks. One that grows or shrinks by a quarter fails.
KNOWN = {
    "uv_maps_with_the_names_of_others": Known(
        "Cycles kept the names for itself; named", (0.164, 1.129), last=(5, 2)
    ),
    "subsurface_on_points_and_curves": Known("diffuse, where Cycles is dark; named", (0.438, 9.79)),
    "displacement_with_bump": Known("other normals; named", (0.061, 0.67), last=(4, 5)),
    "displacement_at_sharp_edges_and_slots": Known(
        "other directions; named", (0.027, 0.393), last=(4, 5)
    ),
    "attributes_of_instances": Known("out of Python's reach; named", (0.225, 7.898), last=(4, 4)),
    "attributes_of_nested_instances": Known("the same", (0.082, 0.528), last=(4, 4)),
    "hair_shaders_on_meshes": Known("Cycles shaded them otherwise", (0.021, 0.141), last=(4, 5)),
    "transparent_hair": Known("Cycles' shadows of hair were grey", (0.009, 0.109), last=(4, 5)),
    "grids_as_attributes": Known(
        "Cycles filled the voxels' leaves, not their box", (0.004, 0.129), last=(4, 5)
    ),
    "overlapping_grids": Known("Cycles had dark patches on the floor", (0.003, 0.084), last=(4, 2)),
    "ball_that_shines_to_one_kind_of_ray": Known("other MIS weights; named", (0.012, 0.088)),
    "subsurface_random_walk": Known(
        "Cycles made a channel diffuse whose radius was far below a pixel",
        (0.008, 0.148),
        last=(4, 5),
    ),
    "thin_leaves": Known("no thin walls, and so the same", (0.047, 0.186), last=(4, 5)),
    "shadow_linking": Known("Cycles had red specks on subsurface", (0.023, 0.492), last=(4, 5)),
    "shadow_linking_past_objects_in_no_collection": Known("the same", (0.003, 0.144), last=(4, 5)),
    "gltf-BoxAnimated-BoxAnimated.glb": Known(
        "faces coincide; named", (0.499, 12.317), first=(5, 3)
    ),
    "images_of_several_layers": Known("no OpenImageIO; named", (0.31, 3.257), last=(4, 2)),
    "inputs_in_lamps": Known("a lamp had no object; named", (0.110, 3.413), last=(4, 5)),
    "denoising_passes: Denoising Albedo": Known("older guides; named", (0.025, 0.276), last=(5, 1)),
    "denoising_passes: Denoising Normal": Known("older guides; named", (0.009, 0.143), last=(5, 1)),
    "denoising_passes: Denoising Depth": Known("no far clip; named", (54.1, 927), last=(5, 1)),
    "vectors_of_objects_and_instances: Vector": Known(
        "Cycles ignored the zoom; named", (0.116, 0.904), last=(4, 5)
    ),
    "vectors_of_curves_points_and_velocities: Vector": Known(
        "Cycles gave points others; named", (0.054, 1.026), last=(4, 5)
    ),
    "vectors_in_a_panorama: Vector": Known(
        "Cycles mirrored them; named", (0.397, 2.007), last=(4, 5)
    ),
    "depth_and_indices_behind_fog: Depth": Known("other holes; named", (0.029, 0.813), last=(4, 5)),
    "depth_and_indices_behind_fog: IndexOB": Known("the same", (0.029, 0.811), last=(4, 5)),
    "bake_data: Uv": Known("texels outside the islands were opaque", (0.151, 0.833), last=(4, 2)),
    "bake_position": Known("the same", (0.042, 0.457), last=(4, 2)),
}
for name in (
    "data: Emit",
    "data: Ao",
    "data: In OBJECT",
    "light: Highlights",
    "cut_outs: Occlusion",
):
    KNOWN[f"bake_{name}"] = Known("as in the UV bake", (0.079, 0.781), last=(4, 2))


def renamed(layer):
    """Blender 4 abbreviates the names of the light passes."""
    lobes = {"Diff": "Diffuse", "Gloss": "Glossy", "Trans": "Transmission"}
    parts = {"Dir": "Direct", "Ind": "Indirect", "Col": "Color"}
    pattern = f"({'|'.join(lobes)})({'|'.join(parts)})$"
    return re.sub(pattern, lambda found: f"{lobes[found[1]]} {parts[found[2]]}", layer)


def read(path):
    """The passes by name, and the header. Blender 5 gives each pass a part of its own."""
    if (baked := path.with_suffix(".npz")).exists():
        maps = np.load(baked).items()
        return {
            name: dict(zip("RGBA", np.moveaxis(each, 2, 0), strict=True)) for name, each in maps
        }, {}
    channels = {}
    for part in range(oiio.ImageBuf(str(path)).nsubimages):
        image = oiio.ImageBuf(str(path), part, 0)
        pixels = image.get_pixels(oiio.FLOAT)
        for index, name in enumerate(image.spec().channelnames):
            layer, channel = name.rsplit(".", 1)
            channels.setdefault(renamed(layer), {})[channel] = pixels[..., index]
    header = {entry.name: entry.value for entry in oiio.ImageBuf(str(path)).spec().extra_attribs}
    return channels, header


def as_picture(layer, channels):
    planes = [channels[name] for name in sorted(channels, key="RGBXYZWUVArgba".index)]
    if "Crypto" in layer:
        # Each name gets a colour of its own, weighted by its coverage.
        ids, shares = np.stack(planes[::2]).view(np.uint32), np.stack(planes[1::2])
        planes = [((ids >> shift & 255) / 255 * shares).sum(axis=0) for shift in (0, 8, 16)]
    if layer.split(".")[-1] in SIGNED:
        planes = [np.exp(np.tanh(plane)) for plane in planes]
    planes = planes * 3 if len(planes) == 1 else planes
    picture = np.stack([*planes, np.ones_like(planes[0])][:4], axis=2)
    height, width = (side // 4 * 4 for side in picture.shape[:2])
    return np.where(picture > FAR, 0, picture)[:height, :width]


def pictures_of(channels):
    """The ranks of a matte are summed, since noise decides their order."""
    pictures = {}
    for layer, planes in channels.items():
        name = layer[:-2] if "Crypto" in layer else layer
        pictures[name] = pictures.get(name, 0) + as_picture(layer, planes)
    # At an object's rim the light is divided by almost nothing, so it is judged as it is used.
    for layer in pictures:
        lobe, _, part = layer.rpartition(" ")
        if part in ("Direct", "Indirect") and f"{lobe} Color" in pictures:
            pictures[layer] = pictures[layer] * pictures[f"{lobe} Color"]
    return pictures


def blurred(picture):
    """By a Gaussian of 1.5 pixels, with black around the picture."""
    weights = np.exp(-(np.arange(-5, 6) ** 2) / (2 * 1.5**2))
    color = picture[..., :3]
    for axis in (0, 1):
        color = np.apply_along_axis(np.convolve, axis, color, weights / weights.sum(), "same")
    return np.dstack([color, picture[..., 3]])


def header_faults(ours, theirs):
    for key, value in theirs.items():
        if key.startswith("cryptomatte/") and key not in ours:
            yield f"no {key} in the header"
        elif key.endswith("/manifest"):
            mine, wanted = json.loads(ours[key]), json.loads(value)
            shared = mine.keys() & wanted.keys()
            if not shared or any(mine[name] != wanted[name] for name in shared):
                yield f"{key} differs"
        elif key.startswith("cryptomatte/") and ours[key] != value:
            yield f"{key} differs"


class Result(NamedTuple):
    title: str
    passed: bool
    detail: str
    errors: tuple[float, float] | None = None


def compare(title, image, first, second, is_file):
    reference = (first + second) / 2
    if not reference[..., :3].any():
        return Result(title, not image[..., :3].any(), "black in Cycles")
    if not np.isfinite(image).all():
        return Result(title, False, "not finite")
    mean, block = measure["errors"](image, reference)
    noise = measure["errors"](first, reference)
    limit = measure["BLOCK_LIMIT"] + 2 * noise[1]
    # In another's file, a few fireflies may hold so much of the light that the mean is noisy too.
    passed = mean <= measure["MEAN_LIMIT"] + (2 * noise[0] if is_file else 0) and block <= limit
    detail = f"mean {mean:6.1%}  blocks {block:6.1%} of {limit:.1%}"
    return Result(title, passed, detail, (mean, block))


def results_of(folder, name, pairs, is_file):
    files = [read(folder / f"{name}.{title}.exr") for title in ("tandem", "a", "b")]
    ours, first, second = (pictures_of(channels) for channels, _ in files)
    results = [Result(name, False, fault) for fault in header_faults(files[0][1], files[1][1])]
    for layer in first:
        title = name if len(first) == 1 else f"{name}: {layer.removeprefix('ViewLayer.')}"
        if layer not in ours or ours[layer].shape != first[layer].shape:
            results.append(Result(title, False, MISSING))
            continue
        if layer.endswith(BLURRED_BY_CYCLES):
            ours[layer] = blurred(ours[layer])
        results.append(compare(title, ours[layer], first[layer], second[layer], is_file))
        if not results[-1].passed or layer.endswith("Combined"):
            pairs.append((ours[layer], first[layer]))
    return results


def verdict_on(result, version):
    """`miss` is a known difference of its known size."""
    known = KNOWN.get(result.title)
    if known is None or not known.first <= version[:2] <= known.last:
        return ("ok" if result.passed else "FAIL"), ""
    is_as_known = result.errors and np.allclose(result.errors, known.errors, rtol=0.25, atol=0.003)
    sizes = "{:.1%} and {:.1%}".format(*known.errors)
    return ("miss" if is_as_known else "FAIL"), f"known as {sizes}: {known.cause}"


def judge(results, version):
    """The worst of the verdicts."""
    verdicts = []
    for result in results:
        verdict, remark = verdict_on(result, version)
        print(f"{verdict:4} {result.title:50} {result.detail}  {remark}".rstrip())
        verdicts.append(verdict)
    return max(verdicts, key=["ok", "miss", "FAIL"].index)


def main():
    folder = Path(sys.argv[1])
    summary = json.loads((folder / "rendered.json").read_text())
    version = tuple(summary["blender"])
    counts, pairs = Counter(), []
    for name, lines in summary["unsupported"].items():
        verdict = "FAIL"
        if lines is not None:
            verdict = judge(results_of(folder, name, pairs, summary["are_files"]), version)
        # Another's file may use what is not supported, as long as the list says so.
        counts["named" if verdict == "FAIL" and lines and summary["are_files"] else verdict] += 1
        for line in lines or []:
            print(f"     not supported: {line}")
    if alike := [pair for pair in pairs if pair[0].shape[1] == pairs[0][0].shape[1]]:
        measure["write_sheet"](str(folder / "sheet.png"), alike)
    print(
        f"add-on in Blender {'.'.join(map(str, version))}: {counts['ok']} match, "
        f"{counts['miss']} differ as known, {counts['named']} differ and say why, "
        f"{counts['FAIL']} failed"
    )
    return 1 if counts["FAIL"] or not counts else 0


if __name__ == "__main__":
    sys.exit(main())
