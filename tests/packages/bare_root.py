"""Systems with none of the packages that Tandem is built with, and an ordinary user in them."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]
STORE = REPOSITORY / "build-package/roots"
OLDEST = "glibc-2.28"
HOME = Path("/home/Zoë Müller")
NOBODY = 65534
DRIVERS = "libgl1,libgl1-mesa-dri,libglx-mesa0,pocl-opencl-icd,xvfb"
# What Blender itself needs of a system.
DESKTOP = [
    "libgl",
    "libxkbcommon",
    *(f"xorg-lib{name}" for name in ("xi", "xrender", "xfixes", "sm")),
]


def conda(name, *packages):
    prefix = STORE / name
    if not (prefix / "conda-meta/history").exists():
        words = ["micromamba", "create", "-qy", "--override-channels", "-c", "conda-forge"]
        subprocess.run([*words, "-p", prefix, *packages], check=True)
    return prefix


def python(version):
    return conda(f"python-{version}", f"python={version}", "pip") / "bin/python"


def blenders_libraries():
    """A folder without the C++ runtime that comes with them."""
    prefix = conda("desktop", *DESKTOP)
    for pattern in ("libstdc++*", "libgcc_s*"):
        for file in prefix.glob("lib/" + pattern):
            file.unlink()
    return prefix / "lib"


def make_oldest(root):
    """The C and C++ runtime of Rocky Linux 8, and a shell for the scripts that pip writes."""
    sysroot = conda("sysroot", "sysroot_linux-64=2.28") / "x86_64-conda-linux-gnu/sysroot"
    runtime = conda("runtime", "libgcc-ng=8.5", "libstdcxx-ng=8.5") / "lib"
    (root / "usr/lib64").mkdir(parents=True)
    (root / "lib64").symlink_to("usr/lib64")
    files = [
        *sysroot.glob("lib64/*.so.[0-9]"),
        runtime / "libgcc_s.so.1",
        runtime / "libstdc++.so.6",
    ]
    for file in filter(Path.exists, files):
        shutil.copy(file, root / "lib64")
    (root / "etc").mkdir()
    (root / "bin").mkdir()
    (root / "bin/sh").symlink_to(conda("shell", "bash") / "bin/bash")


def make(name):
    """Any other name is a release of Debian, which gets OpenGL and PoCL. Making that takes root."""
    root = STORE / name
    if not (root / "made").exists():
        shutil.rmtree(root, ignore_errors=True)
        STORE.mkdir(parents=True, exist_ok=True)
        if name == OLDEST:
            make_oldest(root)
        else:
            words = ["mmdebstrap", "--quiet", "--variant=essential", f"--include={DRIVERS}"]
            mirror = subprocess.getoutput("apt-get indextargets --format '$(REPO_URI)'").split()
            subprocess.run(
                [*words, name, root, next(m for m in mirror if m.endswith("/debian/"))], check=True
            )
        (root / "etc/mtab").unlink(missing_ok=True)
        (root / "etc/mtab").symlink_to("/proc/self/mounts")
        (root / "made").touch()
    return root


class User:
    """Sees the system read-only, a home, and the folders in `visible` at their own paths."""

    def __init__(self, name):
        self.name = name
        self.root = make(name)
        self.scratch = tempfile.TemporaryDirectory()
        self.home = Path(self.scratch.name)
        self.visible = [STORE]
        self.identity = (
            {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.getuid() == 0 else {}
        )

    def own(self):
        if self.identity:
            subprocess.run(["chown", "-hR", f"{NOBODY}:{NOBODY}", self.home], check=True)

    def run(self, *words, read_only=None, **environment):
        self.own()
        flags = ["--unshare-all", "--die-with-parent", "--proc", "/proc", "--dev", "/dev"]
        flags += ["--tmpfs", "/tmp", "--ro-bind", "/sys", "/sys", "--bind", self.home, HOME]
        for name in ("bin", "etc", "lib", "lib64", "usr"):
            if (self.root / name).is_symlink():
                flags += ["--symlink", (self.root / name).readlink(), "/" + name]
            else:
                flags += ["--ro-bind-try", self.root / name, "/" + name]
        for folder in self.visible:
            flags += ["--ro-bind", folder, folder]
        if read_only:
            flags += ["--ro-bind", self.home / read_only, HOME / read_only]
        settings = {"HOME": HOME, "PATH": "/usr/bin:/bin", "PYTHONUTF8": "1"} | environment
        done = subprocess.run(
            [shutil.which("bwrap"), *flags, "--chdir", HOME, *words],
            env=settings,
            cwd="/",
            capture_output=True,
            text=True,
            **self.identity,
        )
        if done.returncode != 0:
            raise AssertionError(f"{words}: status {done.returncode}\n{done.stdout}{done.stderr}")
        return done.stdout + done.stderr
