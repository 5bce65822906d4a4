"""Lamps, and the sampling of the world."""

from typing import Any

from .common import RAYS, Record


def strength_of(lamp: Any) -> tuple[float, ...]:
    power = lamp.energy * 2 ** getattr(lamp, "exposure", 0)
    tint = lamp.temperature_color if getattr(lamp, "use_temperature", False) else (1, 1, 1)
    return tuple(power * part * share for part, share in zip(lamp.color, tint, strict=True))


def light_of(lamp: Any) -> Record:
    """With every field, since an edit leaves the others as they were."""
    is_area = lamp.type == "AREA"
    is_oblong = is_area and lamp.shape in ("RECTANGLE", "ELLIPSE")
    return {
        "type": lamp.type.lower(),
        "strength": strength_of(lamp),
        "normalize": getattr(lamp, "normalize", True),
        "visible_to_bounces": lamp.cycles.use_multiple_importance_sampling,
        "casts_shadow": lamp.use_shadow,
        "max_bounces": lamp.cycles.max_bounces,
        "radius": lamp.shadow_soft_size if lamp.type in ("POINT", "SPOT") else 0.0,
        "is_sphere": not getattr(lamp, "use_soft_falloff", True),
        "spot_angle": getattr(lamp, "spot_size", 1.0),
        "spot_smooth": getattr(lamp, "spot_blend", 0.0),
        "width": lamp.size if is_area else 0.0,
        "height": lamp.size_y if is_oblong else lamp.size if is_area else 0.0,
        "is_ellipse": is_area and lamp.shape in ("DISK", "ELLIPSE"),
        "spread": getattr(lamp, "spread", 1.0),
        "is_portal": is_area and lamp.cycles.is_portal,
        "sun_angle": getattr(lamp, "angle", 0.0),
    }


def world_of(world: Any) -> Record:
    if world is None:
        return {"importance_sampled": False, "light_group": ""}
    settings, visibility = world.cycles, world.cycles_visibility
    return {
        "importance_sampled": settings.sampling_method != "NONE",
        "map_width": settings.sample_map_resolution if settings.sampling_method == "MANUAL" else 0,
        "max_bounces": settings.max_bounces,
        "light_group": world.lightgroup,
        "is_caustics_light": settings.is_caustics_light,
        "casts_shadow": getattr(settings, "use_shadows", True),
        "hidden_from": sum(
            bit for ray, bit in RAYS.items() if ray != "shadow" and not getattr(visibility, ray)
        ),
    }
