"""From Cycles node trees to Tandem's shaders."""
