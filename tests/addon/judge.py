"""Compares each pass of the pictures in a folder by the conformance measure."""

import json
import re
import runpy
import sys
from pathlib import Path

import numpy as np
import OpenImageIO as oiio

measure = runpy.run_path(str(Path(__file__).parents[1] / "conformance/check"))
SIGNED = ("Normal", "Position", "Denoising Normal")
FAR = 1e9
# Where the renderers themselves are known to differ; docs/blender.md has the figures.
KNOWN = {
    "gltf-BoxAnimated-BoxAnimated.glb": "Cycles has black patches where faces coincide",
    "light_passes: Glossy Color": "brighter at grazing angles",
}


def renamed(layer):
    """Blender 4 abbreviates the names of the light passes."""
    lobes = {"Diff": "Diffuse", "Gloss": "Glossy", "Trans": "Transmission"}
    parts = {"Dir": "Direct", "Ind": "Indirect", "Col": "Color"}
    pattern = f"({'|'.join(lobes)})({'|'.join(parts)})$"
    return re.sub(pattern, lambda found: f"{lobes[found[1]]} {parts[found[2]]}", layer)


def read(path):
    """The passes by name, and the header. Blender 5 gives each pass a part of its own."""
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
    planes = [channels[name] for name in sorted(channels, key="RGBXYZUVArgba".index)]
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


def compare(image, first, second):
    reference = (first + second) / 2
    if not reference[..., :3].any():
        return not image[..., :3].any(), "black in Cycles"
    mean, block = measure["errors"](image, reference)
    limit = measure["BLOCK_LIMIT"] + 2 * measure["errors"](first, reference)[1]
    passed = mean <= measure["MEAN_LIMIT"] and block <= limit
    return passed, f"mean {mean:6.1%}  blocks {block:6.1%} of {limit:.1%}"


def judge(folder, name, pairs):
    files = [read(folder / f"{name}.{title}.exr") for title in ("tandem", "a", "b")]
    ours, first, second = (pictures_of(channels) for channels, _ in files)
    results = [(False, name, fault) for fault in header_faults(files[0][1], files[1][1])]
    for layer in first:
        title = name if len(first) == 1 else f"{name}: {layer.removeprefix('ViewLayer.')}"
        if layer not in ours or ours[layer].shape != first[layer].shape:
            results.append((False, title, "missing, or of another size"))
            continue
        passed, detail = compare(ours[layer], first[layer], second[layer])
        results.append((passed, title, detail))
        if not passed or layer.endswith("Combined"):
            pairs.append((ours[layer], first[layer]))
    for passed, title, detail in results:
        verdict = "ok  " if passed else "miss" if title in KNOWN else "FAIL"
        print(f"{verdict} {title:50} {detail}  {'' if passed else KNOWN.get(title, '')}".rstrip())
    return all(passed or title in KNOWN for passed, title, _ in results)


def main():
    folder = Path(sys.argv[1])
    summary = json.loads((folder / "rendered.json").read_text())
    failed, pairs = 0, []
    for name, lines in summary["unsupported"].items():
        failed += lines is None or not judge(folder, name, pairs)
        for line in lines or []:
            print(f"     not supported: {line}")
    if alike := [pair for pair in pairs if pair[0].shape[1] == pairs[0][0].shape[1]]:
        measure["write_sheet"](str(folder / "sheet.png"), alike)
    count = len(summary["unsupported"])
    print(f"add-on in Blender {summary['blender']}: {count - failed} passed, {failed} failed")
    return 1 if failed or not count else 0


sys.exit(main())
