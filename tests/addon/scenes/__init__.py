"""Every function named scene_... in these modules builds a scene that both engines render."""

import importlib
import pkgutil

SCENES = {
    name.removeprefix("scene_"): build
    for module in pkgutil.iter_modules(__path__)
    for name, build in vars(importlib.import_module(f"{__name__}.{module.name}")).items()
    if name.startswith("scene_")
}
