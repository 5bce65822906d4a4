"""A whole scene. An exporter that is kept reads again only what has changed."""

from collections.abc import Callable
from typing import Any

import bpy

from .. import passes
from ..hashes import hash_words
from ..rna.audit import audit
from ..server import Cancelled
from ..shading.shaders import Shaders
from ..status import Unsupported
from . import settings
from .common import Record
from .culling import culling_of
from .eyes import eyes_of
from .lights import world_of
from .links import list_caustics_differences
from .mesh_store import MeshStore
from .motion import FrameMotion, Motion, ShutterMotion
from .objects import ObjectReader


class Exporter:
    def __init__(self, declarations: Record, unsupported: Unsupported) -> None:
        self.unsupported = unsupported
        self.shaders = Shaders(declarations, unsupported)
        self.meshes = MeshStore(unsupported)
        self.dices = True

    def forget_updated(self, depsgraph: Any) -> None:
        reshaped = set()
        for update in depsgraph.updates:
            if not isinstance(update.id, bpy.types.Object):
                self.shaders.forget(update.id)
            elif update.is_updated_geometry:
                reshaped.add(update.id.name_full)
        self.meshes.forget(reshaped)

    def export(
        self,
        depsgraph: Any,
        space: Any = None,
        motion: Motion | None = None,
        should_stop: Callable[[], bool] = lambda: False,
        camera: Any = None,
    ) -> Record:
        """All but the camera. `space` is the 3D viewport, if it is for one."""
        scene, layer = depsgraph.scene_eval, depsgraph.view_layer_eval
        settings.list_missing(depsgraph, self.unsupported)
        world = getattr(layer, "world_override", None) or scene.world
        if world:
            audit(world, depsgraph, self.unsupported, world.name)
        self.shaders.begin_export(depsgraph, world if layer.use_sky else None)
        reader = ObjectReader(depsgraph, self.shaders, self.meshes, self.unsupported, self.dices)
        is_culled = culling_of(depsgraph, space, camera or scene.camera)
        for instance in depsgraph.object_instances:
            if should_stop():
                raise Cancelled
            if next(is_culled):
                reader.pass_over(instance)
            else:
                reader.read(instance, space, motion)
        reader.finish()
        integrator = settings.integrator_of(scene, layer, is_viewport=space is not None)
        kinds = [light["type"] for light in reader.lights]
        if integrator["ambient_bounces"] and "sun" in kinds and len(kinds) > 1:
            self.unsupported.add("With a sun among other lamps, Fast GI may differ by some percent")
        film = settings.film_of(scene, layer) | passes.film_fields(scene, depsgraph.view_layer)
        record = {
            "shaders": list(self.shaders.records),
            "files": dict(self.shaders.images.files),
            "images": dict(self.shaders.images.decoded),
            "meshes": self.meshes.end_export(),
            "instances": reader.instances,
            "objects": reader.objects,
            "lights": reader.lights,
            "world": world_of(world),
            "film": film | {"motion_spans_frames": motion is not None and not motion.blurs},
            "integrator": integrator,
        }
        list_caustics_differences(record, self.unsupported)
        return record


def motion_kind(scene: Any, layer: Any) -> Callable[[Any, Any, Any], Motion] | None:
    if passes.blurs(scene, layer):
        return ShutterMotion
    return FrameMotion if passes.needs_other_frames(scene, layer) else None


def export_for_render(engine: Any, depsgraph: Any, exporter: Exporter) -> dict[str, Record]:
    """For each view, by its name. They share all but the camera and the seed."""
    scene, eyes = depsgraph.scene_eval, eyes_of(engine, depsgraph)
    now = scene.frame_current, scene.frame_subframe
    gather = motion_kind(scene, depsgraph.view_layer)
    # Before the shutter moves the frame, and the seed with it.
    integrator = settings.integrator_of(scene, depsgraph.view_layer, is_viewport=False)
    try:
        motion = gather(engine, depsgraph, eyes) if gather else None
        record = exporter.export(depsgraph, None, motion, engine.test_break, eyes[0].camera)
        views = {}
        for eye in eyes:
            camera = eye.record(gather is ShutterMotion, exporter.unsupported)
            views[eye.view] = record | {"camera": camera, "integrator": integrator}
            # The same noise in both eyes would look like a pane of dirty glass.
            integrator = integrator | {"seed": hash_words(integrator["seed"], 1) >> 1}
        return views
    finally:
        if gather and (scene.frame_current, scene.frame_subframe) != now:
            engine.frame_set(*now)
