"""The files that `./run package` wrote, used as people use them.

TANDEM_TEST_DIST names their folder. TANDEM_TEST_ROOTS lists the systems to try them in, such as
"glibc-2.28 bookworm trixie"; see bare_root.py.
"""

import functools
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
import zipfile
from pathlib import Path

import bare_root
import numpy
import OpenImageIO
from bare_root import HOME, OLDEST, REPOSITORY, User

sys.path.append(str(REPOSITORY / "tests/support"))
import vdb_files  # noqa: E402

DIST = Path(os.environ.get("TANDEM_TEST_DIST", REPOSITORY / "dist")).resolve()
[ARCHIVE] = DIST.glob("tandem-*-linux-x64.tar.xz")
[WHEEL] = DIST.glob("tandem-*-py3-none-manylinux_2_28_x86_64.whl")
[EXTENSION] = DIST.glob("tandem_blender-*-linux-x64.zip")
TOP = ARCHIVE.name.removesuffix(".tar.xz")
SCENE = REPOSITORY / "tests/faults/scene.xml"
SCRATCH = tempfile.TemporaryDirectory()
OF_THE_SYSTEM = r"(ld-linux-x86-64|lib(c|m|dl|rt|pthread|gcc_s))\.so\.\d"
ALLOCATION_AND_EXCEPTIONS = r"^(_Z(nw|na|dl|da)|__cxa_get_globals)"
TRIANGLE = """<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<library_geometries><geometry id="g"><mesh><source id="p">
<float_array id="a" count="9">-1 0 0 1 0 0 0 1 0</float_array><technique_common>
<accessor source="#a" count="3" stride="3"><param name="X" type="float"/>
<param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="s"><node><instance_geometry url="#g"/></node>
</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>"""


def output(*words, **options):
    done = subprocess.run(words, capture_output=True, text=True, **options)
    if done.returncode != 0:
        raise AssertionError(f"{words}: status {done.returncode}\n{done.stdout}{done.stderr}")
    return done.stdout


def pixels(path):
    return OpenImageIO.ImageInput.open(str(path)).read_image("float")


@functools.cache
def unpacked(package):
    folder = Path(SCRATCH.name) / package.name
    if package == ARCHIVE:
        folder.mkdir()
        output("tar", "xf", package, "-C", folder)
        return folder / TOP
    with zipfile.ZipFile(package) as archive:
        archive.extractall(folder)
    return folder


def binaries(package):
    files = [file for file in unpacked(package).rglob("*") if file.is_file()]
    return [file for file in files if output("head", "-c4", file, errors="replace") == "\x7fELF"]


@functools.cache
def blender():
    """A Python with bpy, where tests/addon/run keeps it."""
    prefix = REPOSITORY / "build/bpy-5.3.1"
    if not prefix.exists():
        output(
            "micromamba", "create", "-y", "-p", prefix, "-c", "conda-forge", "python=3.13", "pip"
        )
    output(prefix / "bin/python", "-m", "pip", "install", "bpy==5.3.1")
    return prefix


class Contents(unittest.TestCase):
    def test_they_are_small(self):
        for package, megabytes in ((ARCHIVE, 120), (WHEEL, 100), (EXTENSION, 60)):
            self.assertLess(package.stat().st_size, megabytes * 1e6, package.name)

    def test_each_file_needs_only_an_old_system_and_its_own_package(self):
        for package in (ARCHIVE, WHEEL, EXTENSION):
            files = binaries(package)
            self.assertGreater(len(files), 30)
            for file in files:
                with self.subTest(str(file)):
                    listing = output("objdump", "--private-headers", file)
                    for version in re.findall(r" GLIBC_(\S+)", listing):
                        self.assertLessEqual([int(part) for part in version.split(".")], [2, 28])
                    for name in set(re.findall(r"NEEDED +(\S+)", listing)) - {
                        f.name for f in files
                    }:
                        is_of_viewer = file.name in ("tandem-view", "libimgui-tandem.so")
                        self.assertRegex(name, OF_THE_SYSTEM + r"|libGL\.so\.1" * is_of_viewer)
                    self.assertNotRegex(listing, r"(RPATH|RUNPATH) +(.*:)?/")
                    self.assertFalse(bytes(REPOSITORY) + b"/" in file.read_bytes())

    def test_each_library_comes_with_its_licence(self):
        makers = {"Iex": "openexr", "IlmThread": "openexr", "OpenCL": "ocl-icd", "z": "libzlib"}
        makers |= {"OpenEXRCore": "openexr", "osdCPU": "opensubdiv", "sharpyuv": "webp"}
        makers |= {"bz2": "bzip2", "stdc++": "libstdcxx", "png16": "libpng", "embree4": "embree"}
        for package in (ARCHIVE, WHEEL, EXTENSION):
            [folder] = unpacked(package).rglob("licenses")
            texts = [
                path.name for path in folder.iterdir() if path.is_dir() and any(path.iterdir())
            ]
            for file in binaries(package):
                if re.match("lib(?!tandem)", file.name):
                    stem = re.split("[-_.]", file.name[3:])[0]
                    self.assertIn(makers.get(stem, stem).lower(), " ".join(texts), file)
            for line in (folder / "README.txt").read_text().splitlines():
                if "GPL" in line:
                    self.assertRegex(line, "GCC-exception|OR FTL")

    def test_the_extension_passes_blenders_validator(self):
        [validator] = blender().rglob("bl_pkg/cli/blender_ext.py")
        tags = validator.parents[3] / "modules/_bpy_internal/extensions/tags.py"
        self.assertTrue(tags.exists())
        words = (blender() / "bin/python", validator, "validate", "--valid-tags", tags, EXTENSION)
        self.assertIn("Success", output(*words))
        manifest = (unpacked(EXTENSION) / "tandem_blender/blender_manifest.toml").read_text()
        self.assertIn('platforms = ["linux-x64"]', manifest)
        self.assertIn("SPDX:GPL-3.0-or-later", manifest)


class OnThisSystem(unittest.TestCase):
    """It has other builds of the same libraries, and drivers."""

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.home = unpacked(ARCHIVE)

    def run_here(self, *words, **settings):
        environment = os.environ | {"TANDEM_CACHE_DIR": Path(SCRATCH.name) / "cache"} | settings
        return output(*words, cwd=self.folder, env=environment)

    def crossings(self, *words, **settings):
        """The symbols that the dynamic linker bound between the package and other libraries."""
        log = {"LD_DEBUG": "bindings", "LD_DEBUG_OUTPUT": self.folder / "log", "LD_BIND_NOW": "1"}
        self.run_here(*words, **log, **settings)
        text = "".join(file.read_text() for file in self.folder.glob("log.*"))
        self.assertIn("libembree4-tandem", text)
        bindings = re.findall(r"binding file (\S+) .* to (\S+) .* symbol `(.*?)'", text)
        # A program may stand in for the C library, as for stderr.
        c_library = [output("cc", f"-print-file-name=lib{name}.so.6").strip() for name in "cm"]
        standard = set(re.findall(r"(\w+)@", output("nm", "-D", "--defined-only", *c_library)))
        return {
            symbol
            for user, owner, symbol in bindings
            if (TOP in user) != (TOP in owner) and not re.search(OF_THE_SYSTEM, owner + user)
        } - standard

    def test_a_host_and_the_library_keep_their_own_libraries(self):
        script = f"""if True:
            import ctypes
            names = "tbb.so.12 tbbmalloc.so.2 embree3.so.3 OpenImageIO.so.2.4 OpenColorIO.so.2.1"
            for name in names.split():
                ctypes.CDLL("lib" + name, ctypes.RTLD_GLOBAL)
            import tandem
            picture = tandem.render(tandem.Scene({str(SCENE)!r}), devices="cpu")
            picture.write("a.exr")
            scene = tandem.Scene({str(SCENE)!r}, environment="a.exr")
            assert tandem.render(scene, devices="cpu")["combined"].std() > 0.03
            import OpenImageIO
            assert OpenImageIO.ImageBuf("a.exr").get_pixels().std() > 0.03"""
        path = self.home / "lib/python3/dist-packages"
        for symbol in self.crossings(sys.executable, "-c", script, PYTHONPATH=path):
            self.assertRegex(symbol, ALLOCATION_AND_EXCEPTIONS)

    def test_a_driver_is_found_and_keeps_its_own_libraries(self):
        self.assertIn(
            "Portable Computing Language", self.run_here(self.home / "bin/tandem", "devices")
        )
        for symbol in self.crossings(self.home / "bin/tandem", "devices"):
            self.assertRegex(symbol, ALLOCATION_AND_EXCEPTIONS)

    def test_a_cpp_program_links_it_and_catches_its_errors(self):
        shutil.copytree(self.home / "share/doc/tandem/examples", self.folder / "source")
        (self.folder / "source/live.cpp").write_text("""
            #include <tandem/tandem.h>
            #include <iostream>
            int main() {
              try {
                (void)tandem::Scene::load("absent.xml");
              } catch (const std::runtime_error &error) {
                std::cout << error.what() << std::uncaught_exceptions();
              }
            }""")
        self.run_here(
            "cmake", "-S", "source", "-B", "b", "-GNinja", f"-DCMAKE_PREFIX_PATH={self.home}"
        )
        self.run_here("cmake", "--build", "b")
        self.assertRegex(self.run_here("b/live"), r"absent\.xml: .*\D0$")
        self.run_here("b/pyramid")
        red, green, *_ = pixels(self.folder / "pyramid.png")[90, 160]
        self.assertGreater(red, 2 * green)


class InBareSystem:
    root = OLDEST

    def setUp(self):
        self.user = User(self.root)
        self.addCleanup(self.user.scratch.cleanup)
        self.home = self.user.home
        shutil.copy(SCENE, self.home / "scène.xml")

    def check_command(self, program):
        """Each helper and module has a turn."""

        def render(scene, name, *flags, samples="4"):
            said = self.user.run(
                program, "render", scene, "-q", "-o", name, "--samples", samples, *flags
            )
            self.assertEqual(said, "")
            return pixels(self.home / name)

        noisy, clean = (
            render("scène.xml", "a.exr", flag) for flag in ("--no-denoise", "--denoise")
        )
        self.assertAlmostEqual(clean.mean() / noisy.mean(), 1, delta=0.02)
        truth = render("scène.xml", "truth.exr", samples="256")
        self.assertLess(abs(clean - truth).mean(), abs(noisy - truth).mean())
        (self.home / "a.dae").write_text(TRIANGLE)
        vdb_files.write(self.home / "a.vdb", vdb_files.dense("density", numpy.full((8, 8, 8), 4)))
        for model in ("a.dae", "a.vdb"):
            alpha = render(model, "b.png", "--size", "32x32", "--env", "a.exr", "--transparent")[
                ..., 3
            ]
            self.assertGreater(alpha[16, 16], alpha[0, 0] + 0.5)
        if self.root != OLDEST:
            self.assertIn("Portable Computing Language", self.user.run(program, "devices"))
        # Debian 11's PoCL builds nothing for a processor that is newer than it.
        if self.root not in (OLDEST, "bullseye"):
            flags = ("--device", "opencl", "--kernel", "mega", "--no-fallback", "--no-denoise")
            self.assertAlmostEqual(
                render("scène.xml", "c.exr", *flags).mean() / noisy.mean(), 1, delta=0.02
            )

    def test_the_archive(self):
        shutil.copytree(unpacked(ARCHIVE), self.home / "mes outils", symlinks=True)
        self.check_command(HOME / "mes outils/bin/tandem")

    def test_the_viewer_shows_the_scene(self):
        if self.root == OLDEST:
            self.skipTest("it has no OpenGL")
        shutil.copytree(unpacked(ARCHIVE), self.home / "mes outils", symlinks=True)
        words = ("Xvfb", ":0", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-fbdir", ".")
        script = f"""{shlex.join(words)} & until [ -e /tmp/.X11-unix/X0 ]; do sleep 0.1; done
            timeout 15 'mes outils/bin/tandem' view scène.xml & sleep 12
            cp Xvfb_screen0 screen; kill $!"""
        self.user.run("sh", "-ec", script, DISPLAY=":0")
        screen = numpy.fromfile(self.home / "screen", numpy.uint8)[-1280 * 720 * 4 :]
        blue, _, red, _ = screen.reshape(720, 1280, 4)[500:600, 300:600].mean(axis=(0, 1))
        self.assertGreater(red, max(blue, 100))

    def test_the_wheel(self):
        shutil.copy(REPOSITORY / "examples/ripples.py", self.home)
        shutil.copy(WHEEL, self.home)
        for version in ("3.10", "3.14"):
            python, there = bare_root.python(version), HOME / f"été {version}"
            output(
                python,
                "-m",
                "pip",
                "download",
                "--platform=manylinux_2_28_x86_64",
                "--platform=manylinux2014_x86_64",
                "--only-binary=:all:",
                "numpy",
                "-d",
                self.home,
            )
            self.user.run(python, "-m", "venv", there)
            self.user.run(
                there / "bin/pip", "install", "--no-index", "-f", ".", "--no-compile", WHEEL.name
            )
            self.user.run(there / "bin/python", "ripples.py")
            self.assertGreater(pixels(self.home / "ripples-2.png")[..., :3].std(), 0.03)
            (self.home / "ripples-2.png").unlink()
        self.check_command(there / "bin/tandem")
        for name in ("py.typed", "scene.pyi"):
            self.assertTrue((unpacked(WHEEL) / "tandem" / name).exists())

    def test_the_extension(self):
        self.user.visible.append(blender())
        for file in (EXTENSION, Path(__file__).with_name("in_blender.py")):
            shutil.copy(file, self.home)
        words = (blender() / "bin/python", "in_blender.py")
        desktop = {"LD_LIBRARY_PATH": bare_root.blenders_libraries()}
        said = self.user.run(*words, "install", HOME / EXTENSION.name, **desktop)
        folder = Path(re.search("installed in (.*)", said)[1]).relative_to(HOME)
        self.assertFalse(os.access(self.home / folder / "engine/bin/tandem", os.X_OK))
        own = self.home / folder.parents[1] / ".user"
        shutil.rmtree(own)
        own.mkdir()
        for name, mode, copies in (("nowhere", 0o555, 0), ("own", 0o755, 1)):
            own.chmod(mode)
            said = self.user.run(*words, "render", name, read_only=folder.parent, **desktop)
            self.assertEqual(len(list(own.rglob("tandem-worker"))), copies)
            self.assertNotRegex(said, "(?i)warning|error")
            ours, cycles = (pixels(self.home / f"{name}-{e}.png") for e in ("TANDEM", "CYCLES"))
            self.assertGreater(cycles[..., :3].std(), 0.03)
            self.assertLess(abs(ours - cycles).mean(), 0.005)


for name in os.environ.get("TANDEM_TEST_ROOTS", OLDEST).split():
    title = "In_" + re.sub(r"\W", "_", name)
    globals()[title] = type(title, (InBareSystem, unittest.TestCase), {"root": name})

if __name__ == "__main__":
    unittest.main()
