"""What belongs to the machine, and not to a scene: the program and its devices."""

import os
import shutil
from collections.abc import Callable
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, StringProperty

from .server import Server
from .status import TandemError


class Preferences(bpy.types.AddonPreferences):
    bl_idname = __package__

    program: StringProperty(  # type: ignore[valid-type]
        name="Program",
        description="The tandem command. If this is empty, it is looked for on the PATH",
        subtype="FILE_PATH",
    )
    denoiser: StringProperty(  # type: ignore[valid-type]
        name="Denoiser",
        description="The folder of Open Image Denoise, if Tandem does not find it by itself",
        subtype="DIR_PATH",
    )
    devices: StringProperty(  # type: ignore[valid-type]
        name="Devices",
        description="auto, or a list such as cpu,opencl:0",
        default="auto",
    )
    kernel: EnumProperty(  # type: ignore[valid-type]
        name="Kernel",
        items=[
            ("auto", "Automatic", "The one that suits each device"),
            ("mega", "Mega", "One program for a whole path"),
            ("split", "Split", "One program for each stage of a path"),
        ],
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
    if found := shutil.which(chosen or "tandem"):
        return found
    if chosen:
        raise TandemError(f"{chosen} is not a program; correct it in the add-on's preferences")
    raise TandemError("tandem is not on the PATH; give its place in the add-on's preferences")


def start_server(should_stop: Callable[[], bool] = lambda: False) -> Server:
    environment = dict(os.environ)
    # Blender does the colour management, with a configuration that may be too new for Tandem.
    environment.pop("OCIO", None)
    if denoiser := path_setting("denoiser"):
        environment["TANDEM_OIDN"] = denoiser
    return Server(find_program(), environment, should_stop)


def device_options(scene: Any) -> dict[str, Any]:
    options = {"threads": scene.render.threads if scene.render.threads_mode == "FIXED" else 0}
    if chosen := current():
        options |= {
            "devices": chosen.devices.replace(" ", "") or "auto",
            "kernel": chosen.kernel,
            "fallback": chosen.fallback,
        }
    return options
