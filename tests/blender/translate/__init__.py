"""Builds the Blender scene for which Cycles gives the same picture as for a Cycles XML file."""
