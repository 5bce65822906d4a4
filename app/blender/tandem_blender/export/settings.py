"""The scene's Cycles settings: film, integrator and the options of a session."""

from typing import Any

import bpy
import numpy as np

from ..hashes import hash_words
from ..rna.audit import audit
from ..status import TandemError, Unsupported
from .common import Record

ENDLESS_SAMPLES = 1 << 20
# Where Cycles puts all samples but the first with Pixel Jitter, from the pixel's middle.
JITTER = -3 / 4, -1 / 9
WORKING_SPACES = {
    "lin_rec709_scene": "rec709",
    "lin_rec2020_scene": "rec2020",
    "lin_ap1_scene": "acescg",
}
MIST_FALLOFFS = {"QUADRATIC": 2.0, "LINEAR": 1.0, "INVERSE_QUADRATIC": 0.5}
INTEGRATOR = {
    "min_bounces": "min_light_bounces",
    "min_transparent_bounces": "min_transparent_bounces",
    "max_bounces": "max_bounces",
    "max_diffuse_bounces": "diffuse_bounces",
    "max_glossy_bounces": "glossy_bounces",
    "max_transmission_bounces": "transmission_bounces",
    "max_volume_bounces": "volume_bounces",
    "max_transparent_bounces": "transparent_max_bounces",
    "clamp_direct": "sample_clamp_direct",
    "clamp_indirect": "sample_clamp_indirect",
    "filter_glossy": "blur_glossy",
    "reflective_caustics": "caustics_reflective",
    "refractive_caustics": "caustics_refractive",
}


def require_cycles(scene: Any) -> None:
    if not hasattr(scene, "cycles"):
        raise TandemError("enable the Cycles add-on, whose settings Tandem uses")


def final_samples(scene: Any, layer: Any) -> int:
    cycles = scene.cycles
    if layer.samples == 0 or cycles.use_layer_samples == "IGNORE":
        return cycles.samples
    is_bounded = cycles.use_layer_samples == "BOUNDED"
    return min(layer.samples, cycles.samples) if is_bounded else layer.samples


def seed_of(scene: Any) -> int:
    cycles = scene.cycles
    seed = hash_words(scene.frame_current, cycles.seed) if cycles.use_animated_seed else cycles.seed
    # Machines that share a frame's samples need only differ in their noise.
    if getattr(cycles, "use_sample_subset", True) and cycles.sample_offset:
        seed = hash_words(seed, cycles.sample_offset)
    return seed & 0x7FFFFFFF


def rough_diffuse_model() -> str:
    version = bpy.app.version
    return "eon" if version >= (5, 3) else "darkened_eon" if version >= (4, 3) else "fujii"


def fast_gi_of(scene: Any, is_viewport: bool) -> Record:
    cycles, lighting = scene.cycles, scene.world and scene.world.light_settings
    method = cycles.fast_gi_method if cycles.use_fast_gi and lighting else ""
    bounces = cycles.ao_bounces if is_viewport else cycles.ao_bounces_render
    return {
        "ambient_bounces": bounces if method == "REPLACE" else 0,
        "ambient_factor": lighting.ao_factor if method == "REPLACE" else 1.0,
        "ambient_added": lighting.ao_factor if method == "ADD" else 0.0,
        "ambient_distance": max(lighting.distance, 1e-20) if lighting else 10.0,
    }


def integrator_of(scene: Any, layer: Any, is_viewport: bool) -> Record:
    cycles = scene.cycles
    samples = final_samples(scene, layer)
    if is_viewport:
        samples = cycles.preview_samples or ENDLESS_SAMPLES
    elif getattr(cycles, "use_sample_subset", False):
        samples = max(min(cycles.sample_subset_length, samples - cycles.sample_offset), 1)
    return {name: getattr(cycles, theirs) for name, theirs in INTEGRATOR.items()} | {
        **fast_gi_of(scene, is_viewport),
        "samples": samples,
        "seed": seed_of(scene),
        "use_light_tree": getattr(cycles, "use_light_tree", True),
        "rough_diffuse": rough_diffuse_model(),
        "cubic_bump_correction": bpy.app.version < (4, 5),
        "widens_beams": bpy.app.version >= (5, 2),
    }


def jitters(scene: Any) -> bool:
    return getattr(scene.cycles, "use_pixel_jitter", False)


def jittered(camera: Record) -> Record:
    size = camera["width"], camera["height"]
    across, up = size if camera["type"] == "panorama" else (max(size),) * 2
    return camera | {
        "shift_x": camera["shift_x"] + JITTER[0] / across,
        "shift_y": camera["shift_y"] + JITTER[1] / up,
    }


def working_space() -> str | None:
    """Tandem's name for it, if it has one."""
    colors = getattr(bpy.data, "colorspace", None)
    return WORKING_SPACES.get(colors.working_space_interop_id) if colors else "rec709"


def film_of(scene: Any, layer: Any) -> Record:
    cycles = scene.cycles
    is_transparent = scene.render.film_transparent
    has_clear_glass = is_transparent and cycles.film_transparent_glass
    is_box = cycles.pixel_filter_type == "BOX"
    return {
        "exposure": cycles.film_exposure,
        "filter": cycles.pixel_filter_type.lower(),
        "filter_width": 0.0 if jitters(scene) else 1.0 if is_box else cycles.filter_width,
        "transparent_background": is_transparent,
        "transparent_glass_roughness": cycles.film_transparent_roughness if has_clear_glass else -1,
        "mist_falloff": MIST_FALLOFFS[scene.world.mist_settings.falloff] if scene.world else 2.0,
        "pass_alpha_threshold": layer.pass_alpha_threshold,
        "working_space": working_space() or "rec709",
    }


def final_options(scene: Any) -> Record:
    cycles = scene.cycles
    options = {"time_limit_seconds": cycles.time_limit}
    if cycles.use_adaptive_sampling:
        options["noise_threshold"] = cycles.adaptive_threshold
        options["min_samples"] = cycles.adaptive_min_samples
    if scene.world:
        mist = scene.world.mist_settings
        options |= {"mist_start": mist.start, "mist_depth": max(mist.depth, 1e-6)}
    return options


def viewport_options(scene: Any) -> Record:
    cycles = scene.cycles
    is_adaptive = cycles.use_preview_adaptive_sampling
    return {
        "noise_threshold": cycles.preview_adaptive_threshold if is_adaptive else 0,
        "min_samples": cycles.preview_adaptive_min_samples if is_adaptive else 0,
        "denoising_guides": cycles.use_preview_denoising,
    }


def first_denoised_sample(scene: Any) -> int:
    return max(scene.cycles.preview_denoising_start_sample, 1)


def border_of(render: Any, width: int, height: int) -> tuple[int, int, int, int]:
    """Left, top, width and height. Blender finds them in single precision."""
    if not render.use_border:
        return 0, 0, width, height
    shares = render.border_min_x, render.border_max_x, render.border_min_y, render.border_max_y
    edges = np.array(shares, np.float32) * np.array([width, width, height, height], np.float32)
    left, right, bottom, top = (int(edge) for edge in edges)
    return left, height - top, right - left, top - bottom


def list_missing(depsgraph: Any, unsupported: Unsupported) -> None:
    scene, layer = depsgraph.scene_eval, depsgraph.view_layer_eval
    for owner in (scene.cycles, scene.cycles_curves, scene.render, layer, *layer.aovs):
        audit(owner, depsgraph, unsupported)
    if working_space() is None:
        unsupported.add("The working colour space is taken to be linear Rec. 709")
