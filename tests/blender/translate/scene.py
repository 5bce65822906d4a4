"""The structure of a file, and its settings."""

import math
from copy import deepcopy
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import bpy
import numpy as np
from mathutils import Matrix

from .camera import build_camera
from .element import Element, Untranslatable, assign, place, same_names
from .graph import build_graph
from .light import build_lamp, sample_world
from .mesh import build_mesh

INTEGRATOR = same_names(
    caustics_reflective="true",
    caustics_refractive="true",
    sample_clamp_direct="0",
    sample_clamp_indirect="10",
    use_light_tree="true",
    light_sampling_threshold="0",
    volume_max_steps="1024",
    volume_step_rate="1",
) | {
    "min_bounce": ("min_light_bounces", "0"),
    "max_bounce": ("max_bounces", "7"),
    "max_diffuse_bounce": ("diffuse_bounces", "7"),
    "max_glossy_bounce": ("glossy_bounces", "7"),
    "max_transmission_bounce": ("transmission_bounces", "7"),
    "max_volume_bounce": ("volume_bounces", "7"),
    "transparent_min_bounce": ("min_transparent_bounces", "0"),
    "transparent_max_bounce": ("transparent_max_bounces", "7"),
    "filter_glossy": ("blur_glossy", "0"),
    "volume_ray_marching": ("volume_biased", "false"),
}
FILM = same_names(filter_width="1") | {
    "exposure": ("film_exposure", "1"),
    "filter_type": ("pixel_filter_type", "box"),
}
GLASS = {
    "transparent_glass": ("film_transparent_glass", "false"),
    "transparent_roughness_threshold": ("film_transparent_roughness", "0"),
}
MATERIAL = same_names(use_transparent_shadow="true", displacement_method="bump") | {
    "pass_id": ("pass_index", "0")
}
VOLUME = {"volume_sampling_method": ("volume_sampling", "multiple_importance")}
SHADING = same_names(use_bump_map_correction="true", volume_step_rate="1") | {
    "emission_sampling_method": ("emission_sampling", "auto")
}
OBJECT = {"pass_id": ("pass_index", "0"), "use_holdout": ("is_holdout", "false")}
OBJECT_SHADING = same_names(shadow_terminator_geometry_offset="0.1", ao_distance="0") | {
    "shadow_terminator_shading_offset": ("shadow_terminator_offset", "0")
}
RAY_BITS = {
    "camera": 1,
    "transmission": 4,
    "diffuse": 8,
    "glossy": 16,
    "volume_scatter": 128,
    "shadow": 512 | 1024,
}
BUILT_IN = """<cycles><shader name="default_surface"><principled_bsdf name="bsdf"/>
<connect from="bsdf bsdf" to="output surface"/></shader><shader name="default_background"/>
<object name=""/><integrator/><film/><camera/><background/></cycles>"""


@dataclass(frozen=True)
class State:
    transform: Matrix = field(default_factory=Matrix)
    shader: str = "default_surface"
    smooth: bool = False
    object: str = ""


def read_transform(element: Element) -> Matrix:
    result = Matrix()
    if columns := element.numbers("matrix"):
        result = Matrix(np.reshape(columns, (4, 4)).T)
    degrees, *axis = element.numbers("rotate", "0 0 0 1")
    result @= Matrix.Translation(element.numbers("translate", "0 0 0"))
    result @= Matrix.Rotation(math.radians(degrees), 4, axis)
    result @= Matrix.Diagonal([*element.numbers("scale", "1 1 1"), 1])
    element.finish()
    return result


def read_visibility(element: Element) -> dict[str, bool]:
    mask = int(element.text("visibility", "-1"))
    if any(mask & bits not in (0, bits) for bits in RAY_BITS.values()):
        raise Untranslatable("visibility to only one kind of shadow ray")
    return {ray: bool(mask & bits) for ray, bits in RAY_BITS.items()}


def set_object(element: Element, target: Any) -> None:
    for ray, visible in read_visibility(element).items():
        setattr(target, f"visible_{ray}", visible)
    assign(target, "color", [*element.numbers("color", "0 0 0"), element.number("alpha", 0)])
    element.apply(target, OBJECT)
    element.apply(target.cycles, OBJECT_SHADING)
    element.finish()


def set_world(element: Element, scene: Any) -> None:
    for ray, visible in read_visibility(element).items():
        setattr(scene.world.cycles_visibility, ray.removeprefix("volume_"), visible)
    element.apply(scene.render, {"transparent": ("film_transparent", "false")})
    element.apply(scene.cycles, GLASS)
    element.apply(scene.world.cycles, VOLUME)
    build_graph(scene.world.node_tree, element.children, "OutputWorld")
    element.finish("name")


def build_material(element: Element) -> Any:
    material = bpy.data.materials.new("material")
    element.apply(material, MATERIAL)
    element.apply(material.cycles, SHADING | VOLUME)
    build_graph(material.node_tree, element.children, "OutputMaterial")
    element.finish()
    return material


class Reader:
    def __init__(self) -> None:
        self.shaders: dict[str, Element] = {}
        self.objects: dict[str, Element] = {}
        # Those of which a later one adds to an earlier one.
        self.settings: dict[str, Element] = {}
        self.camera_transform = Matrix()

    def read_file(self, path: Path, state: State) -> None:
        self.read_children(Element(ElementTree.parse(path).getroot(), path.parent), state)

    def read_children(self, parent: Element, state: State) -> None:
        for element in parent.children:
            self.read(element, state)

    def read(self, element: Element, state: State) -> None:
        match element.tag:
            case "transform":
                transform = state.transform @ read_transform(element)
                self.read_children(element, replace(state, transform=transform))
            case "state":
                interpolation = element.text("interpolation", "smooth" if state.smooth else "flat")
                inner = State(
                    state.transform,
                    element.text("shader", state.shader),
                    interpolation == "smooth",
                    element.text("object", state.object),
                )
                element.finish()
                self.read_children(element, inner)
            case "include":
                self.read_file(element.path("src"), state)
            case "shader":
                self.shaders.setdefault(element.text("name"), element)
            case "object":
                self.objects[element.text("name")] = element
            case "mesh":
                mesh = build_mesh(element, state.smooth)
                mesh.materials.clear()
                mesh.materials.append(build_material(deepcopy(self.shaders[state.shader])))
                set_object(deepcopy(self.objects[state.object]), place(mesh, state.transform))
            case "light":
                self.read_light(element, state)
            case "integrator" | "film" | "camera" | "background":
                element.unread = self.settings.get(element.tag, element).unread | element.unread
                self.settings[element.tag] = element
                if element.tag == "camera":
                    self.camera_transform = state.transform
            case _:
                raise Untranslatable(f"the element <{element.tag}>")

    def read_light(self, element: Element, state: State) -> None:
        kind = element.text("light_type", "point")
        if not element.flag("is_enabled", True):
            return
        if kind == "background":
            sample_world(element)
            return
        lamp = build_lamp(element, kind)
        if not lamp.cycles.is_portal:
            build_graph(
                lamp.node_tree, deepcopy(self.shaders[state.shader]).children, "OutputLight"
            )
        target = place(lamp, state.transform)
        set_object(deepcopy(self.objects[state.object]), target)
        target.visible_camera = False

    def finish(self, scene: Any) -> None:
        integrator, film = self.settings["integrator"], self.settings["film"]
        integrator.apply(scene.cycles, INTEGRATOR)
        # These change only the noise.
        integrator.finish(
            "use_adaptive_sampling",
            "aa_samples",
            "seed",
            "sampling_pattern",
            "direct_light_sampling_type",
        )
        film.apply(scene.cycles, FILM)
        film.finish()
        if scene.cycles.pixel_filter_type == "BOX" and scene.cycles.filter_width != 1:
            raise Untranslatable("a box filter whose width is not 1")
        set_world(self.settings["background"], scene)
        build_camera(self.settings["camera"], self.camera_transform)


def load_scene(path: Path) -> Any:
    """Replaces all that Blender holds with the scene in this file."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.engine = "CYCLES"
    scene.world = bpy.data.worlds.new("world")
    scene.world.cycles.sampling_method = "NONE"
    reader = Reader()
    reader.read_children(Element(ElementTree.fromstring(BUILT_IN), path.parent), State())
    reader.read_file(path, State())
    reader.finish(scene)
    return scene
