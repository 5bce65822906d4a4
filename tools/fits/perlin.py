#!/usr/bin/env python3
"""The factors on gradient noise, for kernel/svm/pattern/perlin.h.

At the corners of its cells, Perlin's noise is zero and has slopes that are whole numbers. So the
least slope that Cycles shows there is the factor.
"""

import numpy as np
import probes

CORNERS = 64
STEP = 2**-12


def slopes(dimensions: int) -> np.ndarray:
    probes.new_scene(CORNERS, 1)
    glows = [probes.material("Emission", {}) for _ in range(CORNERS)]
    for corner, glow in enumerate(glows):
        tree = glow.node_tree
        noise = tree.nodes.new("ShaderNodeTexNoise")
        probes.assign(noise, noise_dimensions=f"{dimensions}D", normalize=False)
        noise.inputs["Scale"].default_value, noise.inputs["Detail"].default_value = 1, 0
        place, size = (tree.nodes.new(f"ShaderNode{kind}") for kind in ("Value", "Math"))
        place.outputs[0].default_value, size.operation = corner + STEP, "ABSOLUTE"
        along_x = tree.nodes.new("ShaderNodeCombineXYZ")
        tree.links.new(place.outputs[0], along_x.inputs["X"])
        if dimensions == 1:
            tree.links.new(place.outputs[0], noise.inputs["W"])
        else:
            tree.links.new(along_x.outputs[0], noise.inputs["Vector"])
        tree.links.new(noise.outputs[0], size.inputs[0])
        tree.links.new(size.outputs[0], tree.nodes["node"].inputs["Color"])
    probes.add_tiles(glows, CORNERS)
    return probes.render()[0, :, 0] / STEP


def main() -> None:
    for dimensions in range(1, 5):
        seen = slopes(dimensions)
        factor = round(seen[seen > 0.01].min(), 4)
        worst = abs(seen / factor - np.round(seen / factor)).max()
        print(f"{dimensions}D: {factor}f; the slopes are its multiples to within {worst:.0e}")


if __name__ == "__main__":
    main()
