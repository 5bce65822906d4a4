"""The Python writer in docs/tandem-format.md makes the scene that it claims to."""

import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np
import OpenImageIO as oiio

MANUAL = Path(__file__).parents[3] / "docs/tandem-format.md"
TANDEM = sys.argv.pop(1)


class Manual(unittest.TestCase):
    def test_the_example_renders_an_orange_triangle(self):
        (example,) = re.findall(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run([sys.executable, "-c", example], cwd=folder, check=True)
            flags = ["-o", "out.exr", "--device", "cpu", "--samples", "1", "--strict", "--quiet"]
            subprocess.run([TANDEM, "render", "triangle.tandem", *flags], cwd=folder, check=True)
            image = oiio.ImageBuf(f"{folder}/out.exr").get_pixels()[..., :3]
        self.assertEqual(image.shape, (48, 64, 3))
        np.testing.assert_allclose(image[24, 32], (2, 1, 0), atol=1e-3)
        # The tip is at the top.
        self.assertEqual(image[4, 16, 0], 0)
        self.assertGreater(image[44, 16, 0], 1)


if __name__ == "__main__":
    unittest.main()
