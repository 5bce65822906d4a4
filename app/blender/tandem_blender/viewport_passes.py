"""The pass that a viewport shows, and how Cycles makes a picture of it."""

from typing import Any

import numpy as np

from . import passes
from .export import settings
from .messages import Message
from .server import rows_of_pass
from .status import Unsupported

# The other choices are named as Tandem's passes.
RENAMED = {
    "BACKGROUND": "environment",
    "AO": "ambient_occlusion",
    "DENOISING_ALBEDO": "albedo",
    "MOTION": "vector",
}
DENOISED = ("combined", "shadow_catcher")


def chosen_pass(shading: Any, depsgraph: Any, unsupported: Unsupported) -> passes.Pass:
    choice = shading.cycles.render_pass
    name = RENAMED.get(choice, choice.lower())
    guides = passes.denoising_passes(depsgraph.scene, depsgraph.view_layer)
    switched = (entry for _, entry in passes.SWITCHED)
    for entry in (passes.COMBINED, *switched, *guides, *passes.DENOISING_MOTION):
        if entry.layer == name:
            return entry
    unsupported.add("The viewport shows the combined pass instead", name.replace("_", " "))
    return passes.COMBINED


def options_for(entry: passes.Pass, scene: Any) -> Message:
    options = settings.viewport_options(scene)
    options["passes"] = [entry.request] if entry.request else []
    options["denoising_guides"] &= entry.layer in DENOISED
    if entry.layer == "mist":
        final = settings.final_options(scene)
        options |= {name: final[name] for name in ("mist_start", "mist_depth") if name in final}
    return options


def pixels_to_show(picture: Message) -> np.ndarray:
    """RGBA. A pass of one channel is grey and opaque; others have the picture's alpha."""
    combined = rows_of_pass(picture, "combined")
    layer = next((name for name in picture["pixels"] if name != "combined"), None)
    if layer is None:
        return combined
    values = rows_of_pass(picture, layer)
    if layer == "sample_count":
        values = values / max(values.max(), 1)
    shown = np.ones_like(combined)
    shown[..., :3] = values[..., :3]
    if values.shape[2] > 1:
        shown[..., 3] = combined[..., 3]
    return shown
