"""Writes OpenVDB files with Debian's Python module, for any other Python too."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np


def dense(name, values, size=2.0, **options):
    """A cube of numbers or vectors around the origin. Its zeros are inactive."""
    return {"name": name, "values": np.asarray(values, float), "size": size} | options


def level_set_ball(name, radius, voxel):
    return {"name": name, "radius": radius, "voxel": voxel}


def write(path, *grids):
    text = json.dumps(grids, default=np.ndarray.tolist)
    subprocess.run(["/usr/bin/python3", "-I", __file__, path], input=text, text=True, check=True)
    return Path(path)


def build(record, earlier):
    import pyopenvdb as vdb

    if "radius" in record:
        grid = vdb.createLevelSetSphere(record["radius"], voxelSize=record["voxel"])
    else:
        values = np.array(record["values"], np.float32)
        if "shares" in record:
            grid = earlier[record["shares"]].copy()
        else:
            grid = vdb.Vec3SGrid() if values.ndim == 4 else vdb.FloatGrid()
            grid.copyFromArray(values, (-(len(values) // 2),) * 3)
        grid.transform = vdb.createLinearTransform(record["size"] / len(values))
    for low, high, value in record.get("fills", ()):
        grid.fill(tuple(low), tuple(high), value)
    grid.name = record["name"]
    grid.saveFloatAsHalf = record.get("half", False)
    return grid


if __name__ == "__main__":
    import pyopenvdb

    built = []
    for each in json.load(sys.stdin):
        built.append(build(each, built))
    pyopenvdb.write(sys.argv[1], built)
