"""A whole scene. An exporter that is kept reads again only what has changed."""

from collections.abc import Callable
from typing import Any

import bpy

from ..rna.audit import audit
from ..server import Cancelled
from ..shading.shaders import Shaders
from ..status import TandemError, Unsupported
from . import settings
from .camera import render_lens
from .common import Record
from .culling import culling_of
from .lights import world_of
from .mesh_store import MeshStore
from .motion import Motion
from .objects import ObjectReader


class Exporter:
    def __init__(self, declarations: Record, unsupported: Unsupported) -> None:
        self.unsupported = unsupported
        self.shaders = Shaders(declarations, unsupported)
        self.meshes = MeshStore()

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
        reader = ObjectReader(depsgraph, self.shaders, self.meshes, self.unsupported)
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
        return {
            "shaders": list(self.shaders.records),
            "files": dict(self.shaders.images.files),
            "images": dict(self.shaders.images.decoded),
            "meshes": self.meshes.end_export(),
            "instances": reader.instances,
            "objects": reader.objects,
            "lights": reader.lights,
            "world": world_of(world),
            "film": settings.film_of(scene, layer),
            "integrator": integrator,
        }


def export_for_render(engine: Any, depsgraph: Any, exporter: Exporter) -> Record:
    scene, unsupported = depsgraph.scene_eval, exporter.unsupported
    camera = engine.camera_override or scene.camera
    if camera is None:
        raise TandemError("the scene has no camera")
    camera = camera.original
    now = scene.frame_current, scene.frame_subframe
    blurs = scene.render.use_motion_blur and getattr(depsgraph.view_layer, "use_motion_blur", True)
    # Before the shutter moves the frame, and the seed with it.
    integrator = settings.integrator_of(scene, depsgraph.view_layer, is_viewport=False)
    try:
        motion = Motion(engine, depsgraph, camera) if blurs else None
        record = exporter.export(depsgraph, None, motion, engine.test_break, camera)
        camera = camera.evaluated_get(depsgraph)
        size = engine.resolution_x, engine.resolution_y
        lens = render_lens(camera, depsgraph, size, unsupported)
        placed = lens.placed(camera.matrix_world, motion.camera if motion else None)
        placed |= motion.camera_fields(camera, placed) if motion else {}
        placed = settings.jittered(placed) if settings.jitters(scene) else placed
        return record | {"camera": placed, "integrator": integrator}
    finally:
        if blurs:
            engine.frame_set(*now)
