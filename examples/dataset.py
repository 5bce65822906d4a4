"""A synthetic data set: dataset.py OUTPUT MODEL... scatters the models on a floor, ten times."""

import sys
from pathlib import Path

import numpy as np
import tandem

output, *files = map(Path, sys.argv[1:])
output.mkdir(parents=True, exist_ok=True)
chance = np.random.default_rng(0)
scene = tandem.Scene()
scene["integrator/samples"] = 32
corners = [(-50, -50, 0), (50, -50, 0), (50, 50, 0), (-50, 50, 0)]
floor = scene.add_mesh(corners, [(0, 1, 2), (0, 2, 3)], name="floor")

with tandem.Session(scene) as session:
    for number in range(10):
        groups = []
        for place, choice in enumerate(chance.integers(len(files), size=4)):
            group = scene.load(files[choice], class_id=choice + 1, lights=False)
            group.move(degrees=(0, 0, chance.uniform(0, 360))).normalise(0.9, stands=True)
            groups.append(group.move((place % 2 - 0.5, place // 2 - 0.5, 0)))
        scene.tint(floor, chance.uniform(0.2, 1, 3))
        scene.set_environment("studio", chance.uniform(0.8, 1.5), chance.uniform(0, 360))
        eyes = [(3 * np.cos(a), 3 * np.sin(a), 2.2) for a in chance.uniform(0, 2 * np.pi, 3)]
        cameras = [tandem.Camera.look_at(eye, (0, 0, 0.2), size=(160, 120)) for eye in eyes]
        for view in session.render_views(cameras, ["depth", "normal", "instance_id", "class_id"]):
            name = output / f"{number:03}_{view.index}"
            view.picture.write(name.with_suffix(".png"))
            poses = {f"pose_{group.id}": group.transform for group in groups}
            camera = {"K": cameras[view.index].K, "pose": cameras[view.index].pose}
            np.savez_compressed(name, **view.labels, **camera, **poses)
        for group in groups:
            scene.remove(group)
