"""From an evaluated Blender scene to the records of the `.tandem` format."""
