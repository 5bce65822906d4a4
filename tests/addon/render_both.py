"""Renders each scene twice with Cycles, to learn its noise, and once with Tandem."""

import argparse
import fnmatch
import functools
import json
import sys
import traceback
from pathlib import Path

import bpy
import corpus
import studio
from scenes import SCENES


def render(folder, name, build):
    scene = studio.empty_scene()
    build(scene)
    for engine, seed, title in (("TANDEM", 0, "tandem"), ("CYCLES", 1, "a"), ("CYCLES", 2, "b")):
        scene.render.engine = engine
        scene.cycles.seed = seed
        studio.render_to(folder / f"{name}.{title}.exr", layers=True)
    return studio.unsupported()


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("--scenes", nargs="+", default=["*"])
    parser.add_argument("--corpus", type=Path)
    options = parser.parse_args()
    builders = SCENES
    if options.corpus:
        models = corpus.models_in(options.corpus)
        builders = {name: functools.partial(corpus.stage, path) for name, path in models.items()}
    studio.install()
    lists = {}
    for name, build in builders.items():
        if any(fnmatch.fnmatch(name, pattern) for pattern in options.scenes):
            try:
                lists[name] = render(options.folder, name, build)
            except corpus.NotImported as error:
                print(f"skip {name}: {error}", file=sys.stderr)
            except Exception:
                print(f"FAIL {name}: {traceback.format_exc()}", file=sys.stderr)
                lists[name] = None
    summary = {"blender": bpy.app.version_string, "unsupported": lists}
    (options.folder / "rendered.json").write_text(json.dumps(summary))


main()
