"""Tandem, a path tracer for OpenCL devices and CPUs.

>>> picture = tandem.render("model.glb", samples=64, size=(640, 360))
>>> picture.write("model.png")
"""

from tandem._native import DeviceError, Error, FileError, UsageError, version
from tandem.camera import Camera
from tandem.group import Group
from tandem.picture import Picture
from tandem.scene import Scene, node_types
from tandem.session import Progress, Session, list_devices, render
from tandem.standby import Standby
from tandem.views import View

__version__: str = version()
__all__ = [
    "Camera",
    "DeviceError",
    "Error",
    "FileError",
    "Group",
    "Picture",
    "Progress",
    "Scene",
    "Session",
    "Standby",
    "UsageError",
    "View",
    "list_devices",
    "node_types",
    "render",
]
