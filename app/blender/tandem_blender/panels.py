"""Cycles' own panels, and ours for devices, for what is not supported and for the timeline."""

import textwrap
from collections.abc import Iterator
from typing import Any

import bpy
from bpy.props import StringProperty

from . import preferences, status
from .servers import pool
from .status import TandemError

ENGINE = "TANDEM"
SEARCH_SECONDS = 30.0
LETTER_PIXELS = 7
STATE_ICONS = {"building": "TIME", "rendering": "CHECKMARK", "failed": "ERROR"}


def draw_paragraph(layout: Any, context: Any, text: str, icon: str) -> None:
    letters = int(context.region.width / context.preferences.system.ui_scale / LETTER_PIXELS) - 6
    column = layout.column(align=True)
    for number, line in enumerate(textwrap.wrap(text, max(letters, 20))):
        column.label(text=line, icon="BLANK1" if number else icon, translate=False)


def chosen_devices() -> list[str]:
    chosen = getattr(preferences.current(), "devices", "auto").replace(" ", "")
    if chosen in ("auto", ""):
        return [device["id"] for device in status.latest.devices if device["used_by_auto"]]
    return chosen.split(",")


class FindDevices(bpy.types.Operator):
    """Ask Tandem which devices this machine has"""

    bl_idname = "tandem.find_devices"
    bl_label = "Find Devices"

    def execute(self, context: Any) -> set[str]:
        try:
            with pool.lending(preferences.launch()) as server:
                request = server.post("list_devices")
                status.latest.devices = server.answer_to(request, SEARCH_SECONDS)
        except TandemError as error:
            self.report({"ERROR"}, f"Tandem: {error}")
            return {"CANCELLED"}
        return {"FINISHED"}


class ToggleDevice(bpy.types.Operator):
    """Use this device, or leave it out"""

    bl_idname = "tandem.toggle_device"
    bl_label = "Use Device"
    bl_options = {"INTERNAL"}

    device: StringProperty()  # type: ignore[valid-type]

    @classmethod
    def poll(cls, context: Any) -> bool:
        return preferences.current() is not None

    def execute(self, context: Any) -> set[str]:
        preferences.current().devices = (
            ",".join(sorted({*chosen_devices()} ^ {self.device})) or "auto"
        )
        context.preferences.is_dirty = True
        return {"FINISHED"}


class RenderPanel:
    bl_space_type = "PROPERTIES"
    bl_region_type = "WINDOW"
    bl_context = "render"
    layout: Any

    @classmethod
    def poll(cls, context: Any) -> bool:
        return context.engine == ENGINE


class TANDEM_PT_devices(RenderPanel, bpy.types.Panel):
    bl_label = "Devices"

    def draw(self, context: Any) -> None:
        if chosen := preferences.current():
            column = self.layout.column()
            column.use_property_split = True
            column.prop(chosen, "devices")
            column.prop(chosen, "kernel")
        for device in status.latest.devices or status.latest.health.values():
            self.draw_device(context, device)
        self.layout.operator(FindDevices.bl_idname, icon="FILE_REFRESH")
        if status.latest.error:
            draw_paragraph(self.layout, context, status.latest.error, "CANCEL")

    def draw_device(self, context: Any, device: dict[str, Any]) -> None:
        box = self.layout.box()
        title = f"{device['id']}: {device['name']}"
        if status.latest.devices:
            icon = "CHECKBOX_HLT" if device["id"] in chosen_devices() else "CHECKBOX_DEHLT"
            button = box.operator(ToggleDevice.bl_idname, text=title, icon=icon, emboss=False)
            button.device = device["id"]
        else:
            box.label(text=title)
        if health := status.latest.health.get(device["id"]):
            state = "working" if health["state"] == "rendering" else health["state"]
            speed = f"{health['paths_per_second'] / 1e6:.2f} million paths/s"
            text = ", ".join(filter(None, [state.title(), health["kernel"], speed]))
            box.label(text=text, icon=STATE_ICONS.get(health["state"], "QUESTION"))
            if health["fault"]:
                draw_paragraph(box, context, health["fault"], "ERROR")


class TANDEM_PT_unsupported(RenderPanel, bpy.types.Panel):
    bl_label = "Not Supported"

    def draw(self, context: Any) -> None:
        if status.latest.unsupported is None:
            self.layout.label(text="A render fills this list")
            return
        lines = status.latest.unsupported.lines()
        for line in lines:
            draw_paragraph(self.layout, context, line, "ERROR")
        if not lines:
            self.layout.label(text="Nothing in the latest render", icon="CHECKMARK")


class TANDEM_PT_timeline(RenderPanel, bpy.types.Panel):
    bl_label = "Timeline"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Any) -> None:
        if not status.latest.timeline:
            self.layout.label(text="A render fills this list")
        column = self.layout.column(align=True)
        for step in status.latest.timeline:
            row = column.split(factor=0.6)
            title = step["name"][:1].upper() + step["name"][1:]
            row.label(text=", ".join(filter(None, [title, step["device"]])), translate=False)
            row.label(text=f"{step['seconds']:.3f} s, from {step['start_seconds']:.3f}")


CLASSES = (FindDevices, ToggleDevice, TANDEM_PT_devices, TANDEM_PT_unsupported, TANDEM_PT_timeline)


def engine_sets(base: type) -> Iterator[set[str]]:
    kind: type
    for kind in base.__subclasses__():
        if isinstance(engines := getattr(kind, "COMPAT_ENGINES", None), set):
            yield engines
        yield from engine_sets(kind)


@bpy.app.handlers.persistent
def adopt_cycles_panels(*_: Any) -> None:
    for engines in engine_sets(bpy.types.Panel):
        if "CYCLES" in engines:
            engines.add(ENGINE)


def blender_has_pause() -> bool:
    """Since 5.3 each viewport has a button of its own, and the scene's setting has no effect."""
    return "pause_render" in bpy.types.RegionView3D.bl_rna.properties


def draw_pause(header: Any, context: Any) -> None:
    settings = None if blender_has_pause() else getattr(context.scene, "cycles", None)
    if settings and context.engine == ENGINE and context.space_data.shading.type == "RENDERED":
        icon = "PLAY" if settings.preview_pause else "PAUSE"
        header.layout.prop(settings, "preview_pause", text="", icon=icon)


def attach() -> None:
    adopt_cycles_panels()
    # Again later, since Cycles may be registered after us.
    bpy.app.handlers.load_post.append(adopt_cycles_panels)
    bpy.types.VIEW3D_HT_header.append(draw_pause)


def detach() -> None:
    bpy.types.VIEW3D_HT_header.remove(draw_pause)
    bpy.app.handlers.load_post.remove(adopt_cycles_panels)
    for engines in engine_sets(bpy.types.Panel):
        engines.discard(ENGINE)
