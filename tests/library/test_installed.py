"""The examples, built and run against an installation that has been moved."""

import gzip
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import OpenImageIO
from harness import BUILD, SCENE

CMAKE = os.environ.get("CMAKE", "cmake")


class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.home = cls.folder / "moved"
        subprocess.run(
            [CMAKE, "--install", BUILD, "--prefix", cls.folder / "first"],
            check=True,
            capture_output=True,
        )
        (cls.folder / "first").rename(cls.home)
        cls.examples = shutil.copytree(
            cls.home / "share/doc/tandem/examples", cls.folder / "examples"
        )

    def run_here(self, *words, **environment):
        settings = os.environ | {"TANDEM_CACHE_DIR": self.folder / "cache"} | environment
        done = subprocess.run(words, cwd=self.folder, env=settings, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def picture(self, name):
        pixels = OpenImageIO.ImageInput.open(str(self.folder / name)).read_image("float")
        self.assertEqual(pixels.shape, (180, 320, 4))
        self.assertGreater(pixels[..., :3].std(), 0.03)
        return pixels

    def test_cmake(self):
        self.run_here(
            CMAKE, "-S", self.examples, "-B", "b", "-GNinja", f"-DCMAKE_PREFIX_PATH={self.home}"
        )
        self.run_here(CMAKE, "--build", "b")
        self.run_here("b/pyramid")
        red, green, *_ = self.picture("pyramid.png")[90, 160]
        self.assertGreater(red, 2 * green)
        self.assertIn("320 pixels wide, 8 samples", self.run_here("b/live", SCENE))
        self.picture("live.png")

    def test_c_with_pkg_config(self):
        flags = self.run_here(
            "pkg-config",
            "--cflags",
            "--libs",
            "tandem",
            PKG_CONFIG_PATH=self.home / "lib/pkgconfig",
        )
        strict = ("-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror")
        self.run_here(
            "cc", *strict, self.examples / "render.c", "-o", "render", *shlex.split(flags)
        )
        self.assertRegex(self.run_here("./render", SCENE), r"the middle is 6\.9\d+ m away")
        self.picture("render.png")

    def test_python(self):
        self.run_here(
            sys.executable,
            self.examples / "ripples.py",
            PYTHONPATH=self.home / "lib/python3/dist-packages",
        )
        self.assertGreater(
            abs(self.picture("ripples-1.png") - self.picture("ripples-2.png")).mean(), 0.01
        )

    def test_only_the_api_is_exported_and_its_headers_need_no_others(self):
        headers = "".join(path.read_text() for path in (self.home / "include/tandem").iterdir())
        for included in re.findall(r"#include <(.*?)>", headers):
            self.assertRegex(included, r"^(tandem/\w+\.h|stddef\.h|\w+)$")
        symbols = self.run_here(
            "nm", "-DC", "--defined-only", "--format=just-symbols", self.home / "lib/libtandem.so"
        )
        self.assertGreater(len(symbols.splitlines()), 100)
        for symbol in symbols.splitlines():
            name = re.sub(r"^(typeinfo( name)?|vtable) for ", "", re.split(r"[(\[]", symbol)[0])
            self.assertRegex(name, r"^tandem(_\w+|::\w+(::[\w~=]+)?)$")
            self.assertIn(name.split("::")[-1].lstrip("~"), headers)

    def test_the_manual_page_has_the_flags(self):
        self.assertIn(
            r"\-\-noise\-threshold",
            gzip.decompress((self.home / "share/man/man1/tandem.1.gz").read_bytes()).decode(),
        )


if __name__ == "__main__":
    unittest.main()
