"""The hair of particle systems, with its children."""

from collections.abc import Iterator, Sequence
from itertools import chain, product, repeat
from typing import Any

import numpy as np

from ..hashes import WORD, hash_words
from ..shading.attributes import Needs, stored_name
from .arrays import Shape, attribute_record, finite
from .common import Record
from .curves import curve_settings, record_with_radii
from .meshes import EMPTY_MESH, texture_space
from .path_cache import cached_hair


def hair_modifiers(placed: Any, depsgraph: Any) -> list[int]:
    """By their places in the stack."""
    shown = "show_render" if depsgraph.mode == "RENDER" else "show_viewport"
    return [
        index
        for index, modifier in enumerate(placed.modifiers)
        if modifier.type == "PARTICLE_SYSTEM" and getattr(modifier, shown) and is_hair(modifier)
    ]


def is_hair(modifier: Any) -> bool:
    settings = modifier.particle_system.settings
    return (settings.type, settings.render_type) == ("HAIR", "PATH")


def srgb_to_linear(colors: np.ndarray) -> np.ndarray:
    return np.where(colors < 0.04045, colors / 12.92, ((colors.clip(0) + 0.055) / 1.055) ** 2.4)


class HairSystem:
    def __init__(self, placed: Any, index: int, depsgraph: Any) -> None:
        self.placed = placed
        self.index = index
        self.depsgraph = depsgraph
        self.modifier = placed.modifiers[index]
        self.system = self.modifier.particle_system
        settings = self.settings = self.system.settings
        is_final = depsgraph.mode == "RENDER"
        parents, children = len(self.system.particles), len(self.system.child_particles)
        children = children if is_final else children * settings.display_percentage // 100
        shows_children = settings.child_type != "NONE" and children > 0
        self.numbers = range(parents, parents + children) if shows_children else range(parents)
        self.size = (1 << (settings.render_step if is_final else settings.display_step)) + 1
        self.size += settings.kink_extra_steps if settings.kink == "SPIRAL" else 0

    def slot(self, slot_count: int) -> int:
        return min(max(self.settings.material - 1, 0), slot_count - 1)

    def asked_positions(self) -> np.ndarray:
        """By hair and vertex. Past the end of one that is cut short, Blender gives zeros."""
        placed, find = self.placed, self.system.co_hair
        found = (
            find(placed, particle_no=number, step=step)[:]
            for number, step in product(self.numbers, range(self.size))
        )
        count = 3 * len(self.numbers) * self.size
        places = np.fromiter(chain.from_iterable(found), np.float32, count).reshape(
            -1, self.size, 3
        )
        for step in range(1, self.size):
            is_missing = ~places[:, step].any(axis=1)
            places[is_missing, step] = places[is_missing, step - 1]
        return places

    def positions(self) -> np.ndarray:
        places = cached_hair(self.placed, self.system, self.numbers, self.size)
        places = self.asked_positions() if places is None else places
        inverse = np.array(self.placed.matrix_world.inverted_safe(), np.float32)
        moved = places.reshape(-1, 3) @ inverse[:3, :3].T + inverse[:3, 3]
        return finite(moved).reshape(places.shape)

    def shape(self) -> Shape:
        settings, places = self.settings, self.positions()
        lengths = np.linalg.norm(np.diff(places, axis=1, prepend=places[:, :1]), axis=2).cumsum(
            axis=1
        )
        left = (1 - lengths / lengths[:, -1:].clip(1e-30)).clip(0, 1)
        exponent = 1 + settings.shape if settings.shape < 0 else 1 / max(1 - settings.shape, 1e-6)
        root, tip = settings.root_radius, settings.tip_radius
        radii = (left**exponent * (root - tip) + tip) * (settings.radius_scale / 2)
        radii[:, -1] *= not settings.use_close_tip
        return Shape(places.reshape(-1, 3), radii=finite(radii.astype(np.float32)).clip(0).ravel())

    def on_emitter(self, function: Any, key: str, layer: int) -> np.ndarray:
        """Blender goes by the number for a child, and wants some particle all the same."""
        parents = self.system.particles
        particles = parents if self.numbers.start == 0 else repeat(parents[0])
        values = [
            function(self.modifier, particle=particle, particle_no=number, **{key: layer})[:]
            for particle, number in zip(particles, self.numbers, strict=False)
        ]
        return finite(np.array(values, np.float32))

    def attributes(self, shape: Shape, needs: Needs) -> Iterator[Record]:
        mesh = self.placed.data
        scale, offset = texture_space(mesh)
        roots = shape.positions[:: self.size]
        yield attribute_record("generated", "curve", finite(roots * scale + offset))
        for index, layer in enumerate(mesh.uv_layers):
            titles = [stored_name(layer.name)] * (layer.name in needs.attributes)
            titles += ["UVMap"] * (layer.active_render and needs.reads_uvs)
            if titles:
                values = self.on_emitter(self.system.uv_on_emitter, "uv_no", index)
                yield from (attribute_record(title, "curve", values) for title in titles)
        for index, layer in enumerate(mesh.vertex_colors):
            if layer.name in needs.attributes:
                colors = self.on_emitter(self.system.mcol_on_emitter, "vcol_no", index)
                colors = np.pad(srgb_to_linear(colors), ((0, 0), (0, 1)), constant_values=1)
                yield attribute_record(stored_name(layer.name), "curve", colors)
        # Cycles numbers the hairs of all an object's systems together.
        earlier = (
            each for each in hair_modifiers(self.placed, self.depsgraph) if each < self.index
        )
        if first := sum(
            len(HairSystem(self.placed, each, self.depsgraph).numbers) for each in earlier
        ):
            numbers = np.arange(first, first + len(self.numbers))
            yield attribute_record("curve_random", "curve", hash_words(numbers, 0) / WORD)

    def record(self, shader: int, needs: Needs, steps: Sequence[Shape | None]) -> Record:
        settings = self.settings
        has_width = settings.radius_scale > 0 and max(settings.root_radius, settings.tip_radius) > 0
        if not (self.numbers and has_width):
            return dict(EMPTY_MESH)
        shape = self.shape()
        return (
            record_with_radii(shape, shader, steps)
            | curve_settings(self.depsgraph.scene_eval)
            | {
                "curve_sizes": np.full(len(self.numbers), self.size, np.uint32),
                "attributes": list(self.attributes(shape, needs)),
            }
        )
