"""Every function named scene_... in these modules builds a scene that both engines render."""

from . import cameras, film, geometry, inputs, lighting, outputs, rays, shading, subsurface

SCENES = {
    name.removeprefix("scene_"): build
    for module in (geometry, shading, outputs, inputs, subsurface, lighting, rays, cameras, film)
    for name, build in vars(module).items()
    if name.startswith("scene_")
}
