"""Speed, noise and bias of one scene on one device."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

BIAS_LIMIT = 0.02
NOISE_FLAGS = ["--size", "480x270", "--samples", "64"]


@dataclass
class Renderer:
    tandem: Path
    flags: list[str]
    folder: Path

    def render(self, scene: list[str], image: str, flags: list[str]) -> dict[str, Any]:
        """`scene` is its file, and any flags that complete it."""
        report = self.folder / "report.json"
        command = [str(self.tandem), "render", *scene, "-o", str(self.folder / image)]
        command += ["--report", str(report), "--quiet", "--no-fallback", *self.flags, *flags]
        subprocess.run(command, check=True)
        result: dict[str, Any] = json.loads(report.read_text())
        if result["fallbacks"]:
            raise RuntimeError(f"{scene[0]} met a fault: {result['fallbacks'][0]}")
        return result

    def rate(self, scene: list[str], size: str, samples: int, repeats: int) -> float:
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

    # An ImageBuf would give what it cached of an earlier file of this name.
    return oiio.ImageInput.open(str(path)).read_image(oiio.FLOAT)[..., :3].astype(float)


def mean_error(difference: np.ndarray, reference: np.ndarray) -> float:
    """The mean relative squared error, less the worst 0.1%."""
    errors = np.sort((difference**2 / (reference**2 + 0.01)).ravel())
    return float(errors[: int(len(errors) * 0.999)].mean())


def noise_between(first: np.ndarray, second: np.ndarray, mean: np.ndarray) -> float:
    """That of one of two pictures with different seeds."""
    return mean_error(first - second, mean) / 2


def bias_and_noise(image_path: Path, reference_path: Path) -> tuple[float, float]:
    image, reference = read_rgb(image_path), read_rgb(reference_path)
    return float(image.mean() / reference.mean() - 1), mean_error(image - reference, reference)
