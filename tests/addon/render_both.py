"""Renders each scene twice with Cycles, to learn its noise, and once with Tandem."""

import argparse
import fnmatch
import functools
import json
import os
import random
import subprocess
import sys
import traceback
from pathlib import Path

import blends
import bpy
import corpus
import studio
from scenes import SCENES


def suffixes_of(scene):
    """Of the files of its views."""
    render = scene.render
    views = render.stereo_views if render.views_format == "STEREO_3D" else render.views
    used = [view.file_suffix for view in views if view.use] if render.use_multiview else []
    return used if len(used) > 1 else [""]


def render(folder, name, scene, keeps_references=False, shoot=None):
    """Returns the Not Supported list, by the name of each view's picture."""
    suffixes = suffixes_of(scene)
    shoot = shoot or functools.partial(studio.render_to, layers=True)
    for engine, seed, title in (("CYCLES", 1, "a"), ("CYCLES", 2, "b"), ("TANDEM", 0, "tandem")):
        paths = [folder / f"{name}{suffix}.{title}.exr" for suffix in suffixes]
        if not (keeps_references and engine == "CYCLES" and paths[0].exists()):
            scene.render.engine = engine
            scene.cycles.seed = seed
            shoot(folder / f"{name}.{title}.exr")
            for suffix, path in zip(suffixes, paths, strict=True):
                if suffix:
                    (folder / f"{name}.{title}{suffix}.exr").rename(path)
    return {name + suffix: studio.unsupported() for suffix in suffixes}


def render_built(options, build, folder, name):
    scene = studio.empty_scene()
    shoot = build(scene)
    if options.gpu:
        studio.use_gpu(scene)
    return render(folder, name, scene, shoot=shoot if callable(shoot) else None)


def render_file_apart(options, path, folder, name):
    """In a process of its own, since a file may crash Blender."""
    command = [sys.executable, __file__, folder, "--one-blend", name, path]
    command += ["--pixels", str(options.pixels), *["--gpu"] * options.gpu]
    subprocess.run(command, check=True)
    return json.loads((folder / f"{name}.json").read_text())


def jobs_for(options):
    if options.blends:
        files = blends.files_in(options.blends)
        return {
            name: functools.partial(render_file_apart, options, path)
            for name, path in files.items()
        }
    builders = SCENES
    if options.corpus:
        models = corpus.models_in(options.corpus)
        builders = {name: functools.partial(corpus.stage, path) for name, path in models.items()}
    return {
        name: functools.partial(render_built, options, build) for name, build in builders.items()
    }


def share_of(jobs):
    names = list(jobs)
    random.Random(os.environ.get("TANDEM_TEST_SEED", "")).shuffle(names)
    chosen = names[:: int(os.environ.get("TANDEM_TEST_ONE_IN", 1))]
    return {name: job for name, job in jobs.items() if name in chosen}


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("--scenes", nargs="+", default=["*"])
    parser.add_argument("--corpus", type=Path)
    parser.add_argument("--blends", type=Path)
    parser.add_argument("--pixels", type=int, default=320 * 180)
    parser.add_argument("--gpu", action="store_true")
    parser.add_argument("--one-blend", nargs=2)
    options = parser.parse_args()
    studio.install()
    if options.one_blend:
        name, path = options.one_blend
        scene = blends.stage(path, options.pixels)
        if options.gpu:
            studio.use_gpu(scene)
        lines = render(options.folder, name, scene, keeps_references=True)
        (options.folder / f"{name}.json").write_text(json.dumps(lines))
        return
    lists = {}
    for name, job in share_of(jobs_for(options)).items():
        if any(fnmatch.fnmatch(name, pattern) for pattern in options.scenes):
            try:
                lists |= job(options.folder, name)
            except corpus.NotImported as error:
                print(f"skip {name}: {error}", file=sys.stderr)
            except Exception:
                print(f"FAIL {name}: {traceback.format_exc()}", file=sys.stderr)
                lists[name] = None
    summary = {"blender": bpy.app.version, "unsupported": lists, "are_files": bool(options.blends)}
    (options.folder / "rendered.json").write_text(json.dumps(summary))


main()
