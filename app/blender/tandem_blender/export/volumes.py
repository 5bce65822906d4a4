"""Volume objects, grids from geometry nodes, and the smoke and fire of a fluid domain."""

import tempfile
from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ..shading.attributes import Needs, stored_name
from ..shading.grids import JITTERED
from ..status import Unsupported
from .arrays import finite
from .common import Record
from .meshes import EMPTY_MESH, generated_space, texture_space

SMOKE_WIDTHS = {"density": 1, "flame": 1, "temperature": 1, "heat": 1, "velocity": 3, "color": 4}
# These keep the domain's own resolution when it has noise.
COARSE = ("heat", "velocity")


def smoke_domain(placed: Any) -> Any:
    """Cycles shows its smoke in place of its mesh, even if the modifier is switched off."""
    domains = (item.domain_settings for item in placed.modifiers if item.type == "FLUID")
    return next((domain for domain in domains if domain and domain.domain_type == "GAS"), None)


def blur_of(placed: Any, scene: Any) -> Record:
    """As in Cycles, only velocities by the second heed the shutter."""
    settings = placed.data if placed.type == "VOLUME" else smoke_domain(placed)
    render, cycles = scene.render, placed.cycles
    shutter, scale = render.motion_blur_shutter, settings.velocity_scale
    if getattr(settings, "velocity_unit", "SECOND") == "SECOND":
        blurs = cycles.use_motion_blur and cycles.use_deform_motion
        scale *= blurs * shutter * render.fps_base / render.fps
    times = {"START": 0.0, "CENTER": 0.5, "END": shutter - 1}
    return {"velocity_scale": scale, "grid_time": times[render.motion_blur_position]}


def state_of(placed: Any, scene: Any) -> Hashable:
    """What may change with no notice from Blender."""
    if placed.type != "VOLUME" or placed.data.is_sequence:
        return scene.frame_current
    return None


def smoke_grid(placed: Any, domain: Any, name: str) -> Record | None:
    width = SMOKE_WIDTHS[name]
    finer = domain.noise_scale if domain.use_noise and name not in COARSE else 1
    size = np.array(domain.domain_resolution) * finer
    source = getattr(domain, f"{name}_grid")
    if not len(source) or len(source) != size.prod() * width:
        return None
    values = np.empty((*size[::-1], width), np.float32)
    source.foreach_get(values.ravel())
    values = finite(values)
    is_kept = (np.abs(values) > domain.clipping).any(axis=3)
    values[~is_kept] = 0
    spans = [np.flatnonzero(is_kept.any(axis=others)) for others in ((1, 2), (0, 2), (0, 1))]
    if not len(spans[0]):
        return {"name": name, "width": width}
    block = values[tuple(slice(span[0], span[-1] + 1) for span in spans)]
    scale, offset = texture_space(placed.data)
    extent = np.divide(1, scale, out=np.ones(3), where=scale != 0)
    voxel = extent / size
    corner = voxel / 2 - offset * extent
    # Blender's arrays go by Z, then Y, then X.
    indices = np.array([span[0] for span in spans])
    transform = np.column_stack([np.diag(voxel)[:, ::-1], corner + voxel * indices[::-1]])
    return {
        "name": name,
        "width": width,
        "transform": transform,
        "block_size": block.shape[:3],
        "values": np.ascontiguousarray(block),
    }


def smoke_of(
    placed: Any, scene: Any, names: set[str], blur: Record, unsupported: Unsupported
) -> tuple[Record, list[Record]]:
    domain = smoke_domain(placed)
    if not domain.cache_frame_start <= scene.frame_current <= domain.cache_frame_end:
        return {}, []
    if not len(domain.density_grid):
        unsupported.add("A domain has no smoke in this frame, and may need baking", placed.name)
        return {}, []
    # Those that nothing reads go without their voxels, so that a warning can list them.
    grids = (
        smoke_grid(placed, domain, name)
        if name in names or (blur and name == "velocity")
        else {"name": name}
        for name in SMOKE_WIDTHS
    )
    record: Record = {"grids": list(filter(None, grids)), "velocity": ["velocity"] if blur else []}
    record["aliases"] = dict.fromkeys(("color", stored_name("color")), JITTERED + "color")
    return record, generated_space(*texture_space(placed.data))


def velocity_names(data: Any) -> list[str]:
    names = {grid.name for grid in data.grids}
    parts = [data.velocity_x_grid, data.velocity_y_grid, data.velocity_z_grid]
    choices = [data.velocity_grid], ["velocity"], parts, [f"velocity_{axis}" for axis in "xyz"]
    return next((list(choice) for choice in choices if all(choice) and names >= set(choice)), [])


def list_damaged_files(depsgraph: Any, unsupported: Unsupported) -> None:
    """Modifiers and nodes take a grid that Blender could not read for an empty one."""
    for data in depsgraph.ids:
        if isinstance(data, bpy.types.Volume) and data.filepath:
            if not all(grid.load() for grid in data.grids if grid.is_loaded):
                unsupported.add("Grids are left out, since their file is damaged", data.filepath)


def vdb_of(placed: Any, is_from_file: bool, unsupported: Unsupported) -> Path | bytes:
    """Python cannot reach the voxels, but Blender can save them."""
    grids = placed.data.grids
    if is_from_file:
        return Path(grids.frame_filepath)
    with tempfile.TemporaryDirectory(dir=bpy.app.tempdir or None) as folder:
        path = Path(folder, "grids.vdb")
        if grids.save(str(path)):
            return path.read_bytes()
    unsupported.add("Grids are left out that Blender could not save for Tandem", placed.name)
    return b""


def is_simplified(depsgraph: Any) -> bool:
    """Whether Blender has made the grids coarser than their file, as only for a viewport."""
    render = depsgraph.scene_eval.render
    return depsgraph.mode == "VIEWPORT" and render.use_simplify and render.simplify_volumes < 1


def grids_of(
    placed: Any, depsgraph: Any, blur: Record, unsupported: Unsupported
) -> tuple[Record, list[Record]]:
    data = placed.data
    if not data.grids.load():
        unsupported.add(f"A volume is left out: {data.grids.error_message}", placed.name)
    if not len(data.grids):
        return {}, []
    original = placed.original
    is_from_file = original.data == data.original and not original.modifiers
    is_from_file = is_from_file and not is_simplified(depsgraph)
    velocity = velocity_names(data)
    record = {
        "vdb": vdb_of(placed, is_from_file, unsupported),
        "vdb_name": data.grids.frame_filepath if is_from_file else placed.name,
        "clipping": data.render.clipping,
        "vdb_shift": 0.5 if bpy.app.version < (5, 0) else 0.0,
        "keeps_opacity": data.render.space == "OBJECT",
        "velocity": velocity if blur else [],
        "aliases": {stored_name("velocity"): velocity[0]} if len(velocity) == 1 else {},
    }
    if bpy.app.version < (5, 2):
        return record, []
    low, high = (extreme(np.array(placed.bound_box), axis=0) for extreme in (np.min, np.max))
    scale = np.divide(1, high - low, out=np.zeros(3), where=high > low)
    return record, generated_space(scale, -low * scale)


def volume_of(
    placed: Any,
    depsgraph: Any,
    shaders: Sequence[int],
    needs: Needs,
    blur: Record,
    unsupported: Unsupported,
) -> Record:
    if placed.type == "VOLUME":
        record, constants = grids_of(placed, depsgraph, blur, unsupported)
        if not isinstance(record.get("vdb"), Path):
            list_damaged_files(depsgraph, unsupported)
    else:
        names = needs.grids | needs.attributes
        record, constants = smoke_of(placed, depsgraph.scene_eval, names, blur, unsupported)
    if not (record.get("vdb") or record.get("grids")):
        return EMPTY_MESH
    aliases = {stored_name(name): name for name in needs.attributes} | record.get("aliases", {})
    return EMPTY_MESH | {
        "slots": [{"shader": shader} for shader in shaders],
        "attributes": constants,
        "volume": record | blur | {"aliases": aliases},
    }
