"""Renders a surface from numpy, changes it, and renders again."""

import numpy as np
import tandem

y, x = np.mgrid[-3:3:100j, -3:3:100j]
corner = np.arange(100 * 100).reshape(100, 100)[:-1, :-1].reshape(-1, 1)
triangles = (corner + [0, 1, 101, 0, 101, 100]).reshape(-1, 3)


def wave(phase: float) -> np.ndarray:
    return np.dstack([x, y, 0.2 * np.cos(4 * np.hypot(x, y) - phase)])


scene = tandem.Scene()
gold = scene.add("materials", name="gold", base_color=(1, 0.7, 0.3), metallic=1, roughness=0.3)
scene.add_mesh(wave(0), triangles, gold, smooth=True)
scene.stage(size=(320, 180), samples=16)

with tandem.Session(scene, passes=["depth"]) as session:
    session.render().write("ripples-1.png")
    scene["meshes/0/positions"] = wave(2)
    scene["materials/gold/roughness"] = 0.1
    picture = session.render()
picture.write("ripples-2.png")
print("the nearest point is at", picture["depth"].min())
