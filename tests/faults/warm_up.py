"""Fills PoCL's own cache, so that later builds are quick and do not race to write it."""

from harness import KEPT, Machine, require, warm_machine


def build_every_rung():
    warm_machine()
    with Machine() as machine:
        run = machine.render("film:nan@1-4")
    require("opencl:0" in run.workers, f"every rung must build\n{run}")


if __name__ == "__main__":
    with KEPT:
        build_every_rung()
