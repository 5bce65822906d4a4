"""What becomes of each of Blender's settings, so that none is silently ignored."""
