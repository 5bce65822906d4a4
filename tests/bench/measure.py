"""Speed, noise and bias of one scene on one device."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

NOISE_FLAGS = ["--size", "480x270", "--samples", "64"]


@dataclass
class Renderer:
    tandem: Path
    flags: list[str]
    folder: Path

    def render(self, scene: Path, image: str, flags: list[str]) -> dict[str, Any]:
        report = self.folder / "report.json"
        command = [str(self.tandem), "render", str(scene), "-o", str(self.folder / image)]
        command += ["--report", str(report), "--quiet", "--no-fallback", *self.flags, *flags]
        subprocess.run(command, check=True)
        result: dict[str, Any] = json.loads(report.read_text())
        if result["fallbacks"]:
            raise RuntimeError(f"{scene.name} met a fault: {result['fallbacks'][0]}")
        return result

    def rate(self, scene: Path, size: str, samples: int, repeats: int) -> float:
        """Million samples a second, as the slope between a quarter of `samples` and all of them."""
        slopes = []
        for _ in range(repeats):
            few, many = (
                self.render(scene, "speed.jpg", ["--size", size, "--samples", str(count)])
                for count in (samples // 4, samples)
            )
            paths = many["width"] * many["height"] * (many["samples"] - few["samples"])
            slopes.append(paths / (many["render_seconds"] - few["render_seconds"]) / 1e6)
        return median(slopes)


def read_rgb(path: Path) -> np.ndarray:
    # Imported here, so that a GPU host without it can still do the rendering.
    import OpenImageIO as oiio

    return oiio.ImageBuf(str(path)).get_pixels(oiio.FLOAT)[..., :3].astype(float)


def bias_and_noise(image_path: Path, reference_path: Path) -> tuple[float, float]:
    """The relative error of the mean; and the mean relative squared error, less the worst 0.1%."""
    image, reference = read_rgb(image_path), read_rgb(reference_path)
    errors = np.sort(((image - reference) ** 2 / (reference**2 + 0.01)).ravel())
    noise = errors[: int(len(errors) * 0.999)].mean()
    return float(image.mean() / reference.mean() - 1), float(noise)
