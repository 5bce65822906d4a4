"""Tandem as a render engine. It runs in a process of its own, so no library meets Blender's."""

import bpy

from . import engine, file_export, main_thread, panels, preferences, viewport, warm_up

bl_info = {
    "name": "Tandem",
    "description": "Render Cycles scenes on OpenCL devices and CPUs",
    "author": "The Tandem developers",
    "version": (0, 1, 0),
    "blender": (4, 2, 0),
    "location": "Render Properties > Render Engine",
    "category": "Render",
}

CLASSES = (preferences.Preferences, engine.Engine, file_export.ExportScene, *panels.CLASSES)


def register() -> None:
    for kind in CLASSES:
        bpy.utils.register_class(kind)
    bpy.types.TOPBAR_MT_file_export.append(file_export.draw_menu_item)
    panels.attach()
    main_thread.attach()
    warm_up.attach()


def unregister() -> None:
    viewport.close_all()
    warm_up.detach()
    main_thread.detach()
    panels.detach()
    bpy.types.TOPBAR_MT_file_export.remove(file_export.draw_menu_item)
    for kind in reversed(CLASSES):
        bpy.utils.unregister_class(kind)
