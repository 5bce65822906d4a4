"""What belongs to the machine, and not to a scene: the program and its devices."""

import os
import shutil
from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, StringProperty

from . import bundled
from .server import Launch
from .status import TandemError


def build_programs(preferences: Any, context: Any) -> None:
    from . import warm_up  # It needs this module.

    warm_up.build_programs()


class Preferences(bpy.types.AddonPreferences):
    bl_idname = __package__

    program: StringProperty(  # type: ignore[valid-type]
        name="Program",
        description="Another tandem command than the extension's own, or the one on the PATH",
        subtype="FILE_PATH",
        update=build_programs,
    )
    denoiser: StringProperty(  # type: ignore[valid-type]
        name="Denoiser",
        description="The folder of Open Image Denoise. If this is empty, Blender's own is used",
        subtype="DIR_PATH",
    )
    devices: StringProperty(  # type: ignore[valid-type]
        name="Devices",
        description="auto, or a list such as cpu,opencl:0",
        default="auto",
        update=build_programs,
    )
    kernel: EnumProperty(  # type: ignore[valid-type]
        name="Kernel",
        items=[
            ("auto", "Automatic", "The one that suits each device"),
            ("mega", "Mega", "One program for a whole path"),
            ("split", "Split", "One program for each stage of a path"),
        ],
        update=build_programs,
    )
    fallback: BoolProperty(  # type: ignore[valid-type]
        name="Fall Back",
        description="When a device fails, go on with another kernel or device",
        default=True,
    )

    def draw(self, context: Any) -> None:
        self.layout.use_property_split = True
        for name in ("program", "denoiser", "devices", "kernel", "fallback"):
            self.layout.prop(self, name)
        try:
            self.layout.label(text=f"Using {find_program()}", icon="CHECKMARK")
        except TandemError as error:
            self.layout.label(text=str(error), icon="ERROR")


def current() -> Any:
    """None if the add-on was enabled without an entry in the preferences, as by `--addons`."""
    entry = bpy.context.preferences.addons.get(__package__)
    return entry.preferences if entry else None


def path_setting(name: str) -> str:
    return os.path.expanduser(bpy.path.abspath(getattr(current(), name, "")))


def find_program() -> str:
    chosen = path_setting("program")
    if found := shutil.which(chosen) if chosen else bundled.program() or shutil.which("tandem"):
        return found
    if chosen:
        raise TandemError(f"{chosen} is not a program; correct it in the add-on's preferences")
    raise TandemError("tandem is not on the PATH; give its place in the add-on's preferences")


def blenders_denoiser() -> str:
    """Blender's own Open Image Denoise has the GPU devices. A distribution's Blender has none."""
    top = Path(bpy.utils.resource_path("LOCAL")).parent
    names = (
        "lib/libOpenImageDenoise.so.2",
        "blender.shared/OpenImageDenoise.dll",
        "OpenImageDenoise.dll",
    )
    return next((str((top / name).parent) for name in names if (top / name).exists()), "")


def launch(is_for_previews: bool = False) -> Launch:
    environment = dict(os.environ)
    # Blender does the colour management, with a configuration that may be too new for Tandem.
    environment.pop("OCIO", None)
    if denoiser := path_setting("denoiser") or os.getenv("TANDEM_OIDN") or blenders_denoiser():
        environment["TANDEM_OIDN"] = denoiser
    return Launch(find_program(), environment, is_for_previews)


def device_options() -> dict[str, Any]:
    chosen = current()
    if chosen is None:
        return {}
    return {
        "devices": chosen.devices.replace(" ", "") or "auto",
        "kernel": chosen.kernel,
        "fallback": chosen.fallback,
    }


def session_options(scene: Any) -> dict[str, Any]:
    threads = scene.render.threads if scene.render.threads_mode == "FIXED" else 0
    return device_options() | {"threads": threads}
